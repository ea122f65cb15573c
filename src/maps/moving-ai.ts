import { checkOptions, checkSize, counted, refuseOptions, show } from '../grid/checks.js';
import { listedPricing, pricingFrom } from '../grid/costs.js';
import { Grid, GRID_OPTIONS } from '../grid/grid.js';
import type { GridOptions } from '../grid/types.js';
import { checkText, withPlainLineEnds } from './source.js';
import type { Scenario } from './types.js';

const landPricing = listedPricing(
  Object.entries({ '.': 1, G: 1, S: 1, '@': Infinity, O: Infinity, T: Infinity, W: Infinity }),
);

/**
 * Reads a Moving AI `.map` file for a land unit: `.`, `G` and `S` cost 1, and `@`, `O`, `T` and `W` are walls.
 * The tiles are those characters, so `costs: { W: 1 }` opens the water.
 *
 * @example
 * ```ts
 * const grid = parseMovingAi('type octile\nheight 1\nwidth 3\nmap\n.T.');
 * console.log(grid.costAt({ x: 1, y: 0 })); // Infinity
 * ```
 */
export function parseMovingAi(text: string, options: GridOptions<string> = {}): Grid {
  checkOptions(options, GRID_OPTIONS, 'parseMovingAi');
  const lines = trimmedLines(text);
  const { width, height, first } = readHeader(lines);
  const rows = lines.slice(first, lines.findLastIndex((line) => line !== '') + 1);
  if (rows.length !== height) {
    const cause = rows.length < height ? ' The file is cut short.' : '';
    throw new RangeError(
      `The map has ${counted(rows.length, 'row')}, but its header says height ${height}.${cause}`,
    );
  }
  return Grid.loadRows(
    rows,
    options,
    pricingFrom(options.costs, landPricing),
    (x, y) => `line ${first + y + 1}, column ${x + 1}`,
    width,
  );
}

/**
 * Reads a Moving AI `.scen` file: a start, a goal and the published length for each row. With `grid`, a row for a
 * map of another size is refused.
 */
export function parseScenarios(text: string, grid?: Pick<Grid, 'width' | 'height'>): Scenario[] {
  refuseOptions(arguments[2], 'parseScenarios');
  return trimmedLines(text).flatMap((line, index) => {
    if (line === '' || /^version\s+[\d.]+$/i.test(line)) return [];
    // The map's name may hold spaces, so the numbers are counted from the end.
    const columns = line.split(/\s+/);
    const [width, height, x1, y1, x2, y2, length] = columns.slice(-7).map(Number);
    const isWhole = (value: number): boolean => Number.isInteger(value) && value >= 0;
    if (
      columns.length < 9 ||
      ![width, height, x1, y1, x2, y2].every(isWhole) ||
      !(length >= 0 && length < Infinity)
    ) {
      throw new TypeError(
        `The scenario at line ${index + 1} must be bucket, map, width, height, start x, start y, goal x, ` +
          `goal y and length, but it is ${show(line)}.`,
      );
    }
    if (typeof grid === 'object' && (width !== grid.width || height !== grid.height)) {
      throw new RangeError(
        `The sizes differ: the scenario at line ${index + 1} is for a map of ${width} x ${height}, but this one is ` +
          `${grid.width} x ${grid.height}. Is it for another map, or for a scaled copy?`,
      );
    }
    return { from: { x: x1, y: y1 }, to: { x: x2, y: y2 }, length };
  });
}

function trimmedLines(text: string): string[] {
  return withPlainLineEnds(checkText(text))
    .split('\n')
    .map((line) => line.trim());
}

/** `first` is the index of the line that holds the top row. */
function readHeader(lines: readonly string[]): { width: number; height: number; first: number } {
  const size: { width?: number; height?: number } = {};
  for (const [index, line] of lines.entries()) {
    if (line === '' || /^type\s/i.test(line)) continue;
    const [, name, value] = /^(width|height)\s+(\d+)$/i.exec(line) ?? [];
    const { width, height } = size;
    if (name !== undefined) {
      size[name.toLowerCase() as keyof typeof size] = Number(value);
    } else if (/^map$/i.test(line) && width !== undefined && height !== undefined) {
      checkSize(width, height);
      let first = index + 1;
      while (lines[first] === '') first++;
      return { width, height, first };
    } else {
      throw new TypeError(
        'A Moving AI map starts with the lines "type octile", "height H", "width W" and "map", but ' +
          `line ${index + 1} is ${show(line)}.`,
      );
    }
  }
  throw new RangeError('The file is cut short: it ends inside the Moving AI header.');
}
