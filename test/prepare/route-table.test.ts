// An answer from the table closes no nodes, which is how these tests tell it from a search.
import { Grid, Pathfinder } from 'gridchase';
import { describe, expect, test } from 'vitest';
import type { MoverOptions } from '../oracle/index.js';
import {
  ALL_EDITS,
  at,
  type Edit,
  EXTRA_COSTS,
  finderOn,
  forSeeds,
  openRows,
  randomCell,
  randomEdit,
  randomOpenCell,
  randomQuery,
  randomRows,
  Twins,
  SHARE,
} from '../support/index.js';
import { checkFrom, newTally, prepareWithLabels } from './support.js';

const MOVERS: MoverOptions[] = [
  { moves: 4 },
  ...(['avoid', 'cut', 'squeeze'] as const).flatMap((corners) =>
    [1, Math.SQRT2, 1.5, 2].map((diagonalCost): MoverOptions => ({ moves: 8, corners, diagonalCost })),
  ),
];

/** Solid rock below the map leaves room for the labels of even the most cluttered texture. */
function preparedTwins(random, width, height, mover) {
  const rows = [...randomRows(random, width, height), ...Array(2 * height).fill('#'.repeat(width))];
  const origin = random.chance(0.3) ? at(random.between(-40, 40), random.between(-40, 40)) : undefined;
  const grid = { origin, costs: { ...EXTRA_COSTS, '.': random.pick([1, 1, 0.3, 7]) } };
  const twins = new Twins({ rows: random.chance(0.5) ? rows : rows.slice(0, height), grid, mover });
  twins.finder.prepare();
  return twins;
}

describe('the table gives cheapest paths', () => {
  test.each(MOVERS)('for every query on an unchanged map, for %j', (mover) => {
    const tally = newTally();
    forSeeds(16, (random) => {
      const twins = preparedTwins(random, random.between(1, 36), random.between(1, 20), mover);
      if (!twins.setup.rows.join('').includes('.')) return;
      for (let round = 0; round < 2; round++) {
        checkFrom(random, twins, randomOpenCell(random, twins.mover), 25, tally);
      }
    });
    expect(tally.search).toBe(0);
    expect(tally.table).toBeGreaterThan(300 * SHARE);
  });

  test('where few jump points have labels', () => {
    const tally = newTally();
    forSeeds(26, (random, seed) => {
      const twins = new Twins({ rows: randomRows(random, 30, 16), mover: MOVERS[seed % MOVERS.length] });
      prepareWithLabels(twins.finder, random.pick([0, 0.1, 0.5]));
      checkFrom(random, twins, randomOpenCell(random, twins.mover), 25, tally);
    });
    expect(tally.search).toBe(0);
    expect(tally.table).toBeGreaterThan(300 * SHARE);
  });

  test('along very long runs', () => {
    const tally = newTally();
    forSeeds(13, (random, seed) => {
      const rows = randomRows(random, random.between(520, 700), 5, 'open');
      const twins = new Twins({ rows, grid: {}, mover: MOVERS[seed % MOVERS.length] });
      twins.finder.prepare();
      checkFrom(random, twins, randomOpenCell(random, twins.mover), 15, tally);
    });
    expect(tally.table).toBeGreaterThan(150 * SHARE);
  });

  test('for big bodies', () => {
    const tally = newTally();
    forSeeds(30, (random) => {
      const twins = preparedTwins(random, 30, 14, { ...random.pick(MOVERS), size: random.between(2, 3) });
      for (let round = 0; round < 2; round++) {
        checkFrom(random, twins, randomOpenCell(random, twins.mover), 12, tally);
        twins.apply(randomEdit(random, twins.world, ['set']));
      }
    });
    expect(tally.table).toBeGreaterThan(200 * SHARE);
  });

  test.each(['.', '#', '.#'])('as cells turn into any of "%s"', (tiles) => {
    const tally = newTally();
    forSeeds(50, (random) => {
      const twins = preparedTwins(random, random.between(6, 30), random.between(4, 14), random.pick(MOVERS));
      for (let round = 0; round < 4; round++) {
        const cells = Array.from({ length: 3 }, () => randomCell(random, twins.world));
        for (const cell of cells) twins.apply(['set', cell, random.pick(tiles.split(''))]);
        const from = random.chance(0.2) ? cells[0] : randomOpenCell(random, twins.mover);
        checkFrom(random, twins, from, 12, tally);
      }
    });
    // Where many gates lie near a short path, searching is quicker.
    expect(tally.table).toBeGreaterThan((tiles === '.' ? 2 : 1) * tally.search);
  });

  test.each(['mud', 'roads', 'links', 'fences', 'penalties'])(
    'with a few %s there from the start',
    (kind) => {
      const tally = newTally();
      forSeeds(25, (random) => {
        const twins = preparedTwins(
          random,
          random.between(12, 30),
          random.between(8, 14),
          random.pick(MOVERS),
        );
        const edits = {
          mud: (): Edit => ['set', randomOpenCell(random, twins.mover), '9'],
          roads: (): Edit => ['set', randomOpenCell(random, twins.mover), 'r'],
          links: () => randomEdit(random, twins.world, ['link']),
          fences: () => randomEdit(random, twins.world, ['blockEdge']),
          penalties: (): Edit => ['setPenalty', randomOpenCell(random, twins.mover), 2],
        };
        for (let count = random.between(1, 3); count > 0; count--) twins.apply(edits[kind]());
        twins.finder.prepare();
        for (let round = 0; round < 2; round++)
          checkFrom(random, twins, randomOpenCell(random, twins.mover), 15, tally);
      });
      expect(tally.table).toBeGreaterThan(Math.max(200 * SHARE, 2 * tally.search));
    },
  );

  test('with every kind of edit and option, and when prepared again', () => {
    forSeeds(30, (random) => {
      const twins = preparedTwins(random, random.between(6, 20), random.between(4, 8), random.pick(MOVERS));
      for (let round = 0; round < 4; round++) {
        twins.check(randomQuery(random, twins.mover));
        twins.apply(randomEdit(random, twins.world, ALL_EDITS));
        if (random.chance(0.15)) twins.finder.prepare();
        checkFrom(random, twins, randomCell(random, twins.world), 5, newTally());
      }
    });
  });
});

