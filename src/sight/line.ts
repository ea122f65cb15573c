import type { Geometry } from '../grid/geometry.js';
import type { Wedge } from './wedges.js';

/**
 * A straight line between two centres, as `depth` steps out and then `column` steps across, where `column` is at
 * most `depth`. All are whole numbers, so a line and its reverse meet the same cells.
 */
export interface Line extends Wedge {
  readonly depth: number;
  readonly column: number;
  /** It touches a cell `touching / depth` from it along a row: in halves of a square, or thirds of a hex. */
  readonly touching: number;
}

/** The line over a span in drawn coordinates. */
export function lineOver({ isHex, shiftsColumns }: Geometry, u: number, v: number): Line {
  // Worked out for the axis that counts half cells or, on squares, the longer one.
  const flips = isHex ? shiftsColumns : Math.abs(v) > Math.abs(u);
  const along = flips ? v : u;
  const aside = flips ? u : v;
  const forward = along < 0 ? -1 : 1;
  const sideways = aside < 0 ? -1 : 1;
  const length = Math.abs(along);
  const breadth = Math.abs(aside);
  const steep = length < breadth;
  const outAlong = isHex && !steep ? 2 * forward : forward;
  const outAside = steep ? sideways : 0;
  const acrossAlong = steep ? -2 * forward : isHex ? -forward : 0;
  const acrossAside = steep ? 0 : sideways;
  const depth = steep ? breadth : isHex ? (length + breadth) >> 1 : length;
  const column = steep ? (breadth - length) >> 1 : breadth;
  return {
    outU: flips ? outAside : outAlong,
    outV: flips ? outAlong : outAside,
    acrossU: flips ? acrossAside : acrossAlong,
    acrossV: flips ? acrossAlong : acrossAside,
    depth,
    column,
    touching: depth + (isHex ? Math.max(column, depth - column) : column),
  };
}
