import { clamp } from '../grid/clamp.js';
import { STEP_X, STEP_Y } from '../grid/geometry.js';
import { distanceBetween, shifted } from './points.js';
import { castRay } from './ray.js';
import { SKIN, type Space } from './space.js';
import type { Point } from './types.js';

/** A point, in placements, at which the square touches nothing, and the open placement that holds it. */
export interface ClearPoint extends Point {
  readonly cell: number;
}

/**
 * The clear point of an open placement that is nearest to a point. The square is clear round the middle, and
 * from there to each side and corner that it may step through.
 */
export function clearPointIn(space: Space, cell: number, point: Point): ClearPoint {
  const { graph, half } = space;
  const x = graph.geometry.xOf(cell);
  const y = graph.geometry.yOf(cell);
  const towards = (stepX: number, stepY: number): ClearPoint => ({
    x: clamp(point.x, stepX < 0 ? x : x + half, stepX > 0 ? x + 1 : x + 1 - half),
    y: clamp(point.y, stepY < 0 ? y : y + half, stepY > 0 ? y + 1 : y + 1 - half),
    cell,
  });
  // A body's middle never goes back over a ledge. So a point above one belongs to the placement before, or if that is
  // shut, is only covered from the ledge's line.
  const side = space.sideAbove(cell, point);
  if (side !== undefined) {
    if (graph.stepsInto(cell) & (1 << side))
      return { ...towards(STEP_X[side], STEP_Y[side]), cell: graph.geometry.neighbor(cell, side) };
    return clearPointIn(
      space,
      cell,
      STEP_X[side] === 0 ? { ...point, y: y + 0.5 } : { ...point, x: x + 0.5 },
    );
  }
  let best = towards(0, 0);
  for (let direction = 0; direction < 8 && distanceBetween(best, point) > 0; direction++) {
    if (!graph.canStep(cell, direction)) continue;
    const other = towards(STEP_X[direction], STEP_Y[direction]);
    if (distanceBetween(other, point) < distanceBetween(best, point)) best = other;
  }
  return best;
}

/**
 * The clear point nearest to a point: that of its own placement if that is open, or else one that is at most
 * `reach` cells away on each axis, and not hidden. That test is given both points in cells.
 */
function nearestClear(
  space: Space,
  point: Point,
  reach: number,
  isHidden?: (clear: Point, point: Point) => unknown,
): ClearPoint | undefined {
  const own = openPlacementAt(space, point);
  if (own >= 0) return clearPointIn(space, own, point);
  let best: ClearPoint | undefined;
  let least = Infinity;
  // The square that is searched doubles, until nothing outside it can be nearer.
  for (let searched = 0; searched < Math.min(reach, least);) {
    searched = 2 * searched + 1;
    space.forEachNear(point, searched, (cell) => {
      if (!space.graph.isOpen(cell)) return;
      const clear = clearPointIn(space, cell, point);
      const distance = distanceBetween(clear, point);
      const inReach = Math.max(Math.abs(clear.x - point.x), Math.abs(clear.y - point.y)) <= reach;
      if (
        distance >= least ||
        !inReach ||
        isHidden?.(shifted(clear, space.shift), shifted(point, space.shift))
      )
        return;
      best = clear;
      least = distance;
    });
  }
  return best;
}

/** The placement that a point lies in: -1 if it is closed, or off the grid. */
export function openPlacementAt({ graph, z }: Space, { x, y }: Point): number {
  const cell = graph.geometry.indexAt(Math.floor(x), Math.floor(y), z);
  return cell >= 0 && graph.isOpen(cell) ? cell : -1;
}

/** Where a route to a point leaves clear ground: the body covers the point from there, with nothing between. */
export function clearEnd(space: Space, point: Point): ClearPoint | undefined {
  return nearestClear(space, point, space.radius + SKIN, (clear, end) => castRay(space, clear, end));
}

/** Where a route from a point joins clear ground, without crossing a wall or fence unless it begins in a wall. */
export function clearStart(space: Space, point: Point): ClearPoint | undefined {
  const start = shifted(point, space.shift);
  if (space.isWallAt(Math.floor(start.x), Math.floor(start.y))) return clearAnywhere(space, point);
  return nearestClear(space, point, 2 * space.radius + 1, (clear) => castRay(space, start, clear));
}

/** The placement of `clearStart` for a point on the grid, or else the nearest. It is mostly known at a glance. */
export function startingCell(space: Space, x: number, y: number): number {
  const near = space.indexNear(x, y);
  if (space.graph.terrain.isOpen(near) && !space.isOnLedge(near)) return near;
  return clearStart(space, { x, y })?.cell ?? near;
}

/** The nearest clear point, whatever lies between: `undefined` if the body fits nowhere. */
export function clearAnywhere(space: Space, point: Point): ClearPoint | undefined {
  const { width, height } = space.graph.geometry;
  // From far outside, every point of the grid would seem equally near.
  const near = { x: clamp(point.x, 0, width), y: clamp(point.y, 0, height) };
  return nearestClear(space, near, width + height);
}
