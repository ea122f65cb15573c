import { type Geometry, STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Rectangle } from '../grid/types.js';

const NEVER = 2 ** 29;
const stepX = Int32Array.from(STEP_X);
const stepY = Int32Array.from(STEP_Y);

/** Areas at which the jumps of one search must stop, though the shared bitboards know nothing of them. */
export class Boxes {
  /** Four for each box: its least and greatest x, and its least and greatest y. */
  private readonly bounds: number[] = [];

  get count(): number {
    return this.bounds.length >> 2;
  }

  /** Adds an area, and its copy on the far side of any seam that it crosses. */
  add(geometry: Geometry, { x, y, width, height }: Rectangle): void {
    const [across, down] = [geometry.wrapsX ? geometry.width : 0, geometry.wrapsY ? geometry.height : 0];
    for (let top = y - down; top <= y + down; top += down || 1) {
      for (let left = x - across; left <= x + across; left += across || 1) {
        const isOnMap =
          left < geometry.width && top < geometry.height && left + width > 0 && top + height > 0;
        if (isOnMap) this.bounds.push(left, left + width - 1, top, top + height - 1);
      }
    }
  }

  /** How many steps in a side's direction lead into a box. */
  alongRun(x: number, y: number, direction: number): number {
    const { bounds } = this;
    const isLevel = direction & 1;
    const line = isLevel ? y : x;
    let least = NEVER;
    for (let box = 0; box < bounds.length; box += 4) {
      const across = box + 2 * isLevel;
      if (line < bounds[across] || line > bounds[across + 1]) continue;
      const along = across ^ 2;
      const steps = firstStepInto(
        bounds[along],
        bounds[along + 1],
        isLevel ? x : y,
        stepX[direction] + stepY[direction],
      );
      if (steps < least) least = steps;
    }
    return least;
  }

  /** How many steps of a sweep lead to a cell that is in a box, or from which a run may lead into one. */
  alongSweep(x: number, y: number, direction: number): number {
    const { bounds } = this;
    const towardX = stepX[direction];
    const towardY = stepY[direction];
    let least = NEVER;
    for (let box = 0; box < bounds.length; box += 4) {
      let steps = firstStepInto(bounds[box + 2], bounds[box + 3], y, towardY);
      if (steps === NEVER) continue;
      if (towardX !== 0) {
        // A diagonal's runs lead only ahead, so the box must be ahead on both axes.
        const columns = firstStepInto(bounds[box], bounds[box + 1], x, towardX);
        if (columns === NEVER) continue;
        if (columns < steps) steps = columns;
      }
      if (steps < least) least = steps;
    }
    return least;
  }
}

/** How many steps of 1 or -1, at least one, lead into a range. */
function firstStepInto(low: number, high: number, from: number, step: number): number {
  const near = step > 0 ? low - from : from - high;
  return near > 0 ? near : near + high - low > 0 ? 1 : NEVER;
}
