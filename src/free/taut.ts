import { directionOf } from '../grid/geometry.js';
import { distanceBetween, turnOf } from './points.js';
import { LEAST_RADIUS, SKIN, type Space } from './space.js';
import { Sweep } from './sweep.js';
import type { Point } from './types.js';

/** How far a route keeps from dearer ground: just enough to leave no doubt which cell it is in. */
export const VERGE = LEAST_RADIUS;

const AS_CHEAP = 1 + 2 ** -46;
const CHEAPER = 1 - 2 ** -40;

/** A point of a string, in placements. */
export class Bend implements Point {
  readonly x: number;
  readonly y: number;
  /** If it lies off a wall's corner, the diagonal on which it does: 1 or -1 on each axis. */
  readonly outX: number;
  readonly outY: number;
  /** Whether it has been pulled at in vain since its neighbours last moved. */
  holds = false;

  constructor(x: number, y: number, outX = 0, outY = 0) {
    this.x = x;
    this.y = y;
    this.outX = outX;
    this.outY = outY;
  }
}

/**
 * Pulls a string of clear lines taut. Each bend is replaced by the convex hull of the corners that stand in
 * the way of cutting it off, until none changes. Only what a line really meets is wrapped, so the string also
 * jumps over small obstacles. Every change makes it cheaper or leaves it fewer bends, so the pulling ends.
 */
export class Tautener {
  readonly sweep: Sweep;
  private readonly space: Space;
  private isEven = true;

  constructor(space: Space) {
    this.space = space;
    this.sweep = new Sweep(space);
  }

  pull(string: Bend[]): Bend[] {
    this.isEven = this.space.graph.terrain.costs.uniform;
    for (let changed = string.length > 2; changed;) {
      changed = false;
      const pulled = [string[0]];
      for (let at = 1; at < string.length; at++) {
        const before = pulled[pulled.length - 1];
        const bend = string[at];
        const after = string[at + 1];
        const chain = at === string.length - 1 || bend.holds ? undefined : this.shortcut(before, bend, after);
        if (chain === undefined) {
          bend.holds = true;
          pulled.push(bend);
          continue;
        }
        changed = true;
        before.holds = after.holds = false;
        // The next bend waits for the next round. A run of bends then halves each time, and no line is swept often.
        for (let link = 1; link < chain.length; link++) pulled.push(chain[link]);
        at++;
      }
      string = pulled;
    }
    return string;
  }

  /** A better way from `a` to `c` than through `b`, ends included. */
  private shortcut(a: Bend, b: Bend, c: Bend): Bend[] | undefined {
    if (wrapsCorner(a, b, c)) return undefined;
    if (this.isEven && isOnTheWay(a, b, c)) return [a, c];
    const { sweep } = this;
    sweep.dearest = 0;
    const old = this.costOf(a, b) + this.costOf(b, c);
    const { dearest } = sweep;
    const hull = this.ifCheaper(this.hull(a, b, c, Infinity), old);
    return hull ?? (this.isEven ? undefined : this.ifCheaper(this.hull(a, b, c, dearest), old));
  }

  /** A straight line need only be as cheap, give or take rounding. */
  private ifCheaper(chain: Bend[] | undefined, old: number): Bend[] | undefined {
    if (chain === undefined) return undefined;
    let cost = 0;
    for (let at = 1; at < chain.length; at++) cost += this.costOf(chain[at - 1], chain[at]);
    return cost < old * (chain.length === 2 ? AS_CHEAP : CHEAPER) ? chain : undefined;
  }

  private costOf(from: Bend, to: Bend): number {
    return this.isEven ? distanceBetween(from, to) : this.sweep.costOf(from, to);
  }

