import { type Area, forEachIn } from '../../graph/bodies.js';
import type { Geometry } from '../../grid/geometry.js';
import type { Rectangle } from '../../grid/types.js';
import type { Paper } from '../terminal.js';
import { Canvas, type Drawing } from './canvas.js';
import { FAINT, FENCE } from './looks.js';
import type { Scene } from './scene.js';

/** How cells are laid out in characters. */
export interface Lattice {
  /** Characters for each unit of the geometry's `u` and `v`. */
  readonly across: number;
  readonly down: number;
  /** The outline of a cell, centred on it. It takes two more columns and one more row on each side. */
  readonly outline?: readonly string[];
  /** For each blocked direction, the glyph of a fence and of a one-way edge. Without them, neither is drawn. */
  readonly edges?: readonly [fences: string, ledges: string];
}

const SQUARES: Lattice = { across: 2, down: 1 };
const FENCED_SQUARES: Lattice = { across: 2, down: 2, edges: ['=|=|||||', 'v<^><<>>'] };
const ROW_HEXES: Lattice = { across: 1, down: 1 };
const COLUMN_HEXES: Lattice = { across: 2, down: 1 };
const OUTLINED_ROW_HEXES: Lattice = {
  across: 2,
  down: 2,
  outline: [' / \\ ', '|   |', ' \\ / '],
  edges: ['========', 'v<^>v^^v'],
};
const OUTLINED_COLUMN_HEXES: Lattice = {
  across: 4,
  down: 1,
  outline: [' ___ ', '/   \\', '\\___/'],
  edges: ['========', 'v<^><<>>'],
};

/** The lattices that suit a scene, the most detailed first. */
export function latticesFor({ geometry, graph }: Scene): Lattice[] {
  if (geometry.shiftsRows) return [OUTLINED_ROW_HEXES, ROW_HEXES];
  if (geometry.shiftsColumns) return [OUTLINED_COLUMN_HEXES, COLUMN_HEXES];
  return graph.world.fences.count > 0 ? [FENCED_SQUARES, SQUARES] : [SQUARES];
}

/** The width of the ruler on the left, with the space after it. */
export function marginOf({ originY, height }: Geometry): number {
  return Math.max(String(originY).length, String(originY + height - 1).length) + 1;
}

/** How many cells fit on the paper. */
export function roomOn(paper: Paper, geometry: Geometry, { across, down, outline }: Lattice): Size {
  const units = (room: number, pitch: number, shift: number): number =>
    Math.max(1, (Math.floor(room / pitch) + 1) >> shift);
  return {
    width: units(paper.columns - marginOf(geometry) - (outline ? 6 : 2), across, geometry.shiftsRows),
    height: units(paper.rows - (outline ? 4 : 2), down, geometry.shiftsColumns),
  };
}

export type Size = Pick<Rectangle, 'width' | 'height'>;

/** Draws each cell of an area, which is counted from the grid's top-left cell. */
export function drawCells(scene: Scene, area: Area, lattice: Lattice, paper: Paper): Drawing {
  const { geometry } = scene;
  const { shiftsRows, shiftsColumns } = geometry;
  const { across, down, outline, edges } = lattice;
  const canvas = new Canvas();
  const left = (area.x << shiftsRows) * across - (outline ? 2 : 0);
  const top = (area.y << shiftsColumns) * down - (outline ? 1 : 0);
  const cells: [index: number, column: number, row: number][] = [];
  forEachIn(geometry, area, (index) => {
    const { x, y } = geometry.cellAt(index);
    const column = geometry.uAt(index) * across - left;
    const row = geometry.vAt(index) * down - top;
    if (cells.length < area.width) canvas.labelColumn(column, x);
    canvas.labelRow((geometry.yOf(index) << shiftsColumns) * down - top, y);
    cells.push([index, column, row]);
    outline?.forEach((line, at) => canvas.write(column - 2, row - 1 + at, line, FAINT));
    const look = scene.lookAt(index);
    canvas.put(column, row, look);
    // The gap to the next cell takes the same style, so that walls join up.
    for (const side of outline ? [-1, 1] : [1])
      canvas.put(column + side, row, { glyph: ' ', style: look.style });
  });
  // Fences come last, as they lie on the outlines and gaps.
  for (const [index, column, row] of edges ? cells : []) {
    for (const [direction, isTwoWay] of scene.fencesAt(index)) {
      const [right, below] = scene.stride(direction, lattice);
      const glyph = edges![isTwoWay ? 0 : 1][direction];
      const label = isTwoWay ? 'fence' : 'one way';
      canvas.put(column + right / 2, row + Math.ceil(below / 2), { glyph, style: FENCE, label });
    }
  }
  return canvas.finish(paper);
}
