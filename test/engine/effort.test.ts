// Speed is measured by the benchmarks. These tests count expansions, to catch a search that has lost its way.
import { describe, expect, test } from 'vitest';
import { at, finderOn, openRows } from '../support/index.js';

/** One dear cell in a corner. */
const terrainRows = (side) => ['2'.padEnd(side, '.'), ...openRows(side, side - 1)];

describe.each([
  ['uniform', openRows],
  ['terrain', terrainRows],
])('on open %s ground', (_, rowsOf) => {
  test.each([4, 8] as const)('a walled-in goal is not searched for on each call, %i-way', (moves) => {
    const finder = finderOn(rowsOf(1024), { moves });
    const [goal, door] = [at(900, 900), at(899, 900)];
    finder.grid.fill({ x: 899, y: 899, width: 3, height: 3 }, '#');
    finder.grid.set(goal, '.');
    expect(finder.findPath(at(5, 5), goal).status).toBe('unreachable');
    for (let x = 6; x < 9; x++) {
      expect(finder.findPath(at(x, 5), goal)).toEqual({
        status: 'unreachable',
        path: null,
        cost: Infinity,
        expanded: 0,
      });
      expect(finder.findPath(at(x, 5), goal, { maxExpansions: 10 }).status).toBe('unreachable');
      // A search would need many slices, whatever it reported as `expanded`.
      expect(finder.search(at(x, 5), goal).advance(1)?.status).toBe('unreachable');
      finder.grid.set(door, '.');
      expect(finder.findPath(at(x, 5), goal).status).toBe('found');
      finder.grid.set(door, '#');
      expect(finder.canReach(at(x, 5), goal)).toBe(false);
    }
  });

  test.each([4, 8] as const)('one teleporter does not turn A* into Dijkstra, %i-way', (moves) => {
    const finder = finderOn(rowsOf(256), { moves });
    finder.grid.link(at(3, 250), at(250, 3));
    const unhelped = finder.findPath(at(60, 60), at(190, 190));
    const helped = finder.findPath(at(40, 200), at(200, 40));
    expect(unhelped.path).not.toContainEqual(at(250, 3));
    expect(helped.path).toContainEqual(at(250, 3));
    // Dijkstra's algorithm closes tens of thousands of cells for either.
    for (const { path, expanded } of [unhelped, helped]) expect(expanded).toBeLessThan(3 * path!.length);
  });

  test('a search heads for the seam when that is the short way round', () => {
    const { cost, expanded } = finderOn(rowsOf(256), {}, { wrap: 'xy' }).findPath(at(30, 30), at(226, 226));
    expect(cost).toBe(120);
    expect(expanded).toBeLessThan(3 * cost);
  });
});

test.each(['hex-odd-r', 'hex-even-q'] as const)(
  'a search on open %s heads straight for its goal',
  (layout) => {
    const { cost, expanded } = finderOn(openRows(128), {}, { layout }).findPath(at(5, 9), at(120, 100));
    expect(expanded).toBeLessThan(3 * cost);
  },
);

describe.each([4, 8] as const)('%i-way jump search', (moves) => {
  const [from, to] = [at(2, 100), at(250, 140)];
  function hall() {
    const finder = finderOn(openRows(256), { moves });
    finder.grid.fill({ x: 120, y: 40, width: 4, height: 170 }, '#');
    return finder;
  }

  test.each([
    ['a plain query', to, {}],
    ['within', to, { within: 3 }],
    ['closest on a wall', at(123, 140), { closest: true }],
    ['a few goals', [to, at(240, 9), at(200, 200)], {}],
    ['a few cells to avoid', to, { avoid: [at(60, 100), at(200, 141)] }],
  ])('serves %s', (_, goal, options) => {
    const { path, expanded } = hall().findPath(from, goal, options);
    expect(expanded).toBeLessThan(path!.length / 4);
  });

  test('comes back when the last patch of terrain goes', () => {
    const finder = hall();
    const before = finder.findPath(from, to);
    finder.grid.set(at(9, 9), '5');
    expect(finder.findPath(from, to).cost).toBeCloseTo(before.cost, 9);
    finder.grid.set(at(9, 9), '.');
    expect(finder.findPath(from, to)).toEqual(before);
  });
});

test('weight trades cost for fewer expansions', () => {
  const rows = openRows(100).map((row, y) => row.replaceAll('.', (_, x) => '2232'[(x * y + x) % 4]));
  const finder = finderOn(['.'.padEnd(100, '2'), ...rows]);
  const exact = finder.findPath(at(0, 0), at(99, 99));
  const quick = finder.findPath(at(0, 0), at(99, 99), { weight: 3 });
  expect(quick.expanded).toBeLessThan(exact.expanded / 4);
  expect(quick.cost).toBeLessThanOrEqual(3 * exact.cost);
});
