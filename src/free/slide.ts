import { lowestBit } from '../grid/bits.js';
import { clamp } from '../grid/clamp.js';
import { ALL_DIRECTIONS, SIDES, STEP_X, STEP_Y } from '../grid/geometry.js';
import { clearAnywhere, clearStart } from './clear-point.js';
import { distanceBetween, lengthOf, shifted } from './points.js';
import { slopeNormal } from './slope.js';
import { SKIN, type Space } from './space.js';
import type { Point } from './types.js';

/** In cells: how far the circle goes at a time. Longer means fewer sweeps, over more cells. */
const STRIDE = 1;
/** In cells. An overlap below this is left alone, as it may be the rounding of a far origin. */
const LEAST_OVERLAP = 2 ** -22;

/** Moves a body's circle, in cells, sliding along what it meets. Every move is swept, so none can jump a fence. */
export class Slider {
  /** How far the last `slide` got. */
  movedX = 0.5;
  movedY = 0.5;
  /** Whether it met anything. */
  touched = false;
  private readonly space: Space;
  /** In cells: more than a point can shift on its way to the game's units and back. */
  private readonly rounding: number;
  /** The move being swept, the share of it that is free, and the normal of what ends it. */
  private x = 0.5;
  private y = 0.5;
  private byX = 0.5;
  private byY = 0.5;
  private share = 0.5;
  private normalX = 0.5;
  private normalY = 0.5;

  constructor(space: Space) {
    this.space = space;
    const { originX, originY, width, height } = space.graph.geometry;
    this.rounding = (lengthOf(originX, originY) + width + height) * 2 ** -50;
  }

  slide(x: number, y: number, byX: number, byY: number): void {
    const { radius, graph } = this.space;
    this.touched = false;
    let headingX = byX;
    let headingY = byY;
    let stride = STRIDE;
    let rest = 1;
    this.movedX = this.movedY = 0;
    this.normalX = this.normalY = 0;
    // Each round gains ground along the vector, so this bound is for rounding's sake.
    for (
      let round = 16 * (graph.geometry.width + graph.geometry.height + 4);
      round > 0 && rest > 0;
      round--
    ) {
      const lastX = this.normalX;
      const lastY = this.normalY;
      const longest = Math.max(Math.abs(headingX), Math.abs(headingY));
      const part = longest * rest > stride ? stride / longest : rest;
      this.sweep(x + this.movedX, y + this.movedY, headingX * part, headingY * part);
      const { share, normalX, normalY } = this;
      this.movedX += this.byX * share;
      this.movedY += this.byY * share;
      rest -= part * share;
      const into = byX * normalX + byY * normalY;
      headingX = byX - into * normalX;
      headingY = byY - into * normalY;
      // A corner soon curves away from its tangent.
      stride = normalX !== 0 && normalY !== 0 ? Math.min(radius / 2, STRIDE) : STRIDE;
      if (share === 1) continue;
      this.touched = true;
      if (graph.world.subdivide > 1) {
        // It keeps to the steps of a staircase, in the direction and at the pace that the slope would give it.
        const contact = { x: x + this.movedX - radius * normalX, y: y + this.movedY - radius * normalY };
        const slope = slopeNormal(this.space, contact, { x: normalX, y: normalY });
        const pace = byY * slope.x - byX * slope.y;
        headingX = -normalY * pace;
        headingY = normalX * pace;
      }
      const isWedged = into >= 0 || headingX * lastX + headingY * lastY < 0;
      if (isWedged) break;
    }
  }

  /** The nearest point to a given one at which the circle overlaps nothing: `undefined` if it fits nowhere. */
  settle(point: Point): Point | undefined {
    if (this.isClear(point.x, point.y)) return point;
    const { space } = this;
    const placed = shifted(point, -space.shift);
    const square = clearStart(space, placed) ?? clearAnywhere(space, placed);
    if (!square) return undefined;
    // The circle fits where its square does, and may get nearer still by a corner.
    const { x, y } = shifted(square, space.shift);
    if (distanceBetween(placed, square) > 2 * space.radius + 1) return { x, y };
    this.slide(x, y, point.x - x, point.y - y);
    return { x: x + this.movedX, y: y + this.movedY };
  }

  /** Whether the circle overlaps no wall or fence. It may overlap a ledge. */
  isClear(x: number, y: number): boolean {
    const { graph } = this.space;
    const { width, height } = graph.geometry;
    const { fences } = graph.world;
    const radius = this.space.radius - LEAST_OVERLAP;
    let isClear = Math.min(x, y, width - x, height - y) >= radius;
    this.space.forEachNear({ x, y }, radius, (cell, column, row) => {
      const gapX = x - clamp(x, column, column + 1);
      const gapY = y - clamp(y, row, row + 1);
      // Of the two cells at a fence, the one to the west or north answers for it.
      isClear &&= !(
        (graph.isWall(cell) && lengthOf(gapX, gapY) < radius) ||
        (fences.isTwoWay(cell, 1) && lengthOf(x - column - 1, gapY) < radius) ||
        (fences.isTwoWay(cell, 2) && lengthOf(gapX, y - row - 1) < radius)
      );
    });
    return isClear;
  }

