import type { Geometry } from '../grid/geometry.js';

/**
 * A slice of the view, in rows. A cell of it lies `depth` steps out along one border and `column` steps across
 * towards the other, in drawn coordinates (see `Geometry.uOf`).
 */
export interface Wedge {
  readonly outU: number;
  readonly outV: number;
  readonly acrossU: number;
  readonly acrossV: number;
}

/** The wedges between some borders, whose first cells are so many columns apart. */
function between(borderU: readonly number[], borderV: readonly number[], columns: number): Wedge[] {
  return borderU.map((outU, at) => {
    const outV = borderV[at];
    const next = (at + 1) % borderU.length;
    // `| 0` keeps these small integers in the engine's eyes.
    const acrossU = ((borderU[next] - outU) / columns) | 0;
    const acrossV = ((borderV[next] - outV) / columns) | 0;
    return { outU, outV, acrossU, acrossV };
  });
}

const HALVES = [2, 1, -1, -2, -1, 1];
const LINES = [0, 1, 1, 0, -1, -1];
const OF_SQUARES = between([-1, 1, 1, -1], [-1, -1, 1, 1], 2);
const OF_HEX_ROWS = between(HALVES, LINES, 1);
const OF_HEX_COLUMNS = between(LINES, HALVES, 1);

/** Quarters on squares, where a row's last column is twice its depth, or sixths on hexes, where it is the depth. */
export function wedgesOf(geometry: Geometry): readonly Wedge[] {
  return geometry.shiftsRows ? OF_HEX_ROWS : geometry.shiftsColumns ? OF_HEX_COLUMNS : OF_SQUARES;
}
