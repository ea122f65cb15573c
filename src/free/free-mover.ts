import { Pathfinder } from '../finder/pathfinder.js';
import type { MoverOptions } from '../graph/rules.js';
import { sharedTerrain } from '../graph/sharing.js';
import { checkFlag, checkOptions, refuse, show } from '../grid/checks.js';
import { Grid } from '../grid/grid.js';
import { isSplit } from './astride.js';
import { clearEnd, clearPointIn, clearStart } from './clear-point.js';
import { type Floor, floorOf } from './floor.js';
import { TautFlow } from './flow.js';
import { findCells, legsOf } from './legs.js';
import { checkPositive, distanceBetween, readPoint } from './points.js';
import { castRay, Ray } from './ray.js';
import { sizeFor, SKIN, Space } from './space.js';
import { ROUTE_REACH } from './taut.js';
import type { Flow, FreeMoverOptions, FreeRoute, Point, RayHit, RouteOptions, RoutePoint } from './types.js';

const OPTIONS = ['radius', 'cellSize', 'costs', 'opaque', 'links', 'wallPenalty'];
/** In cells: half the largest body that a `Pathfinder` takes. */
const LARGEST_RADIUS = 128;

/**
 * One kind of body that moves freely, and not from cell to cell. Every point and distance is in the game's own
 * units, of which a cell is `cellSize` wide. Outside the grid is wall. It sees every edit to the grid.
 *
 * @example
 * ```ts
 * const mover = new FreeMover(Grid.fromText('.#.\n...'), { radius: 8, cellSize: 32 });
 * const { points } = mover.findRoute({ x: 16, y: 16 }, { x: 80, y: 16 });
 * console.log(points?.[1]); // { x: 24, y: 40 }
 * ```
 */
export class FreeMover {
  /** The 8-way finder under it, for penalties and `prepare()`. Its body is the square of cells that this one needs. */
  readonly finder: Pathfinder;
  /** Half the body's width. */
  readonly radius: number;
  /** The side of a cell. */
  readonly cellSize: number;
  /** @internal That of floor 0. */
  readonly space: Space;
  /** @internal Each is made on first need. */
  private readonly floors: Floor[] = [];

  /** The grid must be square and unwrapped. */
  constructor(grid: Grid, options: FreeMoverOptions) {
    checkGrid(grid);
    if ((options as MoverOptions | undefined)?.stepPenalty !== undefined) {
      throw new TypeError(
        'FreeMover takes no stepPenalty, as its routes are straight lines and not steps from cell to cell. Use mover.finder.setPenalty, or costs.',
      );
    }
    checkOptions(options, OPTIONS, 'FreeMover');
    const { radius, cellSize = 1, costs, opaque, links, wallPenalty } = options;
    this.radius = checkPositive(radius, 'radius');
    this.cellSize = checkPositive(cellSize, 'cellSize');
    if (radius / cellSize > LARGEST_RADIUS)
      refuse(
        'radius',
        radius,
        `at most ${LARGEST_RADIUS} cells (if it is in pixels, give cellSize)`,
        'number',
      );
    const size = sizeFor(radius / cellSize);
    this.finder = new Pathfinder(grid, { moves: 8, size, costs, opaque, links, wallPenalty });
    const { graph } = this.finder;
    if (size > 1) graph.invalidate(sharedTerrain(grid.world, { ...graph.rules, isSplit }, costs));
    this.space = this.floorAt(0).space;
  }

  /**
   * A taut route that keeps a square of half-width `radius` clear of walls and fences. On even ground, one of up
   * to 40 cells is at most 5% longer than the shortest. An end that is too near a wall joins the nearest clear
   * point. A goal inside a wall is unreachable.
   */
  findRoute(from: Point, to: Point, options: RouteOptions = {}): FreeRoute {
    const first = this.space.readPlace(from, 'from');
    const last = this.space.readPlace(to, 'to');
    const { space } = this.floorAt(first.z);
    checkOptions(options, ['closest'], 'findRoute');
    const closest = checkFlag(options.closest, 'closest');
    space.graph.sync();
    const goal = space.toPlacements(last);
    const start = clearStart(space, space.toPlacements(first));
    const end = clearEnd(this.floorAt(last.z).space, goal);
    const cells =
      start &&
      (end || closest) &&
      findCells(this.finder.planner, start.cell, [end?.cell ?? space.placementNear(last)], closest);
    if (!start || !cells) return { status: 'unreachable', points: null, length: Infinity };

    const lastCell = cells.at(-1)!;
    const found = lastCell === end?.cell;
    const points: RoutePoint[] = [first];
    let length = 0;
    const walkTo = (point: Point): void => {
      const distance = distanceBetween(points.at(-1)!, point);
      if (distance <= SKIN * this.cellSize) return;
      points.push(point);
      length += distance;
    };
    legsOf(space, start, cells, found ? end : clearPointIn(space, lastCell, goal)).forEach((leg, at) => {
      const floor = this.floorAt(leg[0].z ?? first.z);
      if (at > 0) points.push({ ...floor.space.fromPlacements(leg[0]), hop: true });
      for (const bend of floor.tautener.pull(leg, ROUTE_REACH)) walkTo(floor.space.fromPlacements(bend));
    });
    if (!found) return { status: 'closest', points, length };
    walkTo(last);
    // The goal has been through other measures, and may have come back a bit off.
    if (points.length > 1) Object.assign(points.at(-1)!, last);
    return { status: 'found', points, length };
  }

