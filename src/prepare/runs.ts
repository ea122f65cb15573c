import { LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { directionOf, type Geometry } from '../grid/geometry.js';
import type { Route } from '../search/route.js';

// A run is one integer: a count of steps and their direction, or the cell that a link leads to and `LINK`.

export const runOf = (steps: number, direction: number): number => (steps << 4) | direction;
export const stepsOf = (run: number): number => run >> 4;
export const headingOf = (run: number): number => run & 15;

/** Whether two runs in a row are as good as one. */
export function areInLine(run: number, next: number): boolean {
  return headingOf(run) === headingOf(next) && headingOf(run) < LINK;
}

/** Adds a run to a path, as part of the last if it can be. */
export function addRun(runs: number[], run: number): void {
  const last = runs.length - 1;
  if (last >= 0 && areInLine(runs[last], run)) runs[last] += run - headingOf(run);
  else runs.push(run);
}

/** Stores the runs along an edge, after their count, and returns the edge's tag. It is negative, unlike a node. */
export function addTrail(trails: number[], runs: readonly number[]): number {
  const tag = ~trails.length;
  trails.push(runs.length);
  for (const run of runs) trails.push(run);
  return tag;
}

/** Where a run from a cell ends. */
export function endOf(geometry: Geometry, cell: number, run: number): number {
  const direction = headingOf(run);
  if (direction === LINK) return stepsOf(run);
  if (geometry.flat) return cell + stepsOf(run) * geometry.offsets[direction];
  for (let left = stepsOf(run); left > 0; left--) cell = geometry.neighbor(cell, direction);
  return cell;
}

export function addToRoute(route: Route, runs: readonly number[], geometry: Geometry): void {
  for (const run of runs) {
    const direction = headingOf(run);
    if (direction === LINK) route.addMove(stepsOf(run));
    else if (geometry.flat) route.addLeg(endOf(geometry, route.end, run));
    else
      for (let left = stepsOf(run); left > 0; left--) route.addMove(geometry.neighbor(route.end, direction));
  }
}

/** The runs of the leg between two cells of a flat map: a leading one and a straight one, if they have any steps. */
export function runsOfLeg({ geometry, rules }: MoverGraph, from: number, to: number): number[] {
  const down = geometry.yOf(to) - geometry.yOf(from);
  const across = to - from - down * geometry.width;
  const stepX = across < 0 ? -1 : 1;
  const stepY = down < 0 ? -1 : 1;
  const excess = Math.abs(across) - (rules.diagonals ? Math.abs(down) : 0);
  const leadSteps = Math.abs(down) + Math.min(excess, 0);
  const runs = leadSteps > 0 ? [runOf(leadSteps, directionOf(rules.diagonals ? stepX : 0, stepY))] : [];
  if (excess !== 0) runs.push(runOf(Math.abs(excess), excess < 0 ? 1 + stepY : 2 - stepX));
  return runs;
}
