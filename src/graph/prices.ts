import { type Pricing, pricingFrom } from '../grid/costs.js';
import type { Geometry } from '../grid/geometry.js';
import type { Tiles } from '../grid/tiles.js';
import type { Costs, Tile } from '../grid/types.js';
import type { World } from '../grid/world.js';
import type { CostLayer } from './cost-layer.js';

const NO_OWN_COSTS: Pricing = () => undefined;

/** What one kind of mover pays for a single cell: its tile, any penalty, and more for touching a wall. */
export class Prices {
  readonly penalties = new Map<number, number>();
  private readonly geometry: Geometry;
  private readonly tiles: Tiles;
  private readonly wallPenalty: number;
  private readonly ownPricing: Pricing;
  /** By id: the mover's own cost or 0, and the tile that it was asked for, since the grid uses ids again. */
  private costOfId: number[] = [];
  private tileOfId: (Tile | undefined)[] = [];

  private constructor(world: Pick<World, 'geometry' | 'tiles'>, ownPricing: Pricing, wallPenalty: number) {
    this.geometry = world.geometry;
    this.tiles = world.tiles;
    this.ownPricing = ownPricing;
    this.wallPenalty = wallPenalty;
  }

  static of(world: World, costs: Costs<never> | undefined, wallPenalty: number): Prices {
    return new Prices(world, pricingFrom(costs, NO_OWN_COSTS), wallPenalty);
  }

  /** The same costs of tiles, with no penalty set. */
  copy(): Prices {
    const { geometry, tiles } = this;
    const copy = new Prices({ geometry, tiles }, this.ownPricing, this.wallPenalty);
    copy.costOfId = [...this.costOfId];
    copy.tileOfId = [...this.tileOfId];
    return copy;
  }

  /** Whether another would give the same cost for every tile that this one has been asked about. */
  agreesWith(other: Prices): boolean {
    const agreesOn = (tile: Tile | undefined, id: number): boolean =>
      tile === undefined || other.ownPricing(tile) === this.costOfId[id];
    return this.tiles.unlistedId < 0 && this.tileOfId.every(agreesOn);
  }

  /** What the tile on a cell costs, with no penalty of any kind. */
  ofTileAt(cell: number): number {
    const { tiles } = this;
    const id = tiles.ids[cell];
    if (id !== tiles.unlistedId) return this.ofId(id);
    return this.ownPricing(tiles.at(cell)) ?? tiles.costAt(cell);
  }

  /** The cost of each id of the palette: `Infinity` for those that no cell holds, and for unlisted tiles. */
  ofPalette(): number[] {
    const { counts, unlistedId } = this.tiles;
    return counts.map((count, id) => (count > 0 && id !== unlistedId ? this.ofId(id) : Infinity));
  }

  at(cell: number): number {
    const cost = this.withPenalty(cell);
    return this.wallPenalty > 0 && cost < Infinity && this.touchesWall(cell) ? cost + this.wallPenalty : cost;
  }

  /** Prices every cell. */
  fill(layer: CostLayer): void {
    const { ids, counts, unlistedId } = this.tiles;
    layer.load(ids, this.ofPalette(), counts);
    for (const cell of this.penalties.keys()) layer.set(cell, this.at(cell));
    if (unlistedId < 0 && this.wallPenalty === 0) return;
    for (let cell = 0; cell < ids.length; cell++) {
      const cost = this.at(cell);
      if (cost !== layer.at(cell)) layer.set(cell, cost);
    }
  }

  private ofId(id: number): number {
    const { costOfId, tileOfId, tiles } = this;
    while (costOfId.length <= id) costOfId[tileOfId.push(undefined) - 1] = Infinity;
    const tile = tiles.palette[id];
    if (tileOfId[id] !== tile) {
      costOfId[id] = this.ownPricing(tile) ?? 0;
      tileOfId[id] = tile;
    }
    return costOfId[id] || tiles.costs[id];
  }

  private withPenalty(cell: number): number {
    const cost = this.ofTileAt(cell);
    return this.penalties.size === 0 ? cost : cost + (this.penalties.get(cell) ?? 0);
  }

  private touchesWall(cell: number): boolean {
    const { geometry } = this;
    const y = geometry.yOf(cell);
    for (let direction = 0; direction < 8; direction++) {
      if (geometry.layout !== 'square' && ((geometry.sides >> direction) & 1) === 0) continue;
      const next = geometry.beside(cell - y * geometry.width, y, direction);
      if (next >= 0 && this.withPenalty(next) === Infinity) return true;
    }
    return false;
  }
}
