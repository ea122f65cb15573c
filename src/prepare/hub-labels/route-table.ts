import type { MoverGraph } from '../../graph/mover-graph.js';
import { listOf, opposites } from '../../search/forced-turns.js';
import { HubLabels, NO_WAY, Ways } from './hub-labels.js';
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

/** A label for any cell. */
export interface CellLabel {
  readonly cell: number;
  /** Pairs of a hub and the distance to it. */
  readonly ways: number[];
}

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
  private readonly width: number;
  private readonly steps: Uint8Array;
  private readonly labels: HubLabels;
  /** By end. */
  private readonly rays: Rays[];
  private readonly ways: Ways[];
  /** For each point: x, y, and by end the finds from which a path can go on to another point. In a nook, none. */
  private readonly points: Int32Array;
  private readonly found: number[] = [];

  private constructor(points: JumpPoints, rays: Rays[], graph: JumpPointGraph, labels: HubLabels) {
    const { geometry } = points.graph;
    this.legs = new Legs(points.graph);
    this.pointCount = graph.count;
    this.width = geometry.width;
    this.steps = points.steps;
    this.labels = labels;
    this.rays = rays;
    this.ways = rays.map(() => new Ways(graph.count));
    this.points = new Int32Array(4 * graph.count);
    points.cells.forEach((cell, point) => {
      let onward = 0;
      for (const arrival of listOf(points.arrivals[cell]))
        if (points.waysOn(cell, arrival) & graph.exits[point]) onward |= 1 << arrival;
      const record = [geometry.xOf(cell), geometry.yOf(cell), onward, opposites(graph.sequels[point])];
      this.points.set(record, 4 * point);
    });
  }

  /** Gives nothing if the labels would take too much time or memory. */
  static build(baseline: MoverGraph): RouteTable | undefined {
    const entriesIn = (bytes: number): number => Math.min(bytes / BYTES_AN_ENTRY, MOST_ENTRIES);
    const { cellCount } = baseline.geometry;
    const room = (MOST_BYTES_A_CELL - 1) * cellCount;
    const mostPoints = Math.min(entriesIn(room - 32 * cellCount) / ENTRIES_A_POINT, MOST_POINTS);
    const points = new JumpPoints(baseline, mostPoints);
    if (points.cells.length > mostPoints) return undefined;
    const rays = [new Rays(points, false), new Rays(points, true)];
    const mostEntries = entriesIn(room - rays[START].bytes - rays[GOAL].bytes);
    const graph = new JumpPointGraph(points, rays[START], new Legs(baseline), mostEntries / ENTRIES_AN_EDGE);
    const mostWork = Math.min(WORK_AN_OPEN_CELL * points.openCount, MOST_WORK);
    const labelling = graph.complete ? labelPoints(graph, mostEntries, mostWork) : undefined;
    return labelling && new RouteTable(points, rays, graph, new HubLabels(labelling, points.cells));
  }

  get bytes(): number {
    return this.steps.length + this.rays[START].bytes + this.rays[GOAL].bytes + this.labels.bytes;
  }

  /** Adds the waypoints after `start` of a shortest path, and returns its length: `Infinity` for none. */
  find(start: number, goal: number, waypoints: number[]): number {
    const { legs, labels, ways } = this;
    let length = legs.length(start, goal);
    if (!legs.isClear(this.steps, start, goal)) {
      labels.clear(ways[START]);
      labels.shortest = NO_WAY;
      this.read(START, start, goal, ways[START]);
      this.read(GOAL, goal, start, undefined);
      if ((length = labels.shortest) >= NO_WAY) return Infinity;
      labels.trace(ways[START], waypoints);
    }
    waypoints.push(goal);
    return length;
  }

  labelOf(cell: number): CellLabel {
    const label = { cell, ways: [] };
    this.labels.shortest = NO_WAY;
    this.read(GOAL, cell, cell, this.ways[GOAL]);
    this.labels.clear(this.ways[GOAL], label.ways);
    return label;
  }

  /** A distance may come out too long if, on an empty map, no way on from there to `onward` is below `limit`. */
  to(cell: number, onward = cell, limit = NO_WAY): (from: CellLabel) => number {
    const { legs, labels, steps } = this;
    const { lengths } = this.ways[START];
    labels.clear(this.ways[START]);
    labels.shortest = limit;
    this.read(START, cell, onward, this.ways[START]);
    return ({ cell: from, ways }) => {
      if (legs.isClear(steps, cell, from)) return legs.length(cell, from);
      let shortest = NO_WAY;
      for (let at = 0; at < ways.length; at += 2)
        if (lengths[ways[at] | 0] + ways[at + 1] < shortest) shortest = lengths[ways[at] | 0] + ways[at + 1];
      return shortest < NO_WAY ? shortest : Infinity;
    };
  }

  /** Reads the labels of the points that one end's rays find: into some ways, or else to meet the start's. */
  private read(end: number, cell: number, other: number, ways: Ways | undefined): void {
    const { legs, labels, points, found, width } = this;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const otherY = (other / width) | 0;
    const otherX = other - otherY * width;
    for (let at = this.rays[end].cast(cell, found) - 1; at >= 0; at--) {
      const point = found[at] >> 3;
      const lead = legs.span(points[4 * point] - x, points[4 * point + 1] - y);
      // No path through a point is shorter than on an empty map, so many that lie aside are never read.
      if (lead + legs.span(points[4 * point] - otherX, points[4 * point + 1] - otherY) >= labels.shortest)
        continue;
      const stop = labels.firstEntries[point + 1];
      const goesOn = (points[4 * point + 2 + end] >> (found[at] & 7)) & 1;
      const first = goesOn ? labels.firstEntries[point] : stop - 1;
      if (ways) labels.reach(ways, first, stop, lead);
      else labels.meet(this.ways[START], first, stop, lead);
    }
  }
}
