import { checkLimit, quote } from '../errors.js';
import { merged } from '../fields.js';
import { unpackerOf } from './decompress.js';
import { bearsOnMovement, mayBlock } from './effect.js';
import { type Layer, MOST_KINDS_OF_TILE } from './layers.js';
import type { ResolvedObject } from './library.js';
import { type PlacedObject, placeObject } from './placed-object.js';
import { type Brush, brushOf, stampsOf, type Studio } from './stamps.js';
import { Templates } from './templates.js';
import { decodeChunk } from './tile-data.js';
import { WITHOUT_FLIPS } from './tileset.js';

/** What is gathered while a map is painted. */
export interface Painting {
  objects: PlacedObject[];
  /** The cells of the objects that are not walls, which is where a game is played. */
  standing: Set<number>;
  /** Those of them that are players or enemies. */
  movers: Set<number>;
  templates: Templates;
}

/** Lays the layers of a map on its canvas, and gathers its objects. */
export async function paintMap(studio: Studio): Promise<Painting> {
  const { canvas, conventions, library, rules, layers } = studio;
  const { raster, geometry, projection } = canvas;
  const objects: PlacedObject[] = [];
  const standing = new Set<number>();
  const movers = new Set<number>();
  const templates = new Templates();
  let brushCount = 0;
  for (const layer of layers) if (layer.kind !== 'group') await paintLayer(layer);
  return { objects, standing, movers, templates };

  async function paintLayer(layer: Layer): Promise<void> {
    const { fields, properties } = layer;
    // Judged with nothing on it, even an empty layer is listed.
    const { effect } = conventions.judge({ label: fields.label, layer, type: '', properties }, 0);
    if (layer.chunks.length > 0) await paintTiles(layer);
    // All objects are judged before any is painted, since the layer's name may speak for none of them.
    const paints = [];
    for (const entry of fields.list('objects', `an object on ${fields.label}`)) {
      const resolved = await templates.resolve(library, entry, bearsOnMovement(effect));
      paints.push(judgeObject(resolved, layer, entry.text('template', '')));
    }
    for (const paint of paints) paint();
  }

  async function paintTiles(layer: Layer): Promise<void> {
    const shift = projection.shiftOf(layer.offset);
    const brushes = new Map<number, Brush>();
    const unpack = await unpackerOf(layer.fields);
    for (const chunk of layer.chunks) {
      const gids = decodeChunk(layer.fields, chunk, unpack);
      for (let at = 0; at < gids.length; at++) {
        const gid = gids[at];
        if ((gid & WITHOUT_FLIPS) === 0) continue;
        let brush = brushes.get(gid);
        if (brush === undefined) {
          checkLimit(++brushCount, MOST_KINDS_OF_TILE, 'different tiles');
          brush = brushOf(studio, gid, await library.tile(gid), layer);
          brushes.set(gid, brush);
        }
        brush.finding.count++;
        const tile = { x: chunk.x + (at % chunk.width), y: chunk.y + Math.floor(at / chunk.width) };
        const first = canvas.putTile(tile, shift, brush.mark);
        for (const { coverage, mark } of brush.stamps) canvas.fill(coverage, mark, first);
      }
    }
  }

  /** Gives the call that paints it. */
  function judgeObject(resolved: ResolvedObject, layer: Layer, template: string): () => void {
    const { tile } = resolved;
    const placed = placeObject(resolved, layer, projection);
    const { owners, whole, tileShapes } = placed;
    const { name, type, cell, points } = placed.object;
    canvas.spend(whole.shape.points.length);
    objects.push(placed);
    const judged = conventions.judge(
      {
        label: `object ${quote(name)} on ${layer.fields.label}`,
        layer,
        name,
        type,
        gid: resolved.object.gid,
        hasShapes: tileShapes.length > 0,
        isPoint: !points,
        properties: owners,
        terrainOwners: tile || !points ? layer.properties.length : undefined,
      },
      1,
    );
    const stamps = tile ? stampsOf(studio, tile, judged, tileShapes, raster) : [];
    return () => {
      const solid = judged.blocks ?? (mayBlock(judged.effect) && !rules.markedLayers.has(layer));
      const effect = { ...judged.effect, wall: solid ? type : undefined, claims: [] };
      // A tile's collision shapes say where it is solid, better than the box round its image does.
      if ((canvas.keepsPieces || bearsOnMovement(effect)) && !(solid && judged.hasSolidShape)) {
        const mark = canvas.markOf(effect, () => ({
          layer: layer.name,
          name,
          type,
          properties: merged(owners),
        }));
        canvas.fill(solid ? raster.block(whole) : raster.cover(whole), mark);
        // A point covers nothing, but one whose class is solid stands for a thing on its cell.
        const { x, y } = projection.latticeOf(cell);
        if (!points && rules.adds(type)) canvas.put(x, y, mark);
      }
      for (const { coverage, mark } of stamps) canvas.fill(coverage, mark);
      const isWall = judged.hasSolidShape || solid || judged.blocks;
      if (template !== '') templates.note(template, isWall);
      if (isWall || !geometry.holds(cell)) return;
      const index = geometry.indexOf(cell, 'cell');
      standing.add(index);
      if ([name, type].map(rules.meaningOf).includes('mover')) movers.add(index);
    };
  }
}
