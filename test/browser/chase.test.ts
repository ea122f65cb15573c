import { expect, test } from 'vitest';
import {
  chromiumTest,
  find,
  isInView,
  PHONE,
  picture,
  press,
  stat,
  touch,
  usePlayground,
} from './playground.js';

const open = usePlayground();

async function harmless(options?: Parameters<typeof open>[1]) {
  const page = await open('#chase', options);
  await page.getByLabel('Harmless monsters').check();
  await page.getByLabel('Show the whole map').check();
  return page;
}

test('keys move the player and shut a door, and the step is timed', async () => {
  const page = await harmless();
  const [start, doors] = [await find(page, 'hero'), await find(page, 'door')];
  await page.keyboard.down('ArrowRight');
  await expect.poll(async () => (await find(page, 'hero')).x).toBeGreaterThan(start.x + 100);
  await page.keyboard.up('ArrowRight');
  // It wanders until a door is in reach. A shut door has more of the door's colour than the open ones.
  let turn = 0;
  const wander = async () => {
    await page.keyboard.press(['ArrowDown', 'ArrowRight'][turn++ % 2], { delay: 150 });
    await page.keyboard.press('Space');
    return (await find(page, 'door')).count;
  };
  await expect.poll(wander).toBeGreaterThan(doors.count + 400);
  await expect.poll(async () => (await stat(page, 'Search, per step'))[0]).toMatch(/^\d+\.\d\d ms$/);
});

chromiumTest('a finger steers, and a second one does not stop it', async () => {
  const page = await harmless(PHONE);
  await press(page, 'Play');
  const start = await find(page, 'hero');
  const [first, moved, second] = [
    { x: 200, y: 300 },
    { x: 200, y: 360 },
    { x: 120, y: 500 },
  ];
  const lift = await touch(page, [first], [first, second], [moved, second]);
  await expect.poll(async () => (await find(page, 'hero')).y).toBeGreaterThan(start.y + 30);
  await lift();
  expect(await page.getByRole('button', { name: 'Shut' }).isVisible()).toBe(true);
});

test('after a setting is clicked, the keys still play, and Harmless keeps the round', async () => {
  const page = await open('#chase');
  const slider = page.getByRole('slider', { name: 'Monsters' });
  await slider.click({ position: { x: 5, y: 15 } });
  await page.keyboard.press('ArrowRight');
  await expect.poll(async () => Number((await stat(page, 'Time'))[0])).toBeLessThan(60);
  expect(await slider.inputValue()).toBe('0');
  await page.getByLabel('Harmless monsters').check();
  await page.keyboard.press('Space');
  expect(await page.getByLabel('Harmless monsters').isChecked()).toBe(true);
  expect(Number((await stat(page, 'Time'))[0])).toBeLessThan(60);
  expect(await page.locator('.curtain').count()).toBe(0);
});

test('a setting that is reached with Tab keeps its keys', async () => {
  const page = await open('#chase');
  await page.getByRole('button', { name: 'Play' }).focus();
  for (const key of ['Tab', 'Tab', 'ArrowRight', 'Tab', 'Space']) await page.keyboard.press(key);
  await page.getByText('keep away from 12 monsters').waitFor();
  expect(await page.getByLabel('Show the field').isChecked()).toBe(true);
});

test('a hidden page pauses', async () => {
  const page = await open('#chase');
  await press(page, 'Play');
  // A browser under test never hides a page.
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await page.getByRole('heading', { name: 'Paused' }).waitFor({ timeout: 3000 });
});

test('scrolling to the settings pauses, and a key brings the game back into view', async () => {
  const page = await open('#chase', { viewport: PHONE.viewport });
  await press(page, 'Play');
  await page.getByRole('heading', { name: 'Who’s who' }).evaluate((heading) => heading.scrollIntoView());
  const paused = page.getByRole('heading', { name: 'Paused' });
  await paused.waitFor({ timeout: 3000 });
  await page.keyboard.press('ArrowRight');
  await expect.poll(async () => Number((await stat(page, 'Time'))[0])).toBeLessThan(59);
  expect([await paused.count(), await isInView(page, 'canvas')]).toEqual([0, true]);
});

test('the minimap makes way for the player', async () => {
  const page = await open('#chase', { viewport: PHONE.viewport });
  await page.getByLabel('Harmless monsters').check();
  const { width } = (await page.locator('canvas').boundingBox())!;
  // The minimap's frame is the only ink on the canvas, apart from a word or a score for a moment.
  await page.keyboard.down('ArrowUp');
  await page.keyboard.down('ArrowRight');
  await expect.poll(async () => (await find(page, 'ink')).x).toBeLessThan(width / 3);
});

test('a player who stands still is caught, and can try again but not by a tap meant for Shut', async () => {
  const page = await open('#chase', { ...PHONE, deviceScaleFactor: 1 });
  await page.addStyleTag({ content: '.door-button { display: flex }' });
  await press(page, 'Play');
  const shut = (await page.locator('.door-button').boundingBox())!;
  const again = page.getByRole('button', { name: 'Try again', disabled: false });
  await again.waitFor({ timeout: 100_000 });
  expect((await again.boundingBox())!.x).toBeGreaterThan(shut.x + shut.width);
  await again.click();
  await page.getByRole('img', { name: '3 of 3 hearts' }).waitFor();
});

test('10,000 monsters move, and leaving the tab pauses them', async () => {
  const page = await harmless();
  await page.getByRole('slider', { name: 'Monsters' }).press('End');
  await page.getByText('keep away from 10,000 monsters').waitFor();
  const start = await find(page, 'monster');
  await press(page, 'Play');
  await expect.poll(async () => (await find(page, 'monster')).x).toBeGreaterThan(start.x + 2);
  await page.getByRole('link', { name: 'Learn' }).click();
  await page.getByRole('link', { name: 'Chase' }).click();
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
});

chromiumTest('the field and the theme reach the canvas, which is as dense as the screen', async () => {
  const page = await open('#chase', { deviceScaleFactor: 2, colorScheme: 'dark' });
  const canvas = page.locator('canvas');
  const { width } = (await canvas.boundingBox())!;
  await expect.poll(async () => Number(await canvas.getAttribute('width'))).toBe(Math.round(2 * width));
  const [dark, floor] = [await picture(page), await find(page, 'floor')];
  await press(page, 'Light theme');
  await expect.poll(() => picture(page)).not.toBe(dark);
  expect((await find(page, 'floor')).count / floor.count).toBeCloseTo(1, 1);
  await page.getByLabel('Show the field').check();
  await expect.poll(async () => (await find(page, 'floor')).count).toBeLessThan(floor.count / 10);
});
