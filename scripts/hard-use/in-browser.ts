// The installed package on pages that have no bundler. Each check throws, or says what it found.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, serve, visit } from '../../test/browser/harness.js';
import { ROOT } from './install.js';
import { OUTCOME, TRIAL, trialWith } from './trial.js';

/** The tag that the manual gives, so that it is the one that is checked. */
function tagInManual(start: string): string {
  const manual = readFileSync(join(ROOT, 'docs/installing.md'), 'utf8');
  return new RegExp(`^<script ${start}[^]*?</script>`, 'm').exec(manual)![0];
}

/** Opens a page of the project in Chromium, and gives its `outcome` with the scripts that it fetched. */
async function open(folder: string, html: string): Promise<{ outcome: unknown; scripts: string[] }> {
  writeFileSync(join(folder, 'index.html'), `<!doctype html><link rel="icon" href="data:," />${html}`);
  const browser = await launch();
  const site = await serve(folder, '/some/game/');
  try {
    const scripts: string[] = [];
    const { page, errors } = await visit(browser, site.url, {
      before: async (blank) =>
        blank.on('request', (request) => request.resourceType() === 'script' && scripts.push(request.url())),
    });
    const outcome = await page.evaluate('window.outcome');
    assert.deepEqual(errors, []);
    return { outcome, scripts };
  } finally {
    await browser.close();
    await site.close();
  }
}

export async function inScriptTag(folder: string): Promise<string> {
  const amdLoader =
    '<script>define = Object.assign(() => {}, { amd: {} }); before = Object.keys(window)</script>';
  const trial = `<script>outcome = (${TRIAL})(gridchase).then((outcome) =>
    ({ ...outcome, globals: Object.keys(window).filter((name) => !before.includes(name)).sort() }))</script>`;
  const { outcome, scripts } = await open(folder, amdLoader + tagInManual('src') + trial);
  assert.deepEqual(outcome, { ...OUTCOME, workers: false, globals: ['before', 'gridchase', 'outcome'] });
  assert.equal(scripts.length, 1);
  return 'works in Chromium, from one file and with one global';
}

export async function inImportMap(folder: string): Promise<string> {
  const importMap = tagInManual('type="importmap"');
  const run = (code: string) =>
    open(folder, `${importMap}<script type="module">window.outcome = ${code}</script>`);
  const [full, idle] = [await run(trialWith('import')), await run("import('gridchase/maps').then(() => {})")];
  assert.deepEqual(full.outcome, OUTCOME);
  const fetchesZstd = [full, idle].map(({ scripts }) => scripts.some((url) => url.includes('zstddec')));
  assert.deepEqual(fetchesZstd, [true, false]);
  return 'works in Chromium, with workers, and fetches the zstd decoder only on demand';
}
