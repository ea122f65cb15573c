import { Edges } from '../graph/graph.js';
import type { DistanceField } from './distance-field.js';

/** Walks down a distance field. */
export class Descent {
  private readonly edges = new Edges();

  /** Where a cheapest move from a cell leads, even out of a wall: -1 if no move beats staying. */
  next(field: DistanceField, cell: number): number {
    const { graph, costs } = field;
    const { edges } = this;
    const inside = field.mayHold(cell);
    if (inside && !field.reach(cell, Infinity)) return -1;
    let best = -1;
    let least = Infinity;
    for (let edge = graph.successors(cell, edges) - 1; edge >= 0; edge--) {
      const next = edges.nodes[edge];
      const downhill = inside ? costs[next] > 0 && costs[next] < costs[cell] : field.reach(next, Infinity);
      if (!downhill || costs[next] + edges.costs[edge] > least) continue;
      best = next;
      least = costs[next] + edges.costs[edge];
    }
    return inside && least > costs[cell] ? -1 : best;
  }
}
