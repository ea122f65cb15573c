// Why every crowd comes to rest. A monster loses ground only by a detour or a push, and each of those is a setback.
// Its count starts again only when it has been nearer than ever, which cannot go on, or when the world has changed.
// With too many it gives up both, and every move that is left brings it nearer.
import { flood } from '../graph/flood.js';
import { type Agent, NEVER } from './agent.js';
import { fieldOf } from './moves.js';

/** After each so many setbacks a monster lets the others go first. A big one needs longer to get by. */
export const ROUND = 4;
/** It bears so many for each monster there is, and no more than a walker or any other does. */
const MOST_SETBACKS = { each: 2, walker: 256, other: 24 };
/** One that has given up watches so many cells for a change. */
const WATCHED = 64;

/** How far an agent has to go, in cheapest steps: `Infinity` if it is not on its way to its goal. */
export function distanceOf(agent: Agent): number {
  const { route, cell, graph } = agent;
  if (agent.way !== agent.goal) return Infinity;
  if (route.next >= 0 && route.rejoinsAt > 0) return route.cells.length;
  return (fieldOf(agent)?.costs[cell] ?? Infinity) / graph.cheapest;
}

export function noteSetback(agent: Agent): void {
  if (hasFreshStart(agent)) {
    agent.nearest = distanceOf(agent);
    agent.setbacks = 0;
  }
  agent.setbackAt = agent.board.now;
  if (++agent.setbacks % (ROUND * agent.size) === 0) agent.setOutAt = NEVER;
}

/** Whether it pushes no more or, with twice the `patience`, takes no more detours. */
export function hasGivenUp(agent: Agent, patience = 1): boolean {
  const most = agent.aim === 'walk' ? MOST_SETBACKS.walker : MOST_SETBACKS.other;
  return (
    agent.setbacks > patience * Math.min(MOST_SETBACKS.each * agent.board.crowd, most) &&
    !hasFreshStart(agent)
  );
}

/** Gives one that has given up a fresh start if a monster has come or gone, or the ways round it have changed. */
export function watchSurroundings(agent: Agent): void {
  let sum = agent.board.crowd;
  flood(
    [agent.cell],
    (cell, out) => agent.graph.successors(cell, out),
    (cell, seen) => {
      if (agent.board.at(cell)?.aim !== 'hold') sum += seen.size * seen.get(cell)!;
      return seen.size > WATCHED;
    },
  );
  if (agent.surroundings !== 0 && agent.surroundings !== sum) agent.setbacks = 0;
  agent.surroundings = sum;
}

/** Whether its target has moved since its last setback, or it is nearer than ever. */
function hasFreshStart(agent: Agent): boolean {
  const { goal, setbackAt, board } = agent;
  // The part that it notices is a new goal each time that it comes into view.
  const whole = agent.isEngaged ? agent.engagedGoal! : agent.wholeGoal!;
  const stillFor = Math.max(goal?.stillFor ?? 0, whole.stillFor);
  return stillFor < board.now - setbackAt || distanceOf(agent) < agent.nearest;
}
