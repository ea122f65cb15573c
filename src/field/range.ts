import type { MoverGraph } from '../graph/mover-graph.js';
import type { StepPenalty } from '../graph/rules.js';
import { refuseOptions } from '../grid/checks.js';
import type { Cell } from '../grid/types.js';
import { AStar, NO_HEURISTIC, Workspace } from '../search/a-star.js';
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

const NOWHERE = { reached: (): boolean => false };

/** Where a range starts, and how it sees the mover. */
interface Outset {
  readonly start: number;
  readonly avoid: readonly number[];
  readonly stepPenalty: StepPenalty | undefined;
}

/**
 * Dijkstra's algorithm up to a cost, run again after any edit. Its own tree would break ties in its own way,
 * so paths come from `findPath`, and a preview is the very path of the move.
 */
export function rangeFrom(
  mover: MoverGraph,
  { start, avoid, stepPenalty }: Outset,
  maxCost: number,
  findPath: (end: number) => Cell[] | null,
): Range {
  const { geometry } = mover;
  const explore = (): { version: number; search: AStar } => {
    const { version } = mover.sync();
    const graph = mover.seenBy(start, avoid, stepPenalty);
    const steps = new Steps(graph);
    const plan = { successors: steps, heuristic: NO_HEURISTIC, goal: NOWHERE, maxCost, reopens: false };
    const search = new AStar(plan, Workspace.sparse(graph.cheapest)).start(start);
    search.advance(Infinity);
    return { version, search };
  };
  let latest = explore();
  const current = (): typeof latest =>
    latest.version === mover.sync().version ? latest : (latest = explore());
  return {
    get cells() {
      const { closed } = current().search;
      // `Array.from` would take half as long as the search.
      const cells: Cell[] = [];
      for (let at = 0; at < closed.length; at++) cells.push(geometry.cellAt(closed[at]));
      return cells;
    },
    costTo(cell) {
      refuseOptions(arguments[1], 'range.costTo');
      return current().search.nodes.costTo(geometry.indexOf(cell, 'cell'));
    },
    pathTo(cell) {
      refuseOptions(arguments[1], 'range.pathTo');
      const end = geometry.indexOf(cell, 'cell');
      return current().search.nodes.costTo(end) < Infinity ? findPath(end) : null;
    },
  };
}
