import type { MoverGraph } from '../graph/mover-graph.js';
import type { Geometry } from '../grid/geometry.js';
import type { Cell } from '../grid/types.js';
import { castShadows } from './shadowcast.js';

/** What could be seen from a cell when it was asked for. It does not follow edits. */
export interface FieldOfView {
  /** Each cell in view once, beginning with the viewer's own. */
  readonly cells: Cell[];
  /** Whether a cell is in view. */
  has: (cell: Cell) => boolean;
}

export function fieldOfView(graph: MoverGraph, from: number, radius: number): FieldOfView {
  const { geometry } = graph;
  const runs = castShadows(graph, from, radius);
  const cells = runs.list(geometry);
  let seen: CellMask | undefined;
  return {
    cells: geometry.wrapsX || geometry.wrapsY ? bringRound(geometry, cells) : cells,
    has(cell) {
      geometry.indexOf(cell, 'cell');
      // From the runs, since the game may have changed `cells` by now.
      return (seen ??= new CellMask(geometry, runs.list(geometry))).has(cell);
    },
  };
}

/** Moves cells from beyond a seam on to the grid. One that is half way round may have been seen both ways. */
function bringRound(geometry: Geometry, cells: Cell[]): Cell[] {
  const { originX, originY } = geometry;
  if (cells.every(({ x, y }) => geometry.contains(x, y))) return cells;
  const indices = new Set(cells.map(({ x, y }) => geometry.indexAt(x - originX, y - originY)));
  return Array.from(indices, (index) => geometry.cellAt(index));
}

/** A set of cells, as a byte for each in the box round them. The box may reach over a seam. */
class CellMask {
  private readonly geometry: Geometry;
  private readonly left: number;
  private readonly top: number;
  private readonly width: number;
  private readonly height: number;
  private readonly bytes: Uint8Array;

  constructor(geometry: Geometry, cells: readonly Cell[]) {
    let { x: left, x: right, y: top, y: bottom } = cells[0];
    for (const { x, y } of cells) {
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = Math.max(bottom, y);
    }
    this.geometry = geometry;
    this.left = left;
    this.top = top;
    this.width = right - left + 1;
    this.height = bottom - top + 1;
    this.bytes = new Uint8Array(this.width * this.height);
    for (const cell of cells) this.bytes[this.placeOf(cell)] = 1;
  }

  has(cell: Cell): boolean {
    const place = this.placeOf(cell);
    return place >= 0 && this.bytes[place] === 1;
  }

  private placeOf({ x, y }: Cell): number {
    const { wrapsX, wrapsY, width, height } = this.geometry;
    const across = wrapsX ? (x - this.left + width) % width : x - this.left;
    const down = wrapsY ? (y - this.top + height) % height : y - this.top;
    return across >= 0 && across < this.width && down >= 0 && down < this.height
      ? down * this.width + across
      : -1;
  }
}
