import type { Goal } from '../pursuit/goal.js';
import { type Agent, BLOCKED, BUSY, DECIDING, FIXED, GATHERED, MOVED, READY, RESTING } from './agent.js';
import type { Board } from './board.js';
import { hasRoomFrom, hasRoomOnRoute } from './corridors.js';
import { givesWay, JAM_MEMORY, wouldOust } from './detour-search.js';
import { List } from './list.js';
import { Moves, OFF_ITS_WAY, wishOf } from './moves.js';
import { noticePacing } from './pacing.js';
import { NO_ROUTE } from './route.js';
import type { Stage } from './stage.js';

/** A walker that has got no further in this many steps takes it that there is no way past, and stops pushing. */
export const STEPS_OF_PUSHING = 512;
/** One that has made way keeps out of it for this many steps, unless it is a walker that can be pushed again. */
const STEPS_ASIDE = 2;
/** A route up to this long is planned again when its monster is pushed off it. A longer one is patched. */
const SHORT_ROUTE = 32;

/** One agent's turn, on the stack. */
class Turn {
  agent: Agent = undefined!;
  /** The agent's `turn` before this one. */
  before = 0;
  /** Its list in `Moves`, and the move that it is trying. */
  start = 0;
  choice = 0;
  /** Whom it is making way for. */
  pusher: Agent | undefined = undefined;
  /** What the first of those who push it flees from, if anything. */
  threat: Goal | undefined = undefined;
  /** The first of those, if it is a chaser. Only those who give way to it are pushed, or a packed crowd would boil. */
  asker: Agent | undefined = undefined;
  /** Whom it draws after it, as it backs out of a corridor. */
  follower: Agent | undefined = undefined;
}

/**
 * Hands out cells by priority inheritance with backtracking (PIBT, by Okumura and others), with the swap rule
 * of LaCAM*. An agent that wants a held cell lends its turn to the holder, and tries its next choice if the
 * holder cannot leave. The stack is explicit, because a queue can be very long.
 */
export class Traffic {
  /** The agents that could not move in this step. */
  readonly blocked = new List<Agent>();
  private readonly stage: Stage;
  private readonly moves: Moves;
  private readonly turns: Turn[] = [];
  private depth = 0;

  constructor(stage: Stage) {
    this.stage = stage;
    this.moves = new Moves(stage);
  }

  /** Moves a ready chaser at once if a cheapest step is free, as most are. Says whether it did. */
  hurry(agent: Agent): boolean {
    const { graph, cell, way } = agent;
    const isPlain = agent.size === 1 && graph.geometry.flat && graph.stepPenalties.length === 0;
    if (!isPlain || agent.aim !== 'chase' || agent.route !== NO_ROUTE || agent.bolt >= 0 || agent.prey)
      return false;
    const board = this.stage.boardOf(agent);
    const direction = this.moves.freeStep(agent, way!.fieldFor(cell)!, board.words);
    if (direction < 0) return false;
    const to = cell + graph.geometry.offsets[direction];
    if (direction >= 4 && board.crosses(agent, cell, to, direction)) return false;
    this.move(board, agent, to, direction);
    return true;
  }

  /** Gives a ready agent its turn, and with it all who are in its way. */
  resolve(first: Agent): void {
    const board = this.stage.boardOf(first);
    this.depth = this.moves.end = 0;
    this.open(board, first, undefined, -1);
    while (this.depth > 0) {
      const turn = this.turns[this.depth - 1];
      if (turn.choice < this.moves.end) this.tryChoice(board, turn);
      else this.giveUp(board, turn);
    }
  }

  /** Moves an agent to a cell, wherever it meant to go, if the move is legal and free. Says whether it was. */
  lead(agent: Agent, cell: number): boolean {
    const { moves, stage } = this;
    if (agent.turn <= BUSY || agent.turn === DECIDING) return false;
    const [board, start] = [stage.boardOf(agent), moves.end];
    moves.addMove(agent, cell);
    agent.pushedAt = stage.now;
    const hasMoved = moves.end > start && board.isFree(agent, cell) && this.tryMove(board, agent, start);
    moves.end = start;
    return hasMoved;
  }

  private open(board: Board, agent: Agent, pusher: Agent | undefined, claim: number): void {
    const { moves, stage } = this;
    if (pusher === undefined && this.hurry(agent)) return;
    const turn = (this.turns[this.depth++] ??= new Turn());
    turn.agent = agent;
    turn.before = agent.turn;
    turn.start = turn.choice = moves.end;
    turn.pusher = pusher;
    turn.follower = undefined;
    agent.turn = DECIDING;
    if (pusher !== undefined) {
      ({ threat: turn.threat, asker: turn.asker } = this.turns[this.depth - 2]);
      agent.pushedAt = stage.now;
      return moves.addEvasions(agent, pusher, claim, turn.threat);
    }
    turn.threat = agent.aim === 'flee' && !agent.route.isDetour ? agent.way : undefined;
    turn.asker = agent.aim === 'chase' ? agent : undefined;
    if (agent.aim === 'walk' && agent.route.next >= 0) this.listWalk(board, turn);
    else if (!isMet(agent)) moves.addWanted(agent);
  }

