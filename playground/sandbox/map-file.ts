import type { GameMap, MapOptions } from 'gridchase/maps';
import { type Choices, choicesIn } from './choices.js';
import { Problem } from './problem.js';
import { type World, worldFrom } from './scene.js';

/** A map file with the texts of the files that came with it, by path or by name. */
export interface MapFile {
  name: string;
  text: string;
  files: ReadonlyMap<string, string>;
  options: MapOptions;
  choices: Choices;
}

export interface Reading {
  file: MapFile;
  world: World;
  walls: GameMap['walls'];
  warnings: string[];
}

export class NotAMap extends Problem {
  constructor(names: string[], cause?: unknown) {
    super(({ alerts }) => alerts.notAMap(names), { cause });
  }
}

const LARGEST_FILE = 64 * 2 ** 20;
const PICTURE = /\.(png|jpe?g|gif|webp|bmp)$/i;
const PART_OF_A_MAP = /\.(tsx|tsj|tx|tj|scen)$/i;
const MAP = /\.(tmx|tmj|ldtk|map)$/i;

export async function mapFileOf(
  name: string,
  text: string,
  files: MapFile['files'],
  options: MapOptions = {},
): Promise<MapFile> {
  return { name, text, files, options, choices: await choicesIn(text) };
}

export function levelOf({ options, choices }: MapFile): string | undefined {
  return options.level ?? (choices.format === 'ldtk' ? choices.levels[0] : undefined);
}

/**
 * Finds the map among files that were dropped together. Tilesets, templates and levels often lie in another
 * folder, so they may also follow a `known` map that refers to them. That map is then given as `earlier`.
 */
export async function mapAmong(
  dropped: readonly File[],
  known: readonly MapFile[] = [],
): Promise<{ file: MapFile; earlier?: MapFile }> {
  const files = new Map<string, string>();
  for (const file of dropped.filter(({ name }) => !PICTURE.test(name))) {
    if (file.size > LARGEST_FILE) throw new Problem(({ problems }) => problems.largeFile(file.name));
    files.set(file.name, await file.text());
  }
  const candidates = await Promise.all(
    [...files]
      .filter(([name]) => !PART_OF_A_MAP.test(name))
      .map(([name, text]) => mapFileOf(name, text, files)),
  );
  const sure = candidates.find(isSurelyAMap);
  const earlier = known.find((map) => [...files.keys()].some((name) => refersTo(map, name)));
  if (earlier && !sure)
    return { file: { ...earlier, files: new Map([...earlier.files, ...files]) }, earlier };
  if (candidates.length === 0) throw new NotAMap(dropped.map(({ name }) => name));
  return { file: sure ?? candidates.find(({ name }) => /\.[ct]sv$/i.test(name)) ?? candidates[0] };
}

function isSurelyAMap({ name, choices }: MapFile): boolean {
  return MAP.test(name) || choices.format === 'tiled' || choices.format === 'ldtk';
}

function refersTo({ text, files }: MapFile, name: string): boolean {
  return [text, ...files.values()].some((part) => part.includes(`"${name}"`) || part.includes(`/${name}"`));
}

/** For a file that failed to open: any text might be a map, but only if its tiles lack nothing but costs. */
export async function checkIsMap(file: MapFile): Promise<void> {
  if (isSurelyAMap(file)) return;
  const { name, text } = file;
  const { loadMap } = await import('gridchase/maps');
  const { grid } = await loadMap(text, { name, costs: () => 1 }).catch((cause: unknown) => {
    throw new NotAMap([name], cause);
  });
  // Any one line makes a rectangle, even a sentence.
  if (grid.height === 1 && /\p{L}{3}/u.test(text)) throw new NotAMap([name]);
}

export async function readMap(file: MapFile): Promise<Reading> {
  const { name, text, files, options } = file;
  const { loadMap } = await import('gridchase/maps');
  const asked = new Map<string, string>();
  const read = (path: string): string => {
    // Dropped files come without their folders, so they are matched by name.
    const key = files.has(path) ? path : path.split('/').at(-1)!;
    const earlier = asked.get(key) ?? path;
    asked.set(key, path);
    if (earlier !== path)
      throw new Error(`it has the same name as ${earlier}. Open the map with gridchase play.`);
    if (!files.has(key)) throw new Error('drop it here too.');
    return files.get(key)!;
  };
  const { grid, walls, warnings } = await loadMap(text, { ...options, name, read });
  return { file, world: worldFrom(grid, name), walls, warnings };
}
