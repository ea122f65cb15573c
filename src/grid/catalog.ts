import type { Tile } from './types.js';

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);

/** Gives distinct tiles a place each: the strings, and then the numbers. A `Map` cannot hold a heightmap's millions. */
export class Catalog {
  readonly strings: readonly string[];
  /** How many places are taken. */
  length: number;
  private readonly placeOfString: ReadonlyMap<string, number>;
  /** By place. */
  private readonly numbers: Float64Array;
  /** A hash table with open addressing, at most half full: 1 more than a place, or 0. */
  private readonly slots: Int32Array;
  private latest = -1;

  constructor(strings: Iterable<string>, mostNumbers: number) {
    this.strings = [...new Set(strings)];
    this.length = this.strings.length;
    this.placeOfString = new Map(this.strings.map((tile, place) => [tile, place]));
    this.numbers = new Float64Array(this.length + mostNumbers);
    this.slots = new Int32Array(2 * mostNumbers + 1);
  }

  at(place: number): Tile {
    return place < this.strings.length ? this.strings[place] : this.numbers[place];
  }

  /** -1 if it is not here. */
  placeOf(tile: Tile): number {
    if (typeof tile === 'string') return this.placeOfString.get(tile) ?? -1;
    // A scan of a heightmap asks for one place after another, where hashing would miss the cache each time.
    const next = this.latest + 1;
    const isNext = next >= this.strings.length && next < this.length && this.numbers[next] === tile;
    return (this.latest = isNext ? next : this.slots[this.slotOf(tile)] - 1);
  }

  /** The place of a tile. A new number takes the next one. */
  add(tile: Tile): number {
    if (typeof tile === 'string') return this.placeOf(tile);
    const slot = this.slotOf(tile);
    if (this.slots[slot] === 0) {
      this.numbers[this.length] = tile;
      this.slots[slot] = ++this.length;
    }
    return this.slots[slot] - 1;
  }

  private slotOf(tile: number): number {
    const { slots, numbers } = this;
    double[0] = tile + 0;
    // Whole numbers differ only in their high bits, so each product's high bits are folded back down.
    let hash = Math.imul(halves[0] ^ Math.imul(halves[1] ^ (halves[1] >>> 16), 0x85ebca6b), 0x9e3779b1);
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
    let slot = ((hash ^ (hash >>> 16)) & 0x7fffffff) % slots.length;
    while (slots[slot] !== 0 && numbers[slots[slot] - 1] !== tile) slot = (slot + 1) % slots.length;
    return slot;
  }
}
