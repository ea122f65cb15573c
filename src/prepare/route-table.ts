import { Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Route } from '../search/route.js';
import { clearLeg } from '../search/straight-line.js';
import { type Core, GOAL, NO_WAY, type PointGraph, type Shrinker, START } from './core.js';
import { Hierarchy } from './contraction/hierarchy.js';
import { straighten } from './contraction/straighten.js';
import { HubLabels } from './hub-labels/hub-labels.js';
import { labelPoints } from './hub-labels/hub-order.js';
import { Legs } from './legs.js';
import { itemBytes } from './lists.js';
import { addToRoute, addWayBack } from './runs.js';
import type { Work } from './work.js';

/** At an effort of 1 it leaves room for four landmarks. */
const BYTES_A_CELL = 102;
/** Each further effort of 1 adds this much. */
const MORE_BYTES_A_CELL = 28;

/** Shortest paths on a map that has been shrunk to a core and labelled. Lengths are in units of the core. */
export class RouteTable {
  readonly baseline: MoverGraph;
  readonly core: Core;
  readonly pointCount: number;
  readonly bytes: number;
  readonly legs: Legs;
  private readonly labels: HubLabels;
  private readonly metric: Metric;
  /** Whether no way is shorter than a leg. */
  private readonly isFlat: boolean;

  private constructor(baseline: MoverGraph, core: Core, graph: PointGraph, labels: HubLabels) {
    this.baseline = baseline;
    this.core = core;
    this.pointCount = graph.points.length;
    this.bytes = core.bytes + labels.bytes;
    this.legs = new Legs(baseline);
    this.labels = labels;
    this.metric = Metric.ofWalks(baseline.geometry, baseline.rules);
    this.isFlat = baseline.geometry.flat && baseline.terrain.links.size === 0;
  }

  /** Gives nothing if that would take too much work or memory. */
  static *build(baseline: MoverGraph, effort: number, shrinker: Shrinker): Work<RouteTable | undefined> {
    const { cellCount } = baseline.geometry;
    const bytes =
      cellCount * Math.min(effort * BYTES_A_CELL, BYTES_A_CELL + (effort - 1) * MORE_BYTES_A_CELL);
    const budget = { work: effort * shrinker.mostWork(cellCount), bytes };
    const job = shrinker.shrink(baseline, budget, function* (core, graph) {
      const labelling = yield* labelPoints(graph, bytes - core.bytes, itemBytes(core.isExact));
      return labelling && new RouteTable(baseline, core, graph, yield* HubLabels.of(labelling));
    });
    while (budget.work > 0) {
      const step = job.next();
      if (step.done) return step.value;
      budget.work -= step.value;
      yield step.value;
    }
    return undefined;
  }

  /** No path between two cells is shorter. */
  leastLength(from: number, to: number): number {
    if (this.isFlat) return this.legs.length(from, to);
    return this.baseline.terrain.links.size === 0 ? this.metric.between(from, to) : 0;
  }

  /** Extends a route by a shortest path to `goal`, and returns its length: `Infinity` for none. */
  extend(route: Route, goal: number): number {
    const { core, labels } = this;
    const start = route.end;
    if (this.isClear(start, goal)) {
      route.addLeg(goal);
      return this.legs.length(start, goal);
    }
    this.measureFrom(START, start);
    const length = this.meet(goal, NO_WAY);
    if (length === Infinity) return length;
    const runs = addWayBack(labels.runsFrom(START, core), labels.runsFrom(GOAL, core), goal);
    const { geometry } = this.baseline;
    const hasJogs = core instanceof Hierarchy && geometry.flat;
    addToRoute(route, hasJogs ? straighten(this.baseline, start, runs) : runs, geometry);
    return length;
  }

  /** Sets the cell at one end of the paths that `distanceOf` measures, until the next call or `extend`. */
  measureFrom(end: number, source: number): void {
    this.labels.restart(end, source);
    this.core.approach(end, source, this.labels);
  }

  /** With a cell at the other end. It may give `Infinity` for a distance of `limit` or more, and is then quicker. */
  distanceOf(cell: number, limit: number): number {
    const { source, sourceEnd } = this.labels;
    const isClear = sourceEnd === START ? this.isClear(source, cell) : this.isClear(cell, source);
    return isClear ? this.legs.length(source, cell) : this.meet(cell, limit);
  }

  private isClear(start: number, goal: number): boolean {
    return this.isFlat && clearLeg(this.baseline, start, goal, this.core.unit) !== undefined;
  }

  private meet(cell: number, limit: number): number {
    const { labels } = this;
    // A whole number comes back unchanged from sums with lengths, and so cannot pass for a meeting.
    const longest = Math.min(Math.ceil(limit), NO_WAY / 2);
    labels.shortest = longest;
    this.core.approach(1 - labels.sourceEnd, cell, labels);
    return labels.shortest < longest ? labels.shortest : Infinity;
  }
}
