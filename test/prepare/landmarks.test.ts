import { expect, test } from 'vitest';
import { Sharpened } from '../../src/search/heuristics.js';
import { Goal } from '../../src/search/goal.js';
import type { Request } from '../../src/search/solver.js';
import { costsTo } from '../oracle/index.js';
import {
  ALL_EDITS,
  at,
  finderOn,
  forSeeds,
  randomEdit,
  randomOpenCell,
  randomSetup,
  Twins,
  SHARE,
} from '../support/index.js';

test('the bound is never too high from any cell, in any world and after any edits', () => {
  const sharpened = { fresh: 0, edited: 0 };
  forSeeds(60, (random) => {
    const twins = new Twins(randomSetup(random, 14));
    const { finder, mover, world } = twins;
    finder.prepare();
    for (let round = 0; round < 4; round++) {
      const graph = finder.graph.sync();
      const indexOf = (cell) => graph.geometry.indexOf(cell, 'cell');
      const goals = random.list(1, 2, () => randomOpenCell(random, mover));
      const start = indexOf(randomOpenCell(random, mover));
      const request = { graph, start, goal: new Goal(graph, { cells: goals.map(indexOf) }) } as Request;
      const bound = finder.planner.preparation!.sharpen({ estimate: () => 0 }, request);
      if (bound instanceof Sharpened) sharpened[round === 0 ? 'fresh' : 'edited']++;
      const costFrom = costsTo(mover, goals);
      const isTooHigh = (cell) =>
        graph.isOpen(indexOf(cell)) && !(bound.estimate(indexOf(cell)) <= costFrom(cell) * (1 + 1e-12));
      expect(world.cells().filter(isTooHigh)).toEqual([]);
      twins.apply(randomEdit(random, world, random.pick([['set'], ALL_EDITS])));
    }
  });
  expect(sharpened.fresh).toBeGreaterThan(45 * SHARE);
  expect(sharpened.edited).toBeGreaterThan(100 * SHARE);
});

test.each([4, 8] as const)(
  'they spare most of a %d-way search on terrain, and still do once a door opens',
  (moves) => {
    const rows = Array.from({ length: 60 }, (_, y) =>
      y === 30 ? '3'.repeat(20) + '#' + '3'.repeat(39) : '23'.repeat(30),
    );
    rows[0] = '.' + rows[0].slice(1);
    const [finder, plain] = [finderOn(rows, { moves }), finderOn(rows, { moves })];
    finder.prepare();
    for (const tile of ['#', '3']) {
      const [ours, theirs] = [finder, plain].map((each) => {
        each.grid.set(at(20, 30), tile);
        return each.findPath(at(10, 5), at(40, 55));
      });
      expect(ours.cost).toBeCloseTo(theirs.cost);
      expect(ours.expanded).toBeLessThan(theirs.expanded / 3);
    }
  },
);
