import type { Catalog } from './catalog.js';
import { checkCost, isCost, isObject, refuse, show } from './checks.js';
import type { Costs, Tile } from './types.js';

/** Costs as plain data, which can be saved. */
export interface PriceList {
  /** By `String(tile)`, as in a record. */
  readonly named: ReadonlyMap<string, number>;
  /** What any other tile costs: that much, the number that it is written as, or nothing. */
  readonly others: number | 'own-number' | undefined;
}

/** Gives the checked cost of a tile, or `undefined` if it has none. */
export interface Pricing {
  (tile: Tile): number | undefined;
  /** The same as data. A pricing without it is a cost function, of which only the answers can be saved. */
  readonly list?: PriceList | undefined;
  /** Of a cost function that was restored: the tiles that it had answered for, and what prices any other. */
  readonly restored?: { tiles: Catalog; list: PriceList; ask: Pricing };
}

export function listedPricing(costs: Iterable<[string, number]>, others?: PriceList['others']): Pricing {
  const named = new Map(costs);
  const pricing: Pricing = (tile) => {
    const cost = named.get(String(tile)) ?? (others === 'own-number' ? Number(tile) : others);
    return isCost(cost) ? cost : undefined;
  };
  return Object.assign(pricing, { list: { named, others } });
}

/** Prices nothing. */
export const noPricing = listedPricing([]);

/** '.' costs 1, '#' is a wall, and '1' to '9' cost that much. */
export const textPricing = listedPricing([
  ['.', 1],
  ['#', Infinity],
  ...Array.from('123456789', (digit): [string, number] => [digit, Number(digit)]),
]);

/** 0 costs 1, and 1 is a wall. */
export const numberPricing = listedPricing(Object.entries({ 0: 1, 1: Infinity }));

/** Lays the user's `costs` over `defaults`. A record is copied, so later changes to it do nothing. */
export function pricingFrom(costs: Costs<never> | undefined, defaults: Pricing): Pricing {
  if (costs === undefined) return defaults;
  if (typeof costs === 'function') {
    return (tile) => {
      const cost = costs(tile as never);
      return isCost(cost) ? cost : checkCost(cost, `The cost that costs() gives tile ${show(tile)}`);
    };
  }
  if (!isObject(costs) || costs instanceof Map) {
    refuse('costs', costs, "a plain record such as { '~': 3 }, or a function");
  }
  const record = new Map(Object.entries(costs));
  for (const [tile, cost] of record) checkCost(cost, `costs[${show(tile)}]`);
  const { list } = defaults;
  if (list !== undefined) return listedPricing([...list.named, ...record], list.others);
  return (tile) => record.get(String(tile)) ?? defaults(tile);
}

/** The error for a tile that nothing prices. `where` is empty, or reads like " at line 2, column 5". */
export function unpricedTile(tile: Tile, where: string): RangeError {
  return new RangeError(
    `Tile ${show(tile)}${where} has no cost. Give it one: costs: { ${show(tile)}: 1 }, or Infinity for a wall.`,
  );
}
