import { escapeAt, wayOut } from '../pursuit/flight.js';
import type { Goal } from '../pursuit/goal.js';
import type { Handle } from '../pursuit/handle.js';
import type { Pursuit } from '../pursuit/pursuit.js';
import { inspection } from '../pursuit/reasons.js';
import type { Inspection } from '../pursuit/types.js';
import type { Agent } from './agent.js';
import { descend } from './routing.js';

/** It reads only caches, and works out afresh what a save leaves out. */
export function inspectAgent(pursuit: Pursuit<Agent>, agent: Agent): Inspection<Handle> {
  const { goal, state, board } = agent;
  const { geometry } = agent.graph.sync();
  const cells =
    goal !== undefined && (state === 'moving' || state === 'waiting') ? cellsAhead(agent, goal) : undefined;
  const holders =
    state === 'waiting' ? [...(cells?.slice(1, 2) ?? []), ...agent.graph.exitsFrom(agent.cell)] : [];
  const blocker = holders.map((cell) => board.holderOf(agent, cell)).find((holder) => holder !== undefined);
  return inspection(pursuit, agent, cells?.map((cell) => geometry.cellAt(cell)) ?? null, blocker);
}

/** Its own route, if it has one, and then the way down a field. */
function cellsAhead(agent: Agent, goal: Goal): number[] {
  const { graph, route, way } = agent;
  const cells = [agent.cell, ...route.cells.toReversed()];
  const last = cells.at(-1)!;
  const isFleeing = agent.aim === 'flee';
  if (isFleeing && (way === undefined || cells.length > 1)) return cells;
  const ends = goal.leadsFrom(last) ? goal.sources : goal.kind.closest.cellsNear(last, goal.nearestBy(last));
  const field = isFleeing ? escapeAt(way!, agent.cell) : goal.kind.fields.to(graph, ends);
  if (field === undefined) return wayOut(way!, agent);
  return cells.concat(descend(agent, goal, Infinity, field, last).reverse());
}
