import { checkChoice, checkCount, checkFunction, checkOptions, refuse } from '../../grid/checks.js';
import { checkText, readList } from '../../grid/saved.js';
import { checkRead } from '../external-files.js';
import type { TiledOptions } from '../types.js';
import { WITHOUT_FLIPS } from './tileset.js';

/** The options that name things on a map, as lists. All names but those of `layers` are in lower case. */
export interface Selection {
  layers: readonly string[];
  keys: readonly string[];
  tiles: readonly number[];
  added: readonly string[];
  ignored: readonly string[];
}

/** Checks every option. */
export function selectionOf({
  read,
  walls,
  alsoWalls = [],
  cost,
  empty,
  ignore = [],
}: TiledOptions): Selection {
  checkRead(read);
  checkFunction(cost, 'cost', 'a function of what lies on a cell');
  if (empty !== undefined) checkChoice(empty, ['wall', 'floor'], 'empty');
  if (walls !== undefined) checkOptions(walls, ['layer', 'property', 'tiles'], 'walls');
  const { layer = [], property = [], tiles = [] } = walls ?? {};
  if (walls && [layer, property, tiles].flat().length === 0)
    refuse('walls', walls, '{ layer: name }, { layer: [names] }, { property: name } or { tiles: [gids] }');
  const inLowerCase = (names: unknown, option: string): string[] =>
    readList(names, option, checkText).map((name) => name.toLowerCase());
  return {
    layers: readList([layer].flat(), 'walls.layer', checkText),
    keys: inLowerCase([property].flat(), 'walls.property'),
    tiles: readList(tiles, 'walls.tiles', (gid, name) =>
      checkCount(Number.isInteger(gid) ? (gid as number) % (WITHOUT_FLIPS + 1) : gid, name, 1),
    ),
    added: inLowerCase(alsoWalls, 'alsoWalls'),
    ignored: inLowerCase(ignore, 'ignore'),
  };
}
