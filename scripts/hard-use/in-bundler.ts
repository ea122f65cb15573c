// The installed package in a game's bundle. Each check throws, or says what it found.
import assert from 'node:assert/strict';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { bundle } from './bundle.js';

const CORE = ['Grid', 'Pathfinder'];
const MOST_GZIPPED_BYTES = 54_000;
/** Classes that a game pays for only if it imports them. */
const OPTIONAL_CLASSES = ['Chase', 'FreeMover', 'Swarm'];

function entryOf(folder: string, code: string): string {
  const entry = join(folder, 'game.js');
  writeFileSync(entry, code);
  return entry;
}

const exporting = (names: string[]): string => `export { ${names.join(', ')} } from 'gridchase';`;

/** By esbuild, which must also have nothing to warn of. */
export async function coreSize(folder: string): Promise<string> {
  // It keeps quiet about node_modules, so it gets a copy outside, where a linked package would be.
  const linked = join(folder, 'linked');
  cpSync(join(folder, 'node_modules', 'gridchase'), linked, { recursive: true });
  const { outputFiles, warnings } = await build({
    entryPoints: [entryOf(linked, exporting(CORE))],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
    logLevel: 'silent',
  }).finally(() => rmSync(linked, { recursive: true }));
  assert.deepEqual(
    warnings.map(({ text }) => text),
    [],
  );
  const { length } = gzipSync(outputFiles[0].contents, { level: 9 });
  assert(
    length <= MOST_GZIPPED_BYTES,
    `${length} bytes gzipped is above the ceiling of ${MOST_GZIPPED_BYTES}.`,
  );
  return `${length} bytes gzipped, of at most ${MOST_GZIPPED_BYTES}, with no warning`;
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
