import { type Box, boxOf, type Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Geometry } from '../grid/geometry.js';
import type { Heuristic } from './a-star.js';
import type { Goal } from './goal.js';
import { linkListOf, type ListedLink } from './link-list.js';

/** A place to make for, and the least that is left to pay from there, in steps. */
interface Beacon {
  readonly box: Box;
  readonly rest: number;
}

/** More beacons give a better H, but each costs a look at every link, and a little on every estimate. */
const MOST_LINK_BEACONS = 32;
const MOST_LOOKS = 2 ** 15;

/**
 * H for any goals, layout, wrap and links: the distance on the same map with its walls gone. Each goal is a
 * beacon, and so is the entrance of each link that helps to reach one.
 */
export class Beacons implements Heuristic {
  private readonly geometry: Geometry;
  private readonly metric: Metric;
  private readonly ground: number;
  private readonly beacons: Beacon[];
  private readonly goalCount: number;
  /** No way by a link that has no beacon is shorter than this, or than this share of the way with no links. */
  private horizon = Infinity;
  private leastShare = 1;

  constructor(graph: MoverGraph, start: number, goal: Goal, ground: number) {
    const { metric, links } = linkListOf(graph.terrain).update();
    this.geometry = graph.geometry;
    this.metric = metric;
    this.ground = ground;
    // With diagonals, the cells in reach of a box make a larger box. Without, they lie within a distance.
    const reach = Math.max(goal.within, 0);
    this.beacons = goal.clusters.map(({ box }) =>
      graph.rules.diagonals
        ? { box: { u: box.u, v: box.v, reachU: box.reachU + reach, reachV: box.reachV + reach }, rest: 0 }
        : { box, rest: -reach },
    );
    this.goalCount = this.beacons.length;
    if (links.length > 0) this.addLinks(links, boxOf(graph.geometry, start));
  }

  estimate(cell: number): number {
    const { geometry } = this;
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    const u = geometry.uOf(x, y);
    const v = geometry.vOf(x, y);
    const direct = this.nearest(u, v, 0, this.goalCount);
    if (this.leastShare === 1) return direct * this.ground;
    const linked = Math.min(direct, this.horizon, this.nearest(u, v, this.goalCount, this.beacons.length));
    return Math.max(linked, direct * this.leastShare) * this.ground;
  }

  private nearest(u: number, v: number, first: number, end: number): number {
    const { metric, beacons } = this;
    let least = Infinity;
    for (let at = first; at < end; at++) {
      const distance = metric.toBox(u, v, beacons[at].box) + beacons[at].rest;
      if (distance < least) least = distance;
    }
    return least > 0 ? least : 0;
  }

  /** Takes the links that beat walking in order of what is left to pay from them, as far as is worth it. */
  private addLinks(all: readonly ListedLink[], start: Box): void {
    const { beacons, ground, metric } = this;
    const links = all.filter(({ cost, length }) => cost < length * ground);
    const best = ({ u, v }: Box): number => this.nearest(u, v, 0, beacons.length);
    const rests = links.map(({ to, cost }) => cost / ground + best(to));
    for (const { cost, length } of links) this.leastShare = Math.min(this.leastShare, cost / ground / length);
    const most = Math.min(MOST_LINK_BEACONS, MOST_LOOKS / links.length);
    const takesAll = links.length <= most;
    for (let taken = 0; links.length > 0; taken++) {
      let next = 0;
      for (let at = 1; at < links.length; at++) if (rests[at] < rests[next]) next = at;
      const [{ from }, rest] = [links[next], rests[next]];
      if (!takesAll && (taken >= most || rest >= best(start))) {
        this.horizon = rest;
        return;
      }
      links[next] = links[links.length - 1];
      rests[next] = rests[links.length - 1];
      links.pop();
      if (best(from) <= rest) continue;
      beacons.push({ box: from, rest });
      for (let at = 0; at < links.length; at++) {
        const { to, cost } = links[at];
        const through = cost / ground + metric.toBox(to.u, to.v, from) + rest;
        if (through < rests[at]) rests[at] = through;
      }
    }
  }
}
