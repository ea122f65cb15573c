import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { FreeMover, Grid, Pathfinder } from 'gridchase';
import { loadTiled, surveyTiled } from 'gridchase/maps';
import {
  draw,
  drawTiled,
  edgesOf,
  fixture,
  loadFixture,
  objectLayer,
  properties,
  tiled,
  tileLayer,
  tilesWith,
} from './support.js';

/** One row of tiles 1, 2 and 1, in which tile 2 has these properties. */
const rowWith = (values, more = {}) =>
  tiled(3, 1, [tileLayer('Ground', [1, 2, 1])], { tilesets: tilesWith({ 2: values }), ...more });

describe('a dungeon', () => {
  test('has its walls, terrain and objects', async () => {
    const { grid, objects, warnings } = await loadFixture('tiled/dungeon.tmx');
    expect([draw(grid), warnings]).toEqual(['..#... ..#.3. ..#.3. ..#..#', []]);
    expect(objects).toMatchObject([
      { id: 1, name: 'gate', type: 'Door', cell: { x: 2, y: 3 } },
      { id: 2, name: 'player', type: '', cell: { x: 0, y: 0 } },
      { id: 3, name: 'treasure', type: 'Chest', cell: { x: 5, y: 0 } },
    ]);
  });

  test('has tiles that a game can edit, and price for one mover', async () => {
    const { grid, objects } = await loadFixture('tiled/dungeon.tmx');
    const [gate, player, chest] = objects.map(({ cell }) => cell);
    const walker = new Pathfinder(grid);
    expect(new Pathfinder(grid, { costs: { Water: 1 } }).findPath(player, chest).cost).toBe(9);
    grid.set(gate, '.');
    expect(walker.findPath(player, chest).cost).toBe(11);
    grid.set(gate, 'Door');
    expect(walker.canReach(player, chest)).toBe(false);
    grid.set(gate, 2.5);
    expect(grid.costAt(gate)).toBe(2.5);
    expect(() => grid.set(gate, 'door')).toThrow(/"door" has no cost.*its classes: .*"Door"/);
    expect(grid.costAt(gate)).toBe(2.5);
  });

  test("refuses a mover's cost that differs from a tile's name only by letter case", async () => {
    const { grid } = await loadFixture('tiled/dungeon.tmx');
    expect(() => new Pathfinder(grid, { costs: { water: 1 } })).toThrow(/"Water".*"water"/);
    expect(() => new FreeMover(grid, { radius: 1, costs: { WATER: 1 } })).toThrow(/"Water".*"WATER"/);
    // These may be meant for another level.
    for (const costs of [{ Lava: 1 }, { water: 1, Water: 2 }])
      expect(() => new Pathfinder(grid, { costs })).not.toThrow();
    const letters = Grid.fromText('d.', { costs: { d: 1, D: Infinity } });
    expect(() => new Pathfinder(letters, { costs: { D: 1 } })).not.toThrow();
  });
});

