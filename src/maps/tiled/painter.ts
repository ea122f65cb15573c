import type { Cell } from '../../grid/types.js';
import { checkLimit, quote } from '../errors.js';
import type { Point } from '../types.js';
import { bearsOnMovement, mayBlock } from './effect.js';
import { type Layer, MOST_KINDS_OF_TILE } from './layers.js';
import type { ResolvedObject } from './library.js';
import { merged } from '../fields.js';
import { hasOutline } from '../pixels/shapes.js';
import { type PlacedObject, placeObject } from './placed-object.js';
import { type Brush, brushOf, stampsOf, type Studio } from './stamps.js';
import { Templates } from './templates.js';
import { type Chunk, decodeChunk, unpackerOf } from './tile-data.js';
import { WITHOUT_FLIPS } from './tileset.js';

const RECENT_BRUSHES = 4096;

/** Lays the layers of a map on its canvas, and gathers its objects. */
export class Painter {
  readonly objects: PlacedObject[] = [];
  /** The cells of the objects that are not walls, which is where a game is played. */
  readonly standing: Cell[] = [];
  /** Those of them that are players or enemies. */
  readonly movers: Cell[] = [];
  readonly templates: Templates;
  private readonly studio: Studio;
  private brushCount = 0;

  constructor(studio: Studio) {
    this.studio = studio;
    this.templates = new Templates(studio.library, studio.rules);
  }

  async paint(layer: Layer): Promise<void> {
    const needsTemplates = this.studio.conventions.bearsOnContents(layer);
    if (layer.chunks.length > 0) await this.paintTiles(layer);
    if (layer.type !== 'objectgroup') return;
    for (const fields of layer.fields.list('objects', `an object on ${layer.fields.label}`)) {
      const template = fields.has('template') ? fields.text('template') : undefined;
      const useTemplate =
        needsTemplates || template === undefined || (await this.templates.canRead(template));
      const blocks = this.paintObject(
        await this.studio.library.object(fields, useTemplate),
        layer,
        useTemplate,
      );
      if (template !== undefined) this.templates.note(template, blocks);
    }
  }

  private async paintTiles(layer: Layer): Promise<void> {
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
        brushes.set(
          gids[at],
          brushOf(this.studio, gids[at], await this.studio.library.tile(gids[at]), layer),
        );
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
      const u = projection.uOfTile(x, y) * projection.subdivide + shift.x;
      const v = projection.vOfTile(x, y) * projection.subdivide + shift.y;
      canvas.putTile(u, v, brush.mark);
      const { stamps } = brush;
      for (let each = 0; each < stamps.length; each++)
        canvas.fill(stamps[each].coverage, u, v, stamps[each].mark);
    }
    return gids.length;
  }

  /** Gives whether the object blocks, if the map says. Without `complete`, its template is missing. */
  private paintObject(resolved: ResolvedObject, layer: Layer, complete: boolean): boolean | undefined {
    const { canvas, conventions, rules, projection, marksAllObjects } = this.studio;
    const { raster, geometry } = canvas;
    const placed = placeObject(resolved, layer, projection);
    const { object, owners, whole, tileShapes } = placed;
    const { name, type, cell } = object;
    const hasShapes = tileShapes.length > 0;
    canvas.budget.spend(whole.shape.points.length);
    this.objects.push(placed);

    const form = resolved.tile ? 'picture' : hasOutline(whole.shape) ? 'shape' : 'point';
    const { effect, blocks } = conventions.judge({
      label: `object ${quote(name)} on ${layer.fields.label}`,
      form,
      layer,
      name,
      type,
      gid: resolved.object.gid,
      hasShapes,
      properties: owners,
      terrainOwners: form === 'shape' ? undefined : layer.properties.length,
    });
    const mark =
      marksAllObjects || bearsOnMovement(effect)
        ? canvas.markOf(effect, () => ({ layer: layer.name, name, type, properties: merged(owners) }))
        : undefined;
    // A tile's collision shapes say where it is solid, better than the box round its image does.
    const solid = mayBlock(effect);
    if (mark && !(solid && hasShapes)) {
      const coverage = solid ? raster.block(whole) : raster.cover(whole);
      canvas.fill(coverage, 0, 0, mark);
    }
    // A point covers nothing, but one whose class is solid stands for a thing on its cell.
    if (mark && form === 'point' && (effect.claims.length > 0 || rules.adds(type))) {
      const { x, y } = projection.latticeOf(cell);
      canvas.put(x, y, mark);
    }
    const owner = { type, blocks, mark: solid ? mark : undefined };
    const stamps = resolved.tile ? stampsOf(this.studio, resolved.tile, owner, tileShapes, raster) : [];
    for (const stamp of stamps) canvas.fill(stamp.coverage, 0, 0, stamp.mark);

    const walls = solid || stamps.some(({ mark }) => mayBlock(mark.effect));
    if (!walls && geometry.contains(cell.x, cell.y)) {
      this.standing.push(cell);
      if (rules.signs.isMover(name, type)) this.movers.push(cell);
    }
    return walls && complete ? true : blocks;
  }
}
