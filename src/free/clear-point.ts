import { STEP_X, STEP_Y } from '../grid/geometry.js';
import { clamp, distanceBetween } from './points.js';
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
  const y = graph.geometry.yOf(cell);
  const x = cell - y * graph.geometry.width;
  const steps = graph.stepsFrom(cell);
  const towards = (stepX: number, stepY: number): ClearPoint => ({
    x: clamp(point.x, stepX < 0 ? x : x + half, stepX > 0 ? x + 1 : x + 1 - half),
    y: clamp(point.y, stepY < 0 ? y : y + half, stepY > 0 ? y + 1 : y + 1 - half),
    cell,
  });
  let best = towards(0, 0);
  for (let direction = 0; direction < 8 && (best.x !== point.x || best.y !== point.y); direction++) {
    if (((steps >> direction) & 1) === 0) continue;
    // A body on a ledge steers past its placement's middle, so its line must start clear of the next ledge.
    if (space.isOnLedge(cell) && space.isOnLedge(cell + graph.geometry.offsets[direction])) continue;
    const other = towards(STEP_X[direction], STEP_Y[direction]);
    if (distanceBetween(other, point) < distanceBetween(best, point)) best = other;
  }
  return best;
}

/** The clear point nearest to a point, at most `reach` cells away on each axis, among those that pass a test. */
function nearestClear(
  space: Space,
  point: Point,
  reach: number,
  passes: (clear: Point) => boolean,
): ClearPoint | undefined {
  const { graph } = space;
  const { geometry } = graph;
  const middle = space.indexNear(point.x, point.y);
  const [x, y] = [geometry.xOf(middle), geometry.yOf(middle)];
  let best: ClearPoint | undefined;
  let least = Infinity;
  const rings = Math.min(reach + 1, Math.max(geometry.width, geometry.height));
  for (let ring = 0; ring <= rings && ring - 1 < least && least > 0; ring++) {
    for (let down = Math.max(-ring, -y); down <= Math.min(ring, geometry.height - 1 - y); down++) {
      for (let across = -ring; across <= ring; across += Math.abs(down) === ring ? 1 : 2 * ring) {
        const cell = geometry.indexAt(x + across, y + down);
        if (cell < 0 || !graph.isOpen(cell)) continue;
        const clear = clearPointIn(space, cell, point);
        const distance = distanceBetween(clear, point);
        const inReach = Math.max(Math.abs(clear.x - point.x), Math.abs(clear.y - point.y)) <= reach;
        if (distance >= least || !inReach || !passes(clear)) continue;
        best = clear;
        least = distance;
      }
    }
  }
  return best;
}

function inCells({ shift }: Space, { x, y }: Point): Point {
  return { x: x + shift, y: y + shift };
}

/** The placement that a point lies in: -1 if it is closed, or off the grid. */
export function openPlacementAt({ graph }: Space, { x, y }: Point): number {
  const cell = graph.geometry.indexAt(Math.floor(x), Math.floor(y));
  return cell >= 0 && graph.isOpen(cell) ? cell : -1;
}

/** Where a route to a point leaves clear ground: the body covers the point from there, with nothing between. */
export function clearEnd(space: Space, point: Point): ClearPoint | undefined {
  const cell = openPlacementAt(space, point);
  if (cell >= 0) return clearPointIn(space, cell, point);
  const end = inCells(space, point);
  return nearestClear(
    space,
    point,
    space.radius + SKIN,
    (clear) => !castRay(space, inCells(space, clear), end),
  );
}

/** Where a route from a point joins clear ground, without crossing a wall or fence unless it begins in a wall. */
export function clearStart(space: Space, point: Point): ClearPoint | undefined {
  const cell = openPlacementAt(space, point);
  if (cell >= 0) return clearPointIn(space, cell, point);
  const start = inCells(space, point);
  if (space.isWallAt(Math.floor(start.x), Math.floor(start.y))) return clearAnywhere(space, point);
  return nearestClear(
    space,
    point,
    2 * space.radius + 1,
    (clear) => !castRay(space, start, inCells(space, clear)),
  );
}

/** The placement of `clearStart` for a point on the grid, or else the nearest. It is mostly known at a glance. */
export function startingCell(space: Space, x: number, y: number): number {
  const near = space.indexNear(x, y);
  if (space.graph.terrain.isOpen(near)) return near;
  return clearStart(space, { x, y })?.cell ?? near;
}

/** The nearest clear point, whatever lies between: `undefined` if the body fits nowhere. */
export function clearAnywhere(space: Space, point: Point): ClearPoint | undefined {
  const { width, height } = space.graph.geometry;
  // From far outside, every point of the grid would seem equally near.
  const near = { x: clamp(point.x, -1, width + 1), y: clamp(point.y, -1, height + 1) };
  return nearestClear(space, near, Infinity, () => true);
}
