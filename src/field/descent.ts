import { LINK } from '../graph/graph.js';
import { Course } from '../shape/course.js';
import { tieLimit } from '../shape/ties.js';
import type { DistanceField } from './distance-field.js';

/**
 * Where a cheapest move down a field leads from a cell, even out of a wall: -1 if no move beats staying. It leads to a
 * cell that costs less, whose cost is therefore final, so the way never depends on how far the field has spread.
 *
 * The mover's shape breaks ties, and `'line'` needs an `aim` for that: the cell that the walker is heading for, or
 * else -1. A crowd that lists moves for itself gathers the free steps within `tieLimit` into a mask of directions,
 * and gives that to each walker's `Course.choose`.
 */
export function stepDown(field: DistanceField, cell: number, aim = -1, course = new Course()): number {
  const { graph, costs, exits } = field;
  const inside = field.mayHold(cell);
  if (inside && !field.reach(cell, Infinity)) return -1;
  const count = graph.successors(cell, exits);
  let least = Infinity;
  for (let edge = 0; edge < count; edge++) {
    const next = exits.nodes[edge];
    const downhill = inside ? costs[next] > 0 && costs[next] < costs[cell] : field.reach(next, Infinity);
    exits.costs[edge] = downhill ? costs[next] + exits.costs[edge] : Infinity;
    least = Math.min(least, exits.costs[edge]);
  }
  if (least === Infinity || (inside && least > costs[cell])) return -1;

  const limit = tieLimit(least, graph.cheapest);
  let ties = 0;
  for (let edge = 0; edge < count; edge++) {
    if (exits.costs[edge] > limit) continue;
    // Links are listed last, so one is taken only where no step is as cheap.
    if (exits.directions[edge] !== LINK) ties |= 1 << exits.directions[edge];
    else if (ties === 0) return exits.nodes[edge];
  }
  return graph.geometry.neighbor(cell, course.choose(graph, cell, ties, aim));
}
