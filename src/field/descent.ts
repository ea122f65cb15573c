import { Edges, LINK } from '../graph/graph.js';
import { Course } from '../shape/course.js';
import { tieLimit } from '../shape/ties.js';
import type { DistanceField } from './distance-field.js';

/**
 * Walks down a distance field. A cheapest move leads to a cell that costs less, whose cost is therefore
 * final, so the way never depends on how far the field has spread.
 *
 * A crowd that lists moves for itself gathers the free steps within `tieLimit` into a mask of directions,
 * and gives that to each walker's `Course.choose`.
 */
export class Descent {
  private readonly edges = new Edges();

  /**
   * Where a cheapest move from a cell leads, even out of a wall: -1 if no move beats staying. The mover's shape
   * breaks ties, and `'line'` needs an `aim` for that: the cell that the walker is heading for, or else -1.
   */
  next(field: DistanceField, cell: number, aim = -1, course = new Course()): number {
    const { graph, costs } = field;
    const { edges } = this;
    const inside = field.mayHold(cell);
    if (inside && !field.reach(cell, Infinity)) return -1;
    const count = graph.successors(cell, edges);
    let least = Infinity;
    for (let edge = 0; edge < count; edge++) {
      const next = edges.nodes[edge];
      const downhill = inside ? costs[next] > 0 && costs[next] < costs[cell] : field.reach(next, Infinity);
      edges.costs[edge] = downhill ? costs[next] + edges.costs[edge] : Infinity;
      least = Math.min(least, edges.costs[edge]);
    }
    if (least === Infinity || (inside && least > costs[cell])) return -1;

    const limit = tieLimit(least, graph.cheapest);
    let ties = 0;
    for (let edge = 0; edge < count; edge++) {
      if (edges.costs[edge] > limit) continue;
      // Links are listed last, so one is taken only where no step is as cheap.
      if (edges.directions[edge] !== LINK) ties |= 1 << edges.directions[edge];
      else if (ties === 0) return edges.nodes[edge];
    }
    return graph.geometry.neighbor(cell, course.choose(graph, cell, ties, aim));
  }
}
