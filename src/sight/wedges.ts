import type { Geometry } from '../grid/geometry.js';

/**
 * A quarter of the view on squares, or a sixth on hexes. A cell of it lies `depth` steps out along one border
 * and `column` steps across towards the other, in drawn coordinates (see `Geometry.uOf`). The other border is
 * at twice the depth on squares, and at the depth on hexes.
 */
export interface Wedge {
  /** Its place in the list. */
  readonly number: number;
  /** 1 for every other wedge, which leaves the cells on its borders to its neighbours. */
  readonly inset: number;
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
    return {
      number: at,
      inset: at & 1,
      outU,
      outV,
      acrossU,
      acrossV: ((borderV[next] - outV) / columns) | 0,
    };
  });
}

const HALVES = [2, 1, -1, -2, -1, 1];
const LINES = [0, 1, 1, 0, -1, -1];
const OF_SQUARES = between([-1, 1, 1, -1], [-1, -1, 1, 1], 2);
const OF_HEX_ROWS = between(HALVES, LINES, 1);
const OF_HEX_COLUMNS = between(LINES, HALVES, 1);

export function wedgesOf(geometry: Geometry): readonly Wedge[] {
  return geometry.shiftsRows ? OF_HEX_ROWS : geometry.shiftsColumns ? OF_HEX_COLUMNS : OF_SQUARES;
}
