import { ALL_DIRECTIONS } from '../grid/geometry.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { Heap } from '../search/heap.js';
import { CornerGraph } from './corner-graph.js';
import { Corners } from './corners.js';
import { GOAL, HubLabels, START } from './hub-labels.js';
import { labelCorners } from './hub-order.js';
import { Legs } from './legs.js';
import type { Rays } from './rays.js';

/** Three sets of rays, the steps and the corners' numbers. */
const BYTES_A_CELL = 27;
const MOST_BYTES_A_CELL = 91;
/** An entry of a label takes 18, and brings at most a quarter of an edge and a sixteenth of a corner. */
const BYTES_AN_ENTRY = 22.25;
const ENTRIES_AN_EDGE = 4;
/** Labels are hardly ever shorter, so a map with more corners than this allows is not worth trying. */
const ENTRIES_A_CORNER = 16;
/** In reads of a label. A breadth-first flood costs about one of them for each open cell. */
const WORK_AN_OPEN_CELL = 1400;
/** However large the map, building takes no more than some seconds and a few hundred megabytes. */
const MOST_CORNERS = 2 ** 16;
const MOST_ENTRIES = 2 ** 22;
const MOST_WORK = 2 ** 31;

/** A cell with a label of its own, which makes the distance to it quick to read. */
export interface Spot {
  readonly cell: number;
  readonly label: readonly number[];
}

/**
 * Shortest paths on the map as it once was, with every open cell costing 1.
 *
 * A path that leads early and is more than one leg begins with a piece to a corner that the rays ahead of
 * the start find. Either one more leg ends it, or it follows edges of the corner graph to a corner that the
 * rays behind the goal find. The labels give the shortest way between any two corners.
 */
export class Routes {
  readonly legs: Legs;
  /** The legal steps that each cell had. A wall had none. */
  readonly steps: Uint8Array;
  private readonly labels: HubLabels;
  private readonly ahead: Rays;
  private readonly behind: Rays;
  /** These also find the corners that can only be the first of a path, so one more leg needs no check. */
  private readonly allBehind: Rays;
  private readonly heap = new Heap();

  private constructor(corners: Corners, ahead: Rays, legs: Legs, labels: HubLabels) {
    this.legs = legs;
    this.steps = corners.steps;
    this.labels = labels;
    this.ahead = ahead;
    this.behind = corners.raysBehind(corners.sequels);
    this.allBehind = corners.raysBehind(corners.departures);
  }

  /** Gives nothing if the labels would take too much time or memory. */
  static build(mover: MoverGraph): Routes | undefined {
    const spareBytes = (MOST_BYTES_A_CELL - BYTES_A_CELL) * mover.geometry.cellCount;
    const mostEntries = Math.min(spareBytes / BYTES_AN_ENTRY, MOST_ENTRIES);
    const mostCorners = Math.min(mostEntries / ENTRIES_A_CORNER, MOST_CORNERS);
    const corners = new Corners(mover, mostCorners);
    if (corners.cells.length > mostCorners) return undefined;
    const legs = new Legs(mover);
    const ahead = corners.raysAhead();
    const graph = new CornerGraph(corners, ahead, legs, mostEntries / ENTRIES_AN_EDGE);
    const mostWork = Math.min(WORK_AN_OPEN_CELL * corners.openCount, MOST_WORK);
    const labelling = graph.complete ? labelCorners(graph, mostEntries, mostWork) : undefined;
    return labelling && new Routes(corners, ahead, legs, new HubLabels(labelling));
  }

  get bytes(): number {
    return BYTES_A_CELL * this.steps.length + this.labels.bytes;
  }

  /** Adds the waypoints after `start` of a shortest path, and returns its length: `Infinity` for none. */
  find(start: number, goal: number, waypoints: number[]): number {
    const length = this.findCorners(start, goal, waypoints);
    waypoints.push(goal);
    return length;
  }

  spotAt(cell: number): Spot {
    this.reachAll(GOAL, this.allBehind, cell, cell, Infinity);
    return { cell, label: this.labels.saveGoal() };
  }

  /** A distance may be too long if no path to `onward` by way of that spot is shorter than `limit`. */
  distances(from: number, spots: readonly Spot[], onward = from, limit = Infinity): number[] {
    const { legs, labels, steps } = this;
    this.reachAll(START, this.ahead, from, onward, limit);
    return spots.map(({ cell, label }) =>
      legs.isClear(steps, from, cell) ? legs.length(from, cell) : labels.distanceTo(label),
    );
  }

  private findCorners(start: number, goal: number, waypoints: number[]): number {
    const { legs, labels, heap, steps } = this;
    if (legs.isClear(steps, start, goal)) return legs.length(start, goal);
    labels.clear();
    heap.size = 0;
    for (let end = START; end <= GOAL; end++) {
      const rays = end === START ? this.ahead : this.behind;
      for (let at = rays.cast(end === START ? start : goal, ALL_DIRECTIONS) - 1; at >= 0; at--) {
        const cell = rays.found[at];
        heap.push(2 * cell + end, legs.length(start, cell) + legs.length(cell, goal), 0);
      }
    }
    // No path through a corner is shorter than its key, so most of those that lie aside are never read.
    while (heap.size > 0 && heap.leastKey < labels.shortest) {
      const key = heap.leastKey;
      const item = heap.pop();
      const cell = item >> 1;
      const end = item & 1;
      if (end === START && legs.isClear(steps, cell, goal)) {
        waypoints.push(cell);
        return key;
      }
      labels.reach(end, cell, legs.length(cell, end === START ? start : goal));
    }
    if (labels.shortest < Infinity) labels.trace(waypoints);
    return labels.shortest;
  }

  private reachAll(end: number, rays: Rays, from: number, onward: number, limit: number): void {
    const { legs, labels } = this;
    labels.clear();
    for (let at = rays.cast(from, ALL_DIRECTIONS) - 1; at >= 0; at--) {
      const cell = rays.found[at];
      const lead = legs.length(from, cell);
      if (lead + legs.length(cell, onward) < limit) labels.reach(end, cell, lead);
    }
  }
}
