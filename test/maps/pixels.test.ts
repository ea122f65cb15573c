import { describe, expect, test } from 'vitest';
import { FreeMover, Pathfinder } from 'gridchase';
import { loadLdtk, loadMap, loadTiled } from 'gridchase/maps';
import { forSeedsAsync } from '../support/seeds.js';
import {
  cellsOf,
  draw,
  drawTiled,
  edgesOf,
  fixture,
  loadFixture,
  objectLayer,
  tiled,
  tileLayer,
  tilesWith,
} from './support.js';

const names = (points) => points.map(({ x, y }) => `${x},${y}`).join(' ');
const wallsOf = (grid) => cellsOf(grid).filter((cell) => grid.costAt(cell) === Infinity);
/** A drawing with each cell repeated on `times` by `times`. */
const enlarged = (drawing, times) =>
  drawing
    .split(' ')
    .flatMap((row) => Array(times).fill(row.replace(/./g, '$&'.repeat(times))))
    .join(' ');

/** How far a point lies inside a box or a circle. */
const depthIn = ({ x, y, width, height, ellipse }, point) =>
  ellipse
    ? width / 2 - Math.hypot(point.x - x - width / 2, point.y - y - width / 2)
    : Math.min(point.x - x, x + width - point.x, point.y - y, y + height - point.y);

/** The steps that an 8-way mover may take through a shape. */
function stepsThrough(shape, { grid, centerOf }, corners = 'avoid') {
  const finder = new Pathfinder(grid, { moves: 8, corners } as never);
  const crosses = (a, b) =>
    Array.from({ length: 60 }, (_, at) => at / 60).some(
      (share) => depthIn(shape, { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) }) > 0,
    );
  return cellsOf(grid)
    .filter((from) => grid.costAt(from) < Infinity)
    .flatMap((from) => finder.neighbors(from).map((to) => [from, to]))
    .filter(([from, to]) => crosses(centerOf(from), centerOf(to)))
    .map(names);
}

function smallShape(random) {
  const size = () => 0.5 + 14 * random.next() ** 2;
  const [ellipse, width] = [random.chance(0.5), size()];
  return {
    x: 15 + 20 * random.next(),
    y: 15 + 20 * random.next(),
    width,
    height: ellipse ? width : size(),
    ellipse,
  };
}

