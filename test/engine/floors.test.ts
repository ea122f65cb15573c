import { Grid, Pathfinder } from 'gridchase';
import { explain } from 'gridchase/explain';
import { describe, expect, test, vi } from 'vitest';
import { costsFrom, costsTo, movesBetween, priceOf, sameCost, sameFloor, solve } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  gridOf,
  mostlyPlainSetup,
  openRows,
  randomCell,
  randomEdit,
  randomOpenCell,
  randomQuery,
  randomSetup,
  randomStairs,
  ruledQuery,
  ruledSetup,
  specialEdit,
  stacked,
  Twins,
} from '../support/index.js';

const text = (rows: string, options = {}) => Grid.fromText(rows, options);

describe('on stacked worlds, the oracle agrees with', () => {
  test('any query, prepared or not, through edits', () => {
    forSeeds(400, (random) => {
      const twins = new Twins(stacked(random, ruledSetup(random, random.pick([4, 7, 10]))));
      const preparesBefore = random.between(0, 7);
      for (let round = 0; round < 4; round++) {
        if (round === preparesBefore) twins.finder.prepare();
        random.list(0, random.pick([0, 3]), () => twins.apply(randomEdit(random, twins.world)));
        if (random.chance(0.3)) twins.apply(randomStairs(random, twins.world));
        const query = ruledQuery(random, twins.mover);
        if (random.chance(0.05)) query.to = random.list(17, 30, () => randomCell(random, twins.world));
        twins.check(query);
      }
    });
  });

  test('jump search and route tables, on floors of more than one block', () => {
    forSeeds(30, (random) => {
      const twins = new Twins(stacked(random, mostlyPlainSetup(random, 36), random.between(2, 3)));
      if (random.chance(0.4)) twins.finder.prepare();
      for (let round = 0; round < 4; round++) {
        twins.check(randomQuery(random, twins.mover));
        twins.apply(specialEdit(random, twins.world));
      }
    });
  });

  test('a sliced search, and a lesson', () => {
    forSeeds(80, (random) => {
      const twins = new Twins(stacked(random, randomSetup(random, 8)));
      const query = randomQuery(random, twins.mover);
      const search = twins.finder.search(query.from, query.to, query.options);
      let result;
      while (!(result = search.advance(3)));
      twins.judge(result, query);
      const lesson = explain(twins.finder, query.from, query.to);
      for (const step of lesson) expect(step.current).toHaveProperty('z');
      twins.judge(lesson.result!, { from: query.from, to: query.to });
    });
  });

  test('canReach, as holes and walls come and go', () => {
    forSeeds(80, (random) => {
      const twins = new Twins(stacked(random, randomSetup(random, random.pick([4, 8]))));
      for (let round = 0; round < 8; round++) {
        const { from, to, options: { within, inSight } = {} } = randomQuery(random, twins.mover);
        const isFound = solve(twins.mover, { from, to, options: { within, inSight } }).status === 'found';
        expect(twins.finder.canReach(from, to, { within, inSight })).toBe(isFound);
        twins.apply(random.chance(0.3) ? randomStairs(random, twins.world) : randomEdit(random, twins.world));
      }
    });
  });

  test('fields, ranges and distances', () => {
    forSeeds(80, (random) => {
      const { finder, mover, world } = new Twins(stacked(random, ruledSetup(random, 7)));
      const [from, target] = random.list(2, 2, () => randomOpenCell(random, mover));
      const [field, range] = [finder.field(target), finder.range(from, 1e9)];
      const [back, out] = [costsTo(mover, [target]), costsFrom(mover, from)];
      for (const cell of random.list(8, 8, () => randomCell(random, world))) {
        expect(sameCost(field.costFrom(cell), back(cell)) && sameCost(range.costTo(cell), out(cell))).toBe(
          true,
        );
        const path = field.pathFrom(cell);
        expect(sameCost(path ? priceOf(mover, path) : Infinity, back(cell))).toBe(true);
        if ((mover.options.size ?? 1) === 1)
          expect(finder.distance(from, cell)).toBe(movesBetween(world, from, cell, mover.options.moves));
      }
    });
  });
});

