import { grown } from '../grid/arrays.js';
import { Heap } from './heap.js';

/** Entry 0 is never used, and ends the list of a bucket. */
export const END = 0;

/**
 * Cells in rough order of a key (Dial, 1969): by bucket, and within a bucket newest first. A window of buckets
 * lies just above the current key, and what falls beyond it waits in a heap until the window moves on.
 *
 * Hot loops read and write the lists themselves, and leave only the rare cases to the methods.
 */
export class BucketQueue {
  /** For each bucket, its newest entry. */
  readonly heads: Int32Array;
  /** For each entry, its cell and the next entry of its bucket. None is reused, so they list every cell queued. */
  cells: Int32Array = new Int32Array(256);
  nexts: Int32Array = new Int32Array(256);
  size = 1;
  /** The bucket being emptied, and one beyond which all are empty. */
  bucket = 0;
  lastBucket = 0;
  /** A key belongs in bucket `(key - base) * scale`. */
  base = 0.5;
  scale = 0.5;
  private readonly later = new Heap();

  constructor(bucketCount: number) {
    this.heads = new Int32Array(bucketCount);
  }

  /** Empties the queue, and starts the window at `base` with buckets of a given width. */
  reset(base: number, width: number): void {
    for (let bucket = this.bucket; bucket <= this.lastBucket; bucket++) this.heads[bucket] = END;
    this.size = 1;
    this.later.size = this.bucket = this.lastBucket = 0;
    this.base = base;
    this.scale = Math.min(1 / width, Number.MAX_VALUE);
  }

  /** Where the current bucket begins. No waiting cell has a smaller key, unless it was queued late. */
  get floor(): number {
    return this.base + this.bucket / this.scale;
  }

  /** A key that is below the current bucket goes into that bucket. */
  push(cell: number, key: number): void {
    const entry = this.record(cell);
    const place = (key - this.base) * this.scale;
    if (place < this.heads.length) this.link(entry, Math.max(place, this.bucket) | 0);
    else this.postpone(entry, key);
  }

  /** Queues an entry whose key lies beyond the window. */
  postpone(entry: number, key: number): void {
    this.later.push(entry, key, 0);
  }

  /** Takes the newest cell of the current bucket: -1 if it is empty. */
  pop(): number {
    const entry = this.heads[this.bucket];
    if (entry === END) return -1;
    this.heads[this.bucket] = this.nexts[entry];
    return this.cells[entry];
  }

  /** Moves on from an empty bucket to the next that holds anything. Says false if none does. */
  nextBucket(): boolean {
    const { heads, later } = this;
    while (this.bucket < this.lastBucket) if (heads[++this.bucket] !== END) return true;
    if (later.size === 0) return false;
    this.base = later.leastKey;
    this.bucket = this.lastBucket = 0;
    while (later.size > 0) {
      const place = (later.leastKey - this.base) * this.scale;
      if (place >= heads.length) break;
      this.link(later.pop(), place | 0);
    }
    return true;
  }

  /** Lists a cell in `cells` without queueing it, and returns its entry. */
  record(cell: number): number {
    if (this.size === this.cells.length) this.grow(2 * this.size);
    this.cells[this.size] = cell;
    return this.size++;
  }

  grow(length: number): void {
    this.cells = grown(this.cells, length);
    this.nexts = grown(this.nexts, length);
  }

  private link(entry: number, bucket: number): void {
    this.nexts[entry] = this.heads[bucket];
    this.heads[bucket] = entry;
    if (bucket > this.lastBucket) this.lastBucket = bucket;
  }
}
