import { isObject, refuse } from './checks.js';
import type { Geometry } from './geometry.js';
import type { Cell } from './types.js';

/** Whether a value is a list. A vector class that can be iterated is still one cell. */
export function isList(value: Cell | Iterable<Cell>): value is Iterable<Cell> {
  return isObject(value) && !('x' in value) && Symbol.iterator in value;
}

/** The indices of a user's cell or cells, or an error that calls them `name`. */
export function readCells(geometry: Geometry, cells: Cell | Iterable<Cell>, name: string): number[] {
  return isList(cells) ? readCellList(geometry, cells, name) : [geometry.indexOf(cells, name)];
}

/** The same, where only a list will do. */
export function readCellList(geometry: Geometry, cells: Iterable<Cell>, name: string): number[] {
  if (!isList(cells)) refuse(name, cells, 'a list of cells');
  const indices: number[] = [];
  for (const cell of cells) {
    // Building each name would cost more than reading the cell.
    indices.push(geometry.indexOf(cell, geometry.holds(cell) ? name : `${name}[${indices.length}]`));
  }
  return indices;
}
