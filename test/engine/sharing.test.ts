import { Grid, Pathfinder } from 'gridchase';
import { expect, test } from 'vitest';
import {
  at,
  finderOn,
  forSeeds,
  openRows,
  randomEdit,
  randomQuery,
  ruledSetup,
  Twins,
} from '../support/index.js';

test('equal movers share one terrain, until one has a penalty', () => {
  const grid = Grid.fromText('.~.\n...', { costs: { '~': 2 } });
  const [a, b, c] = [3, 3, 1].map((cost) => new Pathfinder(grid, { costs: { '~': cost } }));
  expect([b, c].map(({ graph }) => graph.terrain === a.graph.terrain)).toEqual([true, false]);
  const field = a.field(at(2, 0));
  expect(field.costFrom(at(0, 0))).toBe(4);
  a.setPenalty(at(2, 0), 5);
  expect([field.costFrom(at(0, 0)), b.findPath(at(0, 0), at(2, 0)).cost]).toEqual([9, 4]);
});

test('a new mover asks a cost function afresh', () => {
  const grid = Grid.fromText('.D.', { costs: { D: 1 } });
  let hasKey = false;
  const costs = (tile) => (tile === 'D' && !hasKey ? Infinity : 1);
  const canPass = () => new Pathfinder(grid, { costs }).canReach(at(0, 0), at(2, 0));
  expect(canPass()).toBe(false);
  hasKey = true;
  expect(canPass()).toBe(true);
});

test('no question changes a later answer, or the frame on which it comes', () => {
  forSeeds({ count: 120, regressions: [537662809] }, (random) => {
    const setup = ruledSetup(random, 40);
    const [quiet, curious] = [new Twins(setup), new Twins(setup)];
    const hover = () => {
      const { from, to, options } = randomQuery(random, curious.mover);
      random.pick([
        () => curious.finder.findPath(from, to, options),
        () => curious.finder.canReach(from, to),
        () => curious.finder.search(from, to).advance(9),
      ])();
    };
    const edit = () => {
      const made = randomEdit(random, quiet.world);
      for (const twins of [quiet, curious]) twins.apply(made);
    };
    for (let round = 0; round < 3; round++) {
      const { from, to, options } = randomQuery(random, quiet.mover);
      const [a, b] = [quiet, curious].map(({ finder }) => ({
        ...finder.findPath(from, to, options),
        expanded: 0,
      }));
      expect(b).toEqual(a);
      const searches = [quiet, curious].map(({ finder }) => finder.search(from, to, options));
      for (let results = [undefined]; !results[0];) {
        for (let left = random.between(0, 2); left > 0; left--, hover()) edit();
        results = searches.map((search) => search.advance(25));
        expect(results[1]).toEqual(results[0]);
      }
    }
  });
});

test('the cells of a range are the caller’s to use up', () => {
  const range = finderOn(openRows(3)).range(at(0, 0), 1);
  range.cells.shift();
  range.cells[0].x = 9;
  expect(range.cells).toHaveLength(3);
  expect(range.cells[0]).toEqual(at(0, 0));
});

test('a heightmap keeps no palette of its heights, and follows its cheapest cell', () => {
  const heights = Float64Array.from({ length: 100 * 100 }, (_, cell) => 2 + cell / 2 ** 14);
  const grid = Grid.fromArray(heights, 100, { costs: (height) => height });
  const finder = new Pathfinder(grid);
  expect(grid.world.tiles.palette.length).toBeLessThan(5000);
  expect([grid.get(at(99, 99)), grid.costAt(at(99, 99))]).toEqual([heights[9999], heights[9999]]);
  for (const height of [0.25, 7]) {
    grid.set(at(98, 99), height);
    expect(finder.graph.sync().cheapest).toBe(Math.min(height, 2));
    expect(finder.findPath(at(97, 99), at(98, 99)).cost).toBe(height);
  }
});

const TERRAIN = Array(256).fill('.2'.repeat(128));

test.each([0, 1])(
  'a near goal that is boxed in, or on a ledge, is given up on early, with turnCost %i',
  (turnCost) => {
    const finder = finderOn(TERRAIN);
    const [from, to] = [at(100, 100), at(108, 100)];
    const ring = [at(107, 100), at(109, 100), at(108, 99), at(108, 101)];
    const boxedIn = finder.findPath(from, to, { avoid: ring, turnCost });
    for (const cell of ring) finder.grid.blockEdge(cell, to, { oneWay: true });
    for (const { status, expanded } of [boxedIn, finder.findPath(from, to, { turnCost })]) {
      expect(status).toBe('unreachable');
      expect(expanded).toBeGreaterThan(0);
      expect(expanded).toBeLessThan(300);
    }
  },
);

test('a fence that flaps off the route does not hold up a sliced search', () => {
  const finder = finderOn(TERRAIN);
  const [from, to] = [at(0, 0), at(255, 0)];
  const { expanded, cost } = finder.findPath(from, to);
  const search = finder.search(from, to);
  let [frames, result] = [0, undefined];
  while (!result) {
    finder.grid[frames++ % 2 ? 'unblockEdge' : 'blockEdge'](at(30, 20), at(31, 20));
    result = search.advance(100);
  }
  expect(result.cost).toBe(cost);
  expect(frames).toBeCloseTo(expanded / 100, -1);
});

test('a sliced search that found no way is asked again once a door has opened', () => {
  const finder = finderOn(['.'.repeat(30), '#'.repeat(29) + '.', '.'.repeat(30)]);
  const search = finder.search(at(0, 0), at(0, 2), { stepPenalty: (_, { x }) => (x === 29 ? Infinity : 0) });
  expect(search.advance(10)).toBeUndefined();
  finder.grid.set(at(1, 1), '.');
  expect(search.advance(Infinity)).toMatchObject({ status: 'found', cost: 4 });
});
