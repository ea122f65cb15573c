import { Catalog } from './catalog.js';
import {
  checkCell,
  checkCost,
  checkCount,
  checkNumber,
  checkTag,
  counted,
  MAX_CELLS,
  MAX_COST,
  showSize,
} from './checks.js';
import { listedPricing, type Pricing, unpricedTile } from './costs.js';
import { Geometry } from './geometry.js';
import type { Link } from './links.js';
import { GRID_VERSION } from './save-grid.js';
import {
  checkList,
  checkText,
  openSaved,
  type Reader,
  readList,
  rowOf,
  type Unchecked,
  unsaveNumber,
} from './saved.js';
import type { Layout, Wrap } from './types.js';

/** A saved grid that has passed every check, so that using it cannot fail halfway. */
export interface GridState {
  geometry: Geometry;
  subdivide: number;
  catalog: Catalog;
  runs: readonly number[];
  /** What a cost function gave for each tile in the catalog, if there was one. */
  answers: Float64Array | undefined;
  listed: Pricing;
  links: Link[];
  /** The blocked directions of each cell that has any. */
  fences: Map<number, number>;
}

const readCost: Reader<number> = (cost, name) => checkCost(unsaveNumber(cost), name);
const readLinkCost: Reader<number> = (cost, name) => checkNumber(cost, name, Number.MIN_VALUE, MAX_COST);

/** Takes time and memory in proportion to the data, whatever size of grid that claims to be. */
export function readSavedGrid(data: unknown): GridState {
  const saved = openSaved(data, 'grid', GRID_VERSION);
  const { others, subdivide = 1 } = saved;
  const geometry = readGeometry(saved);
  const catalog = readCatalog(saved);
  const listed = listedPricing(
    readList(saved.costs, 'saved.costs', rowOf([checkText, readCost])),
    others === null ? undefined : others === 'own-number' ? others : readCost(others, 'saved.others'),
  );
  const readCell: Reader<number> = (cell, name) => checkCount(cell, name, 0, geometry.cellCount - 1) | 0;
  const links = readList(saved.links, 'saved.links', rowOf([readCell, readCell, readLinkCost, checkTag]));
  return {
    geometry,
    subdivide: checkCount(subdivide, 'saved.subdivide', 1, 8),
    catalog,
    runs: checkRuns(checkList(saved.cells, 'saved.cells') as number[], catalog.length, geometry),
    answers: readAnswers(saved.answers, catalog, listed),
    listed,
    links: links.map(([from, to, cost, tag]) => ({ from, to, cost, tag })),
    fences: fencesOf(readList(saved.fences, 'saved.fences', rowOf([readCell, readCell])), geometry),
  };
}

function readGeometry({ width, height, floors, layout, wrap, origin }: Unchecked): Geometry {
  checkCell(origin, 'saved.origin');
  return new Geometry(
    checkCount(width, 'saved.width', 1, MAX_CELLS),
    checkCount(height, 'saved.height', 1, MAX_CELLS),
    {
      layout: checkText(layout, 'saved.layout') as Layout,
      wrap: wrap === null ? undefined : (checkText(wrap, 'saved.wrap') as Wrap),
      origin,
    },
    floors === undefined ? floors : checkCount(floors, 'saved.floors', 1, MAX_CELLS),
  );
}

function readCatalog(saved: Unchecked): Catalog {
  const strings = readList(saved.strings, 'saved.strings', checkText);
  const numbers = checkList(saved.numbers, 'saved.numbers');
  const catalog = new Catalog(strings, numbers.length);
  // A heightmap has millions, so they share one name.
  for (let at = 0; at < numbers.length; at++)
    catalog.add(checkNumber(unsaveNumber(numbers[at]), 'Each of saved.numbers', -Infinity));
  if (catalog.length === strings.length + numbers.length) return catalog;
  throw new RangeError('saved.strings or saved.numbers lists a tile twice.');
}

/** Without answers, the list must price every tile. */
function readAnswers(saved: unknown, catalog: Catalog, listed: Pricing): Float64Array | undefined {
  if (saved === null) {
    for (let place = 0; place < catalog.length; place++) {
      if (listed(catalog.at(place)) === undefined)
        throw unpricedTile(catalog.at(place), ' of the saved grid');
    }
    return undefined;
  }
  const answers = checkList(saved, 'saved.answers');
  if (answers.length === catalog.length)
    return new Float64Array(answers.length).map((_, place) =>
      readCost(answers[place], 'Each of saved.answers'),
    );
  throw new RangeError(
    `saved.answers has ${counted(answers.length, 'cost')} for ${counted(catalog.length, 'tile')}.`,
  );
}

function checkRuns(
  runs: number[],
  tileCount: number,
  { width, height, floors, cellCount }: Geometry,
): number[] {
  let cells = 0;
  for (let at = 0; at < runs.length; at++) {
    const run = runs[at];
    const least = at === 0 ? 0 : -cellCount;
    // Building each name would cost more than the check.
    if (!(Number.isInteger(run) && run >= least && run < tileCount))
      checkCount(run, `saved.cells[${at}]`, least, tileCount - 1);
    cells += run < 0 ? -run : 1;
  }
  if (cells === cellCount) return runs;
  throw new RangeError(
    `saved.cells holds ${counted(cells, 'cell')}, but a grid of ${showSize(width, height, floors)} has ${cellCount}.`,
  );
}

function fencesOf(steps: [from: number, to: number][], geometry: Geometry): Map<number, number> {
  const fences = new Map<number, number>();
  steps.forEach(([from, to], at) => {
    const directions = geometry.directionsBetween(from, to, geometry.sides);
    if (directions === 0)
      throw new RangeError(`saved.fences[${at}] is between cells ${from} and ${to}, which share no edge.`);
    fences.set(from, (fences.get(from) ?? 0) | directions);
  });
  return fences;
}
