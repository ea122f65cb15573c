import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Pathfinder } from 'gridchase';
import { loadTiled } from 'gridchase/maps';
import { forSamples } from '../support/samples.js';
import { cellsOf, drawTiled, edgesOf, objectLayer, tiled, tileLayer } from './support.js';

const [WIDTH, HEIGHT] = [7, 6];
const SIZE = { tilewidth: 20, tileheight: 12 };
const shifted = ['hexagonal', 'staggered'].flatMap((orientation) =>
  ['x', 'y'].flatMap((staggeraxis) =>
    ['odd', 'even'].map((staggerindex) => ({ orientation, staggeraxis, staggerindex, hexsidelength: 6 })),
  ),
);
const VIEWS = [
  { orientation: 'orthogonal' },
  { orientation: 'isometric' },
  { orientation: 'oblique', skewx: 5 },
  ...shifted,
];
const TILES = cellsOf({ width: WIDTH, height: HEIGHT, origin: { x: 0, y: 0 } });
const floor = tileLayer(
  'Ground',
  TILES.map(() => 1),
);
const load = (view, layer) =>
  loadTiled(tiled(WIDTH, HEIGHT, [floor, layer], { ...SIZE, ...view }), { walls: { layer: 'walls' } });

/** Where Tiled draws the centre of the tile in a column and row, worked out for each orientation alone. */
function drawnCentre(view, { x, y }) {
  if (view.orientation === 'isometric') return { x: (x - y + HEIGHT) * 10, y: (x + y + 1) * 6 };
  if (!view.staggeraxis) return { x: x * 20 + 10 + (y + 0.5) * (view.skewx ?? 0), y: y * 12 + 6 };
  const side = view.orientation === 'hexagonal' ? 6 : 0;
  const shift = (line) => ((line % 2 === 1) === (view.staggerindex === 'odd') ? 1 : 0);
  if (view.staggeraxis === 'y') return { x: x * 20 + 10 + shift(y) * 10, y: (y * (12 + side)) / 2 + 6 };
  return { x: (x * (20 + side)) / 2 + 10, y: y * 12 + 6 + shift(x) * 6 };
}

/** Takes a pixel back into an object's own space. */
function inOwnSpace(view, object, pixel) {
  const iso = view.orientation === 'isometric';
  const skew = (view.skewx ?? 0) / 12;
  const at = iso
    ? { x: ((object.x - object.y) * 10) / 12 + HEIGHT * 10, y: (object.x + object.y) / 2 }
    : { x: object.x + skew * object.y, y: object.y };
  const angle = Math.atan2(pixel.y - at.y, pixel.x - at.x) - (object.rotation * Math.PI) / 180;
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)].map(
    (part) => part * Math.hypot(pixel.x - at.x, pixel.y - at.y),
  );
  return iso ? { x: dy + dx * 0.6, y: dy - dx * 0.6 } : { x: dx - skew * dy, y: dy };
}

/** Whether a segment crosses a polygon's outline. Samples would miss a spike of no width. */
function crossesOutline(view, object, ends) {
  const [from, to] = ends.map((pixel) => inOwnSpace(view, object, pixel));
  const side = (a, b, point) => Math.sign((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x));
  return object.polygon.some((a, index) => {
    const b = object.polygon[(index + 1) % object.polygon.length];
    return side(a, b, from) !== side(a, b, to) && side(from, to, a) !== side(from, to, b);
  });
}

function covers(view, object, pixel) {
  const { x, y } = inOwnSpace(view, object, pixel);
  const { width, height, polygon } = object;
  if (polygon) {
    const crossings = polygon.filter((a, index) => {
      const b = polygon[(index + 1) % polygon.length];
      return a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y);
    });
    return crossings.length % 2 === 1;
  }
  if (object.ellipse) return Math.hypot((2 * x) / width - 1, (2 * y) / height - 1) < 1;
  if (!object.capsule) return x > 0 && x < width && y > 0 && y < height;
  const radius = Math.min(width, height) / 2;
  return (
    Math.hypot(Math.max(0, radius - x, x - width + radius), Math.max(0, radius - y, y - height + radius)) <
    radius
  );
}

