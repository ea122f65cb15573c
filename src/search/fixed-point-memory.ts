import { BucketQueue } from './bucket-queue.js';
import { Lender, type Scratch } from './scratch.js';

/** A mark is the direction of the move into a cell, plus this once it is closed. */
export const CLOSED = 16;
const BUCKETS = 4096;
/** A paused search that has queued this share of the map keeps its table. A smaller one can be moved out of it. */
const SHARE_TO_KEEP = 1 / 32;

/** A word and a mark for every cell. The word is 0 for a cell that has not been seen. */
export class Table {
  readonly words: Float64Array;
  readonly marks: Uint8Array;
  /** By level: what a straight step costs, and how many buckets that is. Unlisted costs have 0. */
  readonly prices = new Float64Array(256);
  readonly spans = new Int32Array(256);
  /** The paused search whose cells are still here. */
  guest: FixedPointMemory | undefined = undefined;

  constructor(cellCount: number) {
    this.words = new Float64Array(cellCount);
    this.marks = new Uint8Array(cellCount);
  }
}

const tables = new Lender((cellCount) => new Table(cellCount));
const queues = new Lender(() => new BucketQueue(BUCKETS));

/**
 * The memory of one fixed-point search. While the search is paused, others may have its table: the first to
 * want it packs the cells away. So a hundred short searches under way take little more room than one.
 */
export class FixedPointMemory {
  readonly queue: BucketQueue;
  private readonly scratch: Scratch;
  private table: Table | undefined = undefined;
  private isPaused = true;
  /** While it has no table: the word and the mark for each entry of the queue. */
  private packed: Float64Array | undefined = undefined;

  constructor(scratch: Scratch) {
    this.scratch = scratch;
    this.queue = queues.lend(scratch);
  }

  /** The table, which is this search's until it pauses. */
  open(): Table {
    if (!this.isPaused) return this.table!;
    const table = tables.lend(this.scratch);
    if (table !== this.table) {
      table.guest?.pack();
      this.pack();
      this.unpack(table);
    }
    table.guest = undefined;
    this.isPaused = false;
    return table;
  }

  pause(): void {
    const { scratch, queue } = this;
    const table = this.table!;
    if (queue.size > SHARE_TO_KEEP * scratch.cellCount) return;
    this.isPaused = true;
    table.guest = this;
    tables.takeBack(scratch, table);
  }

  /** Makes room for more entries. A large search gets all that it is likely to need, as copying stalls a frame. */
  grow(): void {
    const { cellCount } = this.scratch;
    const { size } = this.queue;
    this.queue.reserve(Math.max(2 * size, size > SHARE_TO_KEEP * cellCount ? 2 * cellCount : 0));
  }

  release(): void {
    const table = this.open();
    this.wipe(table);
    tables.takeBack(this.scratch, table);
    queues.takeBack(this.scratch, this.queue);
  }

  private pack(): void {
    const { table, queue } = this;
    if (table === undefined) return;
    const packed = (this.packed = new Float64Array(2 * queue.size));
    for (let entry = 0; entry < queue.size; entry++) {
      packed[2 * entry] = table.words[queue.cellAt(entry)];
      packed[2 * entry + 1] = table.marks[queue.cellAt(entry)];
    }
    this.wipe(table);
    this.table = table.guest = undefined;
  }

  private unpack(table: Table): void {
    const { packed, queue } = this;
    this.table = table;
    this.packed = undefined;
    for (let entry = 0; packed !== undefined && entry < queue.size; entry++) {
      table.words[queue.cellAt(entry)] = packed[2 * entry];
      table.marks[queue.cellAt(entry)] = packed[2 * entry + 1];
    }
  }

  /** Marks can stay: they are read only where the word is not 0. */
  private wipe({ words }: Table): void {
    const { queue } = this;
    const { size } = queue;
    // After a wide search, one sweep of the memory is quicker than picking out its cells.
    if (8 * size > words.length) words.fill(0);
    else for (let entry = 0; entry < size; entry++) words[queue.cellAt(entry)] = 0;
  }
}
