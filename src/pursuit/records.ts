// The parts that a crowd's save is made of: numbers, cells, and records with a reader for each field.
import { checkChoice, checkCount, checkNumber, refuse } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import { checkFields, type Reader, unsaveNumber } from '../grid/saved.js';

/** The bound of a number that steps add to. Adding to it changes nothing, so no later save can be out of range. */
export const MOST = Number.MAX_VALUE;

export function between(least: number, most?: number): Reader<number> {
  return (value, name) => checkNumber(unsaveNumber(value), name, least, most);
}

export function wholeBetween(least: number, most = MOST): Reader<number> {
  return (value, name) => checkCount(value, name, least, most);
}

export function oneOf<T>(choices: readonly T[]): Reader<T> {
  return (value, name) => checkChoice(value, choices, name);
}

export const readFlag = /* @__PURE__ */ oneOf([true, false]);
export const readCount = /* @__PURE__ */ wholeBetween(0);

/** Reads a record into a new object or a given one. */
export function readFields<Fields>(
  record: unknown,
  name: string,
  readers: { readonly [Key in keyof Fields]: Reader<Fields[Key]> },
  into: object = {},
): Fields {
  const saved = checkFields(record, name);
  const fields = into as Fields;
  for (const key in readers) fields[key] = readers[key](saved[key], `${name}.${key}`);
  return fields;
}

/** Cells in the game's coordinates: x, y, x, y and so on. On a stacked grid, z follows each y. */
export function saveCells(geometry: Geometry, cells: readonly number[]): number[] {
  const saved: number[] = [];
  for (const cell of cells) {
    const { x, y, z } = geometry.cellAt(cell);
    saved.push(x, y);
    if (z !== undefined) saved.push(z);
  }
  return saved;
}

/** Undoes `saveCells`. A window that has slid may have left some behind, and then the list reads as empty. */
export function cellsOn(geometry: Geometry): Reader<number[]> {
  const stride = geometry.isStacked ? 3 : 2;
  return (saved, name) => {
    if (!Array.isArray(saved) || saved.length % stride !== 0 || !saved.every(Number.isInteger))
      refuse(name, saved, `an array of whole numbers, ${stride === 3 ? 'x, y and z' : 'x and y'} in turn`);
    const cells: number[] = [];
    for (let at = 0; at < saved.length; at += stride) {
      const [x, y, z] = saved.slice(at, at + stride) as number[];
      if (!geometry.contains(x, y, z)) return [];
      cells.push(geometry.indexOf({ x, y, z }, name));
    }
    return cells;
  };
}
