// Checks the package as a user gets it: packed, and installed in an empty project.
//
//   npm run test:package
import { rmSync } from 'node:fs';
import { inImportMap, inScriptTag } from './in-browser.js';
import { coreSize, mixedImports, treeShaking } from './in-bundler.js';
import { asCommand, inJest, inNode, inTypeScript } from './in-node.js';
import { installPacked, runTool } from './install.js';
import { trialWith } from './trial.js';

const REQUIRES_MODULES = Reflect.get(process.features, 'require_module') as boolean | undefined;
const AS_OLDER_NODE = REQUIRES_MODULES ? ['--no-experimental-require-module'] : [];

const { folder, tarball } = installPacked();

const CHECKS: Record<string, () => string | Promise<string>> = {
  'Grid and Pathfinder': () => coreSize(folder),
  'A bundler': () => treeShaking(folder),
  'A bundle of import and require': () => mixedImports(folder),
  publint: () => runTool('publint', 'run', tarball, '--strict'),
  attw: () => runTool('attw', tarball, '--format', 'ascii'),
  import: () => inNode(folder, trialWith('import'), '--input-type=module'),
  'require, of CommonJS': () => inNode(folder, trialWith('require'), ...AS_OLDER_NODE),
  'import and require together': () =>
    REQUIRES_MODULES
      ? inNode(folder, trialWith('require', 'import'))
      : 'skipped, because this Node cannot require an ES module',
  'The command': () => asCommand(folder),
  Jest: () => inJest(folder),
  'TypeScript, node10': () =>
    inTypeScript(folder, 'game.ts', { module: 'commonjs', moduleResolution: 'node10' }),
  'TypeScript, node16 CommonJS': () => inTypeScript(folder, 'game.cts', { module: 'node16' }),
  'TypeScript, bundler': () =>
    inTypeScript(folder, 'game.ts', { module: 'esnext', moduleResolution: 'bundler' }),
  'A script tag': () => inScriptTag(folder),
  'An import map': () => inImportMap(folder),
};

for (const [name, check] of Object.entries(CHECKS)) {
  try {
    console.log(`${name}: ${await check()}`);
  } catch (error) {
    console.error(`${name}: FAILED. ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
rmSync(folder, { recursive: true });
