import { checkCell, checkChoice, checkCount, checkSize, showCell, showSize } from './checks.js';
import { plainCell } from './plain-cell.js';
import type { Cell, GridOptions, Layout, Wrap } from './types.js';

// Directions: 0 to 3 are north, east, south and west; 4 + n lies between n and the next side clockwise.
// A set of directions is a mask with one bit for each. Hexes use six of the eight.
export const STEP_X: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];
export const STEP_Y: readonly number[] = [-1, 0, 1, 0, -1, 1, 1, -1];
export const CLOCKWISE: readonly number[] = [0, 4, 1, 5, 2, 6, 3, 7];
export const SIDES = 0b0000_1111;
export const ALL_DIRECTIONS = 0b1111_1111;
const ROW_HEX_SIDES = 0b1111_1010;
const COLUMN_HEX_SIDES = 0b1111_0101;

export function opposite(direction: number): number {
  return direction ^ 2;
}

const DIRECTION_OF_STEP = [7, 0, 4, 3, 0, 1, 6, 2, 5];

/** The direction of a step between squares. */
export function directionOf(stepX: number, stepY: number): number {
  return DIRECTION_OF_STEP[3 * stepY + stepX + 4];
}

export const LAYOUTS: readonly Layout[] = ['square', 'hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'];
const FARTHEST_ORIGIN = 2 ** 30;

/**
 * The shape of a grid. Inside the library a cell is its index, `y * width + x`, with `x` and `y` counted
 * from the top-left cell; the origin is added only to what users see. Floors follow one another in the same
 * count, and no step leads from one to the next.
 */
export class Geometry {
  readonly width: number;
  /** Of one floor. */
  readonly height: number;
  readonly floors: number;
  /** Whether users see `z`, as they do on a stack of one floor too. */
  readonly isStacked: boolean;
  readonly cellsAFloor: number;
  readonly cellCount: number;
  readonly originX: number;
  readonly originY: number;
  readonly layout: Layout;
  readonly wrap: Wrap | undefined;
  readonly wrapsX: boolean;
  readonly wrapsY: boolean;
  readonly isHex: boolean;
  /** 1 on hexes whose rows are shifted, and else 0. So it is also the shift from `u` to `x` (see `uOf`). */
  readonly shiftsRows: number;
  readonly shiftsColumns: number;
  /** Square and unwrapped: a step changes the index by `offsets[direction]` wherever it starts. */
  readonly flat: boolean;
  /** What a step adds to an index, away from any edge: at its direction, plus `shiftedOffsets` on hexes. */
  readonly offsets: Int32Array;
  /** The distance round each wrap in drawn coordinates (see `uOf`), or 0. */
  readonly aroundU: number;
  readonly aroundV: number;
  /** The directions in which cells share an edge. */
  readonly sides: number;
  private readonly parity: number;
  private readonly rowsACell: number;

  constructor(
    width: number,
    height: number,
    { layout = 'square', wrap, origin = { x: 0, y: 0 } }: GridOptions<never>,
    floors?: number,
  ) {
    checkSize(width, height, floors);
    checkCell(origin, 'origin');
    if (wrap !== undefined) checkChoice(wrap, ['x', 'y', 'xy'], 'wrap');
    // `| 0` keeps these small integers in the engine's eyes, and with them every cell that we return.
    this.width = width | 0;
    this.height = height | 0;
    this.floors = (floors ?? 1) | 0;
    this.isStacked = floors !== undefined;
    this.rowsACell = 1 / width;
    this.cellsAFloor = (width * height) | 0;
    this.cellCount = this.cellsAFloor * this.floors;
    this.originX = checkCount(origin.x, 'origin.x', -FARTHEST_ORIGIN, FARTHEST_ORIGIN) | 0;
    this.originY = checkCount(origin.y, 'origin.y', -FARTHEST_ORIGIN, FARTHEST_ORIGIN) | 0;
    this.layout = checkChoice(layout, LAYOUTS, 'layout');
    this.wrap = wrap;
    this.wrapsX = wrap === 'x' || wrap === 'xy';
    this.wrapsY = wrap === 'y' || wrap === 'xy';
    this.isHex = layout !== 'square';
    this.shiftsRows = Number(layout.endsWith('-r'));
    this.shiftsColumns = Number(layout.endsWith('-q'));
    this.flat = !this.isHex && wrap === undefined;
    this.offsets = new Int32Array(16).map(
      (_, at) => this.stepY(at & 7, at >> 3) * width + this.stepX(at & 7, at >> 3),
    );
    this.aroundU = this.wrapsX ? width << this.shiftsRows : 0;
    this.aroundV = this.wrapsY ? height << this.shiftsColumns : 0;
    this.sides = this.shiftsRows ? ROW_HEX_SIDES : this.shiftsColumns ? COLUMN_HEX_SIDES : SIDES;
    this.parity = ((this.shiftsRows ? this.originY : this.originX) + (layout.includes('even') ? 1 : 0)) & 1;
    if (this.shiftsRows && this.wrapsY) this.checkSeam('height', height);
    if (this.shiftsColumns && this.wrapsX) this.checkSeam('width', width);
  }

