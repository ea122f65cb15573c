import { Chase, Grid, Pathfinder } from 'gridchase';
import { expect, test } from 'vitest';
import { costsFrom } from '../oracle/dijkstra.js';
import { NO_HEADING } from '../oracle/mover.js';
import { priceOf } from '../oracle/paths.js';
import { sameCell } from '../oracle/world.js';
import {
  at,
  forSeeds,
  linkedSetup,
  print,
  randomEdit,
  randomOpenCell,
  ruledQuery,
  Twins,
} from '../support/index.js';

const [WEST, EAST] = [at(0, 0), at(2, 0)];
const LINK_EDITS = ['link', 'link', 'unlink', 'set'] as const;

function chasm() {
  const grid = Grid.fromText('.#...');
  grid.link(WEST, EAST, { tag: 'jump', cost: 3 });
  grid.link(WEST, EAST, { tag: 'fly', cost: 2 });
  return grid;
}

const tagsOf = (grid: Grid) => grid.links().map(({ tag }) => tag);

test('links with different tags all stand, and each mover pays for the cheapest that it may take', () => {
  const grid = chasm();
  const finders = [undefined, ['jump'], ['fly'], []].map((links) => new Pathfinder(grid, { links }));
  const costs = () => finders.map((finder) => finder.findPath(WEST, EAST).cost);
  expect(costs()).toEqual([2, 3, 2, Infinity]);
  grid.link(WEST, EAST, { tag: 'fly', cost: 5 });
  grid.link(WEST, EAST, { cost: 4 });
  expect(costs()).toEqual([3, 3, 4, 4]);
  expect(finders.map((finder) => finder.field(EAST).costFrom(WEST))).toEqual([3, 3, 4, 4]);
  expect(tagsOf(grid)).toEqual(['jump', undefined, 'fly', 'jump', undefined, 'fly']);
});

test('unlink removes the links with a tag, or else all, and refuses bad options', () => {
  const grid = chasm();
  grid.link(WEST, EAST, { oneWay: true });
  expect(() => grid.unlink(WEST, EAST, { tag: 1 } as never)).toThrow('tag');
  expect(() => grid.unlink(WEST, EAST, { oneWay: true } as never)).toThrow('no option "oneWay"');
  grid.unlink(EAST, WEST, { tag: 'fly' });
  grid.unlink(EAST, WEST, { tag: '' });
  expect(tagsOf(grid)).toEqual([undefined, 'jump', 'jump']);
  grid.unlink(EAST, WEST);
  expect(grid.links()).toEqual([]);
});

test('a link is two-way only to a mover that may also take one back', () => {
  const grid = Grid.fromText('.#.');
  grid.link(WEST, EAST, { tag: 'jump' });
  grid.link(WEST, EAST, { tag: 'fall', oneWay: true });
  const slime = new Pathfinder(grid, { links: ['fall'] });
  expect([slime.canReach(WEST, EAST), slime.canReach(EAST, WEST)]).toEqual([true, false]);
});

test('a monster spends the cost of its own link', () => {
  const grid = chasm();
  const stepsToCross = (links: string[]) => {
    const chase = new Chase(new Pathfinder(grid, { links }));
    const monster = chase.add(WEST);
    let steps = 0;
    for (; steps < 10 && !(monster.x === EAST.x && monster.progress === 1); steps++) chase.step(at(4, 0));
    return steps;
  };
  expect([['jump'], ['fly', 'jump']].map(stepsToCross)).toEqual([3, 2]);
});

test('linkBetween gives a link only where it beats the step', () => {
  const grid = Grid.fromText('.2');
  const finder = new Pathfinder(grid);
  const taken = [1, 2, 3].map((cost) => {
    grid.link(at(0, 0), at(1, 0), { cost });
    return finder.linkBetween(at(0, 0), at(1, 0));
  });
  expect(taken).toStrictEqual([{ from: at(0, 0), to: at(1, 0), cost: 1 }, null, null]);
  expect(() => finder.linkBetween(at(0, 0), at(2, 0))).toThrow(RangeError);
});

test("the grid's links and linkBetween are the oracle's, through edits", () => {
  forSeeds(150, (random) => {
    const twins = new Twins(linkedSetup(random));
    const { grid, finder, world, mover } = twins;
    random.list(0, 12, () => twins.apply(randomEdit(random, world, [...LINK_EDITS])));
    expect(new Set(grid.links())).toEqual(new Set(world.links));
    expect(twins.reloaded().grid.links()).toEqual(grid.links());
    for (const { from, to } of world.links) {
      const link = mover.linksFrom(from).find((each) => sameCell(each.to, to));
      const steps = mover
        .stepsFrom(from)
        .filter((step) => sameCell(step.to, to) && step.heading !== NO_HEADING);
      const isTaken = link && steps.every(({ cost }) => link.cost < cost);
      expect(finder.linkBetween(from, to)).toEqual(isTaken ? link : null);
    }
  });
});

test('paths of every shape agree with the oracle among many links: at once, prepared or in slices', () => {
  forSeeds(400, (random) => {
    const twins = new Twins(linkedSetup(random));
    if (random.chance(0.3)) twins.finder.prepare();
    for (let round = 0; round < 4; round++) {
      const query = ruledQuery(random, twins.mover);
      twins.check({ from: query.from, to: query.to });
      const search = twins.finder.search(query.from, query.to, query.options);
      let result;
      while (!result) result = search.advance(5);
      twins.judge(result, query);
      twins.apply(randomEdit(random, twins.world, [...LINK_EDITS]));
    }
  });
});

// A path that is redrawn past a link is rare, so this asks much of each map, and runs the oracle once for each start.
test('redrawing a path among links keeps its end and its cost', () => {
  forSeeds(600, (random) => {
    const { finder, mover, setup } = new Twins(linkedSetup(random));
    const from = randomOpenCell(random, mover);
    const costTo = costsFrom(mover, from);
    for (const to of mover.world.cells().filter((cell) => costTo(cell) < Infinity)) {
      const path = finder.findPath(from, to).path!;
      const isRight = sameCell(path.at(-1)!, to) && priceOf(mover, path) <= costTo(to) * (1 + 1e-6);
      if (!isRight) expect.fail(print({ from, to, path, setup }));
    }
  });
});
