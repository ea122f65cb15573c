import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseMovingAi, parseScenarios } from 'gridchase/maps';
import { FAMILIES, generateMap } from './generate.js';
import { type BenchMap, cellAt, evenlySpaced, FLOOR, isOpen, WALL } from './map.js';

const SPEED_SUITE = [
  'den520d',
  'brc202d',
  'AR0011SR',
  'Aftershock',
  '16room_000',
  'Berlin_0_512',
  'maze512-4-0',
  'random512-10-0',
];

export interface MapChoice {
  folder?: string;
  maps?: string[];
  others?: boolean;
  quick: boolean;
}

/** The maps that the command line asks for. Small maps are generated if none is at hand. */
export function chooseMaps(choice: MapChoice): Record<'maps' | 'fewMaps' | 'smallMaps', BenchMap[]> {
  const queryCount = choice.quick ? 10 : 100;
  const generate = (size: number): BenchMap[] =>
    FAMILIES.map((family) => generateMap(family, size, queryCount));
  const all = choice.folder ? readFolder(choice.folder, queryCount) : generate(choice.quick ? 128 : 512);
  const small = all.filter(({ width, height }) => width <= 64 && height <= 64);
  const maps = select(all, choice);
  const fewMaps = choice.maps ? maps : maps.slice(0, 3);
  return { maps, fewMaps, smallMaps: small.length > 0 ? small : [32, 64].flatMap(generate) };
}

function select(all: BenchMap[], { maps, others }: MapChoice): BenchMap[] {
  const names = all.map((map) => map.name);
  const named = (name: string): BenchMap => {
    if (names.includes(name)) return all[names.indexOf(name)];
    throw new Error(`There is no map named ${name}. Choose from ${names.join(', ')}.`);
  };
  if (maps) return maps.map(named);
  if (!others) return SPEED_SUITE.every((name) => names.includes(name)) ? SPEED_SUITE.map(named) : all;
  const rest = all.filter((map) => !SPEED_SUITE.includes(map.name));
  if (rest.length === 0) throw new Error('The folder holds no map outside the speed suite.');
  return rest;
}

/** Every NAME.map that has a NAME.map.scen, NAME.scen or NAME-random-1.scen (or -even-1) anywhere in the folder. */
function readFolder(folder: string, queryCount: number): BenchMap[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8');
  const maps: BenchMap[] = [];
  for (const file of files.filter((path) => path.endsWith('.map'))) {
    const name = basename(file, '.map');
    const scenarioNames = ['.map', '', '-random-1', '-even-1'].map((suffix) => `${name}${suffix}.scen`);
    const scenarios = files.find((path) => scenarioNames.includes(basename(path)));
    if (scenarios) maps.push(parseMap(name, read(file), read(scenarios), queryCount));
    else console.error(`Left out ${file}: there is no ${scenarioNames[0]}.`);
  }
  if (maps.length === 0) throw new Error(`${folder} holds no Moving AI map with a scenario file.`);
  return maps;
}

function parseMap(name: string, mapText: string, scenarioText: string, queryCount: number): BenchMap {
  const grid = parseMovingAi(mapText);
  const { width, height } = grid;
  const map = { name, width, height, tiles: new Uint8Array(width * height) };
  for (let i = 0; i < map.tiles.length; i++)
    map.tiles[i] = grid.costAt(cellAt(map, i)) < Infinity ? FLOOR : WALL;
  // A few published rows have an end on a wall.
  const usable = parseScenarios(scenarioText).filter(
    ({ from, to }) => isOpen(map, from.x, from.y) && isOpen(map, to.x, to.y),
  );
  return { ...map, queries: evenlySpaced(usable, queryCount) };
}
