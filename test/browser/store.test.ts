import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { drag, isInView, press, usePlayground } from './playground.js';
import { alert, blankMap, expectCost, exported } from './sandbox.js';

const open = usePlayground();

const VERSION_1 = readFileSync('test/fixtures/playground/version-1.txt', 'utf8').trim();

async function openStored(packed: string) {
  const page = await open('#sandbox');
  await page.evaluate((text) => localStorage.setItem('gridchase.drawing', text), packed);
  await page.reload();
  return page;
}

async function anotherTab(page: Page, address: string) {
  const other = await page.context().newPage();
  await other.goto(new URL(address, page.url()).href);
  return other;
}

test('a drawing outlasts a reload straight after the stroke, and a look at a link in another tab', async () => {
  const page = await open('#sandbox');
  const at = await blankMap(page);
  await drag(page, at(8, 0), at(8, 15));
  await page.reload();
  await expectCost(page, 'No path');

  const other = await anotherTab(page, VERSION_1);
  await expectCost(other, '1.5');
  await other.reload();
  await expectCost(other, '1.5');
  await expectCost(await anotherTab(page, '#sandbox'), 'No path');
  await other.bringToFront();
  await press(other, 'Maze');
  await other.reload();
  await page.reload();
  await expectCost(page, 'No path');
});

test('a version-1 drawing opens, and one from a later release is left alone', async () => {
  await expectCost(await openStored(VERSION_1.split('/')[1]), '1.5');
  const page = await openStored('9.later');
  expect(await alert(page)).toContain('in format 9');
  const stored = await page.evaluate(() => {
    dispatchEvent(new Event('pagehide'));
    return localStorage.getItem('gridchase.drawing');
  });
  expect(stored).toBe('9.later');
});

test('Back does not open an old link over new work', async () => {
  const page = await open(VERSION_1);
  await expectCost(page, '1.5');
  for (const name of ['Learn', 'Sandbox']) await page.getByRole('link', { name }).click();
  await press(page, 'Maze');
  const link = await exported(page, 'Share');
  for (const tab of ['learn', 'sandbox']) {
    await page.evaluate(() => history.back());
    await page.locator(`main.${tab}`).waitFor();
  }
  expect(await exported(page, 'Share')).toBe(link);
});

test('a full store says so until there is room', async () => {
  const page = await open('#sandbox');
  await page.evaluate(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`${size}`, 'x'.repeat(size));
      } catch {}
    }
  });
  await press(page, 'Maze');
  expect(await alert(page)).toContain('storage is full');
  await page.evaluate(() => localStorage.clear());
  await press(page, 'Rooms');
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test('a forbidden store says so, and the page works without it', async () => {
  const forbid = () => {
    const get = () => {
      throw new DOMException('Denied', 'SecurityError');
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  };
  const page = await open('#sandbox', { before: (page) => page.addInitScript(forbid) });
  await press(page, 'Dark theme');
  await blankMap(page);
  expect(await alert(page)).toContain('forbids storage');
  expect(await isInView(page, '[role=alert]')).toBe(true);
});
