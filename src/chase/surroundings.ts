import { lowestBit } from '../grid/bits.js';
import type { Moves } from '../moves/moves.js';

/** How many legal moves the cells round some sources are from them: a flood that grows one ring at a time. */
export class Surroundings {
  private readonly moves: Moves;
  /** One more than the count of moves, so that 0 is "not reached". */
  private readonly rings: Int32Array;
  private readonly cells: number[] = [];
  private count = 0;
  private expanded = 0;
  private radius = 0;
  /** The span of the cells reached, which answers for most monsters without a look at memory. */
  private first = 0;
  private last = 0;

  constructor(moves: Moves) {
    this.moves = moves;
    this.rings = new Int32Array(moves.geometry.cellCount);
  }

  restart(sources: readonly number[]): void {
    while (this.count > 0) this.rings[this.cells[--this.count]] = 0;
    this.expanded = this.radius = this.last = 0;
    this.first = this.rings.length;
    for (const cell of sources) this.add(cell);
  }

  /** Whether an open cell is at most so many moves from a source. */
  isWithin(cell: number, moveCount: number): boolean {
    while (this.radius < moveCount && this.expanded < this.count) this.addRing();
    if (cell < this.first || cell > this.last) return false;
    return this.rings[cell] !== 0 && this.rings[cell] <= moveCount + 1;
  }

  private addRing(): void {
    const { moves } = this;
    this.radius++;
    for (const end = this.count; this.expanded < end;) {
      const cell = this.cells[this.expanded++];
      for (let rest = moves.stepsInto(cell); rest !== 0; rest &= rest - 1) {
        this.add(moves.geometry.neighbor(cell, lowestBit(rest)));
      }
      for (const { from } of moves.links.into(cell)) this.add(from);
    }
  }

  private add(cell: number): void {
    if (this.rings[cell] !== 0 || !this.moves.isOpen(cell)) return;
    this.rings[cell] = this.radius + 1;
    this.cells[this.count++] = cell;
    this.first = Math.min(this.first, cell);
    this.last = Math.max(this.last, cell);
  }
}
