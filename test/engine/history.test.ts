// Caches that an edit could leave behind, and that would then make a path depend on the past.
import { expect, test } from 'vitest';
import { Grid, Pathfinder } from 'gridchase';
import { at, forSeeds } from '../support/index.js';

const SIDE = 40;
const cells = Array.from({ length: SIDE * SIDE }, (_, index) => at(index % SIDE, Math.floor(index / SIDE)));

/** Scattered walls, where stepping and jumping break ties differently. The top-left corner is clear. */
function clutter(random, share, options = {}) {
  const tiles = cells.map(({ x, y }) => Number(x + y > 6 && random.chance(share)));
  return Grid.fromArray(tiles, SIDE, options);
}

function expectSamePaths(random, used, fresh) {
  const [from, to] = [at(0, 0), random.pick(cells)];
  const ask = (finder) => finder.findPath(from, to, { closest: true }).path;
  expect(ask(used)).toEqual(ask(fresh));
}

test('a cheap tile laid under an endless penalty is noticed', () => {
  forSeeds(20, (random) => {
    const grid = clutter(random, 0.2, { costs: { 2: 0.3 } });
    const [used, fresh] = [new Pathfinder(grid, { moves: 8 }), new Pathfinder(grid, { moves: 8 })];
    for (const finder of [used, fresh]) finder.setPenalty(at(1, 1), Infinity);
    used.findPath(at(0, 0), at(2, 2));
    grid.set(at(1, 1), 2);
    expectSamePaths(random, used, fresh);
  });
});

test('hundreds of different penalties, once cleared, leave no trace', () => {
  forSeeds(10, (random) => {
    const finder = new Pathfinder(clutter(random, 0.2), { moves: 8 });
    cells.forEach((cell, index) => finder.setPenalty(cell, index + 1));
    for (const cell of [...cells.slice(800), ...cells]) finder.setPenalty(cell, 0);
    expectSamePaths(random, finder, new Pathfinder(finder.grid, { moves: 8 }));
  });
});

test('the order in which many links were made changes no path', () => {
  forSeeds(30, (random) => {
    const [walls, moves] = [clutter(random, random.pick([0.03, 0.25])).save(), random.pick([4, 8])];
    const links = random.list(20, 80, () => [random.pick(cells), random.pick(cells)]);
    const [first, second] = [links, links.toReversed()].map((order) => {
      const finder = new Pathfinder(Grid.fromSaved(walls), { moves });
      for (const [from, to] of order) {
        finder.grid.link(from, to, { cost: 1 });
        finder.findPath(from, at(0, 0));
      }
      return finder;
    });
    // Links tie most often for a search that starts at one.
    for (const [from] of [...links, ...links, ...links]) {
      const to = random.pick(cells);
      expect(first.findPath(from, to).path).toEqual(second.findPath(from, to).path);
    }
  });
});
