import type { Rectangle } from '../../grid/types.js';
import type { Point } from '../types.js';
import { apply, type Matrix, rotation } from './matrix.js';

/** How many points stand for a round outline. */
const ROUND_POINTS = 32;

export const ORIGIN: Readonly<Point> = { x: 0, y: 0 };

/** An outline in its own space. Rectangles, ellipses and capsules span (0, 0) to (`width`, `height`). */
export interface Shape {
  outline: 'rectangle' | 'polygon' | 'polyline' | 'ellipse' | 'capsule' | 'point' | 'text';
  width: number;
  height: number;
  points: readonly Point[];
}

/** A shape, and the way from its own space to where it lies. */
export interface Figure<S extends Shape = Shape> {
  shape: S;
  placement: Matrix;
}

/** All four are included. */
export interface Bounds {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function boxOf(width: number, height: number, outline: Shape['outline'] = 'rectangle'): Shape {
  return { outline, width, height, points: [] };
}

export function boundsOf(points: readonly Point[]): Bounds {
  const bounds = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    bounds.left = Math.min(bounds.left, x);
    bounds.top = Math.min(bounds.top, y);
    bounds.right = Math.max(bounds.right, x);
    bounds.bottom = Math.max(bounds.bottom, y);
  }
  return bounds;
}

/** Sorts points row by row. */
export function byRows(a: Point, b: Point): number {
  return a.y - b.y || a.x - b.x;
}

/** The smallest rectangle that holds some cells. */
export function areaRound(cells: readonly Point[]): Rectangle {
  const { left, top, right, bottom } = boundsOf(cells);
  return { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}

/** The four cells at the corners of a rectangle of cells, clockwise. */
export function cornerCellsOf({ x, y, width, height }: Rectangle): Point[] {
  return cornersOf(width - 1, height - 1).map((corner) => ({ x: x + corner.x, y: y + corner.y }));
}

/** The middle of a shape's bounding box, in its own space. */
export function middleOf({ outline, points, width, height }: Shape): Point {
  if (outline === 'point') return { ...ORIGIN };
  const { left, top, right, bottom } = boundsOf(points.length > 0 ? points : cornersOf(width, height));
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

/** The points of a figure's outline or line. Points, text and shapes of no size have none. */
export function outlineOf({ shape, placement }: Figure): Point[] {
  return ownOutlineOf(shape).map(({ x, y }) => apply(placement, x, y));
}

export function hasOutline({ outline, width, height, points }: Shape): boolean {
  return outline !== 'point' && outline !== 'text' && (points.length > 0 || width !== 0 || height !== 0);
}

function ownOutlineOf(shape: Shape): readonly Point[] {
  const { outline, width, height, points } = shape;
  if (!hasOutline(shape)) return [];
  if (outline.startsWith('poly')) return points;
  if (outline === 'rectangle') return cornersOf(width, height);
  // A capsule is a circle whose quarters have been moved apart.
  const cap = outline === 'capsule' ? Math.min(width, height) : undefined;
  const along = (size: number, share: number, diameter = cap ?? size): number =>
    (size + Math.sign(share) * (size - diameter) + share * diameter) / 2;
  return Array.from({ length: ROUND_POINTS }, (_, at) => {
    const [cos, sin] = rotation((360 * (at + 0.5)) / ROUND_POINTS);
    return { x: along(width, cos), y: along(height, sin) };
  });
}

function cornersOf(width: number, height: number): Point[] {
  return [ORIGIN, { x: width, y: 0 }, { x: width, y: height }, { x: 0, y: height }];
}
