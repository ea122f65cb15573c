// Sizes and counts at which a narrow integer, a stamp or a table could overflow.
import { expect, test } from 'vitest';
import { Grid, Pathfinder } from 'gridchase';
import { at, finderOn, forSeeds, randomEdit, randomQuery, randomSetup, Twins } from '../support/index.js';

test.each([4, 8] as const)('a corridor longer than 2^16, lying or standing, %i-way', (moves) => {
  const length = 70_000;
  for (const width of [length, 1]) {
    const grid = Grid.fromArray(new Uint8Array(length), width, { costs: { 2: 2 } });
    const finder = new Pathfinder(grid, { moves });
    const end = at(grid.width - 1, grid.height - 1);
    expect(finder.findPath(at(0, 0), end).path!.length).toBe(length);
    grid.set(end, 2);
    expect(finder.findPath(at(0, 0), end).cost).toBe(length);
  }
});

test.each([300, 70_000])('%i different costs on one map', (count) => {
  const tiles = Array.from({ length: count }, (_, index) => index);
  const grid = Grid.fromArray(new Uint8Array(count), count, { costs: (tile) => 1 + tile });
  const early = new Pathfinder(grid);
  const costFor = (finder) => finder.findPath(at(0, 0), at(count - 1, 0)).cost;
  expect(costFor(early)).toBe(count - 1);
  for (const x of tiles) grid.set(at(x, 0), x);
  const loaded = new Pathfinder(Grid.fromRows([tiles], { costs: (tile) => 1 + tile }));
  const penalized = new Pathfinder(grid, { costs: () => 1 });
  for (const x of tiles) penalized.setPenalty(at(x, 0), x);
  expect([early, loaded, penalized].map(costFor)).toEqual(Array(3).fill((count * (count + 1)) / 2 - 1));
});

test('a penalty that takes a new value every frame is always the latest', () => {
  const finder = finderOn(['.2.']);
  for (let frame = 1; frame <= 70_000; frame++) {
    finder.setPenalty(at(1, 0), frame);
    const { cost } = finder.findPath(at(0, 0), at(2, 0));
    if (cost !== frame + 3) expect.fail(`Frame ${frame} costs ${cost}.`);
  }
});

test('an origin as far out as is allowed', () => {
  forSeeds(60, (random) => {
    const setup = randomSetup(random, 8);
    const far = () => random.pick([2 ** 30, 2 ** 30 - 1, -(2 ** 30), 1 - 2 ** 30]);
    const twins = new Twins({ ...setup, grid: { ...setup.grid, origin: at(far(), far()) }, edits: [] });
    for (let round = 0; round < 4; round++) {
      twins.apply(randomEdit(random, twins.world));
      twins.check(randomQuery(random, twins.mover));
    }
  });
});

test('no cell comes back as negative zero', () => {
  const finder = finderOn(['...', '...'], { moves: 8 }, { origin: at(-1, -0) });
  expect(finder.findPath(at(-0, -0), at(1, 0)).path).toEqual([at(0, 0), at(1, 0)]);
});

test.each([2 ** 28, 2 ** 29, 2 ** 30, 1e12])(
  'a first move that costs %d is not taken for a cheaper one',
  (dear) => {
    const setup = { grid: { costs: { 2: dear } }, mover: { moves: 8 as const } };
    new Twins({ ...setup, rows: ['..', '.2'] }).check({ from: at(0, 0), to: at(1, 1) });
    const linked = new Twins({
      ...setup,
      rows: ['.2.'],
      edits: [['link', at(0, 0), at(2, 0), { cost: 9 * dear }]],
    });
    linked.check({ from: at(0, 0), to: at(2, 0) });
  },
);
