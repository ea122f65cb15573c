import { type Heuristic, NO_HEURISTIC } from './a-star.js';
import { Beacons } from './beacons.js';
import { hasShortcuts } from './link-list.js';
import { Octile } from './octile.js';
import type { Request } from './solver.js';

/** The best H for a request: the cost of reaching its goal with the walls gone, sharpened by `prepare`. */
export function heuristicFor(request: Request, base = emptyMap(request, request.graph.cheapest)): Heuristic {
  return request.bounds?.sharpen(base, request) ?? base;
}

/** The cost of reaching the goal if there were no walls, and every cell cost `ground`. */
export function emptyMap(
  { graph, start, goal }: Pick<Request, 'graph' | 'start' | 'goal'>,
  ground: number,
): Heuristic {
  if (goal.cells.length === 0) return NO_HEURISTIC;
  const { geometry, rules, terrain } = graph;
  const isEveryday = geometry.flat && goal.only >= 0 && geometry.sharesFloor(start, goal.only);
  if (!isEveryday || hasShortcuts(terrain, ground)) return new Beacons(graph, start, goal, ground);
  return new Octile(geometry, goal.only, ground, rules.diagonals ? rules.diagonalCost : 2);
}

export function weighted(base: Heuristic, weight: number): Heuristic {
  return weight === 1 ? base : { estimate: (cell) => weight * base.estimate(cell) };
}

/**
 * H where a few cells are cheaper than the ground that `base` assumes. A cheapest path enters each at most
 * once, so together they save no more than `saving`, and no path costs less than a `share` of `base`.
 */
export function discounted(base: Heuristic, saving: number, share: number): Heuristic {
  return {
    estimate(cell) {
      const full = base.estimate(cell);
      return Math.max(full - saving, full * share);
    },
  };
}

/** The greater of a heuristic and a second lower bound. */
export abstract class Sharpened implements Heuristic {
  readonly base: Heuristic;
  readonly unit: number;

  constructor(base: Heuristic, unit: number) {
    this.base = base;
    this.unit = unit;
  }

  /** The bound is in whole units, so that a hot loop can ask for it without a fraction being allocated. */
  abstract unitsFrom(cell: number): number;

  estimate(cell: number): number {
    return Math.max(this.base.estimate(cell), this.unitsFrom(cell) * this.unit);
  }
}
