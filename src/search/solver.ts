import type { MoverGraph } from '../graph/mover-graph.js';
import type { Heuristic, Outcome } from './a-star.js';
import type { Goal } from './goal.js';
import type { Route } from './route.js';
import type { Scratch } from './scratch.js';

/** What one search is asked. */
export interface Request {
  /** The mover's graph as this question sees it. */
  readonly graph: MoverGraph;
  readonly start: number;
  readonly goal: Goal;
  readonly turnCost: number;
  readonly weight: number;
  readonly maxCost: number;
  readonly maxExpansions: number;
  /** Whether other searches may run between its spells of work. */
  readonly sliced: boolean;
  /** What `prepare` knows about distances, if it was called. */
  readonly bounds: LowerBounds | undefined;
}

export interface LowerBounds {
  /** A heuristic that is at least as good as `base`. It must not change afterwards, whatever is edited. */
  sharpen(base: Heuristic, request: Request): Heuristic;
}

/** One way of finding paths. It says for itself when it applies, and it is exact whenever it does. */
export interface Solver {
  start(request: Request, scratch: Scratch): Search | undefined;
}

/** A search under way. */
export interface Search {
  /** How many nodes it has closed. */
  readonly expanded: number;
  /** Closes up to `work` more nodes. After `'declined'`, the next solver has to start afresh. */
  advance(work: number): Outcome | 'declined';
  /** After `'found'`, the way to the goal. */
  route(): Route;
  /** The way to the closed cell with the least `distance`. Ties go to the cheaper. */
  routeToNearest?(distance: Distance): Route;
  /** Gives back its memory. */
  release?(): void;
}

/** Measures a cell. It may give `Infinity` for any that is farther than `bound`. */
export type Distance = (cell: number, bound: number) => number;

/** Of the nodes offered, keeps the nearest, and of those the cheapest. */
export class Nearest {
  node = -1;
  private distance = Infinity;
  private cost = Infinity;
  private readonly measure: Distance;

  constructor(measure: Distance) {
    this.measure = measure;
  }

  offer(node: number, cell: number, cost: number): void {
    const distance = this.measure(cell, this.distance);
    if (distance > this.distance || (distance === this.distance && cost >= this.cost)) return;
    this.node = node;
    this.distance = distance;
    this.cost = cost;
  }
}
