// Hands out cells by priority inheritance with backtracking (PIBT, by Okumura and others), with the swap rule of
// LaCAM*. An agent that wants a held place claims it, and has every holder clear it. If one cannot, it tries its next
// choice.
import type { Goal } from '../pursuit/goal.js';
import { pursuerOf } from '../pursuit/pursuer.js';
import { type Agent, BLOCKED, DECIDING, MOVED, NEVER, READY } from './agent.js';
import { hasRoom } from './corridors.js';
import { JAM_MEMORY } from './detour-search.js';
import { downhillMove } from './downhill.js';
import { evasions, isRunningAway, OFF_ITS_WAY, type Move, rankMoves, wishOf } from './moves.js';
import { noticePacing } from './pacing.js';
import { hasGivenUp, noteSetback, ROUND } from './patience.js';
import { givesWay, mayGoTo } from './right-of-way.js';
import { NO_ROUTE } from './route.js';

/** A push is passed on through so many at most, which bounds the call stack. */
const LONGEST_PUSH = 400;
/** So many moves in a row for the sake of others are one setback, unless they turn back. */
const LONGEST_RETREAT = 64;

/** Gives a ready agent its turn, after any that it queues behind. A queue can be very long, so this is a loop. */
export function resolve(first: Agent, queue: Agent[]): void {
  for (let agent: Agent | undefined = first; agent !== undefined;) {
    const next: Agent | undefined = agent.isMoving ? undefined : takeTurn(agent);
    if (next !== undefined) queue.push(agent);
    agent = next ?? queue.pop();
  }
}

/** Moves an agent or blocks it, unless another is to go first. Returns any who is to have the next turn. */
function takeTurn(agent: Agent): Agent | undefined {
  agent.turn = DECIDING;
  if (agent.way?.owners.length && isMet(agent, agent.way)) return block(agent);
  // With no best step, and no group to keep to, it is set on a cell or its way is a link.
  const isSet =
    agent.route !== NO_ROUTE || agent.drawnTo >= 0 || (agent.bestSteps === 0 && !agent.isGathering);
  if (isSet) return goOwnWay(agent);
  // One on a field pushes nobody.
  const choice = downhillMove(agent);
  if (choice === undefined || !agent.board.admits(agent, choice.to, choice.direction))
    return block(agent, choice);
  move(agent, choice);
  return undefined;
}

/** The turn of one with a route, or a cell that it is set on. */
function goOwnWay(agent: Agent): Agent | undefined {
  const { board, cell } = agent;
  const { next } = agent.route;
  const moves = wantedMoves(agent);
  // A big one needs several steps to clear its way, so those who come later do not push it back meanwhile.
  if (agent.size > 1) agent.askedAt = board.now;
  const other = next < 0 ? undefined : board.holderOf(agent, next);
  if (other !== undefined && mustSwap(agent, other)) {
    // With no room either way it waits, and otherwise pushes on to where there is.
    if (hasRoom(agent, next, cell)) return backOut(agent, other);
    if (!hasRoom(agent, cell, next)) return block(agent, moves[0]);
  }
  moves.some((choice) => tryMove(agent, choice, agent, 0, true));
  if (!agent.isMoving) return block(agent, moves.at(0));
  // One that flees by another way than it wished may have to come back.
  if (agent.cell !== moves[0].to) noteSetback(agent);
  return undefined;
}

/** The move that an agent is set on and, if it runs from a threat close by, any other that leads away. */
function wantedMoves(agent: Agent): Move[] {
  const { way, cell } = agent;
  const wish = wishOf(agent);
  const isAway = (to: number): boolean =>
    isRunningAway(agent) && !hasGivenUp(agent) && way!.costFrom(to) > way!.costFrom(cell);
  return rankMoves(agent, (to) => (to === wish ? 0 : isAway(to) ? 1 : Infinity));
}

/** Whether an agent meets one who stands, comes towards it or will stop ahead of it, with no room on the way to pass. */
function mustSwap(agent: Agent, other: Agent): boolean {
  const { route, cell } = agent;
  if (agent.isMateOf(other) || !mayPush(agent, other, agent)) return false;
  const wish = wishOf(other);
  const stopsFirst = other.aim === 'walk' && other.route.cells.length < route.cells.length;
  const opposes = stopsFirst || wish < 0 || other.overlap(wish, agent, cell) > 0;
  return opposes && !hasRoom(agent, cell, route.next, agent.destination);
}

/** The swap rule: an agent backs towards room, and draws the other along. That then stands until it can move again. */
function backOut(agent: Agent, other: Agent): Agent | undefined {
  const { cell } = agent;
  evasions(agent, other, -1).some((choice) => tryMove(agent, choice, agent, 0, false));
  if (!agent.isMoving) return block(agent);
  // One move seldom takes a big body clear, so the other goes first from now on, and pushes it the rest of the way.
  if (agent.size > 1) agent.setOutAt = NEVER;
  other.drawnTo =
    other.graph.exitsFrom(other.cell).find((to) => other.overlap(to, agent, cell) > 0) ?? other.cell;
  other.drawnUntil = agent.board.now + Math.ceil((1 - agent.progress) / agent.rateOf(agent.duration));
  return other;
}

/**
 * Makes a move in the turn of `leader`, if its place is free or can be cleared. It is true too if the agent keeps its
 * claim and waits, as those in the way are leaving. `mayRotate` says that the pushes so far could go round as one loop.
 */
