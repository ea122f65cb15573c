// Decides who looks for a way round a jam, and takes it where that is quicker than waiting.
import { type Agent, BLOCKED, FIXED, RESTING } from './agent.js';
import { findDetour, tollOf } from './detour-search.js';
import { fieldOf } from './moves.js';
import { distanceOf, hasGivenUp, noteSetback, ROUND, watchSurroundings } from './patience.js';
import type { Stage } from './stage.js';

/** The cells that a search may look at: to get round a neighbour, and at most. In between, it grows with the wait. */
const SHORT = 48;
const LONGEST = 16_384;
/** What searches may look at in a step: so much, and so much more for each monster. */
const ALLOWANCE = { base: 192, each: 1 / 16 };
/** A search is charged this many times less if its targets stand still, and again if it succeeds. */
const DISCOUNT = 8;

/** Sends one with a route round one who is not going to move, if there is a short way, rather than push or wait. */
export function sidestep(agent: Agent): void {
  const { board, route } = agent;
  if (route.next < 0 || route.rejoinsAt === 0 || agent.waited > 0 || agent.setbacks > ROUND) return;
  const turn = board.bars(agent, route.next) ? FIXED : board.holderOf(agent, route.next)?.turn;
  if (turn === FIXED || turn === RESTING) seek(agent, SHORT, Infinity);
}

/** Takes the blocked in turn, so that the cost of looking follows the size of the crowd and not of the jam. */
export function relieve(blocked: readonly Agent[], ledger: Stage['ledger'], crowd: number): void {
  let credit = ALLOWANCE.base + Math.floor(ALLOWANCE.each * crowd) - ledger.debt;
  const seekers: Agent[] = [];
  for (let seen = 0; seen < Math.min(blocked.length, credit) && seekers.length < SHORT; seen++) {
    const agent = blocked[(ledger.seeker = (ledger.seeker + 1) % blocked.length)];
    if (hasGivenUp(agent)) watchSurroundings(agent);
    if (!hasGivenUp(agent, 2) && isDue(agent)) seekers.push(agent);
  }
  // The farthest have most to gain, and where they fail the nearer would too.
  for (const agent of seekers.sort((a, b) => distanceOf(b) - distanceOf(a)))
    if (credit > 0 && isDue(agent))
      credit -= seek(agent, Math.min(SHORT * agent.waited ** 2, LONGEST), agent.delay);
  ledger.debt = Math.max(0, -credit);
}

function isDue(agent: Agent): boolean {
  const { waited, route, blocker, cell } = agent;
  if (agent.way === undefined || waited < agent.searchAt || route.rejoinsAt === 0) return false;
  // Most of a jam have no first move.
  if (route.next < 0)
    return agent.graph.exitsFrom(cell).some((to) => tollOf(agent, fieldOf(agent), cell, to) < Infinity);
  // If the one in its way has just found a way round, they would both step aside and meet again.
  return blocker?.turn !== BLOCKED || (waited > 1 && blocker.waited > 0);
}

/** Sends an agent on a detour if it finds one, and returns the charge. */
function seek(agent: Agent, limit: number, delay: number): number {
  const { route, expanded } = findDetour(agent, limit, delay);
  const charge = (SHORT / 4 + expanded) / (agent.way!.stillFor > 1 ? DISCOUNT : 1);
  if (route === undefined) {
    // The more a failure cost, the longer until it is tried again.
    agent.searchAt = agent.waited + Math.min(agent.waited, DISCOUNT + expanded / SHORT);
    return Math.ceil(charge);
  }
  noteSetback(agent);
  agent.route = route;
  agent.waited = agent.searchAt = 0;
  return Math.ceil(charge / DISCOUNT);
}
