import { Geometry } from '../../grid/geometry.js';
import type { Rectangle } from '../../grid/types.js';
import { checkLimit } from '../errors.js';
import type { ObjectPiece, TilePiece } from '../types.js';
import { Budget } from './budget.js';
import { type Effect, keyOf, NO_EFFECT, stacked } from './effect.js';
import type { Projection } from './projection.js';
import { type Coverage, Raster, type Window } from './raster.js';

const MOST_STACKS = 2 ** 22;
const MOST_CUTS = 2 ** 22;
const EMPTY = 0;
/** The stack of the cells that only fill out the corners of a staggered map's grid. */
export const OUTSIDE = 1;

/** What lies on a cell. Cells that hold the same share one. */
export interface Stack {
  effect: Effect;
  /** Kept only for a `cost` function: the top piece, and the stack under it. */
  piece?: TilePiece | ObjectPiece | undefined;
  below?: Stack;
}

/** Something to put on cells. It remembers which stack it turns each other one into. */
export interface Mark extends Stack {
  results: Map<number, number>;
  lastBelow: number;
  lastResult: number;
}

/** The cells of a map while its layers are laid on them, one at a time. */
export class Canvas {
  readonly geometry: Geometry;
  readonly budget: Budget;
  /** Fills shapes that are placed on the map. */
  readonly raster: Raster;
  /** Fills shapes round lattice point (0, 0), as far as they could matter from any cell. */
  readonly tileRaster: Raster;
  /** Each cell's index into `stacks`. */
  readonly cells: Int32Array;
  readonly stacks: Stack[] = [{ effect: NO_EFFECT }, { effect: { ...NO_EFFECT, wall: '' } }];
  /** Pairs of neighbouring cells with a polyline between them. */
  readonly cuts: number[] = [];
  /** Pairs with a thin shape between them. They need a fence only if neither turns out to be a wall. */
  readonly slivers: number[] = [];
  private readonly stackOfKey = new Map<string, number>();
  private readonly markOfKey = new Map<string, Mark>();
  private readonly projection: Projection;
  private readonly keepsPieces: boolean;

  /** `area` is in the file's columns and rows. */
  constructor(projection: Projection, area: Rectangle, keepsPieces: boolean) {
    this.projection = projection;
    this.keepsPieces = keepsPieces;
    const window = windowOf(projection, area);
    const { left, top, right, bottom } = window;
    const staggered = projection.orientation === 'staggered';
    const { x, y, width, height } = staggered
      ? { x: left, y: top, width: right - left + 1, height: bottom - top + 1 }
      : area;
    this.geometry = new Geometry(width, height, { layout: projection.layout, origin: { x, y } });
    this.budget = new Budget(this.geometry.cellCount);
    const hexagonal = projection.layout !== 'square';
    this.raster = new Raster(window, hexagonal, this.budget);
    const reach = { left: left - right, top: top - bottom, right: right - left, bottom: bottom - top };
    this.tileRaster = new Raster(reach, hexagonal, this.budget);
    this.cells = new Int32Array(this.geometry.cellCount);
    if (staggered) this.fenceOff(area);
  }

  /** Without a `cost` function only effects matter, and a map has few distinct ones. */
  markOf(effect: Effect, piece?: () => TilePiece | ObjectPiece): Mark {
    if (this.keepsPieces && piece !== undefined) return newMark(effect, piece());
    const key = keyOf(effect);
    this.budget.spend(key.length >> 4);
    if (!this.markOfKey.has(key)) this.markOfKey.set(key, newMark(effect));
    return this.markOfKey.get(key)!;
  }

  /** Puts a mark on the cell at a lattice point, if the grid has one there. */
  put(u: number, v: number, mark: Mark): void {
    const cell = this.cellOf(u, v);
    if (cell < 0) return;
    const below = this.cells[cell];
    if (below !== mark.lastBelow) {
      mark.lastResult = mark.results.get(below) ?? this.stack(below, mark);
      mark.lastBelow = below;
    }
    this.cells[cell] = mark.lastResult;
  }

  /** Puts a mark on all that a shape covers, moved by (`u`, `v`). A wall fences the steps that it cuts. */
  fill({ spans, cuts, line }: Coverage, u: number, v: number, mark: Mark): void {
    for (let at = 0; at < spans.length; at += 3) {
      this.budget.spend(spans[at + 2] - spans[at + 1] + 1);
      for (let along = spans[at + 1]; along <= spans[at + 2]; along++)
        this.put(u + along, v + spans[at], mark);
    }
    if (cuts.length === 0) return;
    for (const claim of mark.effect.claims) claim.cuts ||= claim.strength === 'hint';
    if (mark.effect.wall === undefined) return;
    const pairs = line ? this.cuts : this.slivers;
    this.budget.spend(cuts.length);
    for (let at = 0; at < cuts.length; at += 4) {
      const from = this.cellOf(u + cuts[at], v + cuts[at + 1]);
      const to = this.cellOf(u + cuts[at + 2], v + cuts[at + 3]);
      if (from >= 0 && to >= 0) pairs.push(from, to);
    }
    checkLimit((this.cuts.length + this.slivers.length) / 2, MOST_CUTS, 'steps cut by shapes');
  }

  /** How many cells hold each stack. */
  countStacks(): Int32Array {
    const { cells } = this;
    const counts = new Int32Array(this.stacks.length);
    for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]]++;
    return counts;
  }

  private cellOf(u: number, v: number): number {
    const { width, height, originX, originY } = this.geometry;
    const x = this.projection.xOf(u, v) - originX;
    const y = this.projection.yOf(u, v) - originY;
    return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : -1;
  }

  private stack(index: number, mark: Mark): number {
    const below = this.stacks[index];
    // One shape's spans may overlap, and it still lies on a cell once.
    if (index === OUTSIDE || (mark.piece !== undefined && below.piece === mark.piece)) return index;
    const effect = stacked(below.effect, mark.effect);
    let result = this.stacks.length;
    if (this.keepsPieces) {
      this.budget.spend(4);
      this.stacks.push({ effect, piece: mark.piece, below });
    } else {
      const key = keyOf(effect);
      this.budget.spend(16 + (key.length >> 4));
      if (!this.stackOfKey.has(key)) this.stackOfKey.set(key, this.stacks.push({ effect }) - 1);
      result = this.stackOfKey.get(key) ?? result;
    }
    checkLimit(this.stacks.length, MOST_STACKS, 'different combinations of tiles and objects');
    mark.results.set(index, result);
    return result;
  }

  private fenceOff({ x: left, y: top, width, height }: Rectangle): void {
    const { cells, projection } = this;
    cells.fill(OUTSIDE);
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++)
        cells[this.cellOf(projection.uOfTile(x, y), projection.vOfTile(x, y))] = EMPTY;
    }
  }
}

function newMark(effect: Effect, piece?: TilePiece | ObjectPiece): Mark {
  return { effect, piece, results: new Map(), lastBelow: OUTSIDE, lastResult: OUTSIDE };
}

/** Both lattice coordinates only rise or only fall along a row or column, so the corners bound them. */
function windowOf(projection: Projection, { x, y, width, height }: Rectangle): Window {
  const corners = [x, x + width - 1].flatMap((column) =>
    [y, y + height - 1].map((row) => [column, row] as const),
  );
  const us = corners.map((corner) => projection.uOfTile(...corner));
  const vs = corners.map((corner) => projection.vOfTile(...corner));
  return { left: Math.min(...us), top: Math.min(...vs), right: Math.max(...us), bottom: Math.max(...vs) };
}
