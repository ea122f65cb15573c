import { clamp } from '../../grid/clamp.js';
import type { Cell } from '../../grid/types.js';
import { boundsOf } from '../../maps/pixels/shapes.js';
import type { Paper } from '../terminal.js';
import { drawCells, type Lattice, latticesFor, roomOn, type Size } from './cells.js';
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
  const { width, height, originX, originY } = scene.geometry;
  const surround = latticeFitting(scene, scene.geometry, paper) ? Infinity : SURROUND;
  const { left, top, right, bottom } = boundsOf(focus);
  const [x, across] = extentOf(left - originX, right - originX, surround, width);
  const [y, down] = extentOf(top - originY, bottom - originY, surround, height);
  const area = { x, y, z: focus[0].z ?? 0, width: across, height: down };
  const lattice = latticeFitting(scene, area, paper);
  const block = blockFor(scene, area, paper);
  const { lines, legend } = lattice
    ? drawCells(scene, area, lattice, paper)
    : drawOverview(scene, area, block, paper);
  const scale =
    block.width * block.height > 1 ? `, at ${block.width} x ${block.height} cells a character` : '';
  const shown = across < width || down < height ? 'Part of the' : scale && 'The';
  const note = shown ? wrap(`${shown} ${width} x ${height} map${scale}.`, paper.columns) : [];
  return [...lines, '', ...legendOf(legend, paper), ...note.map((line) => paint(line, FAINT, paper.colour))];
}

/** As many cells as fit round one, never shrunken. */
export function drawWindow(scene: Scene, centre: Cell, paper: Paper): string[] {
  const { geometry } = scene;
  const lattices = latticesFor(scene);
  // Outlines give way before the map is cut, but fences do not.
  const isFenced = scene.graph.world.fences.count > 0;
  const lattice = isFenced ? lattices[0] : (latticeFitting(scene, geometry, paper) ?? lattices.at(-1)!);
  const room = roomOn(paper, geometry, lattice);
  const [x, width] = span(centre.x - geometry.originX, room.width, geometry.width);
  const [y, height] = span(centre.y - geometry.originY, room.height, geometry.height);
  return drawCells(scene, { x, y, z: centre.z ?? 0, width, height }, lattice, paper).lines;
}

export function legendOf(looks: readonly Look[], { columns, colour }: Paper): string[] {
  const entries = looks.map(({ glyph, style, label }) => `${paint(glyph, style, colour)} ${label}`);
  return flow(entries, columns, '   ');
}

/** The most detailed lattice in which so many cells fit. */
function latticeFitting(scene: Scene, { width, height }: Size, paper: Paper): Lattice | undefined {
  return latticesFor(scene).find((lattice) => {
    const room = roomOn(paper, scene.geometry, lattice);
    return width <= room.width && height <= room.height;
  });
}

function span(centre: number, room: number, whole: number): [start: number, length: number] {
  const length = Math.min(room, whole);
  return [clamp(centre - (length >> 1), 0, whole - length), length];
}

/** The rows or columns from `first` to `last`, with more round them. */
function extentOf(
  first: number,
  last: number,
  surround: number,
  whole: number,
): [start: number, length: number] {
  const start = Math.max(0, first - surround);
  return [start, Math.min(whole, last + surround + 1) - start];
}
