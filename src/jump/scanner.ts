import { LINK } from '../graph/graph.js';
import { lowestBit } from '../grid/bits.js';
import type { Bitboards } from './bitboards.js';

const LONGEST_SWEEP = 254;
/** A scan's run ends at the first word past this, so that a search on a vast map stays local. */
const LONGEST_RUN = 512;
/** Stands for a run that no alert calls for: it would end at a wall, some way off. */
const NO_RUN = -2;
/** Four sweeps of under 256 steps, with up to three legs of two entries at each step. */
const LONGEST_RECORD = 24 * 256;

// The fields of a record.
const CELL = 0;
const ARRIVAL = 1;
/** The next record with the same hash. */
const NEXT = 2;
/** No byte of `SWEPT` is greater than this. */
export const EXTENT = 3;
/** The directions that were scanned. */
export const DIRECTIONS = 4;
/** A byte for each sweep, at `direction & 3`: how many of its steps have runs branching off them. */
export const SWEPT = 5;
export const END = 6;
/**
 * From here to its end, two entries to a leg: the cell where it ends, and the bits
 * `run length << 15 | first direction << 12 | sweep steps << 4 | CORNER | last direction`.
 */
export const LEGS = 7;
/** Marks a leg that ends at no jump point, but where its sweep passes the end of a wall. */
export const CORNER = 8;
export const NONE = 0;
const FIRST_RECORD = 1;
/** The records start afresh when they fill their array, in a larger one unless it has more entries than this. */
const MOST_ENTRIES = 2 ** 21;

/**
 * Finds jump points on the bitboards. A sweep walks a diagonal (or a vertical), and runs branch off it.
 *
 * What lies in view of a jump point depends on the map alone, so the record of a scan is kept until the map
 * changes. It is used only where a new scan would give the same. That makes searches about twice as quick.
 */
export class Scanner {
  records = new Int32Array(2 * LONGEST_RECORD);
  /** Whether a path was found since the last change. A map that changes before every search is not worth recording. */
  keeps = false;
  private readonly boards: Bitboards;
  /** The latest record for each hash. */
  private heads = new Int32Array(255);
  /** Where the records that are kept end. */
  private kept = FIRST_RECORD;

  constructor(boards: Bitboards) {
    this.boards = boards;
  }

  /** Where the record of a jump point begins in `records`, or `NONE`. */
  recall(cell: number, arrival: number, reach: number): number {
    if (!this.keeps) return NONE;
    const { records, heads } = this;
    let at = heads[cell % heads.length];
    while (at !== NONE && (records[at + CELL] !== cell || records[at + ARRIVAL] !== arrival))
      at = records[at + NEXT];
    return records[at + EXTENT] < reach ? at : NONE;
  }

  /** It takes as long as there are records, so an edit costs no more than the scans before it. */
  forget(): void {
    const { records, heads } = this;
    for (let at = FIRST_RECORD; at < this.kept; at = records[at + END])
      heads[records[at + CELL] % heads.length] = NONE;
    this.kept = FIRST_RECORD;
    this.keeps = false;
  }

  /**
   * Scans, with runs off up to `reach` steps of each sweep, and says where the record begins. It is kept unless the reach cut it
   * short, or the `arrival` is `LINK`: few searches share a start.
   */
  record(cell: number, arrival: number, directions: number, reach: number): number {
    if (this.kept + LONGEST_RECORD > this.records.length) this.makeRoom();
    const { records, heads, kept: at } = this;
    this.scan(at, cell, directions, Math.min(reach, LONGEST_SWEEP));
    if (this.keeps && arrival !== LINK && records[at + EXTENT] < reach) {
      const hash = cell % heads.length;
      records[at + CELL] = cell;
      records[at + ARRIVAL] = arrival;
      records[at + NEXT] = heads[hash];
      heads[hash] = at;
      this.kept = records[at + END];
    }
    return at;
  }

  private makeRoom(): void {
    const { length } = this.records;
    this.forget();
    if (length > MOST_ENTRIES) return;
    this.records = new Int32Array(4 * length);
    this.heads = new Int32Array((length >> 2) + 1);
  }

