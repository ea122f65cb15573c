import { lowestBit } from '../grid/bits.js';
import { STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Cell } from '../grid/types.js';
import { footprint } from '../moves/bodies.js';
import type { Moves } from '../moves/moves.js';
import { SAME_SUM, type Search, type Successors } from '../search/search.js';
import { relaxLinks, Steps } from '../search/steps.js';
import type { Targets } from '../search/targets.js';
import { cellsAlong } from '../search/waypoints.js';
import { NO_HEADING } from './directions.js';
import { Lanes } from './lanes.js';

const MOST_LINKS = 256;
const LONGEST_SWEEP = 255;

// Arrays that are constants of this module compile to plain loads, which imported ones and fields do not.
const stepX = Int32Array.from(STEP_X);
const stepY = Int32Array.from(STEP_Y);
/** What one expansion has found. Each is a sweep's direction and steps, then a run's direction and length. */
const found = new Int32Array(4 * (8 * LONGEST_SWEEP + 4));

/**
 * The successors of jump point search (Harabor and Grastien, 2011 and 2014).
 *
 * Where all ground costs the same, some cheapest path takes its diagonals as early as it can (its vertical
 * steps, if it has no diagonals). Such a path turns off a straight run only at the end of a wall, so those
 * cells, the goals and the links are all that need to be opened. Opening any other cell on the way is
 * harmless, and is how a long run is put off until the search needs it.
 */
export class Jumps implements Successors {
  readonly stateBits = 0;
  readonly skipsCells = true;
  readonly bucketsPerUnit: number;
  private readonly moves: Moves;
  private readonly lanes: Lanes;
  private readonly targets: Targets;
  private readonly onward: Uint8Array;
  private readonly straightCost: number;
  private readonly sweepCost: number;
  /** The directions that sweep rather than run. */
  private readonly sweeping: number;
  private readonly cuts: boolean;
  /** How far runs and sweeps may go. It grows with the search, so a short one stays local on a vast map. */
  private reach = 0;

  constructor(moves: Moves, targets: Targets) {
    const { rules, cheapest } = moves;
    this.bucketsPerUnit = rules.diagonals ? 16 : 1;
    this.moves = moves;
    this.lanes = (moves.mirror ??= new Lanes(moves)) as Lanes;
    this.targets = targets;
    this.onward = this.lanes.onward;
    this.straightCost = cheapest;
    this.sweepCost = cheapest * rules.diagonalCost;
    this.sweeping = rules.diagonals ? 0b1111_0000 : 0b0101;
    this.cuts = rules.corners !== 'avoid';
  }

  /** Whether jump search is exact for this mover now. A diagonal of 2 ties with the detour that it prunes. */
  static suit(moves: Moves): boolean {
    const { geometry, rules, links, world } = moves;
    const plainMap = geometry.flat && world.fences.count === 0 && links.count <= MOST_LINKS;
    return plainMap && moves.uniform && rules.diagonalCost < 2 && Lanes.suit(geometry);
  }

  enter(): void {
    const { lanes, targets } = this;
    const { geometry, links } = this.moves;
    lanes.catchUp();
    for (const cell of targets.cells) lanes.stopIn(targets.areaAround(cell));
    if (links.count === 0) return;
    for (const { from } of links.all()) lanes.stopIn(footprint(geometry, from, 1));
  }

  leave(): void {
    this.lanes.release();
  }

  expand(search: Search, cell: number): void {
    const { moves } = this;
    // The lanes know of no run that starts in a wall.
    if (search.expanded === 1 && !moves.isOpen(cell)) return new Steps(moves).expand(search, cell);
    const { width } = moves.geometry;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const end = this.scan(search, cell, x, y);
    const { g } = search;
    for (let at = 0; at < end; at += 4) {
      const direction = found[at];
      const steps = found[at + 1];
      const lane = found[at + 2];
      const length = found[at + 3];
      const nextX = (x + Math.imul(steps, stepX[direction]) + Math.imul(length, stepX[lane])) | 0;
      const nextY = (y + Math.imul(steps, stepY[direction]) + Math.imul(length, stepY[lane])) | 0;
      search.note = lane + 1;
      search.relax(
        nextY * width + nextX,
        nextX,
        nextY,
        g + steps * this.sweepCost + length * this.straightCost,
      );
    }
    search.note = NO_HEADING;
    if (moves.links.count > 0) relaxLinks(search, moves, cell);
  }

