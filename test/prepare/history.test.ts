// What a prepared finder answers follows from the map as prepared, the map now and the question.
import { Grid, Pathfinder } from 'gridchase';
import { expect, test } from 'vitest';
import type { Query } from '../oracle/index.js';
import {
  ALL_EDITS,
  at,
  EXTRA_COSTS,
  forSeeds,
  openRows,
  randomEdit,
  randomOpenCell,
  randomQuery,
  randomRows,
  randomSetup,
  Twins,
  WALL_EDITS,
} from '../support/index.js';

function wallsOnly(random) {
  const rows = randomRows(random, random.between(12, 30), random.between(8, 14));
  return { rows, grid: { costs: EXTRA_COSTS }, mover: { moves: random.pick([4, 8]) } };
}

test.each([
  ['among plain walls', wallsOnly],
  ['in any world', (random) => randomSetup(random, 20)],
])('no question changes a later path, %s', (_, setupOf) => {
  forSeeds(12, (random) => {
    const setup = setupOf(random);
    const [quiet, curious] = [new Twins(setup), new Twins(setup)];
    for (const { finder } of [quiet, curious]) finder.prepare();
    const kinds = random.pick([['set'], WALL_EDITS, ALL_EDITS]);
    const plainQuery = (): Query => ({
      from: randomOpenCell(random, quiet.mover),
      to: randomOpenCell(random, quiet.mover),
    });
    for (let round = 0; round < 4; round++) {
      for (let edits = random.between(1, 4); edits > 0; edits--) {
        const edit = randomEdit(random, quiet.world, kinds);
        for (const twins of [quiet, curious]) twins.apply(edit);
        for (const { from, to, options } of [randomQuery(random, quiet.mover), plainQuery()]) {
          curious.finder.findPath(from, to, options);
          curious.finder.search(from, to, options).advance(random.between(1, 20));
        }
      }
      for (const { from, to, options } of [
        randomQuery(random, quiet.mover),
        ...random.list(4, 4, plainQuery),
      ]) {
        const [a, b] = [quiet, curious].map(({ finder }) => finder.findPath(from, to, options));
        expect([b.status, b.path, b.cost]).toEqual([a.status, a.path, a.cost]);
      }
    }
  });
});

test.each(['.', '2'])('edits that were undone leave no trace, however many, beside ground "%s"', (tile) => {
  forSeeds(3, (random) => {
    const rows = randomRows(random, 24, 16, 'open').map((row, y) =>
      y % 3 ? row : row.replaceAll('.', tile),
    );
    const both = [0, 1].map(() => new Twins({ rows, mover: { moves: 8 } }));
    const { finder, grid, world, mover } = both[1];
    for (const twins of both) twins.finder.prepare();
    // More than the log of edits remembers, with a question in the middle.
    for (let round = 0; round < 4; round++) {
      for (const cell of world.cells()) grid.set(cell, '#.'[round % 2]);
      if (round === 1) finder.findPath(at(0, 0), at(23, 15));
    }
    for (const cell of world.cells()) grid.set(cell, world.get(cell));
    for (const edit of random.list(3, 3, () => randomEdit(random, world, ['set'])))
      for (const twins of both) twins.apply(edit);
    for (let asked = 0; asked < 10; asked++) {
      const query = { from: randomOpenCell(random, mover), to: randomOpenCell(random, mover) };
      expect(both[1].check(query).path).toEqual(both[0].finder.findPath(query.from, query.to).path);
    }
  });
});

function twoFinders() {
  const grid = Grid.fromText([...Array(3).fill('.....#.....'), ...openRows(11, 7)].join('\n'));
  const finders = [new Pathfinder(grid), new Pathfinder(grid)];
  return { grid, finders, ask: (finder) => finder.findPath(at(0, 0), at(10, 0)) };
}

test('equal finders share their tables, but only by asking for them', () => {
  const { finders, ask } = twoFinders();
  const unprepared = ask(finders[1]);
  finders[0].prepare();
  expect(ask(finders[1])).toEqual(unprepared);
  finders[1].prepare();
  expect(finders[1].planner.preparation).toBe(finders[0].planner.preparation);
});

