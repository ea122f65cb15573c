import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/** How many legal moves the cells round some sources are from them: a flood that grows one ring at a time. */
export class Rings {
  private readonly graph: MoverGraph;
  private readonly edges = new Edges();
  /** A map, and not an array, so that memory follows the sources and not the grid. */
  private readonly moves = new Map<number, number>();
  private readonly queue: number[] = [];
  private expanded = 0;
  /** Every cell within so many moves has been reached. */
  private radius = 0;
  /** The span of the cells reached, which answers for most of a horde without a look-up. */
  private first = Infinity;
  private last = 0;

  constructor(graph: MoverGraph, sources: readonly number[]) {
    this.graph = graph;
    for (const cell of sources) if (graph.isOpen(cell)) this.add(cell, 0);
  }

  /** The fewest moves from an open cell to a source: `Infinity` if that is above `limit`. */
  movesFrom(cell: number, limit: number): number {
    while (this.radius < limit && this.expanded < this.queue.length && !this.moves.has(cell)) this.grow();
    const moves = cell < this.first || cell > this.last ? Infinity : (this.moves.get(cell) ?? Infinity);
    return moves <= limit ? moves : Infinity;
  }

  /** The source that `movesFrom` has counted to. */
  sourceOf(cell: number): number {
    const { edges, moves } = this;
    for (let left = moves.get(cell)! - 1; left >= 0; left--) {
      this.graph.successors(cell, edges);
      cell = edges.nodes.find((next) => moves.get(next) === left)!;
    }
    return cell;
  }

  private grow(): void {
    const { edges, queue } = this;
    for (; this.moves.get(queue[this.expanded]) === this.radius; this.expanded++)
      for (let edge = this.graph.predecessors(queue[this.expanded], edges) - 1; edge >= 0; edge--)
        this.add(edges.nodes[edge], this.radius + 1);
    this.radius++;
  }

  private add(cell: number, moveCount: number): void {
    if (this.moves.has(cell)) return;
    this.moves.set(cell, moveCount);
    this.queue.push(cell);
    this.first = Math.min(this.first, cell);
    this.last = Math.max(this.last, cell);
  }
}
