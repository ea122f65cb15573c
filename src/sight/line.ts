import { type Geometry, STEP_X, STEP_Y } from '../grid/geometry.js';

/**
 * A straight line from the centre of one cell to that of another, in drawn coordinates (see `Geometry.uOf`)
 * counted from its start. Every test is on whole numbers, so a line and its reverse meet the same cells.
 */
export class Line {
  /** The `offset` of a cell that just touches the line. */
  readonly touching: number;
  private readonly geometry: Geometry;
  private readonly from: number;
  private readonly u: number;
  private readonly v: number;

  constructor(geometry: Geometry, from: number, u: number, v: number) {
    this.geometry = geometry;
    this.from = from;
    this.u = u;
    this.v = v;
    const halves = Math.abs(geometry.shiftsRows ? u : v);
    const lines = Math.abs(geometry.shiftsRows ? v : u);
    this.touching =
      geometry.layout === 'square' ? 3 * (halves + lines) : Math.max(6 * lines + 2 * halves, 4 * halves);
  }

  /** How far a point lies to one side, in units that make a hex's corners whole. */
  offset(u: number, v: number): number {
    return 6 * (v * this.u - u * this.v);
  }

  /** How far a point lies along the line: 0 beside its start. */
  progress(u: number, v: number): number {
    const { shiftsRows, shiftsColumns } = this.geometry;
    return u * this.u * (shiftsColumns ? 3 : 1) + v * this.v * (shiftsRows ? 3 : 1);
  }

  /** Whether a centre is one of the ends, or lies between them and at most `reach` to the side. */
  covers(u: number, v: number, reach: number): boolean {
    const offset = Math.abs(this.offset(u, v));
    const inside = Math.min(this.progress(u, v), this.progress(this.u - u, this.v - v));
    return offset <= reach && (inside > 0 || (inside === 0 && offset === 0));
  }

  /**
   * Whether `test` holds for any cell that the line `covers`, tried row by row from its start. A cell's `x`
   * and `y` may lie beyond an edge.
   */
  some(reach: number, test: (x: number, y: number, u: number, v: number) => boolean): boolean {
    const { geometry, from, u: spanU, v: spanV } = this;
    const startX = geometry.xOf(from);
    const startY = geometry.yOf(from);
    const startU = geometry.uOf(startX, startY);
    const startV = geometry.vOf(startX, startY);
    const halfU = +geometry.shiftsRows;
    const halfV = +geometry.shiftsColumns;
    // Only a short run of each row can be in reach. The half keeps a level line from dividing 0 by 0.
    const slack = (reach + 0.5) / 6 + halfV * Math.abs(spanU);
    const top = (startV + Math.min(spanV, 0) - 1) >> halfV;
    const bottom = (startV + Math.max(spanV, 0) + 1) >> halfV;
    for (let row = 0; row <= bottom - top; row++) {
      const y = spanV < 0 ? bottom - row : top + row;
      const middle = (geometry.vOf(startX, y) - startV) * (spanV < 0 ? -spanU : spanU);
      const left = Math.max((middle - slack) / Math.abs(spanV), Math.min(spanU, 0) - 1);
      const right = Math.min((middle + slack) / Math.abs(spanV), Math.max(spanU, 0) + 1);
      if (left > right) continue;
      for (let x = Math.ceil(startU + left) >> halfU; x <= Math.floor(startU + right) >> halfU; x++) {
        const u = geometry.uOf(x, y) - startU;
        const v = geometry.vOf(x, y) - startV;
        if (this.covers(u, v, reach) && test(x, y, u, v)) return true;
      }
    }
    return false;
  }

  /** Whether `test` holds for any of the steps in a mask of directions, given as a change in `u` and `v`. */
  someStep(directions: number, test: (u: number, v: number, direction: number) => boolean): boolean {
    const { shiftsRows, shiftsColumns } = this.geometry;
    return STEP_X.some((x, direction) => {
      const u = shiftsRows && direction < 4 ? 2 * x : x;
      const v = STEP_Y[direction] * (shiftsColumns && direction < 4 ? 2 : 1);
      return ((directions >> direction) & 1) === 1 && test(u, v, direction);
    });
  }
}

/** From one centre to another in drawn coordinates, without going round a wrap. */
export function spanBetween(geometry: Geometry, from: number, to: number): [u: number, v: number] {
  const fromX = geometry.xOf(from);
  const fromY = geometry.yOf(from);
  const x = geometry.xOf(to);
  const y = geometry.yOf(to);
  return [geometry.uOf(x, y) - geometry.uOf(fromX, fromY), geometry.vOf(x, y) - geometry.vOf(fromX, fromY)];
}
