import { expect, test } from 'vitest';
import { costsFrom, faultInPath, sameCost } from '../oracle/index.js';
import { forSeeds, randomOpenCell, randomRows, Twins } from '../support/index.js';

test('long paths over terrain are cheapest, and the same when sliced', () => {
  forSeeds(25, (random) => {
    const mud = random.pick([0.006, 0.3]);
    const rows = randomRows(random, 160, 14).map((row) =>
      row.replace(/\./g, () => (random.chance(mud) ? random.pick(['2', '9']) : '.')),
    );
    const { finder, mover } = new Twins({ rows, grid: {}, mover: { moves: random.pick([4, 8] as const) } });
    const from = randomOpenCell(random, mover);
    const costTo = costsFrom(mover, from);
    // With the regions known, a goal that is cut off takes the same work either way.
    finder.canReach(from, []);
    for (let asked = 0; asked < 10; asked++) {
      const to = randomOpenCell(random, mover);
      const result = finder.findPath(from, to);
      expect(faultInPath(result, mover, { from, to })).toBeFalsy();
      expect(sameCost(result.cost, costTo(to))).toBe(true);

      const search = finder.search(from, to);
      let sliced;
      while (!sliced) sliced = search.advance(31);
      expect(sliced).toEqual(result);
    }
  });
});