describe('encodings', () => {
  const gids = Array.from(
    { length: 128 * 128 },
    (_, at) => (at % 7 < 3 ? 0 : (Math.imul(at, at * 2654435761) >>> 0) | 1) >>> 0,
  );
  test.each([4, 128])('all give one grid, %i cells a side', async (size) => {
    const part = gids.slice(0, size * size);
    const bytes = Buffer.from(new Uint32Array(part).buffer);
    const expected = part.map((gid) => (gid ? '#' : '.')).join('');
    const packed = { '': bytes, zlib: deflateSync(bytes), gzip: gzipSync(bytes) };
    const bodies = [
      `<data encoding="csv">${part.join(',\r\n')}</data>`,
      `<data>${part.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data>`,
      ...Object.entries(packed).map(
        ([name, data]) =>
          `<data encoding="base64" compression="${name}">\n ${data.toString('base64')}\n</data>`,
      ),
    ];
    for (const body of bodies) {
      const text = `\ufeff<map width="${size}" height="${size}" tilewidth="8" tileheight="8"><layer name="walls">${body}</layer></map>`;
      expect((await drawTiled(text)).replaceAll(' ', '')).toBe(expected);
    }
  });

  test('zlib, gzip and zstd chunks read alike, left of and above (0, 0)', async () => {
    const { grid } = await loadFixture('tiled/hexes.tmj', { walls: { property: 'collides' } });
    expect([grid.origin, grid.layout]).toEqual([{ x: -8, y: -4 }, 'hex-odd-r']);
    expect(draw(grid)).toBe(['..#.', '...3', '....', '#..#'].map((row) => row.repeat(3)).join(' '));
  });

  test('all four flip bits are cleared, and a gid goes to the last tileset that starts before it', async () => {
    const tilesets = [{ ...tilesWith({ 2: { solid: true } })[0], firstgid: 11 }, ...tilesWith({})];
    expect(await drawTiled(tiled(3, 1, [tileLayer('a', [2, 0xf000000c, 0x1000000b])], { tilesets }))).toBe(
      '.#.',
    );
  });
});

describe('walls', () => {
  test.each([{ collides: true }, { Solid: 'true' }, { ge_collide: true }])('come from %j', async (values) => {
    expect(await drawTiled(rowWith(values))).toBe('.#.');
    const group = { type: 'group', name: 'g', properties: values, layers: [tileLayer('a', [0, 1])] };
    expect(await drawTiled(tiled(2, 1, [group]))).toBe('.#');
  });

  test.each(['collision', 'Collisions', 'WALLS'])('come from a hidden layer named %s', async (name) => {
    expect(await drawTiled(tiled(2, 1, [tileLayer(name, [0, 1], { visible: false })]))).toBe('.#');
  });

  test('come from properties as saved before 1.2', async () => {
    const tilesets = [
      { firstgid: 1, tileproperties: { 0: { collides: 'false' }, 1: { collides: true } }, tiles: { 1: {} } },
    ];
    expect(await drawTiled(rowWith({}, { tilesets }))).toBe('.#.');
  });

  test('that nothing marks are asked for', async () => {
    await expect(loadTiled(rowWith({ collides: false, deep: true }))).rejects.toThrow(
      /Which layer.*"Ground".*"deep"/,
    );
  });

  test('given as an option replace the conventions, and keep terrain and one-way sides', async () => {
    const tilesets = tilesWith({
      1: { collides: true },
      2: { deep: true },
      3: { cost: 4, ge_collide_left: true },
    });
    const text = tiled(3, 1, [tileLayer('walls', [1, 2, 3]), tileLayer('Rocks', [1, 0, 0])], { tilesets });
    expect(await drawTiled(text, { walls: { layer: 'Rocks' } })).toBe('#.4');
    const { grid } = await loadTiled(text, { walls: { property: 'deep' } });
    expect([draw(grid), edgesOf(grid)]).toEqual(['.#4', ['1,0>2,0']]);
    await expect(loadTiled(text, { walls: { layer: 'rocks' } })).rejects.toThrow(/"rocks".*"walls", "Rocks"/);
    await expect(loadTiled(text, { walls: { property: 'dep' } })).rejects.toThrow(/"dep".*"deep"/);
  });

  test('may be several layers, or tiles by gid, of text or of parsed JSON', async () => {
    const text = tiled(4, 1, [
      tileLayer('a', [1, 1, 2 ** 31 + 5, 1]),
      tileLayer('b', [2, 0, 0, 0]),
      objectLayer('c', [{ gid: 5, x: 30, y: 10 }]),
    ]);
    expect(await drawTiled(text, { walls: { layer: ['b', 'c'] } })).toBe('#..#');
    expect(await drawTiled(JSON.parse(text), { walls: { tiles: [5] } })).toBe('..##');
    expect(await drawTiled(text, { walls: { layer: 'b', tiles: [5] } })).toBe('#.##');
    const { layers, tiles } = await surveyTiled(text);
    expect(layers.map(({ name, count }) => name + count)).toEqual(['a4', 'b1', 'c1']);
    expect(tiles.at(-1)).toEqual({ gid: 5, count: 2, layers: ['a', 'c'] });
  });

  test('include empty cells round a floor, unless `empty` says otherwise', async () => {
    const walls = tileLayer('walls', [1, 0, 0]);
    const floored = tiled(3, 1, [tileLayer('Ground', [1, 1, 0]), walls]);
    expect([await drawTiled(floored), await drawTiled(floored, { empty: 'floor' })]).toEqual(['#.#', '#..']);
    const bare = tiled(3, 1, [walls]);
    expect([await drawTiled(bare), await drawTiled(bare, { empty: 'wall' })]).toEqual(['#..', '###']);
  });

  test('move with the offsets of a layer and its groups, but not with isometric height', async () => {
    const group = { type: 'group', offsety: 6, layers: [tileLayer('walls', [1, 0, 0, 0], { offsety: 4 })] };
    expect(await drawTiled(tiled(2, 2, [group]))).toBe('.. #.');
    expect(await drawTiled(tiled(2, 2, [group], { orientation: 'isometric' }))).toBe('#. ..');
  });

  test("never take the name of a class that is also open, which a mover's costs would open", async () => {
    const tilesets = [{ firstgid: 1, tiles: [{ id: 0, class: 'Grass' }] }];
    const { grid } = await loadTiled(
      tiled(2, 1, [tileLayer('a', [1, 1]), tileLayer('walls', [0, 1])], { tilesets }),
    );
    expect([grid.get({ x: 0, y: 0 }), grid.get({ x: 1, y: 0 })]).toEqual(['Grass', '#']);
  });
});

