import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { press, stat } from './playground.js';

export const choose = (page: Page, name: string, label: string) =>
  page.getByLabel(name, { exact: true }).first().selectOption({ label });
export const pickTool = (page: Page, name: string) => page.getByRole('radio', { name }).check();
export const alert = (page: Page) => page.getByRole('alert').textContent();
export const expectCost = (page: Page, cost: string) =>
  expect.poll(async () => [...new Set(await stat(page, 'Cost'))]).toEqual([cost]);
export const settled = (page: Page) =>
  expect.poll(() => page.locator('[aria-busy=true]').count(), { timeout: 100_000 }).toBe(0);

/** An empty 16 x 16 map with 4-way moves, from corner to corner, and a way to point at its cells. */
export async function blankMap(page: Page) {
  await choose(page, 'Size', '16 × 16');
  await press(page, 'Empty');
  await page.getByRole('radio', { name: '4-way' }).check();
  await expectCost(page, '30');
  const box = (await page.locator('canvas').first().boundingBox())!;
  const side = (Math.min(box.width, box.height) - 24) / 16;
  const at = (x: number, y: number) => ({
    x: box.x + box.width / 2 + (x - 7.5) * side,
    y: box.y + box.height / 2 + (y - 7.5) * side,
  });
  return at;
}

export async function exported(page: Page, button: string) {
  await press(page, button);
  const text = await page.getByRole('dialog').getByRole('textbox').inputValue();
  await press(page, 'Close');
  return text;
}

export const drop = (page: Page, files: Record<string, string>) =>
  page.locator('main').evaluate((main, entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    main.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, Object.entries(files));

export const expectCode = (page: Page, part: string) =>
  expect.poll(() => exported(page, 'Copy as code')).toContain(part);

/** An LDtk level of one row, with no walls. */
export const ldtkLevel = (identifier: string, width: number) => ({
  identifier,
  layerInstances: [
    {
      __identifier: 'Walls',
      __type: 'IntGrid',
      __cWid: width,
      __cHei: 1,
      __gridSize: 8,
      intGridCsv: Array(width).fill(0),
    },
  ],
});
export const ldtkProject = (...levels: object[]) => JSON.stringify({ defs: { layers: [] }, levels });

/** Uses the tool in hand from the keyboard, which starts on the start's cell. */
export async function type(page: Page, keys: string) {
  for (const key of keys.split(' ')) await page.locator('canvas').first().press(key);
}
