import { type Box, boxOf, type Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Geometry } from '../grid/geometry.js';
import type { Heuristic } from './a-star.js';
import type { Goal } from './goal.js';
import { COST, FROM_U, FROM_V, LENGTH, LINK_SIZE, linkListOf, TO_U, TO_V } from './link-list.js';

/** More beacons give a better H, but each costs a look at every link, and a little on every estimate. */
const MOST_LINK_BEACONS = 32;
const MOST_LOOKS = 10_000;
/** While beacons are being chosen: what is left to pay from each link, or `Infinity` if it is not waiting. */
let rests = new Float64Array(0);

/**
 * H for any goals, layout, wrap and links: the distance on the same map with its walls gone. Each goal is a
 * beacon, and so is the entrance of each link that helps to reach one.
 */
export class Beacons implements Heuristic {
  private readonly geometry: Geometry;
  private readonly metric: Metric;
  private readonly ground: number;
  private readonly goals: Box[];
  /** How far short of a goal's box the way may end. */
  private readonly reach: number;
  /** Three for each entrance: where it is, and the least that is left to pay from there, in steps. */
  private readonly entrances: number[] = [];
  /** No way by a link that has no beacon is shorter than this, or than this share of the way with no links. */
  private horizon = Infinity;
  private leastShare = 1;

  constructor(graph: MoverGraph, start: number, goal: Goal, ground: number) {
    const { metric, links } = linkListOf(graph.terrain).update();
    this.geometry = graph.geometry;
    this.metric = metric;
    this.ground = ground;
    // With diagonals, the cells in reach of a box make a larger box. Without, they lie within a distance.
    const { within } = goal;
    const margin = graph.rules.diagonals ? within : 0;
    this.reach = within - margin;
    this.goals = goal.clusters.map(({ box }) => ({
      u: box.u,
      v: box.v,
      reachU: box.reachU + margin,
      reachV: box.reachV + margin,
    }));
    if (links.length > 0) this.addLinks(links, boxOf(graph.geometry, start));
  }

  estimate(cell: number): number {
    const { geometry } = this;
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    const u = geometry.uOf(x, y);
    const v = geometry.vOf(x, y);
    const direct = this.direct(u, v);
    if (this.leastShare === 1) return direct * this.ground;
    const byLinks = this.byLinks(u, v, Math.min(direct, this.horizon));
    return Math.max(byLinks, direct * this.leastShare) * this.ground;
  }

  private direct(u: number, v: number): number {
    const { metric, goals } = this;
    let least = Infinity;
    for (let at = 0; at < goals.length; at++) {
      const distance = metric.toBox(u, v, goals[at]);
      if (distance < least) least = distance;
    }
    return least > this.reach ? least - this.reach : 0;
  }

  /** The least of `least` and the ways by each entrance. They are in order, so the later ones are seldom read. */
  private byLinks(u: number, v: number, least: number): number {
    const { metric, entrances } = this;
    for (let at = 0; at < entrances.length && entrances[at + 2] < least; at += 3) {
      const distance = metric.apart(u - entrances[at], v - entrances[at + 1]) + entrances[at + 2];
      if (distance < least) least = distance;
    }
    return least;
  }

  /** Takes the links that beat walking in order of what is left to pay from them, as far as is worth it. */
  private addLinks(links: readonly number[], start: Box): void {
    const { metric } = this;
    const perCost = 1 / this.ground;
    const best = (u: number, v: number): number => this.byLinks(u, v, this.direct(u, v));
    const count = links.length / LINK_SIZE;
    if (rests.length < count) rests = new Float64Array(2 * count);
    let waiting = 0;
    let next = 0;
    for (let link = 0, at = 0; link < count; link++, at += LINK_SIZE) {
      const cost = links[at + COST] * perCost;
      const helps = cost < links[at + LENGTH];
      rests[link] = helps ? cost + this.direct(links[at + TO_U], links[at + TO_V]) : Infinity;
      if (cost / links[at + LENGTH] < this.leastShare) this.leastShare = cost / links[at + LENGTH];
      if (rests[link] < rests[next]) next = link;
      if (helps) waiting++;
    }
    const most = Math.min(MOST_LINK_BEACONS, MOST_LOOKS / count);
    for (let taken = 0; taken < waiting; taken++) {
      const u = links[LINK_SIZE * next + FROM_U];
      const v = links[LINK_SIZE * next + FROM_V];
      const rest = rests[next];
      if (waiting > most && (taken >= most || rest >= best(start.u, start.v))) {
        this.horizon = rest;
        return;
      }
      if (rest < best(u, v)) this.entrances.push(u, v, rest);
      rests[next] = Infinity;
      for (let link = 0, at = 0, least = Infinity; link < count; link++, at += LINK_SIZE) {
        if (rests[link] === Infinity) continue;
        const through =
          links[at + COST] * perCost + metric.apart(links[at + TO_U] - u, links[at + TO_V] - v) + rest;
        if (through < rests[link]) rests[link] = through;
        if (rests[link] >= least) continue;
        least = rests[link];
        next = link;
      }
    }
  }
}
