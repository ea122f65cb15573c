import { expect, test } from 'vitest';
import { at, finderOn, openRows } from '../support/index.js';
import { fixture } from '../maps/support.js';
import { gridchase, json, refusal } from './harness.js';

const POND = ['..~..', '.#~*.', '..~..'];
const pond = { input: POND.join('\n') };
const PRICES = '--costs ~=wall,*=1';

test('look gives the answers of the library', async () => {
  const finder = finderOn(POND, { opaque: { '~': false, '*': true } }, { costs: { '~': Infinity, '*': 1 } });
  const [from, to] = [at(0, 0), at(4, 0)];
  expect(
    await json(`look - ${PRICES} --transparent ~ --opaque * --from 0,0 --to 4,0 --radius 4`, pond),
  ).toEqual({
    cells: finder.fieldOfView(from, 4).cells,
    neighbors: [at(1, 0), at(0, 1)],
    lineOfSight: true,
    line: finder.line(from, to),
    distance: 4,
  });
});

test('look draws the view, and fails if the line is blocked', async () => {
  const { status, out } = await gridchase(`look - ${PRICES} --from 0,0 --to 4,0`, pond);
  expect(status).toBe(1);
  expect(out).toMatch(/S +\* +\* +\* +G/);
  expect(out).toMatch(/: +% +% +\. +\./);
  expect(out).toContain('4 moves away, is blocked.');
  expect((await gridchase('look')).status).toBe(0);
});

test('look tells what gave the walls and what did not, with a viewer or without', async () => {
  const map = { input: fixture('misread/unread-tile-property.tmx') };
  const account =
    'Used for walls: "Collisions" (objects: 1).\nNot used: "Ground" (tiles: 5), "enter_from" (property: 1).\n';
  expect((await gridchase('look -', map)).out).toBe(account);
  expect((await gridchase('look - --from 1,0', map)).out).toContain(account);
  const { walls, cells } = await json('look - --from 2,0 --subdivide 2', map);
  expect([walls.unused[1].name, cells.length]).toEqual(['enter_from', 18]);
});

test('look names what is wrong', async () => {
  expect(await refusal(`look - ${PRICES}`, pond)).toContain('Give --from');
  expect(await refusal('look --radius -1')).toContain('radius must be a number of 0 or more');
  expect(await refusal('look --opaque . --transparent .')).toContain('both --opaque and --transparent');
});

test('--shape and --wall-penalty reach the mover', async () => {
  const input = openRows(9, 5).join('\n');
  const line = finderOn(openRows(9, 5), { shape: 'line' }).findPath(at(0, 0), at(8, 4));
  expect((await json('find - --from 0,0 --to 8,4 --shape line', { input })).path).toEqual(line.path);
  expect((await json('find - --from 0,1 --to 2,1 --wall-penalty 2', { input: '.#.\n...' })).cost).toBe(6);
});

test('--links picks among tagged links', async () => {
  const cost = async (flags) =>
    (await json(`find --link 1,3:5,3@jump --one-way-link 1,3:5,2=2@fly ${flags}`.trim())).cost;
  expect([
    await cost(''),
    await cost('--links fly'),
    await cost('--links swim'),
    await cost('--links='),
  ]).toEqual([1, 3, 8, 8]);
  expect(await refusal('find --link 1,3:5,3@')).toContain('Give two cells');
});
