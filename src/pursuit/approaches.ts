import { flood } from '../graph/flood.js';
import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import { movesOnFloor } from './on-floor.js';

/** Which cells lead to some sources, and in how many moves, costs aside. It is a cache, for one version of the map. */
export class Approaches {
  readonly version: number;
  private readonly graph: MoverGraph;
  private readonly sources: readonly number[];
  /** The fewest moves from each cell that is within `radius` of a source. A map, so that memory follows the sources. */
  private counts = new Map<number, number>();
  private readonly edges = new Edges();
  private radius = -1;
  private regions: Set<number> | undefined = undefined;

  constructor(graph: MoverGraph, sources: readonly number[]) {
    this.graph = graph;
    this.version = graph.version;
    this.sources = sources.filter((cell) => graph.isOpen(cell));
  }

  /** The fewest moves from an open cell, on its floor: `Infinity` if that is above `limit`. */
  movesFrom(cell: number, limit: number): number {
    while (this.radius < limit && !this.counts.has(cell)) this.count(Math.min(limit, 2 * this.radius + 4));
    const moves = this.counts.get(cell) ?? Infinity;
    return moves <= limit ? moves : Infinity;
  }

  /** The same from any cell, even a wall. It makes the first move itself, which spares a ring round every source. */
  movesOutFrom(cell: number, limit: number): number {
    const { graph, edges } = this;
    let least = this.movesFrom(cell, limit - 1);
    for (let edge = movesOnFloor(graph, 'successors')(cell, edges) - 1; edge >= 0; edge--)
      least = Math.min(least, 1 + this.movesFrom(edges.nodes[edge], limit - 1));
    return least;
  }

  /** The source that is fewest moves from a cell that has been counted. */
  sourceNear(cell: number): number {
    return flood([cell], movesOnFloor(this.graph, 'successors'), (at) => this.counts.get(at) === 0).stoppedAt;
  }

  sharesRegionWith(cell: number): boolean {
    const regions = regionsOf(this.graph.terrain).update();
    this.regions ??= new Set(this.sources.map((at) => regions.regionOf(at)));
    const leadsThere = (region: number): boolean => this.regions!.has(region);
    return leadsThere(regions.regionOf(cell)) || [...regions.regionsFrom(cell)].some(leadsThere);
  }

  private count(radius: number): void {
    const { moves, stoppedAt } = flood(
      this.sources,
      movesOnFloor(this.graph, 'predecessors'),
      (cell, seen) => seen.get(cell)! >= radius,
    );
    this.counts = moves;
    this.radius = stoppedAt < 0 ? Infinity : radius;
  }
}
