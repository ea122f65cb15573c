import { Geometry } from '../../grid/geometry.js';
import type { Rectangle } from '../../grid/types.js';
import { checkLimit } from '../errors.js';
import { budgetFor, type Spend } from '../pixels/budget.js';
import { compose, translation, withoutTranslation } from '../pixels/matrix.js';
import type { Projection } from '../pixels/projection.js';
import { type Coverage, type Raster, rasterOver } from '../pixels/raster.js';
import { areaRound, cornerCellsOf, ORIGIN } from '../pixels/shapes.js';
import type { ObjectPiece, Point, TilePiece } from '../types.js';
import { type Effect, keyOf, NO_EFFECT, stacked } from './effect.js';

const MOST_STACKS = 2 ** 22;
const MOST_CUTS = 2 ** 22;
const EMPTY = 0;
/** The stack of the cells that only fill out the corners of a staggered map's grid. */
export const OUTSIDE = 1;

/** What lies on a cell. Cells that hold the same share one. */
export interface Stack {
  /** Its place among the canvas's stacks. */
  index: number;
  effect: Effect;
  /** Kept only for a `cost` function: the top piece, and the stack under it. */
  piece?: TilePiece | ObjectPiece | undefined;
  below?: Stack | undefined;
  /** The stack that it has turned each other one into, by being put on it. */
  results?: Map<number, number>;
}

/** Something to put on cells: a stack of one piece. */
export type Mark = Stack;

/** A step between two cells with a shape across it. A cell that is off the grid is -1. */
export interface CutStep {
  from: number;
  to: number;
  /** For a diagonal: the other two cells at its corner. */
  besides: number[] | undefined;
  /** A line has no cells of its own, so it is a fence even along a wall. */
  isLine: boolean;
}

/** The cells of a map while its layers are laid on them, one at a time. */
export class Canvas {
  readonly geometry: Geometry;
  readonly spend: Spend;
  /** Fills shapes that are placed on the map. */
  readonly raster: Raster;
  /** Fills shapes, in pixels from the centre of a tile at lattice point (0, 0), as far as they could matter from any cell. */
  readonly tileRaster: Raster;
  /** Each cell's index into `stacks`. */
  readonly cells: Int32Array;
  readonly stacks: Stack[] = [
    { index: EMPTY, effect: NO_EFFECT },
    { index: OUTSIDE, effect: { ...NO_EFFECT, wall: '' } },
  ];
  readonly cuts: CutStep[] = [];
  private readonly stackOfKey = new Map<string, Stack>();
  readonly projection: Projection;
  /** Whether there is a `cost` function, which may ask about anything on a cell. */
  readonly keepsPieces: boolean;

  /** `area` is in the file's columns and rows. */
  constructor(projection: Projection, area: Rectangle, keepsPieces: boolean) {
    this.projection = projection;
    this.keepsPieces = keepsPieces;
    const { layout, subdivide, staggered } = projection;
    const tiles = staggered
      ? areaRound(cornerCellsOf(area).map((tile) => projection.latticeOfTile(tile)))
      : area;
    const [x, y, width, height] = [tiles.x, tiles.y, tiles.width, tiles.height].map((it) => it * subdivide);
    this.geometry = new Geometry(width, height, { layout, origin: { x, y } });
    this.spend = budgetFor(this.geometry.cellCount);
    this.raster = projection.rasterOn({ x, y, width, height }, this.spend);
    const reach = width + height;
    const middle = (subdivide - 1) / 2;
    this.tileRaster = rasterOver(
      { left: -reach, top: -reach, right: reach, bottom: reach },
      compose(translation(middle, middle), withoutTranslation(projection.toLattice)),
      layout !== 'square',
      this.spend,
    );
    this.cells = new Int32Array(this.geometry.cellCount);
    if (staggered) this.fenceOff(area);
  }

  /** Without a `cost` function only effects matter, and a map has few distinct ones. */
  markOf(effect: Effect, piece?: () => Stack['piece'], below?: Stack): Mark {
    const index = this.stacks.length;
    checkLimit(index, MOST_STACKS, 'different combinations of tiles and objects');
    const key = this.keepsPieces && piece ? '' : keyOf(effect);
    this.spend(4 + (key.length >> 4));
    const known = this.stackOfKey.get(key);
    if (known) return known;
    const stack = key === '' ? { index, effect, piece: piece!(), below } : { index, effect };
    this.stacks.push(stack);
    if (key !== '') this.stackOfKey.set(key, stack);
    return stack;
  }

  /** Puts a mark on the cell at a lattice point, if the grid has one there. */
  put(u: number, v: number, mark: Mark): void {
    const cell = this.cellOf(u, v);
    if (cell >= 0)
      this.cells[cell] = mark.results?.get(this.cells[cell]) ?? this.stack(this.cells[cell], mark);
  }

  /** Puts a mark on the cells of the tile in a column and row, moved by `shift`. Gives the first one's lattice point. */
  putTile(tile: Point, shift: Point, mark: Mark): Point {
    const { subdivide } = this.projection;
    const point = this.projection.latticeOfTile(tile);
    const x = point.x * subdivide + shift.x;
    const y = point.y * subdivide + shift.y;
    for (let v = y; v < y + subdivide; v++) for (let u = x; u < x + subdivide; u++) this.put(u, v, mark);
    return { x, y };
  }

  /** Puts a mark on all that a shape covers, moved to a lattice point, and notes the steps that it cuts. */
  fill({ spans, cuts, isLine }: Coverage, mark: Mark, { x: u, y: v } = ORIGIN): void {
    for (const span of spans) {
      this.spend(span.to - span.from + 1);
      for (let along = span.from; along <= span.to; along++) this.put(u + along, v + span.v, mark);
    }
    if (mark.effect.wall === undefined) return;
    this.spend(4 * cuts.length);
    const cellAt = (column: Point, row = column): number => this.cellOf(u + column.x, v + row.y);
    for (const { near, far, isDiagonal } of cuts) {
      const besides = isDiagonal ? [cellAt(near, far), cellAt(far, near)] : undefined;
      if (cellAt(near) >= 0) this.cuts.push({ from: cellAt(near), to: cellAt(far), besides, isLine });
    }
    checkLimit(this.cuts.length, MOST_CUTS, 'steps cut by shapes');
  }

  /** How many cells hold each stack. */
  countStacks(): Int32Array {
    const { cells } = this;
    const counts = new Int32Array(this.stacks.length);
    for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]]++;
    return counts;
  }

  private cellOf(u: number, v: number): number {
    const { geometry } = this;
    const { x, y } = this.projection.cellOf(u, v);
    return geometry.indexAt(x - geometry.originX, y - geometry.originY, 0);
  }

  private stack(index: number, mark: Mark): number {
    const below = this.stacks[index];
    // One shape's spans may overlap, and it still lies on a cell once.
    if (index === OUTSIDE || (mark.piece && below.piece === mark.piece)) return index;
    const result = this.markOf(stacked(below.effect, mark.effect), () => mark.piece, below).index;
    (mark.results ??= new Map()).set(index, result);
    return result;
  }

  private fenceOff(area: Rectangle): void {
    this.cells.fill(OUTSIDE);
    const opening = { ...this.stacks[EMPTY], results: new Map([[OUTSIDE, EMPTY]]) };
    for (let y = area.y; y < area.y + area.height; y++) {
      for (let x = area.x; x < area.x + area.width; x++) this.putTile({ x, y }, ORIGIN, opening);
    }
  }
}
