import { describe, expect, test } from 'vitest';
import { loadTiled } from 'gridchase/maps';
import { adviceOf, drawTiled, objectLayer, properties, tiled, tileLayer, tilesWith } from './support.js';

/** A layer drawn as text: a digit is that gid, and a space parts the rows. */
const layer = (name, rows, more = {}) =>
  tileLayer(
    name,
    Array.from(rows.replaceAll(' ', ''), (char) => Number(char) || 0),
    more,
  );
/** Four cells of ground, of which the first is a wall by its property, under some layers. */
const over = (layers, described = {}, tiles = []) => {
  const [set] = tilesWith({ 9: { collides: true }, ...described });
  return tiled(4, 1, [layer('Ground', '9111'), ...layers], {
    tilesets: [{ ...set, tiles: [...set.tiles, ...tiles] }],
  });
};
const box = (more) => ({ x: 20, y: 0, width: 10, height: 10, ...more });
/** The drawing that each advised option gives. */
const answers = async (text, given = {}) =>
  Promise.all(
    (await adviceOf(loadTiled(text, given))).map((options) => drawTiled(text, { ...given, ...options })),
  );

describe('a name', () => {
  const holders = (name) => [
    over([layer(name, '..2.')]),
    over([layer('a', '..2.', { class: name })]),
    over([{ type: 'group', name, layers: [objectLayer('a', [box({})])] }]),
    over([objectLayer('a', [box({ name })])]),
    over([objectLayer('a', [box({ type: name })])]),
    over([layer('a', '..2.')], {}, [{ id: 1, type: name }]),
    over([objectLayer('a', [{ gid: 2, x: 20, y: 10 }])], { 2: { type: name } }),
  ];

  test.each(
    `Walls 2|wall|Walls level 3|inner_walls|wall layer|Breakable_Walls|WallLeft|house-collisions|ObjectsOnCollide|
    Collision Layer 1|Walls_Colliders|COLLISION_MAP|objectcollision|Obstacles|Solid|blocked|furniture_noWalk|
    non-walkable|can't walk|Colisões|Kollision|Wände|murs|碰撞层|Boundary|Impassable|Wall tops|Wall Pieces|
    Enemy collisions|enemy_walls|collisions-background|Foreground walls|Solid decorations`.split(/\|\s*/),
  )('"%s" makes a wall of a layer, group, class or object', async (name) => {
    for (const text of holders(name)) expect(await drawTiled(text)).toBe('#.#.');
  });

  test.each(
    `No collision|NoCollide|nocollision|non-solid|WallsNoCollide|Wall shadows|Wall Decorations|Wall Paint|Walls_Over|
    walls_walk|Background walls|wall_switch|Wallpaper|Wallet|Wand|Coliseum|Water|Furniture door|Blocks|Trees|Crate|
    Floor & walls|LightBlockers|Solid color|Road blocked|Camera boundary|collision_off`.split(/\|\s*/),
  )('"%s" does not', async (name) => {
    for (const text of holders(name)) expect(await drawTiled(text)).toBe('#...');
  });

  test('of a layer of tiles gives way to collisions that trace most of it, and not to fewer', async () => {
    for (const name of ['Walls', 'Wall', 'Solid']) {
      expect(await drawTiled(over([layer(name, '222.'), layer('Collision', '.2..')]))).toBe('##..');
      expect(await drawTiled(over([layer(name, '22..')]))).toBe('##..');
    }
    expect(await drawTiled(over([layer('Collision 2', '222.'), layer('Collision', '.2..')]))).toBe('###.');
  });

  test('of one layer is not traced by the name of another', async () => {
    expect(await drawTiled(over([layer('Walls', '.22.'), layer('Walls 2', '.22.')]))).toBe('###.');
  });

  test('that makes a wall of every cell is asked about', async () => {
    const text = over([objectLayer('Boundary', [box({ x: 0, width: 40 })])]);
    await expect(loadTiled(text)).rejects.toThrow(/Which layer.*every cell is one/);
    expect(await drawTiled(text, { ignore: ['boundary'] })).toBe('#...');
  });

  test('of a group does not reach shadows, or a layer that denies it', async () => {
    const layers = [layer('Shadows', '.2..'), layer('Stone', '..2.'), layer('No collision', '...2')];
    expect(await drawTiled(over([{ type: 'group', name: 'Walls', layers }]))).toBe('#.#.');
  });

  test('is added with `alsoWalls`, which blocks the cell of a point too', async () => {
    const things = objectLayer('a', [{ x: 25, y: 5, point: true, type: 'Crate' }]);
    const text = over([layer('Trees', '.2..'), things]);
    expect(await drawTiled(text)).toBe('#...');
    expect(await drawTiled(text, { alsoWalls: ['trees', 'crate'] })).toBe('###.');
  });
});