describe('terrain', () => {
  test('is the dearest cost on a cell', async () => {
    const tilesets = tilesWith({ 1: { cost: '3' }, 2: { ge_cost: 2 }, 3: { ge_cost: 0 } });
    const area = objectLayer('Bog', [{ x: 30, width: 10, height: 10 }], {
      properties: properties({ cost: 5 }),
    });
    expect(
      await drawTiled(
        tiled(4, 1, [tileLayer('a', [1, 3, 3, 3]), tileLayer('b', [2, 2, 0, 0]), area], { tilesets }),
      ),
    ).toBe('32.5');
  });

  test('comes from a cost function, asked once for each combination that is no wall', async () => {
    const asked = [];
    const layers = [
      tileLayer('a', [1, 1, 2, 3]),
      objectLayer('b', [{ name: 'fog', x: 20, width: 10, height: 10 }]),
    ];
    const text = tiled(4, 1, layers, {
      tilesets: tilesWith({ 2: { cost: 9, depth: 4 }, 3: { solid: true } }),
    });
    const cost = (contents) => asked.push(contents) && (contents.properties.depth ?? 1);
    expect(await drawTiled(text, { cost })).toBe('..4#');
    expect(asked).toMatchObject([
      { tiles: [{ layer: 'a', gid: 1, id: 0, tileset: 'set' }], objects: [] },
      { tiles: [{ gid: 2 }], objects: [{ layer: 'b', name: 'fog' }] },
    ]);
    await expect(loadTiled(text, { cost: () => 0 })).rejects.toThrow(/cost\(\) returns/);
  });

  test.each([4, 0.5])('may cost %d from one side only', async (side) => {
    const { grid } = await loadTiled(rowWith({ ge_cost: 2, ge_cost_left: side }));
    const finder = new Pathfinder(grid);
    const [left, right] = [
      { x: 0, y: 0 },
      { x: 2, y: 0 },
    ];
    expect([finder.findPath(left, right).cost, finder.findPath(right, left).cost]).toEqual([side + 1, 3]);
  });

  test.each([
    ['up', '1,0>1,1', {}],
    ['down', '1,2>1,1', {}],
    ['right', '2,1>1,1', {}],
    ['up-right', '1,0>1,1', { orientation: 'isometric' }],
    ['up-right', '2,0>1,1', { orientation: 'hexagonal' }],
  ])('closed on side %s blocks %s', async (side, edge, more) => {
    const tilesets = tilesWith({ 2: { [`ge_collide_${side}`]: true } });
    const { grid } = await loadTiled(
      tiled(3, 3, [tileLayer('a', [1, 1, 1, 1, 2, 1, 1, 1, 1])], { tilesets, ...more }),
    );
    expect(edgesOf(grid)).toEqual([edge]);
  });

  test.each([
    { 'ge_collide_up-left': true },
    { 'ge_cost_up-left': 2 },
    { cost: 0 },
    { cost: 'dear' },
    { solid: 'top' },
  ])('with %j is refused until the property is ignored', async (values) => {
    const text = rowWith({ ...values, ge_cost: 2 });
    const ignore = Object.keys(values);
    await expect(loadTiled(text)).rejects.toThrow(`ignore: ["${ignore[0]}"]`);
    expect(await drawTiled(text, { ignore })).toBe('.2.');
  });

  test('on several storeys is not merged in silence', async () => {
    const layers = ['a', 'walls'].map((name) => tileLayer(name, [1], { properties: { ge_charLayer: name } }));
    await expect(loadTiled(tiled(1, 1, layers))).rejects.toThrow(/2 storeys/);
  });
});

