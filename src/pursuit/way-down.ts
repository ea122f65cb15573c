import { stepDown } from '../field/descent.js';
import type { DistanceField } from '../field/distance-field.js';
import type { Course } from '../shape/course.js';

/** The cells from `start` down a field, to its end or for `most` moves. `aim` and `course` are those of `stepDown`. */
export function wayDown(
  field: DistanceField,
  start: number,
  most: number,
  aim?: number,
  course?: Course,
): number[] {
  const cells = [start];
  while (cells.length <= most) {
    const next = stepDown(field, cells.at(-1)!, aim, course);
    if (next < 0) break;
    cells.push(next);
  }
  return cells;
}
