import type { MoverGraph } from '../graph/mover-graph.js';
import { directionOf } from '../grid/geometry.js';

// A run is one integer: a count of steps and their direction, or the cell that a link leads to and `LINK`.

export const runOf = (steps: number, direction: number): number => (steps << 4) | direction;
export const stepsOf = (run: number): number => run >> 4;
export const headingOf = (run: number): number => run & 15;

/** The runs of the leg between two cells of a flat map: a leading one and a straight one. Either may have no steps. */
export function runsOfLeg({ geometry, rules }: MoverGraph, from: number, to: number): number[] {
  const down = geometry.rowOf(to) - geometry.rowOf(from);
  const across = to - from - down * geometry.width;
  const stepX = across < 0 ? -1 : 1;
  const stepY = down < 0 ? -1 : 1;
  const excess = Math.abs(across) - (rules.diagonals ? Math.abs(down) : 0);
  const leadSteps = Math.abs(down) + Math.min(excess, 0);
  return [
    runOf(leadSteps, directionOf(rules.diagonals ? stepX : 0, stepY)),
    runOf(Math.abs(excess), excess < 0 ? 1 + stepY : 2 - stepX),
  ];
}
