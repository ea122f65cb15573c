// The game of docs/getting-started.md needs a page, so `npm run test:docs` cannot run it.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { launch, serve, stopClock, visit } from './harness.js';

const CODE = /^```js\n([^]*?)^```/m.exec(readFileSync('docs/getting-started.md', 'utf8'))![1];
const PAGE = '<!doctype html><link rel="icon" href="data:," /><script type="module" src="main.ts"></script>';
const TILESET = '<tileset name="tiles" tilewidth="32" tileheight="32" tilecount="2" columns="2"/>';
const LEVEL = `
  <map orientation="orthogonal" width="5" height="2" tilewidth="32" tileheight="32">
    <tileset firstgid="1" source="tiles.tsx"/>
    <layer name="Ground"><data encoding="csv">1,1,1,1,1, 1,1,1,1,1</data></layer>
    <layer name="Walls"><data encoding="csv">0,0,2,0,0, 0,0,0,0,0</data></layer>
    <objectgroup name="Objects">
      <object name="Player" x="16" y="16"><point/></object>
      <object name="Monster" x="144" y="16"><point/></object>
    </objectgroup>
  </map>`;
/** What `drawCrowd` gives to those that are moving, and to those that have arrived. */
const [BLUE, GREEN] = [0x1c7ed6, 0x2f9e44];

test('in the game of Getting started, a monster comes round a wall, and the arrows move the player', async () => {
  // Inside the package, 'gridchase' resolves to the build.
  const root = mkdtempSync(resolve('.snippets-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'public'));
  writeFileSync(join(root, 'index.html'), PAGE);
  writeFileSync(join(root, 'main.ts'), CODE);
  writeFileSync(join(root, 'public/level.tmx'), LEVEL);
  writeFileSync(join(root, 'public/tiles.tsx'), TILESET);
  await build({ root, configFile: false, logLevel: 'error' });
  const site = await serve(join(root, 'dist'));
  onTestFinished(() => site.close());
  const browser = await launch();
  onTestFinished(() => browser.close());

  const { page, errors } = await visit(browser, site.url, { before: stopClock });
  await expect.poll(() => page.locator('canvas').count()).toBe(1);
  /** The colour at an offset from the player, whom the camera follows. It is 0 where nothing is drawn. */
  const colourAt = (right: number, down: number) =>
    page.evaluate(
      ([x, y]) => {
        const { data } = document.querySelector('canvas')!.getContext('2d')!.getImageData(x, y, 1, 1);
        return (data[0] << 16) | (data[1] << 8) | data[2];
      },
      [400 + right, 280 + down],
    );

  await page.clock.runFor(20);
  expect(await colourAt(122, 0)).toBe(BLUE);
  await page.clock.runFor(3000);
  expect(await colourAt(18, 13)).toBe(GREEN);

  // The wall is level with the player until the player walks down.
  expect(await colourAt(64, 0)).not.toBe(0);
  await page.keyboard.down('ArrowDown');
  await page.clock.runFor(1000);
  expect(await colourAt(64, 0)).toBe(0);
  expect(errors).toEqual([]);
});
