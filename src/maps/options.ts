import { isRecord } from '../grid/checks.js';
import { listNames, quote } from './errors.js';
import type { MapOptions } from './types.js';

export const TILED_OPTIONS: readonly string[] = [
  'read',
  'walls',
  'alsoWalls',
  'cost',
  'empty',
  'ignore',
  'subdivide',
];
export const LDTK_OPTIONS: readonly string[] = ['read', 'level', 'layer', 'costs', 'subdivide'];

/** The options that a format takes. Any other is refused, since ignoring it would give the wrong map. */
export function only(known: readonly string[], options: MapOptions, format: string): MapOptions {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [key] of given) {
    if (known.includes(key) || key === 'name' || key === 'read') continue;
    const usable = known.filter((name) => name !== 'read').join(', ');
    throw new TypeError(`The option "${key}" has no meaning for ${format}, which takes ${usable}.`);
  }
  return Object.fromEntries(given.filter(([key]) => known.includes(key)));
}

/** Refuses a key of `costs` that is neither a number nor one of the map's `names`. */
export function checkCostNames(costs: unknown, names: readonly string[], problem: string): void {
  const known = names.filter((name) => name !== '');
  const unknown = Object.keys(isRecord(costs) ? costs : {}).find(
    (key) => !/^\d+$/.test(key) && !known.includes(key),
  );
  if (unknown !== undefined)
    throw new RangeError(`costs names ${quote(unknown)}, but ${problem}: ${listNames(known)}.`);
}