describe('a collision shape', () => {
  const PILLAR = { x: 50, y: 50, width: 28, height: 28 };

  test.each(['avoid', 'cut', 'squeeze'])(
    'on a corner is crossed by no step that may %s corners',
    async (corners) => {
      const map = await loadFixture('misread/pillar-on-a-corner.tmx');
      expect([draw(map.grid), stepsThrough(PILLAR, map, corners)]).toEqual(['.... .... .... ...#', []]);
      expect(new Pathfinder(map.grid).canReach({ x: 1, y: 1 }, { x: 2, y: 2 })).toBe(true);
    },
  );

  test('keeps bodies out, once the cells are small', async () => {
    const { grid, cellSize } = await loadFixture('misread/pillar-on-a-corner.tmx', { subdivide: 4 });
    const mover = new FreeMover(grid, { radius: 6, cellSize });
    for (let angle = 0; angle < 2 * Math.PI; angle += 0.2) {
      const by = { x: -Math.cos(angle), y: -Math.sin(angle) };
      let body = { x: 64 - 32 * by.x, y: 64 - 32 * by.y };
      for (let step = 0; step < 40; step++) {
        body = mover.slide(body, by);
        const gap = Math.hypot(...[body.x, body.y].map((at) => Math.max(0, Math.abs(at - 64) - 14)));
        expect(6 - gap).toBeLessThanOrEqual(4);
      }
    }
  });

  test('never vanishes, whatever its size and place, and no step crosses it', () =>
    forSeedsAsync(150, async (random) => {
      const shape = smallShape(random);
      const map = await loadTiled(tiled(6, 6, [objectLayer('Collisions', [shape])]), {
        subdivide: random.pick([1, 1, 2]),
      });
      expect(wallsOf(map.grid).length + edgesOf(map.grid).length).toBeGreaterThan(0);
      expect(stepsThrough(shape, map)).toEqual([]);
    }));

  test('that is a turned box, a triangle or a line is crossed by no step, among others and on any map', () =>
    forSeedsAsync(40, async (random) => {
      const reach = () => 96 * (random.next() - 0.5) ** 3;
      const offset = () => ({ x: reach(), y: reach() });
      const objects = random.list(1, 3, () => {
        const { x, y, width, height } = smallShape(random);
        const kind = random.pick(['box', 'polygon', 'polyline']);
        const outline = kind === 'box' ? { width, height } : { [kind]: random.list(3, 3, offset) };
        return { x, y, rotation: 360 * random.next(), ...outline };
      });
      const header = random.pick([{}, { tilewidth: 16 }, { orientation: 'isometric', tilewidth: 20 }]);
      const map = await loadTiled(tiled(6, 6, [objectLayer('Collisions', objects)], header), {
        subdivide: random.pick([1, 1, 2]),
      });
      const sides = map.objects.flatMap(({ points }, at) =>
        points.map((end, corner) => [points.at(corner - 1), end]).slice('polyline' in objects[at] ? 1 : 0),
      );
      const turn = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
      const parts = (line, ends) => turn(line[0], line[1], ends[0]) * turn(line[0], line[1], ends[1]) < 0;
      const finder = new Pathfinder(map.grid, { moves: 8 });
      const steps = cellsOf(map.grid)
        .filter((from) => map.grid.costAt(from) < Infinity)
        .flatMap((from) => finder.neighbors(from).map((to) => [from, to].map(map.centerOf)));
      expect(wallsOf(map.grid).length + edgesOf(map.grid).length).toBeGreaterThan(0);
      expect(steps.filter((step) => sides.some((side) => parts(step, side) && parts(side, step)))).toEqual(
        [],
      );
    }));

  test('of a tile does not vanish either', async () => {
    const tiles = [{ id: 0, objectgroup: { objects: [{ x: 7, y: 7, width: 2, height: 2 }] } }];
    const text = tiled(2, 2, [tileLayer('a', [1, 2, 2, 2])], { tilesets: [{ firstgid: 1, tiles }] });
    expect(edgesOf((await loadTiled(text)).grid)).toEqual(['0,0>1,0', '0,0>0,1', '1,0>0,0', '0,1>0,0']);
  });

  test('that joins two thin walls at their corner leaves the way round them open', async () => {
    const strips = [
      { x: 10, y: 0, width: 2, height: 10 },
      { x: 0, y: 10, width: 10, height: 2 },
    ];
    const fences = async (shapes) =>
      edgesOf((await loadTiled(tiled(2, 2, [objectLayer('Collisions', shapes)]))).grid);
    expect(await fences([...strips, { x: 10, y: 10, width: 2, height: 2 }])).toEqual(await fences(strips));
  });
});

