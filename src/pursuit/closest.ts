import { forEachIn } from '../graph/bodies.js';
import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import type { Ruler } from './ruler.js';

/** The cells this near a target are looked at before all that a pursuer can reach is flooded. */
const NEARBY = [2, 8, 32];
/** Each flood that is kept on a map with one-way moves takes two bits a cell. */
const MOST_FLOODS = 64;

class CellSet {
  private readonly words: Int32Array;

  constructor(cellCount: number) {
    this.words = new Int32Array((cellCount >> 5) + 1);
  }

  has(cell: number): boolean {
    return ((this.words[cell >> 5] >> cell) & 1) === 1;
  }

  add(cell: number): void {
    this.words[cell >> 5] |= 1 << cell;
  }
}

/** All that can be reached from some cells that can all reach each other. */
interface Reach {
  /** Whether a cell is one of those that it is for. */
  serves(cell: number): boolean;
  has(cell: number): boolean;
  /** Its cells that have a side on one that it lacks. The nearest to anything outside is among them. */
  border: number[] | undefined;
  /** By target. */
  readonly answers: Map<number, readonly number[]>;
}

/** Finds how near a pursuer with no route can get. All that it keeps is a cache. */
export class Closest {
  private readonly graph: MoverGraph;
  private readonly ruler: Ruler;
  private readonly reaches = new Map<number, Reach>();
  private version = -1;

  constructor(graph: MoverGraph, ruler: Ruler) {
    this.graph = graph;
    this.ruler = ruler;
  }

  /** Of the cells that can be reached from `start`, those nearest to a target, in order of index. */
  cellsNear(start: number, target: number): readonly number[] {
    const reach = this.known(start) ?? this.newReach(start);
    let cells = reach.answers.get(target);
    if (cells !== undefined) return cells;
    if (reach.border === undefined) cells = this.nearby(reach, target);
    cells ??= this.nearestOf((reach.border ??= this.borderOf(...this.flood(start, 'successors'))), target);
    if (reach.answers.size === MOST_FLOODS) reach.answers.clear();
    reach.answers.set(target, cells);
    return cells;
  }

  /** Whether an earlier flood proves that none of some cells can be reached. */
  rulesOut(start: number, cells: readonly number[]): boolean {
    const reach = this.known(start);
    return reach !== undefined && !cells.some((cell) => reach.has(cell));
  }

  private known(start: number): Reach | undefined {
    const { graph, reaches } = this;
    if (this.version !== graph.version) reaches.clear();
    this.version = graph.version;
    if (this.isByRegion(start)) return reaches.get(regionsOf(graph.terrain).update().regionOf(start));
    for (const reach of reaches.values()) if (reach.serves(start)) return reach;
    return undefined;
  }

  private isByRegion(start: number): boolean {
    return this.graph.followsRegions && this.graph.isOpen(start);
  }

  private newReach(start: number): Reach {
    const { graph, reaches } = this;
    const reach: Reach = { serves: () => false, has: () => false, border: undefined, answers: new Map() };
    if (this.isByRegion(start)) {
      const regions = regionsOf(graph.terrain);
      const region = regions.regionOf(start);
      reach.has = (cell) => graph.isOpen(cell) && regions.regionOf(cell) === region;
      reaches.set(region, reach);
      return reach;
    }
    const [cells, ahead] = this.flood(start, 'successors');
    const behind = graph.isOpen(start) ? this.flood(start, 'predecessors')[1] : undefined;
    reach.has = (cell) => ahead.has(cell);
    reach.serves = (cell) => cell === start || (ahead.has(cell) && behind?.has(cell) === true);
    reach.border = this.borderOf(cells, ahead);
    if (reaches.size >= MOST_FLOODS) reaches.clear();
    reaches.set(~start, reach);
    return reach;
  }

  private nearby(reach: Reach, target: number): number[] | undefined {
    const { geometry, rules } = this.graph;
    for (const radius of NEARBY) {
      const [x, y] = [geometry.xOf(target), geometry.yOf(target)].map((at) => at - radius - rules.size + 1);
      const side = 2 * radius + rules.size;
      const cells = new Set<number>();
      forEachIn(geometry, { x, y, width: side, height: side }, (cell) => {
        if (reach.has(cell) && this.ruler.moves(cell, target) <= radius) cells.add(cell);
      });
      if (cells.size > 0) return this.nearestOf(cells, target);
    }
    return undefined;
  }

  /** By moves, and then by the straight line. */
  private nearestOf(cells: Iterable<number>, target: number): number[] {
    const { ruler } = this;
    const byMoves = leastOf(cells, (cell) => ruler.moves(cell, target));
    return leastOf(byMoves, (cell) => ruler.line(cell, target)).sort((a, b) => a - b);
  }

  private borderOf(cells: number[], set: CellSet): number[] {
    const { geometry } = this.graph;
    return cells.filter((cell) => {
      for (let direction = 0; direction < 8; direction++) {
        if (((geometry.sides >> direction) & 1) === 0) continue;
        const next = geometry.beside(geometry.xOf(cell), geometry.yOf(cell), direction);
        if (next < 0 || !set.has(next)) return true;
      }
      return cells.length === 1;
    });
  }

  private flood(start: number, way: 'successors' | 'predecessors'): [number[], CellSet] {
    const { graph } = this;
    const [cells, seen, edges] = [[start], new CellSet(graph.geometry.cellCount), new Edges()];
    seen.add(start);
    for (const cell of cells) {
      for (let edge = graph[way](cell, edges) - 1; edge >= 0; edge--) {
        if (seen.has(edges.nodes[edge])) continue;
        seen.add(edges.nodes[edge]);
        cells.push(edges.nodes[edge]);
      }
    }
    return [cells, seen];
  }
}

function leastOf(cells: Iterable<number>, measure: (cell: number) => number): number[] {
  let least = Infinity;
  let best: number[] = [];
  for (const cell of cells) {
    const value = measure(cell);
    if (value < least) best = [];
    if (value <= least) best.push(cell);
    least = Math.min(least, value);
  }
  return best;
}
