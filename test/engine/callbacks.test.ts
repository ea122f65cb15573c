import { Pathfinder } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { costsFrom, nameOf, solve } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  openRows,
  randomQuery,
  randomStepPenalty,
  ruledQuery,
  ruledSetup,
  Twins,
} from '../support/index.js';

const [FROM, TO] = [at(0, 0), at(5, 5)];

/** Every call that asks a mover's rule about steps. */
const CALLS = {
  findPath: (finder) => () => finder.findPath(FROM, TO).cost,
  search:
    (finder, search = finder.search(FROM, TO)) =>
    () =>
      search.advance(Infinity).cost,
  field:
    (finder, field = finder.field(TO)) =>
    () =>
      field.costFrom(FROM),
  flee:
    (finder, away = finder.field(FROM).flee()) =>
    () =>
      away.costFrom(at(0, 1)) + 1,
  range:
    (finder, range = finder.range(FROM, 20)) =>
    () =>
      range.costTo(TO),
  canReach: (finder) => () => Number(finder.canReach(FROM, TO)) * 10,
};

describe.each(Object.entries(CALLS))('a stepPenalty inside %s', (_, callOn) => {
  test.each([-1, NaN, undefined, '1', new Error('Mine.')])(
    'that gives %o leaves everything usable',
    (fault) => {
      let untilFault = Infinity;
      const stepPenalty = () => {
        if (--untilFault !== 0) return 0;
        if (fault instanceof Error) throw fault;
        return fault as number;
      };
      const finder = finderOn(openRows(6), { stepPenalty });
      const call = callOn(finder);
      finder.refresh();
      untilFault = 9;
      expect(call).toThrow(/Mine|stepPenalty/);
      expect(call()).toBe(10);
    },
  );
});

test('callbacks may start searches of their own, on the same mover', () => {
  forSeeds(60, (random) => {
    const twins = new Twins(ruledSetup(random, 8));
    const inner = ruledQuery(random, twins.mover);
    const askInner = () => twins.finder.findPath(inner.from, inner.to, inner.options).path;
    const expected = askInner();
    const alsoAsking = (callback) => (a, b) => (expect(askInner()).toEqual(expected), callback(a, b));
    const { from, to, options } = randomQuery(random, twins.mover);
    const stepPenalty = randomStepPenalty(random);
    const isGoal = ({ x, y }) => (x + 3 * y) % 7 === 0;
    twins.judge(twins.finder.findPath(from, to, { ...options, stepPenalty: alsoAsking(stepPenalty) }), {
      from,
      to,
      options: { ...options, stepPenalty },
    });
    twins.judge(twins.finder.findPath(from, alsoAsking(isGoal), { avoid: options!.avoid }), {
      from,
      to: isGoal,
      options: { avoid: options!.avoid },
    });
  });
});

test('a goal test that throws leaves everything usable', () => {
  const finder = finderOn(openRows(6));
  const failAtThree = ({ x }) => x === 3 && expect.fail('Mine.');
  expect(() => finder.findPath(FROM, failAtThree)).toThrow('Mine.');
  expect(finder.findPath(FROM, ({ x, y }) => x + y === 10).cost).toBe(10);
});

test('an edit from inside a search is an error, and the next search sees it', () => {
  const finder = finderOn(openRows(6));
  const stepPenalty = () => (finder.setPenalty(TO, 2), 0);
  expect(() => finder.findPath(FROM, TO, { stepPenalty })).toThrow(/changed during a search/);
  expect(finder.findPath(FROM, TO).cost).toBe(12);
});

test('refresh makes fields, ranges and searches under way ask the rule again', () => {
  let extra = 0;
  const finder = finderOn(openRows(6), { stepPenalty: () => extra });
  const calls = [CALLS.field, CALLS.range, CALLS.search].map((callOn) => callOn(finder));
  expect(calls.map((call) => call())).toEqual([10, 10, 10]);
  extra = 1;
  finder.refresh();
  expect(calls.map((call) => call())).toEqual([20, 20, 20]);
});

test('range and canReach obey avoid and stepPenalty', () => {
  forSeeds(150, (random) => {
    const { finder, mover, world } = new Twins(ruledSetup(random, 9));
    const { from, to, options: { avoid, stepPenalty } = {} } = ruledQuery(random, mover);
    const options = { avoid, stepPenalty };
    expect(finder.canReach(from, to, options)).toBe(solve(mover, { from, to, options }).status === 'found');
    const costTo = costsFrom(mover.avoiding(avoid ?? [], from, stepPenalty), from);
    const inRange = world.cells().filter((cell) => costTo(cell) <= 4.01);
    expect(finder.range(from, 4.01, options).cells.map(nameOf).sort()).toEqual(inRange.map(nameOf).sort());
  });
});

test('options that mean nothing to a call are refused by name', () => {
  const finder = finderOn(openRows(6));
  expect(() => finder.canReach(FROM, TO, { closest: true } as never)).toThrow(
    /canReach has no option "closest"/,
  );
  expect(() => finder.findPath(FROM, () => true, { closest: true })).toThrow(/closest needs cells/);
  expect(() => finder.findPath(FROM, () => true, { within: 2 })).toThrow(/within needs cells/);
  expect(() => new Pathfinder(finder.grid, { stepPenalty: 2 as never })).toThrow(
    /stepPenalty must be a function/,
  );
});
