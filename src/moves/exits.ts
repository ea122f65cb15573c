import { grown } from '../grid/arrays.js';
import { lowestBit } from '../grid/bits.js';
import type { Moves } from '../moves/moves.js';

/** The legal moves out of one cell, steps and links alike, in memory that is used again and again. */
export class Exits {
  cells = new Int32Array(8);
  prices = new Float64Array(8);
  /** -1 for a link. */
  directions = new Int32Array(8);

  /** Lists the moves from a cell, which may be a wall, and returns how many there are. */
  list(moves: Moves, from: number): number {
    let count = 0;
    for (let rest = moves.stepsFrom(from); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const cell = moves.geometry.neighbor(from, direction);
      this.cells[count] = cell;
      this.prices[count] = moves.lengthOf(direction) * moves.costAt(cell);
      this.directions[count] = direction;
      // Round a wrap that is one cell wide, a step goes nowhere.
      if (cell !== from) count++;
    }
    return moves.links.count === 0 ? count : this.addLinks(moves, from, count);
  }

  private addLinks(moves: Moves, from: number, count: number): number {
    for (const { to, cost } of moves.links.from(from)) {
      if (!moves.isOpen(to)) continue;
      if (count === this.cells.length) {
        this.cells = grown(this.cells);
        this.prices = grown(this.prices);
        this.directions = grown(this.directions);
      }
      this.cells[count] = to;
      this.prices[count] = cost;
      this.directions[count++] = -1;
    }
    return count;
  }
}
