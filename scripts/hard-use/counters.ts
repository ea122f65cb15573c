// Reaches into the library to wind its counters forward, since passing 2^32 by use alone would take hours.
import assert from 'node:assert/strict';

type Holder = Record<string, number> & { forget?: () => void };

/** The stamp of a node table rises by 32 with each search, and starts again at 2^30. */
const LATE_STAMP = 2 ** 30 - 50 * 32;
const STEPS_TO_GO = 1;

/**
 * Puts every counter that can be reached from `root` just below `border`, and every search stamp just below
 * its last value. Returns a check that each kind has since gone over, which also fails if one is renamed.
 */
export function windForward(root: object, border: number): () => void {
  const holders = [...objectsUnder(root)] as Holder[];
  const logs = holders.filter((holder) => 'remembers' in holder);
  const worlds = holders.filter((holder) => 'setTile' in holder);
  const tables = holders.filter((holder) => 'arrivalAt' in holder && holder.keys === undefined);
  const clocks = holders.filter((holder) => typeof holder.now === 'number');
  const kinds = [
    ['version', logs],
    ['edgeVersion', worlds],
    ['now', clocks],
  ] as const;

  for (const log of logs) log.forget!();
  for (const [name, owners] of kinds) {
    for (const owner of owners) owner[name] = Math.max(owner[name], border - STEPS_TO_GO);
  }
  for (const table of tables) table.stamp = Math.max(table.stamp, LATE_STAMP);
  return () => {
    for (const [name, owners] of kinds) {
      assert(
        owners.some((owner) => owner[name] > border),
        `No ${name} has passed ${border}.`,
      );
    }
    assert(
      tables.some((table) => table.stamp < LATE_STAMP),
      'No search stamp has wrapped round.',
    );
  };
}

function objectsUnder(root: object): Set<object> {
  const found = new Set([root]);
  for (const object of found) {
    for (const value of object instanceof Map ? object.values() : Object.values(object)) {
      if (typeof value === 'object' && value !== null && !ArrayBuffer.isView(value)) found.add(value);
    }
  }
  return found;
}
