import { counted } from './checks.js';
import { listedPricing, noPricing, type Pricing } from './costs.js';
import type { Geometry } from './geometry.js';
import type { GridState } from './read-saved-grid.js';
import { Tiles } from './tiles.js';
import { World } from './world.js';

/** A new world. `more` prices the tiles that the save does not. */
export function worldOf(state: GridState, more: Pricing): World {
  const { geometry, catalog } = state;
  const tiles = new Tiles(geometry.cellCount, pricingOf(state, more));
  forEachRun(state.runs, (place, start, end) => {
    const tile = catalog.at(place);
    const id = tiles.idOf(tile);
    for (let cell = start; cell < end; cell++) tiles.load(cell, id, tile);
  });
  const world = new World(geometry, tiles);
  restoreEdges(world, state);
  return world;
}

/** Edits what differs and no more, so that whatever follows the world has little to catch up on. */
export function restoreWorld(world: World, state: GridState): void {
  const { tiles } = world;
  const ours = shapeAndFloorsOf(world.geometry);
  const theirs = shapeAndFloorsOf(state.geometry);
  if (ours !== theirs) {
    throw new RangeError(`The saved grid is ${theirs}, but this one is ${ours}. Use Grid.fromSaved.`);
  }
  const savedPricing = pricingOf(state);
  // Only this may call the game's cost function, which may throw, so it comes before any change.
  const differsByCell = tiles.unlistedDifferFrom(savedPricing);
  // A cost function goes on pricing new tiles, if the save was made under one too.
  const { list, restored } = tiles.pricing;
  const ask = state.answers && !list ? (restored?.ask ?? tiles.pricing) : noPricing;
  tiles.pricing = pricingOf(state, ask);

  forEachRun(state.runs, (place, start, end) => {
    const tile = state.catalog.at(place);
    for (let cell = start; cell < end; cell++) if (tiles.at(cell) !== tile) world.setTile(cell, tile);
  });
  const differsById = tiles.reprice(savedPricing);
  if (differsByCell || differsById) world.edits.forget();
  restoreEdges(world, state);
}

function shapeAndFloorsOf(geometry: Geometry): string {
  return shapeOf(geometry) + (geometry.isStacked ? ` with ${counted(geometry.floors, 'floor')}` : '');
}

/** All that tells one floor's geometry from another's, in words. */
export function shapeOf({ width, height, layout, wrap, originX, originY }: Geometry): string {
  return `${width} x ${height} (${layout}, wrap ${wrap ?? 'none'}, origin ${originX}, ${originY})`;
}

/** Saved costs come first, so that a game goes on as it would have. */
function pricingOf({ catalog, answers, listed }: GridState, more = noPricing): Pricing {
  const list = listed.list!;
  if (!answers && more.list) {
    const added = [...more.list.named].filter(([name]) => listed(name) === undefined);
    return listedPricing([...list.named, ...added], list.others);
  }
  const pricing: Pricing = (tile) => answers?.[catalog.placeOf(tile)] ?? listed(tile) ?? more(tile);
  return Object.assign(pricing, { restored: { tiles: catalog, list, ask: more } });
}

/** Visits each run of equal cells in a save. */
export function forEachRun(
  runs: readonly number[],
  visit: (place: number, start: number, end: number) => void,
): void {
  for (let at = 0, start = 0; at < runs.length;) {
    const place = runs[at];
    let end = start + 1;
    // The format writes `n` more of the same as `-n`.
    for (at++; at < runs.length && runs[at] < 0; at++) end -= runs[at];
    visit(place, start, end);
    start = end;
  }
}

function restoreEdges(world: World, { links, fences, subdivide }: GridState): void {
  world.subdivide = subdivide;
  world.replaceLinks(world.links.all(), links);
  for (const [cell] of world.fences.all()) if (!fences.has(cell)) world.setFences(cell, 0);
  for (const [cell, directions] of fences) world.setFences(cell, directions);
}
