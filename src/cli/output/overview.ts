import { type Area, cellsIn } from '../../graph/bodies.js';
import type { Paper } from '../terminal.js';
import { Canvas, type Drawing } from './canvas.js';
import { marginOf, type Size } from './cells.js';
import { ALL_LOOKS, FAINT, type Look, LOOKS } from './looks.js';
import type { Scene } from './scene.js';

const MARKS = ALL_LOOKS.slice(0, ALL_LOOKS.indexOf(LOOKS.wall));
const LABEL_EVERY = 10;

/** The cells that one character stands for. A character is twice as high as it is wide. */
export function blockFor(scene: Scene, { width, height }: Size, paper: Paper): Size {
  const across = Math.ceil(width / Math.max(1, paper.columns - marginOf(scene.geometry)));
  const down = Math.ceil(height / (paper.rows - 1));
  if (across === 1 && down === 1) return { width: 1, height: 1 };
  const side = Math.max(across, Math.ceil(down / 2));
  return { width: Math.min(side, width), height: Math.min(2 * side, height) };
}

/** Draws an area shrunken, with a character for each block. */
export function drawOverview(scene: Scene, area: Area, block: Size, paper: Paper): Drawing {
  const { originX, originY } = scene.geometry;
  const canvas = new Canvas();
  const right = area.x + area.width;
  const bottom = area.y + area.height;
  for (let row = 0, y = area.y; y < bottom; row++, y += block.height) {
    if (row % (LABEL_EVERY / 2) === 0) canvas.labelRow(row, y + originY);
    for (let column = 0, x = area.x; x < right; column++, x += block.width) {
      if (row === 0 && column % LABEL_EVERY === 0) canvas.labelColumn(column, x + originX);
      const width = Math.min(block.width, right - x);
      const height = Math.min(block.height, bottom - y);
      canvas.put(column, row, lookOf(scene, { ...area, x, y, width, height }, paper));
    }
  }
  return canvas.finish(paper);
}

/** A mark in the block or, if there is none, its share of wall. */
function lookOf(scene: Scene, block: Area, { colour }: Paper): Look {
  const looks = cellsIn(scene.geometry, block).map((index) => scene.lookAt(index));
  const quarters = Math.round((4 * looks.filter((look) => look === LOOKS.wall).length) / looks.length);
  const glyph = (colour ? ' ░▒▓█' : ' .:=#')[quarters];
  const shade = { glyph, style: FAINT, ...(quarters === 4 && { label: 'wall' }) };
  return MARKS.find((mark) => looks.includes(mark)) ?? shade;
}
