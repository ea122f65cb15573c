import type { Report, Settings } from '../support/case.js';
import { generateMap } from '../support/generate.js';
import { type BenchMap, evenlySpaced } from '../support/map.js';
import { timeEach, type Timing } from '../support/timing.js';
import { CALLS } from './calls.js';
import { briefly, type Feature, halves, sizesOf } from './feature.js';
import { Scene } from './scene.js';
import { SEARCHES } from './searches.js';

/** The time of every feature on a small and a large map of rooms. */
export function features(settings: Settings): Report {
  const [smallSize, largeSize] = sizesOf(settings);
  const small = generateMap('rooms', smallSize, settings.quick ? 10 : 400);
  const large = generateMap('rooms', largeSize, settings.quick ? 10 : 20);
  const rows = [...SEARCHES, ...CALLS].map((feature) => {
    const timings = [small, large].map((map) => timeFeature(feature, map, briefly(settings)));
    return [feature.name, ...timings.flatMap(({ mean, slowest }) => [mean, slowest])];
  });
  const columns = {
    Feature: 'text',
    [`${smallSize} x ${smallSize}`]: 'time',
    [`Slowest 1%, ${smallSize}`]: 'time',
    [`${largeSize} x ${largeSize}`]: 'time',
    [`Slowest 1%, ${largeSize}`]: 'time',
  } as const;
  const notes = [
    `Generated rooms, with ${small.queries.length / 2} queries on the small map and ${large.queries.length / 2} on ` +
      'the large one. Moves are 4-way unless the feature needs diagonals.',
  ];
  return { tables: [{ title: 'Features', columns, rows, notes }], scores: [] };
}

function timeFeature(feature: Feature, map: BenchMap, settings: Settings): Timing {
  const scene = new Scene(map, feature);
  const queries = map.queries.filter(({ from, to }) => scene.fits(from) && scene.fits(to));
  const [trials, others] = halves(queries.map((query) => feature.trial(scene, query)));
  try {
    for (const { check } of evenlySpaced(trials, 2)) check();
  } catch (cause) {
    throw new Error(`${feature.name} failed on ${map.name}.`, { cause });
  }
  return timeEach(trials, ({ run }) => run(), settings, undefined, others);
}
