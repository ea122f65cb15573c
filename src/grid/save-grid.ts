import { Catalog } from './catalog.js';
import type { PriceList } from './costs.js';
import { type Saved, type SavedNumber, saveNumber } from './saved.js';
import type { Tiles } from './tiles.js';
import type { Cell, Layout, Tile, Wrap } from './types.js';
import type { World } from './world.js';

export const GRID_VERSION = 1;

/** What `Grid.save` gives. A cell is written as its index, counted row by row from the top-left one. */
export interface SavedGrid extends Saved<'grid'> {
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
  /** The shape of the cells. */
  layout: Layout;
  /** Which edges join the opposite ones. */
  wrap: Wrap | null;
  /** The coordinates of the top-left cell. */
  origin: Cell;
  /** The distinct tiles that are strings, sorted. They have the first places. */
  strings: string[];
  /** The distinct tiles that are numbers, sorted. Their places follow. */
  numbers: SavedNumber[];
  /** The place of each cell's tile. A negative number `-n` stands for `n` more of the one before. */
  cells: number[];
  /** What a cost function gave for the tile at each place, if there is one. */
  answers: SavedNumber[] | null;
  /** The costs that a record or the defaults name. */
  costs: [name: string, cost: SavedNumber][];
  /** What any other tile costs. */
  others: 'unpriced' | 'own-number' | 'wall';
  /** Once for each direction. */
  links: [from: number, to: number, cost: number, tag?: string][];
  /** Each step that a fence blocks. */
  fences: [from: number, to: number][];
}

const NO_PRICES: PriceList = { named: new Map(), others: 'unpriced' };

/** Everything is written in a fixed order, so the order of past edits does not show. */
export function saveGrid({ geometry, tiles, links, fences }: World): SavedGrid {
  const { width, height, layout, wrap = null } = geometry;
  const { pricing } = tiles;
  const { named, others } = pricing.list ?? pricing.restored?.list ?? NO_PRICES;
  const catalog = Catalog.of(tilesToSave(tiles));
  const answerAt = (_: unknown, place: number): SavedNumber => saveNumber(tiles.costOf(catalog.at(place)));
  return {
    kind: 'grid',
    version: GRID_VERSION,
    width,
    height,
    layout,
    wrap,
    origin: { ...geometry.cellAt(0) },
    strings: [...catalog.strings],
    numbers: Array.from(catalog.numbers, saveNumber),
    cells: writeRuns(tiles, catalog),
    answers: pricing.list ? null : Array.from({ length: catalog.length }, answerAt),
    costs: [...named.keys()].sort().map((name) => [name, saveNumber(named.get(name)!)]),
    others,
    links: links
      .all()
      .map(({ from, to, cost, tag }) => (tag === undefined ? [from, to, cost] : [from, to, cost, tag])),
    fences: fences.all(),
  };
}

/** Those on the map and, as a cost function cannot be saved, any others that it has answered for. */
function tilesToSave(tiles: Tiles): Tile[] {
  const { ids, counts, unlistedId, pricing } = tiles;
  const found = tiles.palette.filter((tile, id) => !Number.isNaN(tile) && (counts[id] > 0 || !pricing.list));
  if (unlistedId >= 0)
    for (let cell = 0; cell < ids.length; cell++) if (ids[cell] === unlistedId) found.push(tiles.at(cell));
  const answered = pricing.restored?.tiles;
  if (answered) for (let place = 0; place < answered.length; place++) found.push(answered.at(place));
  return found;
}

function writeRuns(tiles: Tiles, catalog: Catalog): number[] {
  const { ids, unlistedId, numbers } = tiles;
  const placeOfId = tiles.palette.map((tile) => catalog.placeOf(tile));
  const placeAt = (cell: number): number =>
    ids[cell] === unlistedId ? catalog.placeOf(numbers![cell]) : placeOfId[ids[cell]];
  const runs: number[] = [];
  for (let cell = 0, previous = -1; cell < ids.length; cell++) {
    const place = placeAt(cell);
    if (place !== previous) runs.push((previous = place));
    else if (runs[runs.length - 1] < 0) runs[runs.length - 1]--;
    else runs.push(-1);
  }
  return runs;
}
