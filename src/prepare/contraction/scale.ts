import type { MoverGraph } from '../../graph/mover-graph.js';

/** Lengths are rounded to this many parts of a unit, so that sums and ties are exact. */
const PARTS = 2 ** 23;

/**
 * Turns costs into lengths. A step pays for the cell entered, so it costs another amount backwards. But if half
 * of each cell's cost is moved to the steps out of it, a path changes only by its two ends, and on a mirrored map
 * every edge is then as long as its twin.
 */
export class Scale {
  /** No move costs less. */
  unit: number;
  isExact = true;
  readonly graph: MoverGraph;
  private readonly share: number;

  constructor(graph: MoverGraph, isMirrored: boolean) {
    this.graph = graph;
    this.share = isMirrored ? 1 / 2 : 0;
    this.unit = graph.cheapest;
    for (const { leaving } of graph.terrain.links.values())
      for (const { cost } of leaving) this.unit = Math.min(this.unit, cost);
  }

  lengthOf(from: number, to: number, cost: number): number {
    return this.rounded(cost - this.movedAt(to) + this.movedAt(from));
  }

  /** What the edges of a path have too little or too much, for a cell at one of its ends. */
  leadAt(end: number, cell: number): number {
    return this.graph.isOpen(cell) ? (2 * end - 1) * this.rounded(this.movedAt(cell)) : 0;
  }

  private movedAt(cell: number): number {
    return this.share * this.graph.costAt(cell);
  }

  private rounded(cost: number): number {
    const length = Math.round((cost / this.unit) * PARTS) / PARTS;
    this.isExact &&= length === cost / this.unit;
    return length;
  }
}
