import type { Grid } from '../grid/grid.js';
import type { Cell, Costs, GridOptions } from '../grid/types.js';

/** A position in a map's pixels. */
export interface Point {
  x: number;
  y: number;
}

/** A spawn point, a chest or any other thing that the map's author placed. */
export interface MapObject {
  /** Its id in Tiled or its iid in LDtk, by which other objects refer to it. Files from old editors have none. */
  id?: number | string;
  /** What the editor calls it, or `''`. */
  name: string;
  /** Its class in Tiled, or its entity identifier in LDtk. */
  type: string;
  /** The cell under its middle. An object that was placed off the map lies off the grid too. */
  cell: Cell;
  /** The name of its layer. */
  layer: string;
  /** The pixel at its middle. On an isometric or staggered map, a tile object's is at its foot. */
  position: Point;
  /** Its outline or its line, in pixels. A round outline has 32 points. Points and text have none. */
  points?: Point[];
}

/** A circle round a point, a rectangle from its top-left corner, or a polygon, all in pixels. */
export type PixelShape =
  (Point & { radius: number }) | (Point & { width: number; height: number }) | { points: readonly Point[] };

/** A layer or a property that may have given walls. */
export interface WallSource {
  /** What the editor calls it. */
  name: string;
  /** What a layer holds, or `'property'`. */
  kind: LayerKind | 'property';
  /** The number of tiles and objects: on a layer that was used, those that are walls. */
  count: number;
}

/** A loaded level. In a format without pixels, a cell is one unit wide and there are no objects. */
export interface GameMap {
  /** Its walls and terrain. */
  grid: Grid;
  /** Every object or entity, whether or not it makes a wall. */
  objects: MapObject[];
  /**
   * The layers and properties that gave the walls and terrain, and all the others. Some facts exist only in a game's
   * code, so look here for walls that were missed. A layer whose name counted for only some things is in both.
   */
  walls: { used: WallSource[]; unused: WallSource[] };
  /** One line for each object template that could not be read, and that is known to make no wall. */
  warnings: string[];
  /** The side of a cell on the ground, for `FreeMover`. */
  cellSize: number;
  /** Where a pixel lies on the ground, the plane in which a `FreeMover` works. On a plain orthogonal map, the same point. */
  toGround(this: void, pixel: Point): Point;
  /** Where a point of the ground is drawn. */
  toPixel(this: void, point: Point): Point;
  /** The grid's cells whose centres a shape covers, row by row. If there are none, the cells that it lies on. */
  cellsUnder(this: void, shape: PixelShape): Cell[];
  /** The cell under a pixel. It may lie off the grid: ask `grid.contains`. */
  cellAt(this: void, pixel: Point): Cell;
  /** The pixel in the middle of a cell. */
  centerOf(this: void, cell: Cell): Point;
  /** The custom properties of one of `objects`: in Tiled over those that it inherits, and in LDtk its fields. */
  propertiesOf(this: void, object: MapObject): Properties;
  /** The grid's cells whose centres one of `objects` covers, row by row. If there are none, the cell it is on. */
  cellsOf(this: void, object: MapObject): Cell[];
}

/** Gives the text of a file that a map refers to. The path is relative to the map's folder. */
export type ReadFile = (relativePath: string) => string | Promise<string>;

/** Custom properties from Tiled, or an LDtk entity's fields, by name. */
export type Properties = Readonly<Record<string, unknown>>;

/** A tile or an object that lies on a cell of a Tiled map. */
export interface Piece {
  /** The name of its layer. */
  layer: string;
  /** Its class, or `''`. */
  type: string;
  /** Its own properties, over those of its layer and the groups round that. */
  properties: Properties;
}

/** A tile on a cell of a Tiled map. */
export interface TilePiece extends Piece {
  /** Its number in the map, without the flip bits. */
  gid: number;
  /** Its number in its tileset. */
  id: number;
  /** The name of its tileset. */
  tileset: string;
}

/** An object that covers the centre of a cell of a Tiled map. */
export interface ObjectPiece extends Piece {
  /** What the editor calls it, or `''`. */
  name: string;
}

/** What lies on a cell of a Tiled map, from the bottom layer up. */
export interface CellContents {
  /** What the tile layers put there. */
  tiles: readonly TilePiece[];
  /** Those that cover the cell's centre. */
  objects: readonly ObjectPiece[];
  /** The properties of all of them together. Upper layers win. */
  properties: Properties;
}

/** What is a wall on a Tiled map. Give one part or several: each adds its walls. */
export interface Walls {
  /** Everything on the layers or groups of these names. */
  layer?: string | readonly string[] | undefined;
  /** Everything that has one of these properties, unless it is false, 0 or empty. */
  property?: string | readonly string[] | undefined;
  /** These tiles, on any layer or as objects. A gid is a tile's id plus the `firstgid` of its tileset. */
  tiles?: readonly number[] | undefined;
}

/** What a layer holds. */
export type LayerKind = 'tiles' | 'objects' | 'group';

/** What a Tiled map offers as `walls`. */
export interface TiledSurvey {
  /** Each name of a tile layer, object layer or group, from the bottom up, with its number of tiles and objects. */
  layers: { name: string; kind: LayerKind; count: number }[];
  /** Each tile that the map places, by rising gid: how often, and on which layers. */
  tiles: { gid: number; count: number; layers: string[] }[];
}

/** The option that every reader of a `GameMap` takes. */
export interface SubdivideOption {
  /** The number of cells along each side of a square or isometric tile, from 1 to 8. Default 1. */
  subdivide?: number | undefined;
}

/** Options of `loadTiled`. */
export interface TiledOptions extends SubdivideOption {
  /** Needed when the map has external tilesets or templates that bear on the result. */
  read?: ReadFile | undefined;
  /** Replaces the wall conventions: only these layers, properties and tiles are walls. */
  walls?: Walls | undefined;
  /** Names of layers, classes, objects or properties that mean a wall too, beside all that does already. */
  alsoWalls?: readonly string[] | undefined;
  /** Replaces the terrain conventions. It is asked once for each combination that is not a wall. */
  cost?: ((contents: CellContents) => number) | undefined;
  /** What a cell with no tile on any layer is. Default: a wall round a painted floor, and floor if there is none. */
  empty?: 'wall' | 'floor' | undefined;
  /** Properties to treat as absent, and names of layers, classes, objects or missing templates that mean no wall. */
  ignore?: readonly string[] | undefined;
}

/** Options of `loadLdtk`. */
export interface LdtkOptions extends SubdivideOption {
  /** Needed when the project saves its levels in separate files. */
  read?: ReadFile | undefined;
  /** The level's name. Default: the first level. */
  level?: string | undefined;
  /** The IntGrid layer's name. Needed when several could be meant. */
  layer?: string | undefined;
  /** Costs by IntGrid number, identifier or group. By default 0 costs 1, and other values are walls or go by name. */
  costs?: Costs | undefined;
}

/** Options of `loadMap`. One that has no meaning for the file's format is refused, apart from `read`. */
export interface MapOptions extends GridOptions, TiledOptions, LdtkOptions {
  /** The file's name or path. Its extension tells the format, and every error starts with it. */
  name?: string | undefined;
}

/** One row of a Moving AI scenario file. */
export interface Scenario {
  /** The start. */
  from: Cell;
  /** The goal. */
  to: Cell;
  /** The published cost of a cheapest 8-way path. */
  length: number;
}
