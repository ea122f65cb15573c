import type { Cell, Rectangle } from '../../grid/types.js';
import { Fields } from '../fields.js';
import type { Cells } from '../game-map.js';
import { Projection } from '../tiled/projection.js';
import type { Point } from '../types.js';
import type { PhaserLayer, PhaserTilemap } from './types.js';

/** By Phaser's numbers for them. */
const ORIENTATIONS = ['orthogonal', 'isometric', 'staggered', 'hexagonal'];
const SHAPE = ['baseTileWidth', 'baseTileHeight', 'staggerAxis', 'staggerIndex'] as const;
const LOOKS = ['scaleX', 'scaleY', 'scrollFactorX', 'scrollFactorY'] as const;

/** Whether two layers can lie on one grid. One that has not been created takes the scale of those that have. */
export function haveSameCells(a: PhaserLayer, b: PhaserLayer): boolean {
  const [shownA, shownB] = [a.tilemapLayer, b.tilemapLayer];
  const looksAlike = !shownA || !shownB || LOOKS.every((key) => shownA[key] === shownB[key]);
  return looksAlike && SHAPE.every((key) => a[key] === b[key]);
}

/** Where a tilemap's cells lie in the game's world. Cells are numbered as they are in the map's file. */
export class Placement implements Cells {
  /** In the map's own pixels, in which its objects are placed. */
  readonly projection: Projection;
  /** How far the cells lie from the file's, in those pixels: they follow the walls, which bodies must clear. */
  readonly nudge: Point = { x: 0, y: 0 };
  /** At twice the size, because Tiled rounds half a hexagon to whole pixels and Phaser does not. */
  private readonly doubled: Projection;
  private readonly scale: Point;
  /** Where the game has moved the map's corner to. */
  private readonly corner: Point;
  /** Where the corner of `doubled` lies in the world. */
  private readonly origin: Point;

  /** `layers` have cells of one shape, and `walls` is one of them. */
  constructor(tilemap: PhaserTilemap, layers: readonly PhaserLayer[], walls: PhaserLayer) {
    this.projection = projectionOf(tilemap, walls, 1);
    this.doubled = projectionOf(tilemap, walls, 2);
    const { x = 0, y = 0, tilemapLayer } = layers.find((layer) => layer.tilemapLayer) ?? {};
    const { x: left = 0, y: top = 0, scaleX = 1, scaleY = 1 } = tilemapLayer ?? {};
    this.scale = { x: scaleX, y: scaleY };
    this.corner = { x: left - x * scaleX, y: top - y * scaleY };

    const { orientation, layout, tileWidth, tileHeight } = this.projection;
    if (orientation === 'orthogonal') {
      const [offset, shift] = [this.offsetOf(walls), this.shiftOf(walls)];
      this.nudge = { x: offset.x - shift.x * tileWidth, y: offset.y - shift.y * tileHeight };
    }
    // Where Tiled moves the even rows or columns on, Phaser moves the odd ones back.
    const back = {
      x: layout === 'hex-even-r' ? tileWidth / 2 : 0,
      y: layout === 'hex-even-q' ? tileHeight / 2 : 0,
    };
    this.origin = {
      x: this.corner.x + (this.nudge.x - back.x) * scaleX,
      y: this.corner.y + (this.nudge.y - back.y) * scaleY,
    };
  }

  /** The lattice steps by which a layer's tiles are moved to their nearest cells. */
  shiftOf(layer: PhaserLayer): Point {
    const { x, y } = this.offsetOf(layer);
    return this.doubled.shiftOf({ x: 2 * (x - this.nudge.x), y: 2 * (y - this.nudge.y) });
  }

  /** The columns and rows that hold all of some layers. */
  areaOf(layers: readonly PhaserLayer[]): Rectangle {
    const { projection } = this;
    const cells = layers.flatMap((layer) => {
      const shift = this.shiftOf(layer);
      // A shift may move the odd and even lines of hexagons differently, so each end needs one of both.
      const ends = ({ length }: readonly unknown[]): number[] => [0, Math.min(1, length - 1), length - 1];
      return ends(layer.data).flatMap((y) =>
        ends(layer.data[0]).map((x) => {
          const [u, v] = [projection.uOfTile(x, y) + shift.x, projection.vOfTile(x, y) + shift.y];
          return { x: projection.xOf(u, v), y: projection.yOf(u, v) };
        }),
      );
    });
    const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) - x + 1, height: Math.max(...ys) - y + 1 };
  }

  cellAt({ x, y }: Point): Cell {
    const { origin, scale } = this;
    return this.doubled.cellAt({ x: (2 * (x - origin.x)) / scale.x, y: (2 * (y - origin.y)) / scale.y });
  }

  centerOf(cell: Cell): Point {
    const { origin, scale } = this;
    const { x, y } = this.doubled.centerOf(cell);
    return { x: origin.x + (x / 2) * scale.x, y: origin.y + (y / 2) * scale.y };
  }

  private offsetOf({ x = 0, y = 0, tilemapLayer }: PhaserLayer): Point {
    const { corner, scale } = this;
    if (!tilemapLayer) return { x, y };
    return { x: (tilemapLayer.x - corner.x) / scale.x, y: (tilemapLayer.y - corner.y) / scale.y };
  }
}

function projectionOf(tilemap: PhaserTilemap, layer: PhaserLayer, zoom: number): Projection {
  const orientation = ORIENTATIONS[tilemap.orientation as number] ?? tilemap.orientation;
  if (orientation === 'staggered') {
    throw new RangeError('fromPhaser does not read a staggered tilemap. Pass its Tiled JSON to loadTiled.');
  }
  const header = {
    orientation,
    // Phaser draws the first diamond of an isometric map at the left, as Tiled does when there is one row.
    width: 1,
    height: 1,
    tilewidth: zoom * (layer.baseTileWidth ?? tilemap.tileWidth),
    tileheight: zoom * (layer.baseTileHeight ?? tilemap.tileHeight),
    hexsidelength: zoom * (layer.hexSideLength ?? 0),
    staggeraxis: layer.staggerAxis,
    staggerindex: layer.staggerIndex,
  };
  return new Projection(new Fields(header, 'the tilemap'), false);
}
