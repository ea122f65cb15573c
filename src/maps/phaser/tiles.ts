import { checkCost } from '../../grid/checks.js';
import { type Pricing, pricingFrom } from '../../grid/costs.js';
import { Fields, numeric } from '../fields.js';
import { checkCostNames } from '../options.js';
import type { Projection } from '../pixels/projection.js';
import { readTileset, type TileKind, type Tileset } from '../tiled/tileset.js';
import type { PhaserOptions, PhaserTilemap } from './types.js';

/** What a tilemap's tilesets, and the `costs` option, say about each tile index. */
export class Tiles {
  /** The one with the highest first index comes first. */
  private readonly tilesets: { firstgid: number; tileset: Tileset }[];
  private readonly given: Pricing;

  constructor({ tilesets = [] }: PhaserTilemap, projection: Projection, costs: PhaserOptions['costs']) {
    this.tilesets = tilesets
      .map(({ name, firstgid, tileWidth, tileHeight, tileData, tileProperties }) => {
        // Phaser keeps a tileset in the shape of Tiled's old JSON.
        const entry = {
          name,
          tilewidth: tileWidth,
          tileheight: tileHeight,
          tiles: tileData,
          tileproperties: tileProperties,
        };
        return { firstgid, tileset: readTileset(new Fields(entry, 'a tileset'), projection) };
      })
      .sort((a, b) => b.firstgid - a.firstgid);
    this.given = pricingFrom(costs, () => undefined);
    const kinds = this.tilesets.flatMap(({ tileset }) => [...tileset.described.values()]);
    checkCostNames(
      costs,
      kinds.map(({ type }) => type),
      "no tile has that class. Use a tile's index, or a class",
    );
  }

  kindOf(index: number): TileKind | undefined {
    const owner = this.tilesets.find(({ firstgid }) => firstgid <= index);
    return owner?.tileset.tile(index - owner.firstgid);
  }

  /** Gives 0 if nothing prices the tile. */
  costOf(index: number): number {
    const { type = '', properties = {} } = this.kindOf(index) ?? {};
    const property = Object.entries(properties).find(([name]) => /^cost$/i.test(name));
    const cost = this.given(index) ?? this.given(type) ?? numeric(property?.[1] ?? '');
    if (cost === '') return 0;
    const cure = `if it is no cost of moving, pass costs: { ${index}: 1 }`;
    return checkCost(cost, `The property "cost" of tile ${index} (${cure})`);
  }
}
