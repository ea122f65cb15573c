import { WALL } from '../graph/cost-layer.js';
import { opposite, STEP_X, STEP_Y } from '../grid/geometry.js';
import { distanceBetween } from './points.js';
import { Ray } from './ray.js';
import { SKIN, type Space } from './space.js';
import type { Point } from './types.js';

/** Moves a body's square along straight lines, in placements, to see what is in the way. */
export class Sweep {
  /** What was in the way: a placement, or one side of it. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The dearest ground that `costOf` has met since this was last set. */
  dearest = 0;
  private readonly space: Space;

  constructor(space: Space) {
    this.space = space;
  }

  /** Whether the square meets a wall or fence between two points of the grid. */
  hits(from: Point, to: Point): boolean {
    const { terrain, geometry } = this.space.graph;
    const { levels } = terrain.costs;
    const { fences } = terrain;
    const half = this.space.half - SKIN;
    // `u` runs along the line's longer axis, so that the inner loop is the long one.
    const steep = Math.abs(to.y - from.y) > Math.abs(to.x - from.x);
    const fromU = steep ? from.y : from.x;
    const fromV = steep ? from.x : from.y;
    const spanU = steep ? to.y - from.y : to.x - from.x;
    const spanV = steep ? to.x - from.x : to.y - from.y;
    const strideU = steep ? geometry.width : 1;
    const strideV = steep ? 1 : geometry.width;
    const step = spanV < 0 ? -1 : 1;
    const perV = 1 / spanV;
    const last = (fromV + spanV + step * half) | 0;
    for (let v = (fromV - step * half) | 0; v !== last + step; v += step) {
      // The shares of the line between which the square overlaps this row.
      const middle = v + 0.5 - fromV;
      const enters = (middle - step * (0.5 + half)) * perV;
      const leaves = (middle + step * (0.5 + half)) * perV;
      const a = spanV !== 0 && enters > 0 ? fromU + enters * spanU : fromU;
      const b = spanV !== 0 && leaves < 1 ? fromU + leaves * spanU : fromU + spanU;
      const end = v * strideV + (((spanU < 0 ? a : b) + half) | 0) * strideU;
      for (
        let cell = v * strideV + (((spanU < 0 ? b : a) - half) | 0) * strideU;
        cell <= end;
        cell += strideU
      ) {
        if (levels[cell] === WALL) return this.note(geometry.xOf(cell), geometry.yOf(cell), 1, 1);
        if (fences !== undefined && fences[cell] !== 0 && this.hitsFence(cell, from, to)) return true;
      }
    }
    return false;
  }

  /** Whether the middle of the body meets ground that costs more than `limit`. */
  hitsDearer(from: Point, to: Point, limit: number): boolean {
    return this.costOf(from, to, limit) === Infinity;
  }

  /** What a straight line costs, by the ground under its middle: `Infinity` if any costs more than `limit`. */
  costOf(from: Point, to: Point, limit = Infinity): number {
    const { graph } = this.space;
    const length = distanceBetween(from, to);
    const ray = new Ray(from, to);
    let sum = 0;
    for (let more = true; more;) {
      const { x, y, share } = ray;
      more = ray.advance();
      const part = (ray.share - share) * length;
      if (part < SKIN) continue;
      const cost = graph.costAt(y * graph.geometry.width + x);
      if (cost > limit && this.note(x, y, 1, 1)) return Infinity;
      this.dearest = Math.max(this.dearest, cost);
      sum += part * cost;
    }
    return sum;
  }

  /** A fence stops only a body that is on its own side. So does a ledge, unless the body is moving off it. */
  private hitsFence(cell: number, from: Point, to: Point): boolean {
    const { graph, half } = this.space;
    const { terrain, geometry } = graph;
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    for (let side = 0; side < 4; side++) {
      if (((terrain.fencesAt(cell) >> side) & 1) === 0) continue;
      const stepX = STEP_X[side];
      const stepY = STEP_Y[side];
      const isLedge = ((terrain.fencesAt(cell + geometry.offsets[side]) >> opposite(side)) & 1) === 0;
      if (isLedge && stepX * (to.x - from.x) + stepY * (to.y - from.y) <= 0) continue;
      const left = stepX > 0 ? x + 1 : x;
      const top = stepY > 0 ? y + 1 : y;
      const width = Math.abs(stepY);
      const height = Math.abs(stepX);
      const beyond = isLedge ? 0 : half;
      const before = isLedge && this.space.isAstride(cell, side) ? 1 + half : half;
      const reach = (step: number): number => (step === 0 ? half : step > 0 ? beyond : before);
      const least = { x: left - reach(-stepX), y: top - reach(-stepY) };
      const most = { x: left + width + reach(stepX), y: top + height + reach(stepY) };
      if (!crossesBox(from, to, least, most)) continue;
      return before > half ? this.note(x, y, 1, 1) : this.note(left, top, width, height);
    }
    return false;
  }

  private note(x: number, y: number, width: number, height: number): true {
    this.left = x;
    this.top = y;
    this.right = x + width;
    this.bottom = y + height;
    return true;
  }
}

/** Whether a line passes through the inside of a box. */
function crossesBox(from: Point, to: Point, least: Point, most: Point): boolean {
  if (Math.max(from.x, to.x) <= least.x + SKIN || Math.min(from.x, to.x) >= most.x - SKIN) return false;
  if (Math.max(from.y, to.y) <= least.y + SKIN || Math.min(from.y, to.y) >= most.y - SKIN) return false;
  const spanX = to.x - from.x;
  const spanY = to.y - from.y;
  const aside = spanX * ((least.y + most.y) / 2 - from.y) - spanY * ((least.x + most.x) / 2 - from.x);
  const reach =
    Math.abs(spanX) * ((most.y - least.y) / 2 - SKIN) + Math.abs(spanY) * ((most.x - least.x) / 2 - SKIN);
  return Math.abs(aside) < reach;
}
