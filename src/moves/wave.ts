import { grown } from '../grid/arrays.js';
import { lowestBit } from '../grid/bits.js';
import { SIDES } from '../grid/geometry.js';
import type { Link } from '../grid/links.js';
import type { Moves } from '../moves/moves.js';
import { Heap } from '../search/heap.js';
import { Exits } from './exits.js';

/** 0 stands for "not reached", so that new memory needs no filling. This is as good as 0 in any sum. */
export const AT_SOURCE = Number.MIN_VALUE;

const BUCKETS = 1024;
const END = 0;
const BARRED = -1;
/** No move adds less than this share of a cost, or rounding would leave flats with no way down. */
const LEAST_RISE = 2 ** -50;
const LINK_SIEVE = 4096;

/**
 * Dijkstra's algorithm, backwards from some sources. It spreads only as far as it is asked.
 *
 * It needs less order than A* does. Cells wait in buckets one cheapest step wide, and as no step leads from
 * a bucket into the same one, each is emptied in any order. A link that does is put right by a second visit.
 */
export class Wave {
  readonly moves: Moves;
  /** From each open cell to the nearest source: final below `frontier`, and 0 where the wave has not been. */
  readonly costs: Float64Array;
  /** `Infinity` once there is nowhere left to spread. */
  frontier = Infinity;
  /** The cells put in buckets, from entry 1 to just before `size`. None is reused, so they list what to clear. */
  entries = new Int32Array(256);
  size = 1;
  /** For each entry, the next in its bucket. */
  private nexts = new Int32Array(256);
  private readonly heads = new Int32Array(BUCKETS);
  /** The cells beyond the last bucket. */
  private readonly later = new Heap();
  readonly exits = new Exits();
  private bucket = 0;
  private lastBucket = -1;
  /** A cost belongs in bucket `(cost - base) * scale`. */
  private base = 0.5;
  private scale = 0.5;
  /** Flags the low bits of each cell that a link leads into, to spare the rest a look-up. */
  private readonly linkSieve = new Uint8Array(LINK_SIEVE);
  private sievedLinks: readonly Link[] | undefined = undefined;

  constructor(moves: Moves) {
    this.moves = moves;
    this.costs = new Float64Array(moves.geometry.cellCount);
  }

  /** Forgets everything, in time that follows how far it had spread. */
  clear(): void {
    const { costs, entries, size, moves } = this;
    if (size > costs.length >> 3) costs.fill(0);
    else for (let entry = 1; entry < size; entry++) costs[entries[entry]] = 0;
    while (this.lastBucket >= 0) this.heads[this.lastBucket--] = END;
    this.size = 1;
    this.later.size = this.bucket = this.base = this.frontier = 0;
    this.scale = Math.min(1 / moves.cheapest, Number.MAX_VALUE);
    if (this.sievedLinks === moves.links.all()) return;
    this.sievedLinks = moves.links.all();
    this.linkSieve.fill(0);
    for (const { to } of this.sievedLinks) this.linkSieve[to % LINK_SIEVE] = 1;
  }

  /** Starts afresh from some cells. Walls among them are left out. */
  restart(sources: Iterable<number>): void {
    this.clear();
    for (const cell of sources) this.offer(cell, AT_SOURCE);
  }

  /** Lowers the cost of an open cell. */
  offer(cell: number, cost: number): void {
    const old = this.costs[cell];
    if ((old !== 0 && old <= cost) || !this.moves.isOpen(cell)) return;
    this.costs[cell] = cost;
    this.enqueue(cell);
  }

  /** Keeps the wave out of a cell, as if it were a wall. */
  bar(cell: number): void {
    this.costs[cell] = BARRED;
    this.record(cell);
  }

  /** Whether the cost of a cell is final. */
  knows(cell: number): boolean {
    const cost = this.costs[cell];
    return cost > 0 && cost < this.frontier;
  }

  /** Spreads until it knows a cell or has passed `limit`, and says whether it knows the cell. */
  reach(cell: number, limit: number): boolean {
    while (!this.knows(cell)) {
      if (this.frontier > limit || this.frontier === Infinity) return false;
      this.advance();
    }
    return true;
  }

  /** Where a cheapest move from a cell leads, even out of a wall: -1 if no move beats staying. */
  next(cell: number): number {
    const { moves, costs, exits } = this;
    const inside = moves.isOpen(cell) && costs[cell] !== BARRED;
    if (inside && !this.reach(cell, Infinity)) return -1;
    let best = -1;
    let least = Infinity;
    for (let exit = exits.list(moves, cell) - 1; exit >= 0; exit--) {
      const next = exits.cells[exit];
      const downhill = inside ? costs[next] > 0 && costs[next] < costs[cell] : this.reach(next, Infinity);
      if (!downhill || costs[next] + exits.prices[exit] > least) continue;
      best = next;
      least = costs[next] + exits.prices[exit];
    }
    return inside && least > costs[cell] ? -1 : best;
  }

