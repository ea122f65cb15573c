// Works out whether each agent wants to move, and what is to guide it: a field, a route or a single move.
import { OTHER_FLOOR } from '../graph/metric.js';
import { nextAway } from '../pursuit/flight.js';
import { type Goal, roomOver } from '../pursuit/goal.js';
import { sees } from '../pursuit/noticing.js';
import type { Pursuit } from '../pursuit/pursuit.js';
import { type Agent, FIXED, NEVER, RESTING } from './agent.js';
import { JAM_MEMORY } from './detour-search.js';
import { planSteps } from './downhill.js';
import { touchesGroup } from './groups.js';
import { fieldOf } from './moves.js';
import { isPacing } from './pacing.js';
import { NO_ROUTE, Route } from './route.js';
import { descend, findRoute } from './routing.js';
import { firstMoveOffWalls } from './walk-off.js';

/** This many moves from a target, even a lone chaser's field is cheap, and it knows the ways round others. */
const CLOSE = 16;
/** A lone chaser keeps a route that ends within this share of its length of a target. */
const MOST_LAG = 1 / 8;
/** How many cells of routes a step writes out of fields. */
const MOST_COPIED = 8192;

/** Leaves an agent ready, or else at rest with the reason in its state. Finish with `planFlight` if it flees. */
export function planAgent(agent: Agent, pursuit: Pursuit<Agent>): void {
  const { goal, graph, cell, aim } = agent;
  agent.way = goal;
  if (aim === 'hold') return agent.stay(FIXED, 'idle');
  if (agent.size > 1 && !graph.isOpen(cell) && graph.exitsFrom(cell).length === 0) {
    if (!agent.isAtDestination && !agent.isContentAt(cell)) agent.forcedMove = firstMoveOffWalls(agent);
    if (agent.forcedMove >= 0) return void (agent.route = NO_ROUTE);
  }
  if (goal === undefined) return rest(agent, 'idle');
  checkRoute(agent);
  agent.isGathering =
    aim === 'walk' && (agent.waited > 0 || agent.route.next < 0) && touchesGroup(agent, cell);
  if (aim === 'flee') {
    agent.way = pursuit.prepareFlight(agent);
    if (agent.way === undefined) rest(agent, 'unreachable');
  } else if (aim === 'walk' ? agent.isAtDestination : hasArrived(agent, goal)) {
    if (agent.forcedMove < 0) rest(agent, agent.isRemembering ? 'idle' : 'arrived');
  } else {
    if (!leadTo(agent, goal)) comeNear(agent, goal, pursuit);
    planDescent(agent);
  }
}

/** How far the way out must reach depends on all who flee. */
export function planFlight(agent: Agent): void {
  if (agent.route.isDetour || agent.forcedMove >= 0) return;
  agent.route = NO_ROUTE;
  agent.forcedMove = nextAway(agent.way!, agent);
  if (agent.forcedMove < 0) rest(agent, 'arrived');
  planDescent(agent);
}

/** Gives an agent a route or a field to a goal, and says whether there is a way. */
function leadTo(agent: Agent, goal: Goal): boolean {
  const { route, cell, graph, board } = agent;
  const isOpen = graph.isOpen(cell);
  if (isOpen && agent.state === 'unreachable' && graph.followsRegions && goal.rulesOut(cell)) return false;
  if (isOpen && prefersField(agent, goal)) {
    const field = goal.fieldFor(cell);
    if (field === undefined) return false;
    if (route === NO_ROUTE) return true;
    const end = route.cells[0];
    const helps = isPacing(agent) || (field.knows(end) && field.costs[end] < field.costs[cell]);
    if (route.rejoinsAt !== 0 || !helps) agent.route = NO_ROUTE;
    return true;
  }
  if (route !== NO_ROUTE && (route.rejoinsAt === 0 || leadsNear(agent, goal))) {
    // One that an edit has cut is good for as far as it goes, except to whoever must say that it has no route.
    if (agent.closest && agent.waited === 0) return true;
    if (route.isWhole(cell, graph) && (route.rejoinsAt > 0 || goal.leadsFrom(cell))) return true;
  }
  agent.route = NO_ROUTE;
  if (isOpen && goal.rulesOut(cell)) return false;
  if (!goal.isShared || !isOpen) {
    agent.route = findRoute(agent, goal) ?? NO_ROUTE;
    if (agent.route === NO_ROUTE) return false;
    agent.origin = cell;
    return true;
  }
  if (goal.fieldFor(cell) === undefined) return false;
  // With a route, edits need not restart the field. A destination that is new in every step is not worth one.
  if (goal.stillFor > 0 && board.copied < MOST_COPIED) {
    agent.route = new Route(descend(agent, goal, Infinity)).prove(goal);
    board.copied += agent.route.cells.length;
  }
  return true;
}

