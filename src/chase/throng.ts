import type { Wave } from '../moves/wave.js';
import { type Board, FREE } from './board.js';

/** A throng has at most this many free cells for each that is held. */
const GAPS_A_MEMBER = 2;
/** The count stops once it has met this many free cells too many. */
const MOST_SLACK = 32;

/** The monsters that are packed round the targets, as opposed to those held up on the way. */
export class Throng {
  /** The cost at its edge, and the step for which that was measured. */
  private radius = 0.5;
  private measuredAt = -1;

  /** Whether a cell lies in it. `wave` leads to the targets, and knows the cell. */
  contains(cell: number, wave: Wave, board: Board): boolean {
    if (this.measuredAt !== board.now) this.measure(wave, board);
    return wave.costs[cell] < this.radius;
  }

  /** A wave lists its cells roughly nearest first, so this takes time that follows the throng's size. */
  private measure({ entries, size, costs }: Wave, { holders, now }: Board): void {
    let edge = 1;
    for (let entry = 1, slack = 0; entry < size && slack < MOST_SLACK; entry++) {
      slack += holders[entries[entry]] === FREE ? 1 : -GAPS_A_MEMBER;
      if (slack < 0) edge = entry;
    }
    this.radius = costs[entries[edge]];
    this.measuredAt = now;
  }
}