/** Whether an outline meets any row or column of centres of a grid. Beyond the last, there are none. */
function meetsLinesOfCentres(view, outline, centerOf, grid) {
  const origin = centerOf({ x: 0, y: 0 });
  const [a, b] = [
    { x: 1, y: 0 },
    { x: 0, y: 1 },
  ].map((cell) => ({ x: centerOf(cell).x - origin.x, y: centerOf(cell).y - origin.y }));
  const cross = (p, q) => p.x * q.y - p.y * q.x;
  const lineAt = (point, along, across) =>
    cross(along, { x: point.x - origin.x, y: point.y - origin.y }) / cross(along, across);
  const band = (point, along, across) =>
    cellsOf(grid).filter((cell) => lineAt(centerOf(cell), along, across) < lineAt(point, along, across))
      .length;
  const third = Math.hypot(a.x - b.x, a.y - b.y) < Math.hypot(a.x + b.x, a.y + b.y) ? -1 : 1;
  const lines = [
    [a, b],
    [b, a],
    [{ x: a.x + third * b.x, y: a.y + third * b.y }, a],
  ];
  return lines
    .slice(0, view.orientation === 'hexagonal' ? 3 : 2)
    .some(([along, across]) => new Set(outline.map((point) => band(point, along, across))).size > 1);
}

// The odd fractions keep centres off the outlines, where the two methods may round differently.
const real = (min, max, fraction) => fc.integer({ min, max }).map((whole) => whole + fraction);
const points = fc.array(fc.record({ x: real(-70, 70, 0.137), y: real(-50, 50, 0.291) }), {
  minLength: 3,
  maxLength: 7,
});
const box = {
  x: real(-10, 120, 0.3137),
  y: real(-10, 70, 0.7193),
  width: real(1, 90, 0.413),
  height: real(1, 60, 0.177),
};
const objects = fc
  .tuple(
    fc.record({ ...box, rotation: fc.oneof(fc.constantFrom(0, 90, 180), real(-400, 400, 0.3)) }),
    fc.oneof(fc.constantFrom({}, { ellipse: true }, { capsule: true }), fc.record({ polygon: points })),
  )
  .map(([place, outline]) => ({ ...place, ...outline }));

describe.each(VIEWS)('%j', (view) => {
  test('a tile lands on the cell that is drawn there, and neighbours are one step apart', async () => {
    const { grid, cellAt, centerOf } = await load(
      view,
      tileLayer(
        'walls',
        TILES.map((_, at) => (at === 17 ? 1 : 0)),
      ),
    );
    for (const [at, tile] of TILES.entries()) {
      const centre = drawnCentre(view, tile);
      const cell = cellAt(centre);
      expect([centerOf(cell), grid.costAt(cell)]).toEqual([centre, at === 17 ? Infinity : 1]);
      for (const [x, y] of [
        [5, 0],
        [-5, 0],
        [0, 5],
        [0, -5],
      ])
        expect(cellAt({ x: centre.x + x, y: centre.y + y })).toEqual(cell);
      if (view.orientation !== 'staggered') expect(cell).toEqual(tile);
    }
    expect([grid.origin, cellsOf(grid).filter((cell) => grid.costAt(cell) === 1).length]).toEqual([
      { x: 0, y: 0 },
      41,
    ]);
    const start = drawnCentre(view, { x: 3, y: 4 });
    const near = new Pathfinder(grid).range(cellAt(start), 1).cells.map(centerOf);
    expect(near.every(({ x, y }) => Math.abs(x - start.x) <= 20 && Math.abs(y - start.y) <= 12)).toBe(true);
  });

  test('a shape blocks the cells whose centres it covers', async () => {
    const property = fc.asyncProperty(objects, async (object) => {
      const { grid, cellAt } = await load(view, objectLayer('walls', [object]));
      const centres = TILES.map((tile) => drawnCentre(view, tile));
      expect(centres.map((centre) => grid.costAt(cellAt(centre)) === Infinity)).toEqual(
        centres.map((centre) => covers(view, object, centre)),
      );
    });
    await forSamples(100, property);
  });

  test('a step is stopped if a shape lies across it, and only then', async () => {
    const thin = fc.tuple(objects, real(0, 4, 0.61)).map(([object, height]) => ({ ...object, height }));
    const property = fc.asyncProperty(thin, async (object) => {
      const { grid, centerOf, objects } = await load(view, objectLayer('walls', [object]));
      const fenced = new Set(edgesOf(grid));
      const steps = new Pathfinder((await load(view, objectLayer('walls', []))).grid);
      const open = (cell) => grid.costAt(cell) === 1;
      const isSpeck = !meetsLinesOfCentres(view, objects[0].points, centerOf, grid);
      for (const from of cellsOf(grid).filter(open)) {
        for (const to of steps.range(from, 1).cells.filter(open)) {
          const [a, b] = [centerOf(from), centerOf(to)];
          const meets = (samples) =>
            Array.from({ length: samples }, (_, at) => at / samples).some((t) =>
              covers(view, object, { x: a.x + t * (b.x - a.x), y: a.y + t * (b.y - a.y) }),
            );
          const cut = fenced.has(`${from.x},${from.y}>${to.x},${to.y}`);
          // A shape among four centres lies across no side step, and fences the corner that it is at.
          if (cut && isSpeck) continue;
          // A fence may be for the very tip of a shape, which takes more samples to find.
          const isSampled = () => meets(40) || (cut && meets(20000));
          expect(object.polygon ? crossesOutline(view, object, [a, b]) : isSampled()).toBe(cut);
        }
      }
    });
    await forSamples({ count: 12, regressions: [158790420, 537662914, 537662987] }, property);
  });

  test('a closed polyline parts the inside from the outside', async () => {
    const property = fc.asyncProperty(points, async (polygon) => {
      const object = { x: 50.31, y: 33.77, rotation: 0 };
      const { grid, cellAt, centerOf } = await load(
        view,
        objectLayer('walls', [{ ...object, polyline: [...polygon, polygon[0]] }]),
      );
      const inside = (cell) => covers(view, { ...object, polygon }, centerOf(cell));
      const start = cellAt(drawnCentre(view, { x: 3, y: 3 }));
      expect(
        new Pathfinder(grid).range(start, 99).cells.filter((cell) => inside(cell) !== inside(start)),
      ).toEqual([]);
    });
    await forSamples(30, property);
  });
});