describe('subdivide', () => {
  test.each([2, 3, 8])('%i repeats each tile, in every format', async (subdivide) => {
    for (const name of ['tiled/dungeon.tmx', 'ldtk/world.ldtk', 'rows/room.csv', 'rows/room.txt']) {
      const [whole, fine] = [await loadFixture(name), await loadFixture(name, { subdivide })];
      expect(draw(fine.grid)).toBe(enlarged(draw(whole.grid), subdivide));
      expect(fine.cellSize).toBe(whole.cellSize / subdivide);
      expect(fine.objects.map(({ position }) => position)).toEqual(
        whole.objects.map(({ position }) => position),
      );
    }
  });

  test.each([
    { orientation: 'orthogonal', tilewidth: 16 },
    { orientation: 'isometric', tilewidth: 20 },
    { orientation: 'staggered', tilewidth: 20 },
    { orientation: 'oblique', skewx: 4 },
  ])('keeps every pixel on its tile, and the ground under it: %j', (header) =>
    forSeedsAsync(10, async (random) => {
      const chunks = [
        { x: -2, y: -4, width: 4, height: 4, data: random.list(16, 16, () => random.between(0, 1)) },
      ];
      const text = tiled(4, 4, [{ type: 'tilelayer', name: 'Collisions', chunks }], {
        ...header,
        infinite: true,
      });
      const [whole, fine] = [
        await loadTiled(text),
        await loadTiled(text, { subdivide: random.between(2, 5) }),
      ];
      for (const cell of cellsOf(fine.grid)) {
        const pixel = fine.centerOf(cell);
        const ground = { x: (cell.x + 0.5) * fine.cellSize, y: (cell.y + 0.5) * fine.cellSize };
        expect([fine.cellAt(pixel), fine.grid.costAt(cell)]).toEqual([
          cell,
          whole.grid.costAt(whole.cellAt(pixel)),
        ]);
        for (const [a, b] of [
          [fine.toGround(pixel), ground],
          [fine.toPixel(ground), pixel],
        ])
          expect(Math.hypot(a.x - b.x, a.y - b.y)).toBeLessThan(1e-9);
      }
    }),
  );

  test("gives a tile's shapes their form, even if the tile says that it collides", async () => {
    const polygon = [
      { x: 0, y: 10 },
      { x: 10, y: 0 },
      { x: 10, y: 10 },
    ];
    const tiles = [{ id: 0, properties: { collides: true }, objectgroup: { objects: [{ polygon }] } }];
    const text = tiled(2, 1, [tileLayer('a', [1, 2 ** 31 + 1])], { tilesets: [{ firstgid: 1, tiles }] });
    expect(await drawTiled(text, { subdivide: 4 })).toBe('...##... ..####.. .######. ########');
  });

  test("closes a tile's side at its edge alone", async () => {
    const tilesets = tilesWith({ 2: { ge_collide_left: true } });
    const { grid } = await loadTiled(tiled(3, 1, [tileLayer('a', [1, 2, 2])], { tilesets }), {
      subdivide: 2,
    });
    expect(edgesOf(grid)).toEqual(['1,0>2,0', '3,0>4,0', '1,1>2,1', '3,1>4,1']);
  });

  test('moves a layer by part of a tile', async () => {
    expect(await drawTiled(tiled(2, 1, [tileLayer('Walls', [1, 0], { offsetx: 5 })]), { subdivide: 2 })).toBe(
      '.##. .##.',
    );
  });

  test('is refused by name where it cannot be done', async () => {
    for (const subdivide of [0, 9, 1.5, '2', null]) {
      for (const name of ['tiled/dungeon.tmx', 'ldtk/world.ldtk', 'rows/room.txt'])
        await expect(loadFixture(name, { subdivide })).rejects.toThrow(
          /subdivide must be a whole number from 1 to 8/,
        );
    }
    await expect(loadFixture('tiled/hexes.tmj', { subdivide: 2 })).rejects.toThrow(/subdivide.*hexagons/);
    await expect(loadMap('..', { layout: 'hex-odd-r', subdivide: 2 })).rejects.toThrow(/subdivide.*hexagons/);
    await expect(loadTiled(tiled(2000, 2000, []), { subdivide: 8 })).rejects.toThrow(/above the limit/);
  });
});

describe('the ground', () => {
  test('of a plain map is exactly its pixels', async () => {
    const map = await loadTiled(
      tiled(2, 1, [tileLayer('Walls', [1, 0])], { tilewidth: 49, tileheight: 49 }),
      { subdivide: 3 },
    );
    const pixel = { x: 0.1, y: -77.7 };
    expect([map.toGround(pixel), map.toPixel(pixel), map.cellSize]).toEqual([pixel, pixel, 49 / 3]);
    expect(() => map.toGround({ x: 1 } as never)).toThrow(/pixel.y/);
    expect(() => map.toPixel(null)).toThrow(/point must be/);
  });

  test.each(['isometric', 'orthogonal'])('of an %s map of oblong tiles has routes', async (orientation) => {
    const map = await loadTiled(fixture('misread/iso-free-mover.tmx').replace('isometric', orientation));
    const ends = [0, 2].map((x) => map.centerOf({ x, y: 0 }));
    const mover = new FreeMover(map.grid, { radius: 6, cellSize: map.cellSize });
    const pixels = mover.findRoute(map.toGround(ends[0]), map.toGround(ends[1])).points.map(map.toPixel);
    expect([pixels[0], pixels.at(-1)]).toEqual(ends);
    expect(names(pixels.map(map.cellAt))).toBe('0,0 0,2 2,2 2,0');
  });

  test('follows a moved LDtk layer', async () => {
    const project = JSON.parse(fixture('ldtk/world.ldtk'));
    project.levels[0].layerInstances[1].__pxTotalOffsetX = 5;
    const { toGround } = await loadLdtk(JSON.stringify(project));
    expect(toGround({ x: 5, y: 3 })).toEqual({ x: 0, y: 3 });
  });
});