test('each floor sees and smooths as it does by itself, and nothing is seen on another', () => {
  forSeeds(100, (random) => {
    const setup = stacked(random, { ...randomSetup(random, 9), edits: [] });
    const { finder, world, mover } = new Twins({ ...setup, edits: [] });
    const [from, to] = random.list(2, 2, () => randomOpenCell(random, mover));
    const z = from.z!;
    const rows = setup.rows.slice(z * world.height, (z + 1) * world.height);
    const alone = finderOn(rows, setup.mover, { ...setup.grid, floors: undefined });
    const [start, end] = [at(from.x, from.y), at(to.x, to.y)];
    const lifted = (cells) => cells.map((cell) => ({ ...cell, z }));
    expect(finder.fieldOfView(from, 7).cells).toEqual(lifted(alone.fieldOfView(start, 7).cells));
    expect(finder.fieldOfView(from, 99).has(to)).toBe(
      sameFloor(from, to) && alone.fieldOfView(start, 99).has(end),
    );
    expect(finder.lineOfSight(from, to)).toBe(mover.sees(from, to));
    expect(finder.line(from, { ...to, z })).toEqual(lifted(alone.line(start, end)));
    const path = alone.findPath(start, end).path ?? [];
    expect(finder.smooth(lifted(path))).toEqual(lifted(alone.smooth(path)));
  });
});

test('within does not count a cell under the goal, and smooth keeps both ends of the stairs', () => {
  const finder = finderOn(openRows(5, 2), {}, { floors: 2 });
  finder.grid.link(at(0, 0, 0), at(0, 0, 1));
  const { path } = finder.findPath(at(3, 0), at(4, 0, 1), { within: 2 });
  expect(finder.smooth(path!)).toEqual([at(3, 0, 0), at(0, 0, 0), at(0, 0, 1), at(2, 0, 1)]);
  expect(() => finder.line(at(0, 0), at(0, 0, 1))).toThrow('to.z must be 0, as no line leaves its floor');
});

describe('work', () => {
  test('a hole leaves canReach and a hopeless findPath with no search', () => {
    const finder = finderOn(openRows(100, 300), {}, { floors: 3 });
    finder.grid.link(at(5, 5, 2), at(5, 5, 1), { oneWay: true });
    finder.grid.link(at(50, 5, 1), at(50, 5, 0), { oneWay: true });
    const starts = finder.planner.solvers.map((solver) => vi.spyOn(solver, 'start'));
    const [top, bottom] = [at(90, 90, 2), at(90, 90, 0)];
    expect([finder.canReach(top, bottom), finder.canReach(bottom, top)]).toEqual([true, false]);
    expect(finder.findPath(bottom, top).status).toBe('unreachable');
    for (const start of starts) expect(start).not.toHaveBeenCalled();
    vi.restoreAllMocks();
  });

  test('on empty floors H is exact, so a search closes little more than its path', () => {
    forSeeds(10, (random) => {
      const { finder, world } = new Twins({ rows: openRows(60, 300), grid: { floors: 5 } });
      for (let stairs = 0; stairs < 48; stairs++) {
        const { x, y } = randomCell(random, world);
        finder.grid.link(at(x, y, stairs % 4), at(x, y, (stairs % 4) + 1));
      }
      const [from, to] = [0, 4].map((z) => ({ ...randomCell(random, world), z }));
      const lesson = explain(finder, from, to);
      expect([...lesson][0].current.h).toBe(lesson.result!.cost);
    });
  });

  test.each([0, 1])('jump search applies, to a goal on floor %i', (z) => {
    const finder = finderOn(openRows(64, 128), {}, { floors: 2 });
    for (const floor of [0, 1]) finder.grid.fill({ x: 30, y: 1, z: floor, width: 1, height: 63 }, '#');
    finder.grid.link(at(40, 40, 0), at(40, 40, 1));
    const { cost, expanded } = finder.findPath(at(0, 63), at(63, 63, z));
    expect(cost).toBe(189 + z);
    expect(expanded).toBeLessThan(30);
  });

  test.each([4, 8] as const)(
    'a %i-way path between cells of one floor takes a quicker way above or below',
    (moves) => {
      forSeeds(5, (random) => {
        const rows = [0, 1, 2].flatMap((z) =>
          openRows(20, 12).map((row) => row.replaceAll('.', () => random.pick(z === 1 ? '789' : '..2#'))),
        );
        const twins = new Twins({ rows, grid: { floors: 3 }, mover: { moves } });
        for (let stairs = 0; stairs < 40; stairs++) {
          const { x, y } = randomCell(random, twins.world);
          twins.apply(['link', at(x, y, 1), at(x, y, random.pick([0, 2])), {}]);
        }
        const query = { from: at(0, 0, 1), to: at(19, 11, 1) };
        twins.check(query);
        expect(twins.finder.findPath(query.from, query.to).path!.some(({ z }) => z !== 1)).toBe(true);
      });
    },
  );
});

