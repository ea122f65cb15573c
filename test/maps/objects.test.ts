import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadLdtk, loadTiled } from 'gridchase/maps';
import { forSamples } from '../support/samples.js';
import { cellsOf, fixture, objectLayer, properties, tiled, tilesWith } from './support.js';

const names = (cells) => cells.map(({ x, y }) => `${x},${y}`).join(' ');

test("an object's properties lie over its template's, its tile's and its layer's", async () => {
  const door = { template: 'door.tx', x: 0, y: 10, properties: properties({ key: 'red' }) };
  const layer = objectLayer('walls', [{ ...door, gid: 1 }], { properties: properties({ floor: 2, hp: 1 }) });
  const read = () =>
    '<template><object type="Door"><properties><property name="key" value="any"/>' +
    '<property name="locked" type="bool" value="true"/></properties></object></template>';
  const map = await loadTiled(tiled(2, 1, [layer], { tilesets: tilesWith({ 1: { hp: 9 } }) }), { read });
  expect(map.objects).toMatchObject([{ name: '', type: 'Door', cell: { x: 0, y: 0 } }]);
  expect(map.objects[0]).not.toHaveProperty('id');
  expect(map.propertiesOf(map.objects[0])).toEqual({ floor: 2, hp: 9, locked: true, key: 'red' });
  expect(() => map.cellsOf({ ...map.objects[0] })).toThrow(/one of this map's objects/);
});

test.each(['orthogonal', 'isometric', 'hexagonal'])(
  'on an %s map, a wall covers the cells it blocks',
  async (orientation) => {
    const number = (max) => fc.integer({ min: 1, max });
    const box = {
      x: number(60),
      y: number(60),
      width: number(50),
      height: number(50),
      rotation: number(360),
    };
    const shapes = [
      { ellipse: true, x: 0, y: 0, width: 6, height: 9 },
      { x: 4, y: 2, width: 6, height: 3 },
    ];
    const tilesets = [{ firstgid: 1, tiles: [{ id: 1, objectgroup: { objects: shapes } }] }];
    const kind = fc.constantFrom({}, { ellipse: true }, { capsule: true }, { gid: 1 }, { gid: 2 });
    const property = fc.asyncProperty(fc.record(box), kind, async (place, more) => {
      const layers = [objectLayer('walls', [{ ...place, ...more }])];
      const map = await loadTiled(tiled(6, 6, layers, { orientation, tilesets, hexsidelength: 4 }), {
        cost: () => 1,
      });
      const { grid, objects } = map;
      const walls = cellsOf(grid).filter((cell) => grid.costAt(cell) === Infinity);
      const own = [objects[0].cell].filter((cell) => grid.contains(cell));
      expect(map.cellsOf(objects[0])).toEqual(walls.length > 0 ? walls : own);
    });
    await forSamples(60, property);
  },
);

test('a point has its own cell, a zone its area, and nothing lies off the grid', async () => {
  const things = [
    { x: 12, y: 3, point: true },
    { x: 10, y: 0, width: 90, height: 20 },
    { x: -50, y: 0 },
  ];
  const map = await loadTiled(tiled(3, 2, [objectLayer('things', things)]), { cost: () => 1 });
  expect(map.objects.map((object) => names(map.cellsOf(object)))).toEqual(['1,0', '1,0 2,0 1,1 2,1', '']);
});

test.each([
  [{ px: [16, 16], __pivot: [0, 0], width: 32, height: 16 }, '1,1 2,1'],
  [{ px: [24, 32], __pivot: [0.5, 1], width: 32, height: 32 }, '0,0 1,0 0,1 1,1'],
  [{ px: [48, 32], width: 1e9, height: 1e9 }, '3,2'],
  [{}, '3,0'],
])('an LDtk entity with %j has its fields, and covers %s', async (box, expected) => {
  const project = JSON.parse(fixture('ldtk/world.ldtk'));
  Object.assign(project.levels[0].layerInstances[0].entityInstances[1], box);
  const map = await loadLdtk(JSON.stringify(project));
  expect(map.propertiesOf(map.objects[1])).toEqual({ name: 'stairs' });
  expect(names(map.cellsOf(map.objects[1]))).toBe(expected);
});
