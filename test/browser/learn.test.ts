import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import {
  chromiumTest,
  drag,
  isInView,
  middleOf,
  PHONE,
  press,
  SMALL_SCREENS,
  touch,
  usePlayground,
} from './playground.js';

const open = usePlayground();

const cell = (page: Page, at: string) => page.locator(`[data-cell="${at}"]`);
const ghf = (page: Page, at: string) => cell(page, at).locator('.g, .h, .f').allTextContents();
const sentence = (page: Page) => page.locator('.sentence').textContent();
const litLines = (page: Page) => page.locator('.pseudocode [aria-current]').allTextContents();
const toEnd = (page: Page) => page.getByRole('slider').press('End');
const rows = async (page: Page, list: string) =>
  (await page.getByRole('table', { name: list }).locator('tbody tr').allInnerTexts()).map((row) =>
    row.replaceAll('\t', ' '),
  );

const dragPiece = async (page: Page, from: string, to: string) =>
  drag(page, await middleOf(cell(page, from)), await middleOf(cell(page, to)));
const chapter = (page: Page) => page.locator('.chapter').innerText();

test('the cells, the lists, the lit line and the sentence agree at each step', async () => {
  const page = await open('');
  await press(page, 'The open and closed lists');
  expect(await ghf(page, '1,3')).toEqual(['0', '4', '4']);
  expect(await rows(page, 'Open')).toEqual(['(1, 3) 0 4 4']);

  await page.getByRole('slider').fill('2');
  expect(await ghf(page, '2,3')).toEqual(['1', '3', '4']);
  expect(await ghf(page, '0,3')).toEqual(['1', '5', '6']);
  expect(await cell(page, '2,3').getAttribute('aria-label')).toContain('parent (1, 3)');
  expect((await rows(page, 'Open')).sort()).toEqual([
    '(0, 3) 1 5 6',
    '(1, 2) 1 5 6',
    '(1, 4) 1 5 6',
    '(2, 3) 1 3 4',
  ]);

  await press(page, 'Step forward');
  expect(await sentence(page)).toBe(
    '(2, 3) is chosen because it has the lowest F on the open list: 1 + 3 = 4.',
  );
  expect(await litLines(page)).toEqual(['close the open cell with the lowest F, then H']);
  expect(await rows(page, 'Closed')).toEqual(['(2, 3) 1 3 4', '(1, 3) 0 4 4']);

  await press(page, 'Step back');
  expect(await rows(page, 'Closed')).toEqual(['(1, 3) 0 4 4']);
  await toEnd(page);
  expect(await ghf(page, '5,3')).toEqual(['8', '0', '8']);
  expect(await page.locator('.cell.walked').count()).toBe(9);
});

test('each chapter plays out as its text says', async () => {
  const page = await open('');
  await press(page, 'Play');
  await expect.poll(() => sentence(page)).toContain('Stuck.');
  const closed = [];
  for (let chapter = 2; chapter <= 6; chapter++) {
    await press(page, 'Next');
    await toEnd(page);
    expect(await sentence(page)).toContain(chapter < 6 ? '8 steps' : 'There is no way through.');
    closed.push((await rows(page, 'Closed')).length);
  }
  expect(closed[0]).toBeGreaterThan(2 * closed[1]);
  expect(closed[4]).toBe(18);
  await cell(page, '3,3').click();
  expect(await sentence(page)).toContain('4 steps');
});

test('dragging the start, the goal or a wall changes the answer', async () => {
  const page = await open('');
  await press(page, 'G, H and F');
  await toEnd(page);
  await dragPiece(page, '1,3', '0,3');
  expect(await ghf(page, '5,3')).toEqual(['9', '0', '9']);
  await dragPiece(page, '5,3', '5,4');
  expect(await ghf(page, '0,3')).toEqual(['0', '6', '6']);
  await dragPiece(page, '3,4', '3,5');
  expect(await sentence(page)).toContain('6 steps');
});

test('the keyboard alone moves pieces and walls', async () => {
  const page = await open('');
  await press(page, 'G, H and F');
  await toEnd(page);
  for (const key of [
    'Shift+Tab',
    'Shift+Tab',
    'Shift+Tab',
    'Shift+Tab',
    'Shift+Tab',
    'Shift+ArrowRight',
    'ArrowRight',
    'Enter',
  ]) {
    await page.keyboard.press(key);
  }
  expect(await sentence(page)).toContain('3 steps');
});

test('chapter 2 teaches the words that it uses, and chapter 3 compares its count', async () => {
  const page = await open('');
  await press(page, 'Breadth-first search');
  await page.getByRole('slider').fill('9');
  expect(await sentence(page)).toBe(
    '(0, 3) is chosen because it has waited longest. It is 1 step from the start.',
  );
  expect(await page.locator('main').innerText()).not.toMatch(/\b[FH]\b/);
  expect(await page.locator('.chapter b').allTextContents()).toEqual(['open list', 'closes', 'G', 'parent']);
  await press(page, 'Next');
  expect(await chapter(page)).toContain('closes 33 cells and A* closes 13.');
});

