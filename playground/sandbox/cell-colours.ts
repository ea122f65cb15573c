import { fieldShare, mix, type Rgb } from '../draw/colours.js';
import type { Palette } from '../draw/palette.js';
import type { Analysis, Run } from './analysis.js';
import type { World } from './scene.js';

function terrainColour(cost: number, { rgb }: Palette): Rgb {
  if (cost === Infinity) return rgb.wall;
  if (cost < 1) return mix(rgb.floor, rgb.water, 1 - cost);
  return mix(rgb.floor, rgb.mud, 1 - 1 / Math.sqrt(cost));
}

/**
 * One colour for each cell: its terrain, tinted by the range, view or field if any is on, and otherwise by how
 * the search stood after `expansions` steps.
 */
export function cellColours(
  { tiles, costs }: World,
  palette: Palette,
  { inRange, inView, field }: Partial<Analysis>,
  run: Run | undefined,
  expansions: number,
): Int32Array<ArrayBuffer> {
  const { rgb } = palette;
  const terrain = costs.map((cost) => terrainColour(cost, palette));
  const colours = new Int32Array(tiles.length);
  const search = inRange || inView || field ? undefined : run;
  const hasHappened = (step: number): boolean => step > 0 && step <= expansions;
  for (let index = 0; index < colours.length; index++) {
    let colour = terrain[tiles[index]];
    if (field) colour = mix(colour, rgb.field, fieldShare(field.costs[index], field.spacing));
    if (inRange?.[index]) colour = mix(colour, rgb.range, 0.45);
    if (inView?.[index]) colour = mix(colour, rgb.glow, 0.45);
    if (search && hasHappened(search.closedAt[index])) colour = mix(colour, rgb.closed, 0.3);
    else if (search && hasHappened(search.openedAt[index])) colour = mix(colour, rgb.open, 0.7);
    colours[index] = colour;
  }
  return colours;
}