describe('an object', () => {
  test('keeps its layer, position and points', async () => {
    const [box, player, patrol] = (await loadFixture('misread/patrol-line.tmx')).objects;
    expect(player).toStrictEqual({
      name: 'player',
      type: '',
      cell: { x: 0, y: 0 },
      layer: 'Things',
      position: { x: 3, y: 5 },
    });
    expect([patrol.position, names(patrol.points)]).toEqual([{ x: 32, y: 8 }, '8,8 56,8']);
    expect([box.layer, names(box.points)]).toEqual(['Collisions', '64,0 80,0 80,16 64,16']);
  });

  test('has its points where they are drawn', async () => {
    const line = {
      x: 10,
      y: 0,
      polyline: [
        { x: 0, y: 0 },
        { x: 10, y: 0 },
      ],
    };
    const pointsOf = async (object, layer = {}, header = {}) =>
      (await loadTiled(tiled(2, 2, [objectLayer('a', [object], layer)], header), { cost: () => 1 }))
        .objects[0].points;
    expect(names(await pointsOf({ ...line, rotation: 90 }, { offsety: 3 }))).toBe('10,3 10,13');
    expect(names(await pointsOf(line, {}, { orientation: 'isometric', tilewidth: 20 }))).toBe('30,5 40,10');
    for (const { x, y } of await pointsOf({ ellipse: true, width: 20, height: 10 }))
      expect(Math.hypot(x / 10 - 1, y / 5 - 1)).toBeCloseTo(1);
    for (const { x, y } of await pointsOf({ capsule: true, width: 20, height: 10 }))
      expect(Math.hypot(Math.abs(x - 10) - 5, y - 5)).toBeCloseTo(5);
  });

  test('from LDtk has them too', async () => {
    const project = JSON.parse(fixture('ldtk/world.ldtk'));
    const box = { px: [24, 32], __pivot: [0.5, 1], width: 16, height: 32 };
    Object.assign(project.levels[0].layerInstances[0].entityInstances[0], box);
    const [{ layer, position, points }] = (await loadLdtk(JSON.stringify(project))).objects;
    expect([layer, position, names(points)]).toEqual(['Entities', { x: 24, y: 16 }, '16,0 32,0 32,32 16,32']);
  });
});

describe('cellsUnder', () => {
  test('gives the walls that the reader makes of a shape, or else cells that stop every step through it', () =>
    forSeedsAsync(100, async (random) => {
      const shape = smallShape(random);
      const { x, y, width, height } = shape;
      const options = { subdivide: random.pick([1, 1, 3]), cost: () => 1 };
      const read = await loadTiled(tiled(6, 6, [objectLayer('Collisions', [shape])]), options);
      const map = await loadTiled(tiled(6, 6, []), options);
      const cells = map.cellsUnder(
        shape.ellipse ? { x: x + width / 2, y: y + width / 2, radius: width / 2 } : { x, y, width, height },
      );
      if (!shape.ellipse) expect(map.cellsUnder({ points: read.objects[0].points })).toEqual(cells);
      if (wallsOf(read.grid).length > 0) return expect(cells).toEqual(wallsOf(read.grid));
      expect(cells).not.toEqual([]);
      for (const cell of cells) map.grid.set(cell, '#');
      expect(stepsThrough(shape, map)).toEqual([]);
    }));

  test('works in pixels on any map, and keeps to the grid', async () => {
    const { cellsUnder, centerOf } = await loadFixture('misread/iso-free-mover.tmx');
    expect(names(cellsUnder({ ...centerOf({ x: 1, y: 1 }), radius: 33 }))).toBe('0,0 1,1 2,2');
    expect(cellsUnder({ x: -1e9, y: -1e9, width: 2e9, height: 2e9 })).toHaveLength(9);
    expect(cellsUnder({ x: -500, y: 0, radius: 3 })).toEqual([]);
    expect(names((await loadMap('..\n..')).cellsUnder({ x: 1, y: 1, radius: 0.2 }))).toBe('0,0 1,0 0,1 1,1');
  });

  test.each([
    [undefined, /shape must be an object/],
    [{ x: 1, radius: 1 }, /"y" of the shape/],
    [{ x: 1, y: 1, radius: -1 }, /"radius" of the shape/],
    [{ x: 1, y: 1, width: 1 }, /"height" of the shape/],
    [{ points: [[0, 0]] }, /a point of the shape/],
  ])('refuses %j', async (shape, message) => {
    const { cellsUnder } = await loadMap('..');
    expect(() => cellsUnder(shape as never)).toThrow(message);
  });
});
