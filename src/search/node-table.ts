/** A node's mark is the stamp of the search that saw it, plus this if it is closed, plus how it was reached. */
export const CLOSED = 16;
export const ARRIVAL = 15;
const STAMP_STEP = 32;
const LAST_STAMP = 2 ** 30;
const FIRST_HASH_BITS = 8;

/**
 * G, the parent and a mark for each node that a search has seen, side by side so that they share a cache line.
 *
 * A dense table has a slot for every node, and is cleared by moving on to a new stamp. A sparse one is a hash
 * table that grows with its one search.
 */
export class NodeTable {
  /** The G of a slot is at `2 * slot`. */
  g: Float64Array;
  /** The same memory. The parent is at `4 * slot + 2`, and the mark after it. */
  words: Int32Array;
  stamp = STAMP_STEP;
  /** The node in each slot of a sparse table. */
  private keys: Int32Array | undefined;
  private shift = 32 - FIRST_HASH_BITS;
  private room = 2 ** (FIRST_HASH_BITS - 1);

  /** Without a count of nodes, it is sparse. */
  constructor(nodeCount?: number) {
    const slots = nodeCount ?? 2 ** FIRST_HASH_BITS;
    this.g = new Float64Array(2 * slots);
    this.words = new Int32Array(this.g.buffer);
    this.keys = nodeCount === undefined ? new Int32Array(slots) : undefined;
  }

  /** Forgets every node of a dense table. */
  clear(): void {
    this.stamp += STAMP_STEP;
    if (this.stamp < LAST_STAMP) return;
    this.words.fill(0);
    this.stamp = STAMP_STEP;
  }

  /** Where a node is, or would go. It holds until the next `add`. */
  slotOf(node: number): number {
    return this.keys === undefined ? node : this.probe(node);
  }

  /** `Infinity` for a node that has not been seen. */
  costTo(node: number): number {
    const slot = this.slotOf(node);
    return this.words[4 * slot + 3] < this.stamp ? Infinity : this.g[2 * slot];
  }

  /** The least `costTo` of some nodes in a row. */
  leastCostTo(first: number, count: number): number {
    const { words, g, stamp, keys } = this;
    let least = Infinity;
    for (let node = first; node < first + count; node++) {
      const slot = keys === undefined ? node : this.probe(node);
      if (words[4 * slot + 3] >= stamp && g[2 * slot] < least) least = g[2 * slot];
    }
    return least;
  }

  /** A start is its own parent. */
  parentOf(node: number): number {
    return this.words[4 * this.slotOf(node) + 2];
  }

  arrivalAt(node: number): number {
    return this.words[4 * this.slotOf(node) + 3] & ARRIVAL;
  }

  /** Claims the slot that a new node has just been written to. */
  add(slot: number, node: number): void {
    if (this.keys === undefined) return;
    this.keys[slot] = node;
    if (--this.room === 0) this.grow();
  }

  private probe(node: number): number {
    const { words } = this;
    const keys = this.keys!;
    let slot = Math.imul(node, 0x9e3779b1) >>> this.shift;
    while (words[4 * slot + 3] !== 0 && keys[slot] !== node) slot = (slot + 1) & (keys.length - 1);
    return slot;
  }

  private grow(): void {
    const { g, words } = this;
    const keys = this.keys!;
    this.g = new Float64Array(2 * g.length);
    this.words = new Int32Array(this.g.buffer);
    this.keys = new Int32Array(2 * keys.length);
    this.shift--;
    this.room = keys.length >> 1;
    for (let old = 0; old < keys.length; old++) {
      if (words[4 * old + 3] === 0) continue;
      const slot = this.probe(keys[old]);
      for (let word = 0; word < 4; word++) this.words[4 * slot + word] = words[4 * old + word];
      this.keys[slot] = keys[old];
    }
  }
}
