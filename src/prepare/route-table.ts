import { Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Shape } from '../graph/rules.js';
import type { Route } from '../search/route.js';
import { contract } from './hierarchy/contraction.js';
import { hierarchyOf } from './hierarchy/hierarchy.js';
import { labelTop } from './hierarchy/labelling.js';
import { BYTES_A_NODE, meetingIn, type Place } from './hierarchy/meeting.js';
import { type Budget, type Network } from './network.js';
import { type Scale, scaleFor } from './scale.js';
import { within, type Work } from './work.js';

/** Contraction is given up if it proves this much harder than was foreseen. */
const MOST_OVERRUN = 2;

/** One way to make a map a network. */
export type NetworkOf = (baseline: MoverGraph, scale: Scale, budget: Budget) => Work<Network | undefined>;

/** Shortest paths on a map that has been contracted and labelled. Lengths are those of its scale. */
export interface RouteTable {
  readonly baseline: MoverGraph;
  readonly scale: Scale;
  /** How many nodes have labels. */
  readonly labelCount: number;
  readonly isEveryCell: boolean;
  readonly bytes: number;
  /** No path between two cells is shorter. */
  leastLength(from: number, to: number): number;
  /** Extends a route by a shortest path to `goal`, and returns its length: `Infinity` for none. */
  extend(route: Route, goal: number, shape: Shape): number;
  /** The length of a shortest path: `Infinity` for none. It is quickest while `from` is the same. */
  distance(from: Place, to: Place): number;
}

/** Gives nothing if that would take too much work or memory. */
export function* buildTable(
  baseline: MoverGraph,
  networkOf: NetworkOf,
  budget: Budget,
): Work<RouteTable | undefined> {
  const scale = scaleFor(baseline);
  const network = yield* networkOf(baseline, scale, budget);
  if (!network) return undefined;
  const order = yield* within(MOST_OVERRUN * budget.work, contract(network));
  if (!order) return undefined;
  const { access } = network;
  const { isEveryCell, isClear } = access;
  const queryBytes = access.bytes + BYTES_A_NODE * order.length;
  const hierarchy = yield* hierarchyOf(baseline, network, order, budget.bytes - queryBytes);
  const bytes = queryBytes + hierarchy.bytes;
  if (bytes > budget.bytes) return undefined;
  const labels = yield* labelTop(hierarchy, order.length, budget.bytes - bytes);
  const meeting = meetingIn(hierarchy, labels, access);
  const metric = Metric.ofWalks(baseline.geometry, baseline.rules);
  const hasLinks = baseline.terrain.links.size > 0;

  return {
    baseline,
    scale,
    labelCount: labels.count,
    isEveryCell,
    bytes: bytes + labels.bytes,

    leastLength: (from, to) => (hasLinks ? 0 : scale.straight * metric.between(from, to)),

    extend(route, goal, shape) {
      const start = route.end;
      if (start === goal) return 0;
      if (isClear(start, goal)) {
        route.addLeg(goal);
        return scale.legLength(start, goal);
      }
      const path = meeting.pathBetween(start, goal);
      if (!path) return Infinity;
      const first = hierarchy.cells[path.nodes[0]];
      if (first !== start) route.addLeg(first);
      // A line is drawn afresh anyway.
      hierarchy.draw(path.nodes, isEveryCell && shape !== 'line').extend(route);
      if (route.end !== goal) route.addLeg(goal);
      return path.length;
    },

    distance(from, to) {
      if (from.cell === to.cell) return 0;
      if (isClear(from.cell, to.cell)) return scale.legLength(from.cell, to.cell);
      return meeting.distance(from, to);
    },
  };
}
