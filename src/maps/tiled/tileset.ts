import { quote } from '../errors.js';
import { Fields } from '../fields.js';
import { compose, IDENTITY, type Matrix, rotation, scaling, translation } from '../pixels/matrix.js';
import { isometricToPixels, type Projection } from '../pixels/projection.js';
import { type Figure, hasOutline } from '../pixels/shapes.js';
import type { Point, Properties } from '../types.js';
import { classOf, placementOf, propertiesOf, readObject, type TiledObject } from './objects.js';

const FLIPPED_X = 1 << 31;
const FLIPPED_Y = 1 << 30;
/** On a hexagonal map, turned by 60 degrees. */
const FLIPPED_DIAGONALLY = 1 << 29;
const TURNED_120 = 1 << 28;
export const WITHOUT_FLIPS = TURNED_120 - 1;

/** What a tileset says about one of its tiles. */
export interface TileKind {
  tileset: Tileset;
  id: number;
  type: string;
  properties: Properties;
  /** Its collision shapes, without the points that only mark a place on it. */
  shapes: readonly TiledObject[];
  /** The size of its image. */
  width: number;
  height: number;
}

interface Size {
  width: number;
  height: number;
}

export interface Tileset {
  readonly name: string;
  readonly properties: Properties;
  /** The tiles of which the file says anything. */
  readonly described: ReadonlyMap<number, TileKind>;
  /** The point of its image by which a tile object hangs, from 0 to 1 on each axis. */
  readonly anchor: Point;
  tile(id: number): TileKind;
  /** Whether a tile of a tile layer stands on more cells than its own. */
  isLarge(tile: TileKind): boolean;
  /** Takes a tile's collision shapes to pixels, from the centre of the cell on which it lies. */
  onCell(tile: TileKind, gid: number): Matrix;
  /** Takes a tile's collision shapes into a box with its top-left corner at (0, 0). */
  inBox(tile: TileKind, gid: number, box: Size): Matrix;
  /** A tile's collision shapes, given where its image lies. */
  figuresOf(tile: TileKind, image: Matrix): Figure<TiledObject>[];
}

/** Checks the whole tileset as it reads it. */
export function readTileset(
  entry: Fields,
  { tileWidth, tileHeight, orientation, layout }: Projection,
): Tileset {
  const name = entry.text('name', '');
  const fields = entry.called(`tileset ${quote(name)}`);
  const properties = propertiesOf(fields);
  const size = {
    width: fields.number('tilewidth', 0) || tileWidth,
    height: fields.number('tileheight', 0) || tileHeight,
  };
  const offset = fields.child('tileoffset').point('', 0);
  const grid = fields.child('grid');
  const diamond = grid.text('orientation', '') === 'isometric' && {
    width: grid.whole('width', 1),
    height: grid.whole('height', 1),
  };
  const anchor = anchorFor(fields.text('objectalignment', 'unspecified'), orientation);
  const fitsGrid = fields.text('tilerendersize', '') === 'grid';
  const keepsAspect = fields.text('fillmode', '') === 'preserve-aspect-fit';
  const described = new Map<number, TileKind>();
  const tileset = { name, properties, described, anchor, tile, isLarge, onCell, inBox, figuresOf };
  tileEntries(fields).forEach(describe);
  return tileset;

  function tile(id: number): TileKind {
    return described.get(id) ?? { tileset, id, type: '', properties: {}, shapes: [], ...size };
  }

  function isLarge({ width, height }: TileKind): boolean {
    // In other views a tall image shows height. So does one that fits no cells and is shifted onto its foot.
    const leans = (offset.x !== 0 || offset.y !== 0) && (width % tileWidth) + (height % tileHeight) > 0;
    return orientation === 'orthogonal' && !fitsGrid && !leans && (width > tileWidth || height > tileHeight);
  }

  function onCell(tile: TileKind, gid: number): Matrix {
    const box = fitsGrid ? { width: tileWidth, height: tileHeight } : tile;
    return compose(translation(-tileWidth / 2, tileHeight / 2 - box.height), inBox(tile, gid, box));
  }

  function inBox(tile: TileKind, gid: number, box: Size): Matrix {
    const stretch = [box.width / tile.width, box.height / tile.height];
    const [x, y] = keepsAspect ? stretch.map(() => Math.min(...stretch)) : stretch;
    const hexagonal = layout !== 'square';
    const swapped = !hexagonal && (gid & FLIPPED_DIAGONALLY) !== 0;
    // A swapped image keeps its bottom-left corner.
    const slide = swapped ? (box.height - box.width) / 2 : 0;
    return compose(
      translation(box.width / 2 + slide + offset.x * x, box.height / 2 + slide + offset.y * y),
      rotation(hexagonal ? (gid & FLIPPED_DIAGONALLY ? 60 : 0) + (gid & TURNED_120 ? 120 : 0) : 0),
      scaling(gid & FLIPPED_X ? -1 : 1, gid & FLIPPED_Y ? -1 : 1),
      swapped ? [0, 1, 1, 0, 0, 0] : IDENTITY,
      scaling(x, y),
      translation(-tile.width / 2, -tile.height / 2),
    );
  }

  function figuresOf(tile: TileKind, image: Matrix): Figure<TiledObject>[] {
    const space = diamond
      ? compose(
          translation(0, tile.height - diamond.height),
          isometricToPixels(diamond.width, diamond.height, diamond.width / 2),
        )
      : IDENTITY;
    return tile.shapes.map((shape) => ({ shape, placement: compose(image, placementOf(shape, space)) }));
  }

  function describe(entry: Fields): void {
    const id = entry.whole('id', 0);
    const tile = entry.called(`tile ${id} of ${fields.label}`);
    const shapes = tile.child('objectgroup').list('objects', `a shape of ${tile.label}`);
    described.set(id, {
      tileset,
      id,
      type: classOf(tile),
      properties: propertiesOf(tile),
      shapes: shapes.map((shape) => readObject(shape)).filter(hasOutline),
      width: tile.number('width', 0) || tile.number('imagewidth', 0) || size.width,
      height: tile.number('height', 0) || tile.number('imageheight', 0) || size.height,
    });
  }
}

function anchorFor(alignment: string, orientation: Projection['orientation']): Point {
  if (alignment === 'unspecified') return { x: orientation === 'isometric' ? 0.5 : 0, y: 1 };
  const along = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  return { x: along('left', 'right'), y: along('top', 'bottom') };
}

/** Before Tiled 1.2, JSON tiles were an object by id, and their properties were another. */
function tileEntries(tileset: Fields): Fields[] {
  const label = `a tile of ${tileset.label}`;
  if (Array.isArray(tileset.values.tiles)) return tileset.list('tiles', label);
  const tiles = tileset.child('tiles');
  const properties = tileset.child('tileproperties').values;
  return Object.keys({ ...tiles.values, ...properties }).map(
    (id) => new Fields({ ...tiles.child(id).values, id, properties: properties[id] }, label),
  );
}
