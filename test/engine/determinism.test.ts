import { expect, test } from 'vitest';
import { Pathfinder } from 'gridchase';
import {
  ALL_EDITS,
  forSeeds,
  mostlyPlainSetup,
  randomEdit,
  randomMover,
  randomQuery,
  randomRows,
  randomSetup,
  ruledSetup,
  Twins,
  WALL_EDITS,
} from '../support/index.js';

const ask = (finder, { from, to, options }) => finder.findPath(from, to, options);
const outcomeOf = ({ status, path, cost }) => ({ status, path, cost });

function checkAgainstReloads(random, twins, kinds) {
  for (let round = 0; round < 6; round++) {
    for (let left = random.pick([0, 1, 3, 25]); left > 0; left--) {
      twins.apply(randomEdit(random, twins.world, kinds));
    }
    const query = randomQuery(random, twins.mover);
    if (random.chance(0.3)) twins.finder.canReach(query.from, query.to);
    expect(outcomeOf(ask(twins.finder, query))).toEqual(outcomeOf(ask(twins.reloaded().finder, query)));
  }
}

test('a reloaded world gives the same paths, whatever was asked and edited before', () => {
  forSeeds(200, (random) => checkAgainstReloads(random, new Twins(ruledSetup(random, 16)), ALL_EDITS));
  forSeeds(40, (random) => checkAgainstReloads(random, new Twins(mostlyPlainSetup(random, 90)), ALL_EDITS));
});

test('so does a map of floor and walls that once held terrain, links and fences', () => {
  forSeeds(60, (random) => {
    const rows = randomRows(random, random.between(10, 70), random.between(10, 40));
    const twins = new Twins({ rows, mover: { moves: random.pick([4, 8]) } });
    const [a, b] = twins.world.cells();
    twins.apply(['set', a, '5']);
    twins.apply(['link', a, b, { cost: 0.1 }]);
    twins.apply(['blockEdge', a, b, { oneWay: true }]);
    twins.apply(['setPenalty', b, 2]);
    ask(twins.finder, randomQuery(random, twins.mover));
    twins.apply(['set', a, '.']);
    twins.apply(['unlink', a, b]);
    twins.apply(['unblockEdge', a, b]);
    twins.apply(['setPenalty', b, 0]);
    checkAgainstReloads(random, twins, WALL_EDITS);
  });
});

test('prepared pathfinders give the same results for the same calls', () => {
  forSeeds(60, (random) => {
    const setup = randomSetup(random, 20);
    const both = [new Twins(setup), new Twins(setup)];
    for (const { finder } of both) finder.prepare();
    for (let round = 0; round < 5; round++) {
      const query = randomQuery(random, both[0].mover);
      expect(ask(both[0].finder, query)).toEqual(ask(both[1].finder, query));
      const edit = randomEdit(random, both[0].world);
      for (const twins of both) twins.apply(edit);
    }
  });
});

test('other movers on the same grid change nothing', () => {
  forSeeds(100, (random) => {
    const twins = new Twins(randomSetup(random));
    const other = new Pathfinder(twins.grid, randomMover(random, twins.world));
    const query = randomQuery(random, twins.mover);
    const before = ask(twins.finder, query);
    other.setPenalty(query.from, 3);
    other.prepare();
    ask(other, randomQuery(random, twins.mover));
    expect(outcomeOf(ask(twins.finder, query))).toEqual(outcomeOf(before));
    const cells = twins.world.cells();
    expect(cells.map((cell) => twins.grid.get(cell))).toEqual(cells.map((cell) => twins.world.get(cell)));
  });
});

test('a result is plain data that the caller may keep or change', () => {
  const { finder } = new Twins({ rows: ['...', '.#.', '...'] });
  const [from, to] = [Object.freeze({ x: 0, y: 0, name: 'hero' }), Object.freeze({ x: 2, y: 2 })];
  const first = finder.findPath(from, to);
  const copy = JSON.parse(JSON.stringify(first));
  finder.findPath(to, from);
  expect(first).toStrictEqual(copy);
  expect(first.path![0]).toStrictEqual({ x: 0, y: 0 });
  for (const cell of first.path!) cell.x = 99;
  expect(finder.findPath(from, to).path).toStrictEqual(copy.path);
});