  /**
   * One search that steers any number of bodies to a point, or to the nearest of several.
   *
   * @example
   * ```ts
   * const flow = new FreeMover(Grid.fromText('.....'), { radius: 0.3 }).flow({ x: 4.5, y: 0.5 });
   * console.log(flow.direction({ x: 1.2, y: 0.5 })); // { x: 1, y: 0 }
   * ```
   */
  flow(targets: Point | Iterable<Point>): Flow {
    return new TautFlow(this.space, (z) => this.floorAt(z), targets);
  }

  /**
   * Where the body, a circle, ends if it tries to move by a vector, sliding along walls and fences. If it
   * overlaps one to begin with, it is first moved to the nearest clear point.
   *
   * @example
   * ```ts
   * const mover = new FreeMover(Grid.fromText('.#\n.#'), { radius: 0.25 });
   * console.log(mover.slide({ x: 0.5, y: 0.5 }, { x: 1, y: 1 })); // { x: 0.75, y: 1.5 }
   * ```
   */
  slide(from: Point, by: Point): Point {
    const { cellSize } = this;
    const given = this.space.readPlace(from, 'from');
    const { space, slider } = this.floorAt(given.z);
    const { x, y } = readPoint(by, 'by');
    space.graph.sync();
    const start = this.settle(given);
    if (start === undefined) return given;
    const inCells = space.toCells(start);
    slider.slide(inCells.x, inCells.y, x / cellSize, y / cellSize);
    if (!slider.touched) return space.placeAt(start.x + x, start.y + y);
    return space.placeAt(start.x + slider.movedX * cellSize, start.y + slider.movedY * cellSize);
  }

  /**
   * The first wall or fence on a line of no width, or `null`. A ledge stops it only the way that it stops a body.
   * A line that starts in a wall, or ends on another floor, hits at once.
   *
   * @example
   * ```ts
   * const mover = new FreeMover(Grid.fromText('..#.'), { radius: 8, cellSize: 32 });
   * const hit = mover.raycast({ x: 16, y: 16 }, { x: 112, y: 16 });
   * console.log(hit?.point, hit?.cell); // { x: 64, y: 16 } { x: 2, y: 0 }
   * ```
   */
  raycast(from: Point, to: Point): RayHit | null {
    const a = this.space.readPlace(from, 'from');
    const b = this.space.readPlace(to, 'to');
    const { space } = this.floorAt(a.z);
    const { originX, originY } = space.graph.sync().geometry;
    const start = space.toCells(a);
    const ray = a.z === b.z ? castRay(space, start, space.toCells(b)) : new Ray(start, start);
    if (ray === undefined) return null;
    const { x, y, share, stepX, stepY } = ray;
    const face = space.fromCells(stepX < 0 ? x + 1 : x, stepY < 0 ? y + 1 : y);
    const spanX = b.x - a.x;
    const spanY = b.y - a.y;
    const isAcross = stepX === stepY ? Math.abs(spanX) >= Math.abs(spanY) : stepX !== 0;
    return {
      point: space.placeAt(
        stepX === 0 ? a.x + share * spanX : face.x,
        stepY === 0 ? a.y + share * spanY : face.y,
      ),
      normal: isAcross ? { x: spanX < 0 ? 1 : -1, y: 0 } : { x: 0, y: spanY < 0 ? 1 : -1 },
      cell: space.placeAt(x + originX, y + originY),
    };
  }

  /** @internal The point itself if the circle is clear there, or else the nearest at which it is. */
  settle(point: Point): Point | undefined {
    const { space, slider } = this.floorAt(point.z);
    const inCells = space.toCells(point);
    const clear = slider.settle(inCells);
    return clear === inCells ? point : clear && space.fromCells(clear.x, clear.y);
  }

  /** @internal */
  floorAt(z = 0): Floor {
    return (this.floors[z] ??= floorOf(new Space(this.finder.graph, this.radius, this.cellSize, z)));
  }
}

function checkGrid(grid: Grid): void {
  // The finder refuses what is no grid at all.
  if (!(grid instanceof Grid) || grid.world.geometry.flat) return;
  const fault = grid.wrap === undefined ? `layout ${show(grid.layout)}` : `wrap ${show(grid.wrap)}`;
  throw new RangeError(
    `FreeMover needs a square grid with no wrap, but this one has ${fault}. Use a Pathfinder.`,
  );
}
