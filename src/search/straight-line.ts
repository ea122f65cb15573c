import type { MoverGraph } from '../graph/mover-graph.js';
import type { Outcome } from './a-star.js';
import { hasShortcuts } from './link-list.js';
import { Route } from './route.js';
import { headingOf, runsOfLeg, stepsOf } from './runs.js';
import type { Request, Search, Solver } from './solver.js';

/** On terrain, a longer way is seldom clear. */
const LONGEST = 12;
/** A look along a line counts as closing its two ends. No search closes fewer, so a lower limit stops them all alike. */
const WORK_OF_A_LOOK = 2;

/** A route that is known without a search. */
export class KnownRoute implements Search {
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

export const straightLine: Solver = { start: (request) => lookAlongLine(request, LONGEST) };

/** A way with nothing in it: all its cells are the cheapest ground, and no path on an empty map is shorter. */
export function lookAlongLine(request: Request, longest: number): KnownRoute | undefined {
  const { graph, start, goal, turnCost, maxCost, maxExpansions } = request;
  const hasRules =
    turnCost > 0 || graph.stepPenalties.length > 0 || hasShortcuts(graph.terrain, graph.cheapest);
  if (hasRules || goal.only < 0 || !graph.geometry.flat || maxExpansions < WORK_OF_A_LOOK) return undefined;
  const route = clearLeg(graph, start, goal.only, graph.cheapest, longest);
  return route && route.cost <= maxCost ? new KnownRoute(route, WORK_OF_A_LOOK) : undefined;
}

/** The one leg between two cells of a flat map, if every step is legal and enters ground of that price. */
export function clearLeg(
  graph: MoverGraph,
  start: number,
  end: number,
  price: number,
  longest = Infinity,
): Route | undefined {
  let cell = start;
  let length = 0;
  for (const run of runsOfLeg(graph, start, end)) {
    const direction = headingOf(run);
    const offset = graph.geometry.offsets[direction];
    const steps = stepsOf(run);
    longest -= steps;
    if (longest < 0) return undefined;
    for (let left = steps; left > 0; left--, cell += offset)
      if (!graph.canStep(cell, direction) || graph.costAt(cell + offset) !== price) return undefined;
    length += steps * graph.lengthOf(direction);
  }
  const route = new Route(start);
  route.addLeg(end);
  route.cost = price * length;
  return route;
}
