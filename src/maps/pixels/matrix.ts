import type { Point } from '../types.js';

/** An affine map, in SVG's order: (x, y) goes to (ax + cy + e, bx + dy + f). */
export type Matrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

export function translation(x: number, y: number): Matrix {
  return [1, 0, 0, 1, x, y];
}

export function scaling(x: number, y: number): Matrix {
  return [x, 0, 0, y, 0, 0];
}

/** Clockwise on the screen. */
export function rotation(degrees: number): Matrix {
  if (degrees === 0) return IDENTITY;
  const sin = sine(degrees);
  const cos = sine(degrees + 90);
  return [cos, sin, -sin, cos, 0, 0];
}

/** The map that applies the last of these first, and the first last. */
export function compose(...matrices: Matrix[]): Matrix {
  return matrices.reduce((m, n) => [
    m[0] * n[0] + m[2] * n[1],
    m[1] * n[0] + m[3] * n[1],
    m[0] * n[2] + m[2] * n[3],
    m[1] * n[2] + m[3] * n[3],
    m[0] * n[4] + m[2] * n[5] + m[4],
    m[1] * n[4] + m[3] * n[5] + m[5],
  ]);
}

export function apply(m: Matrix, x: number, y: number): Point {
  return { x: m[0] * x + m[2] * y + m[4], y: m[1] * x + m[3] * y + m[5] };
}

/** The point that `m` takes to (x, y). Dividing last keeps whole pixels on cell borders exact. */
export function unapply(m: Matrix, x: number, y: number): Point {
  const dx = x - m[4];
  const dy = y - m[5];
  return { x: (m[3] * dx - m[2] * dy) / determinant(m), y: (m[0] * dy - m[1] * dx) / determinant(m) };
}

export function determinant(m: Matrix): number {
  return m[0] * m[3] - m[1] * m[2];
}

export function inverse(m: Matrix): Matrix {
  const det = determinant(m);
  const origin = unapply(m, 0, 0);
  return [m[3] / det, -m[1] / det, -m[2] / det, m[0] / det, origin.x, origin.y];
}

export function withoutTranslation(m: Matrix): Matrix {
  return [m[0], m[1], m[2], m[3], 0, 0];
}

/** A Taylor series, because `Math.sin` differs between engines, and walls must not. */
function sine(degrees: number): number {
  const turn = ((degrees % 360) + 360) % 360;
  const angle = turn <= 90 ? turn : turn <= 270 ? 180 - turn : turn - 360;
  if (Math.abs(angle) === 90) return Math.sign(angle);
  const x = (angle * Math.PI) / 180;
  let sum = 1;
  for (let power = 23; power > 1; power -= 2) sum = 1 - (sum * x * x) / (power * (power - 1));
  return sum * x;
}