  /** The way from `a` to `c` round the walls, and the ground dearer than `limit`, in their triangle with `b`. */
  private hull(a: Bend, b: Bend, c: Bend, limit: number): Bend[] | undefined {
    const { sweep } = this;
    const side = Math.sign(turnOf(a, b, c));
    const chain = [a];
    const ahead = [c];
    while (ahead.length > 0) {
      const from = chain[chain.length - 1];
      const to = ahead[ahead.length - 1];
      const walled = sweep.hits(from, to);
      if (!walled && (limit === Infinity || !sweep.hitsDearer(from, to, limit))) {
        chain.push(ahead.pop()!);
        continue;
      }
      const corner = this.outermostCorner(
        side * (to.y - from.y),
        side * (from.x - to.x),
        walled ? Infinity : limit,
      );
      // A ledge or a strip of mud may cross the triangle's sides, and then there is no way round within it.
      if (!(
        side * turnOf(from, corner, to) > 0 &&
        isInside(a, b, corner, side) &&
        isInside(b, c, corner, side)
      ))
        return undefined;
      while (chain.length > 1 && side * turnOf(chain[chain.length - 2], chain[chain.length - 1], corner) <= 0)
        chain.pop();
      while (ahead.length > 1 && side * turnOf(corner, ahead[ahead.length - 1], ahead[ahead.length - 2]) <= 0)
        ahead.pop();
      ahead.push(corner);
    }
    return chain;
  }

  /** Climbs along what the sweep met, as far as it leads in a direction, and stands off the corner there. */
  private outermostCorner(towardsX: number, towardsY: number, limit: number): Bend {
    const { sweep, space } = this;
    const outX = towardsX > 0 ? 1 : -1;
    const outY = towardsY > 0 ? 1 : -1;
    let x = outX > 0 ? sweep.right : sweep.left;
    let y = outY > 0 ? sweep.bottom : sweep.top;
    for (;;) {
      if (this.isSolid(outX > 0 ? x : x - 1, y - 1, 0, 1, limit)) x += outX;
      else if (this.isSolid(x - 1, outY > 0 ? y : y - 1, 1, 0, limit)) y += outY;
      else break;
    }
    if (limit < Infinity) return new Bend(x + outX * VERGE, y + outY * VERGE);
    return new Bend(x + outX * space.half, y + outY * space.half, outX, outY);
  }

  /** Whether the side between a placement and the next is part of an obstacle. The grid's own edge is not. */
  private isSolid(x: number, y: number, stepX: number, stepY: number, limit: number): boolean {
    const { terrain, geometry } = this.space.graph;
    if (x < 0 || y < 0 || x + stepX >= geometry.width || y + stepY >= geometry.height) return false;
    const cell = y * geometry.width + x;
    const next = cell + stepY * geometry.width + stepX;
    if (!terrain.isOpen(cell) || !terrain.isOpen(next)) return true;
    if (limit < Infinity) return terrain.costs.at(cell) > limit || terrain.costs.at(next) > limit;
    const forth = terrain.fencesAt(cell) >> directionOf(stepX, stepY);
    return (forth & (terrain.fencesAt(next) >> directionOf(-stepX, -stepY)) & 1) === 1;
  }
}

/** Whether `b` stands off a corner that lies in the angle of its bend, so that pulling cannot move it. */
function wrapsCorner(a: Point, b: Bend, c: Point): boolean {
  const turn = turnOf(a, b, c);
  const coming = (b.y - a.y) * b.outX - (b.x - a.x) * b.outY;
  const going = (c.y - b.y) * b.outX - (c.x - b.x) * b.outY;
  return Math.abs(turn) > SKIN && turn * coming > 0 && turn * going > 0;
}

/** Whether `b` lies on the line from `a` to `c`, which is then known to be clear. */
function isOnTheWay(a: Point, b: Point, c: Point): boolean {
  return turnOf(a, b, c) === 0 && (b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y) >= 0;
}

/** Whether a point is on the inner side of a triangle's edge, give or take the verge. */
function isInside(from: Point, to: Point, point: Point, side: number): boolean {
  return side * turnOf(from, to, point) >= -2 * VERGE * distanceBetween(from, to);
}
