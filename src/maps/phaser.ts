import { checkOptions, isRecord, refuse } from '../grid/checks.js';
import { getOrAdd } from '../grid/get-or-add.js';
import { listNames, quote } from './errors.js';
import { gameMap } from './game-map.js';
import { objectsOf } from './phaser/objects.js';
import { haveSameCells, placeTilemap } from './phaser/placement.js';
import { Tiles } from './phaser/tiles.js';
import type { PhaserLayer, PhaserOptions, PhaserTile, PhaserTilemap } from './phaser/types.js';
import { buildGrid } from './tiled/build-grid.js';
import { Canvas, type Mark } from './tiled/canvas.js';
import { NO_EFFECT } from './tiled/effect.js';
import type { GameMap, Point } from './types.js';
import type { Tally } from './wall-sources.js';

const ALL_SIDES = 0b1111;

/**
 * Reads a Phaser tilemap as it is now, so call it once collisions are set and layers are placed. A colliding tile
 * is a wall, and one that collides on some sides cannot be entered from those. Objects are walls by their names and
 * properties, as in `loadTiled`. The grid's tiles are as there too, and pixels are the game's world coordinates.
 *
 * @example
 * ```js
 * tilemap.createLayer('Walls', tileset).setCollisionByProperty({ collides: true });
 * const { grid, cellAt, centerOf } = fromPhaser(tilemap);
 * ```
 */
export function fromPhaser(tilemap: PhaserTilemap, options: PhaserOptions = {}): GameMap {
  checkOptions(options, ['layers', 'costs', 'subdivide'], 'fromPhaser');
  if (!Array.isArray(tilemap?.layers) || !Number.isFinite(tilemap.tileWidth))
    refuse('tilemap', tilemap, "what Phaser's make.tilemap() gives, and not one of its layers or its JSON");
  const wanted = chooseLayers(tilemap, options.layers);
  const chosen = tilemap.layers.filter((layer) => wanted.includes(layer) && layer.data[0]?.length > 0);
  if (chosen.length === 0)
    throw new RangeError(
      'There is no layer with cells to read. The tilemap needs a tile layer, and so does the option "layers".',
    );
  const walls = chosen.find(collides) ?? chosen[0];
  const layers = chosen.filter((layer) => haveSameCells(layer, walls));
  const placement = placeTilemap(tilemap, layers, walls, options.subdivide);
  const { projection } = placement;
  const tiles = new Tiles(tilemap, projection, options.costs);

  // A backdrop, or other decoration with cells of its own, is left out.
  const matters = (tile: PhaserTile): boolean => tile.collides || ![0, 1].includes(tiles.costOf(tile.index));
  const misfit = chosen.find((layer) => !layers.includes(layer) && tilesOn(layer).some(matters));
  if (misfit) {
    throw new RangeError(
      `Layers ${quote(walls.name)} and ${quote(misfit.name)} differ in tile size, stagger, scale or scroll factor, so no ` +
        `grid fits both. Pass layers: [${quote(walls.name)}] or [${quote(misfit.name)}], with any others like it.`,
    );
  }

  const canvas = new Canvas(projection, placement.area, false);
  for (const layer of layers) paint(canvas, layer, placement.shiftOf(layer), tiles);
  const tallies = tilemap.layers.map((layer) => tallyOf(layer, layers.includes(layer) ? tiles : undefined));
  if (!tallies.some(({ isUsed }) => isUsed)) checkIsSetUp(tilemap, options);

  const objects = (tilemap.objects ?? []).flatMap((layer) =>
    objectsOf(layer, wanted.includes(layer), placement, tiles),
  );
  for (const { object, figures, isWall } of objects) {
    tallies.push({ name: object.layer, kind: 'objects', count: 1, isUsed: isWall });
    for (const figure of isWall ? figures : [])
      canvas.fill(canvas.raster.block(figure), canvas.markOf({ ...NO_EFFECT, wall: object.type }));
  }
  return gameMap(buildGrid(canvas), projection, objects, tallies);
}