describe('external files', () => {
  test('are read once each, by their path from the map, and only if used', async () => {
    const paths = [];
    const text = fixture('tiled/dungeon.tmx').replace(
      '<layer',
      '<tileset firstgid="99" source="unused.tsx"/><layer',
    );
    await loadTiled(text, { read: async (path) => fixture(`tiled/${paths[paths.push(path) - 1]}`) });
    expect(paths).toEqual(['sets/dungeon.tsx', 'sets/chest.tx']);
  });

  test('that bear on walls are never done without', async () => {
    await expect(loadTiled(fixture('tiled/dungeon.tmx'))).rejects.toThrow(/"sets\/dungeon.tsx". Pass read/);
    const objects = [{ template: 'gone.tx', x: 15, y: 5 }];
    const read = () => Promise.reject(new Error('not found'));
    await expect(loadTiled(tiled(2, 1, [objectLayer('walls', objects)]), { read })).rejects.toThrow(
      /"gone.tx".*not found/,
    );
    const text = tiled(2, 1, [tileLayer('walls', [1, 0]), objectLayer('a', objects)]);
    await expect(loadTiled(text, { read })).rejects.toThrow(/"gone.tx".*not found.*ignore: \["gone.tx"\]/);
    const map = await loadTiled(text, { read, ignore: ['gone.tx'] });
    expect([map.objects[0].cell, map.warnings]).toEqual([
      { x: 1, y: 0 },
      [expect.stringContaining('"gone.tx"')],
    ]);
  });

  test('give an object its shape and properties, which it may override', async () => {
    const read = () =>
      JSON.stringify({ object: { width: 10, height: 10, properties: properties({ solid: true }) } });
    const objects = [
      { template: 'a.tj' },
      { template: 'a.tj', x: 10, properties: properties({ solid: false }) },
      { template: 'a.tj', x: 20, width: 20 },
    ];
    expect(await drawTiled(tiled(5, 1, [objectLayer('a', objects)]), { read })).toBe('#.##.');
  });
});

test.each([
  { walls: 'Rocks' },
  { walls: {} },
  { walls: null },
  { cost: 3 },
  { empty: 'open' },
  { read: 'a' },
  { ignore: 'a' },
  { alsoWalls: 'a' },
  { walls: { layer: [] } },
  { walls: { layer: [1] } },
  { walls: { tiles: [0] } },
  { walls: { tiles: 2 } },
])('the option %j is refused by name', (options) =>
  expect(loadTiled(rowWith({ solid: true }), options)).rejects.toThrow(Object.keys(options)[0]),
);
