import type { Area } from '../../graph/bodies.js';
import type { Geometry } from '../../grid/geometry.js';
import type { Cell } from '../../grid/types.js';
import type { Paper } from '../terminal.js';
import type { Drawing } from './canvas.js';
import { drawCells, latticesFor, roomOn, type Size } from './cells.js';
import { BOLD, FAINT, type Look, paint } from './looks.js';
import { blockFor, drawOverview } from './overview.js';
import type { Scene } from './scene.js';
import { flow, wrap } from './words.js';

/** How much of the map to keep round the cells that matter. */
const SURROUND = 4;

/** Each floor that `focus` visits, in that order. */
export function drawMap(scene: Scene, focus: readonly Cell[], paper: Paper): string[] {
  const floors = [...new Set(focus.map(({ z }) => z))];
  return floors.flatMap((z, at) => [
    ...(at > 0 ? [''] : []),
    ...(z === undefined ? [] : [paint(`Floor ${z}`, BOLD, paper.colour)]),
    ...drawFloor(
      scene,
      focus.filter((cell) => cell.z === z),
      paper,
    ),
  ]);
}

/** The whole floor if it fits, or else the part round `focus`, shrunken if need be; and then the legend. */
function drawFloor(scene: Scene, focus: readonly Cell[], paper: Paper): string[] {
  const { geometry } = scene;
  const part = areaAround(geometry, focus);
  const whole = { x: 0, y: 0, z: part.z, width: geometry.width, height: geometry.height };
  const finish = ({ lines, legend }: Drawing, area: Size, scale = ''): string[] => {
    const shown = area.width * area.height < geometry.cellsAFloor ? 'Part of the' : scale && 'The';
    const note = shown ? wrap(`${shown} ${whole.width} x ${whole.height} map${scale}.`, paper.columns) : [];
    return [
      ...lines,
      '',
      ...legendOf(legend, paper),
      ...note.map((line) => paint(line, FAINT, paper.colour)),
    ];
  };
  for (const area of [whole, part]) {
    const lattice = latticesFor(scene).find((it) => holds(roomOn(paper, geometry, it), area));
    if (lattice) return finish(drawCells(scene, area, lattice, paper), area);
  }
  const block = blockFor(scene, part, paper);
  const area = blockFor(scene, whole, paper).width <= block.width ? whole : part;
  const fitted = blockFor(scene, area, paper);
  const scale =
    fitted.width * fitted.height > 1 ? `, at ${fitted.width} x ${fitted.height} cells a character` : '';
  return finish(drawOverview(scene, area, fitted, paper), area, scale);
}

/** As many cells as fit round one, never shrunken. */
export function drawWindow(scene: Scene, centre: Cell, paper: Paper): Drawing {
  const { geometry } = scene;
  const lattices = latticesFor(scene);
  // Outlines give way before the map is cut, but fences do not.
  const fallback = scene.graph.world.fences.count > 0 ? lattices[0] : lattices.at(-1)!;
  const lattice = lattices.find((it) => it === fallback || holds(roomOn(paper, geometry, it), geometry))!;
  const room = roomOn(paper, geometry, lattice);
  const [x, width] = span(centre.x - geometry.originX, room.width, geometry.width);
  const [y, height] = span(centre.y - geometry.originY, room.height, geometry.height);
  return drawCells(scene, { x, y, z: centre.z ?? 0, width, height }, lattice, paper);
}

export function legendOf(looks: readonly Look[], { columns, colour }: Paper): string[] {
  const entries = looks.map(({ glyph, style, label }) => `${paint(glyph, style, colour)} ${label}`);
  return flow(entries, columns, '   ');
}

function holds(room: Size, area: Size): boolean {
  return area.width <= room.width && area.height <= room.height;
}

function span(centre: number, room: number, whole: number): [start: number, length: number] {
  const length = Math.min(room, whole);
  return [Math.max(0, Math.min(centre - (length >> 1), whole - length)), length];
}

function areaAround({ originX, originY, width, height }: Geometry, cells: readonly Cell[]): Area {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const cell of cells) {
    [left, right] = [Math.min(left, cell.x - originX), Math.max(right, cell.x - originX)];
    [top, bottom] = [Math.min(top, cell.y - originY), Math.max(bottom, cell.y - originY)];
  }
  const [x, y] = [Math.max(0, left - SURROUND), Math.max(0, top - SURROUND)];
  return {
    x,
    y,
    z: cells[0].z ?? 0,
    width: Math.min(width, right + SURROUND + 1) - x,
    height: Math.min(height, bottom + SURROUND + 1) - y,
  };
}