test('a wall that `alsoWalls` adds takes none away', async () => {
  const trees = [layer('Trees', '.22.'), objectLayer('Trees', [box({ x: 10, width: 20 })])];
  const options = { alsoWalls: ['Trees'], empty: 'floor' };
  for (const added of trees)
    expect(await drawTiled(over([layer('Walls', '.222'), added]), options)).toBe('####');
  const traced = over([layer('Walls', '.222'), layer('Collisions', '.22.'), trees[0]]);
  expect(await drawTiled(traced, options)).toBe('###.');
});

describe.each([
  ['point', { x: 1, y: 1, point: true }],
  ['sensor', { x: 1, y: 1, width: 3, height: 3, properties: properties({ sensor: true }) }],
])('a tile whose only shape is a %s', (_, shape) => {
  const tile = { id: 2, objectgroup: { objects: [shape] } };

  test('leaves the other tiles of "Walls" standing', async () => {
    expect(await drawTiled(over([layer('Walls', '.2.3')], {}, [tile]))).toMatch(/^##\./);
  });

  test('is a whole wall if it collides, on finer cells and as an object too', async () => {
    const solid = [{ ...tile, properties: properties({ collides: true }) }];
    for (const holder of [layer('a', '..3.'), objectLayer('a', [{ gid: 3, x: 20, y: 10 }])])
      expect(await drawTiled(over([holder], {}, solid), { subdivide: 2 })).toBe('##..##.. ##..##..');
  });
});

describe('an object on a layer of walls', () => {
  const level = (...names) =>
    over([
      objectLayer(
        'Obstacles',
        names.map((name, at) => box({ name, x: 10 + 10 * at })),
      ),
    ]);

  test('is no wall if it is the player', async () => {
    expect(await drawTiled(level('table', 'player', 'Spawn point'))).toBe('##..');
  });

  test.each([{ name: 'wall' }, { type: 'Solid' }, { properties: properties({ collides: true }) }])(
    'is no wall if another there is marked by %j, unless the layer states collisions',
    async (marked) => {
      const objects = [box({ name: 'zombie', x: 10 }), box(marked)];
      expect(await drawTiled(over([objectLayer('Obstacles', objects)]))).toBe('#.#.');
      expect(await drawTiled(over([objectLayer('Collisions', objects)]))).toBe('###.');
    },
  );
});

test('a tile on a layer of walls is none if another there is marked, by a property or by shapes', async () => {
  const shaped = { id: 2, objectgroup: { objects: [box({ x: 0 })] } };
  expect(await drawTiled(over([layer('Walls', '.29.')]))).toBe('#.#.');
  expect(await drawTiled(over([layer('Walls', '.23.')], {}, [shaped]))).toBe('#.#.');
  expect(await drawTiled(over([layer('Walls', '.23.')], { 3: { collides: false } }))).toBe('##..');
});

describe('a property', () => {
  test.each([
    [{ collidable: true, sensor: true }, '#...'],
    [{ sensor: true, collidable: true }, '#...'],
    [{ Name: 'Solid' }, '#.#.'],
    [{ name: 'The Great Wall' }, '#...'],
    [{ onCollide: '' }, '#...'],
  ])('%j on a shape gives %s', async (values, drawing) => {
    expect(await drawTiled(over([objectLayer('a', [box({ properties: properties(values) })])]))).toBe(
      drawing,
    );
  });

  test.each([
    { isSolid: true },
    { collidable: 'true' },
    { walkable: false },
    { blocked: true },
    { body: { shape: { solid: true } } },
  ])('%j makes a wall', async (values) =>
    expect(await drawTiled(over([layer('a', '..2.')], { 2: values }))).toBe('#.#.'),
  );

  test.each([{ wall: 3 }, { collision: 'full' }, { solid: '' }])(
    '%j is left to the game, and listed',
    async (values) => {
      const text = over([layer('a', '..2.')], { 2: values });
      const [name] = Object.keys(values);
      expect((await loadTiled(text)).walls.unused).toContainEqual({ name, kind: 'property', count: 1 });
      expect([await drawTiled(text), await drawTiled(text, { alsoWalls: [name] })]).toEqual(['#...', '#.#.']);
    },
  );

  test.each([{ collides: false }, { walkable: true }, { sensor: true }])(
    "%j beats a layer's name, and shapes",
    async (values) => {
      const shaped = { id: 2, properties: properties(values), objectgroup: { objects: [box({ x: 0 })] } };
      const layers = [
        layer('Collisions', '.23.'),
        objectLayer('Walls', [box({ x: 30, properties: properties(values) })]),
      ];
      expect(await drawTiled(over(layers, { 2: values }, [shaped]))).toBe('#...');
    },
  );

  test('`cost` is a price on a point or a tile object, and terrain on an area or a layer', async () => {
    const priced = (cost) => ({ properties: properties({ cost }) });
    const items = [{ x: 15, y: 5, point: true, ...priced(0) }, { gid: 2, x: 10, y: 10 }, box(priced(3))];
    const bog = objectLayer('Bog', [{ gid: 2, x: 30, y: 10 }], priced(4));
    expect(await drawTiled(over([objectLayer('a', items), bog], { 2: { cost: 50 } }))).toBe('#.34');
  });
});

test.each([
  [['crate.tx'], true],
  [['cone.tx'], true],
  [['cone.tx', 'solid.tj', 'open.tj'], true],
  [['cone.tx', 'open.tj'], false],
  [['wall.tx', 'open.tj'], true],
  [['items/coin.tx'], false],
])('of the templates %j, a missing one is asked about: %s', async (paths, asked) => {
  const read = (path) =>
    path.endsWith('.tj')
      ? JSON.stringify({ object: { properties: { solid: path === 'solid.tj' } } })
      : undefined;
  const text = over([
    objectLayer(
      'a',
      paths.map((template) => ({ template, x: 25 })),
    ),
  ]);
  expect(await answers(text, { read })).toEqual(asked ? ['#...'] : []);
});

describe('cells with no tile', () => {
  const ROOM = '....... .22222. .2...2. .2...2. .22222. .......';
  const room = (name, rows, ...more) =>
    drawTiled(tiled(7, 6, [layer(name, rows), layer('Walls', ROOM), ...more]));
  const OPEN = ROOM.replaceAll('2', '#');
  const INSIDE = '....... ....... ..111.. ..111.. ....... .......';

  test('are void round a floor that its walls shut in, whatever it is called', async () => {
    expect(await room('Tile Layer 1', INSIDE)).toBe('####### ####### ##...## ##...## ####### #######');
  });

  test.each([
    ['Tile Layer 1', '....... ....... ...1... ....... ....... .......'],
    ['Tile Layer 1', '1.1.1.1 ....... ....... ....... ....... ...1...'],
    ['Decoration', INSIDE],
  ])('stay open round %s at %s', async (name, rows) => {
    expect(await room(name, rows)).toBe(OPEN);
  });

  test('stay open where the objects stand on them', async () => {
    const spawns = objectLayer(
      'a',
      [5, 25, 45].map((x) => ({ x, y: 5 })),
    );
    expect(await room('Backdrop', INSIDE, spawns)).toBe(OPEN);
  });

  test('are void in the margin of a rectangle that is walled on one side', async () => {
    const layers = [
      layer('a', '...... .1111. .1111. .1111. ......'),
      layer('Walls', '...... 2..... 2.2... 2..... ......'),
    ];
    expect(await drawTiled(tiled(6, 5, layers))).toBe('###### #....# #.#..# #....# ######');
  });

  test.each([[['player']], [['goal', 'key', 'chest']]])(
    'are asked about where %j lie above deep ground',
    async (names) => {
      const things = objectLayer(
        'a',
        names.map((name, at) => ({ name, x: 5 + 10 * at, y: 5 })),
      );
      const layers = [layer('Ground', '... 111 111 111'), layer('Collision', '... 222 ... ...'), things];
      expect(await answers(tiled(3, 4, layers))).toEqual(['... ### ... ...', '### ### ... ...']);
    },
  );

  test('are not named in advice where there are none', async () => {
    await expect(loadTiled(tiled(2, 1, [layer('a', '11')]))).rejects.toThrow(
      /tiles \}\. If it has no walls, pass cost/,
    );
  });

  test('are asked about where a floor is named and the walls stand apart from it', async () => {
    expect(await answers(tiled(5, 1, [layer('Floor', '1....'), layer('Walls', '...2.')]))).toEqual([
      '...#.',
      '.####',
    ]);
  });
});

