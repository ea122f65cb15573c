import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  chromiumTest,
  drag,
  find,
  isInView,
  middleOf,
  PHONE,
  picture,
  press,
  SMALL_SCREENS,
  stat,
  touch,
  usePlayground,
} from './playground.js';
import { blankMap, choose, drop, expectCost, exported, pickTool, settled, type } from './sandbox.js';

const open = usePlayground();

test('walls, terrain, links and edges change the cost, and each is one step to undo', async () => {
  const page = await open('#sandbox');
  const at = await blankMap(page);
  await drag(page, at(8, 0), at(8, 15));
  await expectCost(page, 'No path');
  await page.getByText('No path: walls cut the start off').waitFor();
  await pickTool(page, 'Terrain');
  await drag(page, at(8, 3), at(8, 3));
  await expectCost(page, '34');
  await pickTool(page, 'Edge');
  await drag(page, at(8, 3), at(7, 3));
  await expectCost(page, 'No path');
  await page.getByText('No path: an edge blocks').waitFor();
  await pickTool(page, 'Link');
  await drag(page, at(1, 1), at(14, 14));
  await expectCost(page, '5');
  for (const cost of ['No path', '34', 'No path', '30']) {
    await page.keyboard.press('Control+z');
    await expectCost(page, cost);
  }
  await press(page, 'Redo');
  await expectCost(page, 'No path');
});

test('the rules and the algorithms change what is found', async () => {
  const page = await open('#sandbox');
  await blankMap(page);
  await page.getByRole('radio', { name: '8-way' }).check();
  await expectCost(page, '21.21');
  expect(await stat(page, 'Expanded')).toEqual(['16', '256']);
  await choose(page, 'Body', '2 × 2');
  await expectCost(page, 'No path');
  await choose(page, 'Layout', 'Hex, odd rows');
  await expectCost(page, '23');
  await choose(page, 'Algorithm', 'Jump search');
  expect(await page.locator('.refusal').textContent()).toContain('hexes');
});

test('the keyboard alone moves the goal and draws a wall', async () => {
  const page = await open('#sandbox');
  await blankMap(page);
  await page.getByRole('radio', { name: 'Goal' }).press('Space');
  await type(page, 'ArrowRight ArrowRight Enter');
  await expectCost(page, '2');
  await page.getByRole('radio', { name: 'Wall' }).press('Space');
  await type(page, 'ArrowLeft Shift+ArrowDown');
  await expectCost(page, '6');
});

chromiumTest('a first swipe draws nothing, and a pinch zooms without painting or wiping Redo', async () => {
  const page = await open('#sandbox', PHONE);
  const at = await blankMap(page);
  const code = await exported(page, 'Copy as code');
  await (
    await touch(page, [at(8, 12)], [at(8, 4)])
  )();
  await press(page, 'Show the whole map');
  await pickTool(page, 'Wall');
  await drag(page, at(8, 0), at(8, 15));
  await press(page, 'Undo');
  const before = await picture(page);
  await (
    await touch(page, [at(6, 8)], [at(6, 8), at(9, 8)], [at(2, 8), at(13, 8)])
  )();
  await expect.poll(() => picture(page)).not.toBe(before);
  expect(await exported(page, 'Copy as code')).toBe(code);
  await press(page, 'Redo');
  await expectCost(page, 'No path');
});

chromiumTest('a swipe up from a slider scrolls and keeps Redo, while a tap or a slide sets it', async () => {
  const page = await open('#sandbox', PHONE);
  await page.getByLabel('Smoothed path').check();
  await press(page, 'Undo');
  const slider = page.getByLabel('Range');
  const swipe = async (fromMiddle: number, across: number, down: number) => {
    await slider.evaluate((input) => input.scrollIntoView({ block: 'center' }));
    const { x, y } = await middleOf(slider);
    const moments = [0, 0.05, 0.3, 0.6, 1, 1].map((share) => [
      { x: x + fromMiddle + share * across, y: y + share * down },
    ]);
    const lift = await touch(page, ...moments);
    await lift();
    return (await middleOf(slider)).y - y;
  };
  for (const fromMiddle of [-80, 0, 80]) {
    expect(await swipe(fromMiddle, 9, 60)).toBeGreaterThan(20);
    expect(await slider.inputValue()).toBe('0');
  }
  expect(await page.getByTitle('Redo').getAttribute('aria-disabled')).toBe('false');

  await slider.tap();
  await expect.poll(async () => Math.abs(Number(await slider.inputValue()) - 100)).toBeLessThan(5);
  const tapped = await slider.inputValue();
  await swipe(0, 80, 6);
  expect(Number(await slider.inputValue())).toBeGreaterThan(140);
  await press(page, 'Undo');
  expect(await slider.inputValue()).toBe(tapped);
});