/** Without `tiles`, the layer has not been read. */
function tallyOf(layer: PhaserLayer, tiles: Tiles | undefined): Tally {
  const all = tilesOn(layer);
  const walls = all.filter((tile) => tiles && (tile.collides || tiles.costOf(tile.index) === Infinity));
  return { name: layer.name, kind: 'tiles', count: walls.length || all.length, isUsed: walls.length > 0 };
}

/** A tilemap that gives no walls has most likely been read too early, unless the game says that it has none. */
function checkIsSetUp({ layers }: PhaserTilemap, { costs }: PhaserOptions): void {
  const saysNoWalls = isRecord(costs) && Object.keys(costs).length === 0;
  if (saysNoWalls || layers.some((layer) => collides(layer) || layer.collideIndexes?.includes(-1))) return;
  throw new RangeError(
    "No tile of the tilemap collides. Call Phaser's setCollision or setCollisionByProperty first. If no tile is " +
      'a wall, pass costs: {}, or to keep your costs, call setCollision(-1).',
  );
}

/** The tile and object layers that the option lists. */
function chooseLayers({ layers, objects = [] }: PhaserTilemap, option: PhaserOptions['layers']): object[] {
  const all: Pick<PhaserLayer, 'name' | 'tilemapLayer'>[] = [...layers, ...objects];
  if (option === undefined) return all;
  return [option].flat().flatMap((id) => {
    const found = all.filter(
      (layer, at) => id === layer.name || id === at || (id && id === layer.tilemapLayer),
    );
    return found.length > 0
      ? found
      : refuse(
          'Each of layers',
          id,
          `one of the tilemap's layers (${listNames(all.map(({ name }) => name))})`,
          'string',
        );
  });
}

/** Phaser's physics passes through an empty tile, even one that is marked as colliding. */
function isTile(tile: PhaserTile | null): tile is PhaserTile {
  return Boolean(tile) && tile!.index >= 0;
}

function tilesOn({ data }: PhaserLayer): PhaserTile[] {
  return data.flat().filter(isTile);
}

function collides(layer: PhaserLayer): boolean {
  return tilesOn(layer).some((tile) => tile.collides);
}

/** The directions from which a tile cannot be entered, as a mask. */
function closedSidesOf(tile: PhaserTile): number {
  if (!tile.collides) return 0;
  const { collideUp = true, collideRight = true, collideDown = true, collideLeft = true } = tile;
  return +collideUp | (+collideRight << 1) | (+collideDown << 2) | (+collideLeft << 3);
}

function paint(canvas: Canvas, layer: PhaserLayer, shift: Point, tiles: Tiles): void {
  const { orientation, tileWidth, tileHeight } = canvas.projection;
  const marks = new Map<number, Mark>();
  const markOf = (index: number, closed: number): Mark => {
    const type = tiles.kindOf(index)?.type ?? '';
    if (closed === ALL_SIDES) return canvas.markOf({ ...NO_EFFECT, wall: type });
    if (closed !== 0 && orientation === 'hexagonal') {
      throw new RangeError(
        `Tile ${index} of layer ${quote(layer.name)} collides on only some of four sides, and a hexagonal tile has ` +
          'six. Make it collide on all or none, and close single sides with grid.blockEdge.',
      );
    }
    return canvas.markOf({ ...NO_EFFECT, terrain: type, cost: tiles.costOf(index), closed });
  };

  for (const [y, row] of layer.data.entries()) {
    for (const [x, tile] of row.entries()) {
      if (!isTile(tile)) continue;
      const closed = closedSidesOf(tile);
      const key = tile.index * (ALL_SIDES + 1) + closed;
      const mark = getOrAdd(marks, key, () => markOf(tile.index, closed));
      // Arcade physics takes a large tile to reach right and down from its cell.
      const { width = 0, height = 0 } = closed === ALL_SIDES && orientation === 'orthogonal' ? tile : {};
      for (let down = 0; down < Math.max(1, Math.round(height / tileHeight)); down++) {
        for (let right = 0; right < Math.max(1, Math.round(width / tileWidth)); right++)
          canvas.putTile({ x: x + right, y: y + down }, shift, mark);
      }
    }
  }
}
