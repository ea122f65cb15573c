import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';

/** With a source to every so many cells, a table of the whole grid is quicker to fill than a map. */
const CELLS_A_SOURCE = 1024;

/** Which cells lead to some sources, and in how many moves, costs aside. It is a cache, for one version of the map. */
export class Approaches {
  readonly version: number;
  private readonly graph: MoverGraph;
  private readonly sources: readonly number[];
  /** For each cell that has been found, the cells on its shortest way: 1 at a source. Its memory follows the sources. */
  private readonly lengths: Int32Array | Map<number, number>;
  /** Those cells, nearest first, and how many of them have had their neighbours found. */
  private readonly found: number[] = [];
  private expanded = 0;
  /** Every cell within so many moves has been found. */
  private radius = 0;
  private readonly edges = new Edges();
  private regions: Set<number> | undefined = undefined;

  constructor(graph: MoverGraph, sources: readonly number[]) {
    const { cellCount } = graph.geometry;
    this.graph = graph;
    this.version = graph.version;
    this.lengths = sources.length * CELLS_A_SOURCE > cellCount ? new Int32Array(cellCount) : new Map();
    this.sources = sources.filter((cell) => graph.isOpen(cell));
    for (const cell of this.sources) this.add(cell, 1);
  }

  /** The fewest moves from an open cell, on its floor: `Infinity` if that is above `limit`. */
  movesFrom(cell: number, limit: number): number {
    while (this.radius < limit && this.lengthAt(cell) === 0) this.widen();
    const moves = (this.lengthAt(cell) || Infinity) - 1;
    return moves <= limit ? moves : Infinity;
  }

  /** The source that is fewest moves from a cell that has been found. */
  sourceNear(cell: number): number {
    const { graph, edges } = this;
    for (let length = this.lengthAt(cell) - 1; length > 0; length--) {
      graph.successors(cell, edges);
      cell = edges.nodes.find(
        (next) => this.lengthAt(next) === length && graph.geometry.sharesFloor(cell, next),
      )!;
    }
    return cell;
  }

  sharesRegionWith(cell: number): boolean {
    const regions = regionsOf(this.graph.terrain).update();
    this.regions ??= new Set(this.sources.map((at) => regions.regionOf(at)));
    const leadsThere = (region: number): boolean => this.regions!.has(region);
    return leadsThere(regions.regionOf(cell)) || [...regions.regionsFrom(cell)].some(leadsThere);
  }

  /** Finds the cells that are one move further off. If the game's rule throws, the next call goes on from there. */
  private widen(): void {
    const { graph, edges, found } = this;
    const length = this.radius + 1;
    for (; this.expanded < found.length; this.expanded++) {
      const cell = found[this.expanded];
      if (this.lengthAt(cell) > length) return void this.radius++;
      for (let edge = graph.predecessors(cell, edges) - 1; edge >= 0; edge--)
        if (graph.geometry.sharesFloor(cell, edges.nodes[edge])) this.add(edges.nodes[edge], length + 1);
    }
    this.radius = Infinity;
  }

  /** 0 for a cell that has not been found. */
  private lengthAt(cell: number): number {
    const { lengths } = this;
    return lengths instanceof Map ? (lengths.get(cell) ?? 0) : lengths[cell];
  }

  private add(cell: number, length: number): void {
    const { lengths } = this;
    if (this.lengthAt(cell) > 0) return;
    if (lengths instanceof Map) lengths.set(cell, length);
    else lengths[cell] = length;
    this.found.push(cell);
  }
}