test('a polyline is a fence between centres and a wall on them', async () => {
  const line = (x) =>
    tiled(2, 2, [
      objectLayer('walls', [
        {
          x,
          polyline: [
            { x: 0, y: 0 },
            { x: 0, y: 10 },
          ],
        },
      ]),
    ]);
  expect(edgesOf((await loadTiled(line(10))).grid)).toEqual(['0,0>1,0', '1,0>0,0']);
  expect(await drawTiled(line(15))).toBe('.# ..');
});

test('a shape of any size is filled quickly, with the offsets of its groups', async () => {
  const layers = [objectLayer('walls', [{ x: 0, y: -2e9, width: 4e9, height: 4e9 }], { offsetx: 4 })];
  expect(await drawTiled(tiled(3, 1, [{ type: 'group', offsetx: 4, layers }]))).toBe('.##');
});

describe("a tile's collision shapes", () => {
  /** A 20 x 20 tile, solid in its top-right quarter. */
  const tilesets = (more = {}) => [
    {
      firstgid: 1,
      tilewidth: 20,
      tileheight: 20,
      tiles: [{ id: 0, objectgroup: { objects: [{ x: 10, width: 10, height: 10 }] } }],
      ...more,
    },
  ];
  const [X, Y, DIAGONAL] = [2 ** 31, 2 ** 30, 2 ** 29];

  test.each([
    [0, '.# ..'],
    [X, '#. ..'],
    [Y, '.. .#'],
    [DIAGONAL, '.. #.'],
    [DIAGONAL + X, '.. .#'],
    [DIAGONAL + Y, '#. ..'],
  ])('follow flip bits %i, on a layer and as an object', async (flips, drawing) => {
    for (const layer of [
      tileLayer('a', [0, 0, flips + 1, 0]),
      objectLayer('a', [{ gid: flips + 1, y: 20 }]),
    ]) {
      expect(await drawTiled(tiled(2, 2, [layer], { tilesets: tilesets() }), { empty: 'floor' })).toBe(
        drawing,
      );
    }
  });

  test('follow the size, alignment and rotation of an object, and the offset of a tileset', async () => {
    const drawn = (object, more) =>
      drawTiled(tiled(4, 2, [objectLayer('a', [{ gid: 1, ...object }])], { tilesets: tilesets(more) }));
    expect(await drawn({ y: 20, width: 40, height: 20 }, {})).toBe('..## ....');
    expect(await drawn({ x: 20, y: 10 }, { objectalignment: 'center' })).toBe('..#. ....');
    expect(await drawn({ rotation: 90 }, {})).toBe('.... .#..');
    expect(await drawn({ y: 20 }, { tileoffset: { x: 20, y: 10 } })).toBe('.... ...#');
  });

  test('lie on the ground in an isometric tileset', async () => {
    const grid = { orientation: 'isometric', width: 20, height: 10 };
    const tiles = [{ id: 0, objectgroup: { objects: [{ x: 4, y: 4, width: 2, height: 2 }] } }];
    const more = {
      orientation: 'isometric',
      tilewidth: 20,
      tilesets: tilesets({ grid, tiles, tileheight: 50 }),
    };
    expect(await drawTiled(tiled(2, 2, [tileLayer('a', [2, 2, 2, 1])], more))).toBe('.. .#');
  });

  test('are the whole image for a tile object without any, on a wall layer', async () => {
    expect(
      await drawTiled(
        tiled(3, 3, [objectLayer('walls', [{ gid: 2, x: 10, y: 20 }])], { tilesets: tilesets() }),
      ),
    ).toBe('.## .## ...');
  });
});
