import { checkOptions, refuse } from '../grid/checks.js';
import { Grid, GRID_OPTIONS } from '../grid/grid.js';
import type { GridOptions } from '../grid/types.js';
import { detectFormat, extensionOf, type Format } from './detect.js';
import { inFile } from './errors.js';
import { subdivided } from './fill-grid.js';
import { gameMap } from './game-map.js';
import { parseJsonRows } from './json-rows.js';
import { parseMovingAi } from './moving-ai.js';
import { LDTK_OPTIONS, only, TILED_OPTIONS } from './options.js';
import { squareProjection } from './pixels/projection.js';
import { checkText, withPlainLineEnds } from './source.js';
import type { GameMap, MapOptions } from './types.js';

const ALL_OPTIONS = [...new Set(['name', ...GRID_OPTIONS, ...TILED_OPTIONS, ...LDTK_OPTIONS])];

const GRID_READERS: Partial<Record<Format, (text: string, options: GridOptions) => Grid>> = {
  'a text map': (text, options) => Grid.fromText(withPlainLineEnds(text), options),
  'JSON rows': parseJsonRows,
  'a Moving AI map': parseMovingAi,
};

/**
 * Reads a map in any format: text, CSV, TSV, JSON rows, Moving AI, Tiled or LDtk. The format is told from the
 * content, and must agree with the extension of `name`. Every error is one line that starts with `name`.
 *
 * @example
 * ```ts
 * const { grid } = await loadMap('[[0, 1], [0, 0]]', { name: 'level.json' });
 * console.log(grid.costAt({ x: 1, y: 0 })); // Infinity
 * ```
 */
export async function loadMap(text: string, options: MapOptions = {}): Promise<GameMap> {
  checkOptions(options, ALL_OPTIONS, 'loadMap');
  const { name = '' } = options;
  if (typeof name !== 'string') refuse('name', name, "the file's name");
  try {
    return await readAnyFormat(checkText(text), extensionOf(name), options);
  } catch (error) {
    throw name ? inFile(name, error) : error;
  }
}

async function readAnyFormat(text: string, extension: string, options: MapOptions): Promise<GameMap> {
  const format = detectFormat(text, extension, options.costs);
  if (format === 'XML' || format === 'a JSON object') {
    return (await import('./heavy-readers.js')).readEditorFile(text, extension, options);
  }
  const readGrid = GRID_READERS[format] ?? (await import('./heavy-readers.js')).parseCsv;
  const { subdivide, ...gridOptions } = only([...GRID_OPTIONS, 'subdivide'], options, format);
  const projection = squareProjection(1, { subdivide });
  return gameMap(subdivided(readGrid(text, gridOptions), projection.subdivide), projection);
}
