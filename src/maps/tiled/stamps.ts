import { quote } from '../errors.js';
import type { TilePiece } from '../types.js';
import type { Canvas, Mark } from './canvas.js';
import type { Conventions } from './conventions.js';
import { bearsOnMovement, mayBlock } from './effect.js';
import type { Layer } from './layers.js';
import type { Library } from './library.js';
import { compose, translation } from '../pixels/matrix.js';
import { merged } from '../fields.js';
import { boxOf, type Figure } from '../pixels/shapes.js';
import type { TiledObject } from './objects.js';
import type { Projection } from '../pixels/projection.js';
import type { Coverage, Raster } from '../pixels/raster.js';
import { type TileKind, WITHOUT_FLIPS } from './tileset.js';
import type { WallRules } from './wall-rules.js';

/** In pixels. An image that reaches just to the middle of a cell does not cover it. */
const INSET = 1 / 64;

export interface Studio {
  canvas: Canvas;
  conventions: Conventions;
  rules: WallRules;
  library: Library;
  projection: Projection;
  /** Every object counts, since a `cost` function may ask about it. */
  marksAllObjects: boolean;
}

interface Stamp {
  coverage: Coverage;
  mark: Mark;
}

/** What one gid does on one layer: a mark on its own cell, and others round that. */
export interface Brush {
  gid: number;
  mark: Mark;
  stamps: readonly Stamp[];
}

/** The tile or the object that collision shapes belong to. */
interface Owner {
  type: string;
  blocks: boolean | undefined;
  /** If it is a wall, the mark that its shapes leave. */
  mark: Mark | undefined;
}

export function brushOf(studio: Studio, gid: number, tile: TileKind, layer: Layer): Brush {
  const { canvas, conventions, projection } = studio;
  const { id, type, tileset } = tile;
  const properties = [...layer.properties, tileset.properties, tile.properties];
  const hasShapes = tile.shapes.length > 0;
  const footing = conventions.footingOf(layer);
  const subject = { label: labelOf(tile), layer, type, gid, hasShapes, footing, properties };
  const { effect, blocks } = conventions.judge({ ...subject, form: 'picture' });
  const piece = (): TilePiece => ({
    layer: layer.name,
    type,
    properties: merged(properties),
    gid: gid & WITHOUT_FLIPS,
    id,
    tileset: tileset.name,
  });
  const large = tileset.isLarge(tile);
  if (!large && !hasShapes) return { gid, mark: canvas.markOf(effect, piece), stamps: [] };

  // Collision shapes say where a tile of several cells is solid, better than the box round its image does.
  const byShapes = (large || projection.subdivide > 1) && hasShapes && mayBlock(effect);
  const mark = canvas.markOf(byShapes ? { ...effect, wall: undefined, claims: [] } : effect, piece);
  const image = tileset.onCell(tile, gid);
  const owner = { type, blocks, mark: byShapes ? canvas.markOf(effect) : undefined };
  const stamps = stampsOf(studio, tile, owner, tileset.figuresOf(tile, image), canvas.tileRaster);
  if (!large) return { gid, mark, stamps };
  const shape = boxOf(tile.width - 2 * INSET, tile.height - 2 * INSET);
  const coverage = canvas.tileRaster.cover({ shape, placement: compose(image, translation(INSET, INSET)) });
  return { gid, mark, stamps: [{ coverage, mark }, ...stamps] };
}

/** What a tile's collision shapes do. */
export function stampsOf(
  { canvas, conventions, rules }: Studio,
  tile: TileKind,
  owner: Owner,
  figures: readonly Figure<TiledObject>[],
  raster: Raster,
): Stamp[] {
  const label = `a shape of ${labelOf(tile)}`;
  const solid = owner.mark !== undefined || (rules.conventional && owner.blocks !== false);
  return figures.flatMap((figure) => {
    canvas.budget.spend(32);
    const { name, type, properties } = figure.shape;
    const judged = conventions.judge({ label, form: 'shape', name, type, solid, properties: [properties] });
    const wall = judged.blocks ? owner.type : undefined;
    const effect = {
      ...judged.effect,
      wall,
      claims: [],
      claimant: '',
      terrain: judged.effect.cost > 0 ? owner.type : '',
    };
    if (!bearsOnMovement(effect)) return [];
    const coverage = judged.blocks ? raster.block(figure) : raster.cover(figure);
    if (coverage.spans.length + coverage.cuts.length === 0) return [];
    return {
      coverage,
      mark: judged.blocks && owner.mark?.effect.wall !== undefined ? owner.mark : canvas.markOf(effect),
    };
  });
}

function labelOf({ id, tileset }: TileKind): string {
  return `tile ${id} of tileset ${quote(tileset.name)}`;
}
