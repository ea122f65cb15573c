import { directionOf } from '../grid/geometry.js';
import type { Space } from './space.js';
import type { Point } from './types.js';

/** Walks the cells that a line passes through, one side at a time (Amanatides and Woo, 1987). */
export class Ray {
  /** The cell that it is in, and the step that led there. */
  x: number;
  y: number;
  stepX = 0;
  stepY = 0;
  /** The share of the line that came before this cell. */
  share = 0;
  private readonly from: Point;
  private readonly to: Point;

  constructor(from: Point, to: Point) {
    this.from = from;
    this.to = to;
    this.x = Math.floor(from.x);
    this.y = Math.floor(from.y);
  }

  /** Steps into the next cell. In the last one, it says false and sets `share` to 1. */
  advance(): boolean {
    const { from, to } = this;
    const acrossX = shareOnLeaving(this.x, from.x, to.x);
    const acrossY = shareOnLeaving(this.y, from.y, to.y);
    this.share = Math.min(acrossX, acrossY, 1);
    if (acrossX === Infinity && acrossY === Infinity) return false;
    this.stepX = acrossX <= acrossY ? Math.sign(to.x - from.x) : 0;
    this.stepY = acrossX <= acrossY ? 0 : Math.sign(to.y - from.y);
    this.x += this.stepX;
    this.y += this.stepY;
    return true;
  }
}

function shareOnLeaving(line: number, from: number, to: number): number {
  return line === Math.floor(to) ? Infinity : ((to > from ? line + 1 : line) - from) / (to - from);
}

/** Follows a line, in cells, to the first wall or fence: `undefined` if it meets none. */
export function castRay(space: Space, from: Point, to: Point): Ray | undefined {
  const { geometry, world } = space.graph;
  const ray = new Ray(from, to);
  while (!space.isWallAt(ray.x, ray.y)) {
    const cell = space.first + ray.y * geometry.width + ray.x;
    if (!ray.advance()) return undefined;
    if (world.fences.blocks(cell, directionOf(ray.stepX, ray.stepY))) break;
  }
  return ray;
}
