import { checkCount, checkSize } from '../../grid/checks.js';
import { checkLimit, quote } from '../errors.js';
import type { Fields } from '../fields.js';
import { ORIGIN } from '../pixels/shapes.js';
import type { LayerKind, Point, Properties } from '../types.js';
import { MOST_NESTING } from './document.js';
import { propertiesOf } from './objects.js';
import type { Chunk } from './tile-data.js';

/** Counted on each layer. */
export const MOST_KINDS_OF_TILE = 2 ** 20;
const MOST_TILES = 2 ** 28;
const FARTHEST_CHUNK = 2 ** 28;

const KINDS: Record<string, LayerKind | undefined> = {
  tilelayer: 'tiles',
  objectgroup: 'objects',
  group: 'group',
  imagelayer: undefined,
};

/** A layer or a group, with what the groups round it pass down. */
export interface Layer {
  fields: Fields;
  /** Its place among all the layers and groups. */
  index: number;
  name: string;
  /** Image layers have none. */
  kind: LayerKind | undefined;
  /** Its own name and those of the groups round it. */
  names: readonly string[];
  /** The class and the name of each of those, its own first. */
  titles: readonly string[];
  /** It scrolls at another speed than the level, so its tiles lie on no cell for long. */
  parallax: boolean;
  /** Its own properties come last. */
  properties: readonly Properties[];
  offset: Point;
  chunks: readonly Chunk[];
}

export function isInfinite(map: Fields): boolean {
  return [true, 1, '1', 'true'].includes(map.values.infinite as boolean);
}

/** Every layer and group, from the bottom up. Sizes are checked here, before any tile is decoded. */
export function readLayers(map: Fields): Layer[] {
  const layers: Layer[] = [];
  let tiles = 0;
  const visit = (
    parent: Fields,
    {
      names,
      titles,
      parallax,
      properties,
      offset,
    }: Omit<Layer, 'fields' | 'index' | 'name' | 'kind' | 'chunks'>,
  ): void => {
    for (const entry of parent.list('layers', 'a layer')) {
      const name = entry.text('name', '');
      const fields = entry.called(`layer ${quote(name)}`);
      const kind = KINDS[fields.choice('type', Object.keys(KINDS))];
      const moved = fields.point('offset', 0);
      const scrolling = fields.point('parallax', 1);
      const layer: Layer = {
        fields,
        index: layers.length,
        name,
        kind,
        names: [...names, name],
        titles: [fields.text('class', ''), name, ...titles],
        parallax: parallax || scrolling.x !== 1 || scrolling.y !== 1,
        properties: [...properties, propertiesOf(fields)],
        offset: { x: offset.x + moved.x, y: offset.y + moved.y },
        chunks: kind === 'tiles' ? chunksOf(fields, map) : [],
      };
      checkLimit(layer.names.length, MOST_NESTING, 'levels of nesting');
      for (const chunk of layer.chunks) tiles += chunk.width * chunk.height;
      checkLimit(tiles, MOST_TILES, 'tiles on all layers together');
      layers.push(layer);
      if (kind === 'group') visit(fields, layer);
    }
  };
  visit(map, { names: [], titles: [], parallax: false, properties: [], offset: ORIGIN });
  return layers;
}

function chunksOf(layer: Fields, map: Fields): Chunk[] {
  if (layer.has('chunks')) return layer.list('chunks', `a chunk of ${layer.label}`).map(readChunk);
  const { data = '' } = layer.values;
  if (isInfinite(map) && typeof data === 'string' && data.trim() === '') return [];
  const mapWidth = map.whole('width', 0);
  const mapHeight = map.whole('height', 0);
  const width = layer.whole('width', 0, mapWidth);
  const height = layer.whole('height', 0, mapHeight);
  checkSize(width, height);
  if (!isInfinite(map) && (width !== mapWidth || height !== mapHeight))
    throw new RangeError(
      `The map is ${mapWidth} x ${mapHeight}, but ${layer.label} is ${width} x ${height}.`,
    );
  return [{ x: 0, y: 0, width, height, data }];
}

function readChunk(chunk: Fields): Chunk {
  const [x, y] = ['x', 'y'].map((axis) =>
    checkCount(chunk.number(axis), chunk.nameOf(axis), -FARTHEST_CHUNK, FARTHEST_CHUNK),
  );
  const width = chunk.whole('width', 1);
  const height = chunk.whole('height', 1);
  checkSize(width, height);
  return { x, y, width, height, data: chunk.values.data };
}
