import { pricingFrom } from '../grid/costs.js';
import { Grid } from '../grid/grid.js';
import type { Place } from '../grid/rows.js';
import type { GridOptions } from '../grid/types.js';
import { namesTile, tablePricing, tileOfCell } from './rows.js';
import { parseJson } from './source.js';

/** A JSON string. Unbounded, a long run of escapes would overflow the stack of the regex engine. */
const STRING = /"[^"\\]*(?:\\.[^"\\]*){0,99999}"?/.source;

/** Reads a JSON array of rows. A row is an array of tiles, or a line of a text map. */
export function parseJsonRows(text: string, options: GridOptions): Grid {
  // Rows that are pasted from source code often end in a comma.
  const strict = /,\s*\]/.test(text) ? text.replace(new RegExp(`(${STRING})|,(?=\\s*\\])`, 'g'), '$1') : text;
  const all = parseJson(strict) as unknown[];
  const blankIsTile = namesTile(options.costs, '');
  const isDrawn = (row: unknown): boolean =>
    Array.isArray(row) ? row.some((cell) => blankIsTile || cell !== '') : row !== '';
  const first = Math.max(0, all.findIndex(isDrawn));
  const rows = all.slice(first, all.findLastIndex(isDrawn) + 1);
  const place: Place = (x, y) =>
    `line ${lineOfRow(text, first + y)}, column ${x + 1} (rows[${first + y}][${x}])`;

  if (rows.length > 0 && rows.every((row) => typeof row === 'string' && !/[\r\n]/.test(row))) {
    const blankLines = '\n'.repeat(lineOfRow(text, first) - 1);
    return Grid.fromText(blankLines + rows.join('\n'), options);
  }
  const table = rows.map((row, y): unknown[] => {
    if (Array.isArray(row)) return row.map(tileOf);
    throw new TypeError(
      `The row at line ${lineOfRow(text, first + y)} (rows[${first + y}]) is not an array of tiles. ` +
        'Write the map as [[0, 1], [0, 0]], with no title.',
    );
  });
  return Grid.loadRows(table, options, pricingFrom(options.costs, tablePricing(table)), place);
}

/** A space is a fair tile here, where nothing pads the cells. */
function tileOf(cell: unknown): unknown {
  return typeof cell === 'string' && cell !== ' ' ? tileOfCell(cell) : cell;
}

/** The line on which an entry of the outer array starts. */
function lineOfRow(text: string, index: number): number {
  let depth = 0;
  let line = 1;
  let passed = 0;
  for (const [token] of text.matchAll(new RegExp(`${STRING}|\\r?\\n|[[\\]{}]|[^\\s,"[\\]{}]+`, 'g'))) {
    if (token.endsWith('\n')) line++;
    else if (token === ']' || token === '}') depth--;
    else if (depth === 1 && passed++ === index) break;
    if (token === '[' || token === '{') depth++;
  }
  return line;
}
