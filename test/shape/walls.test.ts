import { Chase } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { centerOf } from '../lines/shapes.js';
import { sameCost } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  openRows,
  print,
  randomEdit,
  randomQuery,
  randomSetup,
  Twins,
} from '../support/index.js';
import { countTurns, follow, pathsBy, strayOf } from './support.js';

const MOVERS = [{}, ...[1, Math.SQRT2, 2].map((diagonalCost) => ({ moves: 8, diagonalCost }) as const)];

test('shape never changes a cost, with any mover, options or edits', () => {
  forSeeds({ count: 200, regressions: [216224946, 216225235, 302425762] }, (random) => {
    const setup = randomSetup(random, 20);
    const both = (['few-turns', 'line'] as const).map(
      (shape) => new Twins({ ...setup, mover: { ...setup.mover, shape } }),
    );
    if (random.chance(0.3)) for (const { finder } of both) finder.prepare();
    for (let asked = 0; asked < 3; asked++) {
      const query = randomQuery(random, both[0].mover);
      const [one, other] = both.map((twins) => twins.check(query));
      // One shape's path may stand without a search where the other's does not, so they need not run out together.
      if (
        query.options?.maxExpansions === undefined ||
        [one, other].every(({ status }) => status !== 'limit')
      ) {
        expect(one.status).toBe(other.status);
        // The same steps, added in another order, may differ in their last bits.
        expect(one.cost === other.cost || Math.abs(one.cost / other.cost - 1) < 1e-14).toBe(true);
      }
      const edit = randomEdit(random, both[0].world);
      for (const twins of both) twins.apply(edit);
    }
  });
});

test("a range's preview is the path of the move, on any map", () => {
  forSeeds(150, (random) => {
    const { finder, mover, setup } = new Twins(randomSetup(random, 16));
    const { from, options } = randomQuery(random, mover);
    const rules = { avoid: options.avoid };
    const range = finder.range(from, 12, rules);
    for (const to of random.list(4, 4, () => random.pick(range.cells))) {
      const { path, cost } = finder.findPath(from, to, rules);
      expect(range.pathTo(to), print({ from, to, setup })).toEqual(path);
      expect(sameCost(range.costTo(to), cost)).toBe(true);
    }
  });
});

describe.each(MOVERS)('round walls, with %o', (mover) => {
  /** Every way of asking, prepared and not, there and back. */
  function allPaths(finder, from, to) {
    const both = () => [
      ...Object.entries(pathsBy(finder, from, to)),
      ...Object.entries(pathsBy(finder, to, from)),
    ];
    const unprepared = both();
    finder.prepare();
    return [...unprepared, ...both()];
  }

  test("'line' goes straight to a door, and straight on from it", () => {
    forSeeds(25, (random) => {
      const finder = finderOn(openRows(60, 40), { ...mover, shape: 'line' });
      const door = at(random.between(20, 40), random.between(0, 39));
      finder.grid.fill({ x: door.x, y: 0, width: 1, height: 40 }, '#');
      finder.grid.set(door, '.');
      const [from, to] = [
        at(random.between(0, 10), random.between(0, 39)),
        at(random.between(50, 59), random.between(0, 39)),
      ];
      const corners = [from, at(door.x - 1, door.y), at(door.x + 1, door.y), to];
      for (const [name, path] of allPaths(finder, from, to))
        expect(strayOf(path, corners), print({ name, from, door, to, path })).toBeLessThan(1.5);
    });
  });

  test("'line' steps round a pillar on the line, and no further", () => {
    const finder = finderOn(openRows(61, 31), { ...mover, shape: 'line' });
    finder.grid.set(at(30, 15), '#');
    for (const [name, path] of allPaths(finder, at(0, 0), at(60, 30)))
      expect(strayOf(path), name).toBeLessThan(2.5);
  });

  test("'few-turns' does not zigzag, or swing wide of a low wall", () => {
    const finder = finderOn(openRows(41, 31), mover);
    finder.grid.fill({ x: 20, y: 0, width: 1, height: 18 }, '#');
    for (const [name, path] of allPaths(finder, at(0, 15), at(40, 14))) {
      expect(countTurns(path), name).toBeLessThanOrEqual(4);
      expect(Math.max(...path.map(({ y }) => y)), name).toBe(18);
    }
  });
});

