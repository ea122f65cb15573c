import type { MoverGraph } from '../graph/mover-graph.js';
import type { Geometry } from '../grid/geometry.js';
import { plainCell } from '../grid/plain-cell.js';
import type { Cell } from '../grid/types.js';
import { castShadows, type View } from './shadowcast.js';

/** What could be seen from a cell when it was asked for. It does not follow edits. */
export interface FieldOfView {
  /** Each cell in view once, beginning with the viewer's own. */
  readonly cells: Cell[];
  /** Whether a cell is in view. */
  has: (cell: Cell) => boolean;
}

export function fieldOfView(graph: MoverGraph, from: number, radius: number): FieldOfView {
  const { geometry } = graph;
  const view = castShadows(graph, from, radius);
  const z = geometry.shownZ(from);
  const indexOf = (cell: Cell): number => geometry.indexOf(cell, 'cell');
  let seen: Set<number> | undefined;
  return {
    cells: listView(geometry, view, z),
    has(cell) {
      // Listed again, since the game may have changed `cells` by now.
      seen ??= new Set(listView(geometry, view, z).map(indexOf));
      return seen.has(indexOf(cell));
    },
  };
}

// An import is looked up at each use, and a constant of this module is not.
const newCell = plainCell;

function listView(geometry: Geometry, { runs, singles, cellCount }: View, z: number | undefined): Cell[] {
  const { originX, originY, shiftsRows, shiftsColumns } = geometry;
  const cells = new Array<Cell>(cellCount);
  let listed = 0;
  for (const run of runs) {
    const { acrossU, acrossV } = run.wedge;
    const end = listed + run.length;
    for (let { u, v } = run; listed < end; u += acrossU, v += acrossV)
      cells[listed++] = newCell((u >> shiftsRows) + originX, (v >> shiftsColumns) + originY, z);
  }
  for (const cell of singles) cells[listed++] = geometry.cellAt(cell);
  return cells;
}
