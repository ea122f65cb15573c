import { grown } from '../grid/arrays.js';
import { lowestBit } from '../grid/bits.js';
import { Heap } from './heap.js';

const BUCKETS = 2048;
const END = 0;

/** Adding and subtracting this many cheapest steps rounds a key to 2^-30 of one, so near ties become ties. */
const ROUNDER = 2 ** 22;

/** A key that is less than one step of `unit`, as a way by links may be, is rounded to that share of itself. */
export function rounded(key: number, unit: number): number {
  const rounder = Math.min(key, unit) * ROUNDER;
  return key + rounder - rounder;
}

/**
 * The open list: it gives back nodes in exact order of F.
 *
 * F grows slowly in A*, so most entries fit in a ring of narrow buckets just above the current F. Each is a
 * stack with its least key on top. Whatever does not fit goes to a heap, so no mix of costs is slower than a heap alone.
 * Of equal keys the newest mostly comes first, which while F stays the same is the one with the larger G.
 */
export class OpenList {
  private readonly heap = new Heap();
  private readonly heads = new Int32Array(BUCKETS);
  /** One bit for each bucket that holds anything. The head of any other is stale. */
  private readonly filled = new Int32Array(BUCKETS / 32);
  /** The key of `END` is infinite, so that nothing sorts after it. */
  private keys = Float64Array.of(Infinity);
  /** Each entry's node, and then the entry after it. */
  private entries = new Int32Array(2);
  private entryCount = 1;
  private freeEntry = END;
  private overflows = 0;
  private inRing = 0;
  /** The ring covers keys from `base / scale` on. */
  private base = 0.5;
  private scale = 0.5;
  private unit = 0.5;
  private f = 0.5;

  /** Empties the list. `unit` is the cost of a cheapest step, which spans `bucketsPerUnit` buckets. */
  reset(unit: number, bucketsPerUnit: number): void {
    if (this.inRing > 0) this.filled.fill(0);
    this.heap.size = 0;
    this.entryCount = 1;
    this.freeEntry = END;
    this.overflows = 0;
    this.inRing = 0;
    this.base = -Infinity;
    this.scale = bucketsPerUnit / unit;
    this.unit = unit;
  }

  push(node: number, f: number): void {
    // Small enough to be inlined always, so the fraction is never boxed.
    this.f = f;
    this.insert(node);
  }

  private insert(node: number): void {
    const key = rounded(this.f, this.unit);
    const scaled = key * this.scale;
    const ahead = scaled - this.base;
    const { heads, filled } = this;
    const bucket = scaled & (BUCKETS - 1);
    const head = heads[bucket] & ((filled[bucket >> 5] << ~bucket) >> 31);
    const fits = ahead >= 0 && ahead < BUCKETS && key <= this.keys[head];
    if (!fits) return this.heap.push(node, key, this.overflows++);

    const entry = this.freeEntry === END ? this.addEntry() : this.freeEntry;
    const { entries } = this;
    this.freeEntry = entries[2 * entry + 1];
    this.keys[entry] = key;
    entries[2 * entry] = node;
    entries[2 * entry + 1] = head;
    heads[bucket] = entry;
    filled[bucket >> 5] |= 1 << bucket;
    this.inRing++;
  }

  /** Removes the node with the smallest F, or returns -1 if there is none. */
  pop(): number {
    if (this.inRing === 0) return this.popHeap();
    const { heads, filled, entries, heap } = this;
    const cursor = this.base & (BUCKETS - 1);
    let bucket = cursor;
    let bits = filled[bucket >> 5] >> bucket;
    while (bits === 0) {
      bucket = ((bucket | 31) + 1) & (BUCKETS - 1);
      bits = filled[bucket >> 5];
    }
    bucket += lowestBit(bits);
    const entry = heads[bucket];
    if (heap.size > 0 && heap.leastKey < this.keys[entry]) return heap.pop();

    this.base += (bucket - cursor) & (BUCKETS - 1);
    const next = entries[2 * entry + 1];
    heads[bucket] = next;
    filled[bucket >> 5] ^= ((next - 1) >>> 31) << bucket;
    entries[2 * entry + 1] = this.freeEntry;
    this.freeEntry = entry;
    this.inRing--;
    return entries[2 * entry];
  }

  private popHeap(): number {
    const { heap } = this;
    if (heap.size === 0) return -1;
    // An empty ring can move to wherever the search has got to, while whole numbers are still exact there.
    const base = Math.floor(heap.leastKey * this.scale);
    this.base = base < 2 ** 52 ? base : -Infinity;
    return heap.pop();
  }

  private addEntry(): number {
    if (this.entryCount === this.keys.length) {
      this.keys = grown(this.keys);
      this.entries = grown(this.entries, 2 * this.keys.length);
    }
    this.entries[2 * this.entryCount + 1] = END;
    return this.entryCount++;
  }
}
