import { leastOf } from '../../grid/arrays.js';
import { checkCount } from '../../grid/checks.js';
import type { Cell, Layout, Rectangle } from '../../grid/types.js';
import { Fields } from '../fields.js';
import type { Point } from '../types.js';
import { budgetFor } from './budget.js';
import {
  apply,
  compose,
  determinant,
  IDENTITY,
  inverse,
  type Matrix,
  scaling,
  translation,
  unapply,
  withoutTranslation,
} from './matrix.js';
import { type Raster, rasterOver } from './raster.js';
import { boundsOf, cornerCellsOf, ORIGIN } from './shapes.js';
import { SLACK } from './stretches.js';

const MOST_SUBDIVISIONS = 8;
const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique'] as const;

export interface ProjectionOptions {
  subdivide?: number | undefined;
  infinite?: boolean;
  /** Takes the file's pixels to the game's, if the game has moved or scaled the map. */
  placement?: Matrix;
  /** What is done to half of a tile's size: Tiled steps by whole pixels, and so rounds it down. */
  round?: (pixels: number) => number;
}

/**
 * How a map is drawn. In every orientation the centres of the tiles form a lattice: whole numbers (u, v) that one
 * matrix takes to pixels, so shapes are filled in one way for all. The centres of the cells form the same lattice,
 * `subdivide` times as fine. On square grids (u, v) is the cell, and on hex grids it is the cell's axial coordinates.
 */
export class Projection {
  readonly subdivide: number;
  readonly placement: Matrix;
  /** The side of a cell on the ground, the plane in which cells are squares and cell (0, 0) starts at (0, 0). */
  readonly cellSize: number;
  readonly groundToPixels: Matrix;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly layout: Layout = 'square';
  readonly orientation: (typeof ORIENTATIONS)[number];
  /** Isometric or staggered: the cells are drawn as diamonds. */
  readonly diamonds: boolean;
  /** From the game's pixels to the lattice of cells. */
  readonly toLattice: Matrix;
  /** Objects on isometric and oblique maps are placed in a space of their own. */
  readonly objectsToPixels: Matrix = IDENTITY;
  /** From the lattice of tiles to the file's pixels. */
  readonly toPixels: Matrix;
  /** The same, to the game's. */
  private readonly tilesToPixels: Matrix;
  readonly staggered: boolean;
  /** 1 if the file's rows or columns are shifted, and 0 if not. */
  private readonly rows: number = 0;
  private readonly columns: number = 0;
  /** 1 if the even ones are. */
  private readonly even: number = 0;
  /** Added to `v`, so that a finite staggered map starts at (0, 0). */
  private readonly firstV: number = 0;

  constructor(
    map: Fields,
    { subdivide = 1, infinite, placement = IDENTITY, round = Math.floor }: ProjectionOptions,
  ) {
    this.subdivide = checkCount(subdivide, 'subdivide', 1, MOST_SUBDIVISIONS);
    this.placement = placement;
    const width = (this.tileWidth = map.whole('tilewidth', 1));
    const height = (this.tileHeight = map.whole('tileheight', 1));
    this.orientation = map.choice('orientation', ORIENTATIONS);
    this.staggered = this.orientation === 'staggered';
    this.diamonds = this.staggered || this.orientation === 'isometric';

    if (this.orientation === 'isometric') {
      const top = (map.whole('height', 0, 0) * width) / 2;
      this.toPixels = [width / 2, height / 2, -width / 2, height / 2, top, height / 2];
      this.objectsToPixels = isometricToPixels(width, height, top);
    } else if (this.staggered || this.orientation === 'hexagonal') {
      const axis = map.choice('staggeraxis', ['y', 'x']);
      const index = map.choice('staggerindex', ['odd', 'even']);
      this.rows = Number(axis === 'y');
      this.columns = 1 - this.rows;
      this.even = Number(index === 'even');
      const last = infinite ? 0 : map.whole('width', 1) - 1;
      if (this.staggered) this.firstV = this.rows ? last : (last + this.even) >> 1;
      else this.layout = `hex-${index}-${this.rows ? 'r' : 'q'}`;
      this.toPixels = this.shiftedToPixels(this.staggered ? 0 : map.whole('hexsidelength', 0, 0), round);
    } else {
      const { x, y } = this.orientation === 'oblique' ? map.point('skew', 0) : ORIGIN;
      this.toPixels = [width, y, x, height, (width + x) / 2, (height + y) / 2];
      this.objectsToPixels = [1, y / width, x / height, 1, 0, 0];
    }
    if (determinant(this.toPixels) === 0) {
      throw new RangeError(
        `Tiles of ${width} x ${height} pixels have no area on this ${this.orientation} map.`,
      );
    }
    checkSubdivision(this.layout, subdivide);

    this.tilesToPixels = compose(placement, this.toPixels);
    const fromCorner = compose(this.tilesToPixels, translation(-0.5, -0.5));
    this.toLattice = compose(translation(-0.5, -0.5), scaling(subdivide, subdivide), inverse(fromCorner));
    const side = Math.abs(placement[0]) * (this.diamonds ? height : width);
    this.cellSize = side / subdivide;
    // Dividing, where a product would round, leaves the ground of a plain map exactly its pixels.
    const [a, b, c, d, x, y] = fromCorner;
    this.groundToPixels = [a / side, b / side, c / side, d / side, x, y];
  }

