import { checkPenalty } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import {
  checkList,
  openSaved,
  readList,
  type Saved,
  type SavedNumber,
  saveNumber,
  unsaveNumber,
} from '../grid/saved.js';
import type { Cell } from '../grid/types.js';

/** Version 1 had no floors. */
const VERSION = 2;

/** What `Pathfinder.save` gives. */
export interface SavedFinder extends Saved<'finder'> {
  /** Row by row, in the game's coordinates. Only a stacked grid has `z`. */
  penalties: [x: number, y: number, extra: SavedNumber, z?: number][];
}

type Penalties = ReadonlyMap<number, number>;

export function savePenalties(penalties: Penalties, geometry: Geometry): SavedFinder {
  const sorted = [...penalties].sort(([a], [b]) => a - b);
  return {
    kind: 'finder',
    version: VERSION,
    penalties: sorted.map(([cell, extra]) => {
      const { x, y, z } = geometry.cellAt(cell);
      return z === undefined ? [x, y, saveNumber(extra)] : [x, y, saveNumber(extra), z];
    }),
  };
}

/** Checks a whole save, and lists the penalties to set, in turn, to get from `current` to it. */
export function changesToRestore(saved: unknown, current: Penalties, geometry: Geometry): [Cell, number][] {
  const wanted = new Map(
    readList(openSaved(saved, 'finder', VERSION).penalties, 'saved.penalties', (entry, name) => {
      const [x, y, written, z] = checkList(entry, name);
      const cell = geometry.indexOf({ x, y, z } as Cell, name);
      return [cell, checkPenalty(unsaveNumber(written), `${name}[2]`)];
    }),
  );
  for (const cell of current.keys()) if (!wanted.has(cell)) wanted.set(cell, 0);
  return [...wanted].map(([cell, extra]) => [geometry.cellAt(cell), extra]);
}