describe('with doors', () => {
  const ROWS = ['.....#.....', '.....#.....', '.....#.....', '...........', ...openRows(11, 6)];
  const DOOR = at(5, 0);
  const GAP = at(5, 3);

  function prepared() {
    const finder = finderOn(ROWS);
    finder.prepare();
    return { finder, grid: finder.grid, ask: (options?) => finder.findPath(at(0, 0), at(10, 0), options) };
  }

  test('it leads through one that has opened', () => {
    const { grid, ask } = prepared();
    expect(ask()).toMatchObject({ cost: 16, expanded: 0 });
    grid.set(DOOR, '.');
    expect(ask()).toMatchObject({ cost: 10, expanded: 0 });
  });

  test('a wall that opens with a fence on it may still take a step away', () => {
    const rows = ['.#......', '#.......', ...openRows(8, 6)];
    const finder = finderOn(rows, { moves: 8, corners: 'squeeze' });
    const ask = () => finder.findPath(at(0, 0), at(1, 1));
    finder.prepare();
    expect(ask()).toMatchObject({ cost: Math.SQRT2, expanded: 0 });
    for (const wall of [at(1, 0), at(0, 1)]) {
      finder.grid.set(wall, '.');
      finder.grid.blockEdge(wall, at(1, 1), { oneWay: true });
    }
    expect(ask().cost).toBeGreaterThan(2);
  });

  test('it leaves a blocked path to the search, and is whole again once the door is back', () => {
    const { finder, grid, ask } = prepared();
    const { table } = finder.planner.preparation!;
    const before = ask();
    grid.set(GAP, '#');
    expect(ask().cost).toBe(18);
    grid.set(GAP, '.');
    expect(ask()).toEqual(before);
    finder.prepare();
    expect(finder.planner.preparation?.table).toBe(table);
  });

  test('it outlives more toggles than the log remembers', () => {
    const { grid, ask } = prepared();
    for (let toggles = 0; toggles <= 5000; toggles++) grid.set(DOOR, toggles % 2 ? '#' : '.');
    expect(ask()).toMatchObject({ cost: 10, expanded: 0 });
  });

  test('it is rebuilt when prepared again', () => {
    const { finder, grid, ask } = prepared();
    grid.set(GAP, '#');
    finder.prepare();
    expect(ask()).toMatchObject({ cost: 18, expanded: 0 });
  });

  test('it serves options that leave its path the best', () => {
    const { finder, ask } = prepared();
    finder.setPenalty(at(0, 9), 5);
    expect(ask({ avoid: [at(10, 9)], maxCost: 16, weight: 2 })).toMatchObject({ cost: 16, expanded: 0 });
    expect(ask({ stepPenalty: (_, to) => (to.y > 5 ? 3 : 0) })).toMatchObject({ cost: 16, expanded: 0 });
    expect(ask({ stepPenalty: (_, to) => (to.y === 3 && to.x === 5 ? 9 : 0) }).cost).toBe(18);
    expect(finder.findPath(at(0, 0), [at(6, 0), at(0, 8)])).toMatchObject({ goalIndex: 1, expanded: 0 });
    expect(ask({ avoid: [GAP] }).cost).toBe(18);
    expect(ask({ maxCost: 15 }).status).toBe('limit');
  });

  test('it gives way to the search when most of the map has changed', () => {
    const finder = finderOn(Array(150).fill('#'.repeat(150)));
    finder.prepare();
    finder.grid.fill({ x: 0, y: 0, width: 150, height: 150 }, '.');
    expect(finder.findPath(at(0, 0), at(149, 149)).cost).toBe(298);
    finder.prepare();
    expect(finder.findPath(at(0, 0), at(149, 149))).toMatchObject({ cost: 298, expanded: 0 });
  });
});

test('among scattered obstacles, a table is built only where it fits', () => {
  forSeeds(3, (random, seed) => {
    const share = [0.03, 0.1, 0.2][seed % 3];
    const tiles = Uint8Array.from({ length: 100 * 100 }, () => Number(random.chance(share)));
    const finder = new Pathfinder(Grid.fromArray(tiles, 100), { moves: 8 });
    finder.prepare();
    const { table } = finder.planner.preparation!;
    if (share < 0.2) expect(table).toBeUndefined();
    else expect((table?.bytes ?? 0) / tiles.length).toBeLessThan(137);
  });
});
