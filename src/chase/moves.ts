import { stepDown } from '../field/descent.js';
import { chance } from '../pursuit/chance.js';
import type { DistanceField } from '../field/distance-field.js';
import { escapeAt } from '../pursuit/flight.js';
import { firstStep } from '../shape/course.js';
import type { Agent } from './agent.js';
import { hasRoom } from './corridors.js';
import { LOOKAHEAD, NO_ROUTE } from './route.js';
import { movesOffWalls } from './walk-off.js';

// Handicaps for the moves of an agent that is making way. Chance adds up to 1.
const TAKEN = 0.5;
export const OFF_ITS_WAY = 2;
const IN_THE_OTHERS_WAY = 4;

export interface Move {
  readonly to: number;
  readonly direction: number;
  /** The lowest is tried first. */
  readonly rank: number;
}

/** The field that an agent goes down, if it has one where it stands. */
export function fieldOf(agent: Agent): DistanceField | undefined {
  const { way, cell } = agent;
  if (way === undefined || !agent.graph.isOpen(cell)) return undefined;
  return agent.aim === 'flee' ? escapeAt(way, cell) : way.fieldFor(cell);
}

/** The cell that an agent would move to if nobody were in its way: -1 if it would stay. */
export function wishOf(agent: Agent): number {
  const { drawnTo, forcedMove, way, route, graph, cell, bestSteps } = agent;
  if (drawnTo >= 0) return drawnTo;
  if (way === undefined || forcedMove >= 0) return forcedMove;
  if (route.next >= 0) return route.next;
  // Asking for a field again may make another goal spread its own afresh.
  if (bestSteps !== 0) return graph.geometry.neighbor(cell, firstStep(graph.rules, bestSteps));
  return stepDown(fieldOf(agent)!, cell);
}

/** Whether it flees, and not by a detour. Then it pushes only the idle, and only away from the threat. */
export function isRunningAway({ aim, way, route, drawnTo }: Agent): boolean {
  return aim === 'flee' && way !== undefined && route === NO_ROUTE && drawnTo < 0;
}

/**
 * Every move that an agent can take back, to let `other` have `claim`: -1 if it is to back away from `other`. Its own
 * wish comes first, and then whatever leaves it least in the other's way.
 */
export function evasions(agent: Agent, other: Agent, claim: number): Move[] {
  const { graph, cell, board } = agent;
  const wish = wishOf(agent);
  const ahead = [claim < 0 ? cell : claim, ...other.route.cells.slice(-LOOKAHEAD)];
  return rankMoves(agent, (to, direction) => {
    const canReturn = graph.costBetween(to, cell) < Infinity;
    if (to === wish ? claim < 0 : !canReturn) return Infinity;
    const overlaps = ahead.map((step) => agent.overlap(to, other, step));
    if (to === wish && overlaps[0] === 0 && !wouldBlock(agent, other)) return 0;
    const luck = chance(board.now, agent.id, direction) + (board.isFree(agent, to) ? 0 : TAKEN);
    return OFF_ITS_WAY + IN_THE_OTHERS_WAY * Math.max(...overlaps) + overlaps[0] + luck;
  });
}

/** Sorts an agent's moves, and leaves out any whose rank is `Infinity`. */
export function rankMoves(agent: Agent, rankOf: (to: number, direction: number) => number): Move[] {
  const { graph, cell, board } = agent;
  const { edges } = board;
  const moves: Move[] = [];
  const count = graph.successors(cell, edges) || (graph.isOpen(cell) ? 0 : movesOffWalls(agent, cell, edges));
  for (let edge = 0; edge < count; edge++) {
    const to = edges.nodes[edge];
    const direction = edges.directions[edge];
    // A link or a narrow wrap may give two moves to one cell, and only the cheaper counts.
    if (edges.costs[edge] > graph.costBetween(cell, to)) continue;
    const rank = rankOf(to, direction);
    if (rank < Infinity) moves.push({ to, direction, rank });
  }
  return moves.sort((a, b) => a.rank - b.rank);
}

/** Whether going on ahead of `other` would end at a destination where `other` cannot get by. */
function wouldBlock({ route, destination }: Agent, other: Agent): boolean {
  const { cells } = other.route;
  const home = cells.length - 1 - route.cells.length;
  return cells[home] === destination && !hasRoom(other, cells[home + 1], destination, cells[0]);
}
