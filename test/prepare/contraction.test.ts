// An answer from the table closes no nodes, which is how these tests tell it from a search.
import { Grid, Pathfinder } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { countTurns } from '../shape/support.js';
import {
  ALL_EDITS,
  at,
  EXTRA_COSTS,
  forSeeds,
  Random,
  randomEdit,
  randomOpenCell,
  randomQuery,
  randomRows,
  randomSetup,
  randomStairs,
  stacked,
  Twins,
  SHARE,
} from '../support/index.js';
import { checkFrom, newTally, prepareWithLabels } from './support.js';

const tableOf = (finder) => finder.planner.preparation.table;
const isContracted = (finder) => tableOf(finder)?.isEveryCell === true;

const SHARES = [0, 0.05, 0.2, 0.4, 1];

function terrainRows(random, width, height) {
  const side = random.between(1, 6);
  const patches = Array.from({ length: 64 }, () => random.pick(['.', '.', '2', '5', 'r']));
  const patchAt = (x, y) => patches[(Math.floor(y / side) % 8) * 8 + (Math.floor(x / side) % 8)];
  return randomRows(random, width, height).map((row, y) => row.replace(/\./g, (_, x) => patchAt(x, y)));
}

const WORLDS: { grid: object; mover: object }[] = [
  ...[
    { moves: 4 },
    { moves: 8 },
    { moves: 8, corners: 'cut', diagonalCost: 1 },
    { moves: 8, size: 2 },
  ].flatMap((mover) => [undefined, 'xy'].map((wrap) => ({ grid: { wrap }, mover }))),
  ...['hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'].flatMap((layout) =>
    [undefined, 'xy'].map((wrap) => ({ grid: { layout, wrap }, mover: {} })),
  ),
];

