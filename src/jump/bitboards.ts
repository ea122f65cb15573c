import type { Rules } from '../graph/rules.js';
import { type Geometry, STEP_X, STEP_Y } from '../grid/geometry.js';
import { leadingDirections } from '../search/forced-turns.js';
import { type Board, packRows, reverse, rotate } from './bits.js';

const NORTH = 0;
const EAST = 1;
const SOUTH = 2;
const WEST = 3;
const TOP_BIT = 1 << 31;

/**
 * The map as bits, on one board for each side direction, turned so that travel in that direction runs along a
 * line from high bits to low. A cell has an address on each board, and moving ahead adds 1 to it.
 *
 * Each 32 cells take two words: where a straight run must stop (a wall, a forced turn or a flagged cell), and
 * which cells are open. So a jump is a shift and `Math.clz32`. Lines end in a wall, and walls frame each board
 * and part its floors.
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
  readonly geometry: Geometry;
  /** The flagged cells, laid out as the open ones are in `words`. */
  private flagged: Int32Array | undefined = undefined;
  private readonly boards: Board[];
  /** The address of cell (0, 0) on each board. */
  private readonly origins: Int32Array;
  /** The boards that are kept up. Without diagonals, vertical moves sweep and never run. */
  private readonly sides: number[];

  /** `open` and `flags` have a byte for each cell, which counts if it is not 0. */
  constructor(geometry: Geometry, rules: Rules, open: Uint8Array, flags: Uint8Array | undefined) {
    this.geometry = geometry;
    this.sides = rules.diagonals ? [EAST, WEST, SOUTH, NORTH] : [EAST, WEST];
    this.sweeping = leadingDirections(rules);
    this.cuts = rules.corners !== 'avoid';
    this.shut = rules.diagonals && !this.cuts ? -1 : 0;
    const rowBits = (geometry.width | 31) + 1;
    const columnBits = ((geometry.floors * (geometry.height + 1) - 1) | 31) + 1;
    const area = rowBits * columnBits;
    // Sizes from here on are in entries of `words`, each of which stands for 16 cells.
    const size = area >> 4;
    // A frame of walls holds a line and a word. There are two between boards, as finding its stops reads past it.
    const frame = (Math.max(rowBits, columnBits) >> 4) + 2;
    const spacing = size + 2 * frame;
    this.boards = [columnBits, rowBits, columnBits, rowBits].map((bits, side) => ({
      first: 2 * frame + this.sides.indexOf(side) * spacing + 1,
      line: bits >> 4,
    }));
    this.origins = Int32Array.of(columnBits - 1, 0, area - columnBits, area - 1);
    this.words = new Int32Array(this.sides.length * spacing + 2 * frame);
    this.alerts = new Int32Array(this.words.length >> 1).fill(-1);
    this.pack(open, this.words, size);
    if (flags !== undefined) {
      this.flagged = new Int32Array(this.words.length);
      this.pack(flags, this.flagged, size);
    }
    for (const side of this.sides) {
      const { first, line } = this.boards[side];
      const start = first - 1;
      this.origins[side] += 16 * start;
      for (let direction = 0; direction < 8; direction++)
        this.strides[8 * side + direction] =
          gain(direction, side) + 16 * line * gain(direction, (side + 1) & 3);
      this.findStops(start - frame, start + size + frame, line);
    }
  }

  /** A very narrow map would be mostly padding. */
  static suit({ width, height, cellCount }: Geometry): boolean {
    return cellCount <= 2 ** 16 || Math.min(width, height) >= 8;
  }

  /** The `y` on the boards of a row that is counted on through the floors. */
  lineOf(row: number): number {
    const { height } = this.geometry;
    return row < height ? row : (row + row / height) | 0;
  }

  addressOf(side: number, x: number, y: number): number {
    const { origins, strides } = this;
    return (
      (origins[side] + Math.imul(x, strides[8 * side + EAST]) + Math.imul(y, strides[8 * side + SOUTH])) | 0
    );
  }

  setOpen(cell: number, isOpen: boolean): void {
    this.setBit(this.words, cell, isOpen);
  }

  setFlagged(cell: number, isFlagged: boolean): void {
    this.flagged ??= new Int32Array(this.words.length);
    this.setBit(this.flagged, cell, isFlagged);
  }

  private pack(bytes: Uint8Array, bits: Int32Array, size: number): void {
    const { boards } = this;
    packRows(bytes, this.geometry, bits, boards[EAST]);
    reverse(bits, boards[EAST], boards[WEST], size);
    if (!this.sides.includes(SOUTH)) return;
    rotate(bits, boards[EAST], boards[SOUTH]);
    reverse(bits, boards[SOUTH], boards[NORTH], size);
  }

  private setBit(bits: Int32Array, cell: number, value: boolean): void {
    const { geometry } = this;
    for (const side of this.sides) {
      const address = this.addressOf(side, geometry.xOf(cell), this.lineOf(geometry.rowOf(cell)));
      const index = ((address >> 5) << 1) + 1;
      const isSet = bits[index] << address < 0;
      if (isSet === value) return;
      bits[index] ^= TOP_BIT >>> address;
      const { line } = this.boards[side];
      const first = ((address - 1) >> 5) << 1;
      const end = (((address + 1) >> 5) << 1) + 2;
      for (let aside = -line; aside <= line; aside += line) this.findStops(first + aside, end + aside, line);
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

/** How far a step leads towards a side. */
function gain(direction: number, side: number): number {
  return STEP_X[direction] * STEP_X[side] + STEP_Y[direction] * STEP_Y[side];
}
