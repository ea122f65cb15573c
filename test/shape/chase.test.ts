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
      const path = finder.findPath(from, to).path.slice(0, -1);
      const chase = new Chase(finder);
      const monster = chase.add(from);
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
