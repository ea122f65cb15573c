import type { Box } from '../graph/metric.js';

/**
 * Splits items into at most `most` groups that lie close together, by halving the widest group along its
 * widest axis. `placeOf` gives an item's place on each of `axes` axes.
 */
export function cluster<T>(
  items: readonly T[],
  most: number,
  placeOf: (item: T, axis: number) => number,
  axes: number,
): (readonly T[])[] {
  if (items.length <= most) return items.map((item) => [item]);
  const measured = (
    members: readonly T[],
  ): { members: readonly T[]; axis: number; middle: number; spread: number } => {
    const group = { members, axis: 0, middle: 0, spread: 0 };
    for (let axis = 0; axis < axes; axis++) {
      const [least, greatest] = extent(members, (item) => placeOf(item, axis));
      if (greatest - least <= group.spread) continue;
      group.axis = axis;
      group.middle = (least + greatest) / 2;
      group.spread = greatest - least;
    }
    return group;
  };
  const groups = [measured(items)];
  while (groups.length < most) {
    const widest = groups.reduce((a, b) => (b.spread > a.spread ? b : a));
    const { members, axis, middle, spread } = widest;
    if (spread === 0) break;
    groups[groups.indexOf(widest)] = measured(members.filter((item) => placeOf(item, axis) < middle));
    groups.push(measured(members.filter((item) => placeOf(item, axis) >= middle)));
  }
  return groups.map(({ members }) => members);
}

/** The smallest box round some boxes of one size. */
export function boxAround(boxes: readonly Box[]): Box {
  if (boxes.length === 1) return boxes[0];
  const [left, right] = extent(boxes, ({ u }) => u);
  const [top, bottom] = extent(boxes, ({ v }) => v);
  return {
    u: (left + right) / 2,
    v: (top + bottom) / 2,
    reachU: (right - left) / 2 + boxes[0].reachU,
    reachV: (bottom - top) / 2 + boxes[0].reachV,
  };
}

function extent<T>(items: readonly T[], valueOf: (item: T) => number): [number, number] {
  let least = Infinity;
  let greatest = -Infinity;
  for (const item of items) {
    const value = valueOf(item);
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  return [least, greatest];
}
