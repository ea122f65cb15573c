import { Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Route } from '../search/route.js';
import { clearLeg } from '../search/straight-line.js';
import { contract } from './hierarchy/contraction.js';
import { Hierarchy } from './hierarchy/hierarchy.js';
import { labelTop } from './hierarchy/labelling.js';
import { BYTES_A_NODE, Meeting } from './hierarchy/meeting.js';
import { type Budget, type Network, NO_WAY, START } from './network.js';
import { addToRoute } from './runs.js';
import { Scale } from './scale.js';
import { straighten } from './straighten.js';
import { within, type Work } from './work.js';

/** A node at the top gets trails for each so many bytes that the table may take. */
const BYTES_A_TOP_NODE = 12_000;
/** Contracting with no haste takes about this many times the work. */
const WORK_OF_CARE = 3;
/** Contraction is given up if it proves this much harder than was foreseen. */
const MOST_OVERRUN = 2;

/** One way to make a map a network. */
export type NetworkOf = (baseline: MoverGraph, scale: Scale, budget: Budget) => Work<Network | undefined>;

/** What one cell has at an end of its paths: each hub, and then the length of the way there. */
export type Label = readonly number[];

/** Shortest paths on a map that has been contracted and labelled. Lengths are those of its scale. */
export interface RouteTable {
  readonly scale: Scale;
  /** How many nodes have labels. */
  readonly labelCount: number;
  readonly isEveryCell: boolean;
  readonly bytes: number;
  /** No path between two cells is shorter. */
  leastLength(from: number, to: number): number;
  /** Extends a route by a shortest path to `goal`, and returns its length: `Infinity` for none. */
  extend(route: Route, goal: number): number;
  /** For a cell that will be measured often. */
  labelOf(end: number, cell: number): Label;
  /** Measures between a cell at one end and any other, given its label for the other end. It lasts until the next call. */
  measureFrom(end: number, source: number): (cell: number, label: Label) => number;
}

/** Gives nothing if that would take too much work or memory. */
export function* buildTable(
  baseline: MoverGraph,
  networkOf: NetworkOf,
  budget: Budget,
): Work<RouteTable | undefined> {
  const scale = new Scale(baseline);
  const network = yield* networkOf(baseline, scale, budget);
  if (network === undefined) return undefined;
  const haste = Number(WORK_OF_CARE * network.work > budget.work);
  const order = yield* within(MOST_OVERRUN * budget.work, contract(network, haste));
  if (order === undefined) return undefined;
  const nodeCount = order.length;
  const topCount = Math.min(nodeCount, Math.floor(budget.bytes / BYTES_A_TOP_NODE));
  const hierarchy = yield* Hierarchy.of(baseline, network, order, topCount);
  const { access } = network;
  const bytes = access.bytes + hierarchy.bytes + BYTES_A_NODE * nodeCount;
  if (bytes > budget.bytes) return undefined;
  const labels = yield* labelTop(hierarchy, order, budget.bytes - bytes);
  const meeting = new Meeting(hierarchy, labels, access, nodeCount);
  const { isEveryCell } = access;
  const { geometry, rules, terrain } = baseline;
  const metric = Metric.ofWalks(geometry, rules);
  const hasLinks = terrain.links.size > 0;
  // Whether no way is shorter than a leg.
  const isFlat = geometry.flat && !hasLinks;
  const isClear = (start: number, goal: number): boolean =>
    isFlat && clearLeg(baseline, start, goal, baseline.cheapest) !== undefined;

  return {
    scale,
    labelCount: labels.count,
    isEveryCell,
    bytes: bytes + labels.bytes,

    leastLength: (from, to) => (hasLinks ? 0 : scale.straight * metric.between(from, to)),

    extend(route, goal) {
      const start = route.end;
      if (start === goal) return 0;
      if (isClear(start, goal)) {
        route.addLeg(goal);
        return scale.legLength(start, goal);
      }
      const nodes = meeting.pathBetween(start, goal);
      if (nodes === undefined) return Infinity;
      const first = access.cellOf(nodes[0]);
      const runs = hierarchy.runsAlong(nodes);
      if (first !== start) route.addLeg(first);
      addToRoute(route, isEveryCell ? straighten(baseline, first, runs) : runs, geometry);
      if (route.end !== goal) route.addLeg(goal);
      return meeting.shortest;
    },

    labelOf(end, cell) {
      const { ways } = meeting;
      meeting.restart(end, cell);
      return ways.hubs.slice(0, ways.size).flatMap((hub) => [hub, ways.lengths[hub]]);
    },

    measureFrom(end, source) {
      const { lengths } = meeting.ways;
      meeting.restart(end, source);
      return (cell, label) => {
        if (cell === source) return 0;
        if (end === START ? isClear(source, cell) : isClear(cell, source))
          return scale.legLength(source, cell);
        let shortest = NO_WAY;
        for (let at = 0; at < label.length; at += 2)
          shortest = Math.min(shortest, lengths[label[at]] + label[at + 1]);
        return shortest < NO_WAY / 2 ? shortest : Infinity;
      };
    },
  };
}
