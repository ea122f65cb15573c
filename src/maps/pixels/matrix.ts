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
  return matrices.reduce(([a, b, c, d, e, f], [g, h, i, j, k, l]) => [
    a * g + c * h,
    b * g + d * h,
    a * i + c * j,
    b * i + d * j,
    a * k + c * l + e,
    b * k + d * l + f,
  ]);
}

export function apply([a, b, c, d, e, f]: Matrix, x: number, y: number): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** The point that `m` takes to (x, y). Dividing last keeps whole pixels on cell borders exact. */
export function unapply(m: Matrix, x: number, y: number): Point {
  const [a, b, c, d, e, f] = m;
  return { x: (d * (x - e) - c * (y - f)) / determinant(m), y: (a * (y - f) - b * (x - e)) / determinant(m) };
}

export function determinant([a, b, c, d]: Matrix): number {
  return a * d - b * c;
}

export function inverse(m: Matrix): Matrix {
  const [a, b, c, d] = m.map((entry) => entry / determinant(m));
  const { x, y } = unapply(m, 0, 0);
  return [d, -b, -c, a, x, y];
}

export function withoutTranslation([a, b, c, d]: Matrix): Matrix {
  return [a, b, c, d, 0, 0];
}

/** A Taylor series, because `Math.sin` differs between engines, and walls must not. */
function sine(degrees: number): number {
  const x = ((degrees - 360 * Math.round(degrees / 360)) * Math.PI) / 180;
  let sum = 1;
  for (let power = 33; power > 1; power -= 2) sum = 1 - (sum * x * x) / (power * (power - 1));
  // Quarter turns are exact.
  return degrees % 90 === 0 ? Math.round(sum * x) + 0 : sum * x;
}
