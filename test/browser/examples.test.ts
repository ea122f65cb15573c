import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { build, type Plugin } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launch, serve, type Site, stopClock, visit } from './harness.js';
import { isInView } from './playground.js';

const BLUE = [0x7d, 0xb9, 0xff];
const ORANGE = [0xff, 0x8a, 0x5c];
const GREEN = [0x7e, 0xd6, 0x7a];
/** What `drawCrowd` gives to those that are idle, and to those that have arrived. */
const [IDLE, ARRIVED] = [
  [0x86, 0x8e, 0x96],
  [0x2f, 0x9e, 0x44],
];
const COLUMNS = { canvas: 20, phaser: 25, survivors: 30, squad: 16 };

const folder = mkdtempSync(join(tmpdir(), 'gridchase-examples-'));
let browser: Browser;
let site: Site;

/** Lets a test read a Phaser scene, for what a picture cannot tell. It also seeds the spawns. */
const exposeGame: Plugin = {
  name: 'expose-game',
  transform: (code, id) =>
    id.endsWith('main.ts') ? code.replace('new Phaser.Game({', 'window.game = $& seed: ["1"],') : null,
};

beforeAll(async () => {
  for (const name of Object.keys(COLUMNS)) {
    const options = { outDir: join(folder, name), minify: false };
    await build({
      root: `examples/${name}`,
      base: './',
      logLevel: 'error',
      plugins: [exposeGame],
      build: options,
    });
  }
  site = await serve(folder);
  browser = await launch();
});
afterAll(async () => {
  await Promise.all([browser?.close(), site?.close()]);
  rmSync(folder, { recursive: true });
});

/** Opens an example whose time passes only when the test says. The test fails if the page logs an error. */
async function open(name: keyof typeof COLUMNS, viewport = { width: 1366, height: 650 }) {
  const { page, errors } = await visit(browser, `${site.url}${name}/`, { viewport, before: stopClock });
  onTestFinished(async () => {
    await page.context().close();
    expect(errors).toEqual([]);
  });
  const status = async () => (await page.getByRole('status').textContent())!;
  /** Phaser draws only the last frames, since WebGL with no graphics card is slow. */
  const run = async (milliseconds: number) => {
    await page.evaluate('window.game?.scene.scenes[0]?.sys.setVisible(false), 0');
    await page.clock.runFor(milliseconds);
  };
  const draw = async () => {
    await page.evaluate('window.game?.scene.scenes[0].sys.setVisible(true), 0');
    await page.clock.runFor(20);
  };
  const runUntil = async (isDone: () => Promise<unknown>, seconds = 30) => {
    for (let quarters = 0; !(await isDone()); quarters++) {
      expect(quarters, String(isDone)).toBeLessThan(4 * seconds);
      await run(250);
    }
  };
  const point = async (x: number, y: number, floor = 0) => {
    const box = (await page.locator('canvas').nth(floor).boundingBox())!;
    const side = box.width / COLUMNS[name];
    await page.mouse.move(box.x + (x + 0.5) * side, box.y + (y + 0.5) * side);
  };
  await expect.poll(() => run(100).then(status)).not.toBe('');
  return {
    page,
    status,
    run,
    draw,
    runUntil,
    point,
    click: async (x: number, y: number, floor = 0) => {
      await point(x, y, floor);
      await page.mouse.down();
      await page.mouse.up();
      await run(20);
    },
    cellsIn: (colour: number[], floor = 0) => draw().then(() => cellsIn(page, colour, COLUMNS[name], floor)),
    inScene: <T>(read: (scene) => T) => page.evaluate<T>(`(${String(read)})(game.scene.scenes[0])`),
  };
}

