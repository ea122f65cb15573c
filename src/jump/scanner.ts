import { lowestBit } from '../grid/bits.js';
import type { Geometry } from '../grid/geometry.js';
import { type AStar, SAME_SUM } from '../search/a-star.js';
import type { Bitboards } from './bitboards.js';
import { Boxes } from './boxes.js';

const LONGEST_SWEEP = 255;

// Arrays that are constants of this module compile to plain loads, which imported ones and fields do not.
// A scan calls nothing that could start another, so all can use the same.
/** The address of the scanned cell on each board. */
const addresses = new Int32Array(4);
/** What a scan has found. Each is the cell, the steps of the sweep, and the direction and length of the run. */
const legs = new Int32Array(4 * (8 * LONGEST_SWEEP + 4));

/** Finds jump points on the bitboards, for one search. A sweep walks a diagonal (or a vertical), and runs branch off it. */
export class Scanner {
  readonly goals = new Boxes();
  private readonly geometry: Geometry;
  private readonly straightCost: number;
  private readonly sweepCost: number;
  /** How far runs and sweeps may go. It grows with the search, so a short one stays local on a vast map. */
  private reach = 0;

  constructor(geometry: Geometry, straightCost: number, sweepCost: number) {
    this.geometry = geometry;
    this.straightCost = straightCost;
    this.sweepCost = sweepCost;
  }

  /** Opens the jump points that lie in some directions from the search's current cell. */
  jump(search: AStar, boards: Bitboards, directions: number): void {
    if (this.reach === 0)
      this.reach = (4 + Math.min(search.heuristic.estimate(search.current) / this.straightCost, 1e6)) | 0;
    const end = this.scan(search, boards, directions, (this.reach = (this.reach + 2) | 0));
    const { g } = search;
    for (let at = 0; at < end; at = (at + 4) | 0) {
      search.relax(
        legs[at],
        g + legs[at + 1] * this.sweepCost + legs[at + 3] * this.straightCost,
        legs[at + 2],
      );
    }
  }

  /** Fills `legs`, and returns where they end. */
  private scan(search: AStar, boards: Bitboards, directions: number, reach: number): number {
    const { goals } = this;
    const { words, alerts, strides, sweeping, cuts, shut } = boards;
    const { width, offsets } = this.geometry;
    const cell = search.current;
    const y = (cell / width) | 0;
    const x = (cell - Math.imul(y, width)) | 0;
    // No fewer steps than this lead level with a goal. It is the lesser gap, without the branch of `Math.min`.
    const across = Math.abs((goals.x - x) | 0) | 0;
    const down = Math.abs((goals.y - y) | 0) | 0;
    const clearance = (((across + down - Math.abs((across - down) | 0)) >> 1) - goals.reach) | 0;
    const most = reach < LONGEST_SWEEP ? reach : LONGEST_SWEEP;
    boards.locate(x, y, addresses);
    let end = 0;
    for (let rest = directions & sweeping; rest !== 0; rest &= (rest - 1) | 0) {
      const direction = lowestBit(rest);
      const firstSide = sweeping > 15 ? direction & 3 : 1;
      const secondSide = sweeping > 15 ? (direction + 1) & 3 : 3;
      const firstStep = strides[(firstSide << 3) | direction];
      const secondStep = strides[(secondSide << 3) | direction];
      let first = addresses[firstSide];
      let second = addresses[secondSide];
      let longest = clearance < most ? clearance : most;
      for (let steps = 1; ; steps = (steps + 1) | 0) {
        first = (first + firstStep) | 0;
        second = (second + secondStep) | 0;
        const firstAlert = alerts[first >> 5] << first;
        const secondAlert = alerts[second >> 5] << second;
        if ((firstAlert | secondAlert) >= 0 && steps < longest) continue;
        if (steps >= longest) longest = Math.min(most, goals.alongSweep(x, y, direction)) | 0;
        const firstStops = words[(first >> 5) << 1] << first;
        const secondStops = words[(second >> 5) << 1] << second;
        const here = (cell + Math.imul(steps, offsets[direction])) | 0;
        if ((firstStops | secondStops) < 0 || steps === longest) {
          // Walls and rims stop both runs. A corner stops one, and only a path that cuts it turns there.
          if ((firstStops & secondStops) < 0 || cuts || steps === longest) {
            note(end, here, steps, direction, 0);
            end = (end + (4 & ((words[((first >> 5) << 1) | 1] << first) >> 31))) | 0;
            break;
          }
          // If the cell is already reached as cheaply, the rest of the sweep is another's work.
          if (search.nodes.costTo(here) <= (search.g + steps * this.sweepCost) * SAME_SUM) break;
        }
        let isShut = false;
        if (firstAlert < 0) {
          const length = run(words, first, firstStops, reach);
          end = keepRun(end, here, steps, firstSide, length, offsets);
          isShut = length === shut;
        }
        if (secondAlert < 0) {
          const length = run(words, second, secondStops, reach);
          end = keepRun(end, here, steps, secondSide, length, offsets);
          if (length === shut) break;
        }
        if (isShut) break;
      }
    }
    for (let rest = directions & ~sweeping; rest !== 0; rest &= (rest - 1) | 0) {
      const side = lowestBit(rest);
      const address = addresses[side];
      let length = run(words, address, words[(address >> 5) << 1] << address, reach);
      if (clearance <= 0) length = goals.cutShort(x, y, side, length);
      end = keepRun(end, cell, 0, side, length, offsets);
    }
    return end;
  }
}

/**
 * How far it is from an address to the next stop, or to some cell beyond `reach`; negated if that is a wall.
 * `stops` is the address's word, shifted to begin there.
 */
function run(words: Int32Array, address: number, stops: number, reach: number): number {
  let index = (address >> 5) << 1;
  let length = 1;
  stops <<= 1;
  if (stops === 0) {
    length = 32 - (address & 31);
    while ((stops = words[(index = (index + 2) | 0)]) === 0)
      if ((length = (length + 32) | 0) > reach) return (length - 1) | 0;
  }
  length = (length + Math.clz32(stops)) | 0;
  const wall = ~(words[index | 1] << (address + length)) >> 31;
  return ((length ^ wall) - wall) | 0;
}

/** A run that ends at a wall is written and not kept, which spares a branch. */
function keepRun(
  end: number,
  from: number,
  steps: number,
  side: number,
  length: number,
  offsets: Int32Array,
): number {
  note(end, (from + Math.imul(length, offsets[side])) | 0, steps, side, length);
  return (end + (4 & ~(length >> 31))) | 0;
}

function note(end: number, cell: number, steps: number, direction: number, length: number): void {
  legs[end] = cell;
  legs[end | 1] = steps;
  legs[end | 2] = direction;
  legs[end | 3] = length;
}
