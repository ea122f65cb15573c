import { expect, test } from 'vitest';
import { Pathfinder } from 'gridchase';
import { loadLdtk, loadTiled, parseCsv, parseScenarios } from 'gridchase/maps';
import { draw, fixture, loadFixture } from './support.js';

const load = (name, options = {}) => loadFixture(`misread/${name}`, options);

test.each([
  ['one-decoration.tmx', '.#.. .#.. ....'],
  ['parallax-sky.tmx', '.... ####'],
  ['partial-layers.tmx', '..#.#'],
  ['partial-objects.tmx', '..#.#'],
  ['two-collision-layers.tmx', '.#.#.'],
  ['layer-class.tmx', '.#.'],
  ['walls-layer-doorway.tmx', '.#. ...'],
  ['sensor-shape.tmx', '....'],
  ['class-property.tmx', '.#.#'],
  ['big-tile.tmx', '.##. .##. ....'],
  ['walls-picture-over-collisions.tmx', '##### ..... #####'],
  ['collisions-background.tmx', '#.#..'],
  ['needless-items.tmx', '#....'],
  ['ladder.ldtk', '... #.# ...'],
  ['tiled-export.csv', '.#. .#. ...'],
  ['tiled-export-ids.csv', '.#. .#. ...'],
])('%s is %s', async (name, expected) => {
  expect(draw((await load(name)).grid)).toBe(expected);
});

test.each([
  ['tiled-export.csv', { '-1': 1 }, '.#. .#. ...'],
  ['tiled-export.csv', { 0: 3 }, '.3. .3. ...'],
  ['tiled-export.csv', { '-1': Infinity }, '#.# #.# ###'],
  ['ladder.ldtk', { walls: 5 }, '... 5.5 ...'],
  ['ladder.ldtk', { stone: 2, walls: 5, 1: 3, ladder: 4 }, '... 342 ...'],
])('%s with the costs %o is %s', async (name, costs, expected) => {
  expect(draw((await load(name, { costs })).grid)).toBe(expected);
});

test.each(['0,0,0\n0,-1,0', '-1,-1,-1\n1,0,-1'])(
  'the table %j may not be from Tiled, and is asked about',
  (text) => {
    expect(() => parseCsv(text)).toThrow(/Is -1 floor or wall/);
  },
);

test('a question lists the layers with their kinds and counts, and advises none', async () => {
  await expect(load('advice-names-the-exit.tmx')).rejects.toThrow(
    'Which layer holds the walls? Nothing in the map marks any. Layers: "background" (tiles: 5), "environment" ' +
      '(objects: 2), "exits" (objects: 1). Properties: none. Name them with walls: { layer }, { property } or { tiles }.',
  );
});

test.each([
  ['unread-tile-objects.tmx', { name: 'Objects', kind: 'objects', count: 1 }],
  ['unread-tile-property.tmx', { name: 'enter_from', kind: 'property', count: 1 }],
])('what only the game knows of %s is listed as unused', async (name, source) => {
  const { grid, walls } = await load(name);
  expect([draw(grid), walls]).toEqual([
    '#....',
    {
      used: [{ name: 'Collisions', kind: 'objects', count: 1 }],
      unused: [{ name: 'Ground', kind: 'tiles', count: 5 }, source],
    },
  ]);
});

test.each([
  ['misread/walls-picture-over-collisions.tmx', {}, 'Collisions 2', 'Ground 15, Walls 13'],
  ['misread/needless-items.tmx', {}, 'Obstacles 1', 'Ground 5, Obstacles 2'],
  ['misread/hole-only.tmx', { alsoWalls: ['trees'] }, 'Trees 1', 'Ground 3, Collisions 0'],
  [
    'misread/unread-tile-property.tmx',
    { alsoWalls: ['enter_from'] },
    'Ground 1, enter_from 1, Collisions 1',
    '',
  ],
  ['ldtk/world.ldtk', {}, 'Terrain 3', 'Entities 2'],
  ['rows/room.txt', {}, '', ''],
])('%s with %j has walls from "%s", and none from "%s"', async (name, options, ...expected) => {
  const { used, unused } = (await loadFixture(name, options)).walls;
  const listed = (sources) => sources.map(({ name, count }) => `${name} ${count}`).join(', ');
  expect([listed(used), listed(unused)]).toEqual(expected);
});

test.each([
  ['0,1,2,3\n-1,-1,-1,-1\n-1,7,-1,-1', undefined],
  ['Cave\n1;2;3;4\n1;1;2;1', () => 1],
  ['1,2,3,4\n1,1,2,1', { 1: 1, 2: 2, 3: 3, 4: 4 }],
])('the column numbers of %j are not read as tiles', (text, costs) => {
  expect(() => parseCsv(text, { costs })).toThrow(/line \d, column 1 looks like a header of column numbers/);
});

test.each(['0,1,2\n0,0,0', '0,1,2,3\n4,5,6,7', '2,3,4,5\n0,0,0,0', '-1,0,1,2\n0,0,0,0'])(
  'the first row of %j is tiles',
  (text) => {
    expect(parseCsv(text, { costs: () => 1 }).height).toBe(2);
  },
);

test('a hole in the floor does not pass for the walls', async () => {
  await expect(load('hole-only.tmx')).rejects.toThrow(/Which layer/);
  expect(draw((await load('hole-only.tmx', { walls: { layer: 'Trees' } })).grid)).toBe('.#.#');
  expect(draw((await load('hole-only.tmx', { empty: 'wall' })).grid)).toBe('...#');
});

test.each([
  ['thin-wall.tmx', { x: 1, y: 0 }, { x: 2, y: 0 }, 4],
  ['thin-tile-shape.tmx', { x: 0, y: 1 }, { x: 0, y: 2 }, 6],
])('no step crosses the shape in %s', async (name, from, to, room) => {
  const finder = new Pathfinder((await load(name)).grid, { moves: 8, corners: 'cut' });
  expect([finder.canReach(from, to), finder.canReach(to, from)]).toEqual([false, false]);
  expect(finder.range(from, 99).cells).toHaveLength(room);
});

test('an object is found by its id, and a list holds plain values', async () => {
  const { objects, propertiesOf } = await load('list-property.tmx');
  const { loot, next } = propertiesOf(objects[0]);
  expect([loot, objects.find(({ id }) => id === next)?.name]).toEqual([['gold', 3], 'p']);
});

test('an entity is found by its iid, and its cell is under its middle', async () => {
  const { objects } = await load('big-entity.ldtk');
  expect(objects.map(({ id, cell }) => [id, cell])).toEqual([
    ['aaa', { x: 1, y: 1 }],
    ['bbb', { x: 1, y: 0 }],
  ]);
});

test('scenarios for a map of another size are refused', async () => {
  const { grid } = await load('scaled.map');
  expect(() => parseScenarios(fixture('misread/scaled.map.scen'), grid)).toThrow(
    /sizes differ.*8 x 8.*4 x 4/,
  );
});

test.each([
  ['two-maps.world', /Tiled world.*Load each.*"thin-wall.tmx"/],
  ['ogmo.json', /Ogmo Editor.*as CSV/],
])('%s is named for what it is', async (name, message) => {
  const text = fixture(`misread/${name}`);
  for (const loading of [() => load(name), () => loadTiled(text), () => loadLdtk(text)])
    await expect(loading()).rejects.toThrow(message);
});
