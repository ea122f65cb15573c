import { expect, test, vi } from 'vitest';
import { solve } from '../oracle/index.js';
import {
  forSeeds,
  openRows,
  randomEdit,
  randomQuery,
  randomRows,
  randomSetup,
  ruledQuery,
  ruledSetup,
  Twins,
} from '../support/index.js';

test('any world, mover, edits and query agree with the oracle, prepared or not', () => {
  forSeeds(1200, (random) => {
    const twins = new Twins(ruledSetup(random, random.pick([5, 9, 9, 14])));
    const preparesBefore = random.between(0, 7);
    for (let round = 0; round < 4; round++) {
      if (round === preparesBefore) twins.finder.prepare();
      const edits = random.pick([0, 0, 1, 2, 6]);
      for (let made = 0; made < edits; made++) twins.apply(randomEdit(random, twins.world));
      twins.check(ruledQuery(random, twins.mover));
    }
  });
});

test('larger worlds agree too, with many goals, links and edits', () => {
  forSeeds(25, (random) => {
    const twins = new Twins(randomSetup(random, 40));
    const links = random.pick([0, 0, 20, 90]);
    for (let made = 0; made < links; made++) twins.apply(randomEdit(random, twins.world, ['link']));
    if (random.chance(0.5)) twins.finder.prepare();
    for (let round = 0; round < 4; round++) {
      const query = randomQuery(random, twins.mover);
      if (random.chance(0.2)) query.to = random.list(17, 40, () => randomQuery(random, twins.mover).from);
      twins.check(query);
      const edits = random.pick([1, 5, 30]);
      for (let made = 0; made < edits; made++) twins.apply(randomEdit(random, twins.world));
    }
  });
});

test('so do many goals that are all cut off', () => {
  forSeeds(20, (random) => {
    const twins = new Twins({ rows: randomRows(random, 30, 12), mover: { moves: random.pick([4, 8]) } });
    twins.apply(['fill', { x: 8, y: 0, width: 1, height: 12 }, '#']);
    const to = random.list(20, 40, () => ({ x: random.between(16, 29), y: random.between(0, 11) }));
    for (const options of [{ closest: true }, { within: 8 }, { within: 11 }, { within: 9, closest: true }]) {
      twins.check({ from: { x: 0, y: 0 }, to, options });
    }
  });
});

test('closest finds the nearest shore of a wide lake, on every layout', () => {
  forSeeds(40, (random) => {
    const layout = random.pick(['square', 'hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q']);
    const twins = new Twins({ rows: openRows(34), grid: { layout } });
    const [width, height] = [random.between(24, 32), random.between(24, 32)];
    twins.apply(['fill', { x: 1, y: 1, width, height }, '#']);
    const to = { x: random.between(11, 16), y: random.between(11, 16) };
    twins.check({ from: { x: 0, y: 0 }, to, options: { closest: true } });
  });
});

test('costs of very different sizes are still added exactly', () => {
  forSeeds({ count: 150, regressions: [216220324] }, (random) => {
    const setup = randomSetup(random);
    const scale = random.pick([1e-9, 1e-3, 1, 1e6, 1e15]);
    const price = () => scale * random.pick([0.001, 0.1, 1, 1, 1.00001, 7, 5000, 1e7]);
    const costs = { '.': price(), 2: price(), 3: price(), 9: price(), r: price(), w: price() };
    const twins = new Twins({ ...setup, grid: { ...setup.grid, costs } });
    if (random.chance(0.3)) twins.finder.prepare();
    for (let round = 0; round < 3; round++) twins.check(randomQuery(random, twins.mover));
  });
});

test.each([1e3, 1e9, 1e15])('links are told apart where a step costs %d', (price) => {
  forSeeds(40, (random) => {
    const twins = new Twins({ rows: openRows(5), grid: { costs: { '.': price } } });
    const anywhere = () => ({ x: random.between(0, 4), y: random.between(0, 4) });
    for (let left = 40; left > 0; left--)
      twins.apply(['link', anywhere(), anywhere(), { cost: random.between(1, 20) / 1e4 }]);
    if (random.chance(0.3)) twins.finder.prepare();
    for (const options of [{}, { turnCost: 1 }, { within: 1 }, { maxCost: price }])
      twins.check({ from: anywhere(), to: anywhere(), options });
  });
});

test('canReach is true exactly where there is a path, as walls come and go', () => {
  forSeeds(150, (random) => {
    const twins = new Twins(randomSetup(random));
    if (random.chance(0.3)) twins.finder.prepare();
    for (let round = 0; round < 10; round++) {
      const { from, to, options: { within, inSight } = {} } = randomQuery(random, twins.mover);
      for (const options of [{}, { within, inSight }, { within: random.between(0, 2) }]) {
        const isFound = solve(twins.mover, { from, to, options }).status === 'found';
        expect(twins.finder.canReach(from, to, options)).toBe(isFound);
      }
      for (let left = random.between(1, 4); left > 0; left--) twins.apply(randomEdit(random, twins.world));
    }
  });
});

test('canReach is exact for a reach of any width, and needs no search while that fits the grid', () => {
  const { grid, finder } = new Twins({ rows: openRows(200) });
  grid.fill({ x: 10, y: 0, width: 1, height: 200 }, '#');
  const canReach = (x: number, within: number) => finder.canReach({ x: 0, y: 0 }, { x, y: 100 }, { within });
  expect([canReach(199, 189), canReach(199, 190)]).toEqual([false, true]);
  const starts = finder.planner.solvers.map((solver) => vi.spyOn(solver, 'start'));
  expect([canReach(10, 0), canReach(10, 1), canReach(59, 49), canReach(59, 50)]).toEqual([
    false,
    true,
    false,
    true,
  ]);
  for (const start of starts) expect(start).not.toHaveBeenCalled();
  vi.restoreAllMocks();
});

test('a pathfinder that has missed thousands of edits catches up', () => {
  forSeeds(8, (random) => {
    const twins = new Twins(randomSetup(random, 20));
    for (const edits of [0, 900, 2500, 1]) {
      for (let made = 0; made < edits; made++) twins.apply(randomEdit(random, twins.world, ['set']));
      twins.check(randomQuery(random, twins.mover));
    }
  });
});
