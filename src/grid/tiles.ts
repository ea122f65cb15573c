import { isTile, refuse } from './checks.js';
import { type Pricing, unpricedTile } from './costs.js';
import type { Tile } from './types.js';

/** Names a place in the user's input for an error, as in " at line 2, column 5". */
export type Locate = (cell: number) => string;

const SMALL_TILES = 256;
/** An entry takes over 100 bytes. Past this many, as on a heightmap, new numbers are kept by cell instead. */
const LARGEST_PALETTE = 4096;
const nowhere: Locate = () => '';

/** The tile on every cell, stored as a small id into a palette of the distinct tiles. */
export class Tiles {
  ids: Uint8Array | Uint16Array | Uint32Array;
  /** Id 0 is kept for the first wall, and holds `NaN` until there is one. */
  readonly palette: Tile[] = [NaN];
  /** The grid's cost for each id. */
  readonly costs: number[] = [Infinity];
  /** How many cells hold each id. */
  readonly counts: number[] = [0];
  /** The id of every cell whose tile is in `numbers` and not in the palette: -1 until there is one. */
  unlistedId = -1;
  numbers: Float64Array | undefined = undefined;
  pricing: Pricing;
  private readonly idOfTile = new Map<Tile, number>();
  /** Ids whose last cell was overwritten. Reusing them keeps the palette as small as the map. */
  private readonly vacated = new Set<number>();

  constructor(cellCount: number, pricing: Pricing) {
    this.ids = new Uint8Array(cellCount);
    this.pricing = pricing;
  }

  at(cell: number): Tile {
    const id = this.ids[cell];
    return id === this.unlistedId ? this.numbers![cell] : this.palette[id];
  }

  costAt(cell: number): number {
    const id = this.ids[cell];
    return id === this.unlistedId ? this.pricing(this.numbers![cell])! : this.costs[id];
  }

  /** The cost of a tile that has been priced before. */
  costOf(tile: Tile): number {
    const id = this.idOfTile.get(tile);
    return id === undefined ? this.pricing(tile)! : this.costs[id];
  }

  /** Whether some tiles are unlisted, so that `reprice` cannot tell, and a pricing gives any cell another cost. */
  unlistedDifferFrom(pricing: Pricing): boolean {
    for (let cell = 0; this.numbers && cell < this.ids.length; cell++) {
      const cost = this.costAt(cell);
      if ((pricing(this.at(cell)) ?? cost) !== cost) return true;
    }
    return false;
  }

  /**
   * Gives the palette new costs, and says whether any on the map changed. A tile that gets none must have left the
   * map, and is forgotten.
   */
  reprice(pricing: Pricing): boolean {
    let hasChanged = false;
    for (const [tile, id] of this.idOfTile) {
      const cost = pricing(tile);
      hasChanged ||= this.counts[id] > 0 && cost !== this.costs[id];
      this.costs[id] = cost ?? Infinity;
      if (cost !== undefined) continue;
      this.idOfTile.delete(tile);
      this.palette[id] = NaN;
      this.vacated.add(id);
    }
    return hasChanged;
  }

  /** The id of a tile. A new tile is checked and priced first. */
  idOf(tile: unknown, cell = 0, locate = nowhere): number {
    const known = this.idOfTile.get(tile as Tile);
    if (known !== undefined) return known;
    if (!isTile(tile)) refuse(`The tile${locate(cell)}`, tile, 'a string or a number');
    const cost = this.pricing(tile);
    if (cost === undefined) throw unpricedTile(tile, locate(cell));
    if (typeof tile === 'number' && this.palette.length >= LARGEST_PALETTE && this.vacated.size === 0) {
      this.numbers ??= new Float64Array(this.ids.length);
      if (this.unlistedId < 0) this.unlistedId = this.list(this.freeId(), NaN, Infinity);
      return this.unlistedId;
    }
    const id = cost === Infinity && Number.isNaN(this.palette[0]) ? 0 : this.freeId();
    this.idOfTile.set(tile, id);
    return this.list(id, tile, cost);
  }

  /** Gives a cell its first tile, whose id is `id`. */
  load(cell: number, id: number, tile: Tile): void {
    this.ids[cell] = id;
    this.counts[id]++;
    if (id === this.unlistedId) this.numbers![cell] = (tile as number) + 0;
  }

  /** Changes a loaded cell. */
  put(cell: number, id: number, tile: Tile): void {
    const oldId = this.ids[cell];
    this.load(cell, id, tile);
    this.vacated.delete(id);
    if (--this.counts[oldId] === 0 && oldId !== this.unlistedId) this.vacated.add(oldId);
  }

  private list(id: number, tile: Tile, cost: number): number {
    // -0 is the tile 0, which adding 0 makes it.
    this.palette[id] = typeof tile === 'number' ? tile + 0 : tile;
    this.costs[id] = cost;
    this.counts[id] = 0;
    return id;
  }

  private freeId(): number {
    const id = this.palette.length;
    if (id < SMALL_TILES) return id;
    for (const vacant of this.vacated) {
      this.vacated.delete(vacant);
      this.idOfTile.delete(this.palette[vacant]);
      return vacant;
    }
    if (id === 2 ** 8) this.ids = new Uint16Array(this.ids);
    if (id === 2 ** 16) this.ids = new Uint32Array(this.ids);
    return id;
  }
}
