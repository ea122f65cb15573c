import type { Locate, Tiles } from './tiles.js';
import type { Tile } from './types.js';

/** Numbers below this, and characters below it, have a code, which finds their id without a Map. */
const SMALL = 256;
const NO_CODE = 2 * SMALL;

/** Fills new tiles from rows, or any other parts of equal length. */
export function readTiles(tiles: Tiles, parts: readonly ArrayLike<unknown>[], locate: Locate): void {
  const idOfCode = new Int32Array(NO_CODE + 1).fill(-1);
  parts.forEach((part, index) => {
    const first = index * part.length;
    if (copyBits(part, idOfCode, tiles, first)) return;
    let at = copyKnown(part, 0, idOfCode, tiles, first);
    while (at < part.length) {
      const tile = part[at] as Tile;
      const id = tiles.idOf(tile, first + at, locate);
      tiles.load(first + at, id, tile);
      const code = codeOf(tile);
      if (code !== NO_CODE && id !== tiles.unlistedId) idOfCode[code] = id;
      at = copyKnown(part, at + 1, idOfCode, tiles, first);
    }
  });
}

/** Copies an array of 0s and 1s, the commonest row, and says false for any other. A first path is up to 55% slower without it. */
function copyBits(
  row: ArrayLike<unknown>,
  { 0: zeroId, 1: oneId }: Int32Array,
  { ids, counts }: Tiles,
  first: number,
): boolean {
  if (zeroId < 0 || oneId < 0 || !Array.isArray(row)) return false;
  let ones = 0;
  for (let at = 0; at < row.length; at++) {
    const tile: unknown = row[at];
    if (typeof tile !== 'number' || (tile & 1) !== tile) return false;
    ids[(first + at) | 0] = zeroId + (oneId - zeroId) * tile;
    ones = (ones + tile) | 0;
  }
  counts[zeroId] += row.length - ones;
  counts[oneId] += ones;
  return true;
}

/** Copies tiles until one has no id yet, and returns its place. */
function copyKnown(
  part: ArrayLike<unknown>,
  at: number,
  idOfCode: Int32Array,
  { ids, counts }: Tiles,
  first: number,
): number {
  const isArray = Array.isArray(part);
  for (const { length } = part; at < length; at++) {
    // Arrays have a load of their own: one that had seen strings and typed arrays too is half as fast.
    const id = idOfCode[isArray ? codeOf(part[at]) : codeOf(part[at])];
    if (id < 0) break;
    ids[first + at] = id;
    counts[id]++;
  }
  return at;
}

function codeOf(tile: unknown): number {
  if (typeof tile === 'number') return (tile & 255) === tile ? tile & 255 : NO_CODE;
  return typeof tile === 'string' && tile.length === 1 && tile.charCodeAt(0) < SMALL
    ? SMALL + tile.charCodeAt(0)
    : NO_CODE;
}
