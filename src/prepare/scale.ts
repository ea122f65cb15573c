import type { MoverGraph } from '../graph/mover-graph.js';

/** A cheapest step is at least this long, and at most twice. */
const LEAST_STEP = 2 ** 12;
/** Lengths are rounded to this many parts, so that sums and ties are exact. */
const PARTS = 2 ** 11;
/** The share of a diagonal that may be added or taken to make it whole. */
const MOST_ERROR = 2 ** -24;

/** Turns costs into lengths. Where it can, it makes both kinds of step whole numbers, which take half the room. */
export class Scale {
  /** The cost that a length of 1 stands for. */
  readonly unit: number;
  /** The lengths of steps that cost as little as any move does. Without diagonals, one stands for two straight steps. */
  readonly straight: number;
  readonly diagonal: number;
  /** Whether no length has been rounded. */
  isExact: boolean;
  private readonly width: number;
  private readonly rowsACell: number;

  constructor({ cheapest, terrain, rules, geometry }: MoverGraph) {
    const ratio = rules.diagonals ? rules.diagonalCost : 2;
    const isWhole = (length: number): boolean => Math.abs(Math.round(length) - length) < MOST_ERROR * length;
    let straight = LEAST_STEP;
    while (straight < 2 * LEAST_STEP && !isWhole(straight * ratio)) straight++;
    for (const { leaving } of terrain.links.values())
      for (const { cost } of leaving) cheapest = Math.min(cheapest, cost);
    this.unit = cheapest / straight;
    this.straight = straight;
    this.diagonal = isWhole(straight * ratio) ? Math.round(straight * ratio) : Math.fround(straight * ratio);
    this.isExact = this.diagonal === straight * ratio;
    this.width = geometry.width;
    this.rowsACell = 1 / geometry.width;
  }

  lengthOf(cost: number): number {
    const length = Math.round((cost / this.unit) * PARTS) / PARTS;
    this.isExact &&= length === cost / this.unit;
    return length;
  }

  /** The length of the leg between two cells of a flat map. */
  legLength(from: number, to: number, straight = this.straight, diagonal = this.diagonal): number {
    const down = this.rowOf(to) - this.rowOf(from);
    const across = to - from - down * this.width;
    const excess = Math.abs(Math.abs(across) - Math.abs(down));
    // The lesser of the two, without the branch that `Math.min` compiles to.
    const least = (Math.abs(across) + Math.abs(down) - excess) >> 1;
    return straight * excess + diagonal * least;
  }

  /** It spares `Geometry.yOf`'s division, which is 3% of a query. The half keeps rounding from changing the row. */
  private rowOf(cell: number): number {
    return ((cell + 0.5) * this.rowsACell) | 0;
  }
}
