import { directionOf } from '../grid/geometry.js';
import { type Bend, bendAt, bendOffCorner, wrapsCorner } from './bend.js';
import { distanceBetween, turnOf } from './points.js';
import { shortestRoute } from './shortest.js';
import { LEAST_RADIUS, type Space } from './space.js';
import { Sweep } from './sweep.js';
import type { Point } from './types.js';

/** In cells: a route up to this long is checked by a search. Longer ones seldom gain 5%, and cost far more to check. */
export const ROUTE_REACH = 40;

/** How far a route keeps from dearer ground: just enough to leave no doubt which cell it is in. */
export const VERGE = LEAST_RADIUS;

/** A route may be this many times as long as the shortest. The slack spares most routes a search. */
const MOST_EXCESS = 1.05;
const AS_CHEAP = 1 + 2 ** -46;
const CHEAPER = 1 - 2 ** -40;
/** A limit on the cost of ground that only walls exceed. */
const ANY_GROUND = Number.MAX_VALUE;

/**
 * Pulls a string of clear lines taut. Each bend is replaced by the convex hull of the corners that stand in
 * the way of cutting it off, until none changes. Only what a line really meets is wrapped, so the string also
 * jumps over small obstacles. Every change makes it cheaper or leaves it fewer bends, so the pulling ends.
 */
export class Tautener {
  readonly sweep: Sweep;
  private readonly space: Space;

  constructor(space: Space) {
    this.space = space;
    this.sweep = new Sweep(space);
  }

  /**
   * Pulling may leave a string on the wrong side of an obstacle. So on even ground a search then looks for a better
   * one of at most `reach` cells. Its work grows with the fourth power of that at worst.
   */
  pull(points: readonly Point[], reach = 0): Point[] {
    const { uniform } = this.space.graph.terrain.costs;
    const ends = [points[0], points.at(-1)!];
    if (uniform && !this.sweep.hits(ends[0], ends[1])) return ends;
    let string = points.map(bendAt);
    for (let changed = true; changed;) {
      changed = false;
      const pulled = [string[0]];
      for (let at = 1; at < string.length; at++) {
        const before = pulled.at(-1)!;
        const bend = string[at];
        const after = string[at + 1];
        const chain = bend.holds || !after ? undefined : this.shortcut(before, bend, after);
        if (!chain) {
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
    if (!uniform) return string;
    return shortestRoute(this.sweep, string, Math.min(this.costOf(string) / MOST_EXCESS, reach));
  }

  /** A better way from `a` to `c` than through `b`, ends included. */
  private shortcut(a: Bend, b: Bend, c: Bend): Bend[] | undefined {
    if (wrapsCorner(a, b, c)) return undefined;
    // The line is then part of the old way, so it is known to be clear.
    if (turnOf(a, b, c) === 0) return [a, c];
    this.sweep.dearest = 0;
    const old = this.costOf([a, b, c]);
    const { dearest } = this.sweep;
    // If the way round the walls alone meets no dearer ground, it is also the way round that.
    return (
      this.hull(a, b, c, old, ANY_GROUND) ??
      (this.sweep.dearest > dearest ? this.hull(a, b, c, old, dearest) : undefined)
    );
  }

  /** On even ground, its length. */
  costOf(string: readonly Point[]): number {
    const { uniform } = this.space.graph.terrain.costs;
    let cost = 0;
    for (let at = 1; at < string.length; at++) {
      const from = string[at - 1];
      cost += uniform ? distanceBetween(from, string[at]) : this.sweep.costOf(from, string[at]);
    }
    return cost;
  }

  /**
   * The way from `a` to `c` round the walls, and the ground dearer than `limit`, in their triangle with `b`.
   * It has to cost less than `old`.
   */
  private hull(a: Bend, b: Bend, c: Bend, old: number, limit: number): Bend[] | undefined {
    const side = Math.sign(turnOf(a, b, c));
    const chain = [a];
    const ahead = [c];
    const tried: Point[] = [];
    while (ahead.length > 0) {
      const from = chain.at(-1)!;
      const to = ahead.at(-1)!;
      const walled = this.sweep.hits(from, to);
      if (!walled && (limit === ANY_GROUND || this.sweep.costOf(from, to, limit) < Infinity)) {
        chain.push(ahead.pop()!);
        continue;
      }
      const corner = this.outermostCorner(
        side * (to.y - from.y),
        side * (from.x - to.x),
        walled ? ANY_GROUND : limit,
      );
      // A ledge or a strip of mud may cross the triangle's sides, and then there is no way round within it.
      if (
        side * turnOf(from, corner, to) <= 0 ||
        isOutside(a, b, corner, side) ||
        isOutside(b, c, corner, side) ||
        // A triangle that is thinner than the verge lets in corners beyond its ends, and they may lead round in a ring.
        tried.some((other) => distanceBetween(other, corner) === 0)
      )
        return undefined;
      tried.push(corner);
      while (chain.length > 1 && side * turnOf(chain[chain.length - 2], chain[chain.length - 1], corner) <= 0)
        chain.pop();
      while (ahead.length > 1 && side * turnOf(corner, ahead[ahead.length - 1], ahead[ahead.length - 2]) <= 0)
        ahead.pop();
      ahead.push(corner);
    }
    // A straight line need only be as cheap, give or take rounding.
    return this.costOf(chain) < old * (chain.length === 2 ? AS_CHEAP : CHEAPER) ? chain : undefined;
  }

  /** Climbs along what the sweep met, as far as it leads in a direction, and stands off the corner there. */
  private outermostCorner(towardsX: number, towardsY: number, limit: number): Bend {
    const { cell: met, side } = this.sweep;
    const { costs, geometry, world } = this.space.graph.terrain;
    const isSolid = (cell: number, towards: number): boolean =>
      costs.at(cell) > limit ||
      costs.at(cell + geometry.offsets[towards]) > limit ||
      world.fences.isTwoWay(cell, towards);
    const outX = towardsX > 0 ? 1 : -1;
    const outY = towardsY > 0 ? 1 : -1;
    const backX = directionOf(-outX, 0);
    const backY = directionOf(0, -outY);
    // The placement that lies diagonally beyond the corner.
    let x = geometry.xOf(met) + (side === backX ? 0 : outX);
    let y = geometry.yOf(met) + (side === backY ? 0 : outY);
    for (let cell; (cell = geometry.indexAt(x, y, this.space.z)) >= 0;) {
      if (isSolid(cell, backY)) x += outX;
      else if (isSolid(cell, backX)) y += outY;
      else break;
    }
    // A line may yet cut across dear ground, so a bend beside it does not count as wrapping a corner.
    return limit < ANY_GROUND
      ? bendAt(bendOffCorner(x, y, outX, outY, VERGE))
      : bendOffCorner(x, y, outX, outY, this.space.half);
  }
}

/** Whether a point is on the outer side of a triangle's edge, by more than the verge. */
function isOutside(from: Point, to: Point, point: Point, side: number): boolean {
  return side * turnOf(from, to, point) < -2 * VERGE * distanceBetween(from, to);
}
