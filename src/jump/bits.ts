import { packBytes } from '../grid/bits.js';
import type { Geometry } from '../grid/geometry.js';

/** A rectangle of bits, whose words take every second entry of an array. Both its sides are multiples of 32. */
export interface Board {
  /** The entry of its first word. */
  readonly first: number;
  /** How many entries a line takes: one for each 16 bits. */
  readonly line: number;
}

const block = new Int32Array(32);

/** Sets a bit for each byte that is not 0, with the first cell of a row in the highest bit. It skips a line after each floor. */
export function packRows(
  bytes: Uint8Array,
  { width, height }: Geometry,
  words: Int32Array,
  { first, line }: Board,
): void {
  const view = new DataView(bytes.buffer);
  for (let y = 0; y * width < bytes.length; y++) {
    const start = first + (y + Math.floor(y / height)) * line;
    for (let x = 0; x < width; x += 32)
      words[start + (x >> 4)] = packBytes(view, y * width + x, Math.min(32, width - x));
  }
}

/** Copies a board, turned a quarter anticlockwise. */
export function rotate(words: Int32Array, from: Board, to: Board): void {
  for (let top = 0; top < to.line; top += 2) {
    for (let left = 0; left < from.line; left += 2) {
      for (let row = 0; row < 32; row++) block[row] = words[from.first + (16 * top + row) * from.line + left];
      transposeBlock();
      const lastLine = 16 * (from.line - left) - 1;
      for (let row = 0; row < 32; row++) words[to.first + (lastLine - row) * to.line + top] = block[row];
    }
  }
}

/** Copies a board of `size` entries backwards, which turns it half way round. */
export function reverse(words: Int32Array, from: Board, to: Board, size: number): void {
  for (let at = 0; at < size; at += 2) words[to.first + size - 2 - at] = mirrored(words[from.first + at]);
}

/** A word with its bits in the opposite order. */
function mirrored(word: number): number {
  word = ((word >>> 1) & 0x55555555) | ((word & 0x55555555) << 1);
  word = ((word >>> 2) & 0x33333333) | ((word & 0x33333333) << 2);
  word = ((word >>> 4) & 0x0f0f0f0f) | ((word & 0x0f0f0f0f) << 4);
  word = ((word >>> 8) & 0x00ff00ff) | ((word & 0x00ff00ff) << 8);
  return (word >>> 16) | (word << 16);
}

/** Turns the rows of a 32 x 32 block of bits into its columns, by swapping ever smaller quarters. */
function transposeBlock(): void {
  for (let half = 16, mask = 0x0000ffff; half > 0; half >>= 1, mask ^= mask << half) {
    for (let row = 0; row < 32; row = (row + half + 1) & ~half) {
      const swapped = (block[row] ^ (block[row + half] >>> half)) & mask;
      block[row] ^= swapped;
      block[row + half] ^= swapped << half;
    }
  }
}