describe('Grid.stack', () => {
  test('copies tiles, costs, links and fences, and shares nothing', () => {
    const cellar = text('.~.', { costs: { '~': 3 } });
    const hall = text('.+.', { costs: { '+': 2 } });
    hall.link(at(0, 0), at(2, 0), { oneWay: true, tag: 'jump' });
    hall.blockEdge(at(0, 0), at(1, 0), { oneWay: true });
    const tower = Grid.stack([cellar, hall]);
    cellar.set(at(0, 0), '#');
    tower.fill({ x: 1, y: 0, z: 1, width: 2, height: 1 }, '~');
    expect([tower.floors, hall.floors, tower.get(at(0, 0)), hall.get(at(1, 0))]).toEqual([2, 1, '.', '+']);
    expect([tower.costAt(at(2, 0, 1)), tower.costAt(at(2, 0, 0))]).toEqual([3, 1]);
    expect(tower.links()).toEqual([{ from: at(0, 0, 1), to: at(2, 0, 1), cost: 1, tag: 'jump' }]);
    expect(tower.blockedEdges()).toEqual([{ from: at(0, 0, 1), to: at(1, 0, 1) }]);
    expect(Grid.stack([tower, cellar]).get(at(0, 0, 2))).toBe('#');
  });

  test('keeps what cost functions say, on a heightmap too', () => {
    const heights = (first: number) => Array.from({ length: 5000 }, (_, place) => first + place);
    const floors = [0, 9000].map((first) =>
      Grid.fromArray(heights(first), 100, { costs: (height) => 1 + height }),
    );
    const tower = Grid.stack(floors);
    tower.set(at(0, 0, 1), 0.5);
    expect([tower.costAt(at(99, 49, 1)), tower.costAt(at(0, 0, 1))]).toEqual([14000, 1.5]);
    expect(
      Grid.stack([text('a', { costs: () => 2 }), text('b', { costs: () => 5 })]).costAt(at(0, 0, 1)),
    ).toBe(5);
  });

  test.each([
    [
      () => [text('~', { costs: { '~': 3 } }), text('~', { costs: () => 4 })],
      'Tile "~" costs 3 on one grid and 4',
    ],
    [() => [text('.', { costs: { '~': 3 } }), text('.', { costs: { '~': 4 } })], 'Tile "~" costs 3'],
    [() => [text('..'), text('.')], 'grids[1] is 1 x 1'],
    [() => [text('.'), text('.', { wrap: 'x' })], 'wrap x'],
    [() => [text('.'), text('.', { layout: 'hex-odd-r' })], 'hex-odd-r'],
    [() => [text('.'), text('.', { origin: at(1, 0) })], 'origin 1, 0'],
    [() => [text('.'), '.'], 'grids[1] must be a Grid'],
    [() => [], 'one grid or more'],
    [() => text('.'), 'grids must be an array'],
    [
      () => Array(65).fill(Grid.fromArray(new Uint8Array(2 ** 20), 1024)),
      '1024 x 1024 x 65, above the limit',
    ],
  ])('refuses what cannot be floors: %#', (grids, message) => {
    expect(() => Grid.stack(grids() as Grid[])).toThrow(message);
  });

  test('a z that is no floor is refused, on a flat grid too', () => {
    const tower = gridOf(['..', '..'], { floors: 2 });
    expect([0, 1, 2, -1].map((z) => tower.contains(at(0, 0, z)))).toEqual([true, true, false, false]);
    expect(() => tower.get(at(0, 0, 2))).toThrow(
      '(0, 0, 2) is outside the 2 x 1 x 2 grid: z must be from 0 to 1',
    );
    expect(() => tower.get(at(0, 0, 0.5))).toThrow('cell.z must be a whole number');
    expect(() => tower.blockEdge(at(0, 0, 0), at(0, 0, 1))).toThrow('share no edge');
    expect(() => text('.').get(at(0, 0, 1))).toThrow(RangeError);
    expect(new Pathfinder(text('.')).findPath(at(0, 0, 0), at(0, 0, 0)).path).toStrictEqual([at(0, 0)]);
  });
});
