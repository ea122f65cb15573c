import { type Random, randomSetup, Twins } from '../support/index.js';

/** Any world and mover, and often one whose sight is not blocked just by its walls. */
export function randomTwins(random: Random, longestSide = 12) {
  const setup = randomSetup(random, longestSide);
  const opaque = random.pick([
    undefined,
    { w: false, 2: true },
    { '#': false, r: true },
    (tile) => tile === '#',
  ]);
  return new Twins({ ...setup, mover: { ...setup.mover, opaque } });
}