test('one that prepares again leaves the other with what it had', () => {
  const { grid, finders, ask } = twoFinders();
  for (const finder of finders) finder.prepare();
  grid.set(at(5, 3), '#');
  const searched = ask(finders[1]);
  finders[0].prepare();
  expect(ask(finders[0])).toMatchObject({ cost: 18, expanded: 0 });
  expect(searched.expanded).toBeGreaterThan(0);
  expect(ask(finders[1])).toEqual(searched);
});

test('the table goes on serving after a first penalty and after refresh', () => {
  const { grid, finders, ask } = twoFinders();
  for (const finder of finders) finder.prepare();
  finders[0].setPenalty(at(0, 9), 5);
  finders[0].refresh();
  expect(ask(finders[0])).toMatchObject({ cost: 16, expanded: 0 });
  grid.set(at(5, 0), '.');
  expect(ask(finders[0])).toMatchObject({ cost: 10, expanded: 0 });
  finders[0].setPenalty(at(5, 0), 1);
  expect(finders.map((finder) => ask(finder).cost)).toEqual([11, 10]);
});

test('equal finders with different efforts each keep their tables', () => {
  const { finders } = twoFinders();
  const prepareBoth = () =>
    finders.map((finder, place) => {
      finder.prepare({ effort: 1 + place });
      return finder.planner.preparation;
    });
  const first = prepareBoth();
  prepareBoth().forEach((preparation, place) => expect(preparation).toBe(first[place]));
});

/** Plays a game twice. In each, `flicker` makes edits that cancel out, but only one asks a question between them. */
function playTwice(rows, options, play) {
  return [false, true].map((isCurious) => {
    const grid = Grid.fromText(rows.join('\n'));
    const finder = new Pathfinder(grid, options);
    const flicker = (cell, times) => {
      for (let edit = 0; edit < 2 * times; edit++) {
        grid.set(cell, edit % 2 ? rows[cell.y][cell.x] : '#');
        if (isCurious) finder.canReach(at(0, 0), at(1, 0));
      }
    };
    return play({ grid, finder, flicker });
  });
}

test('no question changes the slice in which preparing ends', () => {
  const [quiet, curious] = playTwice(
    [...openRows(24, 23), '3'.padEnd(24, '.')],
    {},
    ({ finder, flicker }) => {
      finder.prepare();
      flicker(at(20, 3), 1);
      const preparing = finder.preparing();
      let slices = 1;
      while (!preparing.advance(100)) slices++;
      return slices;
    },
  );
  expect(curious).toBe(quiet);
});

test.each([{}, { size: 2 }, { size: 8 }, { wallPenalty: 1 }, { size: 2, wallPenalty: 1 }])(
  'no question makes a sliced search start afresh, for the mover %j',
  (options) => {
    forSeeds(4, (random) => {
      const rows = openRows(32, 32).map((row) => row.replaceAll('.', () => random.pick(['1', '2', '3'])));
      const times = 2 ** random.between(2, 8);
      const penalties = random.pick([0, 100]);
      const [quiet, curious] = playTwice(rows, options, ({ grid, finder, flicker }) => {
        finder.setPenalty(at(31, 0), 1);
        const search = finder.search(at(0, 0), at(22, 22));
        search.advance(20);
        flicker(at(20, 10), times);
        for (let edit = 0; edit < penalties; edit++) finder.setPenalty(at(31, 0), 2 + edit);
        grid.fill({ x: 8, y: 30, width: times % 23, height: 1 }, '#');
        let slices = 1;
        while (search.advance(20) === undefined) slices++;
        return slices;
      });
      expect(curious).toBe(quiet);
    });
  },
);

test('no question changes the slice in which a search finds that there is no route', () => {
  const [quiet, curious] = playTwice(openRows(64, 64), {}, ({ grid, finder, flicker }) => {
    for (let y = 0; y < 64; y++) grid.blockEdge(at(31, y), at(32, y), { oneWay: true });
    const search = finder.search(at(0, 0), at(60, 60));
    let slices = 1;
    for (; search.advance(1) === undefined; slices++) flicker(at(45, 5), 20);
    return slices;
  });
  expect(curious).toBe(quiet);
});
