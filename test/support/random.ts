/** Seeded random numbers: a counter put through an integer hash, so that neighbouring seeds are unrelated. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = scramble(seed);
  }

  /** From 0 up to, but not including, 1. */
  next() {
    this.state = (this.state + 0x9e3779b9) | 0;
    return (scramble(this.state) >>> 0) / 2 ** 32;
  }

  /** A whole number, both ends included. */
  between(least: number, most: number) {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  chance(probability: number) {
    return this.next() < probability;
  }

  pick<const T>(choices: ArrayLike<T>): T {
    return choices[this.between(0, choices.length - 1)];
  }

  list<T>(least: number, most: number, make: () => T): T[] {
    return Array.from({ length: this.between(least, most) }, make);
  }
}

function scramble(value: number) {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}
