import type { Tile } from './types.js';

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** Gives distinct tiles a place each: the strings, and then the numbers. A `Map` cannot hold a heightmap's millions. */
export class Catalog {
  readonly strings: string[];
  readonly numbers: number[] = [];
  private readonly placeOfString: ReadonlyMap<string, number>;
  /** A hash table with open addressing, at most half full: 1 more than an index in `numbers`, or 0. */
  private readonly slots: Int32Array;
  /** How many of `numbers` there are up to the one that was last found. */
  private latest = 0;

  constructor(strings: Iterable<string>, mostNumbers: number) {
    this.strings = [...new Set(strings)];
    this.placeOfString = new Map(this.strings.map((tile, place) => [tile, place]));
    this.slots = new Int32Array(2 * mostNumbers + 1);
  }

  get length(): number {
    return this.strings.length + this.numbers.length;
  }

  at(place: number): Tile {
    const { strings } = this;
    return place < strings.length ? strings[place] : this.numbers[place - strings.length];
  }

  /** Something for each tile, by place. */
  map<T>(valueOf: (tile: Tile) => T): T[] {
    return this.strings.map(valueOf).concat(this.numbers.map(valueOf));
  }

  /** -1 if it is not here. */
  placeOf(tile: Tile): number {
    if (typeof tile === 'string') return this.placeOfString.get(tile) ?? -1;
    // A scan of a heightmap asks for one number after another, where hashing would miss the cache each time.
    this.latest = this.numbers[this.latest] === tile ? this.latest + 1 : this.slots[this.slotOf(tile)];
    return this.latest > 0 ? this.strings.length + this.latest - 1 : -1;
  }

  /** The place of a tile. A new number takes the next one. */
  add(tile: Tile): number {
    if (typeof tile === 'string') return this.placeOf(tile);
    const slot = this.slotOf(tile);
    this.slots[slot] ||= this.numbers.push(tile);
    return this.strings.length + this.slots[slot] - 1;
  }

  private slotOf(tile: number): number {
    const { slots, numbers } = this;
    double[0] = tile + 0;
    // Whole numbers differ only in their high bits, which count too because the table's length is odd.
    const hash = Math.imul(halves[0] ^ Math.imul(halves[1], 0x85ebca6b), 0x9e3779b1) & 0x7fffffff;
    let slot = hash % slots.length;
    while (slots[slot] !== 0 && numbers[slots[slot] - 1] !== tile) slot = (slot + 1) % slots.length;
    return slot;
  }
}