  /** Fills figures on a grid's cells. */
  rasterOn(cells: Rectangle, spend = budgetFor(cells.width * cells.height)): Raster {
    // Both lattice coordinates only rise or only fall along a row or column, so the corners bound them.
    const window = boundsOf(cornerCellsOf(cells).map((cell) => this.latticeOf(cell)));
    return rasterOver(window, this.toLattice, this.layout !== 'square', spend);
  }

  /** The lattice point of the tile at the file's column `x` and row `y`. */
  latticeOfTile({ x, y }: Cell): Point {
    const { rows, columns, even, firstV } = this;
    const u = x - rows * ((y + even) >> 1);
    const v = y - columns * ((x + even) >> 1);
    if (!this.staggered) return { x: u, y: v };
    return { x: u + v, y: (rows ? -u : v) + firstV };
  }

  latticeOf(cell: Cell): Point {
    return this.staggered ? cell : this.latticeOfTile(cell);
  }

  cellOf(u: number, v: number): Cell {
    const { rows, columns, even } = this;
    if (this.staggered) return { x: u, y: v };
    return { x: u + rows * ((v + even) >> 1), y: v + columns * ((u + even) >> 1) };
  }

  /** The lattice steps by which a tile layer's offset moves it, at so many to a tile. Half a step moves nothing. */
  shiftOf(offset: Point, steps = this.subdivide): Point {
    // Isometric layers are raised to show height, and their tiles still stand on the same cells.
    if (this.diamonds && offset.x === 0) return ORIGIN;
    const { x, y } = unapply(withoutTranslation(this.toPixels), offset.x * steps, offset.y * steps);
    const whole = (value: number): number => (Math.sign(value) * Math.ceil(Math.abs(value) - 0.5)) | 0;
    return { x: whole(x), y: whole(y) };
  }

  centerOf(cell: Cell): Point {
    const { x, y } = this.latticeOf(cell);
    const inTiles = (cells: number): number => (cells + 0.5) / this.subdivide - 0.5;
    return apply(this.tilesToPixels, inTiles(x), inTiles(y));
  }

  cellAt(pixel: Point): Cell {
    const { x: u, y: v } = unapply(this.tilesToPixels, pixel.x, pixel.y);
    const inCells = (tiles: number): number => Math.floor((tiles + 0.5) * this.subdivide);
    if (this.layout === 'square') return { x: inCells(u), y: inCells(v) };
    const around = cornerCellsOf({ x: Math.floor(u), y: Math.floor(v), width: 2, height: 2 });
    const [{ x, y }] = leastOf(around, (corner) => this.hexDistance(u - corner.x, v - corner.y));
    return this.cellOf(x, y);
  }

  /** A squared distance, stretched along the lines of hexagons so that each is just the points nearest its centre. */
  private hexDistance(du: number, dv: number): number {
    const [along, across, step, tipToTip] = this.rows
      ? [du + dv / 2, dv, this.toPixels[3], this.tileHeight]
      : [dv + du / 2, du, this.toPixels[0], this.tileWidth];
    return 4 * Math.max(tipToTip - step, SLACK) * along * along + step * across * across;
  }

  private shiftedToPixels(side: number, round: (pixels: number) => number): Matrix {
    const { rows, columns, even, tileWidth, tileHeight } = this;
    const stepX = round((tileWidth - columns * side) / 2) + columns * side;
    const stepY = round((tileHeight - rows * side) / 2) + rows * side;
    const x = tileWidth / 2 + rows * even * stepX;
    const y = tileHeight / 2 + columns * even * stepY;
    if (this.staggered)
      return [stepX, stepY, -stepX, stepY, x + this.firstV * stepX, y - this.firstV * stepY];
    return rows ? [2 * stepX, 0, stepX, stepY, x, y] : [stepX, stepY, 0, 2 * stepY, x, y];
  }
}

/** For a format whose tiles are always squares. */
export function squareProjection(size: number, options: ProjectionOptions): Projection {
  return new Projection(new Fields({ tilewidth: size, tileheight: size }, 'the map'), options);
}

export function checkSubdivision(layout: Layout, subdivide: number): void {
  if (layout === 'square' || subdivide === 1) return;
  throw new RangeError(
    'subdivide must be left out on a map of hexagons, which do not divide into smaller ones.',
  );
}

/** Isometric object space measures both axes in tile heights. Its origin is the top corner, at x = `top`. */
export function isometricToPixels(width: number, height: number, top: number): Matrix {
  return [width / height / 2, 0.5, -width / height / 2, 0.5, top, 0];
}
