const BASE = 2 ** 24;
const PER_CELL = 32;

/** Takes steps from a budget, and throws once it is used up. A step is about the work of marking one cell. */
export type Spend = (steps: number) => void;

/** Bounds the work that a small file can ask for, with overlapping shapes or endlessly repeated properties. */
export function budgetFor(cellCount: number): Spend {
  let left = BASE + PER_CELL * cellCount;
  return (steps) => {
    left -= steps;
    if (left >= 0) return;
    throw new RangeError(
      `The map's shapes and properties are above the limit of work: 2^24 steps, and ${PER_CELL} more for each cell. ` +
        'Remove shapes that overlap.',
    );
  };
}