describe('a large tile', () => {
  const drawn = (tile, set = {}, more = {}) => {
    const tilesets = [{ firstgid: 5, tilewidth: 30, tileheight: 20, tiles: [{ id: 0, ...tile }], ...set }];
    return drawTiled(tiled(4, 2, [layer('Walls', '.... .5..')], { tilesets, ...more }));
  };

  test('blocks the centres that its image covers, or else its shapes', async () => {
    expect(await drawn({})).toBe('.### .###');
    expect(await drawn({}, { tileoffset: { x: -10, y: 0 } })).toBe('###. ###.');
    expect(await drawn({ imagewidth: 15, imageheight: 15 })).toBe('.... .#..');
    expect(await drawn({ objectgroup: { objects: [box({ x: 10, y: 10 })] } })).toBe('.... ..#.');
  });

  test('keeps to its cell where its size shows height', async () => {
    expect(await drawn({}, {}, { orientation: 'isometric' })).toBe('.... .#..');
    expect(await drawn({}, { tilerendersize: 'grid' })).toBe('.... .#..');
  });
});

test('a collision layer that fills the map, or gids that are not on it, are asked about', async () => {
  const text = tiled(3, 1, [layer('Collision', '121')]);
  await expect(loadTiled(text)).rejects.toThrow(/every cell is one/);
  expect(await drawTiled(text, { walls: { tiles: [2] } })).toBe('.#.');
  await expect(loadTiled(text, { walls: { tiles: [7] } })).rejects.toThrow(/no tile with the gid 7/);
});

test('parsed JSON is left as it was, and its lists hold plain values', async () => {
  const loot = [
    { type: 'string', value: 'gold' },
    { type: 'list', value: [{ type: 'int', value: 3 }] },
  ];
  const text = over([
    objectLayer('a', [{ id: 4, properties: [{ name: 'loot', type: 'list', value: loot }] }]),
  ]);
  const json = JSON.parse(text);
  const { objects, propertiesOf } = await loadTiled(json);
  expect([objects[0].id, propertiesOf(objects[0]), JSON.stringify(json)]).toEqual([
    4,
    { loot: ['gold', [3]] },
    text,
  ]);
  await expect(loadTiled({ format: 1, data: json })).rejects.toThrow(/Pass its data/);
  await expect(loadTiled(Buffer.from(text))).rejects.toThrow(/content as a string/);
});
