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

/** The part of each row of a wedge that lies within a radius. A game mostly keeps its radius, so rows are kept. */
export class Disc {
  private readonly geometry: Geometry;
  /** The square of twice the radius. */
  private limit = 0;
  private readonly rims: number[] = [];

  constructor(geometry: Geometry) {
    this.geometry = geometry;
  }

  setRadius(radius: number): void {
    const reach = Math.min(radius, this.geometry.width + this.geometry.height);
    // A radius such as `Math.sqrt(13)` takes in the cell that it was worked out from, however it rounds.
    const limit = Math.floor(4 * reach * reach * (1 + 2 ** -50));
    if (limit !== this.limit) this.rims.length = 0;
    this.limit = limit;
  }

  /** The last column within the radius: -1 if there is none. The first is as far from the other border. */
  rimAt(depth: number): number {
    return depth < this.rims.length ? this.rims[depth] : this.growTo(depth);
  }

  private growTo(depth: number): number {
    const { rims } = this;
    const onSquares = this.geometry.layout === 'square';
    for (let row = rims.length; row <= depth; row++) {
      const border = onSquares ? 2 * row : row;
      const room = this.limit - (onSquares ? 4 : 3) * row * row;
      rims.push(room < 0 ? -1 : Math.min((border + (Math.sqrt(room) | 0)) >> 1, border));
    }
    return rims[depth];
  }
}
