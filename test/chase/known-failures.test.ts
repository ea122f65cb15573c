// Faults that are not fixed yet. Each test states the right outcome, and goes red once it is met.
import { expect, test } from 'vitest';
import { at } from '../support/index.js';
import { Referee } from './referee.js';

test.fails('a horde with ogres gets through a door of two cells', () => {
  const referee = Referee.on([
    '###############',
    '#......#......#',
    '#.............#',
    '#.............#',
    '#......#......#',
    '#......#......#',
    '#......#......#',
    '###############',
  ]);
  const ogre = { size: 2 };
  for (const cell of [at(5, 1), at(5, 3)]) referee.add(cell, {}, ogre);
  for (const cell of [at(4, 1), at(4, 2), at(4, 3), at(4, 4), at(5, 5), at(6, 5)]) referee.add(cell);
  referee.settle(at(13, 1));
  expect(referee.chase.monsters.filter(({ x }) => x <= 7)).toHaveLength(0);
});
