import type { MoverGraph } from '../graph/mover-graph.js';
import { directionOf } from '../grid/geometry.js';
import type { Outcome } from './a-star.js';
import { hasShortcuts } from './link-list.js';
import { Route } from './route.js';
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
  const { geometry, rules } = graph;
  const down = geometry.rowOf(end) - geometry.rowOf(start);
  const across = end - start - down * geometry.width;
  const stepX = across < 0 ? -1 : 1;
  const stepY = down < 0 ? -1 : 1;
  const diagonals = rules.diagonals ? Math.min(across * stepX, down * stepY) : 0;
  const verticals = down * stepY - diagonals;
  const horizontals = across * stepX - diagonals;
  if (diagonals + verticals + horizontals > longest) return undefined;
  let cell = runEnd(graph, start, directionOf(stepX, stepY), diagonals, price);
  cell = runEnd(graph, cell, directionOf(0, stepY), verticals, price);
  if (runEnd(graph, cell, directionOf(stepX, 0), horizontals, price) < 0) return undefined;
  const route = new Route(start);
  route.addLeg(end);
  route.cost = price * (verticals + horizontals + diagonals * rules.diagonalCost);
  return route;
}

/** Where so many steps in one direction lead: -1 if any is not allowed or has another price. */
function runEnd(graph: MoverGraph, cell: number, direction: number, steps: number, price: number): number {
  const offset = graph.geometry.offsets[direction];
  for (; steps > 0 && cell >= 0; steps--)
    cell = graph.canStep(cell, direction) && graph.costAt(cell + offset) === price ? cell + offset : -1;
  return cell;
}
