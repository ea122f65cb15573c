import type { Cell } from './types.js';

type CellConstructor = new (x: number, y: number, z?: number) => Cell;

const FlatCell = function (this: Cell, x: number, y: number) {
  this.x = x;
  this.y = y;
} as unknown as CellConstructor;

const StackedCell = function (this: Cell, x: number, y: number, z: number) {
  this.x = x;
  this.y = y;
  this.z = z;
} as unknown as CellConstructor;

FlatCell.prototype = StackedCell.prototype = Object.prototype;

/**
 * Makes the same plain object as `{ x, y }` or `{ x, y, z }`. If a game keeps its first few paths, V8 moves a
 * literal's objects to the old generation for good, which makes every later path several times slower to list.
 */
export const plainCell = (x: number, y: number, z: number | undefined): Cell =>
  z === undefined ? new FlatCell(x, y) : new StackedCell(x, y, z);