  private tryChoice(board: Board, turn: Turn): void {
    const { agent, choice } = turn;
    const to = this.moves.list.nodes[choice];
    const holder = board.holderOf(agent, to);
    if (board.bars(agent, to)) turn.choice++;
    else if (holder === undefined && this.tryMove(board, agent, choice)) this.close(turn);
    else if (holder === undefined) turn.choice++;
    else if (this.mayPush(turn, holder, to)) this.open(board, holder, agent, to);
    else if (holder.turn === READY) this.open(board, holder, undefined, -1);
    else if (holder.turn !== DECIDING || !this.rotate(board, holder)) turn.choice++;
  }

  private close({ agent, start, choice, pusher, follower, before }: Turn): void {
    const isOnItsWay = this.moves.list.costs[choice] < OFF_ITS_WAY;
    this.moves.end = start;
    this.depth--;
    if (follower !== undefined) this.draw(follower, agent);
    if (pusher === undefined || isOnItsWay) return;
    const isWalking =
      agent.aim === 'walk' && pusher.aim === 'walk' && (agent.size === 1 || before !== RESTING);
    this.pause(agent, pusher, isWalking ? 0 : STEPS_ASIDE);
  }

  /** Has an agent take the cell that another is leaving: now, or as soon as that is far enough along. */
  private draw(agent: Agent, leader: Agent): void {
    const { stage } = this;
    // Round a ring, those whom the leader pushed may have moved it already.
    if (agent.turn <= BUSY) return;
    if (!this.lead(agent, leader.from)) {
      if (leader.progress === 1) return;
      const strides = [{ agent, from: agent.cell, to: leader.from }];
      stage.scripts.push({ members: [agent, leader], strides, hitches: 0 });
      agent.jointAt = leader.jointAt = stage.now;
      agent.stay(FIXED, agent.turn === READY ? 'waiting' : agent.state);
    }
    this.pause(agent, leader, 0);
  }

  /** Keeps an agent from running back in front of another, until that has had time to make its move. */
  private pause(agent: Agent, other: Agent, extra: number): void {
    const steps = Math.ceil(other.graph.timeAt(other.cell) / other.speed) - 1;
    const own = Math.ceil((1 - agent.progress) / agent.rateOf(agent.duration));
    agent.pausedUntil = this.stage.now + Math.min(STEPS_OF_PUSHING, Math.max(steps || 0, own) + extra);
  }

  /** A walker that meets another where there is no room ahead backs out to where there is, and draws it along. */
  private listWalk(board: Board, turn: Turn): void {
    const { agent } = turn;
    const { route, cell } = agent;
    const other = board.holderOf(agent, route.next);
    const meets =
      other !== undefined && this.mayPush(turn, other, route.next) && opposes(board, other, agent);
    if (!meets || hasRoomOnRoute(board, agent, route.cells.length - 1)) {
      this.moves.addMove(agent, route.next);
    } else if (hasRoomFrom(board, agent, route.next, cell)) {
      turn.follower = other;
      agent.pushedAt = this.stage.now;
      this.moves.addEvasions(agent, other, -1);
    } else if (hasRoomFrom(board, agent, cell, route.next)) {
      this.moves.addMove(agent, route.next);
    }
  }

  private mayPush({ agent, pusher, threat, asker }: Turn, holder: Agent, claim: number): boolean {
    if (holder.turn < RESTING || holder.turn === DECIDING || holder.pushedAt === this.stage.now) return false;
    if (pusher !== undefined) return asker === undefined || givesWay(holder, asker);
    if (threat !== undefined) return holder.state === 'idle' && holder.turn === RESTING;
    if (agent.aim !== 'walk' || agent.way !== agent.goal)
      return agent.route.isDetour && givesWay(holder, agent) && !wouldOust(agent, agent.cell, claim);
    if (agent.shortest === GATHERED && claim !== agent.destination) return false;
    return agent.stalled < STEPS_OF_PUSHING && holder.destination !== agent.destination;
  }

