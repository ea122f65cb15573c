import { checkCell, checkNumber, isObject, refuse } from '../grid/checks.js';
import type { Grid } from '../grid/grid.js';
import type { Cell } from '../grid/types.js';
import { merged } from './fields.js';
import { apply, IDENTITY, translation, unapply } from './pixels/matrix.js';
import type { Projection } from './pixels/projection.js';
import type { Coverage, Raster } from './pixels/raster.js';
import { boxOf, type Figure } from './pixels/shapes.js';
import type { GameMap, MapObject, PixelShape, Point, Properties } from './types.js';
import { type Tally, wallSourcesOf } from './wall-sources.js';

/** In pixels, as for a number in a map file. */
const FARTHEST = 2 ** 32;

/** An object, with what else a game may ask about it. */
export interface Placed {
  object: MapObject;
  /** The properties that it inherits, and then its own. */
  owners: readonly Properties[];
  /** What it covers, in pixels. */
  figures: readonly Figure[];
}

/** Gathers what a reader found, with checks on the arguments that users will pass. */
export function gameMap(
  grid: Grid,
  projection: Projection,
  placed: readonly Placed[] = [],
  tallies: readonly Tally[] = [],
  warnings: string[] = [],
): GameMap {
  const { cellSize, groundToPixels } = projection;
  const byObject = new Map(placed.map((each) => [each.object, each]));
  const find = (object: MapObject): Placed =>
    byObject.get(object) ?? refuse('object', object, "one of this map's objects, and not a copy");
  // Each call has its own limit of work.
  const raster = (): Raster =>
    projection.rasterOn({ ...grid.origin, width: grid.width, height: grid.height });
  const coveredBy = ({ spans }: Coverage): Cell[] =>
    spans.flatMap(({ v, from, to }) =>
      Array.from({ length: to - from + 1 }, (_, at) => projection.cellOf(from + at, v)),
    );
  /** The cells that are on the grid, or if none is, those of `others`. */
  const onGrid = (cells: Cell[], others: Cell[]): Cell[] => {
    const [first, second] = [cells, others].map((each) => each.filter((cell) => grid.contains(cell)));
    return inRows(first.length > 0 ? first : second);
  };
  return {
    grid,
    objects: [...byObject.keys()],
    walls: wallSourcesOf(tallies),
    warnings,
    cellSize,
    toGround: (pixel) => unapply(groundToPixels, checkPoint(pixel, 'pixel').x, pixel.y),
    toPixel: (point) => apply(groundToPixels, checkPoint(point, 'point').x, point.y),
    cellAt: (pixel) => projection.cellAt(checkPoint(pixel, 'pixel')),
    centerOf: (cell) => {
      checkCell(cell, 'cell');
      return projection.centerOf(cell);
    },
    propertiesOf: (object) => merged(find(object).owners),
    cellsOf: (object) => {
      const covered = find(object).figures.flatMap((figure) => coveredBy(raster().cover(figure)));
      return onGrid(covered, [{ ...object.cell }]);
    },
    cellsUnder: (shape) => {
      const coverage = raster().block(figureOf(shape));
      const nearest = coverage.cuts.map(({ near }) => projection.cellOf(near.x + 0, near.y + 0));
      return onGrid(coveredBy(coverage), nearest);
    },
  };
}

function figureOf(shape: PixelShape): Figure {
  const { points, radius, width, height } = (shape ?? {}) as Partial<Record<string, unknown>>;
  if (Array.isArray(points)) {
    const corners = points.map((point: Point) => checkPoint(point, 'Each of shape.points'));
    return { shape: { ...boxOf(0, 0, 'polygon'), points: corners }, placement: IDENTITY };
  }
  if ((radius ?? width) === undefined)
    refuse('shape', shape, '{ x, y, radius }, { x, y, width, height } or { points }');
  const { x, y } = checkPoint(shape as Point, 'shape');
  const size = (value: unknown, name: string): number => checkNumber(value, `shape.${name}`, 0, FARTHEST);
  if (radius === undefined)
    return { shape: boxOf(size(width, 'width'), size(height, 'height')), placement: translation(x, y) };
  const reach = size(radius, 'radius');
  return { shape: boxOf(2 * reach, 2 * reach, 'ellipse'), placement: translation(x - reach, y - reach) };
}

function checkPoint(point: Point, name: string): Point {
  if (!isObject(point)) refuse(name, point, 'a point such as { x: 0, y: 0 }');
  for (const axis of ['x', 'y'] as const) {
    if (!Number.isFinite(point[axis])) refuse(`${name}.${axis}`, point[axis], 'a finite number', 'number');
  }
  return point;
}

function inRows(cells: Cell[]): Cell[] {
  const order = (a: Cell, b: Cell): number => a.y - b.y || a.x - b.x;
  return cells.sort(order).filter((cell, at) => at === 0 || order(cells[at - 1], cell) !== 0);
}
