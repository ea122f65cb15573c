import type { Cell } from '../../grid/types.js';
import { checkLimit, quote } from '../errors.js';
import type { Point } from '../types.js';
import { bearsOnMovement, mayBlock } from './effect.js';
import { type Layer, MOST_KINDS_OF_TILE } from './layers.js';
import type { Judged } from './conventions.js';
import { merged } from '../fields.js';
import { type PlacedObject, placeObject } from './placed-object.js';
import { anyBlocks, type Brush, brushOf, type Finding, stampsOf, type Studio } from './stamps.js';
import { Templates } from './templates.js';
import { type Chunk, decodeChunk, unpackerOf } from './tile-data.js';
import { type TileKind, WITHOUT_FLIPS } from './tileset.js';

const RECENT_BRUSHES = 4096;

interface JudgedObject {
  placed: PlacedObject;
  tile: TileKind | undefined;
  judged: Judged;
  /** Its path, or `''`. */
  template: string;
}

/** Lays the layers of a map on its canvas, and gathers its objects. */
export class Painter {
  readonly objects: PlacedObject[] = [];
  /** The cells of the objects that are not walls, which is where a game is played. */
  readonly standing: Cell[] = [];
  /** Those of them that are players or enemies. */
  readonly movers: Cell[] = [];
  readonly templates = new Templates();
  readonly findings: Finding[] = [];
  private readonly studio: Studio;
  private brushCount = 0;

  constructor(studio: Studio) {
    this.studio = studio;
  }

  async paint(layer: Layer): Promise<void> {
    if (layer.chunks.length > 0) await this.paintTiles(layer);
    if (layer.type === 'objectgroup')
      for (const each of await this.judgeObjects(layer)) this.paintObject(each, layer);
  }

  private async paintTiles(layer: Layer): Promise<void> {
    const shift = this.studio.canvas.projection.shiftOf(layer.offset);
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
        const brush = brushOf(this.studio, gids[at], await this.studio.library.tile(gids[at]), layer);
        brushes.set(brush.gid, brush);
        this.findings.push(brush.finding);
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
    const { canvas } = this.studio;
    const { projection } = canvas;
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
      for (const { coverage, mark } of brush.stamps) canvas.fill(coverage, u, v, mark);
    }
    return gids.length;
  }

  /** All come before any is painted, since the layer's name may speak for none of them. */
  private async judgeObjects(layer: Layer): Promise<JudgedObject[]> {
    const { canvas, conventions, library } = this.studio;
    const { label } = layer.fields;
    const inherited = conventions.judge({ label, layer, type: '', properties: layer.properties });
    const objects: JudgedObject[] = [];
    for (const fields of layer.fields.list('objects', `an object on ${label}`)) {
      const resolved = await this.templates.resolve(library, fields, bearsOnMovement(inherited.effect));
      const { tile } = resolved;
      const placed = placeObject(resolved, layer, canvas.projection);
      const { object, owners, tileShapes } = placed;
      canvas.budget.spend((object.points?.length ?? 0) + tileShapes.length);
      const judged = conventions.judge({
        label: `object ${quote(object.name)} on ${label}`,
        layer,
        name: object.name,
        type: object.type,
        gid: resolved.object.gid,
        hasShapes: tileShapes.length > 0,
        isPoint: !object.points,
        properties: owners,
        terrainOwners: tile || !object.points ? layer.properties.length : undefined,
      });
      objects.push({ placed, tile, judged, template: fields.text('template', '') });
    }
    return objects;
  }

  private paintObject({ placed, tile, judged, template }: JudgedObject, layer: Layer): void {
    const { canvas, rules } = this.studio;
    const { raster, geometry, projection } = canvas;
    const { object, owners, whole, tileShapes } = placed;
    const { name, type, cell } = object;
    const hasShapes = tileShapes.length > 0;
    const solid = judged.blocks ?? (mayBlock(judged.effect) && !rules.markedLayers.has(layer));
    const effect = { ...judged.effect, wall: solid ? type : undefined, claims: [], claimant: '' };
    // A tile's collision shapes say where it is solid, better than the box round its image does.
    if ((canvas.keepsPieces || bearsOnMovement(effect)) && !(solid && hasShapes)) {
      const mark = canvas.markOf(effect, () => ({
        layer: layer.name,
        name,
        type,
        properties: merged(owners),
      }));
      canvas.fill(solid ? raster.block(whole) : raster.cover(whole), 0, 0, mark);
      // A point covers nothing, but one whose class is solid stands for a thing on its cell.
      const { x, y } = projection.latticeOf(cell);
      if (!object.points && rules.adds(type)) canvas.put(x, y, mark);
    }
    const stamps = tile ? stampsOf(this.studio, tile, type, judged.blocks, tileShapes, raster) : [];
    for (const { coverage, mark } of stamps) canvas.fill(coverage, 0, 0, mark);

    const shapesBlock = anyBlocks(stamps);
    this.objects.push(placed);
    this.findings.push({ ...judged, effect, layer, hasShapes, shapesBlock });
    if (template !== '') this.templates.note(template, shapesBlock || solid || judged.blocks);
    if (solid || shapesBlock || !geometry.holds(cell)) return;
    this.standing.push(cell);
    if ([name, type].map(rules.meaningOf).includes('mover')) this.movers.push(cell);
  }
}
