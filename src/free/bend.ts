import { turnOf } from './points.js';
import { SKIN } from './space.js';
import type { Point } from './types.js';

/** A point of a string, in placements. */
export interface Bend extends Point {
  /** If it lies off a wall's corner, the diagonal on which it does: 1 or -1 on each axis. Otherwise 0. */
  readonly outX: number;
  readonly outY: number;
  /** Whether it has been pulled at in vain since its neighbours last moved. */
  holds: boolean;
}

export function bendAt({ x, y }: Point): Bend {
  return bendOffCorner(x, y, 0, 0, 0);
}

/** The bend that is `gap` into a placement on each axis, from the corner at which a diagonal enters it. */
export function bendOffCorner(x: number, y: number, outX: number, outY: number, gap: number): Bend {
  return {
    x: x + Number(outX < 0) + outX * gap,
    y: y + Number(outY < 0) + outY * gap,
    outX,
    outY,
    holds: false,
  };
}

/** Whether `b` stands off a corner that lies in the angle of its bend, so that pulling cannot move it. */
export function wrapsCorner(a: Point, b: Bend, c: Point): boolean {
  const turn = turnOf(a, b, c);
  const outside = { x: b.x + b.outX, y: b.y + b.outY };
  return Math.abs(turn) > SKIN && turn * turnOf(a, b, outside) < 0 && turn * turnOf(b, c, outside) < 0;
}
