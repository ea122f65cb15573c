import { type Geometry, opposite, STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Rectangle } from '../grid/types.js';

const NEVER = 2 ** 29;
const stepX = Int32Array.from(STEP_X);
const stepY = Int32Array.from(STEP_Y);

/** The areas round a search's goals, at which its jumps must stop, though the bitboards know nothing of them. */
export class Boxes {
  /** Four for each box: how far towards north, east, south and west its near edge lies. */
  private readonly edges: number[] = [];
  /** A square round them all: its middle, and how far it reaches. Most jumps never come level with it. */
  x = 0;
  y = 0;
  reach = 0;

  /** Adds an area, and its copy on the far side of any seam that it crosses. */
  add(geometry: Geometry, { x, y, width, height }: Rectangle): void {
    const across = geometry.wrapsX ? geometry.width : 0;
    const down = geometry.wrapsY ? geometry.height : 0;
    for (let top = y - down; top <= y + down; top += down || 1) {
      for (let left = x - across; left <= x + across; left += across || 1) {
        const [right, bottom] = [left + width - 1, top + height - 1];
        if (left >= geometry.width || top >= geometry.height || right < 0 || bottom < 0) continue;
        this.edges.push(0 - bottom, left, top, 0 - right);
        if (this.edges.length === 4) [this.x, this.y] = [(left + right) >> 1, (top + bottom) >> 1];
        this.reach = Math.max(this.reach, this.x - left, right - this.x, this.y - top, bottom - this.y);
      }
    }
  }

  /** The `length` of a run, which is negative if it ends at a wall, or how far it is to a box on the way. */
  cutShort(x: number, y: number, side: number, length: number): number {
    const { edges } = this;
    const right = (side + 1) & 3;
    const ahead = progress(x, y, side);
    const aside = progress(x, y, right);
    let least = NEVER;
    for (let box = 0; box < edges.length; box += 4) {
      const isLevel = edges[box + right] <= aside && edges[box + opposite(right)] + aside <= 0;
      if (isLevel && edges[box + opposite(side)] + ahead < 0)
        least = Math.min(least, edges[box + side] - ahead);
    }
    least = Math.max(least, 1);
    return least < Math.abs(length) ? least : length;
  }

  /** How many steps of a sweep lead to a cell that is in a box, or from which a run may lead into one. */
  alongSweep(x: number, y: number, direction: number): number {
    const { edges } = this;
    // A diagonal goes towards two sides, and a vertical towards the same one twice.
    const first = direction & 3;
    const second = (direction + (direction >> 2)) & 3;
    const a = progress(x, y, first);
    const b = progress(x, y, second);
    let least = NEVER;
    for (let box = 0; box < edges.length; box += 4) {
      const isAhead = edges[box + opposite(first)] + a < 0 && edges[box + opposite(second)] + b < 0;
      if (isAhead) least = Math.min(least, edges[box + first] - a, edges[box + second] - b);
    }
    return Math.max(least, 1);
  }
}

/** How far a cell lies towards a side. */
function progress(x: number, y: number, side: number): number {
  return (Math.imul(x, stepX[side]) + Math.imul(y, stepY[side])) | 0;
}
