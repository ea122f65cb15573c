import Papa from 'papaparse';
import { leastOf } from '../grid/arrays.js';
import { checkOptions, MAX_CELLS, show } from '../grid/checks.js';
import { listedPricing, type Pricing, pricingFrom } from '../grid/costs.js';
import { Grid, GRID_OPTIONS } from '../grid/grid.js';
import type { Place } from '../grid/rows.js';
import type { GridOptions, Tile } from '../grid/types.js';
import { delimiterOf } from './delimiter.js';
import { namesTile, tablePricing, tileOfCell } from './rows.js';
import { checkParts, checkText, withPlainLineEnds } from './source.js';

/** A shorter row, such as 0,1,2, is as likely to be tiles. */
const LEAST_COLUMN_NUMBERS = 4;

/** A row of the file. A quoted cell may hold line ends, so rows and lines are counted apart. */
interface Row {
  line: number;
  tiles: Tile[];
}

/**
 * Reads a map from a spreadsheet, with cells parted by commas, semicolons, tabs or spaces. A cell that is
 * written as a number becomes a number tile. By default 0 costs 1 and 1 is a wall; in a layer that Tiled has
 * exported, -1 costs 1 and every tile is a wall. Empty rows and columns round the map and a title above it are left
 * out, unless `costs` prices the empty cell, `''`.
 *
 * @example
 * ```ts
 * const grid = parseCsv('0,mud,1\n0,0,0', { costs: { mud: 3 } });
 * console.log(grid.width, grid.costAt({ x: 1, y: 0 })); // 3 3
 * ```
 */
export function parseCsv(text: string, options: GridOptions = {}): Grid {
  checkOptions(options, GRID_OPTIONS, 'parseCsv');
  const source = withPlainLineEnds(checkText(text));
  const blankIsTile = namesTile(options.costs, '');
  const isTile = (tile: Tile): boolean =>
    typeof tile === 'number' || tile === '.' || tile === '#' || namesTile(options.costs, tile);

  let rows = readRows(source, delimiterOf(source));
  for (const { tiles } of rows) {
    while (tiles.at(-1) === '' && (!blankIsTile || tiles.length === 1)) tiles.pop();
  }
  rows = rows.slice(0, rows.findLastIndex(({ tiles }) => tiles.length > 0) + 1);
  rows = rows.slice(countTitleRows(rows, isTile));
  const margin = blankIsTile ? 0 : marginOf(rows);
  const table = rows.map(({ tiles }) => (margin > 0 ? tiles.slice(margin) : tiles));
  const place: Place = (x, y) => `line ${rows[y].line}, column ${margin + x + 1}`;
  refuseHeader(rows, isTile);
  refuseColumnNumbers(table, place);
  if (!blankIsTile) refuseBlanks(table, place);
  const pricing = pricingFrom(options.costs, tiledPricing(table, options) ?? tablePricing(table));
  return Grid.loadRows(table, options, pricing, place);
}

/** Tiled exports a layer as its tiles' ids, from 0 up, with -1 where there is none. */
function tiledPricing(table: readonly Tile[][], { costs }: GridOptions): Pricing | undefined {
  if (typeof costs === 'function' || !table.some((row) => row.includes(-1))) return undefined;
  const tiles = table.flat();
  if (!tiles.every(Number.isInteger)) return undefined;
  const pricing = listedPricing([['-1', 1]], Infinity);
  if (namesTile(costs, '-1')) return costs![-1] === Infinity ? undefined : pricing;
  // A table that is typed by hand may have -1 for the void round its floors, 0, and its walls, 1.
  const typed = tiles.includes(0) && tiles.includes(1) && tiles.every((tile) => Math.abs(+tile) <= 1);
  const empty = tiles.filter((tile) => tile === -1);
  if (!typed && 2 * empty.length >= tiles.length) return pricing;
  throw new RangeError(
    'Is -1 floor or wall? In a layer that Tiled exports, -1 is empty and every other number is a wall, but this ' +
      'table may be of another kind. Pass costs: { "-1": 1 }, or Infinity for a wall.',
  );
}