  private scan(record: number, cell: number, directions: number, longest: number): void {
    const { boards, records } = this;
    const { words, alerts, strides, sweeping, cuts, shut } = boards;
    const { width, offsets } = boards.geometry;
    const row = (cell / width) | 0;
    const x = (cell - Math.imul(row, width)) | 0;
    const y = boards.lineOf(row);
    let end = (record + LEGS) | 0;
    let extent = 0;
    let swept = 0;
    for (let rest = directions & sweeping; rest !== 0; rest &= (rest - 1) | 0) {
      const direction = lowestBit(rest);
      // Runs branch off a diagonal towards its two sides, and off a vertical towards east and west.
      const firstSide = direction < 4 ? 1 : direction & 3;
      const secondSide = direction < 4 ? 3 : (direction + 1) & 3;
      const firstStep = strides[(firstSide << 3) | direction];
      const secondStep = strides[(secondSide << 3) | direction];
      let first = boards.addressOf(firstSide, x, y);
      let second = boards.addressOf(secondSide, x, y);
      let steps = 0;
      for (;;) {
        steps = (steps + 1) | 0;
        first = (first + firstStep) | 0;
        second = (second + secondStep) | 0;
        const firstAlert = alerts[first >> 5] << first;
        const secondAlert = alerts[second >> 5] << second;
        if ((firstAlert | secondAlert) >= 0 && steps <= longest) continue;
        const firstStops = words[(first >> 5) << 1] << first;
        const secondStops = words[(second >> 5) << 1] << second;
        const here = (cell + Math.imul(steps, offsets[direction])) | 0;
        const leg = (direction << 12) | (steps << 4);
        // Walls and rims stop both runs. A corner stops one, and only a path that cuts it turns there.
        if ((cuts ? firstStops | secondStops : firstStops & secondStops) < 0 || steps > longest) {
          // A length of -1 for a wall, and 0 for an open cell.
          const length = ~(words[((first >> 5) << 1) | 1] << first) >> 31;
          end = addLeg(records, end, here, leg, direction, length, offsets);
          // No run branches off this last step.
          steps--;
          break;
        }
        records[end] = here;
        records[(end + 1) | 0] = leg | CORNER;
        end = (end + (2 & ((firstStops | secondStops) >> 31))) | 0;
        const firstRun = firstAlert < 0 ? run(words, first) : NO_RUN;
        const secondRun = secondAlert < 0 ? run(words, second) : NO_RUN;
        end = addLeg(records, end, here, leg, firstSide, firstRun, offsets);
        end = addLeg(records, end, here, leg, secondSide, secondRun, offsets);
        if (firstRun === shut || secondRun === shut) break;
      }
      swept |= steps << (direction << 3);
      extent |= steps;
    }
    for (let rest = directions & ~sweeping; rest !== 0; rest &= (rest - 1) | 0) {
      const side = lowestBit(rest);
      end = addLeg(records, end, cell, side << 12, side, run(words, boards.addressOf(side, x, y)), offsets);
    }
    records[record + DIRECTIONS] = directions;
    records[record + EXTENT] = extent;
    records[record + SWEPT] = swept;
    records[record + END] = end;
  }
}

/** Returns the new end. A run into a wall is written and not kept, which spares a branch. */
function addLeg(
  records: Int32Array,
  end: number,
  from: number,
  leg: number,
  direction: number,
  length: number,
  offsets: Int32Array,
): number {
  records[end] = from + Math.imul(length, offsets[direction]);
  records[(end + 1) | 0] = (length << 15) | leg | direction;
  return (end + (2 & ~(length >> 31))) | 0;
}

/** How far it is from an address to the next stop, or to some cell beyond `longest`; negated if that is a wall. */
export function run(words: Int32Array, address: number, longest = LONGEST_RUN): number {
  let index = (address >> 5) << 1;
  let stops = (words[index] << address) << 1;
  let length = 1;
  if (stops === 0) {
    length = 32 - (address & 31);
    for (;;) {
      index = (index + 2) | 0;
      stops = words[index];
      if (stops !== 0) break;
      length = (length + 32) | 0;
      if (length > longest) return (length - 1) | 0;
    }
  }
  length = (length + Math.clz32(stops)) | 0;
  const wall = ~(words[index | 1] << (address + length)) >> 31;
  return ((length ^ wall) - wall) | 0;
}
