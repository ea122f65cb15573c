import type { MoverGraph } from '../graph/mover-graph.js';
import type { Heuristic } from '../search/a-star.js';
import { fixed } from './landmark-table.js';

/** A table, and the distance in it that the goals have. */
export interface Reading {
  readonly distances: Int32Array;
  readonly goal: number;
}

/**
 * The triangle inequality on four landmarks (Goldberg and Harrelson, 2005): two behind the start, whose
 * distance has to rise to the goal's, and two beyond the goal, whose distance has to fall to it. More of them
 * close fewer cells, but not enough to pay for the reading.
 */
export class LandmarkBound {
  private readonly behind: Int32Array;
  private readonly alsoBehind: Int32Array;
  private readonly beyond: Int32Array;
  private readonly alsoBeyond: Int32Array;
  private readonly riseTo: number;
  private readonly alsoRiseTo: number;
  private readonly fallTo: number;
  private readonly alsoFallTo: number;
  /** All ones if the distances beyond are mirrored, and so include a cell's own cost. */
  private readonly ownMask: number;

  constructor(behind: readonly Reading[], beyond: readonly Reading[], mirrored: boolean) {
    this.behind = behind[0].distances;
    this.alsoBehind = behind[1].distances;
    this.beyond = beyond[0].distances;
    this.alsoBeyond = beyond[1].distances;
    this.riseTo = behind[0].goal;
    this.alsoRiseTo = behind[1].goal;
    this.fallTo = beyond[0].goal;
    this.alsoFallTo = beyond[1].goal;
    this.ownMask = mirrored ? -1 : 0;
  }

  unitsFrom(cell: number, own: number): number {
    const rise = larger((this.riseTo - this.behind[cell]) | 0, (this.alsoRiseTo - this.alsoBehind[cell]) | 0);
    const fall = larger((this.beyond[cell] - this.fallTo) | 0, (this.alsoBeyond[cell] - this.alsoFallTo) | 0);
    return larger(rise & ~(rise >> 31), ((fall & ~(fall >> 31)) - (own & this.ownMask)) | 0);
  }
}

/** The better of another heuristic and a landmark bound. */
export class LandmarkHeuristic implements Heuristic {
  private readonly base: Heuristic;
  private readonly bound: LandmarkBound;
  private readonly graph: MoverGraph;
  private readonly perCost: number;
  private readonly scale: number;

  /** `scale` turns fixed-point costs into the units of `base`. */
  constructor(base: Heuristic, bound: LandmarkBound, graph: MoverGraph, perCost: number, scale: number) {
    this.base = base;
    this.bound = bound;
    this.graph = graph;
    this.perCost = perCost;
    this.scale = scale;
  }

  estimate(cell: number): number {
    const known = this.bound.unitsFrom(cell, fixed(this.graph.costAt(cell), this.perCost)) * this.scale;
    const base = this.base.estimate(cell);
    return known > base ? known : base;
  }
}

/** `Math.max` without its branch, for numbers within 2^30 of zero. */
function larger(a: number, b: number): number {
  return (a - ((a - b) & ((a - b) >> 31))) | 0;
}
