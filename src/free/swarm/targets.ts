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
    const { points, cells } = this;
    let nearest = cells.indexOf(cell);
    for (let at = nearest; at >= 0; at = cells.indexOf(cell, at + 1))
      if (distanceBetween(points[at], point) < distanceBetween(points[nearest], point)) nearest = at;
    return nearest;
  }
}

export interface SwarmUnits extends Units {
  readonly targets: Targets;
}
