import { Catalog } from './catalog.js';
import { type Saved, type SavedNumber, saveNumber } from './saved.js';
import type { Tiles } from './tiles.js';
import type { Cell, Layout, Tile, Wrap } from './types.js';
import type { World } from './world.js';

/** Version 1 had one link at most from a cell to another, and version 2 had no floors. */
export const GRID_VERSION = 3;

/** What `Grid.save` gives. A cell is written as its index, counted row by row from the top-left one, and floor by floor. */
export interface SavedGrid extends Saved<'grid'> {
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
  /** The number of floors, if the grid is stacked. */
  floors?: number;
  /** The `subdivide` that its map was read with, if above 1. */
  subdivide?: number;
  /** The shape of the cells. */
  layout: Layout;
  /** Which edges join the opposite ones. */
  wrap: Wrap | null;
  /** The coordinates of the top-left cell. */
  origin: Cell;
  /** The distinct tiles that are strings. They have the first places. */
  strings: string[];
  /** The distinct tiles that are numbers. Their places follow. */
  numbers: SavedNumber[];
  /** The place of each cell's tile. A negative number `-n` stands for `n` more of the one before. */
  cells: number[];
  /** What a cost function gave for the tile at each place, if there is one. */
  answers: SavedNumber[] | null;
  /** The costs that a record or the defaults name. */
  costs: [name: string, cost: SavedNumber][];
  /** What any other tile costs: that much, the number that it is written as, or nothing. */
  others: SavedNumber | 'own-number' | null;
  /** Once for each direction and tag. */
  links: [from: number, to: number, cost: number, tag?: string][];
  /** Each step that a fence blocks. */
  fences: [from: number, to: number][];
}

/** Everything is written in a fixed order, so the order of past edits does not show. */
export function saveGrid({ geometry, tiles, links, fences, subdivide }: World): SavedGrid {
  const { width, height, floors, isStacked, layout, wrap = null } = geometry;
  const { list, restored } = tiles.pricing;
  const { named = [], others = null } = list ?? restored?.list ?? {};
  const { catalog, runs } = catalogOf(tiles);
  return {
    kind: 'grid',
    version: GRID_VERSION,
    width,
    height,
    ...(isStacked && { floors }),
    ...(subdivide > 1 && { subdivide }),
    layout,
    wrap,
    origin: geometry.cellAt(0),
    strings: catalog.strings,
    numbers: catalog.numbers.map(saveNumber),
    cells: runs,
    answers: list ? null : catalog.map((tile) => saveNumber(tiles.costOf(tile))),
    costs: [...named].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, cost]) => [name, saveNumber(cost)]),
    others: typeof others === 'number' ? saveNumber(others) : others,
    links: links
      .all()
      .map(({ from, to, cost, tag }) => (tag === undefined ? [from, to, cost] : [from, to, cost, tag])),
    fences: fences.all(),
  };
}

/** Lists the tiles on the map and, as a cost function cannot be saved, any others that it has answered for. */
function catalogOf(tiles: Tiles): { catalog: Catalog; runs: number[] } {
  const { palette, counts, unlistedId, pricing } = tiles;
  const known = palette.filter((tile, id) => !Number.isNaN(tile) && (counts[id] > 0 || !pricing.list));
  const answered = pricing.restored?.tiles ?? new Catalog([], 0);
  const strings = [...known.filter((tile) => typeof tile === 'string'), ...answered.strings];
  const catalog = new Catalog(strings.sort(), known.length + answered.length + (counts[unlistedId] ?? 0));
  const runs = writeRuns(tiles, catalog);
  const isOffMap = (tile: Tile): boolean => catalog.placeOf(tile) < 0;
  const offMap = [...known.filter(isOffMap), ...answered.numbers.filter(isOffMap)] as number[];
  for (const tile of new Float64Array(offMap).sort()) catalog.add(tile);
  return { catalog, runs };
}

/** Numbers join the catalog in the order of the cells, so a heightmap is later read straight through. */
function writeRuns(tiles: Tiles, catalog: Catalog): number[] {
  const { length } = tiles.ids;
  const runs: number[] = [];
  for (let cell = 0; cell < length;) {
    const first = cell;
    const tile = tiles.at(first);
    do cell++;
    while (cell < length && tiles.at(cell) === tile);
    runs.push(catalog.add(tile));
    if (cell - first > 1) runs.push(first + 1 - cell);
  }
  return runs;
}
