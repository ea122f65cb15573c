import type { Rectangle } from '../../grid/types.js';
import { Fields } from '../fields.js';
import { apply, compose, scaling, translation, unapply, withoutTranslation } from '../pixels/matrix.js';
import { Projection, type ProjectionOptions } from '../pixels/projection.js';
import { areaRound, ORIGIN } from '../pixels/shapes.js';
import type { Point } from '../types.js';
import type { PhaserLayer, PhaserTilemap } from './types.js';

/** By Phaser's numbers for them. */
const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal'];
/** In tiles. Tiled starts the layers of an infinite map on multiples of this. */
const CHUNK = 16;
const SHAPE = ['baseTileWidth', 'baseTileHeight', 'staggerAxis', 'staggerIndex'] as const;
const LOOKS = ['scaleX', 'scaleY', 'scrollFactorX', 'scrollFactorY'] as const;

/** Whether two layers can lie on one grid. One that has not been created takes the scale of those that have. */
export function haveSameCells(a: PhaserLayer, b: PhaserLayer): boolean {
  const shownA = a.tilemapLayer;
  const shownB = b.tilemapLayer;
  const looksAlike = !shownA || !shownB || LOOKS.every((key) => shownA[key] === shownB[key]);
  return looksAlike && SHAPE.every((key) => a[key] === b[key]);
}

/** Where a tilemap's cells lie in the game's world. Cells are numbered as they are in the map's file. */
export interface Placement {
  readonly projection: Projection;
  /** Orthogonal cells follow the walls to the pixel, since bodies must clear those. Objects stay where they are. */
  readonly objectOffset: Point;
  /** The columns and rows that hold all of the layers. */
  readonly area: Rectangle;
  /** The lattice steps by which a layer's tiles are moved to their nearest cells. */
  shiftOf(layer: PhaserLayer): Point;
}

/** `layers` have cells of one shape, and `walls` is one of them. */
export function placeTilemap(
  tilemap: PhaserTilemap,
  layers: readonly PhaserLayer[],
  walls: PhaserLayer,
  subdivide?: number,
): Placement {
  const { x = 0, y = 0, tilemapLayer } = [walls, ...layers].find((layer) => layer.tilemapLayer) ?? {};
  const { x: left = x, y: top = y, scaleX = 1, scaleY = 1 } = tilemapLayer ?? {};
  // Takes the offsets that layers have in Phaser's data to the world.
  const toWorld = compose(translation(left, top), scaling(scaleX, scaleY), translation(-x, -y));

  const inFile = projectionOf(tilemap, walls, {});
  const { orientation, layout, tileWidth, tileHeight } = inFile;
  const offset = { x: walls.x ?? 0, y: walls.y ?? 0 };
  const isPlain = orientation === 'orthogonal';
  // Phaser adds the first chunk's column and row to a layer's offset as if the map were orthogonal, whatever it is.
  const column = CHUNK * Math.round(offset.x / tileWidth / CHUNK);
  const row = CHUNK * Math.round(offset.y / tileHeight / CHUNK);
  const first = isPlain ? inFile.shiftOf(offset) : inFile.latticeOfTile({ x: column, y: row });
  // The offset of a layer whose first tile lies on the lattice point `first`.
  const start = isPlain ? offset : { x: column * tileWidth, y: row * tileHeight };
  const toFirst = apply(withoutTranslation(inFile.toPixels), first.x, first.y);
  const back = { x: toFirst.x - start.x, y: toFirst.y - start.y };
  // Where Tiled moves the even rows or columns on, Phaser moves the odd ones back.
  const corner = translation(
    -back.x - (layout === 'hex-even-r' ? tileWidth / 2 : 0),
    -back.y - (layout === 'hex-even-q' ? tileHeight / 2 : 0),
  );
  const projection = projectionOf(tilemap, walls, { subdivide, placement: compose(toWorld, corner) });
  return {
    projection,
    objectOffset: isPlain ? back : ORIGIN,
    area: areaRound(layers.flatMap(cornersOf)),
    shiftOf,
  };

  /** Counts so many `steps` to a tile. */
  function shiftOf({ x = 0, y = 0, tilemapLayer }: PhaserLayer, steps = projection.subdivide): Point {
    const offset = tilemapLayer ? unapply(toWorld, tilemapLayer.x, tilemapLayer.y) : { x, y };
    const shift = projection.shiftOf({ x: offset.x - start.x, y: offset.y - start.y }, steps);
    return { x: first.x * steps + shift.x, y: first.y * steps + shift.y };
  }

  function cornersOf(layer: PhaserLayer): Point[] {
    const shift = shiftOf(layer, 1);
    // A shift may move the odd and even lines of hexagons differently, so each end needs one of both.
    const ends = ({ length }: readonly unknown[]): number[] => [0, Math.min(1, length - 1), length - 1];
    const tiles = ends(layer.data).flatMap((y) =>
      ends(layer.data[0]).map((x) => projection.latticeOfTile({ x, y })),
    );
    return tiles.map(({ x, y }) => projection.cellOf(x + shift.x, y + shift.y));
  }
}

function projectionOf(tilemap: PhaserTilemap, layer: PhaserLayer, options: ProjectionOptions): Projection {
  const orientation = ORIENTATIONS[tilemap.orientation as number] ?? tilemap.orientation;
  if (orientation === 'staggered') {
    throw new RangeError('fromPhaser does not read a staggered tilemap. Pass its Tiled JSON to loadTiled.');
  }
  const header = {
    orientation,
    // Phaser draws the first diamond of an isometric map at the left, as Tiled does when there is one row.
    width: 1,
    height: 1,
    tilewidth: layer.baseTileWidth ?? tilemap.tileWidth,
    tileheight: layer.baseTileHeight ?? tilemap.tileHeight,
    hexsidelength: layer.hexSideLength,
    staggeraxis: layer.staggerAxis,
    staggerindex: layer.staggerIndex,
  };
  // Unlike Tiled, Phaser does not round half a hexagon to whole pixels.
  return new Projection(new Fields(header, 'the tilemap'), { ...options, round: (pixels) => pixels });
}
