import { grown } from '../grid/arrays.js';
import { lowestBit } from '../grid/bits.js';
import type { Moves } from '../moves/moves.js';
import type { Ticks } from '../moves/ticks.js';
import { heuristicFor, OpenGround } from './heuristics.js';
import type { Heuristic, Route, Searcher } from './search.js';
import type { Targets } from './targets.js';
import type { TickTable } from './tick-table.js';

// A seen cell's word holds `MOST_G - g`, so that the better way is the larger word, above a closed bit and the
// direction. This G leaves out what a straight step into the cell costs, which every way there pays, so that
// comparing two ways needs no cost.
const G_SHIFT = 4;
const CLOSED = 8;
const MOST_BUCKETS = 1 << 16;
const MOST_G = (1 << 27) - MOST_BUCKETS;
const LAST_F = MOST_G - MOST_BUCKETS;
/** A ring this small is scanned, and keeps no bits in `filled`. */
const SMALLEST_RING = 256;
/** How many cells in a row have their steps worked out together. */
const BATCH = 16;

// Arrays that are constants of this module compile to plain loads. Only one such search runs at a time.
/** By level, in a word's units: what a straight step costs, and how much more a diagonal does. */
const straightCosts = new Int32Array(256);
const diagonalExtras = new Int32Array(256);
const offsets = new Int32Array(8);
/** The newest entry with each F, modulo the ring's size, and one bit for each bucket that may hold any. */
const heads = new Int32Array(MOST_BUCKETS);
const filled = new Int32Array(MOST_BUCKETS / 32);
let ringSize = 0;

/** For a subclass to make constants of its own module. */
export const SHARED = { G_SHIFT, CLOSED, LAST_F, SMALLEST_RING, straightCosts, offsets, heads };

/** A second lower bound, in ticks. `own` is what a straight step into the cell costs. */
export interface TickBound {
  ticksFrom(cell: number, own: number): number;
}

/**
 * A* in whole numbers, on Dial's buckets. On terrain without links it closes the same cells in the same order
 * as `Search` does with `Steps`, in a quarter of the time. H never changes by more than the dearest step
 * between neighbours, so every open F fits in one turn of the ring.
 *
 * The `| 0`s keep V8 in 32-bit arithmetic, and `run` calls nothing in the everyday case, because after a
 * call it checks every array again.
 */
export class TickSearch implements Searcher {
  status: Searcher['status'] = 'running';
  current = -1;
  expanded = 0;
  /** Whether it stopped because G would no longer fit in a word. */
  overCost = false;
  readonly provisional = true;
  protected readonly moves: Moves;
  protected readonly table: TickTable;
  protected readonly targets: Targets;
  protected readonly heuristic: Heuristic;
  private bound: TickBound | undefined = undefined;
  protected f = 0;
  /** Twice the number of entries taken, counting the unused first. When it reaches their end, none is left. */
  protected taken = 2;

  constructor(moves: Moves, ticks: Ticks, table: TickTable, targets: Targets) {
    this.moves = moves;
    this.table = table;
    this.targets = targets;
    this.heuristic = heuristicFor(moves, targets, ticks.perCost, ticks.diagonal);
    const { costOfLevel } = moves.costs;
    for (let level = 0; level < costOfLevel.length; level++) {
      const straight = costOfLevel[level] * ticks.perCost;
      straightCosts[level] = Math.round(straight) << G_SHIFT;
      diagonalExtras[level] = Math.round(straight * (ticks.diagonal - 1)) << G_SHIFT;
    }
    for (let direction = 0; direction < 8; direction++)
      offsets[direction] = moves.geometry.offsets[direction];
    emptyRing();
    ringSize = Math.max(SMALLEST_RING, 2 << (32 - Math.clz32(ticks.dearest)));
  }

  start(cell: number, bound: TickBound | undefined): this {
    const { geometry, costs } = this.moves;
    const own = straightCosts[costs.levels[cell]];
    const h = this.heuristic.estimate(cell, geometry.xOf(cell), geometry.yOf(cell));
    this.bound = bound;
    this.f = Math.min(MOST_G, Math.max(h + 0.5, bound?.ticksFrom(cell, own >> G_SHIFT) ?? 0)) | 0;
    if (this.f > LAST_F) this.stop(true);
    this.table.restart(cell, (MOST_G << G_SHIFT) + own);
    heads[this.f & (ringSize - 1)] = 2;
    filled[(this.f & (ringSize - 1)) >> 5] = 1 << this.f;
    return this;
  }

  advance(budget: number): void {
    const { moves, table } = this;
    const last = Math.min(this.expanded + budget, MOST_G) | 0;
    for (let next = -1; this.status === 'running' && this.expanded < last;) {
      if (table.end + 16 > table.entries.length) table.entries = grown(table.entries);
      next = this.run(last, next);
      const first = next & ~(BATCH - 1);
      for (let cell = Math.max(first, 0); cell < Math.min(first + BATCH, moves.masks.length); cell++) {
        moves.stepsFrom(cell);
      }
    }
  }

  routeTo(end: number): Route {
    return this.table.routeTo(this.moves, end);
  }

