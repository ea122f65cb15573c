import { readFileSync } from 'node:fs';
import { FreeMover, Pathfinder } from 'gridchase';
import { fromPhaser, loadTiled } from 'gridchase/maps';
import { describe, expect, test } from 'vitest';
import { forSeeds } from '../support/index.js';
import { tilemapOf, tilemapOfRows, walks } from './real-phaser.js';
import { cellsOf, draw, edgesOf, fixture, objectLayer, properties, tiled, tileLayer } from './support.js';

const [GRASS, WALL, MUD, WATER, CRATE, BOULDER] = [1, 2, 3, 4, 5, 101];
const SHEET = { image: 'tiles.png', imagewidth: 100, imageheight: 100, margin: 0, spacing: 0 };
const TILESETS = [
  {
    ...SHEET,
    firstgid: 1,
    name: 'small',
    tilewidth: 10,
    tileheight: 10,
    tiles: [
      { id: WALL - 1, properties: properties({ collides: true }) },
      { id: MUD - 1, type: 'Mud', properties: properties({ cost: 3 }) },
      { id: WATER - 1, type: 'Water', properties: properties({ collides: true }) },
      { id: CRATE - 1, type: 'Crate', objectgroup: { objects: [{ x: 0, y: 0, width: 5, height: 10 }] } },
    ],
  },
  { ...SHEET, firstgid: BOULDER, name: 'large', tilewidth: 20, tileheight: 20 },
];

function textOf(width, height, layers, more = {}) {
  const sized = layers.map((layer) => ({ x: 0, y: 0, width, height, ...layer }));
  return tiled(width, height, sized, {
    version: '1.10',
    orientation: 'orthogonal',
    tilesets: TILESETS,
    ...more,
  });
}

/** A tilemap as a game sets it up, with its created layers. */
function play(text, insertNull = false) {
  const tilemap = tilemapOf(text, insertNull);
  const layers = tilemap.layers.map(({ name }) =>
    tilemap.createLayer(name, tilemap.tilesets).setCollision([WALL, WATER, BOULDER]),
  );
  return { tilemap, layers };
}

const twoLayers = () =>
  play(textOf(3, 1, [tileLayer('Ground', [GRASS, MUD, WATER]), tileLayer('Walls', [WALL, 0, 0])]));

describe('against Arcade physics', () => {
  test('a step is legal exactly where a body can take it, on layers that are moved and scaled', () => {
    forSeeds(40, (random) => {
      const data = () => random.list(30, 30, () => random.pick([0, 0, 0, 0, 0, GRASS, GRASS, WALL]));
      const offset = () => ({ offsetx: 10 * random.between(-2, 2), offsety: 10 * random.between(-2, 2) });
      const text = textOf(
        6,
        5,
        ['A', 'B'].map((name) => tileLayer(name, data(), offset())),
      );
      const { tilemap, layers } = play(text, random.chance(0.5));
      const [scale, x, y] = [random.pick([1, 2, 1.5]), random.between(-99, 99), random.between(-99, 99)];
      for (const layer of layers) layer.setScale(scale).setPosition(x + layer.x * scale, y + layer.y * scale);

      const { grid, centerOf } = fromPhaser(tilemap, { costs: {} });
      expectStepsOf(grid, (from, to) => walks(layers, centerOf(from), centerOf(to)));
    });
  });

  test.each(Array.from({ length: 16 }, (_, sides) => sides))(
    'a tile with the colliding sides %i',
    (sides) => {
      const { tilemap, layers } = play(textOf(3, 3, [tileLayer('A', Array(9).fill(GRASS))]));
      layers[0].getTileAt(1, 1).setCollision(...[1, 2, 4, 8].map((side) => (sides & side) !== 0));
      const { grid, centerOf } = fromPhaser(tilemap, { costs: {} });
      expectStepsOf(grid, (from, to) => walks(layers, centerOf(from), centerOf(to)));
    },
  );

  test('a large tile blocks all that it covers', () => {
    const { tilemap, layers } = play(textOf(4, 4, [tileLayer('A', Array(16).fill(0).with(5, BOULDER))]));
    const { grid, centerOf } = fromPhaser(tilemap);
    expect(draw(grid)).toBe('.... .##. .##. ....');
    expectStepsOf(grid, (from, to) => walks(layers, centerOf(from), centerOf(to)));
  });

  function expectStepsOf(grid, isLegal) {
    const finder = new Pathfinder(grid);
    const cells = cellsOf(grid);
    for (const from of cells.filter((cell) => grid.costAt(cell) < Infinity)) {
      for (const to of cells.filter(({ x, y }) => Math.abs(x - from.x) + Math.abs(y - from.y) === 1))
        expect({ from, to, legal: finder.canFollow([from, to]) }).toEqual({
          from,
          to,
          legal: isLegal(from, to),
        });
    }
  }
});

