import type { DistanceField } from '../field/distance-field.js';
import { Edges } from '../graph/graph.js';
import { AStar, type Plan } from '../search/a-star.js';
import { type Agent, BUSY, GATHERED, RESTING, ROUNDING } from './agent.js';
import type { Board } from './board.js';
import { fieldOf } from './moves.js';
import { Route } from './route.js';
import { descend } from './routing.js';
import type { Stage } from './stage.js';

/** A monster that was blocked within this many moves is part of a jam, even while it shuffles forward. */
export const JAM_MEMORY = 3;
/** Asking another to make way is as bad as a way round that is this many steps longer. */
const COST_OF_PUSHING = 6;
/** Those by the target may have no room to move up, so one that gains nothing asks them only so often. */
const MOST_REQUESTS = 3;
/** The heuristic counts this many times over, which keeps a search to the edge of the crowd. */
const HEURISTIC_WEIGHT = 4;
/** To overtake loses about so many moves, and is worth it only behind one who has less than this share of the speed. */
const OVERTAKING = { moves: 3, share: 0.8 };

/** Whether a holder makes way for an agent on a detour. Of two who both wait, only one does. */
export function givesWay(holder: Agent, agent: Agent): boolean {
  if (holder.turn === RESTING) return holder.aim !== 'walk' || holder.destination !== agent.destination;
  if (holder.turn < RESTING || holder.waited < JAM_MEMORY || holder.aim === 'walk') return false;
  const precedence =
    Number(agent.way === agent.goal) - Number(holder.way === holder.goal) ||
    holder.stopAt - agent.stopAt ||
    holder.size - agent.size ||
    (holder.aim !== agent.aim || holder.way?.name !== agent.way?.name ? holder.id - agent.id : 0);
  return precedence > 0 && !holder.route.isDetour;
}

/** Whether an agent only wants another's place by the target. It may have it if that is a passage between walls. */
export function wouldOust(agent: Agent, from: number, to: number): boolean {
  const { graph } = agent;
  return agent.isContentAt(to) && graph.stepsFrom(to) === graph.rules.directions && !agent.isContentAt(from);
}

function isJammed(other: Agent, agent: Agent, now: number): boolean {
  if (other.turn > BUSY || other.holdsUp(agent)) return true;
  const memory = JAM_MEMORY * Math.max(1, other.graph.cheapest / other.speed);
  return now - other.blockedAt <= memory && !other.route.isDetour;
}

/** A* past those who stand still or are slower, to a free cell that is lower on a field or further along a route. */
export class DetourSearch implements Plan {
  readonly successors = this;
  readonly heuristic = this;
  readonly goal = this;
  readonly maxCost = Infinity;
  readonly reopens = false;
  /** The cells that detours lead to. One free cell draws one monster, or a whole crowd would run for it. */
  private readonly claims = new Set<number>();
  /** The last search, and the field that it went by. */
  search: AStar = undefined!;
  private field: DistanceField | undefined = undefined;
  private readonly stage: Stage;
  private readonly edges = new Edges();
  private agent: Agent = undefined!;
  private board: Board = undefined!;
  /** Without a field: what it costs to get to each cell ahead along the route. */
  private readonly gains = new Map<number, number>();
  private mostWaste = 0.5;
  /** While it overtakes: the cells of its own way that it keeps off, last first, and the next, where it pulls in. */
  private lane: number[] = [];
  private pullsInAt = -1;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** Only one who is getting along has a claim, or those who push in vain would keep a cell empty for ever. */
  claimFor(agents: readonly Agent[]): void {
    if (this.claims.size > 0) this.claims.clear();
    for (const { turn, route } of agents)
      if (turn <= BUSY && route.rejoinsAt === 0) this.claims.add(route.cells[0]);
  }

  /** Whether an agent has any first move. Most of a jam have none. */
  canStart(agent: Agent): boolean {
    this.agent = agent;
    this.board = this.stage.boardOf(agent);
    for (let edge = agent.graph.successors(agent.cell, this.edges) - 1; edge >= 0; edge--)
      if (this.pushesFor(agent.cell, this.edges.nodes[edge]) >= 0) return true;
    return false;
  }

  /** Looks for a way past one who goes the same way more slowly, and will be further on by then. */
  overtake(agent: Agent, limit: number): boolean {
    const { blocker, route, way } = agent;
    if (!blocker?.holdsUp(agent) || agent.aim === 'flee' || route.isDetour) return false;
    const share = blocker.rateOf(blocker.duration) / agent.rateOf(blocker.duration);
    if (share >= OVERTAKING.share) return false;
    const length = Math.ceil((OVERTAKING.moves * (1 + share)) / (1 - share));
    const ahead = route.next < 0 ? descend(agent, way!, length, fieldOf(agent)) : route.cells.slice(-length);
    if (
      ahead.length < length ||
      !ahead.includes(blocker.cell) ||
      blocker.blockedAt >= this.stage.now - JAM_MEMORY
    )
      return false;
    [this.pullsInAt, ...this.lane] = ahead;
    const isFound = this.run(agent, limit, OVERTAKING.moves);
    [this.pullsInAt, this.lane] = [-1, []];
    return isFound;
  }

