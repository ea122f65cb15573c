import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { Pathfinder } from 'gridchase';
import { draw, loadFile } from './support.js';

const MAPS = fileURLToPath(new URL('../../../shared/maps', import.meta.url));
const present = existsSync(MAPS);
if (!present) console.warn('../shared/maps is not there, so the real Tiled and LDtk files are skipped.');
const load = (name, options = {}) => loadFile(join(MAPS, name), options);

describe.skipIf(!present)('real files', () => {
  test('every map loads, or asks which layer holds the walls', async () => {
    const names = readdirSync(MAPS, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /\.(tmx|tmj|json|ldtkl?)$/.test(name),
    );
    let loaded = 0;
    for (const name of names) {
      await load(name).then(
        () => loaded++,
        ({ message }) => expect(message).toMatch(/is a Tiled tileset|Which layer holds the walls/),
      );
    }
    expect(loaded).toBeGreaterThanOrEqual(19);
  });

  test.each(['melonjs/platformer/map/map2.json', 'phaser-blog/old-2018/platformer.json'])(
    'the sky of %s is open',
    async (name) => {
      const [usual, open] = [await load(`tiled/${name}`), await load(`tiled/${name}`, { empty: 'floor' })];
      expect(draw(usual.grid)).toBe(draw(open.grid));
    },
  );

  test('the sea round an island is not', async () => {
    const name = 'tiled/melonjs/tiledMapLoader/map/island-1.json';
    expect(draw((await load(name)).grid)).toBe(draw((await load(name, { empty: 'wall' })).grid));
  });

  test('the walls of perspective_walls are the cells of its three layers', async () => {
    const name = '../misread/tiled/perspective_walls.tmx';
    const named = await load(name, {
      walls: { layer: ['Walls', 'Walls level 2', 'Walls level 3'] },
      empty: 'floor',
    });
    const drawing = draw((await load(name)).grid);
    expect([drawing, drawing.split('#').length - 1]).toEqual([draw(named.grid), 78]);
  });

  test("SkyOffice's OnCollide layers are walls, and its chairs are not", async () => {
    const name = '../misread/skyoffice/map.json';
    const walls = { layer: ['ObjectsOnCollide', 'GenericObjectsOnCollide'], property: 'collides' };
    expect(draw((await load(name)).grid)).toBe(draw((await load(name, { walls })).grid));
  });

  test('every encoding of one layer gives one grid', async () => {
    const drawings = new Set();
    for (const name of ['csv', 'base64_external', 'base64_gzip', 'base64_zlib', 'base64_zstandard']) {
      const { grid } = await load(`tiled/rs-tiled/tiled_${name}.tmx`, { cost: ({ tiles }) => tiles[0].gid });
      drawings.add(draw(grid));
    }
    expect([...drawings]).toEqual([expect.stringMatching(/^353535353533/)]);
  });

  test("Grid Engine's ladders cost 4 upwards and 1 downwards", async () => {
    const { grid } = await load('tiled/grid-engine/tile-costs.json');
    const finder = new Pathfinder(grid);
    const [{ from, to }] = grid.links();
    expect([from.y - to.y, finder.findPath(from, to).cost, finder.findPath(to, from).cost]).toEqual([
      1, 4, 1,
    ]);
  });
});
