import { distanceBetween, turnOf } from '../points.js';
import type { Point } from '../types.js';

/** What lies at the last point of a plan: more route, a link, the target, or as near as the body can get. */
export const ENDINGS = ['more', 'link', 'target', 'nearest'] as const;
export type Ending = (typeof ENDINGS)[number];

/** The part of its route that a body knows, in the game's units. As a point, it is the next bend. */
export class Plan implements Point {
  x = 0.5;
  y = 0.5;
  /** The bends after that, last first, and the length of the way through them. */
  later: Point[] = [];
  beyond = 0.5;
  /** A vector that points out of the bend, square to the line on which the route goes on. */
  outX = 0.5;
  outY = 0.5;
  ending: Ending = 'more';
  /** Which of its goal's targets the body is after, or -1 if that is not known, and where that was. */
  targetIndex = -1;
  targetX = 0.5;
  targetY = 0.5;
  /** Whether no wall stands between the body and its target, so that its range is a straight line. */
  isDirect = false;
  /** Whether there is no route at all, and whether every route is barred by bodies that it cannot move. */
  isCutOff = false;
  isBarred = false;
  /** Seconds until it is made again. */
  dueIn = 0;

  /** Makes for the first of the later bends, from a point. */
  advance(from: Point): void {
    const { later } = this;
    const bend = later.pop()!;
    const next = later.at(-1) ?? bend;
    const turn = Math.sign(turnOf(from, bend, next));
    this.x = bend.x;
    this.y = bend.y;
    this.outX = turn * (next.y - bend.y);
    this.outY = turn * (bend.x - next.x);
    this.beyond = later.reduce((sum, point, at) => sum + distanceBetween(point, later[at + 1] ?? bend), 0);
  }
}
