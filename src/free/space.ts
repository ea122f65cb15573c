import type { MoverGraph } from '../graph/mover-graph.js';
import { refuse } from '../grid/checks.js';
import { clamp } from '../grid/clamp.js';
import { STEP_X, STEP_Y } from '../grid/geometry.js';
import { someStepUnder } from './astride.js';
import { readPoint } from './points.js';
import type { Point } from './types.js';

/** In cells. A body that overlaps a wall by less than this only touches it: the rest is rounding. */
export const SKIN = 2 ** -36;
/** In cells. A smaller body is taken to be this big, so that rounding never decides which side of a fence it is on. */
export const LEAST_RADIUS = 2 ** -20;

/** The side of the square of cells that a body needs. */
export function sizeFor(radiusInCells: number): number {
  return Math.max(1, Math.ceil(2 * radiusInCells - SKIN));
}

/**
 * One floor of the grid as one kind of body finds it. There are three measures:
 *
 * - the game's own, in which users speak;
 * - cells, counted from the floor's top-left corner, in which a circle meets walls;
 * - placements, which are cells moved so that the middle of (x, y) is the middle of a big body placed there.
 *
 * A square of any radius overlaps a wall just where a square of half-width `half`, at most half a cell,
 * overlaps a closed placement. So it fits wherever a body of `size` cells does, and routes need know only `half`.
 */
export class Space {
  readonly graph: MoverGraph;
  readonly cellSize: number;
  /** In cells. */
  readonly radius: number;
  readonly half: number;
  /** What a point measures in cells, less what it measures in placements. */
  readonly shift: number;
  readonly z: number;
  /** The index of its top-left cell. */
  readonly first: number;

  constructor(graph: MoverGraph, radius: number, cellSize: number, z = 0) {
    this.graph = graph;
    this.cellSize = cellSize;
    this.radius = Math.max(radius / cellSize, LEAST_RADIUS);
    this.shift = (graph.rules.size - 1) / 2;
    this.half = clamp(this.radius - this.shift, LEAST_RADIUS, 0.5);
    this.z = z;
    this.first = z * graph.geometry.cellsAFloor;
  }

  /** A copy of a user's place on any floor, or an error that calls it `name`. */
  readonly readPlace = (place: unknown, name: string): Point => {
    const { floors, isStacked, originX, originY } = this.graph.geometry;
    const point = readPoint(place, name);
    const { z = 0 } = place as Point;
    if (!this.graph.geometry.contains(originX, originY, z))
      refuse(`${name}.z`, z, `a floor of the grid, from 0 to ${floors - 1}`, 'number');
    return isStacked ? { ...point, z: z | 0 } : point;
  };

  /** A place on this floor, as users see it. */
  placeAt(x: number, y: number): Point {
    return this.graph.geometry.isStacked ? { x, y, z: this.z } : { x, y };
  }

  /** With a `shift`, it gives placements. */
  toCells({ x, y }: Point, shift = 0): Point {
    const { originX, originY } = this.graph.geometry;
    return { x: x / this.cellSize - originX - shift, y: y / this.cellSize - originY - shift };
  }

  fromCells(x: number, y: number): Point {
    const { originX, originY } = this.graph.geometry;
    return this.placeAt((x + originX) * this.cellSize, (y + originY) * this.cellSize);
  }

  toPlacements(point: Point): Point {
    return this.toCells(point, this.shift);
  }

  fromPlacements({ x, y }: Point): Point {
    return this.fromCells(x + this.shift, y + this.shift);
  }

  /** The index of the cell or placement at a point, or of the nearest one if it is off the grid. */
  indexNear(x: number, y: number, z = this.z): number {
    const { width, height } = this.graph.geometry;
    return (z * height + (clamp(y, 0, height - 1) | 0)) * width + (clamp(x, 0, width - 1) | 0);
  }

  /** The same, for a place in the game's units, on its floor or else on this. */
  cellNear(point: Point, shift = 0): number {
    const { x, y } = this.toCells(point, shift);
    return this.indexNear(x, y, point.z);
  }

  placementNear(point: Point): number {
    return this.cellNear(point, this.shift);
  }

  /** Visits each cell or placement of the floor that comes within `reach` of a point on both axes. */
  forEachNear({ x, y }: Point, reach: number, visit: (index: number, x: number, y: number) => void): void {
    const { width, height } = this.graph.geometry;
    for (let row = Math.max(Math.floor(y - reach), 0); row <= y + reach && row < height; row++) {
      for (let column = Math.max(Math.floor(x - reach), 0); column <= x + reach && column < width; column++)
        visit(this.first + row * width + column, column, row);
    }
  }

  middleOf(index: number): Point {
    const { geometry } = this.graph;
    return { x: geometry.xOf(index) + 0.5, y: geometry.yOf(index) + 0.5 };
  }

  /** Whether a big body at an open placement is astride a ledge that bars a side. */
  isAstride(cell: number, side: number, size = this.graph.rules.size): boolean {
    const { geometry, world } = this.graph;
    return someStepUnder(geometry, size, cell, side, (from) => world.fences.blocks(from, side));
  }

  isOnLedge(cell: number): boolean {
    return this.graph.terrain.fencesAt(cell) !== 0 && [0, 1, 2, 3].some((side) => this.isAstride(cell, side));
  }

  /** If a ledge runs through the middle of a big body's placement, and a point is above it, the side that it bars. */
  sideAbove(cell: number, point: Point): number | undefined {
    const { geometry, terrain } = this.graph;
    if (this.shift % 1 === 0 || terrain.fencesAt(cell) === 0) return undefined;
    const middle = this.middleOf(cell);
    const middleCells = cell + Math.floor(this.shift) * (geometry.width + 1);
    return [0, 1, 2, 3].find(
      (side) =>
        STEP_X[side] * (point.x - middle.x) + STEP_Y[side] * (point.y - middle.y) > SKIN &&
        this.isAstride(middleCells, side, 2),
    );
  }

  /** Whether the cell at some whole numbers is a wall, or off the grid. */
  isWallAt(x: number, y: number): boolean {
    const cell = this.graph.geometry.indexAt(x, y, this.z);
    return cell < 0 || this.graph.isWall(cell);
  }
}
