import { type MoverGraph, priceOf } from '../graph/mover-graph.js';
import type { Shape } from '../graph/rules.js';
import { clamp } from '../grid/clamp.js';
import { gallop } from '../grid/gallop.js';
import { type Section, sectionAt } from './section.js';
import { type Order, type Shortcut, traceShortcut } from './shortcut.js';
import { isTie } from './ties.js';

const ORDERS: Record<Shape, readonly Order[]> = { line: ['mixed'], 'few-turns': ['lead-first', 'lead-last'] };
/** Most straight pieces are about this long, so shorter ones are tried only if it fails. */
const FIRST_STRIDE = 32;

/**
 * A path with the same ends and cost, drawn in straight lines or in single bends. From each corner it finds the
 * farthest cell that a shortcut can reach, and takes that shortcut as far as the next corner.
 *
 * Only a clear shortcut of the same cost ever replaces anything, so the path is legal all the while. Each round
 * passes at least one cell, so it ends.
 */
export function redraw(graph: MoverGraph, path: readonly number[], shape: Shape): number[] {
  // The drawn cells fill it from the front, and never overtake the corner.
  const cells = path.slice();
  let drawn = 1;
  for (let corner = 0; corner < cells.length - 1;) {
    const section = sectionAt(graph, cells, corner);
    while (corner < section.last) {
      const { start, steps } = straighten(graph, cells, section, corner, shape);
      corner = start + steps;
      for (let at = start + 1; at <= corner; at++) cells[drawn++] = cells[at];
    }
  }
  cells.length = drawn;
  return cells;
}

/**
 * Writes the longest shortcut from a corner over the path's own steps. It may have fewer of them, so this gives
 * the place at which it starts, and its steps up to the next corner.
 */
function straighten(
  graph: MoverGraph,
  cells: number[],
  section: Section,
  corner: number,
  shape: Shape,
): { start: number; steps: number } {
  let longest: Shortcut | undefined;
  let obstacle = Infinity;
  // A weighted search may have gone further than it need, and its cost has to stay true.
  const ties = (shortcut: Shortcut, end: number): boolean =>
    graph.rules.diagonalCost === 1
      ? shortcut.cells.length - 1 === end - corner
      : isTie(priceOf(graph, cells.slice(corner, end + 1)), shortcut.cost, section.price);
  const reaches = (end: number): boolean => {
    for (const order of ORDERS[shape]) {
      const shortcut = traceShortcut(graph, section, cells[corner], cells[end], order);
      if (shortcut.stepsLeft === 0 && ties(shortcut, end)) {
        longest = shortcut;
        return true;
      }
      obstacle = shortcut.stepsLeft;
    }
    return false;
  };
  const reached = gallop(corner + 1, section.last, reaches, FIRST_STRIDE);
  if (longest === undefined) return { start: corner, steps: 1 };

  const length = longest.cells.length - 1;
  const start = reached - length;
  for (let step = 1; step < length; step++) cells[start + step] = longest.cells[step];
  // A line passes close by whatever blocked the next longer one, and a taut string would bend there.
  const steps = shape === 'line' ? obstacle - 1 : longest.elbow || length;
  return { start, steps: clamp(steps, 1, length) };
}
