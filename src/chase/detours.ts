import type { DistanceField } from '../field/distance-field.js';
import { flood } from '../graph/flood.js';
import { Edges } from '../graph/graph.js';
import { AStar } from '../search/a-star.js';
import { type Agent, BLOCKED, BUSY, FIXED, RESTING, ROUNDING } from './agent.js';
import type { Board } from './board.js';
import { fieldOf } from './moves.js';
import { Route } from './route.js';
import type { Stage } from './stage.js';

/** The cells that a search may look at: to get round a neighbour, for each step of waiting, and at most. */
const SHORT = 48;
const LONG = 1024;
const LONGEST = 16_384;
/** What short searches, and long ones, may each look at in a step: so much, and so much more for each monster. */
const ALLOWANCE = { base: 128, each: 1 / 16 };
/** That is this many times more for one whose targets stand still, and a search that succeeds costs so much less. */
const BONUS = 8;
/** So many are considered for a search in each step. */
const MOST_SEEKERS = 32;
/** After so many failed detours in a row, each doubles the wait for the next. So every crowd comes to rest. */
const FREE_SETBACKS = 8;
/** A monster that was blocked within this many moves is part of a jam, even while it shuffles forward. */
export const JAM_MEMORY = 3;
/** Asking another to make way is as bad as a way round that is this many steps longer. */
const COST_OF_PUSHING = 6;
/** The heuristic counts this many times over, which keeps a search to the edge of the crowd. */
const HEURISTIC_WEIGHT = 4;

/** Whether a holder makes way for an agent on a detour. Of two who both wait, only one does. */
export function givesWay(holder: Agent, agent: Agent): boolean {
  if (holder.turn === RESTING) return holder.aim !== 'walk' || holder.destination !== agent.destination;
  if (holder.waited < JAM_MEMORY || holder.aim === 'walk' || holder.route.isDetour) return false;
  const isBound = (one: Agent): boolean => one.way === one.goal;
  const isCrossing = holder.aim !== agent.aim || holder.way?.name !== agent.way?.name;
  const precedence =
    Number(isBound(agent)) - Number(isBound(holder)) ||
    holder.stopAt - agent.stopAt ||
    holder.size - agent.size;
  return (precedence || (isCrossing ? holder.id - agent.id : 0)) > 0;
}

/** Whether an agent only wants another's place by the target. It may have it if that is a passage between walls. */
export function wouldOust(agent: Agent, from: number, to: number): boolean {
  const { graph } = agent;
  return graph.stepsFrom(to) === graph.rules.directions && agent.isContentAt(to) && !agent.isContentAt(from);
}

/** Finds ways round jams, or through those who would make way, where that is quicker than waiting. */
export class Detours {
  private readonly stage: Stage;
  private readonly edges = new Edges();
  /** The cells that detours lead to. One free cell draws one monster, or a whole crowd would run for it. */
  readonly claims = new Set<number>();
  /** What the last search cost, and whom it ran into. */
  private work = 0;
  private met: Agent[] | undefined = undefined;

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /** Sends a walker round one who is not going to move, if there is a short way, rather than push or wait. */
  sidestep(agent: Agent): void {
    const board = this.stage.boardOf(agent);
    const { next } = agent.route;
    if (next < 0 || agent.waited > 0 || agent.stalled > COST_OF_PUSHING) return;
    const other = board.holderOf(agent, next);
    const isInTheWay =
      other === undefined ? board.bars(agent, next) : other.turn === FIXED || other.turn === RESTING;
    if (isInTheWay && other?.destination !== agent.destination) this.find(agent, SHORT, Infinity);
  }

