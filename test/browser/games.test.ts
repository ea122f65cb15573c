import type { Cell } from 'gridchase';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { Game } from '../../playground/chase/game.js';
import { ARROWS, plus, same } from '../../playground/ui/cells.js';
import { stopClock } from './harness.js';
import {
  chromiumTest,
  drag,
  findNow,
  isInView,
  middleOf,
  PHONE,
  press,
  SMALL_SCREENS,
  usePlayground,
} from './playground.js';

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

/** Whether anything lies over the player. */
async function isPlayerHidden(page: Page) {
  const { x, y } = await findNow(page, 'hero');
  return page.locator('canvas').evaluate(
    (canvas, { x, y }) => {
      const { left, top } = canvas.getBoundingClientRect();
      return [-8, 8].some((edge) => document.elementFromPoint(left + x, top + y + edge) !== canvas);
    },
    { x, y },
  );
}

async function hold(page: Page, key: string, milliseconds: number) {
  await page.keyboard.down(key);
  await page.clock.runFor(milliseconds);
  await page.keyboard.up(key);
}

test.each([PHONE.viewport, { width: 1366, height: 650 }])(
  'at $width x $height, neither a pause nor the result hides a player at the bottom of the map',
  async (viewport) => {
    const page = await start('Cells', { viewport });
    const { player, horde, arena } = new Game('cells', 6, 1);
    await walk(page, horde.walker.findPath(player, { x: player.x, y: arena.grid.height - 4 }).path!);
    await tap(page, 'p');
    expect([await isInView(page, 'footer button'), await isPlayerHidden(page)]).toEqual([true, false]);
    await page.getByLabel('Harmless monsters').uncheck();
    await press(page, 'Resume');
    while ((await page.locator('.curtain').count()) === 0) await page.clock.runFor(1000);
    const [card, map] = [await middleOf(page.locator('.curtain')), await middleOf(page.locator('canvas'))];
    expect(card.y).toBeLessThan(map.y);
  },
);

test('a key that is held pauses or resumes once', async () => {
  const page = await start('Cells');
  const isPaused = async () => (await page.getByRole('heading', { name: 'Paused' }).count()) === 1;
  for (const [key, expected] of [
    ['p', true],
    ['Escape', false],
  ] as const) {
    for (let repeat = 0; repeat < 4; repeat++) {
      await page.keyboard.down(key);
      await page.clock.runFor(50);
      expect(await isPaused()).toBe(expected);
    }
    await page.keyboard.up(key);
  }
  await page.keyboard.down('ArrowRight');
  await press(page, 'Pause');
  await page.keyboard.down('ArrowRight');
  expect(await isPaused()).toBe(true);
});

test('the result outlasts Space, held or hit again and again, and Enter plays again', async () => {
  const page = await start('Free');
  await page.getByLabel('Harmless monsters').uncheck();
  while ((await page.locator('.curtain').count()) === 0) await tap(page, 'Space', 500);
  for (let hit = 0; hit < 4; hit++) {
    await page.keyboard.down('Space');
    await hold(page, 'Space', 500);
  }
  expect(await page.locator('.curtain h1').allTextContents()).toEqual(['Caught!']);
  await tap(page, 'Enter');
  await page.getByRole('img', { name: '3 of 3 hearts' }).waitFor();
});

/** How many pixels have the blue in which `drawCrowd` draws one that is moving, and its route. */
async function routePixels(page: Page) {
  await page.addStyleTag({ content: 'canvas { --route: #1c7ed6 }' });
  return pixels(page, 'route');
}

test.each([
  ['Cells', 'ogre', /^Ogre \d+ · It is chasing \(20, 10\)\.$/, /^食人魔 \d+ · 正在追向 \(20, 10\)。$/],
  ['Free', 'bat', /^Bat \d+ · It is chasing/, /^蝙蝠 \d+ · 正在追向/],
  ['Guards', 'guard', /^Guard 1 · It is on its way to/, /^守卫 1 · 正在巡逻/],
])('in %s, a click on a monster shows its route and its reason', async (name, token, english, chinese) => {
  const page = await start(name, { viewport: { width: 1366, height: 900 } });
  // These counts give one of the kind.
  await page.getByRole('slider', { name: 'Monsters' }).fill(name === 'Guards' ? '0' : '2');
  await press(page, 'Play');
  await page.clock.runFor(500);
  const reason = () => page.locator('.reason').textContent();
  const box = (await page.locator('canvas').boundingBox())!;
  const { x, y } = await findNow(page, token);
  const monster = { x: box.x + x, y: box.y + y };
  await drag(page, monster, { x: monster.x + 30, y: monster.y });
  expect([await reason(), await routePixels(page)]).toEqual([expect.stringMatching(/^Click/), 0]);

  await page.mouse.click(monster.x, monster.y);
  await page.clock.runFor(50);
  expect(await reason()).toMatch(english);
  expect(await routePixels(page)).toBeGreaterThan(50);
  await page.getByRole('button', { name: '中文' }).click();
  expect(await reason()).toMatch(chinese);
  await page.mouse.click(box.x + box.width - 5, box.y + 5);
  await page.clock.runFor(50);
  expect([await reason(), await routePixels(page)]).toEqual([expect.stringMatching(/^点一下/), 0]);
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
