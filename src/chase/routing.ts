// Gives routes to those who need their own, and keeps them cheapest as the map and the targets change.
import { priceOf } from '../graph/mover-graph.js';
import { workToSearch } from '../pursuit/demand.js';
import { cellsOf, questionOf } from '../pursuit/find-cells.js';
import type { Goal } from '../pursuit/goal.js';
import { rangeOf } from '../pursuit/noticing.js';
import { wayDown } from '../pursuit/way-down.js';
import { Course } from '../shape/course.js';
import { type Agent, ROUNDING } from './agent.js';
import { NO_ROUTE, Route } from './route.js';
import type { Stage } from './stage.js';

/** How much work a step spends on looking for better routes. */
const WORK_A_STEP = 49_152;

/** A cheapest route for an agent alone, if there is one. */
export function findRoute({ finder, graph, cell }: Agent, goal: Goal): Route | undefined {
  // As if `prepare` had never been called, so that ties are broken alike for every player.
  const planner = finder.plainPlanner;
  // One end is far quicker to search for than many, and the way to the nearest rules out most of the others.
  let cells = cellsOf(planner, questionOf(planner, cell, [goal.nearestBy(cell)]));
  if (goal.sources.length > 1) {
    const range = rangeOf(graph, cells ? priceOf(graph, cells) : Infinity);
    const ends = goal.sources.filter((end) => goal.kind.ruler.moves(cell, end) <= range * (1 + ROUNDING));
    if (ends.length > 1) cells = cellsOf(planner, questionOf(planner, cell, ends));
  }
  return cells && (cells.length > 1 ? new Route(cells.slice(1).reverse()).prove(goal) : NO_ROUTE);
}

/**
 * Takes routes in turn, and swaps each for any that is cheaper. Whose turn it is does not depend on the edits, as
 * a restored chase knows nothing of those. A route that is proven costs no search.
 */
export function review(agents: readonly Agent[], ledger: Stage['ledger']): void {
  for (let seen = 0, work = 0; seen < agents.length && work < WORK_A_STEP; seen++) {
    const agent = agents[(ledger.reviewer = (ledger.reviewer + 1) % agents.length)];
    const { route, goal, cell, graph } = agent;
    if (goal === undefined || (route.isDetour && agent.waited === 0)) continue;
    const effort = workToSearch(graph, route.cells.length);
    work += effort;
    if (!graph.isOpen(cell)) agent.route = NO_ROUTE;
    else if (!route.isProven(cell, goal)) agent.route = bestRoute(agent, goal, effort > WORK_A_STEP);
  }
}

/** It keeps its own if that is as cheap as any, so that a proof changes nothing but the work. */
function bestRoute(agent: Agent, goal: Goal, isLong: boolean): Route {
  const { route, cell, graph } = agent;
  const found = goal.rulesOut(cell) ? undefined : findRoute(agent, goal);
  // With no way to its goal, it is on its way to a stand-in or, rather than stop the game for a long search, it
  // walks on to what has cut it off.
  if (found === undefined) return agent.closest && (isLong || route.isWhole(cell, graph)) ? route : NO_ROUTE;
  const isCheapest =
    goal.sources.includes(route.cells[0]) &&
    route.priceFrom(cell, graph) <= found.priceFrom(cell, graph) * (1 + ROUNDING);
  return isCheapest ? route.prove(goal) : found;
}

/** The cell that an agent's straight line leads to: -1 if its shape needs none. */
export function aimOf({ graph, cell, aim }: Agent, goal: Goal): number {
  return graph.rules.shape === 'line' && aim !== 'flee' ? goal.nearestBy(cell) : -1;
}

/** Up to so many cells of the way down a goal's field, last first. */
export function descend(
  agent: Agent,
  goal: Goal,
  most: number,
  field = goal.field,
  start = agent.cell,
): number[] {
  const course = new Course();
  course.origin = agent.origin;
  return wayDown(field, start, most, aimOf(agent, goal), course).slice(1).reverse();
}
