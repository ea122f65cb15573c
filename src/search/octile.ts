import type { Geometry } from '../grid/geometry.js';

/**
 * H for the everyday case: one goal on a flat map with no shortcuts. Manhattan distance, less what diagonals save.
 * It looks down through the floors.
 */
export class Octile {
  readonly x: number;
  readonly y: number;
  readonly straight: number;
  readonly saving: number;
  private readonly width: number;
  private readonly height: number;

  constructor(geometry: Geometry, goal: number, straight: number, diagonal: number) {
    this.x = geometry.xOf(goal);
    this.y = geometry.yOf(goal);
    this.straight = straight;
    this.saving = 2 * straight - diagonal * straight;
    this.width = geometry.width;
    this.height = geometry.height;
  }

  estimate(cell: number): number {
    const row = (cell / this.width) | 0;
    const across = Math.abs((cell - Math.imul(row, this.width) - this.x) | 0) | 0;
    const down = Math.abs(((row < this.height ? row : row % this.height) - this.y) | 0) | 0;
    // The lesser of the two, without the branch that `Math.min` compiles to.
    const diagonal = (across + down - Math.abs((across - down) | 0)) >> 1;
    return ((across + down) | 0) * this.straight - diagonal * this.saving;
  }
}