/** The cells whose middles are drawn in a colour. A screenshot reads WebGL and 2D canvases alike. */
async function cellsIn(page: Page, colour: number[], columns: number, floor: number) {
  const png = (
    await page.screenshot({ clip: (await page.locator('canvas').nth(floor).boundingBox())! })
  ).toString('base64');
  return page.evaluate(
    async ({ png, colour, columns }) => {
      const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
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

test.each(Object.keys(COLUMNS) as (keyof typeof COLUMNS)[])(
  '%s shows its map and its status on a phone and on a low screen',
  async (name) => {
    const { page } = await open(name);
    for (const viewport of [
      { width: 1366, height: 650 },
      { width: 390, height: 720 },
    ]) {
      await page.setViewportSize(viewport);
      expect([await isInView(page, 'canvas >> nth=-1'), await isInView(page, '[role=status]')]).toEqual([
        true,
        true,
      ]);
    }
  },
);

test('on the canvas, the player walks to a click, is caught, and plays again', async () => {
  const game = await open('canvas');
  const picture = async () => [await game.status(), await game.cellsIn(IDLE), await game.cellsIn(ORANGE)];
  await game.run(1000);
  const waiting = await picture();
  expect(waiting[1]).toHaveLength(3);
  const stop = { x: 0, y: 2 };
  await game.click(stop.x, stop.y);
  await game.runUntil(async () => (await game.status()).startsWith('Caught!'));
  await game.click(5, 5);
  await game.run(1000);
  expect(await game.cellsIn(ORANGE)).toEqual([stop]);
  expect(beside(await game.cellsIn(ARRIVED), stop)).toHaveLength(1);
  await game.click(5, 5);
  await game.run(200);
  expect(await picture()).toEqual(waiting);
});

test('in Phaser, monsters wait behind the doors, catch the player when one opens, and start again', async () => {
  const game = await open('phaser');
  const safe = '0 of 5 monsters can reach you.';
  const player = { x: 5, y: 3 };
  await game.click(player.x, player.y);
  await game.run(6000);
  expect(await game.cellsIn(BLUE)).toEqual([player]);
  // With no route, they come as near as the walls allow.
  expect(await game.cellsIn(GREEN)).toContainEqual({ x: 5, y: 7 });
  expect(await game.status()).toBe(safe);

  await game.click(8, 3);
  await game.runUntil(async () => (await game.status()).startsWith('Caught!'));
  await game.run(700);
  expect(beside([...(await game.cellsIn(GREEN)), ...(await game.cellsIn(ORANGE))], player)).not.toEqual([]);
  await game.click(1, 1);
  await game.run(300);
  expect([await game.status(), await game.cellsIn(BLUE)]).toEqual([safe, [{ x: 3, y: 3 }]]);
});

test.each([100, 300, 500, 700])(
  'in Phaser, nobody is seen in a door that is shut %i ms after it opens',
  async (wait) => {
    const game = await open('phaser');
    await game.click(1, 1);
    await game.run(6000);
    // A slime is waiting just outside this door.
    await game.click(4, 6);
    await game.runUntil(() =>
      game.inScene(({ chase }) => Boolean(chase.at({ x: 4, y: 7 }) ?? chase.at({ x: 4, y: 6 }))),
    );
    await game.run(wait);
    await game.click(4, 6);
    for (let frame = 0; frame < 20; frame++) {
      await game.run(50);
      const isSeenInWall = await game.inScene(({ sprites, map }) =>
        [...sprites.values()].some((sprite) => map.grid.get(map.cellAt(sprite)) === '#'),
      );
      expect(isSeenInWall).toBe(false);
    }
  },
);

test('in Phaser, a door waits for the hero to leave it, so it is no hiding place', async () => {
  const game = await open('phaser');
  await game.click(8, 3);
  // The hero is sent through the door, and stopped in it.
  await game.click(9, 3);
  await game.inScene((scene) => void (scene.goal = { x: 8, y: 3 }));
  await game.runUntil(() => game.inScene(({ player }) => player.x === 8));
  await game.click(8, 3);
  await game.runUntil(async () => (await game.status()).startsWith('Caught!'));
});

test('in Survivors, keys and the pointer steer the hero, who slides round a tree', async () => {
  const game = await open('survivors');
  const hero = () => game.inScene(({ hero: { x, y } }) => ({ x, y }));
  const start = await hero();
  await game.run(500);
  expect(await game.status()).toBe('Move to begin.');
  // The tree's middle is at (584, 288), and its radius is 32. The hero meets its slope, where a square would stop it.
  await game.page.keyboard.down('ArrowDown');
  await game.run(70);
  await game.page.keyboard.up('ArrowDown');
  expect((await hero()).y).toBeLessThan(320);
  await game.page.keyboard.down('ArrowRight');
  await game.run(1800);
  await game.page.keyboard.up('ArrowRight');
  const past = await hero();
  expect(past.x).toBeGreaterThan(620);
  expect(past.y).toBeGreaterThan(start.y + 20);
  await game.point(20, 12);
  await game.page.mouse.down();
  await game.run(1000);
  expect(await hero()).toEqual({ x: expect.closeTo(656, -1.4), y: expect.closeTo(400, -1.4) });
});

test('in Survivors, the wave strikes across water and not through a wall', async () => {
  const game = await open('survivors');
  const wounds = await game.inScene((scene) => {
    const woundAt = (hero, enemy) => {
      scene.swarm.place(scene.hero, hero);
      const body = scene.spawn(enemy, { frame: 7, health: 3, options: {} });
      scene.shockWave();
      return 3 - scene.actors.get(body).health;
    };
    return [woundAt({ x: 200, y: 240 }, { x: 200, y: 180 }), woundAt({ x: 530, y: 425 }, { x: 560, y: 370 })];
  });
  expect(wounds).toEqual([0, 1]);
});

test('in Survivors, a knight leaves its round for the hero, and the horde overruns one who stands still', async () => {
  const game = await open('survivors');
  await game.page.keyboard.down('ArrowUp');
  await game.run(800);
  await game.page.keyboard.up('ArrowUp');
  const isAfterHero = () =>
    game.inScene(({ swarm, hero }) => swarm.bodies.some((body) => body.engage && body.target === hero));
  await game.runUntil(isAfterHero);
  await game.runUntil(async () => / [1-9]\d* slain/.test(await game.status()));
  await game.inScene(({ actors, hero }) => void (actors.get(hero).health = 1));
  await game.runUntil(async () => (await game.status()).startsWith('Overrun!'));
  await game.run(700);
  await game.click(14, 9);
  await game.run(100);
  expect([await game.status(), await game.inScene(({ swarm }) => swarm.bodies.length)]).toEqual([
    'Move to begin.',
    3,
  ]);
});

test('a box selects some of the squad, and clicks send them upstairs and down again', async () => {
  const game = await open('squad');
  await game.click(6, 2, 1);
  await game.point(0, 3);
  await game.page.mouse.down();
  await game.point(3, 8);
  await game.page.mouse.up();
  await game.run(20);
  expect(await game.status()).toBe('6 selected, 0 upstairs.');
  for (const [floor, upstairs] of [
    [1, 6],
    [0, 0],
  ]) {
    // Two columns of three round this point stand on the middles of cells.
    const goal = { x: 12.5, y: 7 };
    await game.click(goal.x, goal.y, floor);
    await game.run(10_000);
    expect(await game.status()).toBe(`6 selected, ${upstairs} upstairs.`);
    const arrived = await game.cellsIn(ARRIVED, floor);
    expect(arrived).toHaveLength(6);
    expect(arrived.filter(({ x, y }) => Math.hypot(x - goal.x, y - goal.y) > 2)).toEqual([]);
    expect(await game.cellsIn(ARRIVED, 1 - floor)).toEqual([]);
  }
});
