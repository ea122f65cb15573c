import type { CostLayer } from '../../graph/cost-layer.js';
import type { Heuristic } from '../../search/a-star.js';

/** In fixed point, it stands for every distance that is this great or more, and for none at all. */
export const FAR = 2 ** 28;

/**
 * A number for each cell that no move of the baseline lowers by more than it costs. So what it has to fall by
 * on the way to a goal is a lower bound (Goldberg and Harrelson, 2005).
 */
export interface Potential {
  /** From each cell to a landmark. */
  readonly distances: Int32Array;
  /** 0 for those distances themselves. All ones for the negated distances from the landmark. */
  readonly mirror: number;
}

/** The way back from a landmark pays for the cell itself, which the way there does not. */
export function heightOf(distance: number, own: number, mirror: number): number {
  return (distance + (own & mirror)) ^ mirror;
}

export function fixedPointOf(cost: number, perCost: number): number {
  const units = cost * perCost + 0.5;
  return units < FAR ? units | 0 : FAR;
}

/** The best of four potentials and another heuristic. More close fewer cells, but not enough to pay for the reading. */
export class LandmarkBound implements Heuristic {
  private readonly base: Heuristic;
  private readonly costs: CostLayer;
  private readonly perCost: number;
  private readonly unit: number;
  private readonly a: Reading;
  private readonly b: Reading;
  private readonly c: Reading;
  private readonly d: Reading;

  constructor(base: Heuristic, costs: CostLayer, perCost: number, readings: readonly Reading[]) {
    this.base = base;
    this.costs = costs;
    this.perCost = perCost;
    this.unit = 1 / perCost;
    [this.a, this.b, this.c, this.d] = readings;
  }

  estimate(cell: number): number {
    const { a, b, c, d } = this;
    const cost = this.costs.at(cell);
    const base = this.base.estimate(cell);
    // What was a wall was never measured.
    if (cost === Infinity) return base;
    const own = fixedPointOf(cost, this.perCost);
    const first = larger(fall(a, cell, own), fall(b, cell, own));
    const known = larger(first, larger(fall(c, cell, own), fall(d, cell, own))) * this.unit;
    return known > base ? known : base;
  }
}

/** A potential, and the height that it has to fall to. */
export interface Reading extends Potential {
  readonly goal: number;
}

function fall({ distances, mirror, goal }: Reading, cell: number, own: number): number {
  return (heightOf(distances[cell], own, mirror) - goal) | 0;
}

/** `Math.max` without its branch, for numbers within 2^30 of zero. */
function larger(a: number, b: number): number {
  return (a - ((a - b) & ((a - b) >> 31))) | 0;
}