test('each drag of a slider, and each key however long it is held, is one step to undo', async () => {
  const page = await open('#sandbox');
  const slider = page.getByLabel('Range');
  const values = [await slider.inputValue()];
  await slider.scrollIntoViewIfNeeded();
  const { x, y } = await middleOf(slider);
  for (const across of [-30, 30]) {
    await drag(page, { x, y }, { x: x + across, y });
    values.push(await slider.inputValue());
  }
  await slider.press('ArrowLeft');
  values.push(await slider.inputValue());
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('ArrowLeft');
  await page.keyboard.up('ArrowLeft');
  for (const value of values.toReversed()) {
    await press(page, 'Undo');
    expect(await slider.inputValue()).toBe(value);
  }
});

test.each(SMALL_SCREENS)(
  'at $width x $height, the map, its rules and a hint are in view, and an error hides no button',
  async (viewport) => {
    const page = await open('#sandbox', { viewport });
    await pickTool(page, 'Terrain');
    for (const part of ['canvas', '[aria-label=Layout]', '.tool-options .hint'])
      expect(await isInView(page, part), part).toBe(true);
    expect((await page.getByLabel('Brush').boundingBox())!.width).toBeGreaterThan(60);
    await drop(page, { 'cat.png': '' });
    await page.getByRole('alert').waitFor();
    for (const part of ['.notice', '[title="Zoom in"]', '[title=Undo]'])
      expect(await isInView(page, part), part).toBe(true);
    await page.getByRole('link', { name: 'Learn' }).click();
    await page.locator('main.learn').waitFor();
    expect(await page.getByRole('alert').count()).toBe(0);
  },
);

test('an edge outlasts a layout that has no place for it', async () => {
  const page = await open('#sandbox');
  await blankMap(page);
  await choose(page, 'Layout', 'Hex, even rows');
  await pickTool(page, 'Edge');
  await type(page, 'Enter ArrowRight ArrowDown Enter');
  const code = await exported(page, 'Copy as code');
  expect(code).toContain('blockEdge');
  await choose(page, 'Layout', 'Squares');
  await page.getByText('They come back').waitFor();
  await choose(page, 'Layout', 'Hex, even rows');
  expect(await exported(page, 'Copy as code')).toBe(code);
});

test('an edge shows when cells are tiny', async () => {
  const page = await open('#sandbox');
  await choose(page, 'Size', '256 × 256');
  await press(page, 'Empty');
  await pickTool(page, 'Edge');
  await page.locator('canvas').first().hover();
  expect((await find(page, 'link')).count).toBe(0);
  for (let zoom = 0; zoom < 6; zoom++) await type(page, '+');
  await type(page, 'Enter ArrowRight Enter 0 ArrowDown ArrowDown');
  expect((await find(page, 'link')).count).toBeGreaterThan(8);
});

test('the copied code runs under Node and finds what the page found', async () => {
  const page = await open('#sandbox');
  await settled(page);
  const input = `console.log = ({ cost, expanded }) => console.info(cost.toFixed(2), expanded);\n${await exported(page, 'Copy as code')}`;
  const printed = execFileSync(process.execPath, ['--input-type=module'], {
    input,
    encoding: 'utf8',
    env: {},
  });
  const [costs, expansions] = [await stat(page, 'Cost'), await stat(page, 'Expanded')];
  expect(printed).toBe(`${costs[0]} ${expansions[0]}\n${costs[1]} ${expansions[1]}\n`);
});

