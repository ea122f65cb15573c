import type { Cell } from 'gridchase';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Game } from '../../playground/chase/game.js';
import { ARROWS, plus, same } from '../../playground/ui/cells.js';
import { stopClock } from './harness.js';
import { chromiumTest, findNow, isInView, PHONE, press, SMALL_SCREENS, usePlayground } from './playground.js';

const open = usePlayground();

/** Starts a round whose time passes only when the test says. */
async function start(name: string, options?: Parameters<typeof open>[1]) {
  const page = await open('#chase', {
    viewport: { width: 1000, height: 640 },
    ...options,
    before: stopClock,
  });
  await page.clock.runFor(100);
  await page.getByRole('radio', { name }).check();
  await page.getByLabel('Harmless monsters').check();
  await press(page, 'Play');
  await page.clock.runFor(100);
  return page;
}

const pixels = async (page: Page, token: string) => (await findNow(page, token)).count;

async function tap(page: Page, key: string, milliseconds = 200) {
  await page.keyboard.press(key);
  await page.clock.runFor(milliseconds);
}

async function walk(page: Page, path: Cell[]) {
  for (let at = 1; at < path.length; at++)
    await tap(
      page,
      Object.keys(ARROWS).find((key) => same(plus(path[at - 1], ARROWS[key]!), path[at]))!,
    );
}

test('a door shuts, gives way to the player, and is no hiding place', async () => {
  const page = await start('Cells');
  await page.getByLabel('Show the whole map').check();
  // The page's first round is this one.
  const { arena, player, horde } = new Game('cells', 6, 1);
  const ahead = arena.doors.filter(({ center }) => center.x > player.x);
  const path = horde.walker.findPath(
    player,
    ahead.flatMap(({ cells }) => cells),
  ).path!;
  await walk(page, path.slice(0, -1));
  const whenOpen = await pixels(page, 'door');
  await tap(page, 'Space');
  expect(await pixels(page, 'door')).toBeGreaterThan(whenOpen + 200);
  await walk(page, path.slice(-2));
  expect(await pixels(page, 'door')).toBeLessThanOrEqual(whenOpen);

  await page.getByLabel('Harmless monsters').uncheck();
  while ((await page.locator('.curtain').count()) === 0) await tap(page, 'Space', 500);
  expect(await page.locator('.curtain h1').textContent()).toBe('Caught!');
});

/** How many pixels are in the monsters' colour within a cell or two of the player. */
async function crush(page: Page) {
  const { x, y } = await findNow(page, 'hero');
  return (await findNow(page, 'monster', { x, y, reach: 30 })).count;
}

test('X throws a free horde back, and the next shove must wait', async () => {
  const page = await start('Free');
  // A monster with its back to a wall would have nowhere to be shoved.
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowDown']) await tap(page, key, 400);
  await page.clock.runFor(8000);
  const before = await crush(page);
  expect(before).toBeGreaterThan(50);
  await tap(page, 'x', 300);
  expect(await crush(page)).toBeLessThan(before / 4);
  expect(await page.getByRole('button', { name: 'Shove' }).isDisabled()).toBe(true);
  await page.clock.runFor(1500);
  expect(await page.getByRole('button', { name: 'Shove' }).isDisabled()).toBe(false);
});

chromiumTest.each(SMALL_SCREENS)(
  'at $width x $height, Shove and Shut are both under a thumb',
  async (viewport) => {
    const page = await start('Free', { ...PHONE, viewport });
    expect([await isInView(page, '.shove-button'), await isInView(page, '.door-button')]).toEqual([
      true,
      true,
    ]);
    await page.locator('.shove-button').tap();
    await page.clock.runFor(100);
    expect(await page.locator('.shove-button').isDisabled()).toBe(true);
  },
);

test('a guard shows that it sees the player, and then that it has lost them', async () => {
  const page = await start('Guards');
  // Only the two signs are in these colours.
  const signs = { sees: 'monster', hasLost: 'field' };
  const shown = new Set<string>();
  // The player laps the arena, and so walks into the light and out of sight.
  const lap = ['ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowUp'];
  for (let turn = 0; turn < 200 && shown.size < 2; turn++) {
    for (const [sign, token] of Object.entries(signs)) if (await pixels(page, token)) shown.add(sign);
    if (turn === 0) expect(shown.size).toBe(0);
    const key = lap[Math.floor(turn / 10) % lap.length];
    await page.keyboard.down(key);
    await page.clock.runFor(250);
    await page.keyboard.up(key);
  }
  expect(shown).toEqual(new Set(['sees', 'hasLost']));
});

test('each game is explained in Chinese', async () => {
  const page = await open('#chase', { locale: 'zh-CN' });
  for (const [name, text] of [
    ['自由移动', '从 50 只怪物中推出一条路'],
    ['守卫', '避开 4 名守卫的灯光'],
  ]) {
    await page.getByRole('radio', { name }).check();
    await page.getByText(text).waitFor();
    expect(await page.locator('.cast').textContent()).not.toMatch(/[a-z]/);
  }
});
