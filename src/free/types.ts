import type { MoverOptions } from '../graph/rules.js';
import type { Cell } from '../grid/types.js';

/** A place or a vector in the game's own units, such as pixels. Unlike a cell, it has fractions. */
export interface Point {
  x: number;
  y: number;
  /** The floor of a place: a whole number. Default 0. Results have it on a stacked grid, and vectors never do. */
  z?: number | undefined;
}

/** What sets one kind of body apart. */
export interface FreeMoverOptions extends Pick<MoverOptions, 'costs' | 'opaque' | 'links' | 'wallPenalty'> {
  /** Half the body's width: above 0, and at most 128 cells. */
  radius: number;
  /** The side of a cell in the game's units. Default 1. */
  cellSize?: number | undefined;
}

/** Options of `findRoute`. */
export interface RouteOptions {
  /** If there is no route, end as near as the body can get. */
  closest?: boolean | undefined;
}

/** A point of a route. */
export interface RoutePoint extends Point {
  /** Present where the body comes by a link, and so jumps here from the point before. */
  hop?: true;
}

/**
 * The answer of `findRoute`, as plain data. `length` is the distance walked, to which a hop adds nothing.
 *
 * - `'found'`: the points run from the start to the goal.
 * - `'closest'`: there is no route, and they end as near as they can. Only with `closest`.
 * - `'unreachable'`: there is no route. `points` is `null` and `length` is `Infinity`.
 */
export type FreeRoute =
  | { status: 'found' | 'closest'; points: RoutePoint[]; length: number }
  | { status: 'unreachable'; points: null; length: number };

/** The way to some targets from every point. It searches only as far as it is asked, and follows edits. */
export interface Flow {
  /** A unit vector along the taut route to the nearest target: `null` on a target, in the middle of the stairs that the route takes, or if there is no route. */
  direction(point: Point): Point | null;
  /** Moves the targets, and keeps the memory. */
  retarget(targets: Point | Iterable<Point>): void;
}

/** Where a line first meets a wall or fence. */
export interface RayHit {
  /** The point on its face. */
  point: Point;
  /** The unit vector that points out of that face. */
  normal: Point;
  /** The cell that the line could not enter. At the edge of the grid it lies outside. */
  cell: Cell;
}