  /** Looks at up to `limit` cells for a detour that loses no more than `delay` steps. */
  run(agent: Agent, limit: number, delay: number): boolean {
    const { graph, cell, route, speed } = agent;
    const { cells } = route;
    this.agent = agent;
    this.board = this.stage.boardOf(agent);
    this.field = cells.length === 0 ? fieldOf(agent) : undefined;
    this.mostWaste = delay * Math.min(speed, graph.costAt(cell)) * (1 + ROUNDING);
    if (this.gains.size > 0) this.gains.clear();
    let cost = cells.length === 0 ? 0 : graph.costBetween(cell, route.next);
    for (let at = cells.length - 2; at >= 0 && this.gains.size < limit && cost < Infinity; at--)
      this.gains.set(cells[at], (cost += graph.costBetween(cells[at + 1], cells[at])));
    this.search = new AStar(this, agent.way!.kind.workspace()).start(cell);
    if (this.field === undefined && this.gains.size === 0) return false;
    const { search } = this;
    return search.advance(limit) === 'found' && search.g - this.gainAt(search.current) <= this.mostWaste;
  }

  /** Sends the agent the way that was found. */
  take(): void {
    const { agent, search } = this;
    const { cells, rejoinsAt } = agent.route;
    const kept = cells.slice(0, cells.lastIndexOf(search.current));
    const detour = search.pathTo(search.current).slice(1).reverse();
    // One that rejoins at the very end is still a whole route.
    const rejoin = cells.length === 0 ? 0 : Math.max(1, Math.min(rejoinsAt, kept.length));
    agent.route = new Route(kept.concat(detour), rejoin);
    agent.waited = agent.searchAt = 0;
    if (this.field === undefined) return;
    if (this.board.isFree(agent, agent.route.next)) this.claims.add(search.current);
    agent.countDetour(this.field.costs[agent.cell], this.stage.now);
  }

  expand(search: AStar): void {
    const { agent, field } = this;
    const { nodes, costs } = this.edges;
    for (let edge = agent.graph.successors(search.current, this.edges) - 1; edge >= 0; edge--) {
      const next = nodes[edge];
      const pushes =
        this.pullsInAt >= 0 && this.lane.includes(next) ? -1 : this.pushesFor(search.current, next);
      if (
        pushes < 0 ||
        (field && !field.knows(next) && !(field.mayHold(next) && field.reach(next, Infinity)))
      )
        continue;
      const cost = search.g + costs[edge] + pushes * COST_OF_PUSHING * agent.graph.cheapest;
      if (!field || cost - this.gainAt(next) <= this.mostWaste) search.relax(next, cost, 0);
    }
  }

  estimate(cell: number): number {
    if (this.pullsInAt >= 0)
      return (
        HEURISTIC_WEIGHT *
        this.agent.graph.cheapest *
        this.agent.way!.kind.ruler.between(cell, this.pullsInAt)
      );
    return this.field ? -HEURISTIC_WEIGHT * this.gainAt(cell) : 0;
  }

  reached(cell: number): boolean {
    const { agent, field } = this;
    if (this.pullsInAt >= 0) return cell === this.pullsInAt && this.board.isFree(agent, cell);
    const isAhead = field
      ? this.gainAt(cell) > field.costs[cell] * ROUNDING && !this.claims.has(cell)
      : cell !== agent.cell && this.gains.has(cell);
    return isAhead && this.board.isFree(agent, cell);
  }

  private gainAt(cell: number): number {
    const { field } = this;
    return field ? field.costs[this.agent.cell] - field.costs[cell] : this.gains.get(cell)!;
  }

  /** 1 if a move needs someone to make way, 0 if not, and -1 if it cannot be made. */
  private pushesFor(from: number, to: number): number {
    const { agent, board } = this;
    if (agent.size === 1 && board.words[to] === 0) return 0;
    if (board.bars(agent, to)) return -1;
    const holder = board.holderOf(agent, to);
    if (holder === undefined) return from === agent.cell && board.isBeingLeft(to) ? -1 : 0;
    if (!isJammed(holder, agent, this.stage.now)) return wouldOust(agent, from, to) ? -1 : 0;
    // A walker with a route pushes without being told to, and one that has gathered does not push.
    const isWalking = agent.aim === 'walk' && (agent.route.next >= 0 || agent.shortest === GATHERED);
    if (isWalking || !givesWay(holder, agent) || wouldOust(agent, from, to)) return -1;
    return agent.setbacksAt(this.stage.now) >= MOST_REQUESTS && agent.isContentAt(to) ? -1 : 1;
  }
}
