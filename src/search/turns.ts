import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { opposite, SIDES } from '../grid/geometry.js';
import type { AStar } from './a-star.js';
import type { CellSuccessors } from './cell-search.js';

/**
 * Successors when turning costs. A node is a cell and the axis along which it was entered: no cheapest path
 * steps straight back, so the two ways along an axis need not be told apart. The start and the far end of a
 * link are entered along every axis.
 */
export class Turns implements CellSuccessors {
  readonly nodeBits: number;
  readonly bucketsPerUnit = 128;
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
    const { current, g, arrival } = search;
    const cell = current >> this.nodeBits;
    const least = this.leastAt(search, cell);
    // The cheapest node of a cell does its turning, which is as good as a node that is a whole turn more expensive.
    if (g === least || arrival === LINK) this.goAnyWay(search, cell);
    else if (g < least + this.turnCost) this.goStraight(search, cell);
  }

  private goAnyWay(search: AStar, cell: number): void {
    const { nodeBits, edges } = this;
    const { g, arrival } = search;
    for (let edge = this.graph.successors(cell, edges) - 1; edge >= 0; edge--) {
      const first = edges.nodes[edge] << nodeBits;
      const direction = edges.directions[edge];
      const cost = g + edges.costs[edge];
      if (direction === LINK) {
        for (let node = first; node < first + (1 << nodeBits); node++) search.relax(node, cost, LINK);
      } else if (direction === arrival || arrival === LINK) {
        search.relax(first + axisOf(direction), cost, direction);
      } else if (direction !== opposite(arrival) && cost < this.leastAt(search, edges.nodes[edge])) {
        search.relax(first + axisOf(direction), cost + this.turnCost, direction);
      }
    }
  }

  private goStraight(search: AStar, cell: number): void {
    const { graph } = this;
    const { g, arrival } = search;
    if (!graph.canStep(cell, arrival)) return;
    const next = graph.geometry.neighbor(cell, arrival);
    const cost = g + graph.stepCost(cell, next, arrival);
    if (cost < this.leastAt(search, next) + this.turnCost)
      search.relax((next << this.nodeBits) + axisOf(arrival), cost, arrival);
  }

  private leastAt({ nodes }: AStar, cell: number): number {
    return nodes.leastCostTo(cell << this.nodeBits, 1 << this.nodeBits);
  }
}

function axisOf(direction: number): number {
  return (direction & 1) | ((direction >> 2) << 1);
}
