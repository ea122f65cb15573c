import { checkOptions } from '../../grid/checks.js';
import type { Rectangle } from '../../grid/types.js';
import type { Fields } from '../fields.js';
import { gameMap } from '../game-map.js';
import { TILED_OPTIONS } from '../options.js';
import { Projection } from '../pixels/projection.js';
import { areaRound, cornerCellsOf, ORIGIN } from '../pixels/shapes.js';
import type { GameMap, TiledOptions } from '../types.js';
import { Canvas } from './canvas.js';
import { conventionsOf } from './conventions.js';
import { documentOf, expectKind } from './document.js';
import { isInfinite, type Layer, readLayers } from './layers.js';
import { libraryOf } from './library.js';
import { questionOn } from './questions.js';
import { readWith } from './reading.js';
import { WallRules } from './wall-rules.js';

/**
 * Reads a Tiled map: the text of its XML or JSON, or JSON that is parsed already. Walls come from properties such
 * as `collides`, from collision shapes, and from layers, classes and objects whose names say collision, wall,
 * obstacle, solid, impassable or boundary; costs come from `cost` and `ge_cost`. A map that leaves its walls unclear
 * is refused, with a list of its layers. The grid's tiles are `'.'`, `'#'`, a cost such as `'3'`, or the class of
 * what lies on the cell.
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
  const map = expectKind(documentOf(source), 'map');
  const rules = new WallRules(options);
  const layers = readLayers(map);
  const projection = new Projection(map, { infinite: isInfinite(map), subdivide: options.subdivide });
  const library = libraryOf(map, projection, options.read);
  const canvas = new Canvas(projection, areaOf(map, layers, projection), options.cost !== undefined);
  const studio = { canvas, rules, conventions: conventionsOf(rules, canvas), library, layers };
  const reading = await readWith(studio, options);
  const question = questionOn(reading, studio, options);
  if (question !== undefined) throw new RangeError(question);
  const { objects, templates } = reading.painting;
  return gameMap(reading.grid, projection, objects, reading.tallies, [...templates.missing.values()]);
}

/** The columns and rows of the map. An infinite one is as large as its chunks, wherever offsets put them. */
function areaOf(map: Fields, layers: readonly Layer[], projection: Projection): Rectangle {
  const isPlain = projection.layout === 'square' && !projection.staggered;
  const corners = (isInfinite(map) ? layers : []).flatMap(({ chunks, offset }) => {
    const shift = isPlain ? projection.shiftOf(offset, 1) : ORIGIN;
    return chunks.flatMap((chunk) => cornerCellsOf({ ...chunk, x: chunk.x + shift.x, y: chunk.y + shift.y }));
  });
  if (corners.length > 0) return areaRound(corners);
  return { ...ORIGIN, width: map.whole('width', 1), height: map.whole('height', 1) };
}
