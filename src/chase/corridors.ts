import { Exits } from '../moves/exits.js';
import { type Agent, FIXED } from './agent.js';
import { BARRED, type Board, FREE } from './board.js';

/** A corridor is followed this far at most, which also ends the walk round a ring. */
const LONGEST_CORRIDOR = 1024;

/**
 * Looks along corridors for room to pass: a cell with two ways on. Pushing alone would drive a monster into a
 * dead end, or past its own destination, and it would push back for ever.
 */
export class Corridors {
  private readonly board: Board;
  private readonly exits = new Exits();
  private readonly beyond = new Exits();
  /** The last way on that `waysOn` counted. */
  private onward = -1;

  constructor(board: Board) {
    this.board = board;
  }

  /** Whether there is room on an agent's route, from the cell at `first` to its end. */
  hasRoomOnRoute(agent: Agent, first: number): boolean {
    const { cells, length } = agent.route;
    for (let at = first; at >= 0; at--) {
      const ways = this.waysOn(agent, at + 1 < length ? cells[at + 1] : agent.cell, cells[at]);
      if (ways !== 1) return ways > 1;
    }
    return false;
  }

  /** Whether there is room at `cell`, or further along the corridor that enters it from `behind`. */
  hasRoomFrom(agent: Agent, behind: number, cell: number): boolean {
    const start = behind;
    for (let length = 0; length < LONGEST_CORRIDOR && cell !== start; length++) {
      const ways = this.waysOn(agent, behind, cell);
      if (ways !== 1) return ways > 1;
      behind = cell;
      cell = this.onward;
    }
    return false;
  }

  private waysOn(agent: Agent, behind: number, cell: number): number {
    const { board, exits } = this;
    let ways = 0;
    for (let exit = exits.list(agent.moves, cell) - 1; exit >= 0; exit--) {
      const next = exits.cells[exit];
      const obstacle = board.obstacle(agent, next);
      if (next === behind || obstacle === BARRED) continue;
      if (obstacle !== FREE && this.isSettled(board.agents[obstacle]!)) continue;
      this.onward = next;
      ways++;
    }
    return ways;
  }

  /** Whether an agent will never make way: it is fixed, or at home in a niche. */
  private isSettled(agent: Agent): boolean {
    if (agent.turn === FIXED) return true;
    return agent.cell === agent.destination && this.beyond.list(agent.moves, agent.cell) <= 1;
  }
}
