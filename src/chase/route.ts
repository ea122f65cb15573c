import type { Wave } from '../moves/wave.js';
import { MAX_CELLS } from '../grid/checks.js';
import type { Cell } from '../grid/types.js';
import type { Moves } from '../moves/moves.js';

/** How far ahead a route is searched for a cell that its monster was pushed to. */
const LOOKAHEAD = 4;

/** The cells that a monster has yet to enter, as a stack: the end is at 0 and the next on top. */
export class Route {
  /** It never shrinks, so a new route makes no garbage. */
  readonly cells: number[] = [];
  length = 0;
  /** How often the monster has been pushed off it. */
  strays = 0;
  /** While it is longer than this, the monster is on its way round others. */
  rejoinsAt = MAX_CELLS;
  /** The version of the map that it was planned on and, for a lone chaser's, of the quarry. */
  version = -1;
  quarryVersion = -1;

  /** Above 0 if it is kept against a target that paces: the steps for which it outlives the target's absence. */
  patience = 0;
  /** The last step in which a target stood at its end. */
  seenAt = 0;
  /** While it is out of use, the next route that is. */
  nextSpare: Route | undefined = undefined;

  /** -1 if the route is empty. */
  get next(): number {
    return this.length > 0 ? this.cells[this.length - 1] : -1;
  }

  get isDetour(): boolean {
    return this.length > this.rejoinsAt;
  }

  clear(): void {
    this.length = this.strays = this.patience = 0;
    this.rejoinsAt = MAX_CELLS;
    this.version = this.quarryVersion = -1;
  }

  push(cell: number): void {
    this.cells[this.length++] = cell;
  }

  /** Takes on a path, less its first cell. */
  follow(path: readonly Cell[], { geometry, edits }: Moves): void {
    const { width, originX, originY } = geometry;
    this.clear();
    this.version = edits.version;
    for (let at = path.length - 1; at > 0; at--)
      this.push((path[at].y - originY) * width + path[at].x - originX);
  }

  /** Takes on the way down a wave. */
  descend(wave: Wave, from: number): void {
    const { cells } = this;
    this.clear();
    this.version = wave.moves.edits.version;
    for (let cell = wave.next(from); cell >= 0; cell = wave.next(cell)) this.push(cell);
    for (let low = 0, high = this.length - 1; low < high; low++, high--) {
      const cell = cells[low];
      cells[low] = cells[high];
      cells[high] = cell;
    }
  }

  /** Where a cell is among the next few, or -1. */
  find(cell: number): number {
    for (let at = this.length - 1; at >= 0 && at >= this.length - LOOKAHEAD; at--) {
      if (this.cells[at] === cell) return at;
    }
    return -1;
  }

  /** Keeps the route whole after any move, even one off it. */
  track(from: number, to: number, moves: Moves): void {
    const { cells } = this;
    const found = this.find(to);
    if (found >= 0) {
      this.length = found;
      if (!this.isDetour) this.rejoinsAt = MAX_CELLS;
      return;
    }
    this.strays++;
    this.push(from);
    // It need not walk back if a later cell is no dearer to step to.
    let around = moves.costBetween(to, from);
    for (let at = this.length - 2, last = Math.max(0, at - 1); at >= last; at--) {
      around += moves.costBetween(cells[at + 1], cells[at]);
      if (moves.costBetween(to, cells[at]) <= around) this.length = at + 1;
    }
  }
}
