import type { MoverGraph } from '../../graph/mover-graph.js';
import { opposite } from '../../grid/geometry.js';
import { listOf, opposites } from '../../search/forced-turns.js';
import { emptyLists, putEdge } from '../lists.js';
import { type Access, addTrail, type Budget, GOAL, type Network, START } from '../network.js';
import { headingOf, runsOfLeg, stepsOf } from '../../search/runs.js';
import type { Scale } from '../scale.js';
import { repeat, type Work } from '../work.js';
import { findJumpPoints, type JumpPoints } from './jump-points.js';
import { type Rays, traceRays } from './rays.js';

/** In expansions, for one find of a ray. */
const WORK_A_FIND = 3;
/** Contraction takes about this much for each pair of edges at a node. That tells early when there will be no table. */
const WORK_A_PAIR = 7;

/**
 * A flat map of walls and even ground, with a node for each jump point and an edge for each piece of path between
 * two (Harabor et al., 2019), usable both ways. Nothing if its table will not fit.
 */
export function* jumpNetwork(baseline: MoverGraph, scale: Scale, budget: Budget): Work<Network | undefined> {
  const points = yield* findJumpPoints(baseline);
  if (!points) return undefined;
  const { cells, departures } = points;
  const rays = [yield* traceRays(points, false), yield* traceRays(points, true)];
  const { access, onward } = accessTo(points, rays, scale);
  const edges = yield* emptyLists(cells.length);
  const trails: number[] = [];
  const found: number[] = [];
  let work = 0;
  yield* repeat(
    (point) => point < cells.length && work <= budget.work,
    (point) => {
      const from = cells[point];
      const count = rays[START].cast(from, found);
      let exits = 0;
      let degree = 0;
      for (let at = 0; at < count; at++) {
        const target = found[at] >> 3;
        const runs = runsOfLeg(baseline, from, cells[target]).filter(stepsOf);
        const exit = 1 << headingOf(runs[0]);
        if ((departures[from] & exit) === 0) continue;
        exits |= exit;
        onward[GOAL][target] |= opposites(points.waysOn(cells[target], found[at] & 7));
        const length = scale.legLength(from, cells[target]);
        putEdge(edges[point], target, length, addTrail(trails, runs));
        putEdge(edges[target], point, length, addTrail(trails, runs.map(opposite).reverse()));
        degree++;
      }
      for (const arrival of listOf(points.arrivals[from]))
        if (points.waysOn(from, arrival) & exits) onward[START][point] |= 1 << arrival;
      work += WORK_A_PAIR * degree * degree;
      return WORK_A_FIND * count;
    },
  );
  return work > budget.work
    ? undefined
    : { nodes: [...cells.keys()], edges: [edges], trails, access, cellOf: (point) => cells[point] };
}

/**
 * A path that leads early and is more than one leg begins with a piece to a jump point that the rays ahead of
 * the start find, and ends with a piece from one that the rays behind the goal find.
 */
function accessTo(
  { graph, cells, steps }: JumpPoints,
  rays: readonly Rays[],
  scale: Scale,
): { access: Access; onward: Uint8Array[] } {
  // By end and point: the finds from which a path can go on to another point.
  const onward = rays.map(() => new Uint8Array(cells.length));
  const found: number[] = [];
  const access: Access = {
    bytes: rays[START].bytes + rays[GOAL].bytes + steps.length + 10 * cells.length,
    isEveryCell: false,
    isClear(cell, goal) {
      for (const run of runsOfLeg(graph, cell, goal)) {
        const offset = graph.geometry.offsets[headingOf(run)];
        const step = 1 << headingOf(run);
        for (let left = stepsOf(run); left > 0; left--, cell += offset)
          if ((steps[cell] & step) === 0) return false;
      }
      return true;
    },
    approach(end, cell, question) {
      const { source } = question;
      const count = rays[end].cast(cell, found);
      for (let at = 0; at < count; at++) {
        const point = found[at] >> 3;
        const lead = scale.legLength(cell, cells[point]);
        // No path through a point is shorter than on an empty map, so many that lie aside are never read.
        if (cell === source || lead + scale.legLength(cells[point], source) < question.shortest)
          question.enter(end, point, lead, ((onward[end][point] >> (found[at] & 7)) & 1) === 1);
      }
    },
  };
  return { access, onward };
}
