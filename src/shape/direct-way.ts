import type { Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { lowestBit } from '../grid/bits.js';
import type { Route } from '../search/route.js';
import { Course } from './course.js';
import { isTie, tieLimit } from './ties.js';

/**
 * The cells that a walker with a `Course` would pass on an empty map, if they are clear and cost what the route
 * does. Fields and monsters steer by a `Course` too, so on open ground all take one path.
 */
export function directWay(
  graph: MoverGraph,
  route: Route,
  metric: Metric,
  turnCost: number,
): number[] | undefined {
  const { geometry, rules, world } = graph;
  const start = route.waypoints[0];
  const end = route.end;
  const price = graph.costAt(end);
  const { stepU, stepV } = world.compass;
  let { u, v } = world.compass.measure(start, end);
  // Where turns cost, a line would add some.
  const aim = turnCost > 0 ? -1 : end;
  const course = new Course();
  const cells = [start];
  let cost = 0;
  let heading = -1;
  // The directions that lead on with no detour. One that has stopped doing so never does again.
  let onward = rules.directions;
  for (let cell = start; cell !== end;) {
    const longest = tieLimit(metric.apart(u, v), 1);
    let ties = 0;
    for (let rest = onward; rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const length = graph.lengthOf(direction) + metric.apart(u - stepU[direction], v - stepV[direction]);
      if (length > longest) onward ^= 1 << direction;
      else if (geometry.neighbor(cell, direction) >= 0) ties |= 1 << direction;
    }
    if (ties === 0) return undefined;
    const direction = course.choose(graph, cell, ties, aim);
    const next = geometry.neighbor(cell, direction);
    if (!graph.canStep(cell, direction) || graph.costAt(next) !== price) return undefined;
    cost += graph.stepCost(cell, next, direction);
    if (heading >= 0 && direction !== heading) cost += turnCost;
    heading = direction;
    u -= stepU[direction];
    v -= stepV[direction];
    cells.push(next);
    cell = next;
  }
  return isTie(cost, route.cost, price) ? cells : undefined;
}
