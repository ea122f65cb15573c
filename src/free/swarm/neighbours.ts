import { grown } from '../../grid/arrays.js';
import { Buckets } from './buckets.js';
import type { Particle } from './particle.js';
import { TOUCHING } from './resting.js';

/** A body finds this many of its own size at most, so that a heap on one point costs no more than a crowd. */
const MOST_FOUND = 12;

/** For each body, a linked list of the others of its layer and floor that it may touch in this tick. */
export class Neighbours {
  /** By a body's place in the list: its first entry, or 0. */
  private firsts = new Int32Array(0);
  /** Two for each entry: the place of the other body, and the next entry. */
  private entries = new Int32Array(64);
  private size = 0;
  private readonly buckets = new Buckets();
  private readonly runs: number[] = [];

  clear(): void {
    this.buckets.clear();
  }

  /** Call it for each body in turn, once that has chosen its move. */
  enrol({ x, y, radius, pace }: Particle): void {
    this.buckets.add(x, y, radius + Math.max((TOUCHING - 1) * radius, pace));
  }

  /** Lists the neighbours of the body at a place in the list, and returns how many there are. */
  listOf(bodies: readonly Particle[], at: number, out: Particle[]): number {
    const { entries } = this;
    let count = 0;
    for (let entry = this.firsts[at]; entry !== 0; entry = entries[entry + 1])
      out[count++] = bodies[entries[entry]];
    return count;
  }

  /** Of each pair, the one with the longer reach finds the other. */
  find(bodies: readonly Particle[]): void {
    const { buckets, runs } = this;
    buckets.sort();
    const { order, circles } = buckets;
    if (this.firsts.length < bodies.length) this.firsts = new Int32Array(2 * bodies.length);
    this.firsts.fill(0, 0, bodies.length);
    this.size = 2;
    for (let own = 0; own < bodies.length; own++) {
      const x = circles[3 * own];
      const y = circles[3 * own + 1];
      const reach = circles[3 * own + 2];
      const runCount = buckets.runsNear(x, y, 2 * reach, runs);
      let left = MOST_FOUND * reach * reach;
      for (let run = 0; run < runCount; run += 2) {
        for (let other = runs[run], end = runs[run + 1]; other < end && left > 0; other++) {
          const theirs = circles[3 * other + 2];
          if (theirs > reach || (theirs === reach && other <= own)) continue;
          const apartX = circles[3 * other] - x;
          const apartY = circles[3 * other + 1] - y;
          if (apartX * apartX + apartY * apartY >= (reach + theirs) * (reach + theirs)) continue;
          const { layer, z } = bodies[order[own]];
          if (layer !== bodies[order[other]].layer || z !== bodies[order[other]].z) continue;
          left -= theirs * theirs;
          this.add(order[own], order[other]);
          this.add(order[other], order[own]);
        }
      }
    }
  }

  private add(own: number, other: number): void {
    if (this.size === this.entries.length) this.entries = grown(this.entries);
    this.entries[this.size] = other;
    this.entries[this.size + 1] = this.firsts[own];
    this.firsts[own] = this.size;
    this.size += 2;
  }
}
