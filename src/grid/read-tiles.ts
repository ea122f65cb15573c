import type { Locate, Tiles } from './tiles.js';
import type { Tile } from './types.js';

/** Numbers below this, and characters below it, have a code, which finds their id without a Map. */
const SMALL = 256;
const CODES = 2 * SMALL;
/** Neighbouring cells count in different banks, so that no addition waits for the one before. */
const BANKS = 4;

/** For each code, 1 more than its id; then, for each code, its counts. All 0 between uses. */
let spare: Int32Array | undefined;

/** Fills new tiles from rows, or any other parts of equal length. */
export function readTiles(tiles: Tiles, parts: readonly ArrayLike<unknown>[], locate: Locate): void {
  // A cost function may itself make a grid, so the table is taken while it is in use.
  const table = spare ?? new Int32Array(CODES * (1 + BANKS));
  spare = undefined;
  const codes: number[] = [];
  const { length } = parts[0];
  for (let part = 0, first = 0; part < parts.length; part++, first += length) {
    const source = parts[part];
    const bitsAlone = codes.length === 2 && table[0] > 0 && table[1] > 0 && Array.isArray(source);
    const ones = bitsAlone ? copyBits(source, tiles.ids, first, table[0] - 1, table[1] - 1) : -1;
    if (ones >= 0) {
      tiles.counts[table[0] - 1] += length - ones;
      tiles.counts[table[1] - 1] += ones;
      continue;
    }
    for (let at = 0; (at = copyKnown(source, at, length, table, tiles.ids, first)) < length; at++) {
      const id = tiles.idOf(source[at], first + at, locate);
      tiles.load(first + at, id, source[at] as Tile);
      const code = codeOf(source[at]);
      if (code < 0 || id === tiles.unlistedId) continue;
      codes.push(code);
      table[code] = id + 1;
    }
  }
  for (const code of codes) {
    for (let bank = CODES + code * BANKS; bank < CODES + (code + 1) * BANKS; bank++) {
      tiles.counts[table[code] - 1] += table[bank];
      table[bank] = 0;
    }
    table[code] = 0;
  }
  spare = table;
}

/** Copies an array of 0s and 1s, the commonest row, and returns how many were 1s. Gives -1 for any other. */
function copyBits(
  row: readonly unknown[],
  ids: Tiles['ids'],
  first: number,
  zeroId: number,
  oneId: number,
): number {
  let ones = 0;
  for (let at = 0; at < row.length; at++) {
    const tile = row[at];
    if (typeof tile !== 'number' || (tile & 1) !== tile) return -1;
    ids[(first + at) | 0] = zeroId ^ ((zeroId ^ oneId) & ((tile << 31) >> 31));
    ones = (ones + tile) | 0;
  }
  return ones;
}

/** Copies tiles until one is not in the table, and returns its place. */
function copyKnown(
  source: ArrayLike<unknown>,
  at: number,
  length: number,
  table: Int32Array,
  ids: Tiles['ids'],
  first: number,
): number {
  const isArray = Array.isArray(source);
  for (; at < length; at++) {
    // Arrays have a load of their own: one that had seen strings and typed arrays too is half as fast.
    const code = isArray ? codeOf(source[at]) : codeOf(source[at]);
    if (code < 0) break;
    const id = table[code] - 1;
    if (id < 0) break;
    ids[(first + at) | 0] = id;
    const bank = CODES + ((code << 2) | (at & 3));
    table[bank] = (table[bank] + 1) | 0;
  }
  return at;
}

function codeOf(tile: unknown): number {
  if (typeof tile === 'number') return (tile & 255) === tile ? tile & 255 : -1;
  return typeof tile === 'string' && tile.length === 1 && tile.charCodeAt(0) < SMALL
    ? SMALL + tile.charCodeAt(0)
    : -1;
}
