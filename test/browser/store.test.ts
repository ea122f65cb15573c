import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { drag, isInView, press, usePlayground } from './playground.js';
import {
  alert,
  blankMap,
  choose,
  drop,
  expectCode,
  expectCost,
  exported,
  ldtkLevel,
  ldtkProject,
  type,
} from './sandbox.js';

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

const others = (page: Page) => page.getByRole('region', { name: 'Your other drawings' });
const goBackTo = (page: Page, title: string) => others(page).getByText(title).click();

test('a reload keeps the file and the work on each level, and so does opening the file again', async () => {
  const page = await open('#sandbox');
  const files = { 'keep.ldtk': ldtkProject(ldtkLevel('Cellar', 4), ldtkLevel('Attic', 6)) };
  await drop(page, files);
  await expectCost(page, '3');
  await type(page, 'ArrowRight Enter');
  await choose(page, 'Level', 'Attic');
  await expectCost(page, '5');
  await type(page, 'ArrowRight Enter');
  await page.reload();
  await drop(page, files);
  await expect.poll(() => page.getByTitle('Undo').getAttribute('aria-disabled')).toBe('false');
  await expectCode(page, '  ..#...\n');
  await choose(page, 'Level', 'Cellar');
  await expectCode(page, '  .#..\n');

  await press(page, 'Open without my edits');
  await expectCost(page, '3');
  await page.reload();
  await goBackTo(page, 'keep.ldtk');
  await expectCode(page, '  .#..\n');
});

test('a file with no room is left out, which is said, and the map in view is kept', async () => {
  const page = await open('#sandbox');
  const level = { ...ldtkLevel('Cellar', 4), noise: randomBytes(4_500_000).toString('base64') };
  await drop(page, { 'big.ldtk': ldtkProject(level) });
  await expectCost(page, '3');
  await type(page, 'ArrowRight Enter');
  expect(await alert(page)).toContain('no room for the file');
  await page.reload();
  await expectCode(page, '  .#..\n');
});

test('looking at a link leaves the drawing in place, and editing it leaves a way back', async () => {
  const first = await open('#sandbox');
  const at = await blankMap(first);
  await drag(first, at(8, 0), at(8, 15));
  await first.reload();
  const page = await anotherTab(first, VERSION_1);
  await first.close();
  await expectCost(page, '1.5');
  await choose(page, 'Algorithm', 'A*');
  await page.reload();
  await page.getByLabel('Smoothed path').click();
  await page.reload();
  await expectCost(await anotherTab(page, '#sandbox'), 'No path');

  await page.bringToFront();
  await type(page, 'ArrowRight ArrowRight Enter');
  await page.reload();
  const later = await anotherTab(page, '#sandbox');
  await later.getByText('Keep 城堡, 4 × 3').waitFor();
  await goBackTo(later, 'Empty, 16 × 16');
  await expectCost(later, 'No path');
  await others(later).getByText('Keep 城堡').waitFor();
});

test('a new map or a stale tab replaces no drawing, and a drawing is deleted only when confirmed', async () => {
  const page = await open('#sandbox');
  await drop(page, { '<img src=x>.txt': '....' });
  await expectCost(page, '3');
  await page.reload();
  const stale = await anotherTab(page, '#sandbox');
  await expectCost(stale, '3');
  await page.bringToFront();
  await type(page, 'ArrowRight Enter');
  await page.reload();
  await stale.bringToFront();
  await stale.getByLabel('Smoothed path').check();
  await stale.reload();
  await goBackTo(stale, '<img src=x>.txt');
  await expectCode(stale, '  .#..\n');
  await type(stale, 'ArrowRight ArrowRight Enter');
  for (const name of ['Maze', 'Rooms', 'Caves']) await press(stale, name);
  await stale.reload();
  await goBackTo(stale, '<img src=x>.txt');
  await expectCode(stale, '  .##.\n');

  await press(stale, 'Maze');
  for (const answer of ['dismiss', 'accept'] as const) {
    await expect.poll(() => others(stale).getByRole('listitem').count()).toBe(1);
    stale.once('dialog', (dialog) => dialog[answer]());
    await press(stale, 'Delete <img src=x>.txt, 4 × 1');
  }
  await others(stale).waitFor({ state: 'detached' });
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
