import type { Geometry } from '../grid/geometry.js';
import { PlainCell } from '../grid/plain-cell.js';
import type { Cell } from '../grid/types.js';
import { wedgesOf } from './wedges.js';

const WEDGE_BITS = 3;
// An import is looked up at each use, and a constant of this module is not.
const NewCell = PlainCell;

/** Some cells, as straight runs across wedges. */
export class Runs {
  cellCount = 0;
  /** Three for each run: where it begins, in drawn coordinates, and then its length and its wedge in one. */
  private readonly numbers: number[];
  private size: number;

  constructor(numbers: number[] = []) {
    this.numbers = numbers;
    this.size = numbers.length;
  }

  add(u: number, v: number, length: number, wedge: number): void {
    const { numbers, size } = this;
    numbers[size] = u;
    numbers[size + 1] = v;
    numbers[size + 2] = (length << WEDGE_BITS) | wedge;
    this.size = size + 3;
    this.cellCount += length;
  }

  /** Hands its runs to a new list, and keeps its memory for more. */
  drain(): Runs {
    const runs = new Runs(this.numbers.slice(0, this.size));
    runs.cellCount = this.cellCount;
    this.size = this.cellCount = 0;
    return runs;
  }

  /** The user's cells, except that those round a wrap still lie beyond its seam. */
  list(geometry: Geometry): Cell[] {
    const { numbers, size } = this;
    const { originX, originY } = geometry;
    const wedges = wedgesOf(geometry);
    const halvesU = geometry.shiftsRows ? 1 : 0;
    const halvesV = geometry.shiftsColumns ? 1 : 0;
    const cells = new Array<Cell>(this.cellCount);
    for (let at = 0, listed = 0; at < size; at += 3) {
      const { acrossU, acrossV } = wedges[numbers[at + 2] & ((1 << WEDGE_BITS) - 1)];
      const end = listed + (numbers[at + 2] >> WEDGE_BITS);
      for (let u = numbers[at], v = numbers[at + 1]; listed < end; u += acrossU, v += acrossV)
        cells[listed++] = new NewCell((u >> halvesU) + originX, (v >> halvesV) + originY);
    }
    return cells;
  }
}
