import { isList } from '../grid/cells.js';
import { refuse } from '../grid/checks.js';
import { clamp } from '../grid/clamp.js';
import { checkPoint } from '../grid/points.js';
import type { Reader } from '../grid/saved.js';
import type { Point } from './types.js';

/** Beyond this, squares overflow. Nothing is lost by stopping here, since every grid ends far sooner. */
export const FARTHEST = 1e100;

/** A copy of a user's point or vector, or an error that calls it `name`. */
export function readPoint(point: unknown, name: string): Point {
  const { x, y } = checkPoint(point, name);
  return { x: clamp(x, -FARTHEST, FARTHEST), y: clamp(y, -FARTHEST, FARTHEST) };
}

export function readPoints(points: Point | Iterable<Point>, name: string, read: Reader<Point>): Point[] {
  if (!isList(points)) return [read(points, name)];
  return Array.from(points, (point, at) => read(point, `${name}[${at}]`));
}

export function checkPositive(value: unknown, name: string): number {
  if (typeof value === 'number' && value > 0 && value < Infinity) return value;
  return refuse(name, value, 'a finite number above 0', 'number');
}

/** A point moved equally on both axes. */
export function shifted({ x, y }: Point, by: number): Point {
  return { x: x + by, y: y + by };
}

export function squareOf(x: number, y: number): number {
  return x * x + y * y;
}

/** Not `Math.hypot`, whose last bit differs between engines. */
export function lengthOf(x: number, y: number): number {
  return Math.sqrt(squareOf(x, y));
}

export function distanceBetween(a: Point, b: Point): number {
  return lengthOf(b.x - a.x, b.y - a.y);
}

/** Twice the area of a triangle: above 0 if the way from `a` through `b` to `c` turns from x towards y. */
export function turnOf(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
}

/** `null` if the two points are one. */
export function unitVector(from: Point, to: Point): Point | null {
  const distance = distanceBetween(from, to);
  return distance === 0 ? null : { x: (to.x - from.x) / distance, y: (to.y - from.y) / distance };
}