  /** Closes cells until it needs more entries, or the steps of a cell other than `known`, which it returns. */
  protected run(last: number, known: number): number {
    const { table, targets, heuristic, bound } = this;
    const { geometry, masks } = this.moves;
    const { levels } = this.moves.costs;
    const { words, entries } = table;
    const ringMask = (ringSize - 1) | 0;
    const width = geometry.width | 0;
    const only = targets.only | 0;
    // Between these cells, all neighbours are at `offsets` and inside the arrays.
    const firstRegular = geometry.flat ? (width + 1) | 0 : MOST_G;
    const lastRegular = (geometry.cellCount - width - 2) | 0;
    // `OpenGround.estimate` is written out below in integers: calling it would add a third to the search.
    const ground = heuristic instanceof OpenGround ? heuristic : undefined;
    const goalX = (ground?.x ?? 0) | 0;
    const goalY = (ground?.y ?? 0) | 0;
    const straight = ((ground?.straight ?? 0) + 0.5) | 0;
    const saving = ((ground?.saving ?? 0) + 0.5) | 0;
    const lastEntry = (entries.length - 16) | 0;
    let f = this.f | 0;
    let taken = this.taken | 0;
    let expanded = this.expanded | 0;
    let end = table.end | 0;
    let unknown = -1;
    while (expanded < last && end <= lastEntry) {
      const entry = heads[f & ringMask];
      if (entry === 0) {
        if (taken === end || f > LAST_F) {
          this.stop(taken < end);
          break;
        }
        f = ringMask < SMALLEST_RING ? (f + 1) | 0 : nextFilled(f, ringMask);
        continue;
      }
      const cell = entries[entry];
      let steps = masks[cell];
      if (steps === 0 && cell !== known) {
        unknown = cell;
        break;
      }
      heads[f & ringMask] = entries[entry | 1];
      taken = (taken + 2) | 0;
      const word = words[cell];
      if (word & CLOSED) continue;
      words[cell] = word | CLOSED;
      expanded = (expanded + 1) | 0;
      if (only >= 0 ? cell === only : targets.reached(cell)) {
        this.status = 'found';
        this.current = cell;
        break;
      }

      const here = ((word & ~15) - straightCosts[levels[cell]]) | 0;
      const regular = cell >= firstRegular && cell <= lastRegular;
      if (regular) {
        // Most steps improve nothing. Dropping them by arithmetic spares as many mispredicted branches.
        steps &=
          ((words[(cell - width) | 0] - here) >>> 31) |
          (((words[(cell + 1) | 0] - here) >>> 31) << 1) |
          (((words[(cell + width) | 0] - here) >>> 31) << 2) |
          (((words[(cell - 1) | 0] - here) >>> 31) << 3) |
          (steps > 15 ? diagonalsThatImprove(words, levels, cell, here) : 0);
      }
      for (; steps !== 0; steps &= (steps - 1) | 0) {
        const direction = 31 - Math.clz32(steps ^ (steps - 1));
        const next =
          (regular || straight > 0 ? cell + offsets[direction] : geometry.neighbor(cell, direction)) | 0;
        const level = levels[next];
        const there = direction < 4 ? here : (here - diagonalExtras[level]) | 0;
        if (!regular && there <= words[next]) continue;
        words[next] = there | direction;

        const y = (next / width) | 0;
        const x = (next - Math.imul(y, width)) | 0;
        const own = straightCosts[level];
        let h = 0;
        if (straight > 0) {
          const across = Math.abs((x - goalX) | 0) | 0;
          const down = Math.abs((y - goalY) | 0) | 0;
          h = Math.imul(across + down, straight);
          if (saving > 0)
            h = (h - Math.imul((across + down - Math.abs((across - down) | 0)) >> 1, saving)) | 0;
        } else {
          h = (heuristic.estimate(next, x, y) + 0.5) | 0;
        }
        if (bound !== undefined) {
          const gain = (bound.ticksFrom(next, own >> G_SHIFT) - h) | 0;
          h = (h + (gain & ~(gain >> 31))) | 0;
        }

        end = push(entries, end, next, (MOST_G - ((there - own) >> G_SHIFT) + h) & ringMask, ringMask);
      }
    }
    this.f = f;
    this.taken = taken;
    this.expanded = expanded;
    table.end = end;
    return unknown;
  }

  protected stop(overCost: boolean): void {
    this.status = 'exhausted';
    this.overCost = overCost;
  }
}

/** Puts a cell first in a bucket, and returns the new end of the entries. */
function push(entries: Int32Array, end: number, cell: number, bucket: number, ringMask: number): number {
  entries[end] = cell;
  entries[end | 1] = heads[bucket];
  heads[bucket] = end;
  if (ringMask >= SMALLEST_RING) filled[bucket >> 5] |= 1 << bucket;
  return (end + 2) | 0;
}

function diagonalsThatImprove(words: Int32Array, levels: Uint8Array, cell: number, here: number): number {
  let mask = 0;
  for (let direction = 4; direction < 8; direction++) {
    const next = (cell + offsets[direction]) | 0;
    mask |= ((words[next] + diagonalExtras[levels[next]] - here) >>> 31) << direction;
  }
  return mask;
}

/** The next F after one whose bucket is empty. Some bucket must hold an entry. */
function nextFilled(f: number, ringMask: number): number {
  filled[(f & ringMask) >> 5] &= ~(1 << f);
  let bits = filled[(f & ringMask) >> 5] >> f;
  while (bits === 0) bits = filled[((f = ((f | 31) + 1) | 0) & ringMask) >> 5];
  return (f + 31 - Math.clz32(bits ^ (bits - 1))) | 0;
}

function emptyRing(): void {
  heads.fill(0, 0, SMALLEST_RING);
  for (let word = 0; word < ringSize >> 5; word++) {
    for (let bits = filled[word]; bits !== 0; bits &= bits - 1) heads[(word << 5) + lowestBit(bits)] = 0;
    filled[word] = 0;
  }
}