  /** The index of a user's cell, or an error that calls it `name`. */
  indexOf(cell: Cell, name: string): number {
    if (!this.holds(cell)) {
      checkCell(cell, name);
      throw this.outside(cell, name);
    }
    const row = (cell.z ?? 0) * this.height + cell.y - this.originY;
    return (row * this.width + cell.x - this.originX) | 0;
  }

  /** Whether a value is a cell, and on the grid. */
  holds(cell: Cell): boolean {
    return Number.isInteger(cell?.x) && Number.isInteger(cell.y) && this.contains(cell.x, cell.y, cell.z);
  }

  /** The user's cell for an index. */
  cellAt(index: number): Cell {
    return plainCell(this.xOf(index) + this.originX, this.yOf(index) + this.originY, this.shownZ(index));
  }

  /** The `z` that users see: none, unless the grid is stacked. */
  shownZ(index: number): number | undefined {
    return this.isStacked ? this.zOf(index) : undefined;
  }

  /** Whether a user's coordinates are on the grid. */
  contains(x: number, y: number, z = 0): boolean {
    const { originX, originY } = this;
    const isFloor = Number.isInteger(z) && z >= 0 && z < this.floors;
    return isFloor && x >= originX && x < originX + this.width && y >= originY && y < originY + this.height;
  }

  /** The row, counted on through the floors. */
  rowOf(index: number): number {
    // It is quicker than a division. The half keeps rounding from changing the row.
    return ((index + 0.5) * this.rowsACell) | 0;
  }

  xOf(index: number): number {
    return index % this.width;
  }

  yOf(index: number): number {
    const row = this.rowOf(index);
    // The tests here and in `zOf` spare a grid of one floor a division.
    return row < this.height ? row : row % this.height;
  }

  zOf(index: number): number {
    return index < this.cellsAFloor ? 0 : (index / this.cellsAFloor) | 0;
  }

  sharesFloor(a: number, b: number): boolean {
    return this.zOf(a) === this.zOf(b);
  }

  /** The index at any `x` and `y` of a floor, going round a wrap, or -1 beyond an edge. */
  indexAt(x: number, y: number, z: number): number {
    const { width, height } = this;
    if (x < 0 || x >= width) {
      if (!this.wrapsX) return -1;
      x = ((x % width) + width) % width;
    }
    if (y < 0 || y >= height) {
      if (!this.wrapsY) return -1;
      y = ((y % height) + height) % height;
    }
    return (z * height + y) * width + x;
  }

  /** The same for a centre in drawn coordinates. */
  indexAtCenter(u: number, v: number, z: number): number {
    return this.indexAt(u >> this.shiftsRows, v >> this.shiftsColumns, z);
  }

  /** Whether all the neighbours of (x, y) lie at `offsets` from it. Using that saves 16% of a first path on terrain. */
  isInland(x: number, y: number): boolean {
    return x > 0 && y > 0 && x < this.width - 1 && y < this.height - 1;
  }

  /** Whether a step from a cell may go round a wrap. */
  isOnSeam(index: number): boolean {
    return (
      (this.wrapsX && isEnd(this.xOf(index), this.width)) ||
      (this.wrapsY && isEnd(this.yOf(index), this.height))
    );
  }

