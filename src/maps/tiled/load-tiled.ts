import { checkOptions, checkSize } from '../../grid/checks.js';
import type { Grid } from '../../grid/grid.js';
import type { Rectangle } from '../../grid/types.js';
import { listNames, quote } from '../errors.js';
import type { Fields } from '../fields.js';
import { gameMap } from '../game-map.js';
import { TILED_OPTIONS } from '../options.js';
import type { GameMap, TiledOptions } from '../types.js';
import { buildGrid } from './build-grid.js';
import { Canvas, OUTSIDE } from './canvas.js';
import { Conventions } from './conventions.js';
import { documentOf, expectKind } from './document.js';
import { isInfinite, type Layer, readLayers } from './layers.js';
import { Library } from './library.js';
import { checkTiledOptions, selectionOf } from './options.js';
import { Painter, type Studio } from './painter.js';
import { Projection } from './projection.js';

/**
 * Reads a Tiled map, in XML or JSON. Walls come from `collides`, `solid` and `ge_collide` properties, from
 * layers named collision, collisions or walls, and from collision shapes; costs come from `cost` and `ge_cost`.
 * A map that uses none of these is refused, with the options to pass. The grid's tiles are `'.'`, `'#'`, a
 * cost such as `'3'`, or the class of what lies on the cell.
 *
 * @example
 * ```ts
 * const { grid } = await loadTiled(`
 *   <map width="2" height="1" tilewidth="16" tileheight="16">
 *     <layer name="Walls"><data encoding="csv">0,1</data></layer>
 *   </map>`);
 * console.log(grid.costAt({ x: 1, y: 0 })); // Infinity
 * ```
 */
export async function loadTiled(source: string | object, options: TiledOptions = {}): Promise<GameMap> {
  checkOptions(options, TILED_OPTIONS, 'loadTiled');
  return readTiled(documentOf(source), options);
}

export async function readTiled(document: unknown, options: TiledOptions): Promise<GameMap> {
  checkTiledOptions(options);
  const map = expectKind(document, 'map');
  const layers = readLayers(map);
  const projection = new Projection(map, isInfinite(map));
  const marksAllObjects = options.cost !== undefined;
  const canvas = new Canvas(projection, areaOf(map, layers, projection), marksAllObjects);
  const conventions = new Conventions(options, projection, canvas.geometry.sides, canvas.budget);
  const library = new Library(map, projection, options.read);
  const studio = { canvas, conventions, library, projection, marksAllObjects };
  checkLayers(layers, options);

  const painter = new Painter(studio);
  for (const layer of layers) await painter.paint(layer);
  const grid = buildGrid(canvas, options);
  checkOutcome(grid, layers, studio, options);
  return gameMap(grid, projection, painter.objects, [...painter.warnings]);
}

/** The columns and rows of the map. An infinite one is as large as its chunks, wherever offsets put them. */
function areaOf(map: Fields, layers: readonly Layer[], projection: Projection): Rectangle {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const plain = projection.layout === 'square' && projection.orientation !== 'staggered';
  for (const { chunks, offset } of isInfinite(map) ? layers : []) {
    const shift = plain ? projection.shiftOf(offset) : { x: 0, y: 0 };
    for (const { x, y, width, height } of chunks) {
      left = Math.min(left, x + shift.x);
      top = Math.min(top, y + shift.y);
      right = Math.max(right, x + shift.x + width);
      bottom = Math.max(bottom, y + shift.y + height);
    }
  }
  const area =
    left < right
      ? { x: left, y: top, width: right - left, height: bottom - top }
      : { x: 0, y: 0, width: map.whole('width', 0), height: map.whole('height', 0) };
  checkSize(area.width, area.height);
  return area;
}

function checkLayers(layers: readonly Layer[], { walls, ignore = [] }: TiledOptions): void {
  const names = namesOf(layers);
  const layer = selectionOf(walls).layers.find((name) => !names.includes(name));
  if (layer !== undefined) {
    throw new RangeError(
      `The map has no tile or object layer ${quote(layer)}. Its layers are ${listNames(names)}.`,
    );
  }
  const storeys = new Set(layers.map(({ properties }) => properties.at(-1)?.ge_charLayer).filter(Boolean));
  if (walls === undefined && storeys.size > 1 && !ignore.some((name) => /^ge_charLayer$/i.test(name))) {
    throw new RangeError(
      `The property "ge_charLayer" gives the map ${storeys.size} storeys, and a grid has one. Pass walls: ` +
        `{ layer: name } with one of ${listNames(names)}, or ignore: ["ge_charLayer"] to merge them.`,
    );
  }
}

/** Refuses a grid that is open only because nothing was understood. */
function checkOutcome(
  grid: Grid,
  layers: readonly Layer[],
  studio: Studio,
  { walls, cost }: TiledOptions,
): void {
  const [property] = selectionOf(walls).properties;
  const understood =
    cost !== undefined ||
    (walls?.layer ?? walls?.tiles) !== undefined ||
    (studio.conventions.applied && !isAllOpen(grid, studio.canvas));
  if (understood && property === undefined) return;

  const properties = propertyNamesOf(studio);
  const known =
    property === undefined || properties.some((name) => name.toLowerCase() === property.toLowerCase());
  if (understood && known) return;
  const names = namesOf(layers);
  const problem =
    property === undefined
      ? 'Which layer holds the walls? Nothing in the map marks any.'
      : `Nothing on the map has a true ${quote(property)}.`;
  throw new RangeError(
    `${problem} Layers: ${listNames(names)}. Properties: ${listNames(properties)}. ` +
      `Pass walls: { layer: ${quote(names.at(-1) ?? 'name')} } or walls: { property: ${quote(properties[0] ?? 'name')} }.`,
  );
}

function isAllOpen({ world: { tiles, fences, links } }: Grid, { cells }: Canvas): boolean {
  return (
    fences.count + links.count === 0 &&
    cells.every((stack, cell) => stack === OUTSIDE || tiles.costs[tiles.ids[cell]] === 1)
  );
}

function namesOf(layers: readonly Layer[]): string[] {
  return layers.filter(({ type }) => type !== 'imagelayer').map(({ name }) => name);
}

/** Tiles come first: their properties are the likeliest to mean a wall. */
function propertyNamesOf({ conventions, library }: Studio): string[] {
  const tiles = library.tilesets.flatMap((tileset) => [...tileset.described.values()]);
  return [...tiles.flatMap(({ properties }) => Object.keys(properties)), ...conventions.propertyNames];
}
