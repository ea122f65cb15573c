import { checkLimit, quote } from '../errors.js';
import { UnreadFile } from '../external-files.js';
import type { Fields } from '../fields.js';
import type { Point } from '../types.js';
import type { Canvas, Mark } from './canvas.js';
import { bearsOnMovement, type Conventions } from './conventions.js';
import { type Layer, MOST_KINDS_OF_TILE } from './layers.js';
import type { Library, ResolvedObject } from './library.js';
import { compose, type Matrix, withoutTranslation } from './matrix.js';
import { merged, placementOf } from './objects.js';
import { PlacedObject } from './placed-object.js';
import type { Projection } from './projection.js';
import type { Coverage, Raster } from './raster.js';
import { type Chunk, decodeChunk, unpackerOf } from './tile-data.js';
import { type TileKind, WITHOUT_FLIPS } from './tileset.js';

const RECENT_BRUSHES = 4096;

interface Stamp {
  coverage: Coverage;
  mark: Mark;
}

/** What one gid does on one layer: a mark on its own cell, and its collision shapes round that. */
interface Brush {
  gid: number;
  mark: Mark;
  stamps: readonly Stamp[];
}

export interface Studio {
  canvas: Canvas;
  conventions: Conventions;
  library: Library;
  projection: Projection;
  /** Every object counts, since a `cost` function may ask about it. */
  marksAllObjects: boolean;
}

/** Lays the layers of a map on its canvas, and gathers its objects. */
export class Painter {
  readonly objects: PlacedObject[] = [];
  readonly warnings = new Set<string>();
  private readonly studio: Studio;
  private brushCount = 0;

  constructor(studio: Studio) {
    this.studio = studio;
  }

  async paint(layer: Layer): Promise<void> {
    const wall = this.studio.conventions.isWallLayer(layer);
    if (layer.chunks.length > 0) await this.paintTiles(layer, wall);
    if (layer.type !== 'objectgroup') return;
    const needsTemplates = wall || this.studio.conventions.shapesTerrain(layer);
    for (const fields of layer.fields.list('objects', `an object on ${layer.fields.label}`)) {
      const useTemplate = needsTemplates || !fields.has('template') || (await this.canReadTemplate(fields));
      this.paintObject(await this.studio.library.object(fields, useTemplate), layer, wall);
    }
  }

  private async paintTiles(layer: Layer, wall: boolean): Promise<void> {
    const shift = this.studio.projection.shiftOf(layer.offset);
    const brushes = new Map<number, Brush>();
    // Small layers get a small table: a map may have thousands of them.
    const { width, height } = layer.chunks[0];
    const recent = new Array<Brush | undefined>(
      width * height * layer.chunks.length > 64 ? RECENT_BRUSHES : 1,
    );
    const unpack = await unpackerOf(layer.fields);
    for (const chunk of layer.chunks) {
      const gids = decodeChunk(layer.fields, chunk, unpack);
      for (let at = 0; (at = this.paintKnown(gids, at, chunk, shift, brushes, recent)) < gids.length;) {
        checkLimit(++this.brushCount, MOST_KINDS_OF_TILE, 'different tiles');
        brushes.set(gids[at], this.brushOf(gids[at], await this.studio.library.tile(gids[at]), layer, wall));
      }
    }
  }

  /** Paints from `start` until a gid that has no brush yet, since making one may have to wait for a file. */
  private paintKnown(
    gids: Int32Array,
    start: number,
    chunk: Chunk,
    shift: Point,
    brushes: Map<number, Brush>,
    recent: (Brush | undefined)[],
  ): number {
    const { canvas, projection } = this.studio;
    const right = chunk.x + chunk.width;
    let x = chunk.x + (start % chunk.width);
    let y = chunk.y + Math.floor(start / chunk.width);
    for (let at = start; at < gids.length; at++, x++) {
      if (x === right) {
        x = chunk.x;
        y++;
      }
      const gid = gids[at];
      if ((gid & WITHOUT_FLIPS) === 0) continue;
      const slot = (gid ^ (gid >>> 20)) & (recent.length - 1);
      let brush = recent[slot];
      if (brush === undefined || brush.gid !== gid) brush = recent[slot] = brushes.get(gid);
      if (brush === undefined) return at;
      const u = projection.uOfTile(x, y) + shift.x;
      const v = projection.vOfTile(x, y) + shift.y;
      canvas.put(u, v, brush.mark);
      const { stamps } = brush;
      for (let each = 0; each < stamps.length; each++)
        canvas.fill(stamps[each].coverage, u, v, stamps[each].mark);
    }
    return gids.length;
  }

