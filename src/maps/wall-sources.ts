import { getOrAdd } from '../grid/get-or-add.js';
import { listNames, quote } from './errors.js';
import type { GameMap, WallSource } from './types.js';

/** Some tiles or objects of one layer, or with one property. */
export interface Tally extends WallSource {
  /** `false` if the name of their layer would have made them walls, and was set aside. */
  isUsed?: boolean | undefined;
}

/** A layer is unused if it gave no wall. One whose name was set aside for some things is in both lists. */
export function wallSourcesOf(tallies: readonly Tally[]): GameMap['walls'] {
  const used = tallies.filter(({ isUsed, count }) => isUsed && count > 0);
  const usedKeys = new Set(used.map(keyOf));
  const unused = tallies.filter(
    (tally) => (tally.isUsed === false && tally.count > 0) || !usedKeys.has(keyOf(tally)),
  );
  return { used: sumUp(used), unused: sumUp(unused) };
}

/** For a message, as in `"exits" (objects: 2), "deep" (property: 40)`. */
export function listSources(sources: readonly WallSource[]): string {
  return listNames(sumUp(sources), ({ name, kind, count }) => `${quote(name)} (${kind}: ${count})`);
}

function sumUp(sources: readonly WallSource[]): WallSource[] {
  const sums = new Map<string, WallSource>();
  for (const source of sources) {
    const { name, kind, count } = source;
    getOrAdd(sums, keyOf(source), () => ({ name, kind, count: 0 })).count += count;
  }
  return [...sums.values()];
}

function keyOf({ name, kind }: WallSource): string {
  return `${kind} ${name}`;
}
