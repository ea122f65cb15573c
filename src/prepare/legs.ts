import type { MoverGraph } from '../graph/mover-graph.js';
import { directionOf, type Geometry } from '../grid/geometry.js';

/** The shape of the leg between two cells: a leading run to its elbow, and a straight run from there. */
export class Legs {
  /** The directions of the runs of the leg that `elbow` last saw. */
  lead = 0;
  rest = 0;
  private readonly geometry: Geometry;
  private readonly rowsACell: number;
  private readonly diagonals: boolean;
  /** What a diagonal adds to a straight step. With few bits, sums are exact and so are ties. */
  readonly slant: number;
  readonly trueSlant: number;

  constructor({ geometry, rules }: MoverGraph) {
    this.geometry = geometry;
    this.rowsACell = 1 / geometry.width;
    this.diagonals = rules.diagonals;
    this.slant = rules.diagonals ? Math.fround(rules.diagonalCost) - 1 : 1;
    this.trueSlant = rules.diagonals ? rules.diagonalCost - 1 : 1;
  }

  /** No path between two cells is shorter. */
  length(from: number, to: number, slant = this.slant): number {
    const down = this.rowOf(to) - this.rowOf(from);
    const across = to - from - down * this.geometry.width;
    const sum = Math.abs(across) + Math.abs(down);
    // The lesser of the two, without the branch that `Math.min` compiles to.
    const least = (sum - Math.abs(Math.abs(across) - Math.abs(down))) >> 1;
    return sum - least + slant * least;
  }

  /** Where a leg bends. It leaves the directions of its runs in `lead` and `rest`. */
  elbow(from: number, to: number): number {
    const { geometry } = this;
    const down = this.rowOf(to) - this.rowOf(from);
    const across = (to - from - Math.imul(down, geometry.width)) | 0;
    const stepX = (across >> 31) | 1;
    const stepY = (down >> 31) | 1;
    const excess = this.diagonals ? Math.abs(across) - Math.abs(down) : Math.abs(across);
    this.lead = directionOf(this.diagonals ? stepX : 0, stepY);
    this.rest = excess < 0 ? 1 + stepY : 2 - stepX;
    return (from + Math.imul(Math.abs(down) + (excess & (excess >> 31)), geometry.offsets[this.lead])) | 0;
  }

  /** It spares `Geometry.yOf`'s division, which is 3% of a query. The half keeps rounding from changing the row. */
  private rowOf(cell: number): number {
    return ((cell + 0.5) * this.rowsACell) | 0;
  }
}
