import { quote } from '../errors.js';
import { merged } from '../fields.js';
import { compose, translation } from '../pixels/matrix.js';
import type { Coverage, Raster } from '../pixels/raster.js';
import { boxOf, type Figure } from '../pixels/shapes.js';
import type { TilePiece } from '../types.js';
import type { Canvas, Mark } from './canvas.js';
import type { Conventions, Finding } from './conventions.js';
import { bearsOnMovement } from './effect.js';
import type { Layer } from './layers.js';
import type { Library } from './library.js';
import type { TiledObject } from './objects.js';
import { type TileKind, WITHOUT_FLIPS } from './tileset.js';
import type { WallRules } from './wall-rules.js';

/** In pixels. An image that reaches just to the middle of a cell does not cover it. */
const INSET = 1 / 64;

/** What one reading of a map works with. */
export interface Studio {
  canvas: Canvas;
  conventions: Conventions;
  rules: WallRules;
  library: Library;
  layers: readonly Layer[];
}

interface Stamp {
  coverage: Coverage;
  mark: Mark;
}

/** What one gid does on one layer: a mark on its own cell, and others round that. */
export interface Brush {
  mark: Mark;
  stamps: readonly Stamp[];
  finding: Finding;
}

export function brushOf(studio: Studio, gid: number, tile: TileKind, layer: Layer): Brush {
  const { canvas, conventions } = studio;
  const { id, type, tileset } = tile;
  const properties = [...layer.properties, tileset.properties, tile.properties];
  const hasShapes = tile.shapes.length > 0;
  const footing = conventions.footingOf(layer);
  const finding = conventions.judge(
    { label: labelOf(tile), layer, type, gid, hasShapes, footing, properties },
    0,
  );
  const { effect } = finding;
  const piece = (): TilePiece => ({
    layer: layer.name,
    type,
    properties: merged(properties),
    gid: gid & WITHOUT_FLIPS,
    id,
    tileset: tileset.name,
  });
  const image = tileset.onCell(tile, gid);
  const stamps = stampsOf(studio, tile, finding, tileset.figuresOf(tile, image), canvas.tileRaster);
  const large = tileset.isLarge(tile);
  // Collision shapes say where a tile of several cells is solid, better than the box round its image does.
  const byShapes = finding.hasSolidShape && (large || canvas.projection.subdivide > 1);
  const mark = canvas.markOf(byShapes ? { ...effect, wall: undefined } : effect, piece);
  if (large) {
    const shape = boxOf(tile.width - 2 * INSET, tile.height - 2 * INSET);
    const placement = compose(image, translation(INSET, INSET));
    stamps.unshift({ coverage: canvas.tileRaster.cover({ shape, placement }), mark });
  }
  return { mark, stamps, finding };
}

/** What a tile's collision shapes do. `owner` is the tile or the object that has them. */
export function stampsOf(
  { canvas, conventions, rules }: Studio,
  tile: TileKind,
  owner: Finding,
  figures: readonly Figure<TiledObject>[],
  raster: Raster,
): Stamp[] {
  const label = `a shape of ${labelOf(tile)}`;
  const { type, layer } = owner.subject;
  const solid = owner.blocks ?? rules.conventional;
  return figures.flatMap((figure) => {
    canvas.spend(32);
    const { shape } = figure;
    const judged = conventions.judge({ ...shape, label, solid, properties: [shape.properties] }, 1);
    if (judged.blocks) {
      owner.hasSolidShape = true;
      rules.markedLayers.add(layer!);
    }
    const effect = {
      ...judged.effect,
      wall: judged.blocks ? type : undefined,
      terrain: judged.effect.cost > 0 ? type : '',
    };
    if (!bearsOnMovement(effect)) return [];
    return {
      coverage: judged.blocks ? raster.block(figure) : raster.cover(figure),
      mark: canvas.markOf(effect),
    };
  });
}

function labelOf({ id, tileset }: TileKind): string {
  return `tile ${id} of tileset ${quote(tileset.name)}`;
}
