import type { MapOptions } from './types.js';

export const GRID_OPTIONS: readonly string[] = ['costs', 'layout', 'wrap', 'origin'];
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
