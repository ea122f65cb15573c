import { expect, test } from 'vitest';
import { loadLdtk } from 'gridchase/maps';
import { adviceOf, draw, fixture, loadFixture } from './support.js';

const text = fixture('ldtk/world.ldtk');
const drawLdtk = async (source, options = {}) => draw((await loadLdtk(source, options)).grid);

function edited(edit) {
  const project = JSON.parse(text);
  edit(project, project.levels[0].layerInstances);
  return JSON.stringify(project);
}

test('the first level loads with its entities, and no other file is read', async () => {
  const { grid, objects, centerOf } = await loadLdtk(text);
  expect([draw(grid), grid.get({ x: 1, y: 1 }), centerOf({ x: 1, y: 0 })]).toEqual([
    '.#.. .#.. ...#',
    2,
    { x: 24, y: 8 },
  ]);
  expect(objects).toMatchObject([
    { name: 'Player', type: 'Player', cell: { x: 0, y: 0 } },
    { name: 'stairs', type: 'Exit', cell: { x: 3, y: 0 } },
  ]);
});

test('costs go by identifier, by number or by function', async () => {
  expect(await drawLdtk(text, { costs: { water: 4, 3: 2 } })).toBe('.#.. .4.. ...2');
  expect(await drawLdtk(text, { costs: (value) => value + 1 })).toBe('.2.. .3.. ...4');
  await expect(loadLdtk(text, { costs: { lava: 2 } })).rejects.toThrow(/"lava".*"rock", "water"/);
});

test('an external level is read, and loads alone too', async () => {
  expect(draw((await loadFixture('ldtk/world.ldtk', { level: 'Cellar' })).grid)).toBe('.... ###. ....');
  expect(draw((await loadFixture('ldtk/world/Cellar.ldtkl')).grid)).toBe('.... ###. ....');
  await expect(loadLdtk(text, { level: 'Cellar' })).rejects.toThrow(/"world\/Cellar.ldtkl". Pass read/);
  await expect(loadLdtk(text, { level: 'Attic' })).rejects.toThrow(/"Attic".*"Cave", "Cellar"/);
});

test('a level that several worlds have needs its world named', async () => {
  const worlds = edited((project) => {
    const levels = project.levels.splice(0);
    project.worlds = ['Day', 'Night'].map((identifier) => ({ identifier, levels }));
  });
  expect(await drawLdtk(worlds)).toBe(await drawLdtk(worlds, { level: 'Night/Cave' }));
  await expect(loadLdtk(worlds, { level: 'Cave' })).rejects.toThrow(/"Day\/Cave", "Night\/Cave"/);
});

test('several IntGrid layers are named, and entities land on the grid of the chosen one', async () => {
  const fine = { __cWid: 8, __cHei: 6, __gridSize: 8, __pxTotalOffsetX: 8, intGridCsv: Array(48).fill(0) };
  const two = edited((_, layers) => layers.push({ __identifier: 'Fine', __type: 'IntGrid', ...fine }));
  await expect(loadLdtk(two)).rejects.toThrow(/Which layer.*"Terrain" \(tiles: 3\), "Fine" \(tiles: 0\)/);
  await expect(loadLdtk(two, { layer: 'Entities' })).rejects.toThrow(/No IntGrid layer is called "Entities"/);
  const { objects, centerOf } = await loadLdtk(two, { layer: 'Fine' });
  expect([objects[1].cell, centerOf({ x: 0, y: 0 })]).toEqual([
    { x: 6, y: 1 },
    { x: 12, y: 4 },
  ]);
});

test('files from before 0.8 count their sparse values from 0', async () => {
  const old = edited((project, layers) => {
    for (const value of project.defs.layers[0].intGridValues) delete value.value;
    delete layers[1].intGridCsv;
    layers[1].intGrid = [
      { coordId: 1, v: 0 },
      { coordId: 5, v: 1 },
    ];
  });
  expect(await drawLdtk(old, { costs: { water: 4 } })).toBe('.#.. .4.. ....');
});

test.each([
  [(layers) => layers[1].intGridCsv.pop(), /11 values.*need 12/],
  [(layers) => (layers[1].intGridCsv[0] = -1), /whole number/],
  [(layers) => (layers[1].__cWid = 1e9), /above the limit/],
  [(layers) => layers.pop(), /no IntGrid layer.*"Entities"/],
])('a damaged level is refused (%#)', async (edit, message) => {
  await expect(loadLdtk(edited((_, layers) => edit(layers)))).rejects.toThrow(message);
});

test.each([
  ['ladder', '.#.. .... ...#'],
  ['stone_floor', undefined],
  ['player_start', undefined],
  ['coin', undefined],
  ['empty', undefined],
])('a value called %s is no wall by default', async (identifier, expected) => {
  const named = edited((project) => (project.defs.layers[0].intGridValues[1].identifier = identifier));
  expect(await drawLdtk(named).catch(() => undefined)).toBe(expected);
  expect(await adviceOf(loadLdtk(named))).toEqual(expected ? [] : [{ costs: { [identifier]: 1 } }]);
});

test.each([[['water', 'grass', 'road'], { grass: 1, road: 1 }]])(
  'of the values %j, what is walked on is advised as floor',
  async (names, costs) => {
    const island = edited((project, layers) => {
      project.defs.layers[0].intGridValues = names.map((identifier, at) => ({ identifier, value: at + 1 }));
      layers[1].intGridCsv = layers[1].intGridCsv.map((_, at) => (at % 3) + 1);
    });
    expect(await adviceOf(loadLdtk(island))).toEqual([{ costs }]);
  },
);

test('a layer with no 0 is asked about, since it would be all wall', async () => {
  const full = edited(
    (_, layers) => (layers[1].intGridCsv = layers[1].intGridCsv.map((value) => value || 2)),
  );
  await expect(loadLdtk(full)).rejects.toThrow(/No cell is 0.*"water", "rock"/);
  expect(await drawLdtk(full, { costs: { water: 1 } })).toBe('.#.. .... ...#');
});
