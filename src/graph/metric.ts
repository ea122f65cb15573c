import type { Geometry } from '../grid/geometry.js';
import type { Rules } from './rules.js';

/** A block of cell centres in drawn coordinates (see `Geometry.uOf`): its middle, and how far it reaches. */
export interface Box {
  u: number;
  v: number;
  reachU: number;
  reachV: number;
}

/** A way to measure an empty map. */
export class Metric {
  private readonly geometry: Geometry;
  private readonly diagonal: number;
  private readonly straightLine: boolean;

  private constructor(geometry: Geometry, diagonal: number, straightLine: boolean) {
    this.geometry = geometry;
    this.diagonal = diagonal;
    this.straightLine = straightLine;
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
    const { shiftsRows, shiftsColumns } = this.geometry;
    if (shiftsRows || shiftsColumns) {
      const halves = shiftsRows ? gapU : gapV;
      const lines = shiftsRows ? gapV : gapU;
      if (this.straightLine) return (halves * halves + 3 * lines * lines) / 4;
      return halves > lines ? (halves + lines) / 2 : lines;
    }
    if (this.straightLine) return gapU * gapU + gapV * gapV;
    return gapU > gapV ? gapU + (this.diagonal - 1) * gapV : gapV + (this.diagonal - 1) * gapU;
  }

  /** From a point to the nearest point of a box. */
  toBox(u: number, v: number, box: Box): number {
    const gapU = this.geometry.gapU(u - box.u) - box.reachU;
    const gapV = this.geometry.gapV(v - box.v) - box.reachV;
    return this.across(gapU > 0 ? gapU : 0, gapV > 0 ? gapV : 0);
  }

  betweenBoxes(a: Box, b: Box): number {
    return this.toBox(a.u, a.v, { u: b.u, v: b.v, reachU: a.reachU + b.reachU, reachV: a.reachV + b.reachV });
  }

  between(from: number, to: number): number {
    const { geometry } = this;
    const fromY = geometry.yOf(from);
    const toY = geometry.yOf(to);
    const fromX = from - fromY * geometry.width;
    const toX = to - toY * geometry.width;
    return this.across(
      geometry.gapU(geometry.uOf(fromX, fromY) - geometry.uOf(toX, toY)),
      geometry.gapV(geometry.vOf(fromX, fromY) - geometry.vOf(toX, toY)),
    );
  }
}

/** The placements in which a body of that size covers a cell. For size 1 it is the cell alone. */
export function boxOf(geometry: Geometry, cell: number, size = 1): Box {
  const y = geometry.yOf(cell);
  const x = cell - y * geometry.width;
  const reach = (size - 1) / 2;
  return { u: geometry.uOf(x, y) - reach, v: geometry.vOf(x, y) - reach, reachU: reach, reachV: reach };
}