function tryMove(agent: Agent, choice: Move, leader: Agent, depth: number, mayRotate: boolean): boolean {
  const { board } = agent;
  const { to, direction } = choice;
  if (board.bars(agent, to) || board.isClaimed(agent, to)) return false;
  mayRotate &&= agent.size === 1 && !agent.isDiagonal(agent.cell, to, direction);
  const holders = board.holdersOf(agent, to);
  let isLoop = mayRotate && depth > 1 && holders[0] === leader;
  const pushed = holders.filter(({ isMoving }) => !isMoving && !isLoop);
  if (pushed.length > 0) {
    if (depth > LONGEST_PUSH || !pushed.every((holder) => mayPush(agent, holder, leader))) return false;
    const leaves = (holder: Agent): boolean => {
      const { turn } = holder;
      if (holder.askedAt === board.now) return true;
      holder.askedAt = board.now;
      holder.turn = DECIDING;
      const isLeaving = evasions(holder, agent, to).some(
        (evasion) =>
          mayGoTo(holder, evasion.to, leader) && tryMove(holder, evasion, leader, depth + 1, mayRotate),
      );
      if (!holder.isMoving) holder.turn = turn;
      return isLeaving;
    };
    const body = agent.bodyAt(to);
    for (const cell of body) board.note(board.claims, cell, agent);
    if (!pushed.every(leaves)) {
      for (const cell of body) board.claims.delete(cell);
      return false;
    }
    isLoop = board.at(leader.cell) !== leader;
  }
  if (!isLoop && !board.admits(agent, to, direction)) return pushed.length > 0;
  move(agent, choice, choice.rank >= OFF_ITS_WAY ? leader : undefined);
  return true;
}

/** Only one with a route, or that flees, starts a push: it knows of a free place beyond. */
function mayPush(agent: Agent, holder: Agent, leader: Agent): boolean {
  if (holder.turn === DECIDING || holder.askedAt === agent.board.now || leader.drawnTo >= 0) return false;
  const hasCause = leader.route !== NO_ROUTE || isRunningAway(leader);
  return hasCause && givesWay(holder, leader, agent.cell);
}

/** Begins a move. One that takes the agent out of its way is made for a `leader`. */
function move(agent: Agent, { to, direction }: Move, leader?: Agent): void {
  const { route, cell, board } = agent;
  const isFree = !leader && agent.movesAside === 0 && agent.blockedAt < board.now - 1 && !route.isDetour;
  if (leader === undefined) agent.movesAside = 0;
  else noteMoveAside(agent, leader, to);
  board.move(agent, to, direction);
  if (route !== NO_ROUTE) {
    route.track(cell, to, agent.graph);
    const isPushedOffDetour = leader && leader !== agent && route.rejoinsAt === 0;
    if (isPushedOffDetour || route.next < 0) agent.route = NO_ROUTE;
  }
  if (agent.aim === 'chase' && isFree && agent.forcedMove < 0 && agent.drawnTo < 0) noticePacing(agent);
}

function noteMoveAside(agent: Agent, leader: Agent, to: number): void {
  leader.displacedAt = agent.board.now;
  // One that had arrived takes on the count of the one who disturbs it, so that no circle of them goes on.
  if (agent.state === 'arrived') agent.setbacks = leader.setbacks;
  const turnsBack = leader === agent && to === agent.previous;
  agent.previous = agent.cell;
  if (agent.movesAside++ % LONGEST_RETREAT === 0 || turnsBack) noteSetback(agent);
}

/** Ends the turn of one who cannot move, unless the one in its way has yet to have its own. Then it returns that. */
function block(agent: Agent, wish?: Move): Agent | undefined {
  const { board } = agent;
  const holder = wish && board.holderOf(agent, wish.to);
  if (holder?.turn === READY) return holder;
  if (holder !== undefined && agent.displacedAt === board.now) noteSetback(agent);
  // One that is stuck goes to the back, or it would use up the pushes of those who are not.
  if (++agent.waited % ROUND === 0) agent.setOutAt = NEVER;
  agent.turn = BLOCKED;
  agent.blocker = holder ?? (wish && board.tailgated(agent, wish.to, wish.direction));
  agent.blockedAt = board.now;
  // Each cell of a queue takes about as long to get through as its holder has spent on it.
  agent.delay =
    agent.waited + (wish && board.bars(agent, wish.to) ? Infinity : delayBehind(agent.blocker, agent));
  return undefined;
}

function delayBehind(other: Agent | undefined, agent: Agent): number {
  if (other === undefined) return 0;
  // A queue that has only just stopped may well go on again.
  if (other.turn === BLOCKED)
    return other.waited < JAM_MEMORY && other.delay === Infinity ? other.waited : other.delay;
  return !other.isMoving || other.holdsUp(agent) ? Infinity : 0;
}

/** Whether its prey has just come to it. Two who both stepped to where the other was would dance for ever. */
function isMet(agent: Agent, way: Goal): boolean {
  const { cell, stopAt } = agent;
  if (agent.forcedMove >= 0) return false;
  const wish = wishOf(agent);
  if (wish < 0 || !agent.isContentAt(wish)) return false;
  const prey = pursuerOf(way.owners[way.nearestTo(wish, stopAt)]) as Agent;
  return (
    prey.turn === MOVED && prey.bodyAt(prey.cell).some((part) => way.kind.ruler.moves(cell, part) <= stopAt)
  );
}
