import { isObject, refuse } from './checks.js';

/** Refuses anything but an object with finite `x` and `y`. */
export function checkPoint(point: unknown, name: string): { x: number; y: number } {
  if (!isObject(point) || !('x' in point || 'y' in point))
    refuse(name, point, 'a point such as { x: 0.5, y: 0.5 }');
  const { x, y } = point as { x: number; y: number };
  if (!Number.isFinite(x)) refuse(`${name}.x`, x, 'a finite number', 'number');
  if (!Number.isFinite(y)) refuse(`${name}.y`, y, 'a finite number', 'number');
  return point as { x: number; y: number };
}