describe.each([
  { orientation: 'orthogonal' },
  { orientation: 'isometric', tilewidth: 20 },
  ...['x', 'y'].flatMap((staggeraxis) =>
    ['odd', 'even'].map((staggerindex) => ({
      orientation: 'hexagonal',
      hexsidelength: 4,
      staggeraxis,
      staggerindex,
    })),
  ),
])('$orientation $staggeraxis $staggerindex', (header) => {
  test('walls, costs, classes and objects are those of loadTiled', async () => {
    const tiles = [GRASS, WALL, MUD, WATER, GRASS, GRASS];
    const box = { x: 12, y: 23, width: 21, height: 12 };
    const text = textOf(
      5,
      4,
      [
        tileLayer(
          'Ground',
          Array.from({ length: 20 }, (_, at) => tiles[(at * 5) % 6]),
        ),
        tileLayer('Top', Array(20).fill(0).with(4, MUD).with(6, WALL)),
        objectLayer(
          'Things',
          [
            {
              id: 1,
              name: 'start',
              type: 'Player',
              x: 14,
              y: 6,
              point: true,
              properties: properties({ lives: 3 }),
            },
            { id: 2, ...box, rotation: -30 },
            { id: 3, ...box, ellipse: true },
            {
              id: 4,
              x: 1,
              y: 2,
              polygon: [
                { x: 0, y: 0 },
                { x: 40, y: 0 },
                { x: 0, y: 30 },
              ],
            },
            { id: 5, ...box, gid: GRASS },
          ],
          { offsetx: header.orientation === 'isometric' ? 0 : 3, properties: properties({ floor: 2 }) },
        ),
      ],
      header,
    );
    const describe = (map) => ({
      layout: map.grid.layout,
      tiles: cellsOf(map.grid).map((cell) => [cell, map.grid.get(cell), map.grid.costAt(cell)]),
      objects: map.objects.map((object) => {
        // The two draw cell (0, 0) at different pixels.
        const corner = map.centerOf({ x: 0, y: 0 });
        const fromCorner = ({ x, y }) => [x - corner.x, y - corner.y].map((it) => Math.round(it * 1e6));
        const pixels = { position: fromCorner(object.position), points: object.points?.map(fromCorner) };
        return [{ ...object, ...pixels }, map.propertiesOf(object), map.cellsOf(object)];
      }),
    });
    expect(describe(fromPhaser(play(text).tilemap))).toEqual(describe(await loadTiled(text)));
  });

  test('every tile has the cell on which Phaser draws it', () => {
    forSeeds(10, (random) => {
      const size = { tilewidth: random.between(9, 21), tileheight: random.between(9, 21) };
      const data = random.list(63, 63, () => random.pick([GRASS, WALL]));
      const tilesets = [
        { ...TILESETS[0], ...size, imagewidth: 9 * size.tilewidth, imageheight: size.tileheight },
      ];
      const { tilemap, layers } = play(
        textOf(9, 7, [tileLayer('A', data)], { ...header, ...size, tilesets }),
      );
      const layer = layers[0].setPosition(random.between(-99, 99), 7).setScale(2, random.pick([1, 3]));
      const { grid, cellAt, centerOf } = fromPhaser(tilemap);
      for (const { x, y, pixelX, pixelY, collides } of layer.getTilesWithin()) {
        const middle = {
          x: layer.x + (pixelX + size.tilewidth / 2) * layer.scaleX,
          y: layer.y + (pixelY + size.tileheight / 2) * layer.scaleY,
        };
        expect([centerOf({ x, y }), cellAt(middle)]).toEqual([middle, { x, y }]);
        expect(grid.costAt({ x, y })).toBe(collides ? Infinity : 1);
      }
    });
  });

  test('no wall of a moved layer is lost', () => {
    const layers = [tileLayer('Ground', Array(9).fill(GRASS)), tileLayer('Walls', Array(9).fill(WALL))];
    const game = play(textOf(3, 3, layers, header));
    const { pixelX, pixelY } = game.layers[0].getTileAt(1, 1);
    const moved = game.layers[1].setPosition(pixelX + 40, pixelY);
    const { grid, cellAt } = fromPhaser(game.tilemap);
    const middles = moved.getTilesWithin().map((tile) => ({
      x: moved.x + tile.pixelX + tile.baseWidth / 2,
      y: moved.y + tile.pixelY + tile.baseHeight / 2,
    }));
    expect(middles.map((middle) => grid.costAt(cellAt(middle)))).toEqual(Array(9).fill(Infinity));
    expect(draw(grid).match(/#/g)).toHaveLength(9);
  });
});

test("the example's dungeon keeps its water, mud and objects", () => {
  const tilemap = tilemapOf(readFileSync('examples/phaser/public/dungeon.tmj', 'utf8'));
  const { grid, objects } = fromPhaser(tilemap.setCollisionByProperty({ collides: true }));
  expect([grid.get({ x: 11, y: 2 }), grid.get({ x: 3, y: 8 }), grid.costAt({ x: 3, y: 8 })]).toEqual([
    'Water',
    'Mud',
    3,
  ]);
  expect(objects.find(({ type }) => type === 'Player')?.cell).toEqual({ x: 3, y: 3 });
});

test('a map made from an array is read as it is now', () => {
  const tilemap = tilemapOfRows([
    [0, 1, -1],
    [7, 1, 0],
  ]);
  const layer = tilemap.createLayer(0, tilemap.addTilesetImage('tiles')).setCollisionByExclusion([0, 7]);
  layer.putTileAt(1, 0, 0);
  layer.removeTileAt(1, 1);
  layer.getTileAt(2, 1).setCollision(false, false, true, false);
  const { grid, objects } = fromPhaser(tilemap, { costs: { 7: 4 } });
  expect([draw(grid), edgesOf(grid), objects]).toEqual(['##. 4..', ['2,0>2,1'], []]);
});

test('an infinite map keeps the cell numbers of its file', () => {
  const chunk = (name, x, data) => ({
    ...tileLayer(name, undefined, { startx: x, starty: -1, width: 2, height: 1 }),
    chunks: [{ x, y: -1, width: 2, height: 1, data }],
  });
  const layers = [
    chunk('A', -2, [WALL, MUD]),
    chunk('B', 2, [0, WALL]),
    objectLayer('C', [{ x: -5, y: -5 }]),
  ];
  const { grid, centerOf, objects } = fromPhaser(play(textOf(9, 9, layers, { infinite: true })).tilemap);
  expect([draw(grid), grid.origin]).toEqual(['#3...#', { x: -2, y: -1 }]);
  expect([objects[0].cell, centerOf(objects[0].cell)]).toEqual([
    { x: -1, y: -1 },
    { x: -5, y: -5 },
  ]);
});

test('cells follow walls that lie part of a cell off the ground', () => {
  const walls = tileLayer('Walls', [WALL, 0, 0], { offsetx: 4 });
  const text = textOf(3, 1, [
    tileLayer('Ground', [GRASS, GRASS, MUD]),
    walls,
    objectLayer('C', [{ x: 22, y: 5 }]),
  ]);
  const { grid, centerOf, objects } = fromPhaser(play(text).tilemap);
  expect([draw(grid), centerOf({ x: 1, y: 0 }), objects[0].cell]).toEqual([
    '#.3',
    { x: 19, y: 5 },
    { x: 1, y: 0 },
  ]);
});

describe('a map that was misread', () => {
  const withWalls = (tilemap) => tilemap.createLayer('W', tilemap.tilesets).setCollision(2);
  const open = (name) => tilemapOf(fixture(`misread/phaser-${name}.json`));

  test('a moved backdrop moves neither walls nor objects', () => {
    const tilemap = open('moved-backdrop');
    tilemap.createLayer('Sky', tilemap.tilesets, 0, -64);
    withWalls(tilemap);
    const { grid, objects, centerOf } = fromPhaser(tilemap);
    expect(cellsOf(grid).filter((cell) => grid.costAt(cell) > 1)).toEqual([{ x: 1, y: 0 }]);
    expect([centerOf(objects[0].cell), objects[0].position]).toEqual(Array(2).fill({ x: 16, y: 16 }));
  });

  test.each(['infinite-hex', 'infinite-iso'])(
    '%s has the cells of its file, where Phaser draws them',
    (name) => {
      const tilemap = open(name);
      const layer = withWalls(tilemap);
      const { grid, centerOf } = fromPhaser(tilemap);
      expect([grid.origin, draw(grid)]).toEqual([{ x: -16, y: -16 }, '.# ..']);
      for (const { x, y, pixelX, pixelY, baseWidth, baseHeight } of layer.getTilesWithin()) {
        const drawn = { x: layer.x + pixelX + baseWidth / 2, y: layer.y + pixelY + baseHeight / 2 };
        expect(centerOf({ x: x - 16, y: y - 16 })).toEqual(drawn);
      }
    },
  );

  test('one that is read too early is refused, with costs or without', () => {
    const tilemap = open('too-early');
    for (const costs of [undefined, { 3: 5 }, () => 2])
      expect(() => fromPhaser(tilemap, { costs })).toThrow(/No tile .* collides/);
    expect(draw(fromPhaser(tilemap, { costs: { 2: Infinity } }).grid)).toBe('.#..');
    expect(draw(fromPhaser(tilemap.setCollision(-1), { costs: { 3: 5 } }).grid)).toBe('..5.');
  });
});

test('a body walks round the walls of a layer that is moved, scaled and subdivided', () => {
  const text = textOf(3, 2, [tileLayer('A', [0, WALL, 0, 0, 0, 0]), objectLayer('B', [{ x: 5, y: 5 }])]);
  const { tilemap, layers } = play(text);
  layers[0].setPosition(107, -33).setScale(2);
  const { grid, cellSize, toGround, toPixel, objects } = fromPhaser(tilemap, { subdivide: 2 });
  expect([draw(grid), cellSize]).toEqual(['..##.. ..##.. ...... ......', 10]);
  const mover = new FreeMover(grid, { radius: 4, cellSize });
  const { points } = mover.findRoute(toGround(objects[0].position), toGround({ x: 157, y: -23 }));
  expect(points.map(toPixel).map(({ x, y }) => `${x},${y}`)).toEqual([
    '117,-23',
    '123,-9',
    '151,-9',
    '157,-23',
  ]);
});

test('a layer that was never created collides too, at the scale of the others', () => {
  const tilemap = tilemapOf(
    textOf(2, 1, [tileLayer('Hidden', [0, WALL]), tileLayer('Ground', [MUD, GRASS])]),
  );
  tilemap
    .setCollision(WALL, true, true, 'Hidden')
    .createLayer('Ground', tilemap.tilesets, 100, 0)
    .setScale(2);
  const { grid, centerOf } = fromPhaser(tilemap);
  expect([draw(grid), centerOf({ x: 1, y: 0 })]).toEqual(['3#', { x: 130, y: 10 }]);
});

test('a tile object takes its class and its flipped shapes from the tileset, and is no wall', () => {
  const crates = [CRATE, CRATE + 2 ** 31].map((gid) => ({ gid, x: 0, y: 10, width: 20, height: 10 }));
  const map = fromPhaser(
    play(textOf(3, 1, [tileLayer('A', [0, 0, WALL]), objectLayer('B', crates)])).tilemap,
  );
  expect(map.objects.map((object) => [object.type, map.cellsOf(object)])).toEqual([
    ['Crate', [{ x: 0, y: 0 }]],
    ['Crate', [{ x: 1, y: 0 }]],
  ]);
  expect(draw(map.grid)).toBe('..#');
});

describe('collision objects', () => {
  const box = (column, more = {}) => ({ x: 10 * column, y: 0, width: 10, height: 10, ...more });
  const stating = (collides) => ({ properties: properties({ collides }) });
  const level = (...layers) => textOf(4, 1, [tileLayer('A', [WALL, GRASS, GRASS, GRASS]), ...layers]);

  test.each([
    [objectLayer('B', [box(2), box(3, stating(false))], stating(true)), '#.#.'],
    [objectLayer('B', [box(2, stating(true)), box(3)]), '#.#.'],
    [objectLayer('B', [{ gid: WALL, ...box(2), y: 10 }]), '#.#.'],
    [objectLayer('Collisions', [box(1, { name: 'player' }), box(2, { ellipse: true })]), '#.#.'],
    [objectLayer('Obstacles', [box(2, { name: 'wall' }), box(3, { name: 'zombie' })]), '#.#.'],
    [{ type: 'group', name: 'Walls', layers: [objectLayer('B', [box(2)])] }, '#.#.'],
    [objectLayer('Walls', [box(2, { width: 2 })]), '#...'],
    [objectLayer('Exits', [box(2)]), '#...'],
  ])('give the walls and fences that loadTiled makes of %j', async (layer, expected) => {
    const text = level(layer);
    const { grid } = fromPhaser(play(text).tilemap);
    const read = (await loadTiled(text)).grid;
    expect([draw(grid), draw(read), edgesOf(grid)]).toEqual([expected, expected, edgesOf(read)]);
  });

  test('are listed, and count only if `layers` has theirs', () => {
    const { tilemap } = play(
      level(objectLayer('Collisions', [box(2)]), objectLayer('B', [box(3, stating('bats'))])),
    );
    const reading = (layers) => {
      const { grid, walls, objects } = fromPhaser(tilemap, { layers });
      return [draw(grid), walls.unused.map(({ name }) => name).join(), objects.length];
    };
    expect([undefined, ['A', 'Collisions'], 'A'].map(reading)).toEqual([
      ['#.#.', 'B', 2],
      ['#.#.', 'B', 2],
      ['#...', 'Collisions,B', 2],
    ]);
  });

  test('do not hide that the tilemap is read too early', () => {
    const tilemap = tilemapOf(level(objectLayer('Collisions', [box(2)])));
    expect(() => fromPhaser(tilemap)).toThrow(/No tile .* collides/);
    expect(draw(fromPhaser(tilemap, { costs: {} }).grid)).toBe('..#.');
  });
});

test('the layers that gave walls are told from the others', () => {
  expect(fromPhaser(twoLayers().tilemap, { layers: 'Walls' }).walls).toEqual({
    used: [{ name: 'Walls', kind: 'tiles', count: 1 }],
    unused: [{ name: 'Ground', kind: 'tiles', count: 3 }],
  });
});

test('layers are chosen by name, by index or as themselves', () => {
  const { tilemap, layers } = twoLayers();
  for (const walls of ['Walls', ['Walls'], [1], [layers[1]]])
    expect(draw(fromPhaser(tilemap, { layers: walls }).grid)).toBe('#..');
  expect(draw(fromPhaser(tilemap, { layers: [0] }).grid)).toBe('.3#');
});

test('costs go by index, by class or by a function, and open no wall', () => {
  const { tilemap } = twoLayers();
  for (const costs of [{ [MUD]: 7 }, { Mud: 7, Water: 1 }, (index) => index + 4])
    expect(draw(fromPhaser(tilemap, { costs }).grid)).toBe('#7#');
});

describe('refusals', () => {
  test('a map in which nothing collides', () => {
    const tilemap = tilemapOf(textOf(2, 1, [tileLayer('A', [WALL, MUD])]));
    expect(() => fromPhaser(tilemap)).toThrow(/No tile .* collides.*setCollision.*costs: \{\}/);
    expect(draw(fromPhaser(tilemap, { costs: {} }).grid)).toBe('.3');
  });

  test.each([
    ['scale', ({ layers }) => layers[1].setScale(2)],
    ['scroll factor', ({ layers }) => layers[1].setScrollFactor(0.5)],
    [
      'tile size',
      ({ tilemap }) => tilemap.createBlankLayer('Fine', tilemap.tilesets, 0, 0, 6, 2, 5, 5).fill(WALL),
    ],
  ])('walls on layers that differ in %s, but not decoration', (_, change) => {
    const game = twoLayers();
    const layer = change(game).setCollision(WALL);
    expect(() => fromPhaser(game.tilemap)).toThrow(/differ in tile size.*layers: \["Ground"\]/);
    expect(draw(fromPhaser(game.tilemap, { layers: ['Ground'] }).grid)).toBe('.3#');
    layer.setCollision(WALL, false);
    expect(draw(fromPhaser(game.tilemap).grid)).toMatch(/^.3#$/);
  });

  test('a staggered map, and single sides of a hexagon', () => {
    const game = (more) => play(textOf(2, 1, [tileLayer('A', [WALL, GRASS])], more));
    expect(() => fromPhaser(game({ orientation: 'staggered' }).tilemap)).toThrow(/staggered.*loadTiled/);
    const hexes = game({ orientation: 'hexagonal', hexsidelength: 4, staggeraxis: 'y', staggerindex: 'odd' });
    hexes.layers[0].getTileAt(1, 0).setCollision(true, false, false, false);
    expect(() => fromPhaser(hexes.tilemap)).toThrow(/hexagonal.*blockEdge/);
  });

  test('a blank layer of walls, which Phaser staggers in its own way whatever the map does', () => {
    const header = { orientation: 'hexagonal', hexsidelength: 4, staggeraxis: 'x', staggerindex: 'odd' };
    const { tilemap } = play(textOf(2, 1, [tileLayer('A', [WALL, GRASS])], header));
    tilemap.createBlankLayer('B', tilemap.tilesets).fill(WALL).setCollision(WALL);
    expect(() => fromPhaser(tilemap)).toThrow(/stagger.*\["A"\] or \["B"\]/);
  });

  test('a cost property that is no cost', () => {
    const tilesets = [{ ...TILESETS[0], tiles: [{ id: 0, properties: properties({ cost: 'ten gold' }) }] }];
    const { tilemap } = play(textOf(2, 1, [tileLayer('A', [GRASS, WALL])], { tilesets }));
    expect(() => fromPhaser(tilemap)).toThrow(/"cost" of tile 1.*costs: \{ 1: 1 \}/);
    expect(draw(fromPhaser(tilemap, { costs: { 1: 1 } }).grid)).toBe('.#');
  });

  test('bad arguments', () => {
    const { tilemap, layers } = twoLayers();
    for (const wrong of [undefined, 'map', layers[0], JSON.parse(textOf(1, 1, []))])
      expect(() => fromPhaser(wrong)).toThrow(/tilemap must be .*make\.tilemap/);
    const refusals = [
      [{ layer: 'Walls' }, /no option "layer"/],
      [{ layers: ['walls'] }, /"Ground", "Walls"/],
      [{ layers: [] }, /no layer/],
      [{ costs: { mud: 2 } }, /"mud".*"Mud"/],
      [{ costs: { [MUD]: 0 } }, /above 0/],
      [{ costs: () => undefined }, /tile 1/],
    ] as const;
    for (const [options, message] of refusals)
      expect(() => fromPhaser(tilemap, options as never)).toThrow(message);
  });
});
