import type { Tile } from './types.js';

/** Distinct tiles in a fixed order: the strings and then the numbers, each sorted. It may hold millions. */
export class Catalog {
  readonly strings: readonly string[];
  readonly numbers: Float64Array;
  readonly length: number;

  constructor(strings: readonly string[], numbers: Float64Array) {
    this.strings = strings;
    this.numbers = numbers;
    this.length = strings.length + numbers.length;
  }

  /** Puts any tiles in order, and drops the repeats. */
  static of(tiles: readonly Tile[]): Catalog {
    const strings = new Set(tiles.filter((tile) => typeof tile === 'string'));
    const numbers = new Float64Array(tiles.filter((tile) => typeof tile === 'number')).sort();
    return new Catalog(
      [...strings].sort(),
      numbers.filter((tile, at) => tile !== numbers[at - 1]),
    );
  }

  at(place: number): Tile {
    const { strings } = this;
    return place < strings.length ? strings[place] : this.numbers[place - strings.length];
  }

  /** -1 if it is not here. */
  placeOf(tile: Tile): number {
    if (typeof tile === 'string') return search(this.strings, tile);
    const at = search(this.numbers, tile);
    return at < 0 ? at : this.strings.length + at;
  }
}

function search<T extends Tile>(sorted: ArrayLike<T>, tile: T): number {
  let low = 0;
  for (let high = sorted.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < tile) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === tile ? low : -1;
}
