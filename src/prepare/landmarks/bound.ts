import { WALL } from '../../graph/cost-layer.js';
import type { WholeBound } from '../../search/heuristics.js';
import { levelled } from './levelling.js';
import { type Measurements, TOP } from './measure.js';

/** A table, how it is levelled if it has to be, and the height that it has at the goal. */
export interface Reading {
  readonly distances: Int32Array;
  readonly ramp: Int32Array | undefined;
  readonly goal: number;
}

/**
 * The triangle inequality on four landmarks (Goldberg and Harrelson, 2005): two beyond the goal and two behind
 * the start. More of them close fewer cells, but not enough to pay for the reading.
 */
export class LandmarkBound implements WholeBound {
  readonly unit: number;
  private readonly levels: Uint8Array;
  private readonly owns: Int32Array;
  private readonly beyond: Reading;
  private readonly alsoBeyond: Reading;
  private readonly behind: Reading;
  private readonly alsoBehind: Reading;

  constructor({ unit, levels, owns }: Measurements, readings: readonly Reading[]) {
    this.unit = unit;
    this.levels = levels;
    this.owns = owns;
    [this.beyond, this.alsoBeyond, this.behind, this.alsoBehind] = readings;
  }

  unitsFrom(cell: number): number {
    const level = this.levels[cell];
    // What was a wall was never measured.
    if (level === WALL) return 0;
    const { beyond, alsoBeyond, behind, alsoBehind } = this;
    const top = (TOP - this.owns[level]) | 0;
    return larger(
      larger(fall(beyond, beyond.distances[cell]), fall(alsoBeyond, alsoBeyond.distances[cell])),
      larger(
        fall(behind, (top - behind.distances[cell]) | 0),
        fall(alsoBehind, (top - alsoBehind.distances[cell]) | 0),
      ),
    );
  }
}

function fall({ ramp, goal }: Reading, height: number): number {
  return ((ramp === undefined ? height : levelled(ramp, height)) - goal) | 0;
}

/** `Math.max` without its branch, for numbers within 2^30 of zero. */
function larger(a: number, b: number): number {
  return (a - ((a - b) & ((a - b) >> 31))) | 0;
}
