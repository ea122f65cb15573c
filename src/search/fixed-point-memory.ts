import { BucketQueue } from './bucket-queue.js';
import { Lender, type Scratch } from './scratch.js';

const BUCKETS = 4096;
/** A paused search that has queued this share of the map keeps its table. A smaller one can be moved out of it. */
const SHARE_TO_KEEP = 1 / 32;

interface Table {
  readonly words: Float64Array;
  /** The paused search whose words are still here. */
  guest: FixedPointMemory | undefined;
}

const tables = new Lender((cellCount): Table => ({ words: new Float64Array(cellCount), guest: undefined }));
const queues = new Lender(() => new BucketQueue(BUCKETS));

/**
 * The memory of one fixed-point search. While the search is paused, others may have its table: the first to
 * want it packs the words away. So a hundred short searches under way take little more room than one.
 */
export class FixedPointMemory {
  readonly queue: BucketQueue;
  private readonly scratch: Scratch;
  private table: Table | undefined = undefined;
  private isPaused = true;
  /** While it has no table: the word for each entry of the queue. */
  private packed: Float64Array | undefined = undefined;

  constructor(scratch: Scratch) {
    this.scratch = scratch;
    this.queue = queues.lend(scratch);
  }

  /** A word for every cell. They are this search's until it pauses. */
  open(): Float64Array {
    if (this.isPaused) this.moveInto(tables.lend(this.scratch));
    return this.table!.words;
  }

  pause(): void {
    if (this.queue.size > SHARE_TO_KEEP * this.scratch.cellCount) return;
    this.isPaused = true;
    this.table!.guest = this;
    tables.takeBack(this.scratch, this.table!);
  }

  /** Makes room for more entries. A large search gets all that it is likely to need, as copying stalls a frame. */
  grow(): void {
    const { cellCount } = this.scratch;
    this.queue.grow(this.queue.size > SHARE_TO_KEEP * cellCount ? 4 * cellCount : 0);
  }

  release(): void {
    this.queue.wipe(this.open());
    tables.takeBack(this.scratch, this.table!);
    queues.takeBack(this.scratch, this.queue);
  }

  private moveInto(table: Table): void {
    if (table !== this.table) {
      table.guest?.pack();
      this.pack();
      this.packed?.forEach((word, place) => (table.words[this.queue.cellAt(place)] = word));
    }
    table.guest = this.packed = undefined;
    this.table = table;
    this.isPaused = false;
  }

  private pack(): void {
    const { table, queue } = this;
    if (table === undefined) return;
    this.packed = new Float64Array(queue.size).map((_, place) => table.words[queue.cellAt(place)]);
    queue.wipe(table.words);
    this.table = table.guest = undefined;
  }
}
