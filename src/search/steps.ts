import { EdgesOf } from './a-star.js';
import { CellSearch, type CellSuccessors } from './cell-search.js';
import { heuristicFor, weighted } from './heuristics.js';
import type { Solver } from './solver.js';
import { Turns } from './turns.js';

/** The successors of textbook A*: every legal step and link. */
export class Steps extends EdgesOf implements CellSuccessors {
  readonly nodeBits = 0;
  readonly bucketsPerUnit = 64;
  readonly leaps = false;
}

/** Closes cells one by one, under any rules. It never declines. */
export const stepByStep: Solver = {
  start(request, scratch) {
    const { graph, turnCost, weight } = request;
    const successors = turnCost > 0 ? new Turns(graph, turnCost) : new Steps(graph);
    return new CellSearch(
      request,
      scratch,
      successors,
      weighted(heuristicFor(request), weight),
      weight === 1,
    );
  },
};
