import { WALL } from '../graph/cost-layer.js';
import { lowestBit } from '../grid/bits.js';
import { SIDES, STEP_X, STEP_Y } from '../grid/geometry.js';
import { distanceBetween, turnOf } from './points.js';
import { Ray } from './ray.js';
import { LEAST_RADIUS, SKIN, type Space } from './space.js';
import type { Point } from './types.js';

/** Moves a body's square along straight lines, in placements, to see what is in the way. */
export class Sweep {
  /** What was in the way: a placement, or only one side of it. */
  cell = 0;
  side: number | undefined;
  /** The dearest ground that `costOf` has met since this was last set. */
  dearest = 0;
  readonly space: Space;

  constructor(space: Space) {
    this.space = space;
  }

  /** Whether the square meets a wall or fence between two points of the grid. */
  hits(from: Point, to: Point): boolean {
    const { costs, fences, geometry } = this.space.graph.terrain;
    const { levels } = costs;
    const half = this.space.half - SKIN;
    const left = Math.min(from.x, to.x) - half;
    const right = Math.max(from.x, to.x) + half;
    const bottom = Math.max(from.y, to.y) + half;
    const slope = (to.x - from.x) / (to.y - from.y);
    // In a row, the square reaches this far to each side of where the line crosses the row's middle.
    const spread = Math.abs(slope) * (0.5 + half) + half;
    for (let row = (Math.min(from.y, to.y) - half) | 0; row <= bottom; row++) {
      const crossing = from.x + slope * (row + 0.5 - from.y);
      // A level line has no slope, so it fails both comparisons and takes its whole width.
      const first = crossing - spread > left ? crossing - spread : left;
      const last = crossing + spread < right ? crossing + spread : right;
      const start = this.space.first + row * geometry.width;
      for (let cell = start + (first | 0), end = start + (last | 0); cell <= end; cell++) {
        if (levels[cell] === WALL) return this.note(cell);
        if (fences?.[cell] && this.hitsFence(cell, from, to)) return true;
      }
    }
    return false;
  }

  /** What a straight line costs, by the ground under its middle: `Infinity` if any costs more than `limit`. */
  costOf(from: Point, to: Point, limit = Infinity): number {
    const { graph } = this.space;
    const length = distanceBetween(from, to);
    const ray = new Ray(from, to);
    let sum = 0;
    for (let more = true; more;) {
      const { share } = ray;
      const cell = this.space.first + ray.y * graph.geometry.width + ray.x;
      more = ray.advance();
      const part = (ray.share - share) * length;
      if (part < SKIN) continue;
      const cost = graph.costAt(cell);
      if (cost > limit && this.note(cell)) return Infinity;
      this.dearest = Math.max(this.dearest, cost);
      sum += part * cost;
    }
    return sum;
  }

  /** A fence stops only a body that is on its own side. So does a ledge, unless the body is moving off it. */
  private hitsFence(cell: number, from: Point, to: Point): boolean {
    const { half, graph } = this.space;
    for (let rest = graph.terrain.fencesAt(cell) & SIDES; rest !== 0; rest &= rest - 1) {
      const side = lowestBit(rest);
      const stepX = STEP_X[side];
      const stepY = STEP_Y[side];
      const isAstride = this.space.isAstride(cell, side);
      const isLedge = isAstride || !graph.world.fences.isTwoWay(cell, side);
      if (isLedge && stepX * (to.x - from.x) + stepY * (to.y - from.y) <= SKIN) continue;
      // The body's middle must keep out of a box that reaches this far before the side, and beyond it.
      const before = isAstride ? 1 + half : half;
      // A middle that is on a ledge's line, give or take rounding, has not passed it yet.
      const beyond = isLedge ? LEAST_RADIUS : half;
      const offset = (1 + beyond - before) / 2;
      const middle = this.space.middleOf(cell);
      middle.x += stepX * offset;
      middle.y += stepY * offset;
      const reach = (step: number): number => (step === 0 ? 0.5 + half : (before + beyond) / 2) - SKIN;
      if (crossesBox(from, to, middle, reach(stepX), reach(stepY)))
        return this.note(cell, isAstride ? undefined : side);
    }
    return false;
  }

  private note(cell: number, side?: number): true {
    this.cell = cell;
    this.side = side;
    return true;
  }
}

/** Whether a line passes through the inside of a box: neither axis separates them, nor does the line's normal. */
function crossesBox(from: Point, to: Point, middle: Point, halfWidth: number, halfHeight: number): boolean {
  const spanX = Math.abs(to.x - from.x);
  const spanY = Math.abs(to.y - from.y);
  return (
    Math.abs(from.x + to.x - 2 * middle.x) < spanX + 2 * halfWidth &&
    Math.abs(from.y + to.y - 2 * middle.y) < spanY + 2 * halfHeight &&
    Math.abs(turnOf(from, to, middle)) < spanX * halfHeight + spanY * halfWidth
  );
}
