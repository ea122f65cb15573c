const BASE = 2 ** 24;
const PER_CELL = 32;

/** Bounds the work that a small file can ask for, with overlapping shapes or endlessly repeated properties. */
export class Budget {
  private left: number;

  constructor(cellCount: number) {
    this.left = BASE + PER_CELL * cellCount;
  }

  /** A step is about the work of marking one cell. */
  spend(steps: number): void {
    this.left -= steps;
    if (this.left >= 0) return;
    throw new RangeError(
      `The map's shapes and properties are above the limit of work: 2^24 steps, and ${PER_CELL} more for each cell. ` +
        'Remove shapes that overlap.',
    );
  }
}
