// The installed package in a game's bundle. Each check throws, or says what it found.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { bundle } from './bundle.js';

const CORE = ['Grid', 'Pathfinder'];
/** The goal is missed, and the check says so. The ceiling stops further growth. */
const GZIPPED_BYTES = { goal: 40_000, ceiling: 54_000 };
/** Classes that a game pays for only if it imports them. */
const OPTIONAL_CLASSES = ['Chase', 'FreeMover', 'Swarm'];

function entryOf(folder: string, code: string): string {
  const entry = join(folder, 'game.js');
  writeFileSync(entry, code);
  return entry;
}

const exporting = (names: string[]): string => `export { ${names.join(', ')} } from 'gridchase';`;

export async function coreSize(folder: string): Promise<string> {
  const { length } = gzipSync(await bundle(entryOf(folder, exporting(CORE))), { level: 9 });
  const { goal, ceiling } = GZIPPED_BYTES;
  assert(length <= ceiling, `${length} bytes gzipped is above the ceiling of ${ceiling}.`);
  return `${length} bytes gzipped, which ${length < goal ? 'meets' : 'MISSES'} the goal of ${goal}`;
}

/** Each optional class must be in the bundle that imports it, and in no other. A swarm needs its mover. */
export async function treeShaking(folder: string): Promise<string> {
  for (const wanted of [[], ...OPTIONAL_CLASSES.map((name) => [name])]) {
    const code = await bundle(entryOf(folder, exporting([...CORE, ...wanted])), { minify: false });
    const kept = OPTIONAL_CLASSES.filter((name) => new RegExp(`\\b${name} = class\\b`).test(code));
    assert.deepEqual(kept, wanted.includes('Swarm') ? ['FreeMover', 'Swarm'] : wanted);
  }
  return `drops ${OPTIONAL_CLASSES.join(', ')} when unused`;
}

export async function mixedImports(folder: string): Promise<string> {
  writeFileSync(join(folder, 'plugin.cjs'), "exports.Grid = require('gridchase').Grid;");
  const code = `import { Grid } from 'gridchase';
    import plugin from './plugin.cjs';
    export const same = Grid === plugin.Grid;`;
  assert.equal(runInNewContext(`${await bundle(entryOf(folder, code))}; bundled.same`), true);
  return 'holds one copy of the classes';
}