/** For an agent with no route. */
function comeNear(agent: Agent, goal: Goal, pursuit: Pursuit<Agent>): void {
  const { cell, graph } = agent;
  if (!agent.closest) {
    // What this finds out spares the next steps a search that must fail.
    if (!graph.followsRegions) goal.kind.closest.cellsNear(cell, goal.cells[0]);
    return rest(agent, 'unreachable');
  }
  const isWalledIn = (target: number): boolean => roomOver(graph, target).length === 0;
  if (
    agent.aim === 'chase' &&
    !agent.isRemembering &&
    goal.nearestBy(cell, Math.min(agent.stopAt, OTHER_FLOOR - 1), isWalledIn) >= 0
  )
    return rest(agent, 'arrived');
  const standIn = (agent.way = pursuit.standIn(agent));
  if (standIn.sources.includes(cell) || !leadTo(agent, standIn)) rest(agent, 'unreachable');
}

function planDescent(agent: Agent): void {
  const field = agent.route === NO_ROUTE ? fieldOf(agent) : undefined;
  if (field !== undefined) planSteps(agent, field.costs);
}

/** Drops a route that cannot be walked, or a detour that has failed. */
function checkRoute(agent: Agent): void {
  const { route, graph, cell, waited } = agent;
  const hasFailed = route.rejoinsAt === 0 && waited >= JAM_MEMORY;
  if (hasFailed || route.next < 0 || graph.costBetween(cell, route.next) === Infinity) agent.route = NO_ROUTE;
}

function hasArrived(agent: Agent, goal: Goal): boolean {
  const { cell, range: stopAt, graph } = agent;
  if (agent.isRemembering) return goal.movesFrom(cell, 0) === 0;
  const moves = goal.movesFrom(cell, stopAt);
  if (moves >= agent.keepAway) return moves < Infinity;
  // It is too near. Backing out of sight would only bring it forward again.
  let farthest = -1;
  for (const next of graph.exitsFrom(cell)) {
    const gap = goal.movesFrom(next, stopAt);
    if (gap <= moves || gap === Infinity || !agent.board.isFree(agent, next)) continue;
    const target = goal.cells[goal.nearestTo(next, gap)];
    const line = goal.kind.ruler.line(next, target);
    if (line <= farthest || (agent.needsSight && !sees(graph, next, target))) continue;
    [agent.forcedMove, agent.route, farthest] = [next, NO_ROUTE, line];
  }
  return true;
}

function prefersField(agent: Agent, goal: Goal): boolean {
  if (agent.aim === 'walk') return agent.isGathering;
  return (
    goal.isShared ||
    agent.sight < Infinity ||
    goal.nearestBy(agent.cell, CLOSE / Math.sqrt(goal.cells.length)) >= 0
  );
}

function leadsNear({ route: { cells }, aim }: Agent, goal: Goal): boolean {
  if (goal.sources.includes(cells[0])) return true;
  return aim === 'chase' && goal.stillFor === 0 && goal.nearestBy(cells[0], MOST_LAG * cells.length) >= 0;
}

function rest(agent: Agent, state: Agent['state']): void {
  agent.route = NO_ROUTE;
  agent.way = undefined;
  agent.setOutAt = NEVER;
  agent.stay(RESTING, state);
}
