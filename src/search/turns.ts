import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { SIDES } from '../grid/geometry.js';
import type { AStar } from './a-star.js';
import type { CellSuccessors } from './cell-search.js';

/**
 * Successors when turning costs. A node is a cell and the axis along which it was entered: no cheapest path
 * steps straight back, so the two ways along an axis need not be told apart. The start and the far end of a
 * link are entered along every axis.
 */
export class Turns implements CellSuccessors {
  readonly nodeBits: number;
  readonly bucketsPerUnit = 32;
  readonly leaps = false;
  private readonly graph: MoverGraph;
  private readonly turnCost: number;
  private readonly edges = new Edges();

  constructor(graph: MoverGraph, turnCost: number) {
    this.nodeBits = graph.rules.directions === SIDES ? 1 : 2;
    this.graph = graph;
    this.turnCost = turnCost;
  }

  expand(search: AStar): void {
    const { nodeBits, turnCost, edges } = this;
    const { current, g } = search;
    const cell = current >> nodeBits;
    const least = this.leastAt(search, cell);
    // The cheapest node of a cell can turn to any axis, which is as good as a node that is a turn dearer.
    if (g > least && g >= least + turnCost) return;
    for (let edge = this.graph.successors(cell, edges) - 1; edge >= 0; edge--) {
      const first = edges.nodes[edge] << nodeBits;
      const direction = edges.directions[edge];
      const cost = g + edges.costs[edge];
      const axis = (direction & 1) | ((direction >> 2) << 1);
      if (direction === LINK) {
        for (let node = first; node < first + (1 << nodeBits); node++) search.relax(node, cost, LINK);
      } else if ((cell << nodeBits) + axis === current || search.arrival === LINK) {
        search.relax(first + axis, cost, direction);
      } else if (g === least && cost < this.leastAt(search, edges.nodes[edge])) {
        search.relax(first + axis, cost + turnCost, direction);
      }
    }
  }

  private leastAt({ nodes }: AStar, cell: number): number {
    let least = Infinity;
    for (let node = cell << this.nodeBits; node >> this.nodeBits === cell; node++) {
      const cost = nodes.costTo(node);
      if (cost < least) least = cost;
    }
    return least;
  }
}
