import type { Geometry } from '../grid/geometry.js';

/** H for the everyday case: one goal on a flat map with no shortcuts. Manhattan distance, less what diagonals save. */
export class Octile {
  readonly x: number;
  /** The goal's row, counted on through the floors. */
  readonly y: number;
  readonly straight: number;
  readonly saving: number;
  /** The cells of the goal's floor. */
  readonly first: number;
  readonly end: number;
  private readonly width: number;
  private readonly otherFloors: Pick<Octile, 'estimate'> | undefined;

  constructor(
    geometry: Geometry,
    goal: number,
    straight: number,
    diagonal: number,
    otherFloors?: Pick<Octile, 'estimate'>,
  ) {
    this.x = geometry.xOf(goal);
    this.y = geometry.rowOf(goal);
    this.straight = straight;
    this.saving = 2 * straight - diagonal * straight;
    this.first = geometry.zOf(goal) * geometry.cellsAFloor;
    this.end = this.first + geometry.cellsAFloor;
    this.width = geometry.width;
    this.otherFloors = otherFloors;
  }

  estimate(cell: number): number {
    if (cell < this.first || cell >= this.end) return this.otherFloors!.estimate(cell);
    const y = (cell / this.width) | 0;
    const across = Math.abs((cell - Math.imul(y, this.width) - this.x) | 0) | 0;
    const down = Math.abs((y - this.y) | 0) | 0;
    // The lesser of the two, without the branch that `Math.min` compiles to.
    const diagonal = (across + down - Math.abs((across - down) | 0)) >> 1;
    return ((across + down) | 0) * this.straight - diagonal * this.saving;
  }
}
