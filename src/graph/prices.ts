import { lowestBit } from '../grid/bits.js';
import type { Pricing } from '../grid/costs.js';
import { ALL_DIRECTIONS } from '../grid/geometry.js';
import type { Tile } from '../grid/types.js';
import type { World } from '../grid/world.js';
import type { CostLayer } from './cost-layer.js';

interface Answer {
  readonly tile: Tile;
  /** 0, which no tile costs, if the grid's cost holds. */
  readonly cost: number;
}

/** What one kind of mover pays for a single cell: its tile, any penalty, and more for touching a wall. */
export class Prices {
  readonly penalties = new Map<number, number>();
  private readonly world: World;
  private readonly wallPenalty: number;
  /** `undefined` for a tile that costs what the grid says. */
  private readonly ownPricing: Pricing;
  /** By id: what `ownPricing` gave, and for which tile, since the grid uses ids again. */
  private readonly answers: Answer[];

  constructor(world: World, ownPricing: Pricing, wallPenalty: number, answers: Answer[] = []) {
    this.world = world;
    this.ownPricing = ownPricing;
    this.wallPenalty = wallPenalty;
    this.answers = answers;
  }

  /** The same costs of tiles, with no penalty set. */
  copy(): Prices {
    return new Prices(this.world, this.ownPricing, this.wallPenalty, this.answers.slice());
  }

  /** Whether a pricing would give the same cost for every tile that this one has been asked about. */
  agreesWith(pricing: Pricing): boolean {
    return this.world.tiles.unlistedId < 0 && this.answers.every(({ tile, cost }) => pricing(tile) === cost);
  }

  /** What the tile on a cell costs, with no penalty of any kind. */
  ofTileAt(cell: number): number {
    const { tiles } = this.world;
    const id = tiles.ids[cell];
    if (id !== tiles.unlistedId) return this.ofId(id);
    return this.ownPricing(tiles.at(cell)) ?? tiles.costAt(cell);
  }

  at(cell: number): number {
    const cost = this.withPenalty(cell);
    return this.wallPenalty > 0 && cost < Infinity && this.touchesWall(cell) ? cost + this.wallPenalty : cost;
  }

  /** Prices every cell. */
  fill(layer: CostLayer): void {
    const { ids, counts, unlistedId } = this.world.tiles;
    const costOfId = counts.map((count, id) => (count > 0 && id !== unlistedId ? this.ofId(id) : Infinity));
    layer.load(ids, costOfId, counts);
    for (const cell of this.penalties.keys()) layer.set(cell, this.at(cell));
    if (unlistedId < 0 && this.wallPenalty === 0) return;
    for (let cell = 0; cell < ids.length; cell++) {
      const cost = this.at(cell);
      if (cost !== layer.at(cell)) layer.set(cell, cost);
    }
  }

  private ofId(id: number): number {
    const { answers } = this;
    const { palette, costs } = this.world.tiles;
    const tile = palette[id];
    if (answers[id]?.tile !== tile) answers[id] = { tile, cost: this.ownPricing(tile) ?? 0 };
    return answers[id].cost || costs[id];
  }

  private withPenalty(cell: number): number {
    const cost = this.ofTileAt(cell);
    return this.penalties.size === 0 ? cost : cost + (this.penalties.get(cell) ?? 0);
  }

  private touchesWall(cell: number): boolean {
    const { geometry } = this.world;
    const around = geometry.isHex ? geometry.sides : ALL_DIRECTIONS;
    for (let rest = around; rest !== 0; rest &= rest - 1) {
      const next = geometry.beside(cell, lowestBit(rest));
      if (next >= 0 && this.withPenalty(next) === Infinity) return true;
    }
    return false;
  }
}
