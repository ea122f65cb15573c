import { LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { addRun, areInLine, endOf, headingOf, stepsOf } from './runs.js';

/**
 * Takes the jogs out of a path. Contraction keeps any one of several equally short ways, so a path often steps
 * aside and then goes on as before. Two of those three runs change places wherever that costs the same.
 */
export function straighten(graph: MoverGraph, start: number, runs: readonly number[]): number[] {
  const drawn: number[] = [];
  // Where each of those begins, and the last ends.
  const corners = [start];
  const add = (run: number, end: number): void => {
    addRun(drawn, run);
    corners[drawn.length] = end;
  };
  const swapsLastTwo = (): boolean => {
    const count = drawn.length;
    const corner = retrace(graph, drawn[count - 1], corners[count - 1], corners[count - 2]);
    if (corner < 0 || retrace(graph, drawn[count - 2], corners[count - 2], corner) < 0) return false;
    const second = drawn.pop()!;
    const first = drawn.pop()!;
    add(second, corner);
    add(first, corners[count]);
    return true;
  };
  for (const run of runs) {
    const count = drawn.length;
    const isJog = count > 1 && areInLine(drawn[count - 2], run) && headingOf(drawn[count - 1]) < LINK;
    const isLeft = isJog && !swapsLastTwo();
    add(run, endOf(graph.geometry, corners[drawn.length], run));
    if (isLeft) swapsLastTwo();
  }
  return drawn;
}

/** Where a run ends if it begins at `cell` and not at `old`: -1 unless each step is allowed, and costs the same. */
function retrace({ terrain, geometry }: MoverGraph, run: number, old: number, cell: number): number {
  const direction = headingOf(run);
  for (let left = stepsOf(run); left > 0; left--) {
    if (((terrain.stepsFrom(cell) >> direction) & 1) === 0) return -1;
    cell = geometry.neighbor(cell, direction);
    old = geometry.neighbor(old, direction);
    if (terrain.costs.at(cell) !== terrain.costs.at(old)) return -1;
  }
  return cell;
}
