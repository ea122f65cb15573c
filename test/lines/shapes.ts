// Cells as polygons on the drawn map, cut against each other. It shares no reasoning with src/sight.
import { type Cell, modulo } from '../oracle/index.js';

const TINY = 1e-7;
const ROW = Math.sqrt(3) / 2;
const flip = ({ x, y }: Cell) => ({ x: y, y: x });
const cross = (a: Cell, b: Cell, c: Cell) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export function centerOf(layout: string, cell: Cell): Cell {
  if (layout === 'square') return cell;
  if (layout.endsWith('q')) return flip(centerOf(layout.replace(/q$/, 'r'), flip(cell)));
  return { x: cell.x + (modulo(cell.y, 2) === Number(layout.includes('odd')) ? 0.5 : 0), y: cell.y * ROW };
}

/** The corners of a cell, or of a square body with that top-left cell. */
export function outlineOf(layout: string, cell: Cell, size = 1): Cell[] {
  const { x, y } = centerOf(layout, cell);
  const sides = layout === 'square' ? 4 : 6;
  const radius = (size * 0.5) / Math.cos(Math.PI / sides);
  const middle = (size - 1) / 2;
  return Array.from({ length: sides }, (_, corner) => {
    const angle = ((2 * corner + (layout.endsWith('q') ? 0 : 1)) * Math.PI) / sides;
    return { x: x + middle + radius * Math.cos(angle), y: y + middle + radius * Math.sin(angle) };
  });
}

/** Whether the convex hulls of two sets of points cut into each other: no line through two points parts them. */
export function overlap(one: Cell[], other: Cell[]): boolean {
  const parts = (own: Cell[], rest: Cell[]) =>
    own.some((a) =>
      own.some(
        (b) =>
          Math.hypot(a.x - b.x, a.y - b.y) > TINY &&
          own.every((point) => cross(a, b, point) < TINY) &&
          rest.every((point) => cross(a, b, point) > -TINY),
      ),
    );
  return !parts(one, other) && !parts(other, one);
}

/** The corners that two outlines share. */
export function sharedCorners(one: Cell[], other: Cell[]): Cell[] {
  return one.filter((a) => other.some((b) => Math.hypot(a.x - b.x, a.y - b.y) < TINY));
}

/** Whether the segment meets what two walls share, and has one of them on either side. */
export function passesBetween(from: Cell, to: Cell, walls: Cell[], shared: Cell[]): boolean {
  const isOnSegment = (point: Cell) =>
    Math.abs(cross(from, to, point)) < TINY &&
    (point.x - from.x) * (point.x - to.x) + (point.y - from.y) * (point.y - to.y) < 0;
  return shared.some(isOnSegment) && cross(from, to, walls[0]) * cross(from, to, walls[1]) < 0;
}
