import { lowestBit } from '../grid/bits.js';
import { SIDES, STEP_X, STEP_Y } from '../grid/geometry.js';
import { type Bend, bendOffCorner, wrapsCorner } from './bend.js';
import { distanceBetween } from './points.js';
import type { Sweep } from './sweep.js';

interface Node {
  readonly bend: Bend;
  /** The straight distance to the goal. */
  readonly rest: number;
  /** The best route to here, and its length plus `rest`. Until there is one, those that it has to beat. */
  route: Bend[];
  estimate: number;
}

/**
 * The shortest route between the ends of a known one, if that is shorter than `limit`, or else the known one.
 * It is A* on the visibility graph of the few corners that so short a route could touch.
 */
export function shortestRoute(sweep: Sweep, known: Bend[], limit: number): Bend[] {
  const { graph, half } = sweep.space;
  const [from] = known;
  const to = known.at(-1)!;
  if (distanceBetween(from, to) >= limit) return known;
  const nodeAt = (bend: Bend): Node => ({
    bend,
    rest: distanceBetween(bend, to),
    route: known,
    estimate: limit,
  });
  const goal = nodeAt(to);
  const open = new Set([goal]);
  sweep.space.forEachNear({ x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }, limit / 2, (cell, x, y) => {
    if (!graph.isOpen(cell)) return;
    // A corner juts in on a diagonal that is barred, where the steps to both sides of it are not.
    const steps = graph.stepsFrom(cell);
    const sides = steps & SIDES;
    for (let rest = sides & ((sides >> 1) | (sides << 3)) & ~(steps >> 4); rest !== 0; rest &= rest - 1) {
      const diagonal = 4 + lowestBit(rest);
      const node = nodeAt(bendOffCorner(x, y, -STEP_X[diagonal], -STEP_Y[diagonal], half));
      if (distanceBetween(from, node.bend) + node.rest < limit) open.add(node);
    }
  });
  for (let here: Node = { bend: from, rest: 0, route: [from], estimate: 0 }; here !== goal;) {
    const { bend, route } = here;
    const before = route.at(-2);
    let best = goal;
    for (const next of open) {
      const estimate = here.estimate - here.rest + distanceBetween(bend, next.bend) + next.rest;
      // A shortest route bends only to wrap a corner, which is quicker to test than a line.
      const isBetter = estimate < next.estimate && (!before || wrapsCorner(before, bend, next.bend));
      if (isBetter && !sweep.hits(bend, next.bend)) {
        next.estimate = estimate;
        next.route = [...route, next.bend];
      }
      if (next.estimate < best.estimate) best = next;
    }
    open.delete(best);
    here = best;
  }
  return goal.route;
}
