import { grown } from '../grid/arrays.js';
import { Heap } from './heap.js';

/** Ends the list of a bucket. */
export const END = 0;
/** The room in `lists` that the steps from one cell may need. */
export const ROOM = 16;

/** Writes an entry for a cell, first in a bucket. Returns where the next entry goes. */
export function link(lists: Int32Array, entry: number, cell: number, bucket: number): number {
  lists[entry] = cell;
  lists[entry | 1] = lists[bucket];
  lists[bucket] = entry;
  return (entry + 2) | 0;
}

/**
 * Cells in rough order of a key (Dial, 1969): by bucket, and within a bucket newest first. A window of buckets
 * lies just above the current key, and what falls beyond it waits in a heap until the window moves on.
 *
 * Hot loops read and write `lists` themselves, and leave only the rare cases to the methods. It is one array,
 * because each array that a loop uses takes two registers.
 */
export class BucketQueue {
  readonly bucketCount: number;
  /**
   * For each bucket, its newest entry. Then the entries, up to `end`: each is a cell and the next entry of its
   * bucket. None is reused, so they list every cell queued.
   */
  lists: Int32Array;
  end: number;
  /** The bucket being emptied. */
  bucket = 0;
  /** A key belongs in bucket `(key - base) * scale`. */
  base = 0.5;
  scale = 0.5;
  /** The entries whose keys lie beyond the window. */
  readonly later = new Heap();

  constructor(bucketCount: number) {
    this.bucketCount = this.end = bucketCount;
    this.lists = new Int32Array(bucketCount + 512);
  }

  /** Empties the queue, and starts the window at `base` with buckets of a given width. */
  reset(base: number, width: number): void {
    this.lists.fill(END, this.bucket, this.bucketCount);
    this.end = this.bucketCount;
    this.later.size = this.bucket = 0;
    this.base = base;
    this.scale = Math.min(1 / width, Number.MAX_VALUE);
  }

  /** How many cells have been queued or recorded. */
  get size(): number {
    return (this.end - this.bucketCount) >> 1;
  }

  /** One of those cells, counted from 0. */
  cellAt(place: number): number {
    return this.lists[this.bucketCount + 2 * place];
  }

  /** Where the current bucket begins. No waiting cell has a smaller key, unless it was queued late. */
  get floor(): number {
    return this.base + this.bucket / this.scale;
  }

  /** A key that is below the current bucket goes into that bucket. */
  push(cell: number, key: number): void {
    const entry = this.record(cell);
    const place = (key - this.base) * this.scale;
    if (place < this.bucketCount) link(this.lists, entry, cell, Math.max(place, this.bucket) | 0);
    else this.later.push(entry, key, 0);
  }

  /** The newest cell of the current bucket: -1 if it is empty. */
  peek(): number {
    const entry = this.lists[this.bucket];
    return entry === END ? -1 : this.lists[entry];
  }

  /** Takes that cell out. */
  drop(): void {
    this.lists[this.bucket] = this.lists[this.lists[this.bucket] + 1];
  }

  /** Moves on from an empty bucket to the next that holds anything. Says false if none does. */
  nextBucket(): boolean {
    const { lists, later, bucketCount } = this;
    while (this.bucket < bucketCount - 1) if (lists[++this.bucket] !== END) return true;
    if (later.size === 0) return false;
    this.base = later.leastKey;
    this.bucket = 0;
    while (later.size > 0) {
      const place = (later.leastKey - this.base) * this.scale;
      if (place >= bucketCount) break;
      const entry = later.pop();
      link(lists, entry, lists[entry], place | 0);
    }
    return true;
  }

  /** Lists a cell without queueing it, and returns its entry. */
  record(cell: number): number {
    if (!this.hasRoom) this.grow();
    const entry = this.end;
    this.lists[entry] = cell;
    this.end += 2;
    return entry;
  }

  get hasRoom(): boolean {
    return this.end + ROOM <= this.lists.length;
  }

  /** Makes `lists` twice as long, and at least `length`. */
  grow(length = 0): void {
    this.lists = grown(this.lists, Math.max(2 * this.lists.length, length));
  }

  /** Zeroes the value of every cell listed. */
  wipe(values: Float64Array): void {
    const { lists, end } = this;
    // After a wide search, one sweep of the memory is quicker than picking out its cells.
    if (8 * this.size > values.length) values.fill(0);
    else for (let entry = this.bucketCount; entry < end; entry += 2) values[lists[entry]] = 0;
  }
}
