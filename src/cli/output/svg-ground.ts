import type { Geometry } from '../../grid/geometry.js';
import type { Scene } from './scene.js';

/** The distance between the centres of two cells that share an edge, in the picture's own units. */
export const PITCH = 20;
/** From the centre of a hex to a corner, rounded so that the hexes meet exactly. */
const RADIUS = 11.5;

export type Point = readonly [x: number, y: number];

/** Where cells lie in the picture, and their shape. Floors lie one below another, a cell apart. */
export class Shapes {
  readonly width: number;
  readonly height: number;
  private readonly geometry: Geometry;
  /** From the top of one floor to that of the next. */
  private readonly floorPitch: number;

  constructor(geometry: Geometry) {
    const { width, height, floors, shiftsRows, shiftsColumns } = geometry;
    const length = (cells: number, along: boolean, across: boolean): number =>
      across ? (1.5 * cells + 0.5) * RADIUS : (cells + (along ? 0.5 : 0)) * PITCH;
    this.geometry = geometry;
    this.width = length(width, shiftsRows, shiftsColumns);
    this.floorPitch = length(height, shiftsColumns, shiftsRows) + PITCH;
    this.height = floors * this.floorPitch - PITCH;
  }

  centreOf(index: number): Point {
    const { geometry } = this;
    const [u, v] = [geometry.uAt(index), geometry.vAt(index)];
    const top = geometry.zOf(index) * this.floorPitch;
    if (geometry.shiftsRows) return [((u + 1) * PITCH) / 2, top + (1.5 * v + 1) * RADIUS];
    if (geometry.shiftsColumns) return [(1.5 * u + 1) * RADIUS, top + ((v + 1) * PITCH) / 2];
    return [(u + 0.5) * PITCH, top + (v + 0.5) * PITCH];
  }

  /** The way from a cell's centre to that of its neighbour, from the signs of the step. */
  stride(signX: number, signY: number): Point {
    const { shiftsRows, shiftsColumns } = this.geometry;
    if (shiftsRows && signY !== 0) return [(signX * PITCH) / 2, signY * 1.5 * RADIUS];
    if (shiftsColumns && signX !== 0) return [signX * 1.5 * RADIUS, (signY * PITCH) / 2];
    return [signX * PITCH, signY * PITCH];
  }

  /** Path data for a cell or, among squares, for a row of `length` cells. */
  outline(index: number, length = 1): string {
    const [x, y] = this.centreOf(index);
    const [half, rise] = [PITCH / 2, RADIUS / 2];
    if (this.geometry.shiftsRows) {
      return `M${x} ${y - RADIUS}l${half} ${rise}v${RADIUS}l${-half} ${rise} ${-half} ${-rise}v${-RADIUS}z`;
    }
    if (this.geometry.shiftsColumns) {
      return `M${x - RADIUS} ${y}l${rise} ${-half}h${RADIUS}l${rise} ${half} ${-rise} ${half}h${-RADIUS}z`;
    }
    return `M${x - half} ${y - half}h${length * PITCH}v${PITCH}h${-length * PITCH}z`;
  }
}

const FLOOR = '#fbfaf7';
const ROAD = '#dcebf5';
const WALL = '#39404e';
const ROUGH = ['#efe7d2', '#e4d6b2', '#d6c291', '#c4ab72'];

/** In characters. XML parsers refuse much longer attributes. */
const LONGEST_PATH = 2 ** 20;

/**
 * The floor, walls and terrain. Smoothing leaves a pale seam where two paths meet, so each colour is one path.
 * A huge map is drawn in bands, which overlap by a row.
 */
export function* groundOf(scene: Scene, shapes: Shapes, withLines: boolean): Generator<string> {
  const { height, floors, layout } = scene.geometry;
  const rows = floors * height;
  const merged = layout === 'square' && !withLines;
  yield withLines
    ? '<g stroke="#000" stroke-opacity=".1" stroke-width=".4">'
    : '<g shape-rendering="crispEdges">';
  if (merged) yield `<rect width="${shapes.width}" height="${shapes.height}" fill="${FLOOR}"/>`;
  let band = new Map<string, string>();
  for (let y = 0; y < rows; y++) {
    const row = outlinesOfRow(scene, shapes, y, merged);
    for (const [fill, outline] of row) band.set(fill, (band.get(fill) ?? '') + outline);
    if (y < rows - 1 && [...band.values()].every(({ length }) => length < LONGEST_PATH)) continue;
    for (const [fill, outline] of band) yield `<path fill="${fill}" d="${outline}"/>`;
    band = row;
  }
  yield '</g>';
}

/** Path data by colour. `merged` joins runs of cells, and leaves out the floor. */
function outlinesOfRow(scene: Scene, shapes: Shapes, y: number, merged: boolean): Map<string, string> {
  const { width } = scene.geometry;
  const outlines = new Map<string, string>();
  for (let x = 0, length = 1; x < width; x += length, length = 1) {
    const index = y * width + x;
    const fill = fillOf(scene.costAt(index));
    while (merged && x + length < width && fillOf(scene.costAt(index + length)) === fill) length++;
    if (!merged || fill !== FLOOR)
      outlines.set(fill, (outlines.get(fill) ?? '') + shapes.outline(index, length));
  }
  return outlines;
}

function fillOf(cost: number): string {
  if (cost === Infinity) return WALL;
  if (cost <= 1) return cost === 1 ? FLOOR : ROAD;
  return ROUGH[Math.min(Math.ceil(Math.log2(cost)), ROUGH.length) - 1];
}
