import { type Geometry, STEP_X, STEP_Y } from './geometry.js';

/** Steps and spans in drawn coordinates (see `Geometry.uOf`), where a direction is the same from every cell. */
export class Compass {
  /** What a step in each direction adds. */
  readonly stepU: readonly number[];
  readonly stepV: readonly number[];
  /** The span that `measure` last found. */
  u = 0;
  v = 0;
  /** The distance round each wrap, or 0. */
  readonly aroundU: number;
  readonly aroundV: number;
  private readonly weightU: number;
  private readonly weightV: number;
  private readonly geometry: Geometry;

  constructor(geometry: Geometry) {
    const { shiftsRows, shiftsColumns } = geometry;
    this.geometry = geometry;
    this.stepU = STEP_X.map((x, direction) => (shiftsRows && direction < 4 ? 2 * x : x));
    this.stepV = STEP_Y.map((y, direction) => (shiftsColumns && direction < 4 ? 2 * y : y));
    this.aroundU = geometry.wrapsX ? geometry.width << +shiftsRows : 0;
    this.aroundV = geometry.wrapsY ? geometry.height << +shiftsColumns : 0;
    this.weightU = shiftsColumns ? 3 : 1;
    this.weightV = shiftsRows ? 3 : 1;
  }

  /** Sets `u` and `v` to the span between two centres, the short way round a wrap. A tie goes east or north, as `firstStep` does. */
  measure(from: number, to: number): this {
    const { geometry } = this;
    const fromY = geometry.yOf(from);
    const toY = geometry.yOf(to);
    const fromX = from - fromY * geometry.width;
    const toX = to - toY * geometry.width;
    this.u = shortWay(geometry.uOf(toX, toY) - geometry.uOf(fromX, fromY), this.aroundU, 1);
    this.v = shortWay(geometry.vOf(toX, toY) - geometry.vOf(fromX, fromY), this.aroundV, -1);
    return this;
  }

  /** The dot product of two spans as they are drawn, times 4 on hexes to keep it whole. */
  dot(u: number, v: number, otherU: number, otherV: number): number {
    return u * otherU * this.weightU + v * otherV * this.weightV;
  }
}

function shortWay(span: number, around: number, tie: number): number {
  const twice = 2 * Math.abs(span);
  return around === 0 || twice < around
    ? span
    : twice === around
      ? (tie * around) >> 1
      : span - Math.sign(span) * around;
}