test('a chapter speaks of the map as the reader has left it', async () => {
  const page = await open('');
  for (const at of ['5,2', '4,3', '5,4']) await cell(page, at).click();
  expect(await chapter(page)).toContain('there is no way through');
  await toEnd(page);
  expect(await sentence(page)).toMatch(/Stuck.*no way through/);
  await press(page, 'Parents and the walk back');
  expect(await chapter(page)).toContain('never reaches you');
  expect(await sentence(page)).toContain('no way through');
  await press(page, 'Next');
  expect(await chapter(page)).toContain('there is no way through');
  await cell(page, '3,3').click();
  expect(await chapter(page)).toContain('there is a way');
});

test('a drag away and back keeps the step, and only Reset discards the map', async () => {
  const page = await open('');
  await press(page, 'The open and closed lists');
  await page.getByRole('slider').fill('14');
  await dragPiece(page, '5,3', '1,2');
  await dragPiece(page, '1,2', '5,3');
  expect(await page.getByRole('slider').inputValue()).toBe('14');
  await cell(page, '0,0').click();
  await press(page, 'Back to the first step');
  expect(await page.getByRole('slider').inputValue()).toBe('0');
  expect(await page.locator('.cell.wall').count()).toBe(4);
  await press(page, 'Reset the map');
  expect(await page.locator('.cell.wall').count()).toBe(3);
});

test('with no wall, the monster says Caught on your cell', async () => {
  const page = await open('');
  for (const at of ['3,2', '3,3', '3,4']) await cell(page, at).click();
  expect(await chapter(page)).toContain('an empty room, like this one');
  await toEnd(page);
  expect(await sentence(page)).toContain('Caught!');
  expect(await cell(page, '5,3').locator('.sprite').count()).toBe(2);
});

test('a step that opens nothing leaves that line dark, and the walk back reaches the start', async () => {
  const page = await open('');
  await press(page, 'Breadth-first search');
  await page.getByRole('slider').fill('64');
  expect(await sentence(page)).toContain('Nothing changes');
  expect(await litLines(page)).toEqual(['for each neighbour that is not a wall:', 'if it is new:']);
  await toEnd(page);
  await press(page, 'Step back');
  expect(await sentence(page)).toMatch(/^The parent of .* is \(1, 3\)/);
});

chromiumTest('a second finger neither takes over a drag nor moves its piece', async () => {
  const page = await open('', PHONE);
  const [start, above, goal, below] = await Promise.all(
    ['1,3', '1,1', '5,3', '5,5'].map((at) => middleOf(cell(page, at))),
  );
  const lift = await touch(page, [start], [start, goal], [above, goal], [above, below]);
  await lift();
  const placeOf = (piece: string) => page.locator(`.cell.${piece}`).getAttribute('data-cell');
  expect([await placeOf('start'), await placeOf('goal')]).toEqual(['1,1', '5,3']);
  await cell(page, '0,0').tap();
  expect(await page.locator('.cell.wall').count()).toBe(4);
});

test('Alt+Left is left to the browser on the map, and goes back from the slider', async () => {
  const page = await open('#sandbox');
  await page.getByRole('link', { name: 'Learn' }).click();
  const wasFree = await cell(page, '1,3').evaluate((button) =>
    button.dispatchEvent(
      new KeyboardEvent('keydown', { key: 'ArrowLeft', altKey: true, bubbles: true, cancelable: true }),
    ),
  );
  expect(wasFree).toBe(true);
  await page.getByRole('slider').press(process.platform === 'darwin' ? 'Meta+ArrowLeft' : 'Alt+ArrowLeft');
  await page.locator('main.sandbox').waitFor();
});

test.each([{ width: 1366, height: 650 }, { width: 1100, height: 540 }, ...SMALL_SCREENS])(
  'at $width x $height, each chapter opens with its title, its task and the focused Next in view',
  async (viewport) => {
    const page = await open('', { viewport });
    await page.getByRole('button', { name: 'Next' }).focus();
    for (let number = 1; number <= 6; number++) {
      for (const part of ['h1', '.task', 'footer :focus'])
        expect(await isInView(page, part), `${part} in chapter ${number}`).toBe(true);
      await page.keyboard.press('Enter');
    }
    await page.locator('main.sandbox').waitFor();
  },
);

test.each(SMALL_SCREENS)(
  'at $width x $height, Next shows the text and Step stays under the finger',
  async (viewport) => {
    const page = await open('', { viewport });
    await press(page, 'Next');
    const { x, y } = await middleOf(page.getByRole('button', { name: 'Step forward' }));
    for (let tap = 0; tap < 9; tap++) await page.mouse.click(x, y);
    expect(await page.getByRole('slider').inputValue()).toBe('9');
    for (const part of ['h1', '.board', '.transport', '.sentence'])
      expect(await isInView(page, part), part).toBe(true);
  },
);
