import { type Box, boxOf, type Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { MAX_CELLS } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import type { Heuristic } from './a-star.js';
import type { Goal } from './goal.js';
import { linkListOf, type ListedLink } from './link-list.js';

/** More beacons give a better H, but each costs a look at every link, and a little on every estimate. These are for one floor. */
const MOST_LINK_BEACONS = 32;
const MOST_LOOKS = 10_000;
/** While beacons are being chosen: what is left to pay from each link that is waiting. */
let rests = new Float64Array(0);
const NO_ENTRANCES: readonly number[] = [];

/**
 * H for any goals, layout, wrap and links: the distance on the same map with its walls gone. Each goal is a
 * beacon, and so is the entrance of each link that helps to reach one. A cell sees only those on its own floor.
 */
export class Beacons implements Heuristic {
  private readonly geometry: Geometry;
  private readonly metric: Metric;
  private readonly ground: number;
  private readonly goals: Box[];
  /** How far short of a goal's box the way may end. */
  private readonly reach: number;
  private readonly start: Box;
  /** Those that are yet to be looked through. A search that keeps to the goal's floor may never need that. */
  private links: readonly ListedLink[] | undefined;
  /** By floor, three for each entrance: where it is, and the least that is left to pay from there, in steps. */
  private readonly entrances: number[][] = [];
  /** No way by a link that has no beacon is shorter than this. It keeps H finite on a floor with no way out. */
  private horizon = MAX_CELLS;
  /** No way is shorter than this share of the walk to the nearest goal, as seen from above. */
  private readonly leastShare: number;
  /**
   * Whether the start and the goals share a floor, and there are no shortcuts. Then only the links back to that floor
   * are beacons, and all other floors see them. That H is nearly as good, and far less work to set up.
   */
  private readonly isOnOneFloor: boolean;

  constructor(graph: MoverGraph, start: number, goal: Goal, ground: number) {
    const { metric, links, leastRate } = linkListOf(graph.terrain).update();
    this.geometry = graph.geometry;
    this.metric = metric;
    this.ground = ground;
    this.start = boxOf(graph.geometry, start);
    this.links = links;
    this.leastShare = Math.min(leastRate / ground, 1);
    this.isOnOneFloor = this.leastShare === 1 && goal.clusters.every(({ box }) => box.z === this.start.z);
    // With diagonals, the cells in reach of a box make a larger box. Without, they lie within a distance.
    const { within } = goal;
    const margin = graph.rules.diagonals ? within : 0;
    this.reach = within - margin;
    this.goals = goal.clusters.map(({ box }) => ({
      u: box.u,
      v: box.v,
      z: box.z,
      reachU: box.reachU + margin,
      reachV: box.reachV + margin,
    }));
  }

  estimate(cell: number): number {
    const { geometry } = this;
    if (this.links !== undefined) this.addLinks(this.links);
    const x = geometry.xOf(cell);
    const y = geometry.yOf(cell);
    const u = geometry.uOf(x, y);
    const v = geometry.vOf(x, y);
    const least = this.leastFrom(u, v, geometry.zOf(cell));
    return (
      (least < this.horizon ? least : Math.max(least, this.direct(u, v) * this.leastShare)) * this.ground
    );
  }

  /** The walk to the nearest goal on a floor, or else on any. */
  private direct(u: number, v: number, z?: number): number {
    const { metric, goals } = this;
    let least = Infinity;
    for (let at = 0; at < goals.length; at++) {
      if (z !== undefined && z !== goals[at].z) continue;
      const distance = metric.toBox(u, v, goals[at]);
      if (distance < least) least = distance;
    }
    return least > this.reach ? least - this.reach : 0;
  }

  private listFor(z: number): number {
    return this.isOnOneFloor ? Number(z !== this.start.z) : z;
  }

  /** The shortest way by any beacon, up to the horizon. Entrances are in order, so the later ones are seldom read. */
  private leastFrom(u: number, v: number, z: number): number {
    const entrances = this.entrances[this.listFor(z)] ?? NO_ENTRANCES;
    let least = Math.min(this.direct(u, v, z), this.horizon);
    for (let at = 0; at < entrances.length && entrances[at + 2] < least; at += 3) {
      const distance = this.metric.apart(u - entrances[at], v - entrances[at + 1]) + entrances[at + 2];
      if (distance < least) least = distance;
    }
    return least;
  }

  /** Takes the links that beat walking in order of what is left to pay from them, as far as is worth it. */
  private addLinks(links: readonly ListedLink[]): void {
    const { metric, ground, start } = this;
    this.links = undefined;
    const waiting = links.filter(
      ({ from, to, rate }) => rate < ground || (from.z !== to.z && (!this.isOnOneFloor || to.z === start.z)),
    );
    if (rests.length < waiting.length) rests = new Float64Array(2 * waiting.length);
    let next = 0;
    waiting.forEach(({ to, cost }, at) => {
      rests[at] = cost / ground + this.direct(to.u, to.v, to.z);
      if (rests[at] < rests[next]) next = at;
    });
    const most = this.geometry.floors * Math.min(MOST_LINK_BEACONS, MOST_LOOKS / waiting.length);
    const areTooMany = waiting.length > most;
    for (let taken = 0; waiting.length > 0 && rests[next] < this.horizon; taken++) {
      const { u, v, z } = waiting[next].from;
      const rest = rests[next];
      if (areTooMany && (taken >= most || rest >= this.leastFrom(start.u, start.v, start.z))) {
        this.horizon = rest;
        return;
      }
      const helps = rest < this.leastFrom(u, v, z);
      if (helps) (this.entrances[this.listFor(z)] ??= []).push(u, v, rest);
      rests[next] = rests[waiting.length - 1];
      waiting[next] = waiting[waiting.length - 1];
      waiting.pop();
      next = 0;
      for (let at = 0; at < waiting.length; at++) {
        const { to, cost } = waiting[at];
        if (helps && to.z === z)
          rests[at] = Math.min(rests[at], cost / ground + metric.apart(to.u - u, to.v - v) + rest);
        if (rests[at] < rests[next]) next = at;
      }
    }
  }
}
