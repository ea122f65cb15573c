import { Grid, Pathfinder } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { centerOf } from '../lines/shapes.js';
import { cellsAlong, gapBetween, nameOf, nearestCopies, sameCell } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  openRows,
  print,
  randomCell,
  randomEdit,
  randomSetup,
  Twins,
} from '../support/index.js';

const LAYOUTS = ['square', 'hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'] as const;
const AROUND = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => at(x, y)));
const namesOf = (cells) => cells.map(nameOf).sort();

/** The rule as the manual words it, asked of each cell in turn. */
function cellsInView({ world, mover }, from, radius) {
  const apart = (a, b) => {
    const [p, q] = [centerOf(world.layout, a), centerOf(world.layout, b)];
    return Math.hypot(p.x - q.x, p.y - q.y);
  };
  const isOpaque = ({ x, y }) => mover.isOpaque(world.cellAt(x, y));
  const isSeenClear = (place) =>
    sameCell(place, from) ||
    (!isOpaque(place) &&
      nearestCopies(world, from, world.cellAt(place.x, place.y)).some((copy) => sameCell(copy, place)) &&
      cellsAlong(world, from, place).every((group) => !group.every(isOpaque)));
  const isOnViewersSide = (wall, step) =>
    world.isHex
      ? Math.abs(apart(wall, at(wall.x + step.x, wall.y + step.y)) - 1) < 1e-9 &&
        apart(from, at(wall.x + step.x, wall.y + step.y)) < apart(from, wall) - 1e-9
      : ['x', 'y'].every((axis) => step[axis] === 0 || step[axis] === Math.sign(from[axis] - wall[axis]));
  const isLit = (wall) =>
    AROUND.some((step) => isOnViewersSide(wall, step) && isSeenClear(at(wall.x + step.x, wall.y + step.y)));
  return world
    .cells()
    .filter((cell) => Math.sqrt(gapBetween(world, from, cell) / 12) <= radius)
    .filter((cell) =>
      isOpaque(cell) && !sameCell(cell, from)
        ? nearestCopies(world, from, cell).some(isLit)
        : mover.sees(from, cell),
    );
}

describe('fieldOfView', () => {
  test('follows the rule of sight, for any world and mover, through edits', () => {
    forSeeds(300, (random) => {
      const twins = new Twins(randomSetup(random, random.pick([6, 12, 20])));
      for (let asked = 0; asked < 3; asked++) {
        const from = randomCell(random, twins.world);
        const radius = random.pick([0, 1, Math.SQRT2, Math.sqrt(13), 2.5, 5, 9, Infinity, Infinity]);
        const view = twins.finder.fieldOfView(from, radius);
        const expected = namesOf(cellsInView(twins, from, radius));
        const question = print({ from, radius, setup: twins.setup });
        expect(namesOf(view.cells), question).toEqual(expected);
        expect(view.cells[0]).toEqual(from);
        twins.apply(randomEdit(random, twins.world));
        expect(namesOf(twins.world.cells().filter(view.has)), question).toEqual(expected);
      }
    });
  });

  test.each(LAYOUTS)('agrees with lineOfSight far away among pillars, on %s', (layout) => {
    forSeeds(6, (random) => {
      const rows = openRows(121).map((row) => row.replaceAll('.', () => (random.chance(0.015) ? '#' : '.')));
      const finder = finderOn(rows, {}, { layout });
      const from = at(random.between(0, 120), random.between(0, 120));
      const view = finder.fieldOfView(from, Infinity);
      const floor = rows.flatMap((row, y) =>
        row.split('').flatMap((tile, x) => (tile === '.' ? [at(x, y)] : [])),
      );
      expect(floor.filter((cell) => view.has(cell) !== finder.lineOfSight(from, cell))).toEqual([]);
    });
  });

  test.each(LAYOUTS)("shows all of an empty room's walls and nothing behind them, on %s", (layout) => {
    const isInside = ({ x, y }) => x >= 2 && x < 14 && y >= 2 && y < 10;
    const cells = openRows(16, 12).map((row, y) => row.split('').map((_, x) => at(x, y)));
    const finder = finderOn(
      cells.map((row) => row.map((cell) => (isInside(cell) ? '.' : '#')).join('')),
      layout === 'square' ? { moves: 8 } : {},
      { layout },
    );
    const floor = cells.flat().filter(isInside);
    const room = cells.flat().filter((cell) => floor.some((other) => finder.distance(cell, other) <= 1));
    if (layout === 'square') expect(room.length - floor.length).toBe(44);
    for (const from of floor) expect(namesOf(finder.fieldOfView(from, 30).cells)).toEqual(namesOf(room));
  });

  test('has() does not mind what the game does with cells', () => {
    const view = finderOn(['..#.']).fieldOfView(at(0, 0), 9);
    view.cells.shift();
    view.cells[0].x = 3;
    expect([0, 1, 2, 3].map((x) => view.has(at(x, 0)))).toEqual([true, true, true, false]);
  });

  test('refuses a bad radius or cell', () => {
    const finder = finderOn(['...']);
    for (const radius of [-1, NaN]) expect(() => finder.fieldOfView(at(0, 0), radius)).toThrow(RangeError);
    expect(() => finder.fieldOfView(at(0, 0), undefined)).toThrow(/radius must be/);
    expect(() => finder.fieldOfView(at(3, 0), 1)).toThrow(/from \(3, 0\) is outside/);
    expect(() => finder.fieldOfView(at(0, 0), 1).has(at(0.5, 0))).toThrow(/Math.floor/);
  });
});

