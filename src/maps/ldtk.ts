import { checkCount, checkOptions, counted, isRecord, isTile, refuse } from '../grid/checks.js';
import { Geometry } from '../grid/geometry.js';
import { Grid } from '../grid/grid.js';
import { listNames, quote } from './errors.js';
import { checkRead, readExternal, resolvePath } from './external-files.js';
import { Fields } from './fields.js';
import { subdivided } from './fill-grid.js';
import { gameMap } from './game-map.js';
import { offsetOf, readEntity } from './ldtk-entities.js';
import { valueCostsOf } from './ldtk-values.js';
import { LDTK_OPTIONS } from './options.js';
import { refuseOtherFile } from './other-files.js';
import { squareProjection } from './pixels/projection.js';
import { checkText, parseJson } from './source.js';
import type { GameMap, LdtkOptions, WallSource } from './types.js';
import { listSources } from './wall-sources.js';

/**
 * Reads one IntGrid layer of one level of an LDtk project, or of a lone `.ldtkl` level. The tiles are the
 * IntGrid numbers: 0 costs 1 and the rest are walls, unless `costs` or the project's names say otherwise, as a
 * group called "walls" or a value called "ladder" does. The level's entities become `objects`, and pixels are counted
 * from the level's top-left corner.
 *
 * @example
 * ```ts
 * const size = { __cWid: 2, __cHei: 1, __gridSize: 16 };
 * const layer = { __identifier: 'Ground', __type: 'IntGrid', ...size, intGridCsv: [1, 2] };
 * const text = JSON.stringify({ levels: [{ identifier: 'Cave', layerInstances: [layer] }] });
 *
 * const { grid } = await loadLdtk(text, { level: 'Cave', costs: { 2: 4 } });
 * console.log(grid.costAt({ x: 0, y: 0 }), grid.costAt({ x: 1, y: 0 })); // Infinity 4
 * ```
 */
export async function loadLdtk(text: string, options: LdtkOptions = {}): Promise<GameMap> {
  checkOptions(options, LDTK_OPTIONS, 'loadLdtk');
  return readLdtk(parseJson(checkText(text)), options);
}

export function isLdtk(json: unknown): boolean {
  return isRecord(json) && ('levels' in json || 'worlds' in json || 'layerInstances' in json);
}

export async function readLdtk(json: unknown, options: LdtkOptions): Promise<GameMap> {
  checkRead(options.read);
  for (const name of ['level', 'layer'] as const) {
    if (typeof (options[name] ?? '') !== 'string') refuse(name, options[name], 'a name');
  }
  refuseOtherFile(json);
  if (!isLdtk(json)) throw new TypeError('The file is not an LDtk project: it has no "levels".');
  const project = new Fields(json, 'the project');
  let level = chooseLevel(project, options.level);
  if (!level.has('layerInstances') && level.has('externalRelPath')) {
    const path = resolvePath('', level.text('externalRelPath'));
    const { label } = level;
    level = await readExternal(options.read, 'level', path, (text) => new Fields(parseJson(text), label));
  }
  const layers = level.list('layerInstances', 'a layer');
  const layer = chooseLayer(layers, level, options.layer);
  const geometry = new Geometry(layer.whole('__cWid', 1), layer.whole('__cHei', 1), {});
  const values = readValues(layer, geometry);
  const { pricing, refuseDoubts } = valueCostsOf(project, layer, options.costs);
  const grid = Grid.load([values], geometry, pricing, () => ` on ${layer.label}`);
  refuseDoubts?.(grid.world.tiles.palette.filter(isTile));
  const projection = squareProjection(layer.whole('__gridSize', 1), {
    subdivide: options.subdivide,
    placement: offsetOf(layer),
  });
  const objects = layers.flatMap((each) =>
    each.list('entityInstances', 'an entity').map((entity) => readEntity(entity, each, projection)),
  );
  const tallies = layers.map((each) => ({ ...sourceOf(each), isUsed: each.values === layer.values }));
  return gameMap(subdivided(grid, projection.subdivide), projection, objects, tallies);
}

function chooseLevel(project: Fields, wanted: string | undefined): Fields {
  const worlds = [project, ...project.list('worlds', 'a world')];
  const levels = worlds.flatMap((world) =>
    ('layerInstances' in world.values ? [world] : world.list('levels', 'a level')).map((level) => {
      const name = level.text('identifier', '');
      return { level, name, fullName: `${world.text('identifier', '')}/${name}` };
    }),
  );
  if (levels.length === 0) throw new RangeError('The project has no levels.');
  const matches =
    wanted === undefined
      ? levels.slice(0, 1)
      : levels.filter((it) => it.name === wanted || it.fullName === wanted);
  if (matches.length === 1) return matches[0].level.called(`level ${quote(matches[0].name)}`);
  throw new RangeError(
    matches.length > 1
      ? `Several levels have that name. Pass one of these as level: ${listNames(matches.map((it) => it.fullName))}.`
      : `The project has no level ${quote(wanted!)}. Its levels are ${listNames(levels.map((it) => it.name))}.`,
  );
}

function chooseLayer(layers: readonly Fields[], level: Fields, wanted: string | undefined): Fields {
  const nameOf = (layer: Fields): string => layer.text('__identifier');
  const grids = layers.filter((layer) => layer.text('__type') === 'IntGrid');
  const matches = grids.filter((layer) => wanted === undefined || nameOf(layer) === wanted);
  if (matches.length === 1) return matches[0].called(`layer ${quote(nameOf(matches[0]))}`);
  if (grids.length === 0) {
    throw new RangeError(
      `There is no IntGrid layer to take walls from in ${level.label}. Its layers are ${listNames(layers.map(nameOf))}.`,
    );
  }
  const problem =
    wanted === undefined ? 'Which layer holds the walls?' : `No IntGrid layer is called ${quote(wanted)}.`;
  throw new RangeError(
    `${problem} The IntGrid layers of ${level.label} are ${listSources(grids.map(sourceOf))}. Pass one as layer: its name.`,
  );
}

function sourceOf(layer: Fields): WallSource {
  const lists = ['intGridCsv', 'intGrid', 'gridTiles', 'autoLayerTiles', 'entityInstances'].map((name) =>
    layer.array(name),
  );
  return {
    name: layer.text('__identifier'),
    kind: layer.values.__type === 'Entities' ? 'objects' : 'tiles',
    count: lists.find(({ length }) => length > 0)?.filter(Boolean).length ?? 0,
  };
}

function readValues(layer: Fields, { width, height, cellCount }: Geometry): ArrayLike<unknown> {
  if (layer.has('intGridCsv') || !layer.has('intGrid')) {
    const values = layer.array('intGridCsv');
    if (values.length === cellCount) return values;
    throw new RangeError(
      `${layer.nameOf('intGridCsv')} has ${counted(values.length, 'value')}, but ${width} x ${height} cells need ${cellCount}.`,
    );
  }
  // Before 0.8 only the filled cells are listed, and their values start at 0.
  const values = new Int32Array(cellCount);
  for (const entry of layer.list('intGrid', 'a cell of "intGrid"')) {
    const { coordId, v } = entry.values;
    const cell = checkCount(coordId, 'The "coordId" of a cell', 0, cellCount - 1);
    values[cell] = checkCount(v, 'The "v" of a cell', -1, 2 ** 30) + 1;
  }
  return values;
}
