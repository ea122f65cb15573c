import type { Geometry } from '../../grid/geometry.js';
import type { Scene } from './scene.js';

/** The distance between the centres of two cells that share an edge, in the picture's own units. */
export const PITCH = 20;

/** How cells are laid out in the picture. */
interface Tiling {
  /** The distance for each unit of the geometry's `u` and `v`. */
  readonly across: number;
  readonly down: number;
  /** From the centre of a cell to its leftmost and its topmost point. */
  readonly left: number;
  readonly top: number;
  /** Path data for a cell, from its centre. Only squares can be `length` cells long. */
  outline(length: number): string;
}

const SQUARES: Tiling = {
  across: 20,
  down: 20,
  left: 10,
  top: 10,
  outline: (length) => `m-10 -10h${length * PITCH}v20h${-length * PITCH}z`,
};
// A hex's radius is rounded to 11.5, so that the hexes meet exactly.
const ROW_HEXES: Tiling = {
  across: 10,
  down: 17.25,
  left: 10,
  top: 11.5,
  outline: () => 'm0 -11.5l10 5.75v11.5l-10 5.75 -10 -5.75v-11.5z',
};
const COLUMN_HEXES: Tiling = {
  across: 17.25,
  down: 10,
  left: 11.5,
  top: 10,
  outline: () => 'm-11.5 0l5.75 -10h11.5l5.75 10 -5.75 10h-11.5z',
};

/** Where cells lie in the picture, and their shape. Floors lie one below another, a cell apart. */
export interface Shapes extends Tiling {
  readonly width: number;
  readonly height: number;
  /** As "x y". */
  centreOf(index: number): string;
}

export function shapesOf(geometry: Geometry): Shapes {
  const tiling = geometry.shiftsRows ? ROW_HEXES : geometry.shiftsColumns ? COLUMN_HEXES : SQUARES;
  const { across, down, left, top } = tiling;
  const lastU = (geometry.width << geometry.shiftsRows) - 1;
  const lastV = (geometry.height << geometry.shiftsColumns) - 1;
  const floorPitch = lastV * down + 2 * top + PITCH;
  return {
    ...tiling,
    width: lastU * across + 2 * left,
    height: geometry.floors * floorPitch - PITCH,
    centreOf: (index) =>
      `${left + geometry.uAt(index) * across} ${top + geometry.vAt(index) * down + geometry.zOf(index) * floorPitch}`,
  };
}

const FLOOR = '#fbfaf7';
const ROAD = '#dcebf5';
const WALL = '#39404e';
const ROUGH = ['#efe7d2', '#e4d6b2', '#d6c291', '#c4ab72'];

/** XML parsers refuse the path data of many more. */
const CELLS_A_BAND = 2 ** 16;

/**
 * The floor, walls and terrain. Smoothing leaves a pale seam where two paths meet, so each colour is one path.
 * A huge map is drawn in bands, which overlap by a row.
 */
export function* groundOf(scene: Scene, shapes: Shapes, withLines: boolean): Generator<string> {
  const { width, cellCount, isHex } = scene.geometry;
  const joinsRuns = !isHex && !withLines;
  const style = withLines
    ? 'stroke="#000" stroke-opacity=".1" stroke-width=".4"'
    : 'shape-rendering="crispEdges"';
  const band = Math.ceil(CELLS_A_BAND / width) * width;
  for (let first = 0; first < cellCount; first += band) {
    const paths = new Map<string, string>();
    for (let index = first; index < Math.min(first + band + width, cellCount);) {
      const start = index++;
      const fill = fillOf(scene.costAt(start));
      while (joinsRuns && index % width > 0 && fillOf(scene.costAt(index)) === fill) index++;
      paths.set(fill, `${paths.get(fill) ?? ''}M${shapes.centreOf(start)}${shapes.outline(index - start)}`);
    }
    for (const [fill, path] of paths) yield `<path ${style} fill="${fill}" d="${path}"/>`;
  }
}

function fillOf(cost: number): string {
  if (cost === Infinity) return WALL;
  if (cost <= 1) return cost === 1 ? FLOOR : ROAD;
  return ROUGH[Math.min(Math.ceil(Math.log2(cost)), ROUGH.length) - 1];
}