  trace(search: Search, cell: number): Cell[] {
    const waypoints: number[] = [];
    for (let parent = search.parentOf(cell); parent !== cell; parent = search.parentOf(cell)) {
      waypoints.push(parent < 0 ? ~cell : cell);
      cell = parent < 0 ? ~parent : parent;
    }
    waypoints.push(cell);
    return cellsAlong(this.moves.geometry, this.moves.rules.diagonals, waypoints.reverse());
  }

  /** Fills `found` with the jump points beyond a cell, and returns where they end. */
  private scan(search: Search, cell: number, x: number, y: number): number {
    const { moves, lanes, sweeping } = this;
    const heading = search.note;
    let steps = moves.stepsFrom(cell);
    if (sweeping < 16) steps |= moves.stepsFrom(cell - stepX[(heading - 1) & 7] * Math.min(heading, 1)) << 4;
    const directions = this.onward[(heading << 8) | steps];
    if (this.reach === 0) {
      this.reach = (4 + Math.min(search.heuristic.estimate(cell, x, y) / this.straightCost, 1e6)) | 0;
    }
    const reach = (this.reach += 2);
    const { words } = lanes;
    let end = 0;
    for (let rest = directions & sweeping; rest !== 0; rest &= rest - 1) {
      end = this.sweep(search, cell, x, y, lowestBit(rest), end);
    }
    for (let rest = directions & ~sweeping; rest !== 0; rest &= rest - 1) {
      const lane = lowestBit(rest);
      const address = lanes.addressOf(lane, x, y);
      const length = run(words, address, words[(address >> 5) << 1] << address, reach);
      note(end, 0, 0, lane, length);
      end += 4 & ~(length >> 31);
    }
    return end;
  }

  /** Walks a diagonal (or a vertical), and from each of its cells runs along two lanes. */
  private sweep(search: Search, cell: number, x: number, y: number, direction: number, end: number): number {
    const { lanes, reach } = this;
    const { words, alerts } = lanes;
    const diagonal = direction >= 4;
    const firstLane = diagonal ? direction & 3 : 1;
    const secondLane = diagonal ? (direction + 1) & 3 : 3;
    let first = lanes.addressOf(firstLane, x, y);
    let second = lanes.addressOf(secondLane, x, y);
    const firstStep = lanes.strides[8 * firstLane + direction];
    const secondStep = lanes.strides[8 * secondLane + direction];
    const longest = Math.min(reach, LONGEST_SWEEP);
    // A wall right beside a diagonal shuts its next step.
    const shut = diagonal && !this.cuts ? -1 : 0;
    for (let steps = 1; ; steps++) {
      first = (first + firstStep) | 0;
      second = (second + secondStep) | 0;
      if (((alerts[first >> 5] << first) | (alerts[second >> 5] << second)) >= 0 && steps < longest) continue;
      const firstBits = words[(first >> 5) << 1] << first;
      const secondBits = words[(second >> 5) << 1] << second;
      if ((firstBits | secondBits) < 0 || steps === longest) {
        // Walls, goals and links stop both lanes. A corner stops one, and only a path that cuts it turns there.
        if ((firstBits & secondBits) < 0 || this.cuts || steps === longest) {
          note(end, direction, steps, direction, 0);
          return words[((first >> 5) << 1) | 1] << first < 0 ? end + 4 : end;
        }
        if (this.isBeaten(search, cell, direction, steps)) return end;
      }
      const firstLength = alerts[first >> 5] << first < 0 ? run(words, first, firstBits, reach) : -2;
      const secondLength = alerts[second >> 5] << second < 0 ? run(words, second, secondBits, reach) : -2;
      if (firstLength > 0) end = note(end, direction, steps, firstLane, firstLength);
      if (secondLength > 0) end = note(end, direction, steps, secondLane, secondLength);
      if (firstLength === shut || secondLength === shut) return end;
    }
  }

  /** Whether a cell on a sweep is already reached as cheaply. If so, the rest of the sweep is another's work. */
  private isBeaten({ nodes, g }: Search, cell: number, direction: number, steps: number): boolean {
    const slot = nodes.slotOf(cell + steps * this.moves.geometry.offsets[direction]);
    return nodes.isSeen(slot) && nodes.g[slot] <= (g + steps * this.sweepCost) * SAME_SUM;
  }
}

function note(end: number, direction: number, steps: number, lane: number, length: number): number {
  found[end] = direction;
  found[end + 1] = steps;
  found[end + 2] = lane;
  found[end + 3] = length;
  return end + 4;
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
      if ((length = (length + 32) | 0) > reach) return length - 1;
  }
  length = (length + Math.clz32(stops)) | 0;
  const wall = ~(words[index | 1] << (address + length)) >> 31;
  return ((length ^ wall) - wall) | 0;
}
