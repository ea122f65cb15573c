import { checkCell, checkNumber, refuse } from '../grid/checks.js';
import type { Grid } from '../grid/grid.js';
import { checkPoint } from '../grid/points.js';
import type { Cell } from '../grid/types.js';
import { Fields, merged } from './fields.js';
import { apply, IDENTITY, translation, unapply } from './pixels/matrix.js';
import type { Projection } from './pixels/projection.js';
import type { Coverage, Raster } from './pixels/raster.js';
import { boxOf, byRows, type Figure } from './pixels/shapes.js';
import type { GameMap, MapObject, PixelShape, Properties } from './types.js';
import { type Tally, wallSourcesOf } from './wall-sources.js';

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
  grid.world.subdivide = projection.subdivide;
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
  const isOnGrid = (cell: Cell): boolean => grid.contains(cell);
  /** The cells that are on the grid, or if none is, those of `others`. */
  const onGrid = (cells: Cell[], others: Cell[]): Cell[] =>
    inRows((cells.some(isOnGrid) ? cells : others).filter(isOnGrid));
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
      const nearest = coverage.cuts.map(({ near }) => projection.cellOf(near.x | 0, near.y | 0));
      return onGrid(coveredBy(coverage), nearest);
    },
  };
}

function figureOf(given: PixelShape): Figure {
  const shape = new Fields(given, 'the shape');
  if (shape.has('points')) {
    const points = shape.list('points', 'a point of the shape').map((point) => point.point());
    return { shape: { ...boxOf(0, 0, 'polygon'), points }, placement: IDENTITY };
  }
  const { x, y } = shape.point();
  const size = (name: string): number => checkNumber(shape.number(name), shape.nameOf(name), 0);
  if (!shape.has('radius'))
    return { shape: boxOf(size('width'), size('height')), placement: translation(x, y) };
  const radius = size('radius');
  return { shape: boxOf(2 * radius, 2 * radius, 'ellipse'), placement: translation(x - radius, y - radius) };
}

function inRows(cells: Cell[]): Cell[] {
  return cells.sort(byRows).filter((cell, at) => at === 0 || byRows(cells[at - 1], cell) !== 0);
}
