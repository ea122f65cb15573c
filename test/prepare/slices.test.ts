// `preparing` gives the tables that `prepare` would have given when it was called, however it is sliced.
import { Grid, Pathfinder } from 'gridchase';
import { expect, test } from 'vitest';
import {
  ALL_EDITS,
  at,
  EXTRA_COSTS,
  finderOn,
  forSeeds,
  openRows,
  randomEdit,
  randomOpenCell,
  randomQuery,
  randomRows,
  randomSetup,
  Twins,
  SHARE,
} from '../support/index.js';

function wallsOnly(random) {
  const rows = randomRows(random, random.between(12, 40), random.between(8, 30));
  return { rows, grid: { costs: EXTRA_COSTS }, mover: { moves: random.pick([4, 8]) } };
}

const WALLED = [...Array(3).fill('.....#.....'), ...openRows(11, 7)];
const ask = (finder) => finder.findPath(at(0, 0), at(10, 0));
const tablesOf = (finder) => finder.planner.preparation;

test.each([
  ['among plain walls', wallsOnly],
  ['in any world', (random) => randomSetup(random, 30)],
])('edits between slices leave the paths of a finder that prepared at once, %s', (_, setupOf) => {
  let editCount = 0;
  forSeeds(12, (random) => {
    const setup = setupOf(random);
    const [whole, sliced] = [new Twins(setup), new Twins(setup)];
    const plainQuery = () => ({
      from: randomOpenCell(random, whole.mover),
      to: randomOpenCell(random, whole.mover),
    });
    const options = { effort: random.pick([0.5, 1, 10]) };
    whole.finder.prepare(options);
    const preparing = sliced.finder.preparing(options);
    for (let slice = 1; !preparing.advance(random.between(0, 50 * 2 ** slice)); slice++) {
      const edit = randomEdit(random, whole.world, ALL_EDITS);
      for (const twins of [whole, sliced]) twins.apply(edit);
      editCount++;
      if (random.chance(0.2)) sliced.check(plainQuery());
    }
    for (const query of [randomQuery(random, whole.mover), ...random.list(5, 5, plainQuery)]) {
      const { path, cost } = whole.finder.findPath(query.from, query.to, query.options);
      expect(sliced.check(query)).toMatchObject({ path, cost });
    }
  });
  expect(editCount).toBeGreaterThan(45 * SHARE);
});

test('one-way moves that are gone before the first slice, and come back, are measured as they were', () => {
  forSeeds(5, (random) => {
    const rows = openRows(14).map((row) => row.replaceAll('.', () => random.pick('.23')));
    const ledges = rows.slice(1).map((_, y) => [at(6, y), at(7, y)] as const);
    const twins = new Twins({ rows });
    const raise = () => ledges.forEach((ledge) => twins.apply(['blockEdge', ...ledge, { oneWay: true }]));
    raise();
    const preparing = twins.finder.preparing();
    for (const ledge of ledges) twins.apply(['unblockEdge', ...ledge]);
    preparing.advance(Infinity);
    raise();
    for (let asked = 0; asked < 20; asked++)
      twins.check({ from: randomOpenCell(random, twins.mover), to: randomOpenCell(random, twins.mover) });
  });
});

test('more edits than the log remembers, in any one slice, are all seen', () => {
  for (let flooded = 0, isDone = false; !isDone; flooded++) {
    const finder = finderOn([...WALLED, ...openRows(11, 90)]);
    const preparing = finder.preparing();
    isDone = preparing.advance(400 * flooded);
    finder.grid.set(at(5, 0), '.');
    for (let edit = 0; edit < 1500; edit++) finder.grid.set(at(0, 50), '#.'[edit % 2]);
    preparing.advance(Infinity);
    expect(ask(finder).cost).toBe(10);
  }
});

test('the old tables serve until the new are done, and a slice of no work does none', () => {
  const finder = finderOn(WALLED);
  finder.prepare();
  const old = tablesOf(finder);
  finder.grid.set(at(5, 3), '#');
  const preparing = finder.preparing();
  for (let slice = 0; slice < 1000; slice++) expect(preparing.advance(0)).toBe(false);
  while (!preparing.advance(100)) expect(tablesOf(finder)).toBe(old);
  expect(ask(finder)).toMatchObject({ cost: 18, expanded: 0 });
  expect(preparing.advance(0)).toBe(true);
});

test('equal finders share the work and the tables, if they ask for the same effort', () => {
  const grid = Grid.fromText(WALLED.join('\n'));
  const [first, second, keen] = [0, 1, 2].map(() => new Pathfinder(grid));
  const jobs = [first.preparing(), second.preparing()];
  jobs[0].advance(Infinity);
  expect(tablesOf(second)).toBeUndefined();
  expect(jobs[1].advance(0)).toBe(true);
  expect(tablesOf(second)).toBe(tablesOf(first));
  keen.prepare({ effort: 10 });
  expect(tablesOf(keen)).not.toBe(tablesOf(first));
});

test('an earlier call does not replace the tables of a later one', () => {
  const finder = finderOn(WALLED);
  const earlier = finder.preparing();
  finder.grid.set(at(5, 3), '#');
  finder.prepare();
  expect(earlier.advance(Infinity)).toBe(true);
  expect(ask(finder)).toMatchObject({ cost: 18, expanded: 0 });
});

test('it goes on after a cost function has thrown', () => {
  let isBroken = true;
  const costs = (tile) => {
    if (tile === '2' && isBroken) throw new Error('broken');
    return tile === '#' ? Infinity : 1;
  };
  const finder = new Pathfinder(Grid.fromText(WALLED.join('\n')), { costs });
  const preparing = finder.preparing();
  finder.grid.set(at(0, 9), '2');
  expect(() => preparing.advance(Infinity)).toThrow('broken');
  isBroken = false;
  expect(preparing.advance(Infinity)).toBe(true);
  expect(ask(finder)).toMatchObject({ cost: 16, expanded: 0 });
});

test.each(['prepare', 'preparing'])('%s refuses a bad effort, and changes nothing', (method) => {
  const finder = finderOn(WALLED);
  for (const effort of [0, -1, NaN, Infinity]) expect(() => finder[method]({ effort })).toThrow(RangeError);
  for (const effort of ['10', null]) expect(() => finder[method]({ effort })).toThrow(TypeError);
  expect(() => finder[method]({ effort: 0 })).toThrow('effort must be a finite number above 0');
  expect(() => finder[method](10)).toThrow(`The options of ${method} must be an object`);
  expect(tablesOf(finder)).toBeUndefined();
});

test.each([-1, 0.5, NaN, undefined])('advance refuses %s', (work) => {
  expect(() => finderOn(WALLED).preparing().advance(work!)).toThrow(
    'work must be a whole number of 0 or more',
  );
});
