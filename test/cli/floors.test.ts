import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { at } from '../support/index.js';
import { folderOf, gridchase, json, refusal, tiledMap, TILESET } from './harness.js';

function house() {
  const files = { cellar: '...\n.#.', hall: '.#.\n...', attic: '999\n999', shed: '..' };
  const folder = folderOf(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${name}.txt`, text])),
  );
  const maps = (...names: string[]) => names.map((name) => join(folder, `${name}.txt`)).join(' ');
  return { folder, maps, all: `${maps('cellar', 'hall', 'attic')} --link 2,1,0:2,1,1` };
}

test('find draws each floor that the path visits, and no other', async () => {
  const { all, folder } = house();
  const { out } = await gridchase(`find ${all} --from 0,0 --to 0,1,1 --svg ${join(folder, 'path.svg')}`);
  expect(out.match(/^Floor \d/gm)).toEqual(['Floor 0', 'Floor 1']);
  expect(out).toMatch(/Floor 1\n.*\n0 \. # \.\n1 \w \*/);
  expect(out).toContain('Path from (0,0,0) to (0,1,1): 6 moves');
  expect(readFileSync(join(folder, 'path.svg'), 'utf8')).not.toMatch(/NaN|undefined/);
  expect((await json(`find ${all} --from 2,1 --to 2,1,1`)).path).toEqual([at(2, 1, 0), at(2, 1, 1)]);
});

test('look and explain take floors too', async () => {
  const { all } = house();
  expect(await json(`look ${all} --from 0,0,1 --to 0,0,2`)).toMatchObject({ lineOfSight: false, line: [] });
  expect((await gridchase(`explain ${all} --from 2,1 --to 1,1,1`)).out).toContain(
    'Path from (2,1,0) to (1,1,1)',
  );
});

test('an object is on the floor of its map', async () => {
  const folder = folderOf({
    'a.tmj': tiledMap(),
    'b.tmj': tiledMap({ hero: 'ghost' }),
    'sets/ground.tsx': TILESET,
  });
  const maps = ['a.tmj', 'b.tmj'].map((name) => join(folder, name)).join(' ');
  const { path } = await json(`find ${maps} --link hero:ghost --from ghost --to hero`);
  expect(path).toEqual([at(0, 0, 1), at(0, 0, 0)]);
});

test('maps that do not stack, and a floor that is not there, are refused', async () => {
  const { maps, all } = house();
  expect(await refusal(`find ${maps('hall', 'shed')} --from 0,0 --to 1,0`)).toMatch(
    /shed.txt is 2 x 1.*hall.txt is 3 x 2/,
  );
  expect(await refusal(`find ${all} --from 0,0,3 --to 1,0`)).toContain('z must be from 0 to 2');
  expect(await refusal(`find ${all} --from 0,0,-1 --to 1,0`)).toContain('must be whole numbers X,Y,Z');
});