  private brushOf(gid: number, tile: TileKind, layer: Layer, wall: boolean): Brush {
    const { canvas, conventions, projection } = this.studio;
    const { id, type, tileset } = tile;
    const properties = [...layer.properties, tileset.properties, tile.properties];
    const effect = conventions.effectOf({
      label: labelOf(tile),
      type,
      tiled: true,
      wall: wall || conventions.isWallTile(gid),
      properties,
    });
    const mark = canvas.markOf(effect, () => {
      return {
        layer: layer.name,
        type,
        properties: merged(properties),
        gid: gid & WITHOUT_FLIPS,
        id,
        tileset: tileset.name,
      };
    });
    if (tile.shapes.length === 0) return { gid, mark, stamps: [] };
    const toLattice = compose(withoutTranslation(projection.toLattice), tileset.onCell(tile, gid));
    return { gid, mark, stamps: this.stampsOf(tile, type, toLattice, canvas.tileRaster) };
  }

  /** `toLattice` starts from the pixels of the tile's image. With `mark`, every shape leaves that one. */
  private stampsOf(tile: TileKind, type: string, toLattice: Matrix, raster: Raster, mark?: Mark): Stamp[] {
    const { canvas, conventions } = this.studio;
    const space = tile.tileset.shapeSpace(tile);
    const subject = {
      label: `a shape of ${labelOf(tile)}`,
      type,
      tiled: false,
      wall: conventions.shapesAreWalls,
    };
    return tile.shapes.flatMap((shape) => {
      canvas.budget.spend(32);
      const effect = conventions.effectOf({ ...subject, properties: [shape.properties] });
      if (mark === undefined && !bearsOnMovement(effect)) return [];
      const coverage = raster.cover(shape, compose(toLattice, placementOf(shape, space)));
      return coverage.spans.length + coverage.cuts.length > 0
        ? { coverage, mark: mark ?? canvas.markOf(effect) }
        : [];
    });
  }

  /** A missing template is no reason to refuse a map, unless its layer makes walls or terrain. */
  private async canReadTemplate(fields: Fields): Promise<boolean> {
    try {
      await this.studio.library.template(fields.text('template'));
      return true;
    } catch (error) {
      if (!(error instanceof UnreadFile)) throw error;
      this.warnings.add(error.message);
      return false;
    }
  }

  private paintObject(resolved: ResolvedObject, layer: Layer, wall: boolean): void {
    const { canvas, conventions, projection, marksAllObjects } = this.studio;
    const placed = new PlacedObject(resolved, layer, projection, canvas.raster.window);
    const { object, owners, shape, toLattice, image } = placed;
    const { name, type } = object;
    canvas.budget.spend(shape.points.length);
    this.objects.push(placed);

    const label = `object ${quote(name)} on ${layer.fields.label}`;
    const effect = conventions.effectOf({
      label,
      type,
      tiled: false,
      wall: wall || conventions.isWallTile(resolved.object.gid),
      properties: owners,
    });
    const mark =
      marksAllObjects || bearsOnMovement(effect)
        ? canvas.markOf(effect, () => ({ layer: layer.name, name, type, properties: placed.properties() }))
        : undefined;
    // A tile's collision shapes say where it is solid, better than the box round its image does.
    const solid = image !== undefined && effect.wall !== undefined;
    if (mark && !solid) canvas.fill(canvas.raster.cover(shape, toLattice), 0, 0, mark);
    if (image === undefined) return;
    for (const stamp of this.stampsOf(
      image.tile,
      type,
      image.toLattice,
      canvas.raster,
      solid ? mark : undefined,
    )) {
      canvas.fill(stamp.coverage, 0, 0, stamp.mark);
    }
  }
}

function labelOf({ id, tileset }: TileKind): string {
  return `tile ${id} of tileset ${quote(tileset.name)}`;
}
