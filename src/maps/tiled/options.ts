import { checkChoice, checkOptions, refuse } from '../../grid/checks.js';
import { checkRead } from '../external-files.js';
import type { TiledOptions, Walls } from '../types.js';
import { WITHOUT_FLIPS } from './tileset.js';

/** The `walls` option, with every part as a list. */
export interface Selection {
  layers: readonly string[];
  /** The properties, in lower case. */
  keys: readonly string[];
  tiles: readonly number[];
}

export function selectionOf({ layer = [], property = [], tiles = [] }: Walls = {}): Selection {
  return {
    layers: [layer].flat(),
    keys: [property].flat().map((name) => name.toLowerCase()),
    tiles: tiles.map((gid) => gid & WITHOUT_FLIPS),
  };
}

export function checkTiledOptions({ read, walls, alsoWalls, cost, empty, ignore }: TiledOptions): void {
  checkRead(read);
  if (cost !== undefined && typeof cost !== 'function')
    refuse('cost', cost, 'a function of what lies on a cell');
  if (empty !== undefined) checkChoice(empty, ['wall', 'floor'], 'empty');
  if (ignore !== undefined && !isNames(ignore)) refuse('ignore', ignore, 'an array of names');
  if (alsoWalls !== undefined && !isNames(alsoWalls)) refuse('alsoWalls', alsoWalls, 'an array of names');
  if (walls !== undefined) checkWalls(walls);
}

function checkWalls(walls: Walls): void {
  const expected = '{ layer: name }, { layer: [names] }, { property: name } or { tiles: [gids] }';
  if (typeof walls !== 'object') refuse('walls', walls, expected);
  checkOptions(walls, ['layer', 'property', 'tiles'], 'walls');
  const { layer = [], property = [], tiles = [] } = walls;
  if (!isNames([layer].flat())) refuse('walls.layer', layer, 'a name, or an array of names');
  if (!isNames([property].flat())) refuse('walls.property', property, 'a name, or an array of names');
  if (!Array.isArray(tiles) || !tiles.every(isGid))
    refuse('walls.tiles', tiles, 'an array of gids, which are whole numbers from 1 up');
  if ([layer, property, tiles].flat().length === 0) refuse('walls', walls, expected);
}

function isNames(names: unknown): boolean {
  return Array.isArray(names) && names.every((name) => typeof name === 'string');
}

function isGid(gid: unknown): boolean {
  return typeof gid === 'number' && gid >>> 0 === gid && (gid & WITHOUT_FLIPS) !== 0;
}
