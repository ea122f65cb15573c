import type { Area } from '../../graph/bodies.js';
import { type Geometry, opposite, STEP_X, STEP_Y } from '../../grid/geometry.js';
import type { Rectangle } from '../../grid/types.js';
import type { Paper } from '../terminal.js';
import { Canvas, type Drawing } from './canvas.js';
import { FAINT, type Look } from './looks.js';
import type { Scene } from './scene.js';

/** How cells are laid out in characters. */
interface Lattice {
  /** Characters for each unit of the geometry's `u` and `v`. */
  readonly across: number;
  readonly down: number;
  /** The room round the outermost cells. */
  readonly border: readonly [number, number];
  /** The outline of a cell, centred on it. */
  readonly outline?: readonly string[];
  /** Where the edge in a direction lies, from the cell. Without it, fences are not drawn. */
  readonly edge?: (direction: number) => [number, number];
}

const halfway = (direction: number): [number, number] => [STEP_X[direction], STEP_Y[direction]];

const SQUARES: Lattice = { across: 2, down: 1, border: [0, 0] };
const FENCED_SQUARES: Lattice = { across: 2, down: 2, border: [0, 0], edge: halfway };
const ROW_HEXES: Lattice = { across: 1, down: 1, border: [0, 0] };
const COLUMN_HEXES: Lattice = { across: 2, down: 1, border: [0, 0] };
const OUTLINED_ROW_HEXES: Lattice = {
  across: 2,
  down: 2,
  border: [2, 1],
  outline: [' / \\ ', '|   |', ' \\ / '],
  edge: (direction) => (direction < 4 ? [2 * STEP_X[direction], 0] : halfway(direction)),
};
const OUTLINED_COLUMN_HEXES: Lattice = {
  across: 4,
  down: 1,
  border: [2, 1],
  outline: [' ___ ', '/   \\', '\\___/'],
  edge: (direction) =>
    direction < 4 ? halfway(direction) : [2 * STEP_X[direction], Math.max(STEP_Y[direction], 0)],
};

const FENCE: Look = { glyph: '=', style: '1;31', label: 'fence' };
const UPRIGHT_FENCE: Look = { glyph: '|', style: '1;31', label: 'fence' };
/** By the direction in which the edge can still be crossed. */
const LEDGES: Look[] = Array.from('^>v<>><<', (glyph) => ({ glyph, style: '1;31', label: 'one way' }));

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
export function roomOn(paper: Paper, geometry: Geometry, { across, down, border }: Lattice): Size {
  const units = (room: number, pitch: number, halved: boolean): number =>
    Math.max(1, (Math.floor(room / pitch) + 1) >> Number(halved));
  return {
    width: units(paper.columns - marginOf(geometry) - 2 * border[0] - 2, across, geometry.shiftsRows),
    height: units(paper.rows - 2 * border[1] - 2, down, geometry.shiftsColumns),
  };
}

export type Size = Pick<Rectangle, 'width' | 'height'>;

/** Draws each cell of an area, which is counted from the grid's top-left cell. */
export function drawCells(scene: Scene, area: Area, lattice: Lattice, paper: Paper): Drawing {
  const { geometry } = scene;
  const { originX, originY, shiftsRows, shiftsColumns } = geometry;
  const { across, down, border, outline } = lattice;
  const canvas = new Canvas();
  const [left, top] = [area.x << Number(shiftsRows), area.y << Number(shiftsColumns)];
  const cells: { index: number; column: number; row: number }[] = [];
  for (let y = area.y; y < area.y + area.height; y++) {
    canvas.labelRow(((y << Number(shiftsColumns)) - top) * down + border[1], y + originY);
    for (let x = area.x; x < area.x + area.width; x++) {
      const column = (geometry.uOf(x, y) - left) * across + border[0];
      const row = (geometry.vOf(x, y) - top) * down + border[1];
      cells.push({ index: geometry.indexAt(x, y, area.z), column, row });
      outline?.forEach((line, at) => canvas.write(column - 2, row - 1 + at, line, FAINT));
    }
  }
  const digits = Math.max(String(area.x + originX).length, String(area.x + area.width - 1 + originX).length);
  const every = digits < across << Number(shiftsRows) ? 1 : area.width > 8 ? 5 : 2;
  for (const { index, column } of cells.slice(0, area.width)) {
    const x = geometry.xOf(index) + originX;
    if (x % every === 0) canvas.labelColumn(column, x);
  }

  for (const { index, column, row } of cells) {
    const look = scene.lookAt(index);
    canvas.put(column, row, look);
    // A background fills the gap to the next cell, so that walls join up.
    if (!paper.colour || !look.filled) continue;
    for (const side of outline ? [-1, 1] : [1])
      canvas.put(column + side, row, { glyph: ' ', style: look.style, filled: true });
  }
  if (lattice.edge) for (const cell of cells) drawFences(scene, canvas, lattice, cell);
  return canvas.finish(paper.colour, paper.columns);
}

function drawFences(
  { geometry, graph }: Scene,
  canvas: Canvas,
  lattice: Lattice,
  { index, column, row }: { index: number; column: number; row: number },
): void {
  const { fences } = graph.world;
  for (let direction = 0; direction < 8; direction++) {
    if (!fences.blocks(index, direction)) continue;
    const back = opposite(direction);
    const bothWays = fences.isTwoWay(index, direction);
    const fence = lattice === FENCED_SQUARES && STEP_X[direction] !== 0 ? UPRIGHT_FENCE : FENCE;
    const [right, below] = lattice.edge!(direction);
    canvas.put(
      column + right,
      row + below,
      bothWays ? fence : LEDGES[geometry.shiftsRows && back >= 4 ? STEP_Y[back] + 1 : back],
    );
  }
}
