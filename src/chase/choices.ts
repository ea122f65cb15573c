import { Exits } from '../moves/exits.js';
import { grown } from '../grid/arrays.js';
import type { Moves } from '../moves/moves.js';
import type { Agent } from './agent.js';
import { type Board, FREE } from './board.js';
import type { Corridors } from './corridors.js';

// Handicaps for the moves of an agent that is making way. Chance adds up to 1.
const OFF_ITS_WAY = 2;
const TAKEN = 0.5;
const IN_THE_OTHERS_WAY = 2;
const STILL_OVERLAPPING = 8;

/** The moves that agents would make, best first: a stack of lists, one for each agent that is deciding. */
export class Choices {
  cells = new Int32Array(64);
  directions = new Int32Array(64);
  end = 0;
  private scores = new Float64Array(64);
  private readonly exits = new Exits();
  private readonly board: Board;
  private readonly corridors: Corridors;

  constructor(board: Board, corridors: Corridors) {
    this.board = board;
    this.corridors = corridors;
  }

  /** The moves to one cell. */
  addMove({ moves, cell }: Agent, to: number): void {
    const { exits } = this;
    const start = this.end;
    for (let exit = this.list(moves, cell) - 1; exit >= 0; exit--) {
      if (exits.cells[exit] !== to) continue;
      this.scores[this.end] = exits.prices[exit];
      this.insert(start, exit);
    }
  }

  /** Every move that it can take back, to let `other` have `claim`: -1 if it is to back away from `other`. */
  addEvasions(agent: Agent, other: Agent, claim: number): void {
    const { exits, board } = this;
    const { moves, cell } = agent;
    const start = this.end;
    const wish = wishOf(agent);
    for (let exit = this.list(moves, cell) - 1; exit >= 0; exit--) {
      const next = exits.cells[exit];
      if (next === wish ? claim < 0 : !this.canReturn(agent, next)) continue;
      // A link or a narrow wrap may give two moves to one cell.
      if (exits.prices[exit] > moves.costBetween(cell, next)) continue;
      const leads = next === wish && !this.wouldBlock(agent, other, next);
      let score = leads ? 0 : OFF_ITS_WAY + chance(board.now, agent.id, next);
      if (!leads && this.isInTheWay(agent, next, other)) score += IN_THE_OTHERS_WAY;
      if (board.obstacle(agent, next) !== FREE) score += TAKEN;
      if (claim >= 0 && board.collide(agent, next, other, claim)) score += STILL_OVERLAPPING;
      this.scores[this.end] = score;
      this.insert(start, exit);
    }
  }

  private canReturn({ moves, cell }: Agent, from: number): boolean {
    return moves.reversible || moves.costBetween(from, cell) < Infinity;
  }

  private isInTheWay(agent: Agent, cell: number, other: Agent): boolean {
    const { cells, length } = other.route;
    for (let at = length - 1; at >= 0 && at >= length - 3; at--) {
      if (this.board.collide(agent, cell, other, cells[at])) return true;
    }
    return false;
  }

  /** Whether going on ahead of `other` would end at a destination where `other` cannot get by. */
  private wouldBlock({ route, destination }: Agent, other: Agent, next: number): boolean {
    const home = other.route.length - 1 - route.length;
    if (home < 0 || other.route.cells[home] !== destination || other.route.find(next) < 0) return false;
    return !this.corridors.hasRoomOnRoute(other, home);
  }

  /** Lists the exits of a cell, and makes room for them all. */
  private list(moves: Moves, cell: number): number {
    const count = this.exits.list(moves, cell);
    while (this.end + count > this.cells.length) {
      this.cells = grown(this.cells);
      this.directions = grown(this.directions);
      this.scores = grown(this.scores);
    }
    return count;
  }

  /** Sorts an exit into the list that begins at `start`. Its score is at `end`. */
  private insert(start: number, exit: number): void {
    const { cells, directions, scores, exits } = this;
    let at = this.end++;
    const score = scores[at];
    for (; at > start && scores[at - 1] > score; at--) {
      cells[at] = cells[at - 1];
      directions[at] = directions[at - 1];
      scores[at] = scores[at - 1];
    }
    cells[at] = exits.cells[exit];
    directions[at] = exits.directions[exit];
    scores[at] = score;
  }
}

/** The cell that an agent would move to if nobody were in its way: -1 if it would stay. */
export function wishOf({ route, wave, cell }: Agent): number {
  return route.length > 0 || wave === undefined ? route.next : wave.next(cell);
}

/** From 0 to 1, and the same on every run. Ties that always fell one way could repeat a deadlock for ever. */
function chance(now: number, id: number, cell: number): number {
  let hash = Math.imul(now, 0x9e3779b1) ^ Math.imul(id, 0x85ebca6b) ^ Math.imul(cell, 0xc2b2ae35);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return (Math.imul(hash ^ (hash >>> 13), 0x297a2d39) >>> 8) / 2 ** 24;
}
