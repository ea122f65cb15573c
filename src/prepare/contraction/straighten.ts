import { LINK } from '../../graph/graph.js';
import type { MoverGraph } from '../../graph/mover-graph.js';
import { isTie } from '../../shape/ties.js';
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
  const newFirst = runTo(from + endOf(second) - endOf(first), headingOf(second));
  const newSecond = runTo(endOf(second), headingOf(first));
  const price = priceOf(graph, from, newFirst, newSecond);
  if (price === Infinity || !isTie(price, priceOf(graph, from, first, second), graph.cheapest)) return false;
  runs.pop();
  runs.pop();
  addRun(runs, newFirst);
  runs.push(newSecond);
  return true;
}

/** What two runs in a row cost: `Infinity` if a step is not allowed. */
function priceOf(graph: MoverGraph, cell: number, first: number, second: number): number {
  const { terrain, geometry } = graph;
  const { costs } = terrain;
  let price = 0;
  for (let run = first; ; run = second) {
    const direction = headingOf(run);
    const offset = geometry.offsets[direction];
    const length = graph.lengthOf(direction);
    for (const end = endOf(run); cell !== end; cell += offset) {
      if (((terrain.stepsFrom(cell) >> direction) & 1) === 0) return Infinity;
      price += length * costs.at(cell + offset);
    }
    if (run === second) return price;
  }
}
