import type { MoverGraph, Outset } from '../graph/mover-graph.js';
import { refuseOptions } from '../grid/checks.js';
import type { Cell } from '../grid/types.js';
import { NO_HEURISTIC } from '../search/a-star.js';
import { CellSearch } from '../search/cell-search.js';
import type { Scratch } from '../search/scratch.js';
import { Steps } from '../search/steps.js';

/** Everywhere that a mover can get to for a given cost. It follows edits. */
export interface Range {
  /** The cells in range, cheapest first, beginning with the start. Each read gives a new array. */
  readonly cells: Cell[];
  /** The cost of getting to a cell: `Infinity` if it is out of range. */
  costTo: (cell: Cell) => number;
  /** The path that `findPath` gives to a cell: `null` if it is out of range. */
  pathTo: (cell: Cell) => Cell[] | null;
}

/**
 * Dijkstra's algorithm up to a cost, run again after any edit. Its own tree would break ties in its own way,
 * so paths come from `findPath`, and a preview is the very path of the move.
 */
export function rangeFrom(
  { graph: mover, scratch }: { readonly graph: MoverGraph; readonly scratch: Scratch },
  outset: Outset,
  maxCost: number,
  findPath: (end: number) => Cell[] | null,
): Range {
  const { geometry } = mover;
  const explore = (): { version: number; costs: Map<number, number> } => {
    const { version } = mover.sync();
    const graph = mover.seenBy(outset);
    const costs = new Map<number, number>();
    const reached = (cell: number): boolean => {
      costs.set(cell, flood.search.g);
      return false;
    };
    const request = { graph, start: outset.start, goal: { reached }, maxCost, sliced: false };
    const flood = new CellSearch(request, scratch, new Steps(graph), NO_HEURISTIC, false);
    flood.advance(Infinity);
    flood.release();
    return { version, costs };
  };
  let latest = explore();
  const current = (): typeof latest =>
    latest.version === mover.sync().version ? latest : (latest = explore());
  return {
    get cells() {
      return [...current().costs.keys()].map((cell) => geometry.cellAt(cell));
    },
    costTo(cell) {
      refuseOptions(arguments[1], 'range.costTo');
      return current().costs.get(geometry.indexOf(cell, 'cell')) ?? Infinity;
    },
    pathTo(cell) {
      refuseOptions(arguments[1], 'range.pathTo');
      const end = geometry.indexOf(cell, 'cell');
      return current().costs.has(end) ? findPath(end) : null;
    },
  };
}
