import type { Area } from '../../graph/bodies.js';
import type { Paper } from '../terminal.js';
import { Canvas, type Drawing } from './canvas.js';
import { marginOf, type Size } from './cells.js';
import { FAINT, type Look, LOOKS } from './looks.js';
import type { Scene } from './scene.js';

const RANKS: readonly Look[] = Object.values(LOOKS);
const LABEL_EVERY = 10;

/** The cells that one character stands for. A character is twice as high as it is wide. */
export function blockFor(scene: Scene, { width, height }: Size, paper: Paper): Size {
  const across = Math.ceil(width / Math.max(1, paper.columns - marginOf(scene.geometry)));
  const down = Math.ceil(height / (paper.rows - 1));
  if (across === 1 && down === 1) return { width: 1, height: 1 };
  const side = Math.max(across, Math.ceil(down / 2));
  return { width: Math.min(side, width), height: Math.min(2 * side, height) };
}

/** Draws an area shrunken: each character is a mark in its block or, if there is none, the share of wall. */
export function drawOverview(scene: Scene, area: Area, block: Size, paper: Paper): Drawing {
  const { geometry } = scene;
  const canvas = new Canvas();
  const shades = Array.from(paper.colour ? ' ░▒▓█' : ' .:=#', (glyph): Look => ({ glyph, style: FAINT }));
  shades[4] = { ...shades[4], label: 'wall' };
  const [right, bottom] = [area.x + area.width, area.y + area.height];
  for (let row = 0, top = area.y; top < bottom; row++, top += block.height) {
    if (row % (LABEL_EVERY / 2) === 0) canvas.labelRow(row, top + geometry.originY);
    for (let column = 0, left = area.x; left < right; column++, left += block.width) {
      if (row === 0 && column % LABEL_EVERY === 0) canvas.labelColumn(column, left + geometry.originX);
      let [walls, cells] = [0, 0];
      for (let y = top; y < Math.min(top + block.height, bottom); y++) {
        for (let x = left; x < Math.min(left + block.width, right); x++, cells++) {
          if (scene.costAt(geometry.indexAt(x, y, area.z)) === Infinity) walls++;
        }
      }
      canvas.put(column, row, shades[Math.round((4 * walls) / cells)]);
    }
  }
  const marks = [...scene.marks].sort(([, a], [, b]) => RANKS.indexOf(b) - RANKS.indexOf(a));
  for (const [index, look] of marks) {
    const [x, y] = [geometry.xOf(index), geometry.yOf(index)];
    if (x >= right || y >= bottom || geometry.zOf(index) !== area.z) continue;
    canvas.put(Math.floor((x - area.x) / block.width), Math.floor((y - area.y) / block.height), look);
  }
  return canvas.finish(paper.colour, paper.columns);
}
