import type { Heuristic } from '../../search/a-star.js';
import { Sharpened } from '../../search/heuristics.js';
import { flattened } from './ramp.js';
import type { Measurements } from './measure.js';

/** A table, how it is flattened if there are shortcuts, and the height that it has at the goal. */
export interface Reading {
  readonly distances: Int32Array;
  readonly ramp: Int32Array | undefined;
  readonly goal: number;
}

/**
 * The triangle inequality on four landmarks (Goldberg and Harrelson, 2005): two beyond the goal and two behind
 * the start. More of them close fewer cells, but not enough to pay for the reading.
 */
export class LandmarkBound extends Sharpened {
  private readonly measured: Measurements;
  private readonly beyond: Reading;
  private readonly alsoBeyond: Reading;
  private readonly behind: Reading;
  private readonly alsoBehind: Reading;

  constructor(base: Heuristic, measured: Measurements, readings: readonly Reading[]) {
    super(base, measured.unit);
    this.measured = measured;
    [this.beyond, this.alsoBeyond, this.behind, this.alsoBehind] = readings;
  }

  unitsFrom(cell: number): number {
    const { measured, beyond, alsoBeyond, behind, alsoBehind } = this;
    const top = measured.tops[measured.levels[cell]];
    return larger(
      larger(fall(beyond, beyond.distances[cell]), fall(alsoBeyond, alsoBeyond.distances[cell])),
      larger(fall(behind, top - behind.distances[cell]), fall(alsoBehind, top - alsoBehind.distances[cell])),
    );
  }
}

const fall = (reading: Reading, height: number): number =>
  (flattened(reading.ramp, height) - reading.goal) | 0;

/** `Math.max` without its branch, for numbers within 2^30 of zero. */
const larger = (a: number, b: number): number => (a - ((a - b) & ((a - b) >> 31))) | 0;
