// When a target flips between two cells that are best reached from opposite sides, a chaser that always takes the
// cheapest route goes to and fro. The cure is to keep to one route for a while, and for longer each time.
import type { Agent } from './agent.js';
import { NO_ROUTE, Route } from './route.js';
import { descend } from './routing.js';

/** A milestone is set this often, to catch rounds that never turn straight back. */
const LAP = 16;

/** One return is a target that has changed its mind. The second makes a habit. */
export function isPacing(agent: Agent): boolean {
  return agent.returns > 1;
}

/** Notes a move that a chaser has just chosen freely. */
export function noticePacing(agent: Agent): void {
  const { cell, from } = agent;
  const hasReturned = cell === agent.previous || cell === agent.milestone;
  agent.previous = from;
  if (!hasReturned && ++agent.lap < LAP) return;
  agent.milestone = from;
  agent.lap = 0;
  agent.returns = hasReturned ? agent.returns + 1 : 0;
  if (!isPacing(agent)) return;
  const { cells } = agent.route;
  const length = Math.min(2 ** agent.returns, LAP);
  const ahead = cells.length > 0 ? cells.slice(-length) : descend(agent, agent.way!, length);
  agent.route = ahead.length > 0 ? new Route(ahead, 0) : NO_ROUTE;
}
