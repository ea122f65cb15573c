import { footprint, someIn } from '../graph/bodies.js';
import type { Rules } from '../graph/rules.js';
import { directionOf, type Geometry, STEP_X, STEP_Y } from '../grid/geometry.js';

/** Whether a test holds for any cell under a body from which a step to a side stays under it. */
export function someStepUnder(
  geometry: Geometry,
  size: number,
  placement: number,
  side: number,
  test: (cell: number) => boolean,
): boolean {
  const area = footprint(geometry, placement, size);
  area.x += Number(STEP_X[side] < 0);
  area.y += Number(STEP_Y[side] < 0);
  area.width -= Math.abs(STEP_X[side]);
  area.height -= Math.abs(STEP_Y[side]);
  return someIn(geometry, area, test);
}

/** Whether a two-way fence runs under a body. */
export const isSplit: Rules['isSplit'] = (map, placement) => {
  const { geometry, fences } = map.world;
  const isFenced = (side: number): boolean =>
    someStepUnder(geometry, map.rules.size, placement, side, (cell) => fences.isTwoWay(cell, side));
  return map.fencesAt(placement) !== 0 && [directionOf(1, 0), directionOf(0, 1)].some(isFenced);
};
