import { describe, expect, test } from 'vitest';
import { type MoverOptions, sideNeighbors, type WorldOptions } from '../oracle/index.js';
import { at, finderOn, forSeeds, openRows, print, type Random, randomCell, Twins } from '../support/index.js';
import { countTurns, drawn, follow, pathsBy, staysInBox, strayOf } from './support.js';

const HEXES = ['hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'] as const;

/** An empty world of any kind, whose mover may be prepared, and may have rules that change nothing. */
function emptyWorld(random: Random, shape: MoverOptions['shape']) {
  const grid: WorldOptions = { costs: { '.': random.pick([1, 1, 0.3, 7]) } };
  const mover: MoverOptions = { shape };
  if (random.chance(0.3)) grid.layout = random.pick(HEXES);
  else if (random.chance(0.75))
    Object.assign(mover, { moves: 8, diagonalCost: random.pick([1, 1, Math.SQRT2, 1.1, 1.9, 2]) });
  if (random.chance(0.3)) grid.wrap = random.pick(['x', 'y', 'xy']);
  if (random.chance(0.3)) grid.origin = at(random.between(-9, 9), random.between(-9, 9));
  if (random.chance(0.15)) Object.assign(mover, { stepPenalty: () => 0 });
  const twins = new Twins({
    rows: openRows(2 * random.between(2, 16), 2 * random.between(2, 16)),
    grid,
    mover,
  });
  if (random.chance(0.4)) twins.finder.prepare();
  return twins;
}

function forTrips(shape: MoverOptions['shape'], check) {
  forSeeds({ count: 250, regressions: [5024] }, (random) => {
    const twins = emptyWorld(random, shape);
    for (let asked = 0; asked < 3; asked++) {
      const [from, to] = [randomCell(random, twins.world), randomCell(random, twins.world)];
      const paths = pathsBy(twins.finder, from, to);
      check({
        twins,
        from,
        to,
        paths,
        question: print({ from, to, ...twins.setup, rows: [twins.world.width, twins.world.height] }),
      });
    }
  });
}

describe('on open ground', () => {
  test("'line' keeps within a cell of the line, and is one path however it is asked for", () => {
    forTrips('line', ({ twins: { world }, paths, question }) => {
      const points = drawn(world, paths.findPath);
      expect(strayOf(points), question).toBeLessThan(1);
      if (!world.isHex) expect(staysInBox(points), question).toBe(true);
      for (const name in paths) expect(paths[name], `${name} ${question}`).toEqual(paths.findPath);
    });
  });

  test("'few-turns' makes one bend, and is one path however it is asked for", () => {
    forTrips('few-turns', ({ twins: { world, finder }, from, to, paths, question }) => {
      const walked = follow(finder.field(to), from);
      expect(walked, question).toEqual(paths.field);
      // The ragged edge of a hex map may stand in the way of a bend.
      if (world.isHex && walked.some((cell) => sideNeighbors(world, cell).includes(undefined))) return;
      const points = drawn(world, paths.findPath);
      expect(countTurns(points), question).toBeLessThanOrEqual(1);
      if (!world.isHex) expect(staysInBox(points), question).toBe(true);
      for (const name in paths) expect(paths[name], `${name} ${question}`).toEqual(paths.findPath);
    });
  });

  test("a field's steps for 'line' stay in the box round their ends", () => {
    forTrips('line', ({ twins: { world, finder }, from, to, paths, question }) => {
      const walked = follow(finder.field(to), from);
      expect(walked.slice(0, 2), question).toEqual(paths.field.slice(0, 2));
      if (!world.isHex) expect(staysInBox(drawn(world, walked)), question).toBe(true);
    });
  });

  test.each(['few-turns', 'line'] as const)('%s with cheap diagonals does not swing off a row', (shape) => {
    const finder = finderOn(openRows(21, 7), { moves: 8, diagonalCost: 1, shape });
    for (const [from, to] of [
      [at(0, 3), at(20, 3)],
      [at(0, 2), at(6, 2)],
    ]) {
      const paths = [...Object.values(pathsBy(finder, from, to)), follow(finder.field(to), from)];
      expect(paths.flat().filter(({ y }) => y !== from.y)).toEqual([]);
    }
  });

  test('14 hexes due east make no V', () => {
    const finder = finderOn(openRows(15), {}, { layout: 'hex-odd-q' });
    const paths = [
      ...Object.values(pathsBy(finder, at(0, 7), at(14, 7))),
      follow(finder.field(at(14, 7)), at(0, 7)),
    ];
    expect(paths.flat().filter(({ y }) => y !== 6 && y !== 7)).toEqual([]);
  });

  test('field.next takes the cheapest step that points most nearly at the nearest target', () => {
    const field = finderOn(openRows(60, 30), { moves: 8, shape: 'line' }).field([at(0, 0), at(59, 0)]);
    expect([at(20, 8), at(20, 9), at(55, 20), at(50, 20)].map((cell) => field.next(cell))).toEqual([
      at(19, 8),
      at(19, 8),
      at(55, 19),
      at(51, 19),
    ]);
  });

  test('turnCost keeps its one bend whatever the shape, and does not swing', () => {
    const finder = finderOn(openRows(21, 21), { moves: 8, diagonalCost: 1, shape: 'line' });
    const { path, cost } = finder.findPath(at(0, 10), at(20, 12), { turnCost: 0.5 });
    expect([cost, countTurns(path), staysInBox(path)]).toEqual([20.5, 1, true]);
  });
});

test('shape refuses what it does not know', () => {
  expect(() => finderOn(['.'], { shape: 'straight' })).toThrow(/shape must be one of "few-turns", "line"/);
});
