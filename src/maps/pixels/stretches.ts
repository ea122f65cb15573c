import { clamp } from '../../grid/clamp.js';
import type { Point } from '../types.js';
import type { Spend } from './budget.js';
import { compose, determinant, type Matrix, scaling, translation } from './matrix.js';
import { boxOf, byRows, type Figure, outlineOf } from './shapes.js';

/** A centre on an outline is covered, whichever way rounding falls. */
export const SLACK = 1e-9;

/** A part of row `v` that lies in a figure, or on its line. */
export interface Stretch {
  v: number;
  from: number;
  to: number;
}

/** Where a figure meets some rows, in time that depends on them and not on its size. */
export function stretchesOf(figure: Figure, top: number, bottom: number, spend: Spend): Stretch[] {
  const { shape, placement } = figure;
  const { outline, width, height } = shape;
  const stretches: Stretch[] = [];

  const eachRow = (from: number, to: number, visit: (v: number) => void): void => {
    const first = Math.max(top, Math.ceil(Math.min(from, to) - SLACK));
    const last = Math.min(bottom, Math.floor(Math.max(from, to) + SLACK));
    spend(4 * Math.max(0, last - first) + 4);
    for (let v = first; v <= last; v++) visit(v);
  };

  const addEllipse = (placement: Matrix, across: number, down: number): void => {
    const circle = compose(placement, scaling(across / 2, down / 2), translation(1, 1));
    if (determinant(circle) === 0) return;
    const [a, b, c, d, u, centre] = circle;
    const reach = Math.sqrt(b * b + d * d);
    // A row is a straight line in the unit circle's space too, and meets it where a quadratic is 0.
    eachRow(centre - reach, centre + reach, (v) => {
      const share = (v - centre) / reach;
      const middle = u + (share * (a * b + c * d)) / reach;
      const half = (Math.sqrt(Math.max(0, 1 - share * share)) * Math.abs(determinant(circle))) / reach;
      stretches.push({ v, from: middle - half, to: middle + half });
    });
  };

  /** A closed outline is filled by the even-odd rule, as Tiled draws it. */
  const addPath = (corners: readonly Point[], isClosed: boolean): void => {
    const crossings: Point[] = [];
    for (let at = isClosed ? 0 : 1; at < corners.length; at++) {
      const start = corners.at(at - 1)!;
      const end = corners[at];
      eachRow(start.y, end.y, (v) => {
        const share = clamp((v - start.y) / (end.y - start.y || 1), 0, 1);
        const u = start.x + share * (end.x - start.x);
        // Counting an edge's upper end and not its lower one gives each row an even number of crossings.
        const isCrossing = isClosed && start.y <= v !== end.y <= v;
        if (isCrossing) crossings.push({ x: u, y: v });
        if (Math.abs(start.y - end.y) <= SLACK)
          stretches.push({ v, from: Math.min(start.x, end.x), to: Math.max(start.x, end.x) });
        else if (!isCrossing) stretches.push({ v, from: u, to: u });
      });
    }
    crossings.sort(byRows);
    for (let at = 1; at < crossings.length; at += 2)
      stretches.push({ v: crossings[at].y, from: crossings[at - 1].x, to: crossings[at].x });
  };

  if (outline === 'ellipse') {
    addEllipse(placement, width, height);
  } else if (outline === 'capsule') {
    const cap = Math.min(width, height);
    const [x, y] = width > height ? [cap / 2, 0] : [0, cap / 2];
    const body = boxOf(width - 2 * x, height - 2 * y);
    addEllipse(placement, cap, cap);
    addEllipse(compose(placement, translation(width - cap, height - cap)), cap, cap);
    addPath(outlineOf({ shape: body, placement: compose(placement, translation(x, y)) }), true);
  } else {
    addPath(outlineOf(figure), outline !== 'polyline');
  }
  return stretches;
}
