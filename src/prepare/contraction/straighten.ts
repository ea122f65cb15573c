import { LINK } from '../../graph/graph.js';
import type { MoverGraph } from '../../graph/mover-graph.js';

import { addRun, areInLine, endOf, headingOf, runTo } from '../runs.js';

/**
 * Takes the jogs out of a path on a flat map. Contraction keeps any one of several equally short ways, so a path
 * often steps aside and then goes on as before. Two of those three runs change places wherever that costs the same.
 */
export function straighten(graph: MoverGraph, start: number, runs: readonly number[]): number[] {
  const drawn: number[] = [];
  for (const run of runs) {
    const isJog =
      drawn.length > 1 &&
      areInLine(drawn[drawn.length - 2], run) &&
      headingOf(drawn[drawn.length - 1]) < LINK;
    const isLeft = isJog && !swapsLastTwo(graph, start, drawn);
    addRun(drawn, run);
    if (isLeft) swapsLastTwo(graph, start, drawn);
  }
  return drawn;
}

/** Has the last two runs of a path change places if that costs the same, and says whether it did. */
function swapsLastTwo(graph: MoverGraph, start: number, runs: number[]): boolean {
  const from = runs.length > 2 ? endOf(runs[runs.length - 3]) : start;
  const first = runs[runs.length - 2];
  const second = runs[runs.length - 1];
  const corner = endOf(first);
  const newCorner = from + endOf(second) - corner;
  if (!canShift(graph, corner, second, from - corner) || !canShift(graph, from, first, newCorner - from))
    return false;
  runs.pop();
  runs.pop();
  addRun(runs, runTo(newCorner, headingOf(second)));
  runs.push(runTo(endOf(second), headingOf(first)));
  return true;
}

/** Whether each step of a run from a cell is allowed, and costs the same, `shift` cells further on. */
function canShift({ terrain, geometry }: MoverGraph, cell: number, run: number, shift: number): boolean {
  const { costs } = terrain;
  const direction = headingOf(run);
  const offset = geometry.offsets[direction];
  for (const end = endOf(run); cell !== end; cell += offset) {
    if (((terrain.stepsFrom(cell + shift) >> direction) & 1) === 0) return false;
    if (costs.at(cell + offset + shift) !== costs.at(cell + offset)) return false;
  }
  return true;
}
