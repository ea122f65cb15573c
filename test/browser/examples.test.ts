import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launch, serve, visit } from './harness.js';

const BLUE = [0x7d, 0xb9, 0xff];
const ORANGE = [0xff, 0x8a, 0x5c];
const GREEN = [0x7e, 0xd6, 0x7a];

let browser: Browser;
beforeAll(async () => {
  browser = await launch();
});
afterAll(() => browser?.close());

/** Builds an example as a user would, and opens it. The test fails if the page logs an error. */
async function open(name: string, columns: number) {
  const outDir = mkdtempSync(join(tmpdir(), 'gridchase-example-'));
  await build({ root: `examples/${name}`, logLevel: 'error', build: { outDir, minify: false } });
  const site = await serve(outDir);
  const { page, errors } = await visit(browser, site.url);
  onTestFinished(async () => {
    await page.close();
    await site.close();
    rmSync(outDir, { recursive: true });
    expect(errors).toEqual([]);
  });
  const canvas = page.locator('canvas');
  return {
    status: () => page.getByRole('status').textContent(),
    cellsIn: (colour: number[]) => cellsIn(page, colour, columns),
    click: async (x: number, y: number) => {
      const side = (await canvas.boundingBox())!.width / columns;
      await canvas.click({ position: { x: (x + 0.5) * side, y: (y + 0.5) * side } });
    },
  };
}

/** The cells whose middles are drawn in a colour. A screenshot reads WebGL and 2D canvases alike. */
async function cellsIn(page: Page, colour: number[], columns: number) {
  const png = [...(await page.locator('canvas').screenshot())];
  return page.evaluate(
    async ({ png, colour, columns }) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d')!;
      context.drawImage(image, 0, 0);
      const side = image.width / columns;
      const cells: { x: number; y: number }[] = [];
      for (let y = 0; (y + 0.5) * side < image.height; y++) {
        for (let x = 0; x < columns; x++) {
          const { data } = context.getImageData((x + 0.5) * side, (y + 0.5) * side, 1, 1);
          if (colour.every((level, at) => Math.abs(data[at] - level) < 8)) cells.push({ x, y });
        }
      }
      return cells;
    },
    { png, colour, columns },
  );
}

const beside = (cells, { x, y }) =>
  cells.filter((cell) => Math.max(Math.abs(cell.x - x), Math.abs(cell.y - y)) === 1);

test('on the canvas, the player walks to a click and all three monsters close in', async () => {
  const game = await open('canvas', 20);
  const stop = { x: 0, y: 2 };
  const waiting = await game.cellsIn(ORANGE);
  await setTimeout(500);
  expect([await game.status(), await game.cellsIn(ORANGE)]).toEqual([
    expect.stringContaining('wait'),
    waiting,
  ]);
  await game.click(stop.x, stop.y);
  await expect.poll(() => game.cellsIn(BLUE)).toEqual([stop]);
  await expect.poll(game.status).toBe('Caught!');
  await expect.poll(async () => (await game.cellsIn(ORANGE)).filter(({ x }) => x < 4)).toHaveLength(3);
  expect(beside(await game.cellsIn(ORANGE), stop)).not.toEqual([]);
});

test('on the canvas, a far walk goes round the monsters that step in its way', async () => {
  const game = await open('canvas', 20);
  const stop = { x: 19, y: 8 };
  await game.click(stop.x, stop.y);
  await expect.poll(() => game.cellsIn(BLUE)).toEqual([stop]);
});

test('in Phaser, monsters wait behind the doors, and come for the player when one opens', async () => {
  const game = await open('phaser', 25);
  await expect.poll(game.status).toBe('0 of 5 monsters can reach you.');
  const player = { x: 5, y: 3 };
  await game.click(player.x, player.y);
  await expect.poll(() => game.cellsIn(BLUE)).toEqual([player]);
  // With no route, they come as near as the walls allow.
  await expect.poll(() => game.cellsIn(GREEN)).toContainEqual({ x: 5, y: 7 });
  expect(await game.status()).toBe('0 of 5 monsters can reach you.');

  await game.click(8, 3);
  await expect.poll(game.status).toBe('Caught!');
  await expect.poll(async () => beside(await game.cellsIn(GREEN), player)).toHaveLength(2);
  await expect.poll(async () => beside(await game.cellsIn(ORANGE), player)).toHaveLength(1);
  // The room in the corner is still shut.
  expect(await game.cellsIn(GREEN)).toContainEqual({ x: 19, y: 3 });
});

test('in Survivors, the hero runs round a wall to a click, and the horde follows and is struck', async () => {
  const game = await open('survivors', 30);
  await expect.poll(game.status).toBe('Click to begin.');
  const stop = { x: 9, y: 4 };
  await game.click(stop.x, stop.y);
  await expect.poll(() => game.cellsIn(BLUE)).toEqual([stop]);
  await expect.poll(async () => beside(await game.cellsIn(GREEN), stop)).not.toEqual([]);
  await expect.poll(game.status).toMatch(/ [1-9]\d* slain/);
});
