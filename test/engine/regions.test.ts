import { Grid, Pathfinder } from 'gridchase';
import { expect, test } from 'vitest';
import { Edges } from '../../src/graph/graph.js';
import { regionsOf } from '../../src/graph/regions.js';
import { NO_HEADING } from '../oracle/index.js';
import { at, finderOn, forSeeds, randomEdit, randomSetup, stacked, Twins } from '../support/index.js';

/** For each open cell, the least cell that it is joined to by the oracle's steps, taken either way. */
function components({ world, mover }) {
  const cells = world.cells();
  const parents = cells.map((_, at) => at);
  const rootOf = (at) => (parents[at] === at ? at : (parents[at] = rootOf(parents[at])));
  const open = cells.filter((cell) => mover.bodyCost(cell) < Infinity);
  for (const cell of open) {
    for (const { to, heading } of mover.stepsFrom(cell)) {
      if (heading === NO_HEADING) continue;
      const [low, high] = [cell, to].map((end) => rootOf(world.numberOf(end))).sort((a, b) => a - b);
      parents[high] = low;
    }
  }
  return open.map((cell) => [world.numberOf(cell), rootOf(world.numberOf(cell))]);
}

test('regions are the joined parts of the map, across blocks and through edits', () => {
  forSeeds(40, (random) => {
    const setup = randomSetup(random, random.pick([12, 40, 70]));
    const twins = new Twins(random.chance(0.25) ? stacked(random, setup, 2) : setup);
    for (let round = 0; round < 3; round++) {
      const regions = regionsOf(twins.finder.graph.sync().terrain).update();
      const firstIn = new Map();
      for (const [cell, least] of components(twins)) {
        const region = regions.regionOf(cell);
        if (!firstIn.has(region)) firstIn.set(region, cell);
        if (firstIn.get(region) !== least || region !== regions.regionOf(least))
          expect.fail(`Cell ${cell} is in the wrong region.`);
      }
      random.list(1, 12, () => twins.apply(randomEdit(random, twins.world)));
    }
  });
});

test("a cell's edges, out and in, are the oracle's", () => {
  forSeeds(150, (random) => {
    const twins = new Twins(randomSetup(random, 8));
    const { world, mover } = twins;
    random.list(0, 5, () => twins.apply(randomEdit(random, world)));
    const graph = twins.finder.graph.sync();
    const [out, into, expected, expectedIn] = [[], [], [], []] as string[][];
    for (const cell of world.cells()) {
      const at = world.numberOf(cell);
      const steps = mover.stepsFrom(cell).map(({ to, cost }) => `${at} ${world.numberOf(to)} ${cost}`);
      const [ahead, behind] = [new Edges(), new Edges()];
      graph.successors(at, ahead);
      out.push(...ahead.nodes.map((to, edge) => `${at} ${to} ${ahead.costs[edge]}`));
      expected.push(...steps);
      if (mover.bodyCost(cell) === Infinity) continue;
      graph.predecessors(at, behind);
      into.push(...behind.nodes.map((from, edge) => `${from} ${at} ${behind.costs[edge]}`));
      expectedIn.push(...steps);
    }
    expect(out.sort()).toEqual(expected.sort());
    expect(into.sort()).toEqual(expectedIn.sort());
  });
});

test.each([false, true])(
  'a link leads to another region only while both its ends are open (one-way: %s)',
  (oneWay) => {
    forSeeds(10, (random) => {
      const finder = finderOn(Array(8).fill('.'.repeat(48) + '#' + '.'.repeat(47)));
      const { grid } = finder;
      const ends = [at(10, 4), at(80, 4)];
      grid.link(ends[0], ends[1], { oneWay });
      for (let round = 0; round < 12; round++) {
        grid.set(random.pick(ends), random.pick('.#'));
        const regions = regionsOf(finder.graph.sync().terrain).update();
        expect(regions.regionsFrom(0).has(regions.regionOf(95))).toBe(
          ends.every((end) => grid.get(end) === '.'),
        );
      }
    });
  },
);

test('an edit is noticed on a seam that lies inside a block', () => {
  const rows = ['#.###.###.#', ...Array(37).fill('###########'), '#.....#...#', '#.###.###.#'];
  const finder = new Pathfinder(Grid.fromText(rows.join('\n'), { wrap: 'y' }));
  const reached = () => [1, 9].map((x) => finder.canReach(at(5, 0), at(x, 0)));
  expect(reached()).toEqual([true, false]);
  // The block keeps two pieces, and looks the same from its sides.
  finder.grid.set(at(3, 38), '#');
  finder.grid.set(at(6, 38), '.');
  expect(reached()).toEqual([false, true]);
});