  /** Moves a whole loop of agents at once, if each wants the cell of the next and the last wants that of `first`. */
  private rotate(board: Board, first: Agent): boolean {
    const { nodes, directions } = this.moves.list;
    if (this.depth < 3 || this.turns[this.depth - 2].agent === first) return false;
    let bottom = this.depth - 1;
    while (this.turns[bottom].agent !== first) bottom--;
    if (this.turns[bottom].pusher !== undefined) return false;
    const loop = this.turns.slice(bottom, this.depth);
    const isBarred = ({ agent, choice, follower }: Turn): boolean =>
      agent.size > 1 ||
      follower !== undefined ||
      board.crosses(agent, agent.cell, nodes[choice], directions[choice]) ||
      loop.some((other) =>
        board.formsCross(agent.cell, nodes[choice], other.agent.cell, nodes[other.choice]),
      );
    if (loop.some(isBarred)) return false;
    // Marks are sums, so it does not matter that two share a cell meanwhile.
    for (const { agent, choice } of loop) this.move(board, agent, nodes[choice], directions[choice]);
    this.moves.end = loop[0].start;
    this.depth = bottom;
    return true;
  }

  /** Makes a listed move onto free cells, unless it would be drawn across or on top of another. */
  private tryMove(board: Board, agent: Agent, choice: number): boolean {
    const to = this.moves.list.nodes[choice];
    const direction = this.moves.list.directions[choice];
    if (board.crosses(agent, agent.cell, to, direction) || board.tailgated(agent, to, direction))
      return false;
    this.move(board, agent, to, direction);
    return true;
  }

  private move(board: Board, agent: Agent, to: number, direction: number): void {
    const { route, cell } = agent;
    const { now } = this.stage;
    board.mark(agent, -1);
    agent.begin(to, direction);
    board.mark(agent, 1);
    if (route !== NO_ROUTE) {
      const isDropped = route.find(to) < 0 && (route.rejoinsAt === 0 || route.cells.length <= SHORT_ROUTE);
      const wasDetour = route.isDetour;
      if (!isDropped) route.track(cell, to, agent.graph);
      if (isDropped || route.next < 0) agent.route = NO_ROUTE;
      if (wasDetour) return;
    }
    const isFree = agent.pushedAt < now - STEPS_ASIDE - 1 && agent.blockedAt < now - 1 && agent.bolt < 0;
    if (agent.aim === 'chase' && isFree) noticePacing(agent);
  }

  private giveUp(board: Board, { agent, start, choice, before }: Turn): void {
    const { nodes, directions } = this.moves.list;
    this.moves.end = start;
    this.depth--;
    agent.turn = before;
    if (before !== READY) return;
    const wish = choice > start && agent.pushedAt < this.stage.now ? nodes[start] : wishOf(agent);
    let other = wish < 0 ? undefined : board.holderOf(agent, wish);
    if (choice > start && wish === nodes[start]) other ??= board.tailgated(agent, wish, directions[start]);
    agent.stay(BLOCKED, stateWhenBlocked(agent, other));
    agent.blocker = other;
    agent.waited++;
    agent.blockedAt = this.stage.now;
    // Each cell of a queue takes about as long to get through as its holder has spent on it.
    agent.delay =
      agent.waited + (wish >= 0 && board.bars(agent, wish) ? Infinity : delayBehind(other, agent));
    this.blocked.push(agent);
  }
}

function delayBehind(other: Agent | undefined, agent: Agent): number {
  if (other === undefined || other.turn === READY) return 0;
  // A queue that has only just stopped may well go on again.
  if (other.turn === BLOCKED)
    return other.waited < JAM_MEMORY && other.delay === Infinity ? other.waited : other.delay;
  return other.turn >= FIXED || other.holdsUp(agent) ? Infinity : 0;
}

function stateWhenBlocked(agent: Agent, other: Agent | undefined): Agent['state'] {
  if (agent.aim === 'flee') return 'waiting';
  if (agent.way !== agent.goal) return 'unreachable';
  const hasGathered =
    agent.aim === 'walk' && (other?.destination === agent.destination || agent.shortest === GATHERED);
  return (hasGathered && other?.state === 'arrived') || agent.isContentAt(agent.cell) ? 'arrived' : 'waiting';
}

/** Whether its prey has just come to it. Two who both stepped to where the other was would dance for ever. */
function isMet({ prey, cell, stopAt, goal }: Agent): boolean {
  if (prey?.turn !== MOVED) return false;
  return (
    Math.min(
      goal!.kind.ruler.moves(cell, prey.cell),
      prey.goal?.kind.ruler.moves(prey.cell, cell) ?? Infinity,
    ) <= stopAt
  );
}

/** Whether an agent stands still, comes towards a walker, or is going to stop ahead of it. */
function opposes(board: Board, agent: Agent, walker: Agent): boolean {
  if (agent.aim === 'walk' && agent.route.cells.length < walker.route.cells.length) return true;
  const wish = wishOf(agent);
  return wish < 0 || board.collide(agent, wish, walker, walker.cell);
}
