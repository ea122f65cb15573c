import type { Rules } from '../graph/rules.js';
import { type Geometry, STEP_X, STEP_Y } from '../grid/geometry.js';
import { mirrorLines, packColumns, packRows } from './bits.js';

const NORTH = 0;
const EAST = 1;
const SOUTH = 2;
const WEST = 3;
const TOP_BIT = 1 << 31;
const addresses = new Int32Array(4);

/**
 * The map as bits, on one board for each side direction, turned so that travel in that direction runs along a
 * line from high bits to low. A cell has an address on each board, and moving ahead adds 1 to it.
 *
 * Each 32 cells take two words: where a straight run must stop (a wall, a forced turn or a flagged cell), and
 * which cells are open. So a jump is a shift and `Math.clz32`. Lines end in a wall, and walls frame each board.
 */
export class Bitboards {
  readonly words: Int32Array;
  /**
   * One word for each 32 cells: where a sweep has anything to see on this board. That is a stop, a run that
   * ends at a stop which is no wall, or a wall just ahead that shuts the diagonal. It passes over the rest.
   */
  readonly alerts: Int32Array;
  /** What a step adds to an address, at 8 * board + direction. */
  readonly strides = new Int32Array(32);
  /** The directions that sweep rather than run. */
  readonly sweeping: number;
  /** Whether a path may cut the corner of a wall. */
  readonly cuts: boolean;
  /** All ones if a wall beside a diagonal shuts it. That is also the length of a run into such a wall. */
  readonly shut: number;
  /** The flagged cells, laid out as the open ones are in `words`. */
  private flagged: Int32Array | undefined = undefined;
  /** The address of cell (0, 0) on each board. */
  private readonly north: number;
  private readonly east: number;
  private readonly south: number;
  private readonly west: number;
  private readonly geometry: Geometry;
  private readonly rowBits: number;
  private readonly columnBits: number;
  /** Without diagonals, vertical moves sweep and never run. */
  private readonly hasColumns: boolean;

  /** `open` and `flags` have a byte for each cell, which counts if it is not 0. */
  constructor(geometry: Geometry, rules: Rules, open: Uint8Array, flags: Uint8Array | undefined) {
    const { width, height } = geometry;
    this.geometry = geometry;
    this.hasColumns = rules.diagonals;
    this.sweeping = rules.diagonals ? 0b1111_0000 : 0b0101;
    this.cuts = rules.corners !== 'avoid';
    this.shut = rules.diagonals && !this.cuts ? -1 : 0;
    const rowBits = (this.rowBits = (width | 31) + 1);
    const columnBits = (this.columnBits = (height | 31) + 1);
    // One line of walls before and after each board, and a word more at either end for reading past them.
    const east = 32 + rowBits;
    const west = east + (height + 2) * rowBits;
    const south = west + (height + 1) * rowBits + columnBits;
    const north = south + (width + 2) * columnBits;
    const words = (this.words = new Int32Array(
      (this.hasColumns ? north + (width + 1) * columnBits + 32 : south) >> 4,
    ));
    this.alerts = new Int32Array(words.length >> 1).fill(-1);
    [this.north, this.east, this.south, this.west] = [
      north + columnBits - 1,
      east,
      south,
      west + rowBits - 1,
    ];
    for (let direction = 0; direction < 8; direction++) {
      this.locate(STEP_X[direction], STEP_Y[direction], addresses);
      const origins = [this.north, this.east, this.south, this.west];
      for (let board = NORTH; board <= WEST; board++)
        this.strides[8 * board + direction] = addresses[board] - origins[board];
    }

    const pack = (bytes: Uint8Array, into: Int32Array): void => {
      const rows = { words: into, first: (east >> 4) + 1, line: rowBits >> 4, count: height };
      const columns = { words: into, first: (south >> 4) + 1, line: columnBits >> 4, count: width };
      packRows(bytes, width, rows);
      mirrorLines(rows, (west - east) >> 4);
      if (!this.hasColumns) return;
      packColumns(rows, columns);
      mirrorLines(columns, (north - south) >> 4);
    };
    for (let index = 0; index < words.length; index += 2) words[index] = -1;
    pack(open, words);
    if (flags !== undefined) pack(flags, (this.flagged = new Int32Array(words.length)));
    this.findStops(east >> 4, (west + height * rowBits) >> 4, rowBits >> 4);
    if (this.hasColumns) this.findStops(south >> 4, (north + width * columnBits) >> 4, columnBits >> 4);
  }