  /** In cells: a shorter move than this, on each axis, meets nothing from anywhere in a placement. */
  leewayAt(cell: number): number {
    const { graph, shift, radius } = this.space;
    // A big body just above a ledge is outside its placement, so there must be a step back from every side too.
    const isFree = graph.isOpen(cell) && (graph.stepsFrom(cell) & graph.stepsInto(cell)) === ALL_DIRECTIONS;
    return isFree ? 1 + shift - radius : 0;
  }

  private sweep(x: number, y: number, byX: number, byY: number): void {
    const { radius, graph } = this.space;
    const { fences } = graph.world;
    this.x = x;
    this.y = y;
    this.byX = byX;
    this.byY = byY;
    this.share = 1;
    this.normalX = this.normalY = 0;
    const left = Math.floor(Math.min(x, x + byX) - radius);
    const right = Math.max(x, x + byX) + radius;
    const bottom = Math.max(y, y + byY) + radius;
    for (let row = Math.floor(Math.min(y, y + byY) - radius); row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        const cell = this.space.first + row * graph.geometry.width + column;
        if (this.space.isWallAt(column, row)) {
          this.meetSide(column - Math.sign(byX), row, byX > 0 ? 1 : 3, false);
          this.meetSide(column, row - Math.sign(byY), byY > 0 ? 2 : 0, false);
        } else {
          for (let rest = fences.at(cell) & SIDES; rest !== 0; rest &= rest - 1) {
            const side = lowestBit(rest);
            this.meetSide(column, row, side, fences.isTwoWay(cell, side));
          }
        }
      }
    }
  }

  /** Stops the move at a side by which a cell may not be left. Only a fence has ends that stop it from behind too. */
  private meetSide(column: number, row: number, side: number, isFence: boolean): void {
    const stepX = STEP_X[side];
    const stepY = STEP_Y[side];
    const left = stepX > 0 ? column + 1 : column;
    const top = stepY > 0 ? row + 1 : row;
    const gap = stepX * (left - this.x) + stepY * (top - this.y);
    const closing = stepX * this.byX + stepY * this.byY;
    const near = Math.max(gap - this.leastGap(gap), 0) / closing;
    // A point on the line belongs to the cell east or south of it.
    if (closing > 0 && (gap > 0 || (gap === 0 && stepX + stepY < 0))) {
      // It meets the face once it is both near enough and alongside.
      const along = stepX === 0 ? this.x - left : this.y - top;
      const slip = stepX === 0 ? this.byX : this.byY;
      const place = along + near * slip;
      if (place >= 0 && place <= 1) return this.stop(near, -stepX, -stepY);
      const alongside = ((place < 0 ? 0 : 1) - along) / slip;
      if (alongside >= near && alongside * closing < gap) this.stop(alongside, -stepX, -stepY);
    } else if (!isFence) {
      return;
    }
    const ledge = isFence || this.space.isWallAt(column + stepX, row + stepY) ? -1 : side;
    const earliest = ledge < 0 ? 0 : near;
    this.meetCorner(left, top, earliest, ledge);
    this.meetCorner(left + Math.abs(stepY), top + Math.abs(stepX), earliest, ledge);
  }

  /**
   * How near its middle may come to a side. A big body that is astride a ledge may back up to the last placement,
   * as its routes assume, so a slight overshoot is not final. Its middle never goes back over.
   */
  private leastGap(gap: number): number {
    const { radius, shift } = this.space;
    const cellsOver = clamp(Math.ceil(radius - gap - LEAST_OVERLAP), 0, 2 * shift);
    return Math.max(radius - cellsOver, this.rounding);
  }

  /** `ledge` is the side of the ledge that ends here, or -1. */
  private meetCorner(cornerX: number, cornerY: number, earliest: number, ledge: number): void {
    const { byX, byY } = this;
    const { radius } = this.space;
    const x = this.x - cornerX;
    const y = this.y - cornerY;
    const length = lengthOf(byX, byY);
    const ahead = -(x * byX + y * byY) / length;
    const aside = Math.abs(x * byY - y * byX) / length;
    // A move that gets hardly any nearer is a graze, as when sliding past a joint in a flat wall.
    if (!(ahead > 0 && aside < Math.min(radius, lengthOf(x, y)) - SKIN)) return;
    const share = Math.max((ahead - Math.sqrt(radius * radius - aside * aside)) / length, earliest);
    if (share * length >= ahead) return;
    const offX = x + share * byX;
    const offY = y + share * byY;
    const distance = lengthOf(offX, offY);
    const normalX = offX / distance;
    const normalY = offY / distance;
    // A body may pass along a ledge, so the end of one takes no more from a move than its face would.
    if (ledge >= 0 && (normalX + STEP_X[ledge]) * byX + (normalY + STEP_Y[ledge]) * byY < 0)
      this.stop(share, -STEP_X[ledge], -STEP_Y[ledge]);
    else this.stop(share, normalX, normalY);
  }

  private stop(share: number, normalX: number, normalY: number): void {
    if (share >= this.share) return;
    this.share = share;
    this.normalX = normalX;
    this.normalY = normalY;
  }
}
