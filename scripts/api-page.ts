// Writes docs/api.md from the doc comments of the entry points.
//
//   npm run docs:api [-- --check]
//
// With --check it writes nothing, and fails if the page is stale. A public name with no comment always fails.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { Application, type TypeDocOptions } from 'typedoc';
import type { PluginOptions } from 'typedoc-plugin-markdown';
import { OnePageTheme } from './api-theme.js';

const PAGE = 'docs/api.md';
const OPTIONS: TypeDocOptions & PluginOptions = {
  entryPoints: [
    'src/index.ts',
    'src/maps/index.ts',
    'src/explain/index.ts',
    'src/debug/index.ts',
    'src/worker/index.ts',
  ],
  plugin: ['typedoc-plugin-markdown'],
  theme: 'one-page',
  router: 'module',
  readme: 'none',
  logLevel: 'Warn',
  sort: ['source-order'],
  sortEntryPoints: false,
  disableSources: true,
  excludeInternal: true,
  excludeExternals: true,
  skipErrorChecking: true,
  validation: { notDocumented: true },
  requiredToBeDocumented: [
    'Class',
    'Constructor',
    'Method',
    'Accessor',
    'Function',
    'Interface',
    'TypeAlias',
  ],
  intentionallyNotExported: ['Kind'],
  expandParameters: true,
  expandObjects: true,
  tableColumnSettings: { hideModifiers: true, hideInherited: true, hideOverrides: true, hideDefaults: true },
};

async function render(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'gridchase-api-'));
  try {
    const app = await Application.bootstrapWithPlugins({ ...OPTIONS, out: folder });
    app.renderer.defineTheme('one-page', OnePageTheme);
    const project = await app.convert();
    if (project) {
      app.validate(project);
      await app.generateOutputs(project);
    }
    if (app.logger.hasErrors() || app.logger.hasWarnings())
      throw new Error('Fix the doc comments named above.');
    const page = readFileSync(join(folder, 'README.md'), 'utf8');
    return await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const page = await render();
if (!process.argv.includes('--check')) {
  writeFileSync(PAGE, page);
} else if (readFileSync(PAGE, 'utf8') !== page) {
  console.error(`${PAGE} is stale. Run npm run docs:api and commit the result.`);
  process.exitCode = 1;
}
