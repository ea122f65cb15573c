import { listOf, opposites } from '../../search/forced-turns.js';
import { GOAL, type PointGraph, START } from '../core.js';
import type { Legs } from '../legs.js';
import { emptyLists, pack, putEdge } from '../lists.js';
import { addWayBack, runTo } from '../runs.js';
import { repeat, type Work } from '../work.js';
import type { JumpPoints } from './jump-points.js';
import type { Rays } from './rays.js';

/** In expansions, for one find of a ray. */
const WORK_A_FIND = 3;
/** An edge's tag: whether its leg begins at its own point, or at its target. */
const OUTWARD = 0;
const INWARD = 1;

/** The pieces of path between jump points (Harabor et al., 2019), each usable both ways. Nothing if they pass `mostEdges`.
 * It notes in `onward`, by end and point, the finds from which a path can go on to another point.
 */
export function* linkJumpPoints(
  points: JumpPoints,
  ahead: Rays,
  legs: Legs,
  mostEdges: number,
  onward: Uint8Array[],
): Work<PointGraph | undefined> {
  const { cells, departures } = points;
  const lists = yield* emptyLists(cells.length);
  const found: number[] = [];
  let edgeCount = 0;
  yield* repeat(
    (point) => point < cells.length && edgeCount <= mostEdges,
    (point) => {
      const from = cells[point];
      const count = ahead.cast(from, found);
      let exits = 0;
      for (let at = 0; at < count; at++) {
        const target = found[at] >> 3;
        const exit = legs.elbow(from, cells[target]) === from ? legs.rest : legs.lead;
        if (((departures[from] >> exit) & 1) === 0) continue;
        exits |= 1 << exit;
        onward[GOAL][target] |= opposites(points.waysOn(cells[target], found[at] & 7));
        const length = legs.length(from, cells[target]);
        edgeCount += putEdge(lists[point], target, length, OUTWARD);
        edgeCount += putEdge(lists[target], point, length, INWARD);
      }
      for (const arrival of listOf(points.arrivals[from]))
        if (points.waysOn(from, arrival) & exits) onward[START][point] |= 1 << arrival;
      return WORK_A_FIND * count;
    },
  );
  if (edgeCount > mostEdges) return undefined;
  const edges = yield* pack(lists);
  const wayBack = (_: number, point: number, edge: number): number[] => {
    const target = cells[edges.targets[edge]];
    if (edges.tags[edge] === INWARD) return runsOf(legs, target, cells[point]);
    return addWayBack([], runsOf(legs, cells[point], target), cells[point]);
  };
  return { points: [...cells.keys()], edges: [edges], wayBack };
}

function runsOf(legs: Legs, from: number, to: number): number[] {
  const elbow = legs.elbow(from, to);
  const runs = elbow === from ? [] : [runTo(elbow, legs.lead)];
  if (elbow !== to) runs.push(runTo(to, legs.rest));
  return runs;
}
