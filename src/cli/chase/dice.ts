import { chance } from '../../pursuit/chance.js';

/** Seeded random numbers, the same on every machine. */
export class Dice {
  private readonly seed: number;
  private draws = 0;

  constructor(seed: number) {
    this.seed = seed;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    return Math.floor(chance(this.seed, this.draws++) * limit);
  }

  /** The numbers below `count`, shuffled as they are asked for. */
  *shuffled(count: number): Generator<number> {
    // A slot holds 1 more than its number, or 0 while it is its own: untouched memory costs nothing.
    const slots = new Int32Array(count);
    for (let at = 0; at < count; at++) {
      const other = at + this.below(count - at);
      yield (slots[other] || other + 1) - 1;
      slots[other] = slots[at] || at + 1;
    }
  }
}
