import type { MoverGraph } from '../graph/mover-graph.js';
import type { Cell } from '../grid/types.js';
import { AStar, NO_HEURISTIC, Workspace } from '../search/a-star.js';
import { routeTo } from '../search/cell-search.js';
import { listCells } from '../search/route.js';
import { Steps } from '../search/steps.js';

/** Everywhere that a mover can get to for a given cost. It follows edits. */
export interface Range {
  /** The cells in range, cheapest first, beginning with the start. Each read gives a new array. */
  readonly cells: Cell[];
  /** The cost of getting to a cell: `Infinity` if it is out of range. */
  costTo: (cell: Cell) => number;
  /** A cheapest path to a cell: `null` if it is out of range. */
  pathTo: (cell: Cell) => Cell[] | null;
}

const NOWHERE = { reached: (): boolean => false };

/** Dijkstra's algorithm up to a cost, run again after any edit. `view` gives the mover as this range sees it. */
export function rangeFrom(mover: MoverGraph, view: () => MoverGraph, start: number, maxCost: number): Range {
  const { geometry } = mover;
  const explore = (): { version: number; graph: MoverGraph; steps: Steps; search: AStar } => {
    const { version } = mover.sync();
    const graph = view();
    const steps = new Steps(graph);
    const plan = { successors: steps, heuristic: NO_HEURISTIC, goal: NOWHERE, maxCost, reopens: false };
    const search = new AStar(plan, Workspace.sparse(graph.cheapest)).start(start);
    search.advance(Infinity);
    return { version, graph, steps, search };
  };
  let latest = explore();
  const current = (): typeof latest =>
    latest.version === mover.sync().version ? latest : (latest = explore());
  return {
    get cells() {
      return Array.from(current().search.closed, (cell) => geometry.cellAt(cell));
    },
    costTo: (cell) => current().search.nodes.costTo(geometry.indexOf(cell, 'cell')),
    pathTo: (cell) => {
      const end = geometry.indexOf(cell, 'cell');
      const { graph, steps, search } = current();
      return search.nodes.costTo(end) < Infinity ? listCells(graph, routeTo(search, end, steps)) : null;
    },
  };
}
