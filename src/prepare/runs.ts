import { LINK } from '../graph/graph.js';
import { type Geometry, opposite } from '../grid/geometry.js';
import type { Route } from '../search/route.js';

// A run is some steps in one direction, or one link. It is one integer: the cell where it ends, and its direction.

/** In place of a direction: a whole leg, which may bend. */
export const LEG = LINK + 1;

export const runTo = (cell: number, direction: number): number => (cell << 4) | direction;
export const endOf = (run: number): number => run >> 4;
export const headingOf = (run: number): number => run & 15;
export const reversed = (direction: number): number => (direction < LINK ? opposite(direction) : direction);

/** Whether two runs in a row are as good as one. */
export function areInLine(run: number, next: number): boolean {
  return headingOf(run) === headingOf(next) && headingOf(run) < LINK;
}

/** Adds a run to a path, as part of the last if it can be. */
export function addRun(runs: number[], run: number): void {
  if (runs.length > 0 && areInLine(runs[runs.length - 1], run)) runs.pop();
  runs.push(run);
}

/** Adds to a path the way back along another, which began at `origin`, and returns it. */
export function addWayBack(runs: number[], other: readonly number[], origin: number): number[] {
  for (let at = other.length - 1; at >= 0; at--)
    addRun(runs, runTo(at > 0 ? endOf(other[at - 1]) : origin, reversed(headingOf(other[at]))));
  return runs;
}

export function addToRoute(route: Route, runs: readonly number[], geometry: Geometry): void {
  for (const run of runs) {
    const end = endOf(run);
    if (headingOf(run) === LINK) route.addMove(end);
    else if (geometry.flat) route.addLeg(end);
    else while (route.end !== end) route.addMove(geometry.neighbor(route.end, headingOf(run)));
  }
}
