import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { installPacked } from '../../scripts/hard-use/install.js';
import { isFirefox, launch, serve, visit } from './harness.js';

const PAGE = '<link rel="icon" href="data:," /><script type="module" src="./main.js"></script>';
const GAME = `
import { Grid, Pathfinder } from 'gridchase';
import { createPool } from 'gridchase/worker';

async function play() {
  const grid = Grid.fromText('.....\\n.~~~.\\n.....', { costs: { '~': Infinity } });
  const finder = new Pathfinder(grid, { costs: (tile) => (tile === '#' ? Infinity : tile === '~' ? 1.25 : 1) });
  const [from, to] = [{ x: 0, y: 1 }, { x: 4, y: 1 }];
  const pool = await createPool(finder, { workers: 2 });
  const first = await pool.findPath(from, to);
  const alike = JSON.stringify(first) === JSON.stringify(finder.findPath(from, to));
  const batch = pool.findPaths(Array(200).fill({ from, to }));
  grid.set({ x: 2, y: 1 }, '#');
  const costs = [first.cost, ...new Set((await batch).map(({ cost }) => cost))];
  const aborted = await pool.findPath(from, to, { signal: AbortSignal.abort() }).catch(({ name }) => name);
  Object.assign(window, { pool, from, to });
  return { alike, costs, aborted, isolated: crossOriginIsolated };
}
window.outcome = play().catch(({ message }) => message);
`;
const OUTCOME = { alike: true, costs: [4.75, 6], aborted: 'AbortError', isolated: false };

let browser: Browser;
let folder: string;

beforeAll(async () => {
  ({ folder } = installPacked());
  writeFileSync(join(folder, 'index.html'), PAGE);
  writeFileSync(join(folder, 'main.js'), GAME);
  browser = await launch();
});

afterAll(async () => {
  await browser?.close();
  if (folder) rmSync(folder, { recursive: true });
});

describe('gridchase/worker, installed from the tarball', () => {
  test("runs under Vite's dev server, pre-bundled, with no configuration", async () => {
    const server = await createServer({
      root: folder,
      configFile: false,
      logLevel: 'silent',
      server: { host: '127.0.0.1', port: 0 },
    });
    onTestFinished(() => server.close());
    await server.listen();
    const { page, errors } = await visit(browser, server.resolvedUrls!.local[0]);
    expect(await page.evaluate('outcome')).toEqual(OUTCOME);
    expect(errors).toEqual([]);
    const { optimized } = JSON.parse(
      readFileSync(join(folder, 'node_modules/.vite/deps/_metadata.json'), 'utf8'),
    );
    expect(optimized).toHaveProperty(['gridchase/worker']);
    await page.close();
  });

  describe('in a build', () => {
    let site;
    beforeAll(async () => {
      await build({ root: folder, configFile: false, logLevel: 'silent', base: './' });
      site = await serve(join(folder, 'dist'), '/some/game/');
      return () => site.close();
    });

    test('answers from a subfolder, and close() ends the workers', async () => {
      const { page, errors } = await visit(browser, site.url);
      expect(await page.evaluate('outcome')).toEqual(OUTCOME);
      await expect.poll(() => page.workers().length).toBe(2);
      await page.evaluate('pool.close()');
      await expect.poll(() => page.workers().length).toBe(0);
      expect(errors).toEqual([]);
    });

    // Playwright cannot run code inside one of Firefox's workers.
    test.skipIf(isFirefox)('replaces workers that crash', async () => {
      const { page } = await visit(browser, site.url);
      await page.evaluate('outcome');
      const first = page.workers();
      for (const worker of first)
        await worker.evaluate('postMessage = () => reportError(new Error("Crash")), 0');
      expect(await page.evaluate('pool.findPath(from, to)')).toHaveProperty('cost', 6);
      expect(page.workers().some((worker) => !first.includes(worker))).toBe(true);
    });

    test("rejects if the worker's script is missing", async () => {
      const before = (page) => page.route('**/browser-worker*', (route) => route.fulfill({ status: 404 }));
      const { page } = await visit(browser, site.url, { before });
      expect(await page.evaluate('outcome')).toMatch(/could not start.*did not load/);
    });
  });
});
