import { Grid, Pathfinder } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { DistanceField } from '../../src/field/distance-field.js';
import { costsTo, nameOf, priceOf, sameCell, sameCost } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  openRows,
  randomCell,
  randomEdit,
  ruledSetup,
  Twins,
} from '../support/index.js';

describe('field', () => {
  test('agrees with the oracle and with findPath, through edits and new targets', () => {
    forSeeds(300, (random) => {
      const twins = new Twins(ruledSetup(random));
      const { finder, mover, world } = twins;
      const someCells = () => random.list(0, 3, () => randomCell(random, world));
      let targets = someCells();
      const field = finder.field(targets);
      for (let round = 0; round < 4; round++) {
        const costs = costsTo(mover, targets);
        for (const cell of random.list(6, 6, () => randomCell(random, world))) {
          const path = field.pathFrom(cell);
          expect(sameCost(field.costFrom(cell), costs(cell))).toBe(true);
          expect(sameCost(finder.findPath(cell, targets).cost, costs(cell))).toBe(true);
          expect(sameCost(path ? priceOf(mover, path) : Infinity, costs(cell))).toBe(true);
          expect(field.next(cell)).toEqual(path?.[1] ?? null);
          expect(path?.[0] ?? cell).toEqual(cell);
          expect(path === null || costs(path.at(-1)!) === 0).toBe(true);
        }
        if (random.chance(0.5)) field.retarget((targets = someCells()));
        random.list(0, 3, () => twins.apply(randomEdit(random, world)));
      }
    });
  });

  test('is exact with costs of very different sizes', () => {
    forSeeds(60, (random) => {
      const sizes = [1e-9, 0.001, 1, 700, 3000, 1e9, 1e20, 1e200];
      const costs = { a: random.pick(sizes), b: random.pick(sizes), c: random.pick(sizes) };
      const rows = openRows(14).map((row) => row.replaceAll('.', () => random.pick('aaabbc#')));
      const { finder, mover, world } = new Twins({
        rows,
        grid: { costs },
        mover: { moves: random.pick([4, 8]) },
      });
      const target = randomCell(random, world);
      const field = finder.field(target);
      const expected = costsTo(mover, [target]);
      for (const cell of random.list(20, 20, () => randomCell(random, world))) {
        const path = field.pathFrom(cell);
        expect(sameCost(field.costFrom(cell), expected(cell))).toBe(true);
        expect(sameCost(path ? priceOf(mover, path) : Infinity, expected(cell))).toBe(true);
        expect(path?.at(-1) ?? target).toEqual(target);
      }
    });
  });

  test('is exact far beyond its first buckets, and after very many new targets', () => {
    const field = finderOn(openRows(3000, 2), { moves: 8, diagonalCost: 1.5 }).field(at(0, 0));
    expect(field.costFrom(at(2999, 1))).toBe(2999.5);
    for (let round = 0; round < 70_000; round++) {
      field.retarget(at(round % 5, 0));
      if (field.costFrom(at(5, 0)) !== 5 - (round % 5)) expect.fail(`Wrong in round ${round}.`);
    }
    expect(field.costFrom(at(2999, 0))).toBe(2995);
  });

  test('spreads only as far as it is asked', () => {
    const field = new DistanceField(new Pathfinder(Grid.fromArray(new Uint8Array(512 * 512), 512)).graph);
    field.restart([256 * 512 + 256]);
    field.reach(256 * 512 + 266, Infinity);
    expect(field.costs.filter((cost) => cost > 0).length).toBeLessThan(300);
  });

  test('keeps its targets when given bad ones', () => {
    const field = finderOn(['....']).field(at(0, 0));
    expect(() => field.retarget([at(1, 0), at(9, 0)])).toThrow(/targets\[1\] \(9, 0\) is outside/);
    expect(() => field.next(at(0.5, 0))).toThrow(/cell\.x must be a whole number/);
    expect(field.costFrom(at(3, 0))).toBe(3);
  });
});

describe('flee', () => {
  test('passes a dead end for a way out', () => {
    const rows = ['.......#############', '###.################', '###.................'];
    const path = finderOn(rows).field(at(0, 0)).flee().pathFrom(at(4, 0));
    expect(path?.at(-1)).toEqual(at(19, 2));
  });

  test('never leads through the threat', () => {
    const away = finderOn(['.'.repeat(60)])
      .field(at(2, 0))
      .flee();
    expect(away.pathFrom(at(1, 0))).toEqual([at(1, 0), at(0, 0)]);
    expect(away.next(at(2, 0))).toEqual(at(3, 0));
  });

  test('gives legal paths that end further off, through edits and new targets', () => {
    forSeeds(200, (random) => {
      const twins = new Twins(ruledSetup(random));
      const { finder, mover, world } = twins;
      const field = finder.field([]);
      const away = field.flee();
      for (let round = 0; round < 3; round++) {
        const targets = random.list(1, 2, () => randomCell(random, world));
        random.pick([field, away]).retarget(targets);
        const costs = costsTo(mover, targets);
        for (const cell of random.list(6, 6, () => randomCell(random, world))) {
          const path = away.pathFrom(cell);
          expect(away.next(cell)).toEqual(path?.[1] ?? null);
          expect(sameCost(away.costFrom(cell), path ? priceOf(mover, path) : Infinity)).toBe(true);
          if (mover.bodyCost(cell) === Infinity) continue;
          expect(path === null, nameOf(cell)).toBe(costs(cell) === Infinity);
          if (!path || path.length === 1) continue;
          expect(costs(path.at(-1)!)).toBeGreaterThan(costs(cell));
          expect(path.slice(1).some((step) => targets.some((target) => sameCell(step, target)))).toBe(false);
        }
        twins.apply(randomEdit(random, world));
      }
    });
  });
});

test.each([0.1, 0.3, 1.37])('a field crosses ground costing %d, whose sums round down', (cost) => {
  const finder = finderOn(['.'.repeat(400)], {}, { costs: { '.': cost } });
  // The second field finds the steps of every cell already worked out.
  for (let round = 0; round < 2; round++)
    expect(finder.field(at(0, 0)).costFrom(at(399, 0))).toBeCloseTo(399 * cost);
});
