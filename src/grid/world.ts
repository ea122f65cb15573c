import { Compass } from './compass.js';
import { EditLog } from './edit-log.js';
import { Fences } from './fences.js';
import type { Geometry } from './geometry.js';
import { type Link, Links } from './links.js';
import type { Tiles } from './tiles.js';
import type { Tile } from './types.js';

/** What a `Grid` holds, by cell index and without checks. Every edit passes through here into the log. */
export class World {
  readonly geometry: Geometry;
  readonly compass: Compass;
  readonly tiles: Tiles;
  readonly links = new Links();
  readonly fences: Fences;
  /** The cells whose tile, fences or links changed. */
  readonly edits: EditLog;
  /** Counts the edits to fences and links alone. */
  edgeVersion = 0;
  /** How many cells lie along a tile of the map that it was read from. Above 1, a staircase of walls is a slope. */
  subdivide = 1;

  constructor(geometry: Geometry, tiles: Tiles) {
    this.geometry = geometry;
    this.compass = new Compass(geometry);
    this.tiles = tiles;
    this.fences = new Fences(geometry);
    this.edits = new EditLog(geometry.cellCount);
  }

  setTile(cell: number, tile: Tile, id = this.tiles.idOf(tile)): void {
    if (tile === this.tiles.at(cell)) return;
    this.tiles.put(cell, id, tile);
    this.edits.record(cell);
  }

  setLink(from: number, to: number, cost: number, tag?: string): void {
    if (!this.links.set({ from, to, cost, tag })) return;
    this.recordEdge(from);
    this.recordEdge(to);
  }

  /** Puts some links in the place of others, and leaves alone those that are in both lists. */
  replaceLinks(old: readonly Link[], links: readonly Link[]): void {
    const kept = new Set(links.map(keyOf));
    for (const link of old) if (!kept.has(keyOf(link))) this.setLink(link.from, link.to, Infinity, link.tag);
    for (const { from, to, cost, tag } of links) this.setLink(from, to, cost, tag);
  }

  setFences(cell: number, directions: number): void {
    if (this.fences.set(cell, directions)) this.recordEdge(cell);
  }

  private recordEdge(cell: number): void {
    this.edgeVersion++;
    this.edits.record(cell);
  }
}

function keyOf({ from, to, tag }: Link): string {
  return JSON.stringify([from, to, tag]);
}