describe('a contracted map gives cheapest paths', () => {
  test.each(WORLDS)('with fences, links and penalties, before and after edits, for %j', ({ grid, mover }) => {
    const [fresh, edited] = [newTally(), newTally()];
    let shrunk = 0;
    forSeeds(8, (random, seed) => {
      const rows = terrainRows(random, 2 * random.between(4, 12), 2 * random.between(3, 8));
      const costs = { ...EXTRA_COSTS, 2: random.pick([2, 1.37]) };
      const twins = new Twins({ rows, grid: { ...grid, costs }, mover });
      for (let edits = random.pick([0, 30]); edits > 0; edits--)
        twins.apply(randomEdit(random, twins.world, ALL_EDITS));
      prepareWithLabels(twins.finder, SHARES[seed % SHARES.length]);
      if (!isContracted(twins.finder)) return;
      const openCells = twins.world.cells().filter((cell) => twins.grid.costAt(cell) < Infinity);
      shrunk += Number(tableOf(twins.finder).labelCount < openCells.length / 2);
      for (const tally of [fresh, fresh, edited, edited, edited]) {
        if (tally === edited) twins.apply(randomEdit(random, twins.world, ALL_EDITS));
        checkFrom(random, twins, randomOpenCell(random, twins.mover), 15, tally);
      }
    });
    expect(shrunk).toBeGreaterThan(2 * SHARE);
    expect(fresh.search).toBe(0);
    expect(fresh.table).toBeGreaterThan(40 * SHARE);
    expect(edited.table).toBeGreaterThan(edited.search);
  });

  test.each([{ moves: 4 }, { moves: 8 }])(
    'across floors, as stairs come and cells change, for %j',
    (mover) => {
      const [fresh, edited] = [newTally(), newTally()];
      forSeeds({ count: 6, regressions: [537662742] }, (random, seed) => {
        const setup = { rows: terrainRows(random, 12, 10), grid: { costs: EXTRA_COSTS }, mover };
        const twins = new Twins(stacked(random, setup, 3));
        for (let stairs = 0; stairs < 20; stairs++)
          twins.apply(randomStairs(random, twins.world, random.chance(0.8)));
        prepareWithLabels(twins.finder, SHARES[seed % SHARES.length]);
        expect(isContracted(twins.finder)).toBe(true);
        for (const tally of [fresh, fresh, edited, edited]) {
          if (tally === edited) {
            twins.apply(randomStairs(random, twins.world));
            twins.apply(randomEdit(random, twins.world, ALL_EDITS));
          }
          checkFrom(random, twins, randomOpenCell(random, twins.mover), 15, tally);
        }
      });
      expect(fresh.search).toBe(0);
      expect(fresh.table).toBeGreaterThan(40 * SHARE);
      expect(edited.table).toBeGreaterThan(edited.search);
    },
  );

  test('with ledges, and with tunnels that are dug while it is built and afterwards', () => {
    const tally = newTally();
    forSeeds(8, (random) => {
      const twins = new Twins({
        rows: terrainRows(random, 24, 16),
        grid: { costs: EXTRA_COSTS },
        mover: { moves: random.pick([4, 8]) },
      });
      const cell = () => at(random.between(0, 20), random.between(0, 14));
      const dig = ({ x, y }) => {
        for (const face of [0, 1, 2, 3].map((along) => at(x + along, y)))
          if (twins.world.get(face) === '#') twins.apply(['set', face, '.']);
      };
      for (const { x, y } of random.list(30, 30, cell))
        twins.apply(['blockEdge', at(x, y), at(x, y + 1), { oneWay: true }]);
      const preparing = twins.finder.preparing({ effort: 20 });
      for (let work = 1000; !preparing.advance(work); work *= 2) dig(cell());
      expect(isContracted(twins.finder)).toBe(true);
      for (const face of random.list(3, 3, cell)) {
        dig(face);
        checkFrom(random, twins, face, 15, tally);
      }
    });
    expect(tally.table).toBeGreaterThan(Math.max(100 * SHARE, tally.search));
  });

  test('in any world, with every kind of edit and option', () => {
    let contracted = 0;
    forSeeds(48, (random) => {
      const twins = new Twins(randomSetup(random, 16));
      prepareWithLabels(twins.finder, random.pick(SHARES));
      contracted += Number(isContracted(twins.finder));
      for (let round = 0; round < 4; round++) {
        twins.check(randomQuery(random, twins.mover));
        twins.check({ from: randomOpenCell(random, twins.mover), to: randomOpenCell(random, twins.mover) });
        twins.apply(randomEdit(random, twins.world, ALL_EDITS));
      }
    });
    expect(contracted).toBeGreaterThan(20 * SHARE);
  });

  test('with another cost on every cell', () => {
    forSeeds(3, (random) => {
      const tiles = Float64Array.from({ length: 30 * 30 }, () => 2 + random.between(0, 9999) / 1234);
      const grid = Grid.fromArray(tiles, 30, { costs: (tile) => tile });
      const [finder, plain] = [new Pathfinder(grid), new Pathfinder(grid)];
      finder.prepare({ effort: 10 });
      for (let asked = 0; asked < 30; asked++) {
        const [from, to] = random.list(2, 2, () => at(random.between(0, 29), random.between(0, 29)));
        const { cost, expanded } = finder.findPath(from, to);
        expect(expanded).toBe(0);
        expect(cost).toBeCloseTo(plain.findPath(from, to).cost, 9);
      }
    });
  });

  test('with hundreds of one-way links', () => {
    const tally = newTally();
    forSeeds(3, (random) => {
      const twins = new Twins({ rows: randomRows(random, 40, 30, 'open') });
      const cell = () => randomOpenCell(random, twins.mover);
      for (let links = 0; links < 200; links++)
        twins.apply(['link', cell(), cell(), { cost: random.pick([0.1, 3, 20]), oneWay: true }]);
      twins.finder.prepare({ effort: 100 });
      checkFrom(random, twins, cell(), 40, tally);
    });
    expect(tally.search).toBe(0);
    expect(tally.table).toBeGreaterThan(100 * SHARE);
  });
});

test('no question changes a later path on a contracted map', () => {
  forSeeds(8, (random) => {
    const setup = {
      rows: terrainRows(random, 20, 14),
      grid: { costs: EXTRA_COSTS },
      mover: { moves: random.pick([4, 8]) },
    };
    const [quiet, curious] = [new Twins(setup), new Twins(setup)];
    for (const { finder } of [quiet, curious]) prepareWithLabels(finder, 0.2);
    const cell = () => randomOpenCell(random, quiet.mover);
    for (let round = 0; round < 6; round++) {
      for (let asked = 0; asked < 5; asked++) curious.finder.findPath(cell(), cell());
      const [from, to] = [cell(), cell()];
      expect(curious.finder.findPath(from, to).path).toEqual(quiet.finder.findPath(from, to).path);
      const edit = randomEdit(random, quiet.world, ALL_EDITS);
      for (const twins of [quiet, curious]) twins.apply(edit);
    }
  });
});

function patchwork(random, side, moves) {
  const patches = Array.from({ length: side * side }, () => random.pick([0, 0, 2, 4]));
  const tiles = patches.map(
    (_, cell) => patches[Math.floor(cell / side / 8) * side + Math.floor((cell % side) / 8)],
  );
  return new Pathfinder(Grid.fromArray(tiles, side, { costs: { 2: 2, 4: 4 } }), { moves });
}

test.each([4, 8])('its %d-way paths turn about as seldom as those of a search', (moves) => {
  const turns = { table: 0, search: 0 };

  forSeeds(2, (random) => {
    const finder = patchwork(random, 48, moves);
    const cell = () => at(random.between(0, 47), random.between(0, 47));
    const trips = random.list(60, 60, () => [cell(), cell()]);

    for (const who of ['search', 'table']) {
      if (who === 'table') finder.prepare({ effort: 40 });
      for (const [from, to] of trips) turns[who] += countTurns(finder.findPath(from, to).path);
    }
    expect(isContracted(finder)).toBe(true);
  });
  expect(turns.table).toBeLessThan(1.15 * turns.search);
});

