import { describe, expect, test } from 'vitest';
import { addEdge, addLink, erase, paint, reshape } from '../../playground/sandbox/edits.js';
import { FIRST_SCENE } from '../../playground/sandbox/first-scene.js';
import { checkIsMap, mapAmong, type MapFile, readMap } from '../../playground/sandbox/map-file.js';
import { costAt } from '../../playground/sandbox/scene.js';
import { type Draft, withNewFile, withRereading } from '../../playground/sandbox/source.js';
import { toText } from '../../playground/sandbox/text-map.js';
import { parseCosts } from '../../playground/sandbox/typed-costs.js';

const file = (name: string, content: unknown) => new File([JSON.stringify(content)], name);
const tiles = file('tiles.json', {
  type: 'tileset',
  name: 'tiles',
  tiles: [{ id: 1, properties: [{ name: 'collides', type: 'bool', value: true }] }],
});
const size = { width: 3, height: 1 };
const town = file('town.json', {
  ...size,
  orientation: 'orthogonal',
  tilewidth: 8,
  tileheight: 8,
  tilesets: [{ firstgid: 1, source: '../art/tiles.json' }],
  layers: [
    {
      type: 'group',
      name: 'all',
      layers: [{ ...size, type: 'tilelayer', name: 'ground', data: [1, 2, 1] }],
    },
  ],
});

test('the map is found among its tilesets, in either order', async () => {
  for (const dropped of [
    [tiles, town],
    [town, tiles],
  ]) {
    const { world } = await readMap((await mapAmong(dropped)).file);
    expect([world.name, costAt(world, { x: 1, y: 0 })]).toEqual(['town.json', Infinity]);
  }
});

test('a tileset may follow the map that refers to it, and no other file joins that map', async () => {
  const { file: alone } = await mapAmong([town]);
  await expect(readMap(alone)).rejects.toThrow(/tiles\.json.*drop it here too/);
  expect((await readMap((await mapAmong([tiles], [alone])).file)).world.width).toBe(3);
  for (const name of ['tiles.png', 'other.tsx'])
    await expect(mapAmong([file(name, '')], [alone])).rejects.toThrow(`${name} is not a map.`);
  expect((await mapAmong([tiles, town], [alone])).earlier).toBeUndefined();
});

test.each([
  ['notes.txt', 'Buy milk.\nFeed the ogre first.', false],
  ['note.txt', 'Buy milk.', false],
  ['package.json', '{ "name": "game" }', false],
  ['logo.svg', '<?xml version="1.0"?><svg/>', false],
  ['song.mp3', 'ID3\0\0', false],
  ['empty.txt', '', false],
  ['forest.txt', 'TTT\nT.T', true],
  ['pond.txt', '.~.', true],
  ['level.csv', '0,7\n0,0', true],
  ['cut.tmx', '<map width="1"', true],
])('%s is told to be a map or not', async (name, text, isMap) => {
  const check = checkIsMap((await mapAmong([new File([text], name)])).file);
  expect(await check.catch(({ message }) => message)).toBe(isMap ? undefined : `${name} is not a map.`);
});

test('layers inside groups are offered, and so are tiles', async () => {
  expect((await mapAmong([town])).file.choices).toMatchObject({
    layers: expect.arrayContaining([{ name: 'ground', kind: 'tiles', count: 3 }]),
    tiles: [{ gid: 1 }, { gid: 2 }],
  });
});

test('costs are read as people type them', () => {
  expect(parseCosts(' ~ = 3,T:Wall; 12=0.5 ==4')).toEqual({ '~': 3, T: Infinity, 12: 0.5, '=': 4 });
  expect(parseCosts('~：3，T=墙')).toEqual({ '~': 3, T: Infinity });
  expect(parseCosts(' ')).toBeUndefined();
  expect(() => parseCosts('~=3, T')).toThrow('"T" is not a tile and its cost');
});

describe('reading a file again', () => {
  const at = (x: number) => ({ x, y: 0 });
  const rows = ({ world }: Draft) => toText(world).rows;
  const open = async (dropped: File, options: MapFile['options']) =>
    withNewFile(FIRST_SCENE, await readMap({ ...(await mapAmong([dropped])).file, options }));
  const reread = async (scene: Draft, options: MapFile['options']) =>
    withRereading(scene, scene.source!, await readMap({ ...scene.source!.file, options }));

  test('keeps what was drawn, even through a reading that agrees with it', async () => {
    const read = await open(new File(['.~~#.'], 'pond.txt'), { costs: { '~': 2 } });
    let world = erase(paint(read.world, [at(1)], Infinity), [at(3)]);
    world = addEdge(addLink(world, { from: at(0), to: at(4) }, 3, true), { from: at(0), to: at(1) }, true);
    world = reshape(world, { layout: 'hex-odd-r' });
    const walled = await reread({ ...read, world, start: at(3) }, { costs: { '~': Infinity } });
    const last = await reread(walled, { costs: { '~': 7 } });
    expect([rows(walled), rows(last)]).toEqual([['.##..'], ['.#7..']]);
    const { links, edges, layout } = world;
    expect(last).toMatchObject({ start: at(3), goal: read.goal, world: { links, edges, layout } });
    const erased = await reread({ ...last, world: erase(last.world, [at(0)]) }, { costs: { '~': 3 } });
    expect(erased.world).toMatchObject({ links: [], edges: [] });
  });

  test('keeps the work on each level to that level', async () => {
    const layer = {
      __identifier: 'Walls',
      __type: 'IntGrid',
      __cWid: 3,
      __cHei: 1,
      __gridSize: 8,
      intGridCsv: [0, 0, 0],
    };
    const levels = ['A', 'B'].map((identifier) => ({ identifier, layerInstances: [layer] }));
    const first = await open(file('keep.ldtk', { defs: { layers: [] }, levels }), {});
    const second = await reread({ ...first, world: paint(first.world, [at(1)], 5) }, { level: 'B' });
    expect([rows(second), rows(await reread(second, { level: 'A' }))]).toEqual([['...'], ['.5.']]);
  });
});