  /** A very narrow map would be mostly padding. */
  static suit({ width, height, cellCount }: Geometry): boolean {
    return cellCount <= 2 ** 16 || Math.min(width, height) >= 8;
  }

  /** Writes a cell's address on each board. */
  locate(x: number, y: number, out: Int32Array): void {
    const row = Math.imul(y, this.rowBits);
    const column = Math.imul(x, this.columnBits);
    out[NORTH] = this.north + column - y;
    out[EAST] = this.east + row + x;
    out[SOUTH] = this.south + column + y;
    out[WEST] = this.west + row - x;
  }

  setOpen(cell: number, isOpen: boolean): void {
    this.setBit(this.words, cell, isOpen);
  }

  setFlagged(cell: number, isFlagged: boolean): void {
    this.setBit((this.flagged ??= new Int32Array(this.words.length)), cell, isFlagged);
  }

  private setBit(bits: Int32Array, cell: number, value: boolean): void {
    const { geometry } = this;
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    this.locate(x, y, addresses);
    const east = addresses[EAST];
    if (bits[((east >> 5) << 1) + 1] << east < 0 === value) return;
    for (let board = WEST; board >= NORTH; board--) {
      const isColumn = board === NORTH || board === SOUTH;
      if (isColumn && !this.hasColumns) continue;
      const address = addresses[board];
      const line = (isColumn ? this.columnBits : this.rowBits) >> 4;
      bits[((address >> 5) << 1) + 1] ^= TOP_BIT >>> address;
      const first = ((address - 1) >> 5) << 1;
      const end = (((address + 1) >> 5) << 1) + 2;
      const across = isColumn ? x : y;
      const lineCount = isColumn ? geometry.width : geometry.height;
      this.findStops(first, end, line);
      if (across > 0) this.findStops(first - line, end - line, line);
      if (across < lineCount - 1) this.findStops(first + line, end + line, line);
    }
  }

  /**
   * A path turns round the end of a wall beside it: just past the end or, if it cuts corners, just before.
   * `line` is the distance to the same word of the next line.
   */
  private findStops(first: number, end: number, line: number): void {
    const { words, flagged, cuts } = this;
    for (let index = first + 1; index < end; index += 2) {
      const left = words[index - line];
      const right = words[index + line];
      const turns = !cuts
        ? ((left & ~((left >>> 1) | (words[index - line - 2] << 31))) |
            (right & ~((right >>> 1) | (words[index + line - 2] << 31)))) &
          // No run arrives out of a wall, and a sweep along one would see a stop at every step.
          ((words[index] >>> 1) | (words[index - 2] << 31))
        : (~left & ((left << 1) | (words[index - line + 2] >>> 31))) |
          (~right & ((right << 1) | (words[index + line + 2] >>> 31)));
      words[index - 1] = ~words[index] | turns | (flagged === undefined ? 0 : flagged[index]);
    }
    this.findAlerts(first, end);
  }

  /** Works backwards from `end`, and on past `first` for as long as a change is carried. */
  private findAlerts(first: number, end: number): void {
    const { words, alerts, shut } = this;
    let ahead = words[end + 1];
    // Whether a run from the first cell of the word ahead ends at an open stop.
    let carry = (ahead & (words[end] | (alerts[end >> 1] & (ahead << 1)))) >>> 31;
    for (let index = end - 2; index >= 0; index -= 2) {
      const stops = words[index];
      const open = words[index + 1];
      // Adding 1 to the cell before an open stop carries back through every cell that runs into it.
      const running = ~stops;
      const seeds = (((stops & open) << 1) | carry) & running;
      const finding = (stops & open) | (((running + seeds) ^ running) & running);
      const alert = finding | stops | (shut & ~((open << 1) | (ahead >>> 31)));
      if (index < first && alert === alerts[index >> 1]) return;
      alerts[index >> 1] = alert;
      ahead = open;
      carry = finding >>> 31;
    }
  }
}
