import { isObject } from '../grid/checks.js';
import { numberPricing, type Pricing, pricingFrom, textPricing } from '../grid/costs.js';
import type { Costs } from '../grid/types.js';

/** Whether a `costs` record names a tile. */
export function namesTile(costs: Costs<never> | undefined, tile: string): boolean {
  return isObject(costs) && Object.hasOwn(costs, tile);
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
