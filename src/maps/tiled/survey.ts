import { refuseOptions } from '../../grid/checks.js';
import { getOrAdd } from '../../grid/get-or-add.js';
import { checkLimit } from '../errors.js';
import type { TiledSurvey } from '../types.js';
import { unpackerOf } from './decompress.js';
import { documentOf, expectKind } from './document.js';
import { MOST_KINDS_OF_TILE, readLayers } from './layers.js';
import { decodeChunk } from './tile-data.js';
import { WITHOUT_FLIPS } from './tileset.js';

/**
 * Lists the layers and tiles of a Tiled map, from which a user may choose its `walls`. It reads no other file,
 * and serves a map that `loadTiled` asks about too.
 *
 * @example
 * ```ts
 * const { layers, tiles } = await surveyTiled(`
 *   <map width="3" height="1" tilewidth="16" tileheight="16">
 *     <layer name="Level"><data encoding="csv">1,7,1</data></layer>
 *   </map>`);
 * console.log(layers[0].name, tiles[1].gid, tiles[1].count); // Level 7 1
 * ```
 */
export async function surveyTiled(source: string | object): Promise<TiledSurvey> {
  refuseOptions(arguments[1], 'surveyTiled');
  const layers = new Map<string, TiledSurvey['layers'][number]>();
  const tiles = new Map<number, TiledSurvey['tiles'][number]>();
  let kinds = 0;
  for (const { name, names, kind, fields, chunks } of readLayers(expectKind(documentOf(source), 'map'))) {
    if (kind === undefined) continue;
    if (!layers.has(name)) layers.set(name, { name, kind, count: 0 });
    const addTile = (flipped: number): boolean => {
      const gid = flipped & WITHOUT_FLIPS;
      if (gid === 0) return false;
      const tile = getOrAdd(tiles, gid, () => ({ gid, count: 0, layers: [] }));
      tile.count++;
      if (tile.layers.at(-1) === name) return true;
      tile.layers.push(name);
      checkLimit(++kinds, MOST_KINDS_OF_TILE, 'different tiles');
      return true;
    };
    const objects = fields.list('objects', `an object on ${fields.label}`);
    for (const object of objects) addTile(object.whole('gid', 0, 0));
    let count = objects.length;
    const unpack = await unpackerOf(fields);
    for (const chunk of chunks)
      for (const gid of decodeChunk(fields, chunk, unpack)) if (addTile(gid)) count++;
    for (const each of new Set(names)) layers.get(each)!.count += count;
  }
  return { layers: [...layers.values()], tiles: [...tiles.values()].sort((a, b) => a.gid - b.gid) };
}
