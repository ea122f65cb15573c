import { type Box, boxOf, type Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { MAX_CELLS } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import type { Heuristic } from './a-star.js';
import type { Goal } from './goal.js';
import { COST, FROM_U, FROM_V, FROM_Z, LINK_SIZE, linkListOf, RATE, TO_U, TO_V, TO_Z } from './link-list.js';

/** More beacons give a better H, but each costs a look at every link, and a little on every estimate. These are for one floor. */
const MOST_LINK_BEACONS = 32;
const MOST_LOOKS = 10_000;
/** While beacons are being chosen: where each waiting link is listed, and what is left to pay from it. */
const waiting: number[] = [];
const rests: number[] = [];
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
  /** By floor, three for each entrance: where it is, and the least that is left to pay from there, in steps. */
  private readonly entrances: number[][] = [];
  /** No way by a link that has no beacon is shorter than this. It keeps H finite on a floor with no way out. */
  private horizon = MAX_CELLS;
  /** No way is shorter than this share of the walk to the nearest goal, as seen from above. */
  private readonly leastShare: number;
  /**
   * Whether the start and the goals share a floor, and there are no shortcuts. Then H looks down through the floors,
   * and no link is a beacon. That closes a few more cells, and each for far less work.
   */
  private readonly isOnOneFloor: boolean;

  constructor(graph: MoverGraph, start: number, goal: Goal, ground: number) {
    const { metric, links, leastRate } = linkListOf(graph.terrain).update();
    this.geometry = graph.geometry;
    this.metric = metric;
    this.ground = ground;
    const from = boxOf(graph.geometry, start);
    this.leastShare = Math.min(leastRate / ground, 1);
    this.isOnOneFloor = this.leastShare === 1 && goal.clusters.every(({ box }) => box.z === from.z);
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
    if (!this.isOnOneFloor) this.addLinks(links, from);
  }

  estimate(cell: number): number {
    const { geometry } = this;
    const x = geometry.xOf(cell);
    const y = geometry.yOf(cell);
    const u = geometry.uOf(x, y);
    const v = geometry.vOf(x, y);
    if (this.isOnOneFloor) return this.direct(u, v) * this.ground;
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

  /** The shortest way by any beacon, up to the horizon. Entrances are in order, so the later ones are seldom read. */
  private leastFrom(u: number, v: number, z: number): number {
    const entrances = this.entrances[z] ?? NO_ENTRANCES;
    let least = Math.min(this.direct(u, v, z), this.horizon);
    for (let at = 0; at < entrances.length && entrances[at + 2] < least; at += 3) {
      const distance = this.metric.apart(u - entrances[at], v - entrances[at + 1]) + entrances[at + 2];
      if (distance < least) least = distance;
    }
    return least;
  }

  /** Takes the links that beat walking in order of what is left to pay from them, as far as is worth it. */
  private addLinks(links: readonly number[], start: Box): void {
    const { metric } = this;
    const perCost = 1 / this.ground;
    let count = 0;
    let next = 0;
    for (let at = 0; at < links.length; at += LINK_SIZE) {
      const z = links[at + TO_Z];
      const isStairs = links[at + FROM_Z] !== z;
      if (!isStairs && links[at + RATE] >= this.ground) continue;
      waiting[count] = at;
      rests[count] = links[at + COST] * perCost + this.direct(links[at + TO_U], links[at + TO_V], z);
      if (rests[count] < rests[next]) next = count;
      count++;
    }
    const most = this.geometry.floors * Math.min(MOST_LINK_BEACONS, MOST_LOOKS / count);
    const areTooMany = count > most;
    for (let taken = 0; count > 0 && rests[next] < this.horizon; taken++) {
      const u = links[waiting[next] + FROM_U];
      const v = links[waiting[next] + FROM_V];
      const z = links[waiting[next] + FROM_Z];
      const rest = rests[next];
      if (areTooMany && (taken >= most || rest >= this.leastFrom(start.u, start.v, start.z))) {
        this.horizon = rest;
        return;
      }
      const helps = rest < this.leastFrom(u, v, z);
      if (helps) (this.entrances[z] ??= []).push(u, v, rest);
      count--;
      rests[next] = rests[count];
      waiting[next] = waiting[count];
      next = 0;
      for (let place = 0; place < count; place++) {
        const at = waiting[place];
        if (helps && links[at + TO_Z] === z) {
          const walk = metric.apart(links[at + TO_U] - u, links[at + TO_V] - v);
          rests[place] = Math.min(rests[place], links[at + COST] * perCost + walk + rest);
        }
        if (rests[place] < rests[next]) next = place;
      }
    }
  }
}
