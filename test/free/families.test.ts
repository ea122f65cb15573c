import { expect, test } from 'vitest';
import { forSeeds } from '../support/index.js';
import { FAMILIES, sceneOf } from './families.js';
import { play } from './referee.js';

const SEEDS = {
  'mixed in a cave': { regressions: [37761001] },
  'a line that holds a pass': { regressions: [537662730] },
  'a cup of immovable bodies or of another team': { regressions: [537662736] },
};

test.each(Object.keys(FAMILIES))('bodies get there, say so truly, and come to rest: %s', (name) => {
  let moves = 0;
  let shivers = 0;
  forSeeds({ count: 2, ...SEEDS[name] }, (random) => {
    const { faults, counts } = play(sceneOf(name, random));
    expect(faults).toEqual([]);
    moves += counts.moves;
    shivers += counts.shivers;
  });
  expect(shivers / moves).toBeLessThan(0.03);
});
