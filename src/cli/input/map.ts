import { dirname, join } from 'node:path';
import { type Command, Option } from 'commander';
import { LAYOUTS } from '../../grid/geometry.js';
import { Grid } from '../../grid/grid.js';
import type { Cell, Layout, Wrap } from '../../grid/types.js';
import { listNames, printable, quote } from '../../maps/errors.js';
import type { GameMap, MapOptions } from '../../maps/types.js';
import { flagOf } from '../complaint.js';
import type { Host } from '../terminal.js';
import { nameOfInput, readInput, readReferred } from './files.js';
import * as value from './values.js';

export interface MapFlags {
  costs?: Record<string, number>;
  layout?: Layout;
  wrap?: Wrap;
  origin?: Cell;
  walls?: string[];
  wallsProperty?: string[];
  wallsTiles?: number[];
  alsoWalls?: string[];
  allFloor?: boolean;
  empty?: 'wall' | 'floor';
  ignore?: string[];
  level?: string;
  layer?: string;
  subdivide?: number;
}

/** A map as the commands use it. */
export type Level = Pick<GameMap, 'grid' | 'objects'> & Partial<Pick<GameMap, 'walls'>>;

/** A level, with all that went into it. */
export interface OpenedMap extends Level {
  text: string;
  /** The text of each file that the map needed, by the path that it asked for. */
  files: Map<string, string>;
  options: MapOptions;
}

export function addMapFlags(command: Command): void {
  command
    .optionsGroup('Reading the map:')
    .option('--costs <tile=cost>', `what tiles cost, as in '~=3,T=wall' (repeatable)`, value.costs)
    .addOption(new Option('--layout <name>', 'the shape of the cells').choices(LAYOUTS))
    .addOption(new Option('--wrap <axes>', 'join opposite edges').choices(['x', 'y', 'xy']))
    .option('--origin <x,y>', 'the coordinates of the top-left cell', value.cell)
    .option('--subdivide <n>', 'cells along each side of a tile, from 1 to 8', value.number)
    .option('--walls <layer>', 'Tiled: a layer of walls (repeatable)', value.names)
    .option('--walls-property <name>', 'Tiled: a property that marks a wall (repeatable)', value.names)
    .option('--walls-tiles <gids>', `Tiled: tiles that are walls, as in '3,10-14' (repeatable)`, value.gids)
    .option('--also-walls <name>', 'Tiled: one more name that means a wall (repeatable)', value.names)
    .option('--all-floor', 'Tiled: load a map that marks no walls')
    .addOption(new Option('--empty <kind>', 'Tiled: what a cell with no tile is').choices(['wall', 'floor']))
    .option('--ignore <property>', 'Tiled: a property or name to disregard (repeatable)', value.names)
    .option('--level <name>', 'LDtk: the level (default: the first)', value.once)
    .option('--layer <name>', 'LDtk: the IntGrid layer', value.once);
}

/** Opens one map, or several as floors, or else the `builtIn` text. */
export async function openLevel(
  paths: readonly string[],
  builtIn: string,
  flags: MapFlags,
  host: Host,
): Promise<Level> {
  if (paths.length === 0) {
    const { costs, layout, wrap, origin, ...others } = optionsOf(flags);
    refuseWithoutMap(others);
    return { grid: Grid.fromText(builtIn, { costs, layout, wrap, origin }), objects: [] };
  }
  const floors: Level[] = [];
  for (const path of paths) floors.push(await openMap(path, flags, host));
  return floors.length === 1 ? floors[0] : stackOf(floors, paths);
}

function stackOf(floors: readonly Level[], paths: readonly string[]): Level {
  const objects = floors.flatMap((floor, z) =>
    floor.objects.map((object) => ({ ...object, cell: { ...object.cell, z } })),
  );
  const walls = {
    used: floors.flatMap((floor) => floor.walls!.used),
    unused: floors.flatMap((floor) => floor.walls!.unused),
  };
  try {
    return { grid: Grid.stack(floors.map(({ grid }) => grid)), objects, walls };
  } catch (error) {
    const reason = (error as Error).message.replace(/grids\[(\d+)\]/g, (_, z: string) => paths[Number(z)]);
    throw new RangeError(`The maps cannot be floors: ${reason}`, { cause: error });
  }
}

export async function openMap(path: string, flags: MapFlags, host: Host): Promise<OpenedMap> {
  const text = await readInput(path, host);
  const { loadMap } = await import('../../maps/load-map.js');
  const files = new Map<string, string>();
  const read = async (relativePath: string): Promise<string> => {
    const referred = await readReferred(join(dirname(path), relativePath));
    files.set(relativePath, referred);
    return referred;
  };
  const options = optionsOf(flags);
  const map = await loadMap(text, { ...options, name: nameOfInput(path), read });
  for (const warning of map.warnings) host.stderr.write(`gridchase: warning: ${printable(warning)}\n`);
  return { ...map, text, files, options };
}

export function optionsOf(flags: MapFlags): MapOptions {
  const { costs, layout, wrap, origin, alsoWalls, empty, ignore, level, layer, subdivide } = flags;
  const parts = {
    layer: flags.walls,
    property: flags.wallsProperty,
    tiles: flags.wallsTiles,
  };
  const walls = Object.values(parts).some((part) => part !== undefined) ? parts : undefined;
  const cost = flags.allFloor ? (): number => 1 : undefined;
  return { costs, layout, wrap, origin, walls, alsoWalls, cost, empty, ignore, level, layer, subdivide };
}

export function refuseWithoutMap(options: MapOptions): void {
  const given = Object.entries(options).find(([, option]) => option !== undefined);
  if (given !== undefined)
    throw new TypeError(`${flagOf(given[0])} says how to read a map file, but none is named.`);
}

/** The cells that a flag means: "X,Y", or every object with that name or, failing that, of that class. */
export function cellsAt(level: Level, place: string, flag: string): Cell[] {
  const { grid, objects } = level;
  const coordinates = value.coordinatesIn(place);
  const cells = coordinates ? [coordinates] : objectsCalled(objects, place).map(({ cell }) => cell);
  if (cells.length === 0) {
    throw new RangeError(`${flag} must be ${placesIn(level)}, but it is ${quote(place)}.`);
  }
  const { geometry } = grid.world;
  return cells.map((cell) =>
    geometry.cellAt(geometry.indexOf(cell, coordinates ? flag : `${flag} ${quote(place)} at`)),
  );
}

export function cellAt(level: Level, place: string, flag: string): Cell {
  const cells = cellsAt(level, place, flag);
  if (cells.length === 1) return cells[0];
  const some = cells.slice(0, 5).map((cell) => Object.values(cell).join());
  throw new RangeError(
    `${flag} ${quote(place)} fits ${cells.length} objects. Give one cell: ${some.join(' or ')}.`,
  );
}

/** Says what may stand for a cell on this map. */
export function placesIn({ grid, objects }: Level): string {
  const names = objects.map(({ name, type }) => name || type).filter(Boolean);
  const coordinates =
    grid.floors > 1 ? 'whole numbers X,Y,Z (the lowest floor is 0)' : 'two whole numbers X,Y';
  return names.length === 0 ? coordinates : `${coordinates} or one of the objects ${listNames(names)}`;
}

function objectsCalled(objects: Level['objects'], place: string): Level['objects'] {
  for (const spell of [String, (text: string) => text.toLowerCase()]) {
    for (const key of ['name', 'type'] as const) {
      const found = objects.filter((object) => place !== '' && spell(object[key]) === spell(place));
      if (found.length > 0) return found;
    }
  }
  return [];
}
