import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { run } from '../../src/cli/run.js';
import { Pathfinder } from '../../src/index.js';
import { FIXTURES } from '../maps/support.js';
import { folderOf, gridchase, hostWith, json, refusal } from './harness.js';

const MAP = 'type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.';
const RIGHT = '0 0 1 1 1.41';
const ON_WALL = '2 0 0 0 2';

function scen(...rows) {
  const text = ['version 1', ...rows.map((row) => `0 a.map 4 2 ${row}`)].join('\n');
  const folder = folderOf({ 'a.map': MAP, 'a.scen': text });
  return `scen ${join(folder, 'a.map')} ${join(folder, 'a.scen')}`;
}

test('rows match as 8-way paths, and those on a wall are counted and skipped', async () => {
  const { status, out } = await gridchase(`${scen(RIGHT, ON_WALL)} --prepare`);
  expect(status).toBe(0);
  expect(out).toMatch(/^1 of 1 scenario matched.*\nSkipped 1 scenario.*\nPreparing took.*\nSearching took/);
});

test('--effort prepares with that effort, and a bad one is refused', async () => {
  const preparing = vi.spyOn(Pathfinder.prototype, 'preparing');
  onTestFinished(() => preparing.mockRestore());
  expect(await json(`${scen(RIGHT)} --effort 10`)).toHaveProperty('prepareMilliseconds');
  expect(preparing.mock.calls).toEqual([[{ effort: 10 }]]);
  expect(await refusal(`${scen(RIGHT)} --effort 0`)).toMatch(/effort must be a finite number above 0/);
});

test('a terminal shows that it is preparing, and the line is wiped afterwards', async () => {
  const folder = folderOf({
    'a.map': `type octile\nheight 200\nwidth 200\nmap\n${`${'.'.repeat(200)}\n`.repeat(200)}`,
    'a.scen': `version 1\n0 a.map 200 200 ${RIGHT}`,
  });
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 200));
  onTestFinished(() => clock.mockRestore());
  const host = hostWith();
  Object.assign(host.stderr, { isTTY: true });
  await run(['scen', join(folder, 'a.map'), join(folder, 'a.scen'), '--prepare'], host);
  expect(host.written.err).toMatch(/^(\rPreparing: [\d.]+ s){2,}\r.\[K/);
  expect(host.written.out).toMatch(/^1 of 1 scenario matched/);
});

test('a wrong length or a missing path fails the check', async () => {
  const line = scen(RIGHT, '0 0 1 1 1.42', '0 0 3 0 3');
  expect(await json(line)).toMatchObject({
    total: 3,
    matched: 1,
    failed: 2,
    failures: [
      { row: 2, cost: Math.SQRT2 },
      { row: 3, cost: null },
    ],
  });
  expect((await gridchase(line)).status).toBe(1);
  expect((await gridchase(`${line} --every 3`)).status).toBe(0);
});

test('a check of nothing does not pass', async () => {
  expect((await gridchase(scen(ON_WALL))).status).toBe(1);
  expect(await refusal(scen())).toMatch(/a\.scen: The file holds no scenarios/);
});

test('the scenarios of another map are refused', async () => {
  expect(await refusal(scen(RIGHT, '0 0 9 9 3'))).toMatch(/a\.scen: Scenario 2, .* leaves the 4 x 2 map/);
});

test('rows for a map of another size are refused', async () => {
  const map = join(FIXTURES, 'misread/scaled.map');
  expect(await refusal(['scen', map, `${map}.scen`])).toMatch(/sizes differ.*8 x 8.*4 x 4/);
});
