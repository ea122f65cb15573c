import { leastOf } from '../../grid/arrays.js';
import type { Units } from '../../pursuit/types.js';
import { distanceBetween } from '../points.js';
import type { Space } from '../space.js';
import type { Point } from '../types.js';

/** The points that the last step was given, and the cells that they lie in. */
export class Targets {
  points: readonly Point[] = [];
  cells: readonly number[] = [];

  set(space: Space, points: readonly Point[]): void {
    this.points = points;
    this.cells = points.map((point) => space.cellNear(point));
  }

  /** The place in `points` of the one in a cell that is nearest to a point: -1 if the cell holds none. */
  nearestIn(cell: number, point: Point): number {
    const inCell = [...this.cells.keys()].filter((at) => this.cells[at] === cell);
    return leastOf(inCell, (at) => distanceBetween(this.points[at], point))[0] ?? -1;
  }
}

export interface SwarmUnits extends Units {
  readonly targets: Targets;
}
