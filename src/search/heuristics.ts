import type { Geometry } from '../grid/geometry.js';
import { type Heuristic, NO_HEURISTIC } from './a-star.js';
import { Beacons } from './beacons.js';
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
  if (!geometry.flat || terrain.links.size > 0 || goal.only < 0)
    return new Beacons(graph, start, goal, ground);
  return new Octile(geometry, goal.only, ground, rules.diagonals ? rules.diagonalCost : 2);
}

export function weighted(base: Heuristic, weight: number): Heuristic {
  return weight === 1 ? base : { estimate: (cell) => weight * base.estimate(cell) };
}

/** The everyday case: one goal on a flat map. Manhattan distance, less what diagonals save. */
export class Octile implements Heuristic {
  readonly x: number;
  readonly y: number;
  readonly straight: number;
  readonly saving: number;
  private readonly width: number;

  constructor(geometry: Geometry, goal: number, straight: number, diagonal: number) {
    this.x = geometry.xOf(goal);
    this.y = geometry.yOf(goal);
    this.straight = straight;
    this.saving = 2 * straight - diagonal * straight;
    this.width = geometry.width;
  }

  estimate(cell: number): number {
    const y = (cell / this.width) | 0;
    return this.at(cell - y * this.width, y);
  }

  at(x: number, y: number): number {
    const across = Math.abs(x - this.x);
    const down = Math.abs(y - this.y);
    // The lesser of the two, without the branch that `Math.min` compiles to.
    const diagonal = (across + down - Math.abs(across - down)) >> 1;
    return (across + down) * this.straight - diagonal * this.saving;
  }
}

/**
 * H where a few cells are cheaper than the ground that `base` assumes. A cheapest path enters each at most
 * once, so together they save no more than `saving`, and no path costs less than a `share` of `base`.
 */
export class Discounted implements Heuristic {
  private readonly base: Heuristic;
  private readonly saving: number;
  private readonly share: number;

  constructor(base: Heuristic, saving: number, share: number) {
    this.base = base;
    this.saving = saving;
    this.share = share;
  }

  estimate(cell: number): number {
    const full = this.base.estimate(cell);
    return Math.max(full - this.saving, full * this.share);
  }
}
