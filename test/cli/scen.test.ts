import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FIXTURES } from '../maps/support.js';
import { folderOf, gridchase, json, refusal } from './harness.js';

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
