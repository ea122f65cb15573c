import { expect, test } from 'vitest';
import { nearestCopies, sameCell } from '../oracle/index.js';
import { at, finderOn, forSeeds, print, randomCell, randomSetup, Twins } from '../support/index.js';
import { centerOf, outlineOf, overlap, passesBetween, sharedCorners } from './shapes.js';

function isClear({ world, mover }: Twins, from, to) {
  const { layout } = world;
  const line = [centerOf(layout, from), centerOf(layout, to)];
  const walls = [];
  for (let y = Math.min(from.y, to.y) - 1; y <= Math.max(from.y, to.y) + 1; y++) {
    for (let x = Math.min(from.x, to.x) - 1; x <= Math.max(from.x, to.x) + 1; x++) {
      if (sameCell({ x, y }, from) || sameCell({ x, y }, to)) continue;
      if (!mover.isOpaque(world.cellAt(x, y))) continue;
      walls.push({ center: centerOf(layout, { x, y }), outline: outlineOf(layout, { x, y }) });
    }
  }
  const pinch = (a, b) =>
    passesBetween(line[0], line[1], [a.center, b.center], sharedCorners(a.outline, b.outline));
  return !walls.some((wall) => overlap(line, wall.outline) || walls.some((other) => pinch(wall, other)));
}

test('lineOfSight is blocked by a wall that it cuts, or by two that it passes between', () => {
  const tally = [0, 0];
  forSeeds(300, (random) => {
    const twins = new Twins(randomSetup(random, 10));
    for (let asked = 0; asked < 12; asked++) {
      const [a, b] = [randomCell(random, twins.world), randomCell(random, twins.world)];
      const seen = nearestCopies(twins.world, a, b).some((copy) => isClear(twins, a, copy));
      tally[Number(seen)]++;
      if (twins.finder.lineOfSight(a, b) === seen && twins.finder.lineOfSight(b, a) === seen) continue;
      expect.fail(`It should be ${seen} both ways: ${print({ a, b, setup: twins.setup })}`);
    }
  });
  expect(Math.min(...tally)).toBeGreaterThan(Math.max(...tally) / 10);
});

test('lineOfSight runs along the edge of one hex, but not between two', () => {
  const sees = (middle) =>
    finderOn(['...', middle, '...'], {}, { layout: 'hex-odd-r' }).lineOfSight(at(1, 0), at(1, 2));
  expect(['#..', '.#.', '##.'].map(sees)).toEqual([true, true, false]);
});

test('lineOfSight takes the short way round, and either way from exactly opposite', () => {
  const sees = (row, x) => finderOn([row], {}, { wrap: 'x' }).lineOfSight(at(0, 0), at(x, 0));
  expect([sees('.#....', 4), sees('.....#', 4)]).toEqual([true, false]);
  expect([sees('.#....', 3), sees('.....#', 3), sees('.#...#', 3)]).toEqual([true, true, false]);
});
