import { counted } from '../grid/checks.js';
import { numberPricing, type Pricing, pricingFrom, textPricing } from '../grid/costs.js';
import { Geometry } from '../grid/geometry.js';
import { Grid } from '../grid/grid.js';
import type { Costs, GridOptions } from '../grid/types.js';

/** Names a cell's place in its file, as in "line 3, column 7". */
export type Place = (x: number, y: number) => string;

/** Whether a `costs` record names a tile. */
export function namesTile(costs: Costs<never> | undefined, tile: string): boolean {
  return typeof costs === 'object' && costs !== null && Object.hasOwn(costs, tile);
}

/** Makes a grid from the rows of a file, with errors that point into the file. */
export function gridOfRows(
  rows: readonly ArrayLike<unknown>[],
  options: GridOptions<never>,
  defaults: Pricing,
  place: Place,
  width = rows[0]?.length ?? 0,
): Grid {
  const ragged = rows.findIndex((row) => row.length !== width);
  if (ragged >= 0) {
    const { length } = rows[ragged];
    throw new RangeError(
      `The map is ragged at ${place(Math.min(length, width), ragged)}: that row has ${counted(length, 'tile')}, but ` +
        `the map, which starts at ${place(0, 0)}, is ${width} wide. Make every row as long, and remove any title.`,
    );
  }
  const geometry = new Geometry(width, rows.length, options);
  const locate = (cell: number): string => ` at ${place(geometry.xOf(cell), geometry.yOf(cell))}`;
  return Grid.load(rows, geometry, pricingFrom(options.costs, defaults), locate);
}

/** The default costs of a table: those of a text map if it is drawn with dots, and of `fromRows` if not. */
export function tablePricing(rows: readonly (readonly unknown[])[]): Pricing {
  const holds = (tile: unknown): boolean => rows.some((row) => row.includes(tile));
  return !holds(0) && holds('.') ? textPricing : mixedPricing;
}

const mixedPricing = pricingFrom({ '.': 1, '#': Infinity }, numberPricing);

/** A table's cell as a tile: a number if it is written as one, and its trimmed text if not. */
export function tileOfCell(cell: string): string | number {
  const digit = cell.charCodeAt(0) - 48;
  if (cell.length === 1 && digit >= 0 && digit <= 9) return digit;
  const text = cell.trim();
  return /^[-+]?\d{1,15}(\.\d+)?(e[-+]\d\d?)?$/i.test(text) ? Number(text) + 0 : text;
}
