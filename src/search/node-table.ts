import { grown } from '../grid/arrays.js';

/** A node's mark is the stamp of the search that saw it, plus this if it is closed, plus how it was reached. */
export const CLOSED = 16;
export const ARRIVAL = 15;
const STAMP_STEP = 32;
const LAST_STAMP = 2 ** 30;
/** A sparse table gives out slots a page at a time, since neighbours are mostly seen together. */
const PAGE_BITS = 3;
const PAGE = 1 << PAGE_BITS;

/**
 * G, the parent and a mark for each node that a search has seen, side by side so that they share a cache line.
 *
 * A dense table has a slot for every node, and is cleared by moving on to a new stamp. A sparse one
 * grows with its one search.
 */
export class NodeTable {
  /** The G of a slot is at `2 * slot`. */
  g: Float64Array;
  /** The same memory. The parent is at `4 * slot + 2`, and the mark after it. */
  words: Int32Array;
  stamp = STAMP_STEP;
  /** The first slot of each page of a sparse table. */
  private readonly pages: Map<number, number> | undefined;

  /** Without a count of nodes, it is sparse. */
  constructor(nodeCount?: number) {
    this.g = new Float64Array(2 * (nodeCount ?? 16 * PAGE));
    this.words = new Int32Array(this.g.buffer);
    this.pages = nodeCount === undefined ? new Map() : undefined;
  }

  /** Forgets every node of a dense table. */
  clear(): void {
    this.stamp += STAMP_STEP;
    if (this.stamp < LAST_STAMP) return;
    this.words.fill(0);
    this.stamp = STAMP_STEP;
  }

  /** Where a node is. A sparse table may replace `g` and `words` to make room. */
  slotOf(node: number): number {
    const { pages } = this;
    if (pages === undefined) return node;
    return (pages.get(node >> PAGE_BITS) ?? this.addPage(pages, node >> PAGE_BITS)) + (node & (PAGE - 1));
  }

  /** `Infinity` for a node that has not been seen. */
  costTo(node: number): number {
    return this.leastCostTo(node, 1);
  }

  /** The least `costTo` of some nodes in a row, which must share a page. */
  leastCostTo(node: number, count: number): number {
    const first = this.slotOf(node);
    const { words, g, stamp } = this;
    let least = Infinity;
    for (let slot = first; slot < first + count; slot++)
      if (words[4 * slot + 3] >= stamp && g[2 * slot] < least) least = g[2 * slot];
    return least;
  }

  /** A start is its own parent. */
  parentOf(node: number): number {
    const slot = this.slotOf(node);
    return this.words[4 * slot + 2];
  }

  arrivalAt(node: number): number {
    const slot = this.slotOf(node);
    return this.words[4 * slot + 3] & ARRIVAL;
  }

  private addPage(pages: Map<number, number>, page: number): number {
    const first = pages.size * PAGE;
    pages.set(page, first);
    if (2 * first === this.g.length) {
      this.g = grown(this.g);
      this.words = new Int32Array(this.g.buffer);
    }
    return first;
  }
}
