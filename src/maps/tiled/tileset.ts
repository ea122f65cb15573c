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

/** One tileset, checked whole when it is read. */
export class Tileset {
  readonly name: string;
  readonly properties: Properties;
  /** The tiles of which the file says anything. */
  readonly described = new Map<number, TileKind>();
  private readonly size: Size;
  private readonly offset: Point;
  private readonly isometricGrid: Size | undefined = undefined;
  private readonly alignment: string;
  private readonly fitsGrid: boolean;
  private readonly keepsAspect: boolean;
  private readonly projection: Projection;

  constructor(entry: Fields, projection: Projection) {
    this.name = entry.text('name', '');
    const fields = entry.called(`tileset ${quote(this.name)}`);
    this.projection = projection;
    this.properties = propertiesOf(fields);
    this.size = {
      width: fields.number('tilewidth', 0) || projection.tileWidth,
      height: fields.number('tileheight', 0) || projection.tileHeight,
    };
    this.offset = fields.child('tileoffset').point('', 0);
    const grid = fields.child('grid');
    if (grid.text('orientation', '') === 'isometric') {
      this.isometricGrid = { width: grid.whole('width', 1), height: grid.whole('height', 1) };
    }
    this.alignment = fields.text('objectalignment', 'unspecified');
    this.fitsGrid = fields.text('tilerendersize', '') === 'grid';
    this.keepsAspect = fields.text('fillmode', '') === 'preserve-aspect-fit';
    for (const tile of tileEntries(fields)) this.describe(tile, fields.label);
  }

  tile(id: number): TileKind {
    return (
      this.described.get(id) ?? { tileset: this, id, type: '', properties: {}, shapes: [], ...this.size }
    );
  }

  /** Whether a tile of a tile layer stands on more cells than its own. */
  isLarge({ width, height }: TileKind): boolean {
    const { tileWidth, tileHeight, orientation } = this.projection;
    // In other views a tall image shows height. So does one that fits no cells and is shifted onto its foot.
    const leans =
      (this.offset.x !== 0 || this.offset.y !== 0) && (width % tileWidth) + (height % tileHeight) > 0;
    return (
      orientation === 'orthogonal' && !this.fitsGrid && !leans && (width > tileWidth || height > tileHeight)
    );
  }

  /** Takes a tile's collision shapes to pixels, from the centre of the cell on which it lies. */
  onCell(tile: TileKind, gid: number): Matrix {
    const { tileWidth, tileHeight } = this.projection;
    const size = this.fitsGrid ? { width: tileWidth, height: tileHeight } : tile;
    return compose(translation(-tileWidth / 2, tileHeight / 2 - size.height), this.inBox(tile, gid, size));
  }

  /** Takes a tile's collision shapes into a box with its top-left corner at (0, 0). */
  inBox(tile: TileKind, gid: number, box: Size): Matrix {
    const stretch = [box.width / tile.width, box.height / tile.height];
    const [x, y] = this.keepsAspect ? stretch.map(() => Math.min(...stretch)) : stretch;
    const hexagonal = this.projection.layout !== 'square';
    const swapped = !hexagonal && (gid & FLIPPED_DIAGONALLY) !== 0;
    // A swapped image keeps its bottom-left corner.
    const slide = swapped ? (box.height - box.width) / 2 : 0;
    return compose(
      translation(box.width / 2 + slide + this.offset.x * x, box.height / 2 + slide + this.offset.y * y),
      rotation(hexagonal ? (gid & FLIPPED_DIAGONALLY ? 60 : 0) + (gid & TURNED_120 ? 120 : 0) : 0),
      scaling(gid & FLIPPED_X ? -1 : 1, gid & FLIPPED_Y ? -1 : 1),
      swapped ? [0, 1, 1, 0, 0, 0] : IDENTITY,
      scaling(x, y),
      translation(-tile.width / 2, -tile.height / 2),
    );
  }

  /** A tile's collision shapes, given where its image lies. */
  figuresOf(tile: TileKind, image: Matrix): Figure<TiledObject>[] {
    const grid = this.isometricGrid;
    const space = grid
      ? compose(
          translation(0, tile.height - grid.height),
          isometricToPixels(grid.width, grid.height, grid.width / 2),
        )
      : IDENTITY;
    return tile.shapes.map((shape) => ({ shape, placement: compose(image, placementOf(shape, space)) }));
  }

  /** The point of its image by which a tile object hangs, from 0 to 1 on each axis. */
  anchor(): Point {
    const usual = this.projection.orientation === 'isometric' ? 'bottom' : 'bottomleft';
    const alignment = this.alignment === 'unspecified' ? usual : this.alignment;
    const along = (start: string, end: string): number =>
      alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
    return { x: along('left', 'right'), y: along('top', 'bottom') };
  }

  private describe(entry: Fields, owner: string): void {
    const id = entry.whole('id', 0);
    const tile = entry.called(`tile ${id} of ${owner}`);
    const shapes = tile.child('objectgroup').list('objects', `a shape of ${tile.label}`);
    this.described.set(id, {
      tileset: this,
      id,
      type: classOf(tile),
      properties: propertiesOf(tile),
      shapes: shapes.map((shape) => readObject(shape)).filter(hasOutline),
      width: tile.number('width', 0) || tile.number('imagewidth', 0) || this.size.width,
      height: tile.number('height', 0) || tile.number('imageheight', 0) || this.size.height,
    });
  }
}

/** Before Tiled 1.2, JSON tiles were an object by id, and their properties were another. */
function tileEntries(tileset: Fields): Fields[] {
  const label = `a tile of ${tileset.label}`;
  if (Array.isArray(tileset.values.tiles)) return tileset.list('tiles', label);
  const [tiles, properties] = [tileset.child('tiles'), tileset.child('tileproperties').values];
  return Object.keys({ ...tiles.values, ...properties }).map(
    (id) => new Fields({ ...tiles.child(id).values, id, properties: properties[id] }, label),
  );
}
