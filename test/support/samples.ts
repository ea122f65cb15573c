import fc from 'fast-check';
import { forSeedsAsync, type Seeds } from './seeds.js';

/** Checks a fast-check property on one sample for each seed, so that it is replayed and deepened like any other. */
export function forSamples<T>(seeds: number | Seeds, property: fc.IAsyncProperty<T>) {
  return forSeedsAsync(seeds, (random) =>
    fc.assert(property, { seed: random.between(0, 2 ** 31 - 1), numRuns: 1, includeErrorInReport: true }),
  );
}
