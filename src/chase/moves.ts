import type { DistanceField } from '../field/distance-field.js';
import { LINK } from '../graph/graph.js';
import { escapeAt } from '../pursuit/flight.js';
import { Course } from '../shape/course.js';
import { tieLimit } from '../shape/ties.js';
import { type Agent, READY, ROUNDING } from './agent.js';
import { hasRoom } from './corridors.js';
import { touchesGroup } from './groups.js';
import { LOOKAHEAD } from './route.js';
import { aimOf } from './routing.js';
import { movesOffWalls } from './walk-off.js';

/** A move down a field may waste this share of its cost. */
const MOST_WASTE = 0.75;
// Handicaps for the moves of an agent that is making way. Chance adds up to 1.
const TAKEN = 0.5;
const IN_THE_OTHERS_WAY = 4;

const course = /* @__PURE__ */ new Course();

export interface Move {
  readonly to: number;
  readonly direction: number;
  /** The lowest is tried first. */
  readonly rank?: number;
  /** Whether it is made only for the sake of another. */
  readonly isAside?: boolean;
}

/** The field that an agent goes down, if it has one where it stands. */
export function fieldOf(agent: Agent): DistanceField | undefined {
  const { way, cell } = agent;
  if (way === undefined || !agent.graph.isOpen(cell)) return undefined;
  return agent.aim === 'flee' ? escapeAt(way, agent) : way.fieldFor(cell);
}

/** The cell that an agent would move to if nobody were in its way: -1 if it would stay. */
export function wishOf(agent: Agent): number {
  if (agent.drawnTo >= 0) return agent.drawnTo;
  if (agent.way === undefined || agent.forcedMove >= 0) return agent.forcedMove;
  return agent.route.next >= 0 ? agent.route.next : agent.way.kind.descent.next(fieldOf(agent)!, agent.cell);
}

/**
 * The move that an agent makes down a field. Each gets it nearer, which is why a crowd comes to rest. It is the cheapest
 * that is clear and wastes no more than one step here costs. One that is held is better than one that wastes anything,
 * if its holder has yet to move, and is the answer too if none is clear.
 */
export function downhillMove(agent: Agent, { costs }: DistanceField): Move | undefined {
  const { graph, cell, board } = agent;
  const { nodes, directions, costs: prices } = board.edges;
  const here = costs[cell];
  const limit = tieLimit(here, graph.cheapest);
  let ties = 0;
  let best = -1;
  let least = Infinity;
  for (let edge = graph.successors(cell, board.edges) - 1; edge >= 0; edge--) {
    const to = nodes[edge];
    if (costs[to] <= 0 || costs[to] >= here || (agent.isGathering && !touchesGroup(agent, to))) continue;
    const waste = Math.max(0, costs[to] + prices[edge] - limit) / prices[edge];
    if (waste > MOST_WASTE) continue;
    const isClear = board.admits(agent, to, directions[edge]);
    const rank =
      waste + (isClear ? 0 : board.holderOf(agent, to)?.turn === READY ? ROUNDING : 2 * MOST_WASTE);
    if (rank === 0 && directions[edge] !== LINK) ties |= 1 << directions[edge];
    if (rank > least) continue;
    best = edge;
    least = rank;
  }
  if (ties === 0) return best < 0 ? undefined : { to: nodes[best], direction: directions[best] };
  course.origin = agent.origin;
  const direction = course.choose(graph, cell, ties, aimOf(agent, agent.way!));
  agent.origin = course.origin;
  return { to: graph.geometry.neighbor(cell, direction), direction };
}

/** The move that an agent is set on and, if it runs from a threat close by, any other that leads away. */
export function wantedMoves(agent: Agent): Move[] {
  const { way, cell, graph } = agent;
  const wish = wishOf(agent);
  const isAway = (to: number): boolean =>
    isRunningAway(agent) &&
    agent.drawnTo < 0 &&
    graph.isOpen(cell) &&
    way!.costFrom(to) > way!.costFrom(cell);
  return rankMoves(agent, (to) => (to === wish ? 0 : isAway(to) ? 1 : Infinity));
}

/** Whether it flees, and not by a detour. It pushes only the idle, and only away from the threat. */
export function isRunningAway({ aim, route }: Agent): boolean {
  return aim === 'flee' && route.next < 0;
}

/**
 * Every move that an agent can take back, to let `other` have `claim`: -1 if it is to back away from `other`. Its own
 * wish comes first, and then whatever leaves it least in the other's way.
 */
export function evasions(agent: Agent, other: Agent, claim: number): Move[] {
  const { graph, cell, board } = agent;
  const wish = wishOf(agent);
  const ahead = [claim < 0 ? cell : claim, ...other.route.cells.slice(-LOOKAHEAD)];
  return rankMoves(
    agent,
    (to, direction) => {
      const canReturn = graph.followsRegions || graph.costBetween(to, cell) < Infinity;
      if (to === wish ? claim < 0 : !canReturn) return Infinity;
      const overlaps = ahead.map((step) => agent.overlap(to, other, step));
      if (to === wish && overlaps[0] === 0 && !wouldBlock(agent, other)) return 0;
      const luck = chance(board.now, agent.id, direction) + (board.isFree(agent, to) ? 0 : TAKEN);
      return 1 + IN_THE_OTHERS_WAY * Math.max(...overlaps) + overlaps[0] + luck;
    },
    true,
  );
}

/** Sorts an agent's moves, and leaves out any whose rank is `Infinity`. */
function rankMoves(
  agent: Agent,
  rankOf: (to: number, direction: number) => number,
  makesWay = false,
): Move[] {
  const { graph, cell } = agent;
  const { edges } = agent.board;
  const moves: Required<Move>[] = [];
  const count = graph.successors(cell, edges) || (graph.isOpen(cell) ? 0 : movesOffWalls(agent, cell, edges));
  for (let edge = 0; edge < count; edge++) {
    const [to, direction, cost] = [edges.nodes[edge], edges.directions[edge], edges.costs[edge]];
    // A link or a narrow wrap may give two moves to one cell, and only the cheaper counts.
    if (graph.terrain.plainSteps[cell] === 0 && cost > graph.costBetween(cell, to)) continue;
    const rank = rankOf(to, direction);
    if (rank < Infinity) moves.push({ to, direction, rank, isAside: makesWay && rank > 0 });
  }
  return moves.sort((a, b) => a.rank - b.rank);
}

/** Whether going on ahead of `other` would end at a destination where `other` cannot get by. */
function wouldBlock({ route, destination }: Agent, other: Agent): boolean {
  const { cells } = other.route;
  const home = cells.length - 1 - route.cells.length;
  return cells[home] === destination && !hasRoom(other, cells[home + 1], destination, cells[0]);
}

/** From 0 to 1, and the same on every run. Ties that always fell one way could repeat a deadlock for ever. */
export function chance(now: number, id: number, direction = 0): number {
  let hash = Math.imul(now, 0x9e3779b1) ^ Math.imul(id, 0x85ebca6b) ^ Math.imul(direction + 1, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return (Math.imul(hash ^ (hash >>> 13), 0x297a2d39) >>> 8) / 2 ** 24;
}
