import { lowestBit } from '../grid/bits.js';
import { ALL_DIRECTIONS, opposite } from '../grid/geometry.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { Rays } from './rays.js';
import {
  bendsFrom,
  forcedTurns,
  leadingDirections,
  listOf,
  onwardFrom,
  opposites,
} from '../search/forced-turns.js';

/**
 * The cells at which a wall forces a turn, on the map as it was when this was made.
 *
 * Cut a path that leads early wherever it enters a corner by one of its `arrivals`. That includes every
 * forced turn, so each piece is one leg, and each piece but the first begins with one of the `departures`.
 */
export class Corners {
  readonly cells: number[] = [];
  readonly openCount: number = 0;
  /** Masks of directions, for each cell. */
  readonly steps: Uint8Array;
  readonly departures: Uint8Array;
  /** The departures that can follow a piece from another corner. In a nook of a ragged wall, none can. */
  readonly sequels: Uint8Array;
  private readonly arrivals: Uint8Array;
  private readonly mover: MoverGraph;

  /** It stops looking once it has more than `limit`. */
  constructor(mover: MoverGraph, limit: number) {
    const { cellCount } = mover.geometry;
    this.mover = mover;
    this.steps = new Uint8Array(cellCount);
    this.sequels = new Uint8Array(cellCount);
    this.arrivals = new Uint8Array(cellCount);
    this.departures = new Uint8Array(cellCount);
    for (let cell = 0; cell < cellCount && this.cells.length <= limit; cell++) {
      if (!mover.isOpen(cell)) continue;
      this.openCount++;
      this.steps[cell] = mover.stepsFrom(cell);
      if (this.steps[cell] !== ALL_DIRECTIONS) this.examine(cell);
    }
  }

  /** Rays that find the corners at which a piece from a cell may end. */
  raysAhead(): Rays {
    const { rules, geometry } = this.mover;
    const branches = listOf(ALL_DIRECTIONS).map((direction) => bendsFrom(rules, direction));
    const rays = { steps: this.steps, finds: this.arrivals, branches, halting: ALL_DIRECTIONS };
    return new Rays(rays, geometry.offsets, rules.directions);
  }

  /** Rays that walk legs backwards, and find where a piece to a cell may begin with one of `departures`. */
  raysBehind(departures: Uint8Array): Rays {
    const { rules, geometry } = this.mover;
    const branches = listOf(ALL_DIRECTIONS).map(() => 0);
    // A leading departure is an arrival too, so no piece passes through it.
    const halting = leadingDirections(rules);
    for (const leading of listOf(halting)) {
      for (const bend of listOf(bendsFrom(rules, leading))) branches[bend] |= 1 << leading;
    }
    const rays = { steps: this.steps, finds: departures.map(opposites), branches, halting };
    return new Rays(rays, geometry.offsets, rules.directions);
  }

  /** Notes that a piece from another corner enters this one in that direction. */
  noteArrival(cell: number, direction: number): void {
    this.sequels[cell] |= onwardFrom(this.mover.rules, direction) | this.forcedAt(cell, direction);
  }

  private forcedAt(cell: number, direction: number): number {
    const { mover } = this;
    const behind = mover.stepsFrom(cell - mover.geometry.offsets[direction]);
    return forcedTurns(mover.rules, direction, this.steps[cell], behind);
  }

  private examine(cell: number): void {
    const { rules } = this.mover;
    let arrivals = 0;
    let departures = 0;
    for (let rest = this.steps[cell]; rest !== 0; rest &= rest - 1) {
      const direction = opposite(lowestBit(rest));
      const forced = this.forcedAt(cell, direction);
      if (forced !== 0) arrivals |= 1 << direction;
      departures |= forced;
    }
    if (arrivals === 0) return;
    // A leading run ends where another could begin. Otherwise a staircase would link each stair to all.
    arrivals |= departures & leadingDirections(rules);
    for (const direction of listOf(arrivals)) departures |= onwardFrom(rules, direction);
    this.arrivals[cell] = arrivals;
    this.departures[cell] = departures;
    this.cells.push(cell);
  }
}
