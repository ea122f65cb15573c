import { expect, test } from 'vitest';
import { cellsAlong, movesBetween, nameOf, nearestCopies } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  print,
  randomCell,
  randomEdit,
  randomOpenCell,
  randomSetup,
  Twins,
} from '../support/index.js';

/** Asks about some pairs of cells in many worlds, with an edit after each. */
function forPairs(check) {
  forSeeds(300, (random) => {
    const twins = new Twins(randomSetup(random));
    for (let asked = 0; asked < 8; asked++) {
      const [a, b] = [randomOpenCell(random, twins.mover), randomCell(random, twins.world)];
      check(twins, a, b, print({ a, b, setup: twins.setup }));
      twins.apply(randomEdit(random, twins.world));
    }
  });
}

test('line is clear just when lineOfSight is, and is the same both ways', () => {
  forPairs(({ finder, mover }, a, b, question) => {
    const line = finder.line(a, b);
    expect([line[0], line.at(-1)], question).toEqual([a, b]);
    expect(finder.line(b, a).reverse(), question).toEqual(line);
    expect(finder.lineOfSight(a, b), question).toBe(mover.sees(a, b));
    expect(!line.slice(1, -1).some((cell) => mover.isOpaque(cell)), question).toBe(mover.sees(a, b));
  });
});

test('line lists, in order, each cell that is cut and one of each pair that it must choose between', () => {
  forPairs(({ finder, mover, world }, a, b, question) => {
    const between = finder.line(a, b).slice(1, -1).map(nameOf);
    const fits = (copy) => {
      const groups = cellsAlong(world, a, copy)
        .map((group) => group.map(({ x, y }) => world.cellAt(x, y)))
        .filter((group) => world.isHex || group.length === 1 || group.every((cell) => mover.isOpaque(cell)));
      const holds = (group, place) => group.some((cell) => cell && nameOf(cell) === between[place]);
      return groups.length === between.length && groups.every(holds);
    };
    expect(nearestCopies(world, a, b).some(fits), question).toBe(true);
  });
});

test('line from a cell to itself is that cell', () => {
  expect(finderOn(['#']).line(at(0, 0), at(0, 0))).toEqual([at(0, 0)]);
});

test('distance is the least `within` at which the mover has arrived', () => {
  forPairs(({ finder, mover, world }, a, b, question) => {
    const body = mover.bodyAt(a).filter(Boolean);
    const moves = Math.min(...body.map((cell) => movesBetween(world, cell, b, mover.options.moves)));
    expect(finder.distance(a, b), question).toBe(moves);
  });
});

test('neighbors lists each cell that one move reaches, once', () => {
  forPairs(({ finder, mover }, a, _, question) => {
    const reached = new Set<string>(mover.stepsFrom(a).map(({ to }) => nameOf(to)));
    expect(finder.neighbors(a).map(nameOf).sort(), question).toEqual([...reached].sort());
  });
});
