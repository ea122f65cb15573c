import type { MoverGraph } from '../graph/mover-graph.js';
import { directionOf } from '../grid/geometry.js';
import type { Outcome } from './a-star.js';
import { Route } from './route.js';
import type { Search, Solver } from './solver.js';

/** Beyond this many steps a search costs little more than looking, and less often finds the way clear. */
const LONGEST = 12;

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

/** A short way with nothing in it: all its cells are the cheapest ground, and no path on an empty map is shorter. */
export const straightLine: Solver = {
  start({ graph, start, goal, turnCost, maxCost, maxExpansions }) {
    const { geometry } = graph;
    const hasRules = turnCost > 0 || graph.stepPenalties.length > 0 || graph.terrain.links.size > 0;
    if (hasRules || goal.only < 0 || !geometry.flat) return undefined;
    const down = Math.abs(geometry.yOf(goal.only) - geometry.yOf(start));
    const across = Math.abs(geometry.xOf(goal.only) - geometry.xOf(start));
    const farther = Math.max(across, down);
    const cellCount = 1 + (graph.rules.diagonals ? farther : across + down);
    if (farther > LONGEST || cellCount > maxExpansions) return undefined;
    const route = clearLeg(graph, start, goal.only, graph.cheapest);
    return route && route.cost <= maxCost ? new KnownRoute(route, cellCount) : undefined;
  },
};

/** The one leg between two cells of a flat map, if every step is legal and enters ground of that price. */
export function clearLeg(graph: MoverGraph, start: number, end: number, price: number): Route | undefined {
  const { geometry, rules } = graph;
  let down = geometry.yOf(end) - geometry.yOf(start);
  let across = end - start - down * geometry.width;
  let cost = 0;
  for (let cell = start; cell !== end;) {
    const stepY = Math.sign(down) | 0;
    const stepX = rules.diagonals || stepY === 0 ? Math.sign(across) | 0 : 0;
    const direction = directionOf(stepX, stepY);
    const next = cell + geometry.offsets[direction];
    if (!graph.canStep(cell, direction) || graph.costAt(next) !== price) return undefined;
    cost += graph.stepCost(cell, next, direction);
    across -= stepX;
    down -= stepY;
    cell = next;
  }
  const route = new Route(start);
  route.addLeg(end);
  route.cost = cost;
  return route;
}
