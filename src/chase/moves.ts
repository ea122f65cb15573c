import type { DistanceField } from '../field/distance-field.js';
import { Edges, LINK } from '../graph/graph.js';
import { lowestBit } from '../grid/bits.js';
import { escapeAt } from '../pursuit/flight.js';
import type { Goal } from '../pursuit/goal.js';
import { Course, firstStep } from '../shape/course.js';
import { tieLimit } from '../shape/ties.js';
import type { Agent } from './agent.js';
import { TARGET } from './board.js';
import { hasRoomOnRoute } from './corridors.js';
import { LOOKAHEAD } from './route.js';
import { aimOf } from './routing.js';
import type { Stage } from './stage.js';
import { movesOffWalls } from './walk-off.js';

// Handicaps for the moves of an agent that is making way. Chance adds up to 1.
const TAKEN = 0.5;
export const OFF_ITS_WAY = 2;
const IN_THE_OTHERS_WAY = 2;
const STILL_OVERLAPPING = 8;

/** The field that an agent goes down, if it has one where it stands. */
export function fieldOf(agent: Agent): DistanceField | undefined {
  const { way, cell } = agent;
  if (way === undefined || !agent.graph.isOpen(cell)) return undefined;
  return agent.aim === 'flee' ? escapeAt(way, agent) : way.fieldFor(cell);
}

/** The cell that an agent would move to if nobody were in its way: -1 if it would stay. */
export function wishOf(agent: Agent): number {
  if (agent.way === undefined || agent.bolt >= 0) return agent.bolt;
  return agent.route.next >= 0 ? agent.route.next : agent.way.kind.descent.next(fieldOf(agent)!, agent.cell);
}

/** Ranks moves, best first. It is a stack of lists, one for each agent that is deciding. */
export class Moves {
  /** Each move's cost here is its rank. */
  readonly list = new Edges();
  end = 0;
  private readonly stage: Stage;
  private readonly edges = new Edges();
  private readonly course = new Course();

  constructor(stage: Stage) {
    this.stage = stage;
  }

  /**
   * The everyday case, for a one-cell mover on a flat map: the direction of a free step down a field that wastes
   * nothing, or -1.
   */
  freeStep(agent: Agent, { costs }: DistanceField, words: Int32Array): number {
    const { graph, cell } = agent;
    const { offsets } = graph.geometry;
    const prices = graph.terrain.costs;
    const { uniform, cheapest } = prices;
    const here = costs[cell];
    const limit = tieLimit(here, cheapest);
    const free = agent.stopAt === 0 ? TARGET : 0;
    let ties = 0;
    for (let rest = graph.stepsFrom(cell); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const next = cell + offsets[direction];
      const beyond = costs[next];
      const sum = beyond + graph.lengthOf(direction) * (uniform ? cheapest : prices.at(next));
      // With no branch here, none is mispredicted.
      ties |= (+(sum <= limit) & +(beyond < here) & +(beyond > 0) & +(words[next] <= free)) << direction;
    }
    return ties === 0 ? -1 : this.choose(agent, ties);
  }

  /** The moves that an agent makes unasked. Each gets it nearer, which is why a crowd comes to rest. */
  addWanted(agent: Agent): void {
    const { route, bolt, way } = agent;
    if (route.next >= 0) return this.addMove(agent, route.next);
    const field = bolt < 0 || agent.aim === 'flee' ? fieldOf(agent) : undefined;
    if (field !== undefined) return this.addDownhill(agent, field);
    const start = this.end;
    this.addMove(agent, bolt);
    if (agent.aim !== 'flee' || way === undefined || !agent.graph.isOpen(agent.cell)) return;
    const here = way.costFrom(agent.cell);
    for (let edge = this.exitsOf(agent) - 1; edge >= 0; edge--)
      if (way.costFrom(this.edges.nodes[edge]) > here) this.insert(start, edge, Infinity);
  }

  /** The cheapest move to one cell, if there is any. */
  addMove(agent: Agent, to: number): void {
    const count = this.exitsOf(agent);
    const edge = this.edges.nodes.indexOf(to);
    if (edge >= 0 && edge < count) this.insert(this.end, edge, 0);
  }