describe('opaque', () => {
  const costs = { '~': Infinity, '*': 1 };

  test('lets water block feet and not eyes, and smoke the reverse', () => {
    const finder = finderOn(['.~.*.#.'], { opaque: { '~': false, '*': true } }, { costs });
    const sees = (from, to) => finder.lineOfSight(at(from, 0), at(to, 0));
    expect([sees(0, 2), sees(2, 4), sees(4, 6)]).toEqual([true, false, false]);
    expect(finder.fieldOfView(at(0, 0), 9).cells.map(({ x }) => x)).toEqual([0, 1, 2, 3]);
  });

  test('follows an edit that changes no cost, and more edits than the log holds', () => {
    const finder = finderOn(openRows(60), { opaque: { '*': true } }, { costs });
    const sees = () => finder.lineOfSight(at(0, 0), at(4, 0));
    expect(sees()).toBe(true);
    finder.grid.set(at(2, 0), '*');
    expect(sees()).toBe(false);
    finder.grid.set(at(2, 0), '.');
    finder.grid.fill({ x: 0, y: 1, width: 60, height: 59 }, '*');
    expect(sees()).toBe(true);
  });

  test('is not shared by movers that walk alike', () => {
    const grid = Grid.fromText('.#.');
    const movers = [{ opaque: { '#': false } }, {}].map((options) => new Pathfinder(grid, options));
    expect(movers.map((finder) => finder.lineOfSight(at(0, 0), at(2, 0)))).toEqual([true, false]);
  });

  test('is asked once for each tile, even on a heightmap with more tiles than the palette lists', () => {
    const heights = openRows(100).map((row, y) => row.split('').map((_, x) => 100 * y + x));
    const asked = [];
    const opaque = (height) => asked.push(height) > 0 && height === 9950;
    const finder = new Pathfinder(Grid.fromRows(heights, { costs: () => 1 }), { opaque });
    for (let again = 0; again < 2; again++) {
      const view = finder.fieldOfView(at(0, 99), Infinity);
      expect([50, 51].map((x) => view.has(at(x, 99)))).toEqual([true, false]);
    }
    expect(asked.length).toBe(new Set(asked).size);
    finder.grid.set(at(50, 99), 0.5);
    expect(finder.lineOfSight(at(0, 99), at(99, 99))).toBe(true);
  });

  test('may throw, or look for itself, and leaves sight right', () => {
    const rows = ['#####', '#..2#', '#.3.#', '#####'];
    let fails = true;
    const finder = finderOn(rows, {
      opaque: (tile) => {
        if (tile === '3' && fails) throw new Error('Not yet.');
        if (tile === '3') finder.fieldOfView(at(1, 1), 1);
        return tile === '#';
      },
    });
    expect(() => finder.fieldOfView(at(1, 1), 9)).toThrow('Not yet.');
    fails = false;
    expect(finder.fieldOfView(at(1, 1), 9).cells).toEqual(finderOn(rows).fieldOfView(at(1, 1), 9).cells);
  });

  test.each([true, ['#'], new Set('#'), new Map(), null, { '#': 1 }])('refuses %o', (opaque) => {
    expect(() => finderOn(['.'], { opaque })).toThrow(/^opaque/);
  });

  test('names the tile for which a function gives no boolean', () => {
    const finder = finderOn(['...'], { opaque: () => undefined });
    expect(() => finder.lineOfSight(at(0, 0), at(2, 0))).toThrow(/tile "\." must be true or false/);
  });
});