  /** The index of the cell next to another in a direction, or so many steps on: -1 beyond an edge. */
  beside(index: number, direction: number, steps = 1): number {
    const x = this.xOf(index);
    const y = this.yOf(index);
    return this.indexAt(
      x + this.stepX(direction, this.shiftOf(y), steps),
      y + this.stepY(direction, this.shiftOf(x), steps),
      this.zOf(index),
    );
  }

  /** Where in `offsets` the steps from (x, y) begin: 8 on a shifted line of hexes. Both halves suit squares. */
  shiftedOffsets(x: number, y: number): number {
    return this.shiftOf(this.shiftsRows ? y : x) << 3;
  }

  /** Where steps that are known to stay on the grid land. */
  neighbor(index: number, direction: number, steps = 1): number {
    return this.flat ? index + steps * this.offsets[direction] : this.beside(index, direction, steps);
  }

  /** The directions, among `candidates`, that lead from one cell to another. A narrow wrap gives several. */
  directionsBetween(from: number, to: number, candidates: number): number {
    let found = 0;
    for (let direction = 0; direction < 8; direction++) {
      if (this.beside(from, direction) === to) found |= 1 << direction;
    }
    return found & candidates;
  }

  /** 1 if this hex row or column is drawn half a cell further on, and 0 if not. */
  shiftOf(line: number): number {
    return (line + this.parity) & 1;
  }

  /** A cell's centre across the drawn map: in cells, or in half cells where hex rows are shifted. */
  uOf(x: number, y: number): number {
    return this.shiftsRows ? 2 * x + this.shiftOf(y) : x;
  }

  /** A cell's centre down the drawn map: in cells, or in half cells where hex columns are shifted. */
  vOf(x: number, y: number): number {
    return this.shiftsColumns ? 2 * y + this.shiftOf(x) : y;
  }

  uAt(index: number): number {
    return this.uOf(this.xOf(index), this.yOf(index));
  }

  vAt(index: number): number {
    return this.vOf(this.xOf(index), this.yOf(index));
  }

  /** The size of a difference in `u`, the short way round a wrap. */
  gapU(difference: number): number {
    return Math.abs(shortWay(difference, this.aroundU));
  }

  gapV(difference: number): number {
    return Math.abs(shortWay(difference, this.aroundV));
  }

  /** A slanted hex step moves half a cell along its row or column. */
  private stepX(direction: number, shift: number, steps = 1): number {
    const across = steps * STEP_X[direction];
    return this.shiftsRows && direction >= 4 ? (across + shift) >> 1 : across;
  }

  private stepY(direction: number, shift: number, steps = 1): number {
    const down = steps * STEP_Y[direction];
    return this.shiftsColumns && direction >= 4 ? (down + shift) >> 1 : down;
  }

  private checkSeam(name: string, length: number): void {
    if (length % 2 === 0) return;
    throw new RangeError(
      `wrap on layout "${this.layout}" needs an even ${name}, or the hexes do not meet, but it is ${length}.`,
    );
  }

  private outside(cell: Cell, name: string): RangeError {
    const { width, height, floors, originX, originY } = this;
    const hint = this.contains(cell.y, cell.x, cell.z)
      ? ' Are x and y swapped? x is the column and y is the row.'
      : '';
    const cure = this.contains(cell.x, cell.y)
      ? `z must be from 0 to ${floors - 1}. Grid.stack makes floors.`
      : `x must be from ${originX} to ${originX + width - 1} and y from ${originY} to ${originY + height - 1}.${hint}`;
    return new RangeError(
      `${name} ${showCell(cell)} is outside the ${showSize(width, height, floors)} grid: ${cure}`,
    );
  }
}

function isEnd(line: number, length: number): boolean {
  return line === 0 || line === length - 1;
}

/** A difference, taken the short way round a wrap if `around` is not 0. Half of the way round is negative. */
export function shortWay(difference: number, around: number): number {
  return around === 0 ? difference : difference - around * Math.floor(difference / around + 0.5);
}