  /**
   * Every move that it can take back, to let `other` have `claim`: -1 if it is to back away from `other`. One that
   * makes way for a flight moves only away from the `threat`, or it would have to flee in its turn.
   */
  addEvasions(agent: Agent, other: Agent, claim: number, threat?: Goal): void {
    const { graph, cell } = agent;
    const board = this.stage.boardOf(agent);
    const start = this.end;
    const wish = wishOf(agent);
    const isContent = agent.isContentAt(cell);
    // If it gave up its place to one who wants just that, they would take turns for ever.
    const mustStayContent = isContent && claim >= 0 && other.isContentAt(claim);
    const ahead = other.route.cells.slice(-LOOKAHEAD + 1);
    const { nodes, directions } = this.edges;
    for (let edge = this.exitsOf(agent) - 1; edge >= 0; edge--) {
      const next = nodes[edge];
      const canReturn = graph.followsRegions || graph.costBetween(next, cell) < Infinity;
      if (next === wish ? claim < 0 : !canReturn) continue;
      const isLoss = isContent && !agent.isContentAt(next);
      if ((isLoss && mustStayContent) || (threat && threat.costFrom(next) <= threat.costFrom(cell))) continue;
      let rank = board.isFree(agent, next) ? 0 : TAKEN;
      if (next !== wish || this.wouldBlock(agent, other)) {
        rank += OFF_ITS_WAY + chance(this.stage.now, agent.id, directions[edge]) + Number(isLoss);
        for (const step of ahead) if (board.collide(agent, next, other, step)) rank += IN_THE_OTHERS_WAY;
      }
      if (claim >= 0 && board.collide(agent, next, other, claim)) rank += STILL_OVERLAPPING;
      this.insert(start, edge, rank);
    }
  }

  /** The cheapest moves, free ones first, and then any that wastes no more than the cheapest costs. */
  private addDownhill(agent: Agent, field: DistanceField): void {
    const { graph, cell } = agent;
    const board = this.stage.boardOf(agent);
    const { nodes, costs, directions } = this.edges;
    const start = this.end;
    const here = field.costs[cell];
    const limit = tieLimit(here, graph.cheapest);
    const count = this.exitsOf(agent);
    let ties = 0;
    let slack = 0;
    for (let edge = 0; edge < count; edge++) {
      const beyond = field.costs[nodes[edge]];
      const sum = beyond > 0 && beyond < here ? beyond + costs[edge] : Infinity;
      if (sum <= limit) slack = Math.max(slack, costs[edge]);
      if (sum <= limit && directions[edge] !== LINK && board.isFree(agent, nodes[edge]))
        ties |= 1 << directions[edge];
      costs[edge] = sum;
    }
    const chosen = ties === 0 ? -1 : this.choose(agent, ties);
    for (let edge = 0; edge < count; edge++) {
      if (costs[edge] > limit + slack) continue;
      this.insert(start, edge, directions[edge] === chosen ? 0 : Math.max(costs[edge], limit));
    }
  }

  private choose(agent: Agent, ties: number): number {
    const { course } = this;
    if (agent.graph.rules.shape !== 'line') return firstStep(agent.graph.rules, ties);
    course.origin = agent.origin;
    const direction = course.choose(agent.graph, agent.cell, ties, aimOf(agent, agent.way!));
    agent.origin = course.origin;
    return direction;
  }

  /** Whether going on ahead of `other` would end at a destination where `other` cannot get by. */
  private wouldBlock({ route, destination }: Agent, other: Agent): boolean {
    const home = other.route.cells.length - 1 - route.cells.length;
    if (home < 0 || other.route.cells[home] !== destination || other.route.find(route.next) < 0) return false;
    return !hasRoomOnRoute(this.stage.boardOf(other), other, home);
  }

  private exitsOf({ graph, cell, size }: Agent): number {
    const { edges } = this;
    const count = graph.successors(cell, edges);
    if (count === 0 && size > 1 && !graph.isOpen(cell)) return movesOffWalls(graph, cell, edges);
    if (graph.terrain.plainSteps[cell] !== 0) return count;
    // A link or a narrow wrap may give two moves to one cell, and only the cheaper counts.
    let kept = 0;
    for (let edge = 0; edge < count; edge++) {
      const [next, cost] = [edges.nodes[edge], edges.costs[edge]];
      if (cost <= graph.costBetween(cell, next)) kept = edges.put(kept, next, cost, edges.directions[edge]);
    }
    return kept;
  }

  /** Sorts an exit into the list that begins at `start`. */
  private insert(start: number, edge: number, rank: number): void {
    const { list, edges } = this;
    let at = this.end++;
    for (; at > start && list.costs[at - 1] > rank; at--)
      list.put(at, list.nodes[at - 1], list.costs[at - 1], list.directions[at - 1]);
    list.put(at, edges.nodes[edge], rank, edges.directions[edge]);
  }
}

/** From 0 to 1, and the same on every run. Ties that always fell one way could repeat a deadlock for ever. */
function chance(now: number, id: number, direction: number): number {
  let hash = Math.imul(now, 0x9e3779b1) ^ Math.imul(id, 0x85ebca6b) ^ Math.imul(direction + 1, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return (Math.imul(hash ^ (hash >>> 13), 0x297a2d39) >>> 8) / 2 ** 24;
}
