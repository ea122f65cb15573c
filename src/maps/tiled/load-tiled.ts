import { checkOptions, checkSize } from '../../grid/checks.js';
import type { Rectangle } from '../../grid/types.js';
import type { Fields } from '../fields.js';
import { gameMap } from '../game-map.js';
import { TILED_OPTIONS } from '../options.js';
import type { GameMap, TiledOptions } from '../types.js';
import { documentOf, expectKind } from './document.js';
import { isInfinite, type Layer, readLayers } from './layers.js';
import { Library } from './library.js';
import { checkTiledOptions } from './options.js';
import { Projection } from './projection.js';
import { questionOn } from './questions.js';
import { readWith } from './reading.js';

/**
 * Reads a Tiled map: the text of its XML or JSON, or JSON that is parsed already. Walls come from properties such
 * as `collides`, from collision shapes, and from layers, classes and objects whose names say collision, obstacle
 * or wall; costs come from `cost` and `ge_cost`. A map that leaves its walls in doubt is refused, with options that
 * work on it. The grid's tiles are `'.'`, `'#'`, a cost such as `'3'`, or the class of what lies on the cell.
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
  const library = new Library(map, projection, options.read);
  const source = { layers, library, projection, area: areaOf(map, layers, projection) };
  const reading = await readWith(source, options);
  const question = await questionOn(reading, source, options);
  if (question !== undefined) throw new RangeError(question);
  return gameMap(reading.grid, projection, reading.objects, [...reading.missingTemplates.values()]);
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
