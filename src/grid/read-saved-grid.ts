import { Catalog } from './catalog.js';
import { checkCell, checkCost, checkCount, checkNumber, counted, MAX_CELLS, MAX_COST } from './checks.js';
import { listedPricing, type PriceList, type Pricing, unpricedTile } from './costs.js';
import { Geometry } from './geometry.js';
import type { Link } from './links.js';
import { GRID_VERSION } from './save-grid.js';
import { checkList, checkText, openSaved, readList, type Unchecked, unsaveNumber } from './saved.js';
import type { Layout, Wrap } from './types.js';

/** A saved grid that has passed every check, so that using it cannot fail halfway. */
export interface GridState {
  geometry: Geometry;
  catalog: Catalog;
  runs: readonly number[];
  /** The cost of each tile in the catalog. */
  costs: Float64Array;
  /** Whether those came from a cost function. */
  isAnswers: boolean;
  listed: Pricing;
  links: Link[];
  /** The blocked directions of each cell that has any. */
  fences: Map<number, number>;
}

/** Takes time and memory in proportion to the data, whatever size of grid that claims to be. */
export function readSavedGrid(data: unknown): GridState {
  const saved = openSaved(data, 'grid', GRID_VERSION);
  const geometry = readGeometry(saved);
  const catalog = readCatalog(saved);
  const listed = listedPricing(
    readList(saved.costs, 'saved.costs', (entry, name) => {
      const [tile, cost] = checkList(entry, name);
      return [checkText(tile, `${name}[0]`), checkCost(unsaveNumber(cost), `${name}[1]`)];
    }),
    readOthers(saved.others),
  );
  return {
    geometry,
    catalog,
    runs: checkRuns(checkList(saved.cells, 'saved.cells'), catalog.length, geometry),
    costs: readCosts(saved.answers, catalog, listed),
    isAnswers: saved.answers !== null,
    listed,
    links: readList(saved.links, 'saved.links', (entry, name) => readLink(entry, name, geometry)),
    fences: readFences(saved.fences, geometry),
  };
}

function readGeometry({ width, height, layout, wrap, origin }: Unchecked): Geometry {
  checkCell(origin, 'saved.origin');
  return new Geometry(
    checkCount(width, 'saved.width', 1, MAX_CELLS),
    checkCount(height, 'saved.height', 1, MAX_CELLS),
    {
      layout: checkText(layout, 'saved.layout') as Layout,
      wrap: wrap === null ? undefined : (checkText(wrap, 'saved.wrap') as Wrap),
      origin,
    },
  );
}

function readCatalog(saved: Unchecked): Catalog {
  const strings = readList(saved.strings, 'saved.strings', checkText);
  const numbers = readNumbers(saved.numbers, 'saved.numbers', (tile, name) =>
    checkNumber(tile, name, -Infinity),
  );
  const catalog = new Catalog(strings, numbers.length);
  for (let at = 0; at < numbers.length; at++) catalog.add(numbers[at]);
  if (catalog.length === strings.length + numbers.length) return catalog;
  throw new RangeError('saved.strings or saved.numbers lists a tile twice.');
}

function readOthers(others: unknown): PriceList['others'] {
  if (others === null) return undefined;
  return others === 'own-number' ? others : checkCost(unsaveNumber(others), 'saved.others');
}

function readCosts(answers: unknown, catalog: Catalog, listed: Pricing): Float64Array {
  if (answers === null) {
    return new Float64Array(catalog.length).map((_, place) => {
      const cost = listed(catalog.at(place));
      if (cost === undefined) throw unpricedTile(catalog.at(place), ' of the saved grid');
      return cost;
    });
  }
  const costs = readNumbers(answers, 'saved.answers', checkCost);
  if (costs.length === catalog.length) return costs;
  throw new RangeError(
    `saved.answers has ${counted(costs.length, 'cost')} for ${counted(catalog.length, 'tile')}.`,
  );
}

/** A heightmap has millions, so they share one name. */
function readNumbers(
  list: unknown,
  name: string,
  check: (value: unknown, name: string) => number,
): Float64Array {
  const [values, each] = [checkList(list, name), `Each of ${name}`];
  const numbers = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) numbers[at] = check(unsaveNumber(values[at]), each);
  return numbers;
}

function checkRuns(
  runs: readonly unknown[],
  tileCount: number,
  { width, height, cellCount }: Geometry,
): number[] {
  let cells = 0;
  for (let at = 0; at < runs.length; at++) {
    const run = runs[at] as number;
    const least = at === 0 ? 0 : -cellCount;
    if (!(Number.isInteger(run) && run >= least && run < tileCount))
      checkCount(run, `saved.cells[${at}]`, least, tileCount - 1);
    cells += run < 0 ? -run : 1;
  }
  if (cells === cellCount) return runs as number[];
  throw new RangeError(
    `saved.cells holds ${counted(cells, 'cell')}, but a grid of ${width} x ${height} has ${cellCount}.`,
  );
}

function readEnds(entry: unknown, name: string, { cellCount }: Geometry): number[] {
  return [0, 1].map((at) => checkCount(checkList(entry, name)[at], `${name}[${at}]`, 0, cellCount - 1) | 0);
}

function readLink(entry: unknown, name: string, geometry: Geometry): Link {
  const [from, to] = readEnds(entry, name, geometry);
  const [, , cost, tag] = entry as unknown[];
  return {
    from,
    to,
    cost: checkNumber(cost, `${name}[2]`, Number.MIN_VALUE, MAX_COST),
    tag: tag === undefined ? tag : checkText(tag, `${name}[3]`),
  };
}

function readFences(list: unknown, geometry: Geometry): Map<number, number> {
  const fences = new Map<number, number>();
  readList(list, 'saved.fences', (entry, name) => {
    const [from, to] = readEnds(entry, name, geometry);
    const directions = geometry.directionsBetween(from, to, geometry.sides);
    if (directions === 0)
      throw new RangeError(`${name} is between cells ${from} and ${to}, which share no edge.`);
    fences.set(from, (fences.get(from) ?? 0) | directions);
  });
  return fences;
}