  /** Takes the blocked in turn, so that the cost of looking follows the size of the crowd and not of the jam. */
  relieve(blocked: readonly Agent[], crowd: number): void {
    const { ledger } = this.stage;
    const allowance = ALLOWANCE.base + Math.floor(ALLOWANCE.each * crowd);
    ledger.shortCredit = Math.min(ledger.shortCredit, 0) + allowance;
    ledger.longCredit = Math.min(ledger.longCredit, 0) + allowance;
    const seekers: { agent: Agent; cost: number }[] = [];
    for (let seen = 0; seen < Math.min(blocked.length, allowance) && seekers.length < MOST_SEEKERS; seen++) {
      const agent = blocked[(ledger.seeker = (ledger.seeker + 1) % blocked.length)];
      if (!this.isDue(agent)) continue;
      seekers.push({ agent, cost: agent.route.cells.length || (fieldOf(agent)?.costs[agent.cell] ?? 0) });
    }
    // The farthest have most to gain, and where they fail the nearer would too.
    for (const { agent } of seekers.sort((a, b) => b.cost - a.cost)) {
      if (!this.isDue(agent)) continue;
      const { waited } = agent;
      const isLong = ledger.longCredit > 0 && waited > 1;
      if (!isLong && ledger.shortCredit <= 0) continue;
      this.work = 1;
      const isFound = this.find(agent, isLong ? Math.min(LONG * waited, LONGEST) : SHORT, agent.delay);
      const discount = (isFound ? BONUS : 1) * (agent.way!.stillFor > 1 ? BONUS : 1);
      ledger[isLong ? 'longCredit' : 'shortCredit'] -= Math.ceil(this.work / discount);
      if (!isFound) agent.searchAt = waited + (isLong ? respite(agent, this.work) : 1);
    }
  }

  private isDue(agent: Agent): boolean {
    const { waited, route } = agent;
    if (agent.turn !== BLOCKED || agent.way === undefined || waited < agent.searchAt) return false;
    if (waited < 2 ** (agent.setbacks - FREE_SETBACKS) || route.rejoinsAt === 0) return false;
    const board = this.stage.boardOf(agent);
    const { edges } = this;
    let edge = agent.graph.successors(agent.cell, edges) - 1;
    while (
      edge >= 0 &&
      this.tollAt(board, agent, agent.cell, edges.nodes[edge], route.next >= 0) === Infinity
    )
      edge--;
    if (edge < 0) return false;
    const other = route.next < 0 ? undefined : board.holderOf(agent, route.next);
    // If the one in its way has just found a way round, they would both step aside and meet again.
    return (
      other === undefined ||
      other.speed < agent.speed ||
      (waited > 1 && (other.turn !== BLOCKED || other.waited > 0))
    );
  }

  /** Looks at up to `limit` cells for a free one that is lower on the agent's field, or further along its route. */
  private find(agent: Agent, limit: number, delay: number): boolean {
    const { graph, cell: start, route } = agent;
    const { edges, claims } = this;
    const board = this.stage.boardOf(agent);
    const field = route.next < 0 ? fieldOf(agent) : undefined;
    if (field === undefined && route.cells.length < 2) return false;
    const ahead = field === undefined ? gainsAlong(agent, limit) : undefined;
    const gainAt = (cell: number): number =>
      ahead?.get(cell) ?? (field ? field.costs[start] - field.costs[cell] : 0);
    const least = field === undefined ? 0 : field.costs[start] * ROUNDING;
    const stride = Math.min(agent.speed, graph.costAt(start));
    const mostWaste = delay * stride * (1 + ROUNDING);
    const expand = (search: AStar): void => {
      const { current, g } = search;
      for (let edge = graph.successors(current, edges) - 1; edge >= 0; edge--) {
        const next = edges.nodes[edge];
        const cost = g + edges.costs[edge] + this.tollAt(board, agent, current, next, ahead !== undefined);
        if (cost === Infinity || (field && !(field.mayHold(next) && field.reach(next, Infinity)))) continue;
        if (field === undefined || cost - gainAt(next) <= mostWaste) search.relax(next, cost, 0);
      }
    };
    const reached = (cell: number): boolean =>
      gainAt(cell) > least && board.isFree(agent, cell) && (field === undefined || !claims.has(cell));
    const estimate = (cell: number): number => (field ? -HEURISTIC_WEIGHT * gainAt(cell) : 0);
    const plan = {
      successors: { expand },
      heuristic: { estimate },
      goal: { reached },
      maxCost: Infinity,
      reopens: false,
    };
    const search = new AStar(plan, agent.way!.kind.workspace()).start(start);
    this.met = [];
    const outcome = search.advance(limit);
    const isFound = outcome === 'found';
    if (!isFound && limit > SHORT && delay === Infinity && field !== undefined)
      this.spare(agent, field, search);
    this.met = undefined;
    this.work += search.expanded;
    const end = search.current;
    const waste = search.g - gainAt(end);
    if (!isFound || waste > mostWaste) return false;
    if (delay < Infinity && !this.isQueueLonger(board, agent, waste / graph.cheapest - JAM_MEMORY))
      return false;
    const kept = field === undefined ? route.cells.slice(0, route.cells.lastIndexOf(end)) : [];
    const cells = [...kept, ...search.pathTo(end).slice(1).reverse()];
    // Rejoining at the very end is still a route.
    agent.route = new Route(
      cells,
      field === undefined ? Math.max(1, Math.min(route.rejoinsAt, kept.length)) : 0,
    );
    agent.waited = agent.searchAt = 0;
    if (field !== undefined) claims.add(end);
    return true;
  }

