import { packBytes } from '../grid/bits.js';

/** Lines of bits within an array: each begins `line` entries after the last, and takes every second entry. */
export interface Lines {
  readonly words: Int32Array;
  readonly first: number;
  readonly line: number;
  readonly count: number;
}

const block = new Int32Array(32);

/** Sets a bit for each byte that is not 0, with the first cell of a row in the highest bit. */
export function packRows(bytes: Uint8Array, width: number, { words, first, line, count }: Lines): void {
  const view = new DataView(bytes.buffer);
  for (let y = 0; y < count; y++) {
    for (let x = 0; x < width; x += 32)
      words[first + y * line + (x >> 4)] = packBytes(view, y * width + x, Math.min(32, width - x));
  }
}

/** Writes the columns of `rows` as the lines of `columns`. */
export function packColumns(rows: Lines, columns: Lines): void {
  const { words } = rows;
  for (let top = 0; top < rows.count; top += 32) {
    for (let left = 0; left < columns.count; left += 32) {
      for (let y = top; y < top + 32; y++) {
        block[y - top] = y < rows.count ? words[rows.first + y * rows.line + (left >> 4)] : 0;
      }
      transposeBlock();
      for (let x = left; x < Math.min(left + 32, columns.count); x++) {
        words[columns.first + x * columns.line + (top >> 4)] = block[x - left];
      }
    }
  }
}

/** Writes each line backwards, `offset` entries further on. */
export function mirrorLines({ words, first, line, count }: Lines, offset: number): void {
  for (let start = first; start < first + count * line; start += line) {
    for (let at = 0; at < line; at += 2) words[start + offset + line - 2 - at] = mirrored(words[start + at]);
  }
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
