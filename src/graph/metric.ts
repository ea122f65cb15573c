import type { Geometry } from '../grid/geometry.js';
import type { Rules } from './rules.js';

/** A block of cell centres in drawn coordinates (see `Geometry.uOf`): its middle, and how far it reaches. */
export interface Box {
  u: number;
  v: number;
  z: number;
  reachU: number;
  reachV: number;
}

/** What lying on another floor adds to a measure: more than any on one floor, and little enough to keep quarters exact. */
export const OTHER_FLOOR = 2 ** 50;

/** A way to measure an empty map. It looks down through the floors, except in `betweenBoxes`. */
export class Metric {
  private readonly geometry: Geometry;
  private readonly straightLine: boolean;
  /** A walk's length is a weighted sum of the two gaps and their difference, which needs no branch. */
  private readonly perU: number;
  private readonly perV: number;
  private readonly perSkew: number;

  private constructor(geometry: Geometry, diagonal: number, straightLine: boolean) {
    const { isHex, shiftsRows, shiftsColumns } = geometry;
    const onSquares = straightLine ? 1 : diagonal / 2;
    this.geometry = geometry;
    this.straightLine = straightLine;
    this.perU = shiftsRows ? 0.25 : shiftsColumns ? 0.75 : onSquares;
    this.perV = shiftsRows ? 0.75 : shiftsColumns ? 0.25 : onSquares;
    this.perSkew = isHex ? 0.25 : 1 - onSquares;
  }

  /** The length of the shortest walk. A `diagonal` of 2 is as good as none, and 1 counts moves. */
  static ofSteps(geometry: Geometry, diagonal: number): Metric {
    return new Metric(geometry, diagonal, false);
  }

  /** The length of a mover's shortest walk. */
  static ofWalks(geometry: Geometry, { diagonals, diagonalCost }: Rules): Metric {
    return Metric.ofSteps(geometry, diagonals ? diagonalCost : 2);
  }

  /** The fewest moves that a mover needs, as `within` counts them. */
  static ofMoves(geometry: Geometry, { diagonals }: Rules): Metric {
    return Metric.ofSteps(geometry, diagonals ? 1 : 2);
  }

  /** The square of the straight line between drawn centres. It is exact, so ties are real ties. */
  static ofSquaredLines(geometry: Geometry): Metric {
    return new Metric(geometry, 0, true);
  }

  /** The measure of a gap in drawn coordinates. It never falls as either gap grows. */
  across(gapU: number, gapV: number): number {
    const { perU, perV, perSkew } = this;
    if (this.straightLine) return perU * gapU * gapU + perV * gapV * gapV;
    return perU * gapU + perV * gapV + perSkew * Math.abs(gapU - gapV);
  }

  /** To the nearest point of a box, from a point or from whatever lies within some reach of it. */
  toBox(u: number, v: number, box: Box, reachU = 0, reachV = 0): number {
    const gapU = this.geometry.gapU(u - box.u) - box.reachU - reachU;
    const gapV = this.geometry.gapV(v - box.v) - box.reachV - reachV;
    return this.across(gapU > 0 ? gapU : 0, gapV > 0 ? gapV : 0);
  }

  betweenBoxes(a: Box, b: Box): number {
    return this.toBox(a.u, a.v, b, a.reachU, a.reachV) + (a.z === b.z ? 0 : OTHER_FLOOR);
  }

  /** The measure of a difference in drawn coordinates, the short way round a wrap. */
  apart(u: number, v: number): number {
    return this.across(this.geometry.gapU(u), this.geometry.gapV(v));
  }

  between(from: number, to: number): number {
    const { geometry } = this;
    return this.apart(geometry.uAt(from) - geometry.uAt(to), geometry.vAt(from) - geometry.vAt(to));
  }
}

/** The placements in which a body of that size covers a cell. For size 1 it is the cell alone. */
export function boxOf(geometry: Geometry, cell: number, size = 1): Box {
  const reach = (size - 1) / 2;
  return {
    u: geometry.uAt(cell) - reach,
    v: geometry.vAt(cell) - reach,
    z: geometry.zOf(cell),
    reachU: reach,
    reachV: reach,
  };
}

/** The centres of a square of cells, from its first. On hexes it is a little wide, to hold the shifted lines. */
export function boxOfSquare(geometry: Geometry, x: number, y: number, z: number, side: number): Box {
  const reach = (side - 1) / 2;
  const reachU = geometry.shiftsRows ? 2 * reach : reach;
  const reachV = geometry.shiftsColumns ? 2 * reach : reach;
  const shift = Number(side > 1 && geometry.isHex);
  return {
    u: geometry.uOf(x, y) + reachU,
    v: geometry.vOf(x, y) + reachV,
    z,
    reachU: reachU + shift,
    reachV: reachV + shift,
  };
}
