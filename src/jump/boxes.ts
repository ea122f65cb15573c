import type { Area } from '../graph/bodies.js';
import type { Geometry } from '../grid/geometry.js';
import type { Rectangle } from '../grid/types.js';

/**
 * A box that holds an area round a goal, with its rows counted on through the floors. Where the area crosses a seam,
 * the box goes all the way round.
 */
export function boxAround({ width, height, wrapsX, wrapsY }: Geometry, area: Area): Rectangle {
  let box = area;
  if (wrapsX && (area.x < 0 || area.x + area.width > width)) box = { ...box, x: 0, width };
  if (wrapsY && (area.y < 0 || area.y + area.height > height)) box = { ...box, y: 0, height };
  return { x: box.x, y: area.z * height + box.y, width: box.width, height: box.height };
}

/** What must be added to a coordinate to bring it into the `length` that begin at `first`. It has no branch. */
export function gapTo(first: number, length: number, at: number): number {
  const before = (first - at) | 0;
  const after = (before + length - 1) | 0;
  return (before & ~(before >> 31)) | (after & (after >> 31));
}