test("a field's steps for 'line' head for the corner that they must round", () => {
  const finder = finderOn(openRows(60, 40), { moves: 8, diagonalCost: 1, shape: 'line' });
  finder.grid.fill({ x: 30, y: 6, width: 1, height: 34 }, '#');
  const walked = follow(finder.field(at(5, 28)), at(55, 12));
  expect(walked.filter(({ x, y }) => x > 30 && y > 12)).toEqual([]);
  expect(strayOf(walked, [at(55, 12), at(30, 5), at(5, 28)])).toBeLessThan(4);
});

test("a path of shape 'line' keeps to a road, and off avoided cells", () => {
  const finder = finderOn(['.....', '9999.', '9999.'], { shape: 'line' });
  expect(finder.findPath(at(0, 0), at(4, 2)).cost).toBe(6);
  const { path } = finderOn(openRows(5), { moves: 8, shape: 'line' }).findPath(at(0, 0), at(4, 2), {
    avoid: [at(2, 1)],
  });
  expect(path).not.toContainEqual(at(2, 1));
});

test.each(['hex-odd-r', 'hex-even-q'] as const)(
  "'line' goes straight to a gap, and straight on from it, on %s",
  (layout) => {
    forSeeds(20, (random) => {
      const finder = finderOn(openRows(50, 30), {}, { layout });
      const [from, gap, to] = [2, 25, 47].map((x) => at(x, random.between(1, 28)));
      finder.grid.fill({ x: gap.x, y: 0, width: 1, height: 30 }, '#');
      finder.grid.set(gap, '.');
      const drawn = (cells) => cells.map((cell) => centerOf(layout, cell));
      for (const [name, path] of Object.entries(pathsBy(finder, from, to)))
        expect(strayOf(drawn(path), drawn([from, gap, to])), print({ name, from, gap, to })).toBeLessThan(
          1.6,
        );
    });
  },
);

test("a crowd on a field of shape 'line' does not collapse into one lane", () => {
  const lanesAt = (shape) => {
    const field = finderOn(openRows(60, 30), { moves: 8, shape }).field(at(0, 0));
    const paths = Array.from({ length: 20 }, (_, y) => field.pathFrom(at(59, y)));
    return new Set(paths.map((path) => path.find(({ x }) => x === 30).y)).size;
  };
  expect([lanesAt('few-turns'), lanesAt('line')]).toEqual([1, 11]);
});

test('reshaping asks the rules of the game, which may find paths of their own', () => {
  const inner = finderOn(openRows(30), { shape: 'line' });
  inner.grid.set(at(5, 5), '#');
  const rule = (_, to) => (to.x === 10 && to.y !== 2 ? Infinity : 0.5);
  const ask = (stepPenalty) =>
    finderOn(openRows(21, 11), { shape: 'line', stepPenalty }).findPath(at(0, 0), at(20, 10));
  const { path, cost } = ask((from, to) => (inner.findPath(at(0, 0), at(12, 12)), rule(from, to)));
  expect([path, cost]).toEqual([ask(rule).path, 45]);
  expect(strayOf(path, [at(0, 0), at(10, 2), at(20, 10)])).toBeLessThan(1.5);
});

describe.each(['few-turns', 'line'] as const)('with a link beside a cheaper step, %s', (shape) => {
  const mover = { moves: 8, diagonalCost: 1, shape } as const;

  test.each([
    {
      rows: ['....', '..#.', '....', '..#.', '....'],
      link: [at(2, 4), at(1, 4)],
      ends: [at(3, 4), at(0, 2)],
      cost: 4,
    },
    {
      rows: ['.#...', '.#...', '.....', '..#.#'],
      link: [at(0, 2), at(1, 2)],
      ends: [at(0, 0), at(4, 0)],
      cost: 6,
    },
  ])('takes the step, and ends at the goal: $ends', ({ rows, link, ends: [from, to], cost }) => {
    const finder = finderOn(rows, mover);
    finder.grid.link(link[0], link[1], { cost: 3 });
    expect(finder.findPath(from, to).cost).toBe(cost);
    for (const [name, path] of Object.entries(pathsBy(finder, from, to)))
      expect([path.length, path.at(-1), finder.canFollow(path)], name).toEqual([cost + 1, to, true]);

    const chase = new Chase(finder);
    const monster = chase.add(from, { stopAt: 0 });
    for (let step = 0; step < cost; step++) chase.step(to);
    expect([monster.x, monster.y]).toEqual([to.x, to.y]);
  });
});
