import { show } from './checks.js';
import { type Pricing, pricingFrom } from './costs.js';
import { Geometry } from './geometry.js';
import { shapeOf } from './restore-grid.js';
import { Tiles } from './tiles.js';
import type { Tile } from './types.js';
import { World } from './world.js';

/** A new world with the floors of some others, in order. */
export function stackWorlds(worlds: readonly World[]): World {
  const ground = worlds[0].geometry;
  const { width, height, layout, wrap } = ground;
  let floors = 0;
  worlds.forEach(({ geometry }, at) => {
    floors += geometry.floors;
    if (shapeOf(geometry) === shapeOf(ground)) return;
    throw new RangeError(
      `grids[${at}] is ${shapeOf(geometry)}, but grids[0] is ${shapeOf(ground)}. Make them alike.`,
    );
  });
  const geometry = new Geometry(width, height, { layout, wrap, origin: ground.cellAt(0) }, floors);
  const tiles = new Tiles(geometry.cellCount, jointPricing(worlds.map((world) => world.tiles)));
  const stack = new World(geometry, tiles);
  stack.subdivide = worlds[0].subdivide;
  let first = 0;
  for (const world of worlds) {
    for (let cell = 0; cell < world.geometry.cellCount; cell++) {
      const tile = world.tiles.at(cell);
      tiles.load(first + cell, tiles.idOf(tile), tile);
      checkSameCost(tile, tiles.costAt(first + cell), world.tiles.costAt(cell));
      stack.setFences(first + cell, world.fences.at(cell));
    }
    for (const { from, to, cost, tag } of world.links.all())
      stack.setLink(first + from, first + to, cost, tag);
    first += world.geometry.cellCount;
  }
  return stack;
}

/** Every cost that a grid names or has on its map. The first grid that can price other tiles prices the rest. */
function jointPricing(floors: readonly Tiles[]): Pricing {
  const costs = new Map<string, number>();
  const note = (cost: number, tile: Tile): void => {
    checkSameCost(tile, costs.get(String(tile)) ?? cost, cost);
    costs.set(String(tile), cost);
  };
  for (const { pricing, palette, counts, unlistedId, costs: costOfId } of floors) {
    pricing.list?.named.forEach(note);
    palette.forEach((tile, id) => {
      if (counts[id] > 0 && id !== unlistedId) note(costOfId[id], tile);
    });
  }
  const pricesOthers = ({ pricing: { list } }: Tiles): boolean => !list || list.others !== undefined;
  return pricingFrom(Object.fromEntries(costs), (floors.find(pricesOthers) ?? floors[0]).pricing);
}

function checkSameCost(tile: Tile, cost: number, other: number): void {
  if (cost === other) return;
  throw new RangeError(
    `Tile ${show(tile)} costs ${cost} on one grid and ${other} on another. Give them the same costs.`,
  );
}