  /** Puts off the searches of those who would only look through the same cells in vain. */
  private spare(agent: Agent, { costs }: DistanceField, { nodes, expanded }: AStar): void {
    const { graph } = agent;
    const { edges } = this;
    const board = this.stage.boardOf(agent);
    for (const other of new Set(this.met)) {
      const isLower = costs[other.cell] > 0 && costs[other.cell] <= costs[agent.cell];
      if (other.way !== agent.way || other.turn !== BLOCKED || other.stopAt !== agent.stopAt || !isLower)
        continue;
      let isCovered = true;
      for (let edge = graph.successors(other.cell, edges) - 1; edge >= 0; edge--)
        isCovered &&= nodes.costTo(edges.nodes[edge]) < Infinity || !board.isFree(other, edges.nodes[edge]);
      if (isCovered) other.searchAt = Math.max(other.searchAt, other.waited + respite(agent, expanded));
    }
  }

  /** What others add to the cost of a move: nothing, a push, or `Infinity`. */
  private tollAt(board: Board, agent: Agent, from: number, to: number, hasRoute: boolean): number {
    if (agent.size === 1 && board.words[to] === 0) return 0;
    if (board.bars(agent, to)) return Infinity;
    const { graph } = agent;
    if (board.holderOf(agent, to) === undefined)
      return from === agent.cell && board.isBeingLeft(to) ? Infinity : 0;
    const jammed = board.holderOf(agent, to, (other) => this.isJammed(other, agent));
    if (jammed === undefined) return wouldOust(agent, from, to) ? Infinity : 0;
    this.met?.push(jammed);
    const mayPush =
      !(hasRoute && agent.aim === 'walk') && givesWay(jammed, agent) && !wouldOust(agent, from, to);
    return mayPush ? COST_OF_PUSHING * graph.cheapest : Infinity;
  }

  private isJammed(other: Agent, agent: Agent): boolean {
    if (other.turn > BUSY || (other.progress < 1 && other.speed < agent.speed)) return true;
    const memory = JAM_MEMORY * Math.max(1, other.graph.cheapest / other.speed);
    return this.stage.now - other.blockedAt <= memory && !other.route.isDetour;
  }

  /** Whether more than so many are jammed ahead of an agent. If not, even in single file they are through sooner. */
  private isQueueLonger(board: Board, agent: Agent, count: number): boolean {
    if (count < 1) return true;
    const { graph } = agent;
    const field = agent.route.next < 0 ? fieldOf(agent) : undefined;
    const isAhead = (cell: number): boolean =>
      field === undefined || (field.knows(cell) && field.costs[cell] <= field.costs[agent.cell]);
    const neighbors = (cell: number, out: Edges): number => {
      let kept = 0;
      const count = graph.successors(cell, out);
      for (const next of out.nodes.slice(0, count)) {
        const other = board.at(next);
        if (other !== undefined && isAhead(next) && this.isJammed(other, agent))
          kept = out.put(kept, next, 1, 0);
      }
      return kept;
    };
    return flood([agent.cell], neighbors, (_, seen) => seen.size > count).stoppedAt >= 0;
  }
}

/** The steps until a search that failed is tried again: more, the dearer it was. */
function respite({ waited }: Agent, work: number): number {
  return Math.min(waited, BONUS + Math.floor(work / SHORT));
}

/** For up to so many cells of a route beyond the next, what it costs to get there. */
function gainsAlong({ route: { cells }, cell, graph }: Agent, most: number): Map<number, number> {
  const gains = new Map<number, number>();
  let cost = graph.costBetween(cell, cells.at(-1)!);
  for (let at = cells.length - 2; at >= 0 && gains.size < most && cost < Infinity; at--)
    if (cells[at] !== cell) gains.set(cells[at], (cost += graph.costBetween(cells[at + 1], cells[at])));
  return gains;
}