function readRows(source: string, delimiter: string): Row[] {
  // Papa Parse takes a quote only at the very start of a cell.
  const tight = delimiter === ' ' ? source.replace(/ +/g, ' ').replace(/^ /gm, '') : source;
  const quoted = tight.includes('"');
  const text = quoted && delimiter !== ' ' ? tight.replace(/(^|[,;\t]) +"/gm, '$1"') : tight;
  checkParts(text, delimiter, 'cells', MAX_CELLS);
  const rows: Row[] = [];
  let line = 1;
  Papa.parse<string[]>(`${text}\n`, {
    delimiter,
    newline: '\n',
    step: ({ data, errors }) => {
      if (errors.length > 0) throw new TypeError(`A quote is not closed properly at line ${line}.`);
      rows.push({ line, tiles: data.map(tileOfCell) });
      line += quoted ? data.join('').split('\n').length : 1;
    },
  });
  return rows;
}

/** A title has words, no known tile, and fewer cells than the map is wide: it cannot be a row of the map. */
function countTitleRows(rows: readonly Row[], isTile: (tile: Tile) => boolean): number {
  // A row with another separator than the last row's is one long cell.
  const holdsTiles = (word: Tile): boolean => {
    const isKnown = (part: string): boolean => isTile(tileOfCell(part));
    return `${word}`.split(/[,;\t]/).some((piece) => piece !== '' && piece.trim().split(/ +/).every(isKnown));
  };
  const last = rows.at(-1)?.tiles ?? [];
  const width = isTile('') ? last.length : last.filter(isFilled).length;
  const first = rows.findIndex((row) => {
    const words = row.tiles.filter(isFilled);
    if (words.length === 0) return row.tiles.length > 0;
    if (
      words.length >= width ||
      words.some(isTile) ||
      words.some(holdsTiles) ||
      words.every((word) => `${word}`.length < 3)
    )
      return true;
    // A short row of named tiles is ragged, and no title.
    return rows.some((other) => other !== row && other.tiles.includes(words[0])) || row.line > 20;
  });
  return Math.max(first, 0);
}

const isFilled = (tile: Tile): boolean => tile !== '';

/** The number of empty columns on the left. */
function marginOf(rows: readonly Row[]): number {
  const indents = rows.map(({ tiles }) => tiles.findIndex(isFilled)).filter((at) => at >= 0);
  return leastOf(indents, Number)[0] ?? 0;
}

/** Distinct words above known tiles are column names. They might be tiles too, so they are not skipped. */
function refuseHeader(rows: readonly Row[], isTile: (tile: Tile) => boolean): void {
  if (rows.length < 2) return;
  const words = rows[0].tiles.filter(isFilled);
  if (words.length < 2 || words.some(isTile) || new Set(words).size < words.length) return;
  if (!rows.slice(1).every(({ tiles }) => tiles.every((tile) => tile === '' || isTile(tile)))) return;
  throw new RangeError(
    `The row at line ${rows[0].line}, column 1 looks like a header (${words.slice(0, 3).map(show).join(', ')}). ` +
      'Remove it, or name its tiles in costs.',
  );
}

/** A first row that counts up from 0 or 1 is a header, unless another row counts as well. */
function refuseColumnNumbers([first = [], ...rest]: readonly Tile[][], place: Place): void {
  const counts = (row: Tile[]): boolean => row.every((tile, x) => tile === x + Number(row[0]));
  if (
    first.length < LEAST_COLUMN_NUMBERS ||
    ![0, 1].includes(Number(first[0])) ||
    !counts(first) ||
    rest.length === 0 ||
    rest.some(counts)
  )
    return;
  throw new RangeError(
    `The row at ${place(0, 0)} looks like a header of column numbers. Remove it, or if it holds tiles, write the map as JSON rows.`,
  );
}

function refuseBlanks(table: readonly Tile[][], place: Place): void {
  const y = table.findIndex((row) => row.length === 0 || row.includes(''));
  if (y < 0) return;
  throw new RangeError(
    `The cell at ${place(Math.max(0, table[y].indexOf('')), y)} is empty. Fill it, remove the row if it is a header or a gap, ` +
      'or give empty cells a cost: costs: { "": 1 }.',
  );
}
