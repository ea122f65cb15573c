import { Chase } from 'gridchase';
import { expect, test } from 'vitest';
import { at, finderOn, forSeeds, openRows, print } from '../support/index.js';

const MOVERS = [{}, { moves: 8 }, { moves: 8, diagonalCost: 1 }, { moves: 8, diagonalCost: 2 }] as const;

test.each(['few-turns', 'line'] as const)(
  'a lone monster on open ground walks the path of findPath: %s',
  (shape) => {
    forSeeds(100, (random) => {
      const layout = random.pick(['square', 'square', 'square', 'hex-odd-r', 'hex-even-q']);
      const mover = { shape, ...(layout === 'square' && random.pick(MOVERS)) };
      const finder = finderOn(openRows(60), mover, { layout });
      const [from, to] = random.list(2, 2, () => at(random.between(18, 41), random.between(18, 41)));
      const stopAt = random.pick([0, 1]);
      const path = finder.findPath(from, to).path.slice(0, -stopAt || undefined);
      const chase = new Chase(finder);
      const monster = chase.add(from, { stopAt });
      const walked = [from];
      for (let step = 0; step < 200 && walked.length < path.length; step++) {
        chase.step(to);
        const { x, y } = monster;
        if (x !== walked.at(-1).x || y !== walked.at(-1).y) walked.push({ x, y });
      }
      if (path.length > 0) expect(walked, print({ layout, mover, from, to })).toEqual(path);
    });
  },
);

test('one that may enter its target does so by a diagonal that costs as much as two sides', () => {
  const chase = new Chase(finderOn(openRows(3), { moves: 8, diagonalCost: 2 }));
  const monster = chase.add(at(0, 0), { stopAt: 0 });
  chase.step(at(1, 1));
  expect([monster.x, monster.y]).toEqual([1, 1]);
});
