import { type Geometry, shortWay, STEP_X, STEP_Y } from './geometry.js';

/** Steps and spans in drawn coordinates (see `Geometry.uOf`), where a direction is the same from every cell. */
export class Compass {
  /** What a step in each direction adds. */
  readonly stepU: readonly number[];
  readonly stepV: readonly number[];
  /** The span that `measure` last found. */
  u = 0;
  v = 0;
  private readonly geometry: Geometry;

  constructor(geometry: Geometry) {
    const { shiftsRows, shiftsColumns } = geometry;
    this.geometry = geometry;
    this.stepU = STEP_X.map((x, direction) => (direction < 4 ? x << shiftsRows : x));
    this.stepV = STEP_Y.map((y, direction) => (direction < 4 ? y << shiftsColumns : y));
  }

  /** Sets `u` and `v` to the span between two centres, the short way round a wrap. A tie goes east or north, as `firstStep` does. */
  measure(from: number, to: number): this {
    const { geometry } = this;
    // Measured backwards, so that a tie is positive. Unlike a bare minus, this never gives -0.
    this.u = 0 - shortWay(geometry.uAt(from) - geometry.uAt(to), geometry.aroundU);
    this.v = shortWay(geometry.vAt(to) - geometry.vAt(from), geometry.aroundV);
    return this;
  }

  /** The dot product of two spans as they are drawn, times 4 on hexes to keep it whole. */
  dot(u: number, v: number, otherU: number, otherV: number): number {
    const { shiftsRows, shiftsColumns } = this.geometry;
    return u * otherU * (shiftsColumns ? 3 : 1) + v * otherV * (shiftsRows ? 3 : 1);
  }
}
