import type { Pathfinder } from '../finder/pathfinder.js';
import type { SavedFinder } from '../finder/saved-finder.js';
import type { PrepareOptions } from '../finder/types.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { MoverOptions } from '../graph/rules.js';
import type { Link } from '../grid/links.js';
import { forEachRun } from '../grid/restore-grid.js';
import type { SavedGrid } from '../grid/save-grid.js';
import { type SavedNumber, saveNumber } from '../grid/saved.js';

/**
 * Functions cannot be posted, so a worker's tiles stand in for the mover's answers. In a snapshot a tile is a number
 * whose remainder by 3 is a place in this list. After an edit it is a string: such a place, and then the cost.
 */
export const OPACITIES = [undefined, false, true];

export type CellState = [cell: number, tile: string, penalty: number, fences: number, links: readonly Link[]];

/** What brings a worker up to date: the edited cells or, if there are too many, everything. */
export interface Update {
  snapshot: { grid: SavedGrid; finder: SavedFinder; mover: MoverOptions } | undefined;
  cells: CellState[];
  /** How to prepare, if the pathfinder has new tables. */
  prepare: PrepareOptions | undefined;
}

/**
 * Follows a pathfinder on behalf of one worker: each call gives what has changed since the last. If the mover's
 * functions throw, the next call takes up the same edits.
 */
export function feedFrom(finder: Pathfinder): () => Update {
  let seenEdits = -Infinity;
  let seenPenalties = 0;
  let seenTables: PrepareOptions | undefined;
  return () => {
    const { graph, preparedWith } = finder;
    const { penaltyEdits, world } = graph.sync().terrain;
    const edited = new Set<number>();
    const note = (cell: number): unknown => edited.add(cell);
    const isClose =
      world.edits.forEachSince(seenEdits, note) && penaltyEdits.forEachSince(seenPenalties, note);
    const cells = isClose ? Array.from(edited, (cell) => stateOf(graph, cell)) : [];
    const snapshot = isClose ? undefined : snapshotOf(finder);
    const prepare = preparedWith === seenTables ? undefined : preparedWith;
    seenEdits = world.edits.version;
    seenPenalties = penaltyEdits.version;
    seenTables = preparedWith;
    return { snapshot, cells, prepare };
  };
}

function opacityAt({ rules }: MoverGraph, cell: number): number {
  return OPACITIES.indexOf(rules.opacityAt?.(cell));
}

function stateOf(graph: MoverGraph, cell: number): CellState {
  const { prices, world } = graph.terrain;
  const tile = `${opacityAt(graph, cell)}${prices.ofTileAt(cell)}`;
  return [cell, tile, prices.penalties.get(cell) ?? 0, world.fences.at(cell), world.links.from(cell)];
}

function snapshotOf(finder: Pathfinder): Update['snapshot'] {
  const { graph } = finder;
  const saved = finder.grid.save();
  // The mover is asked only about tiles that are on the map.
  const numbers = Array.from(
    { length: saved.strings.length + saved.numbers.length },
    (_, place) => 3 * place,
  );
  const answers = numbers.map((): SavedNumber => 0);
  forEachRun(saved.cells, (place, cell) => {
    if (answers[place] !== 0) return;
    answers[place] = saveNumber(graph.terrain.prices.ofTileAt(cell));
    numbers[place] += opacityAt(graph, cell);
  });
  const { diagonals, corners, diagonalCost, size, tags, wallPenalty, shape } = graph.rules;
  return {
    grid: {
      ...saved,
      strings: [],
      numbers,
      answers: answers.map((cost) => cost || 1),
      costs: [],
      others: null,
    },
    finder: finder.save(),
    mover: { ...(diagonals && { moves: 8, corners, diagonalCost }), size, links: tags, wallPenalty, shape },
  };
}
