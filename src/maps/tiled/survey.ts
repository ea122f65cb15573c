import { refuseOptions } from '../../grid/checks.js';
import { checkLimit } from '../errors.js';
import type { TiledSurvey } from '../types.js';
import { documentOf, expectKind } from './document.js';
import { type Layer, MOST_KINDS_OF_TILE, readLayers } from './layers.js';
import { decodeChunk, unpackerOf } from './tile-data.js';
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
  return surveyLayers(readLayers(expectKind(documentOf(source), 'map')));
}

async function surveyLayers(all: readonly Layer[]): Promise<TiledSurvey> {
  const layers = new Map<string, TiledSurvey['layers'][number]>();
  const tiles = new Map<number, TiledSurvey['tiles'][number]>();
  let kinds = 0;
  for (const layer of all.filter(({ type }) => type !== 'imagelayer')) {
    const { name, names, fields } = layer;
    if (!layers.has(name)) layers.set(name, { name, count: 0 });
    const counts = await countGids(layer);
    checkLimit((kinds += counts.size), MOST_KINDS_OF_TILE, 'different tiles');
    let total = layer.type === 'objectgroup' ? fields.array('objects').length : 0;
    for (const [gid, count] of counts) {
      const tile = tiles.get(gid) ?? { gid, count: 0, layers: [] };
      tiles.set(gid, tile);
      tile.count += count;
      if (tile.layers.at(-1) !== name) tile.layers.push(name);
      if (layer.type === 'tilelayer') total += count;
    }
    for (const each of new Set(names)) layers.get(each)!.count += total;
  }
  return { layers: [...layers.values()], tiles: [...tiles.values()].sort((a, b) => a.gid - b.gid) };
}

async function countGids({ fields, chunks }: Layer): Promise<Map<number, number>> {
  const counts = new Map<number, number>();
  const count = (flipped: number): void => {
    const gid = flipped & WITHOUT_FLIPS;
    if (gid !== 0) counts.set(gid, (counts.get(gid) ?? 0) + 1);
    checkLimit(counts.size, MOST_KINDS_OF_TILE, 'different tiles');
  };
  const unpack = await unpackerOf(fields);
  for (const chunk of chunks) decodeChunk(fields, chunk, unpack).forEach(count);
  for (const object of fields.list('objects', `an object on ${fields.label}`))
    count(object.whole('gid', 0, 0));
  return counts;
}
