import { directionOf } from '../grid/geometry.js';
import type { Outcome } from './a-star.js';
import type { Route } from './route.js';
import type { Run, Solver } from './solver.js';

/** Beyond this many steps a search costs little more than looking, and less often finds the way clear. */
const LONGEST = 12;

/** A route that is known without a search. It counts the cells that were looked at as its work. */
export class KnownRoute implements Run {
  expanded = 0;
  private readonly known: Route;
  private readonly work: number;

  constructor(known: Route, work: number) {
    this.known = known;
    this.work = work;
  }

  advance(work: number): Outcome {
    this.expanded = Math.min(this.expanded + work, this.work);
    return this.expanded === this.work ? 'found' : 'running';
  }

  route(): Route {
    return this.known;
  }
}

/** A short way with nothing in it: all its cells are the cheapest ground, and no path on an empty map is shorter. */
export const straightLine: Solver = {
  start({ graph, start, goal, turnCost, maxCost, maxExpansions }) {
    const { geometry, rules } = graph;
    const { width } = geometry;
    let down = geometry.yOf(goal.only) - geometry.yOf(start);
    let across = goal.only - start - down * width;
    if (goal.only < 0 || Math.max(Math.abs(across), Math.abs(down)) > LONGEST) return undefined;
    const hasRules = turnCost > 0 || graph.stepPenalties.length > 0 || graph.terrain.links.size > 0;
    if (hasRules || !geometry.flat) return undefined;
    const { cheapest } = graph;
    let cost = 0;
    let cells = 1;
    for (let cell = start; cell !== goal.only; cells++) {
      const stepY = Math.sign(down);
      const stepX = rules.diagonals || stepY === 0 ? Math.sign(across) : 0;
      const direction = directionOf(stepX, stepY);
      if (((graph.stepsFrom(cell) >> direction) & 1) === 0) return undefined;
      cell += stepY * width + stepX;
      if (graph.costAt(cell) !== cheapest) return undefined;
      cost += graph.lengthOf(direction) * cheapest;
      across -= stepX;
      down -= stepY;
    }
    const isAllowed = cost <= maxCost && cells <= maxExpansions;
    return isAllowed
      ? new KnownRoute({ waypoints: [start, goal.only], cost, hasFewTurns: true }, cells)
      : undefined;
  },
};
