import type { MoverGraph } from '../graph/mover-graph.js';
import type { Shape } from '../graph/rules.js';
import { gallop } from '../grid/gallop.js';
import { type Section, sectionAt } from './section.js';
import { type Order, type Shortcut, traceShortcut } from './shortcut.js';
import { isTie } from './ties.js';

const ORDERS: Record<Shape, readonly Order[]> = { line: ['mixed'], 'few-turns': ['lead-first', 'lead-last'] };
/** On terrain most sections are no longer than this, and one shortcut replaces the whole. */
const FIRST_STRIDE = 32;

/**
 * A path with the same ends and cost, drawn in straight lines or in single bends. From each corner it finds the
 * farthest cell that a shortcut can reach, and takes that shortcut as far as the next corner.
 *
 * Only a clear shortcut of the same cost ever replaces anything, so the path is legal all the while. Each round
 * passes at least one cell, so it ends.
 */
export function redraw(graph: MoverGraph, path: readonly number[], shape: Shape): number[] {
  const drawn = [path[0]];
  for (let first = 0; first < path.length - 1;) {
    const section = sectionAt(graph, path, first);
    const { cells } = section;
    for (let corner = 0; corner < cells.length - 1;) {
      const { start, steps } = straighten(graph, section, corner, shape);
      corner = start + steps;
      for (let at = start + 1; at <= corner; at++) drawn.push(cells[at]);
    }
    first += cells.length - 1;
  }
  return drawn;
}

/**
 * Writes the longest shortcut from a corner over the section's own steps. It may have fewer of them, so this gives
 * the place at which it starts, and its steps up to the next corner.
 */
function straighten(
  graph: MoverGraph,
  section: Section,
  corner: number,
  shape: Shape,
): { start: number; steps: number } {
  const { cells, costs, price } = section;
  let longest: Shortcut | undefined;
  let obstacle = Infinity;
  const reached = gallop(
    corner + 1,
    cells.length - 1,
    (end) =>
      ORDERS[shape].some((order) => {
        const shortcut = traceShortcut(graph, section, cells[corner], cells[end], order);
        const fits =
          shortcut.stepsLeft === 0 && isTie(costs[corner] + shortcut.costs.at(-1)!, costs[end], price);
        if (fits) longest = shortcut;
        else obstacle = shortcut.stepsLeft;
        return fits;
      }),
    FIRST_STRIDE,
  );
  if (longest === undefined) return { start: corner, steps: 1 };

  const length = longest.cells.length - 1;
  for (let back = 1; back <= length; back++) {
    cells[reached - back] = longest.cells[back];
    costs[reached - back] = costs[reached] - longest.costs[back];
  }
  // A line passes close by whatever blocked the next longer one, and a taut string would bend there.
  const steps = shape === 'line' ? obstacle - 1 : longest.elbow || length;
  return { start: reached - length, steps: Math.min(Math.max(steps, 1), length) };
}
