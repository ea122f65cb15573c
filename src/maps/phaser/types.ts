import type { Costs } from '../../grid/types.js';
import type { Point, SubdivideOption } from '../types.js';

/** What `fromPhaser` reads of a `Phaser.Tilemaps.Tilemap`. */
export interface PhaserTilemap {
  /** The width of a cell in the map's own pixels. */
  tileWidth: number;
  /** The height of one. */
  tileHeight: number;
  /** One of Phaser's `Orientation` numbers, or its name. */
  orientation?: number | string;
  /** Its tile layers, whether or not they have been created. */
  layers: readonly PhaserLayer[];
  /** Its tilesets, which hold the classes and properties of tiles. */
  tilesets?: readonly {
    name: string;
    firstgid: number;
    tileWidth: number;
    tileHeight: number;
    tileData: object;
    tileProperties: object;
  }[];
  /** Its object layers. */
  objects?: readonly { name: string; objects: readonly object[] }[];
}

/** What `fromPhaser` reads of a `Phaser.Tilemaps.LayerData`. */
export interface PhaserLayer {
  /** With the names of its groups in front, as in `'House/Walls'`. */
  name: string;
  /** Its rows of tiles. */
  data: readonly (readonly (PhaserTile | null)[])[];
  /** The indices that `setCollision` has been given. */
  collideIndexes?: readonly number[];
  /** Its offset in the map file. */
  x?: number;
  /** The same, downwards. */
  y?: number;
  /** The width of its cells, which may not be the map's. */
  baseTileWidth?: number;
  /** The height of its cells. */
  baseTileHeight?: number;
  /** On a hexagonal map, as in Tiled. */
  hexSideLength?: number;
  /** Likewise. */
  staggerAxis?: string;
  /** Likewise. */
  staggerIndex?: string;
  /** Where the game has put it, if it has been created. */
  tilemapLayer?:
    (Point & { scaleX: number; scaleY: number; scrollFactorX?: number; scrollFactorY?: number }) | null;
}

/** What `fromPhaser` reads of a `Phaser.Tilemaps.Tile`. */
export interface PhaserTile {
  /** Its number in the map, or -1 for no tile. */
  index: number;
  /** Whether any side collides. */
  collides: boolean;
  /** Whether it stops a body that comes from above. */
  collideUp?: boolean;
  /** From the right. */
  collideRight?: boolean;
  /** From below. */
  collideDown?: boolean;
  /** From the left. */
  collideLeft?: boolean;
  /** Its width in pixels, which may be more than a cell's. */
  width?: number;
  /** Its height. */
  height?: number;
}

/** Options of `fromPhaser`. */
export interface PhaserOptions extends SubdivideOption {
  /** The layers that give walls and costs: by name, or a tile layer by its index or as `createLayer` gave it. Default: all. */
  layers?: string | readonly (string | number | object)[] | undefined;
  /** Costs of tiles that do not collide: a record by index or class, or a function of the index. */
  costs?: Costs<number> | undefined;
}