test('a share link restores the map and the settings', async () => {
  const page = await open('#sandbox');
  const at = await blankMap(page);
  await press(page, 'Rooms');
  await pickTool(page, 'Link');
  await drag(page, at(2, 1), at(3, 12));
  await pickTool(page, 'Wall');
  await choose(page, 'Algorithm', 'Greedy');
  for (const name of ['Smoothed path', 'Field to the goal']) await page.getByLabel(name).check();
  await page.getByLabel('Range').fill('6');
  const link = await exported(page, 'Share');
  expect(link).toContain('/some/folder/#sandbox/1.');

  const friend = await open(link);
  await friend.getByText('Rooms, 16 × 16').waitFor();
  await Promise.all([settled(page), settled(friend)]);
  expect(await stat(friend, 'Expanded')).toEqual(await stat(page, 'Expanded'));
  await expect.poll(async () => (await picture(friend)) === (await picture(page))).toBe(true);
  expect(await exported(friend, 'Share')).toBe(link);
});

test('a version-1 link opens', async () => {
  const page = await open(readFileSync('test/fixtures/playground/version-1.txt', 'utf8').trim());
  await page.getByText('Keep 城堡, 4 × 3').waitFor();
  await expectCost(page, '1.5');
});

test('a 1024 x 1024 map is searched, panned and zoomed', async () => {
  const page = await open('#sandbox');
  await page.getByLabel('Two algorithms').uncheck();
  await choose(page, 'Algorithm', 'findPath()');
  await choose(page, 'Size', '1024 × 1024');
  await press(page, 'Maze');
  await settled(page);
  expect((await stat(page, 'Cost'))[0]).toMatch(/^\d+,\d+/);
  const cellUnder = async (x: number) => {
    await page.mouse.move(x, 400);
    return Number(/\d+/.exec((await page.locator('.readout').textContent())!));
  };
  const cellsAcross = async () => (await cellUnder(600)) - (await cellUnder(500));
  expect(await cellsAcross()).toBeGreaterThan(150);
  await page.mouse.wheel(0, -2000);
  await expect.poll(cellsAcross).toBeLessThan(10);
  const held = await cellUnder(500);
  await pickTool(page, 'Pan');
  await drag(page, { x: 500, y: 400 }, { x: 800, y: 400 });
  expect(await cellUnder(800)).toBe(held);
});

test('shape, view and route are drawn, and reach the code and the link', async () => {
  const page = await open('#sandbox');
  await drop(page, {
    'gap.txt': '.......#.......\n'.repeat(3) + '...............\n' + '.......#.......\n'.repeat(3),
  });
  await page.getByText('15 × 7').waitFor();
  await page.getByLabel('Two algorithms').uncheck();
  await choose(page, 'Path shape', 'Few turns');
  await settled(page);
  const fewTurns = [await stat(page, 'Cost'), await picture(page)];
  await choose(page, 'Path shape', 'Straight line');
  await settled(page);
  await expect.poll(() => picture(page)).not.toBe(fewTurns[1]);
  expect(await stat(page, 'Cost')).toEqual(fewTurns[0]);

  const [floor, blue] = [await find(page, 'floor'), await find(page, 'hero')];
  await page.getByLabel('Field of view').fill('30');
  expect((await find(page, 'floor')).count).toBeLessThan(0.6 * floor.count);
  await page.getByLabel('Route radius').fill('6');
  await page.getByText('No route: the radius is too large').waitFor();
  await page.getByLabel('Route radius').fill('4');
  const length = await page.getByText(/^Route \d/).textContent();
  expect((await find(page, 'hero')).count).toBeGreaterThan(blue.count + 500);

  const code = await exported(page, 'Copy as code');
  for (const part of ["shape: 'line'", 'fieldOfView(start, 30)', 'new FreeMover(grid, { radius: 0.4 })'])
    expect(code).toContain(part);
  const other = await open(await exported(page, 'Share'));
  await other.getByText(length!).waitFor();
  await choose(other, 'Layout', 'Hex, odd rows');
  await other.getByText('needs squares and no wrap').waitFor();
  expect(await exported(other, 'Copy as code')).not.toContain('FreeMover');
});
