import { randomQueries } from './generate.js';
import type { BenchMap, Query } from './map.js';
import { type Effort, timeEach, type Timing } from './timing.js';

const OTHER_QUERIES = 1000;
const othersByTiles = new WeakMap<Uint8Array, Query[]>();

/** Queries that are never timed, between random cells of a map. */
export function otherQueries(map: BenchMap): Query[] {
  const others = othersByTiles.get(map.tiles) ?? randomQueries(map, OTHER_QUERIES);
  othersByTiles.set(map.tiles, others);
  return others;
}

/** Times a map's queries, with others between the passes. Slow work gets a single pass. */
export function timeFresh(
  map: BenchMap,
  solve: (query: Query) => unknown,
  effort: Effort,
  before?: () => void,
): Timing {
  return timeEach(map.queries, solve, { ...effort, passes: 1 }, before, otherQueries(map));
}
