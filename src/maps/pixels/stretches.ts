import type { Point } from '../types.js';
import type { Budget } from './budget.js';
import { compose, determinant, inverse, type Matrix, scaling, translation } from './matrix.js';
import { type Bounds, boxOf, type Figure, hasOutline, outlineOf } from './shapes.js';

/** A centre on an outline is covered, whichever way rounding falls. */
export const SLACK = 1e-9;

/** A part of row `v` that lies in a figure, or on its line. */
export interface Stretch {
  v: number;
  from: number;
  to: number;
}

/** Where a figure meets the rows of a window, in time that depends on the window and not on the figure's size. */
export function stretchesOf(figure: Figure, window: Bounds, budget: Budget): Stretch[] {
  const { outline, width, height } = figure.shape;
  const stretches: Stretch[] = [];

  const eachRow = (from: number, to: number, visit: (v: number) => void): void => {
    const first = Math.max(window.top, Math.ceil(Math.min(from, to) - SLACK));
    const last = Math.min(window.bottom, Math.floor(Math.max(from, to) + SLACK));
    budget.spend(4 * Math.max(0, last - first) + 4);
    for (let v = first; v <= last; v++) visit(v);
  };

  const addEllipse = (placement: Matrix, across: number, down: number): void => {
    const circle = compose(placement, scaling(across / 2, down / 2), translation(1, 1));
    if (determinant(circle) === 0) return;
    const [a, b, c, d] = inverse(circle);
    const reach = Math.sqrt(circle[1] * circle[1] + circle[3] * circle[3]);
    const steepness = a * a + b * b;
    // A row is a straight line in the unit circle's space too, and meets it where a quadratic is 0.
    eachRow(circle[5] - reach, circle[5] + reach, (v) => {
      const below = v - circle[5];
      const middle = circle[4] - (below * (a * c + b * d)) / steepness;
      const half = Math.sqrt(Math.max(0, 1 - (below / reach) * (below / reach)) / steepness);
      stretches.push({ v, from: middle - half, to: middle + half });
    });
  };

  /** A closed outline is filled by the even-odd rule, as Tiled draws it. */
  const addPath = (corners: readonly Point[], isClosed: boolean): void => {
    const crossings: Point[] = [];
    for (let at = isClosed ? 0 : 1; at < corners.length; at++) {
      const [start, end] = [corners.at(at - 1)!, corners[at]];
      eachRow(start.y, end.y, (v) => {
        const share = Math.min(1, Math.max(0, (v - start.y) / (end.y - start.y || 1)));
        const u = start.x + share * (end.x - start.x);
        // Counting an edge's upper end and not its lower one gives each row an even number of crossings.
        const isCrossing = isClosed && start.y <= v !== end.y <= v;
        if (isCrossing) crossings.push({ x: u, y: v });
        if (Math.abs(start.y - end.y) <= SLACK)
          stretches.push({ v, from: Math.min(start.x, end.x), to: Math.max(start.x, end.x) });
        else if (!isCrossing) stretches.push({ v, from: u, to: u });
      });
    }
    crossings.sort((a, b) => a.y - b.y || a.x - b.x);
    for (let at = 1; at < crossings.length; at += 2)
      stretches.push({ v: crossings[at].y, from: crossings[at - 1].x, to: crossings[at].x });
  };

  const { placement } = figure;
  if (!hasOutline(figure.shape)) return stretches;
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