test('a trip of a few steps on a large map is searched as if unprepared, unless it goes a long way round', () => {
  const tiles = Uint8Array.from({ length: 200 * 200 }, (_, cell) => (cell % 200 < 40 ? 2 * (cell % 2) : 1));
  const grid = Grid.fromArray(tiles, 200, { costs: { 2: 2 } });
  grid.fill({ x: 20, y: 0, width: 1, height: 150 }, 1);
  const [finder, plain] = [new Pathfinder(grid), new Pathfinder(grid)];
  finder.prepare();
  const short = [at(5, 5), at(9, 8)] as const;
  expect(finder.findPath(...short)).toEqual(plain.findPath(...short));
  const round = [at(19, 5), at(21, 5)] as const;
  expect(finder.findPath(...round)).toMatchObject({ cost: plain.findPath(...round).cost, expanded: 0 });
});

test('open terrain of 256 x 256 gets a table unasked, which follows hundreds of edits', () => {
  const finder = patchwork(new Random(1), 256, 4);
  const plain = new Pathfinder(finder.grid);
  const trip = [at(0, 0), at(255, 255)] as const;
  finder.grid.fill({ x: 0, y: 100, width: 200, height: 1 }, 1);
  finder.prepare();
  expect(finder.findPath(...trip)).toMatchObject({ cost: plain.findPath(...trip).cost, expanded: 0 });
  finder.grid.fill({ x: 0, y: 100, width: 200, height: 1 }, 0);
  const intoTunnel = [at(0, 0), at(150, 100)] as const;
  expect(finder.findPath(...intoTunnel)).toMatchObject({
    cost: plain.findPath(...intoTunnel).cost,
    expanded: 0,
  });
});

test('more nodes get labels than 16 bits can count', () => {
  // Bands that are joined at one side keep the labels short.
  const tiles = Uint8Array.from({ length: 400 * 400 }, (_, cell) =>
    cell % 400 > 0 && Math.floor(cell / 400) % 4 === 3 ? 1 : 2 * Number(cell % 7 === 0),
  );
  const grid = Grid.fromArray(tiles, 400, { costs: { 2: 2 } });
  const [finder, plain] = [new Pathfinder(grid), new Pathfinder(grid)];
  finder.prepare({ effort: 10 });
  expect(tableOf(finder).labelCount).toBeGreaterThan(2 ** 16);
  forSeeds(20, (random) => {
    const [from, to] = [0, 200].map((top) => at(random.between(0, 399), top + 4 * random.between(0, 40)));
    const { path, cost, expanded } = finder.findPath(from, to);
    expect([cost, expanded, path.at(-1)]).toEqual([plain.findPath(from, to).cost, 0, to]);
    expect(finder.canFollow(path)).toBe(true);
  });
});

test('no question changes how a later cost is summed', () => {
  // Beyond the wall, the two costs make a whole length together, but neither does alone.
  const costs = { a: 2 + 2 ** -23, b: 2 - 2 ** -23 };
  const finder = new Pathfinder(Grid.fromText('.2.2#ab', { costs }));
  finder.prepare();
  const { scale } = tableOf(finder)!;
  const { isExact } = scale;
  expect(finder.findPath(at(5, 0), at(6, 0))).toMatchObject({ cost: costs.b, expanded: 0 });
  expect(scale.isExact).toBe(isExact);
});

test('a table that will not fit is given up before any contraction', () => {
  const workOf = (effort) => {
    const preparing = patchwork(new Random(1), 96, 8).preparing({ effort });
    let slices = 1;
    while (!preparing.advance(10_000)) slices++;
    return slices;
  };
  // Both efforts afford all the landmarks, and only the second the work for a table, but not its memory.
  expect(workOf(3)).toBe(workOf(1));
});

test('a table keeps to the memory that its effort allows', () => {
  forSeeds(2, (random) => {
    const finder = patchwork(random, 64, 4);
    finder.prepare({ effort: 10 });
    // That leaves four landmarks and the copy of the map within 400.
    expect(tableOf(finder).bytes / 64 ** 2).toBeLessThan(375);
  });
});

test('costs too far apart for exact sums are left to the search', () => {
  const finder = new Pathfinder(Grid.fromText('.2~\n2~.\n~..', { costs: { '~': 1e12 } }));
  finder.prepare({ effort: 100 });
  expect(tableOf(finder)).toBeUndefined();
  expect(finder.findPath(at(0, 0), at(2, 2)).cost).toBe(1e12 + 4);
});