  /** Moves the frontier on by one bucket. */
  advance(): void {
    const { heads, later } = this;
    if (this.bucket <= this.lastBucket) {
      while (heads[this.bucket] !== END) this.drain();
      this.frontier = this.base + ++this.bucket / this.scale;
    } else if (later.size === 0) {
      this.frontier = Infinity;
    } else {
      this.frontier = this.base = later.leastKey;
      this.bucket = 0;
      this.lastBucket = -1;
      while (later.size > 0 && (later.leastKey - this.base) * this.scale < BUCKETS) {
        const cell = later.pop();
        if (this.costs[cell] >= this.base) this.enqueue(cell);
      }
    }
  }

  private drain(): void {
    const { geometry, world } = this.moves;
    const regular = geometry.sides === SIDES && world.fences.oneWayCount === 0;
    let entry = this.heads[this.bucket];
    this.heads[this.bucket] = END;
    for (; entry !== END; entry = this.nexts[entry]) {
      if (regular && (entry = this.expandPlain(entry)) === END) return;
      this.expand(this.entries[entry]);
    }
  }

  /**
   * `expand`, unrolled, for a run of everyday cells. It returns the first entry that is not one, because a loop
   * with no calls in it is twice as quick.
   */
  private expandPlain(entry: number): number {
    const { moves, costs, entries, nexts, heads, bucket, base, scale, linkSieve } = this;
    const { masks, geometry } = moves;
    const { width, flat } = geometry;
    const { levels, costOfLevel } = moves.costs;
    const { diagonalCost } = moves.rules;
    const special = !flat || moves.links.count > 0;
    // Between these, a step is neither lost in rounding nor beyond the last bucket.
    const cheapest = (this.frontier + 1 / scale) * LEAST_RISE;
    const dearest = (BUCKETS - 2 - bucket) / scale / 2;
    let { size, lastBucket } = this;
    for (; entry !== END; entry = nexts[entry]) {
      const cell = entries[entry];
      const here = costs[cell];
      // A cell that was improved has left this entry behind.
      if ((here - base) * scale < bucket) continue;
      const level = levels[cell];
      let steps = masks[cell];
      if (steps === 0 || level >= costOfLevel.length || size + 8 > entries.length) break;
      const price = costOfLevel[level];
      if (!(price > cheapest && price < dearest)) break;
      if (special && linkSieve[cell % LINK_SIEVE] === 1) break;
      if (special && !flat && !geometry.isInland(cell % width, (cell / width) | 0)) break;
      // Once for the sides, and once more, turned by an eighth, for the diagonals.
      for (let cost = here + price, up = width, right = 1; steps !== 0; steps >>= 4) {
        const first = size;
        let next: number, old: number;
        if (steps & 1 && ((old = costs[(next = cell - up)]) === 0 || cost < old))
          costs[(entries[size++] = next)] = cost;
        if (steps & 2 && ((old = costs[(next = cell + right)]) === 0 || cost < old))
          costs[(entries[size++] = next)] = cost;
        if (steps & 4 && ((old = costs[(next = cell + up)]) === 0 || cost < old))
          costs[(entries[size++] = next)] = cost;
        if (steps & 8 && ((old = costs[(next = cell - right)]) === 0 || cost < old))
          costs[(entries[size++] = next)] = cost;
        if (size > first) {
          const place = ((cost - base) * scale) | 0;
          nexts[first] = heads[place];
          for (let added = first + 1; added < size; added++) nexts[added] = added - 1;
          heads[place] = size - 1;
          if (place > lastBucket) lastBucket = place;
        }
        cost = here + price * diagonalCost;
        up = width - 1;
        right = width + 1;
      }
    }
    this.size = size;
    this.lastBucket = lastBucket;
    return entry;
  }

  private expand(cell: number): void {
    const { moves, costs } = this;
    const here = costs[cell];
    if ((here - this.base) * this.scale < this.bucket) return;
    const least = here * LEAST_RISE;
    for (let rest = moves.stepsInto(cell); rest !== 0; rest &= rest - 1) {
      const price = moves.costAt(cell) * moves.lengthOf(lowestBit(rest));
      this.offer(moves.geometry.neighbor(cell, lowestBit(rest)), here + Math.max(price, least));
    }
    for (const { from, cost } of moves.links.into(cell)) this.offer(from, here + Math.max(cost, least));
  }

  private enqueue(cell: number): void {
    const place = Math.floor((this.costs[cell] - this.base) * this.scale);
    const entry = this.record(cell);
    if (place >= BUCKETS) return this.later.push(cell, this.costs[cell], 0);
    this.nexts[entry] = this.heads[place];
    this.heads[place] = entry;
    if (place > this.lastBucket) this.lastBucket = place | 0;
  }

  private record(cell: number): number {
    if (this.size === this.entries.length) {
      this.entries = grown(this.entries);
      this.nexts = grown(this.nexts);
    }
    this.entries[this.size] = cell;
    return this.size++;
  }
}
