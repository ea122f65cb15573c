import type { MoverGraph } from '../../graph/mover-graph.js';
import { listOf, opposites } from '../../search/forced-turns.js';
import type { Work } from '../work.js';
import { HubLabels, NO_WAY } from './hub-labels.js';
import { labelPoints } from './hub-order.js';
import { JumpPointGraph } from './jump-point-graph.js';
import { JumpPoints } from './jump-points.js';
import { Legs } from './legs.js';
import { Rays } from './rays.js';

/** It leaves room for four landmarks. */
const MOST_BYTES_A_CELL = 102;
/** An entry of a label takes 22, and brings at most a quarter of an edge and a sixteenth of a point. */
const BYTES_AN_ENTRY = 27;
const ENTRIES_AN_EDGE = 4;
/** Labels are hardly ever shorter, so a map with more points than this allows is not worth trying. */
const ENTRIES_A_POINT = 16;
/** In reads of a label. A breadth-first flood costs about one of them for each open cell. */
const WORK_AN_OPEN_CELL = 1400;
/** However large the map, building takes no more than some seconds and a few hundred megabytes. */
const MOST_POINTS = 2 ** 16;
const MOST_ENTRIES = 2 ** 22;
const MOST_WORK = 2 ** 31;

const START = 0;
const GOAL = 1;

/**
 * Shortest paths on a map of walls and even ground, with lengths in steps.
 *
 * A path that leads early and is more than one leg begins with a piece to a jump point that the rays ahead of
 * the start find, and ends with a piece from one that the rays behind the goal find. The labels give the
 * shortest way between any two points.
 */
export class RouteTable {
  readonly legs: Legs;
  readonly pointCount: number;
  private readonly steps: Uint8Array;
  private readonly cells: readonly number[];
  private readonly labels: HubLabels;
  /** By end. */
  private readonly rays: Rays[];
  /** By end and point: the finds from which a path can go on to another point. Reading less of the rest saves 5%. */
  private readonly onward: Uint8Array[];
  private readonly found: number[] = [];
  private source = 0;

  private constructor(points: JumpPoints, rays: Rays[], graph: JumpPointGraph, labels: HubLabels) {
    this.legs = new Legs(points.graph);
    this.pointCount = graph.count;
    this.steps = points.steps;
    this.cells = points.cells;
    this.labels = labels;
    this.rays = rays;
    const arrivals = graph.exits.map((exits, point) => {
      const cell = points.cells[point];
      let onward = 0;
      for (const arrival of listOf(points.arrivals[cell]))
        if (points.waysOn(cell, arrival) & exits) onward |= 1 << arrival;
      return onward;
    });
    this.onward = [arrivals, graph.sequels.map(opposites)];
  }

  /** Gives nothing if the labels would take too much time or memory. */
  static *build(baseline: MoverGraph, effort: number): Work<RouteTable | undefined> {
    const entriesIn = (bytes: number): number => Math.min(bytes / BYTES_AN_ENTRY, MOST_ENTRIES);
    const { cellCount } = baseline.geometry;
    const room = (MOST_BYTES_A_CELL - 1) * cellCount;
    const mostPoints = Math.min(entriesIn(room - 32 * cellCount) / ENTRIES_A_POINT, MOST_POINTS);
    const points = new JumpPoints(baseline, mostPoints);
    if (points.cells.length > mostPoints) return undefined;
    const rays = [new Rays(points, false), new Rays(points, true)];
    const mostEntries = entriesIn(room - rays[START].bytes - rays[GOAL].bytes);
    const graph = new JumpPointGraph(points, rays[START], new Legs(baseline), mostEntries / ENTRIES_AN_EDGE);
    const mostWork = effort * Math.min(WORK_AN_OPEN_CELL * points.openCount, MOST_WORK);
    const labelling = graph.complete ? yield* labelPoints(graph, mostEntries, mostWork) : undefined;
    return labelling && new RouteTable(points, rays, graph, new HubLabels(labelling, graph.legs));
  }

  get bytes(): number {
    return this.steps.length + this.rays[START].bytes + this.rays[GOAL].bytes + this.labels.bytes;
  }

  /** Adds the waypoints after `start` of a shortest path, and returns its length: `Infinity` for none. */
  find(start: number, goal: number, waypoints: number[]): number {
    let length = this.legs.length(start, goal);
    if (!this.legs.isClear(this.steps, start, goal)) {
      this.measureFrom(start);
      length = this.meetAt(goal);
      if (length === Infinity) return length;
      this.labels.trace(waypoints);
    }
    waypoints.push(goal);
    return length;
  }

  /** Sets the cell that `distanceTo` measures from, until the next call or `find`. */
  measureFrom(source: number): void {
    this.source = source;
    this.labels.clear();
    this.read(START, source);
  }

  /** It may give `Infinity` for a distance of `limit` or more, and is then quicker. */
  distanceTo(cell: number, limit: number): number {
    const { legs, source } = this;
    return legs.isClear(this.steps, source, cell) ? legs.length(source, cell) : this.meetAt(cell, limit);
  }

  private meetAt(cell: number, limit = NO_WAY): number {
    const { labels } = this;
    // A whole number comes back unchanged from sums with lengths, and so cannot pass for a meeting.
    const longest = Math.min(Math.ceil(limit), NO_WAY);
    labels.shortest = longest;
    this.read(GOAL, cell);
    return labels.shortest < longest ? labels.shortest : Infinity;
  }

  /** Reads the labels of the points that one end's rays find: the start's to merge, and the goal's to meet them. */
  private read(end: number, cell: number): void {
    const { legs, labels, cells, found, source } = this;
    const onward = this.onward[end];
    for (let at = this.rays[end].cast(cell, found) - 1; at >= 0; at--) {
      const point = found[at] >> 3;
      const lead = legs.length(cell, cells[point]);
      const stop = labels.firstEntries[point + 1];
      const goesOn = (onward[point] >> (found[at] & 7)) & 1;
      const first = goesOn ? labels.firstEntries[point] : stop - 1;
      if (end === START) labels.merge(first, stop, lead);
      // No path through a point is shorter than on an empty map, so many that lie aside are never read.
      else if (lead + legs.length(cells[point], source) < labels.shortest) labels.meet(first, stop, lead);
    }
  }
}
