import { Packed } from '../lists.js';
import { repeat, type Work } from '../work.js';
import type { Hierarchy } from './hierarchy.js';
import { Ways } from './ways.js';

/** An entry holds its hub in so many low bits. The rest count to the node's first edge on the way there. */
export const HUB_BITS = 18;
const MOST_HUBS = 1 << HUB_BITS;
const LEAST_BYTES_AN_ENTRY = 8;
/** Labels are hardly ever this long on average. */
const MOST_ENTRIES_A_LABEL = 256;
/** In expansions, for each pair of hubs that a label might have. */
const WORK_A_PAIR = 1 / 24;

/** The labels of the nodes that are numbered below `count`, by end. */
export interface Labels {
  readonly byEnd: readonly Packed[];
  readonly count: number;
  readonly bytes: number;
}

/**
 * Labels the nodes from the top down, for as long as there is room (Abraham et al., 2012). A label lists hubs with
 * their distances, and any two joined nodes share a hub on a shortest path between them: the highest that lies on one.
 * So a node's hubs are itself, and those of its upward neighbours to which no higher hub gives as short a way.
 */
export function* labelTop({ edges }: Hierarchy, nodeCount: number, room: number): Work<Labels> {
  const most = Math.min(nodeCount, MOST_HUBS);
  const share = Math.min(room / edges.length, LEAST_BYTES_AN_ENTRY * MOST_ENTRIES_A_LABEL * most);
  const labels = edges.map(() => new Packed(most, share / LEAST_BYTES_AN_ENTRY + most, MOST_HUBS - 1));
  const ways = new Ways(most);
  let count = 0;
  const addLabel = (own: Packed, end: number): void => {
    const { firsts, targets, lengths } = edges[end];
    const opposite = labels.at(end - 1)!;
    ways.clear();
    for (let edge = firsts[count]; edge < firsts[count + 1]; edge++) {
      const next = targets[edge];
      ways.merge(own, own.firsts[next], own.firsts[next + 1], lengths[edge], edge - firsts[count]);
    }
    for (let at = 0; at < ways.size; at++) {
      const hub = ways.hubs[at];
      if (!isCovered(ways.lengths, opposite, hub))
        own.add(hub | (ways.origins[hub] << HUB_BITS), ways.lengths[hub]);
    }
    own.add(count, 0);
    own.firsts[count + 1] = own.size;
  };
  yield* repeat(
    () => count < most && labels.every(({ bytes }) => bytes < share),
    () => {
      labels.forEach(addLabel);
      count++;
      return WORK_A_PAIR * labels.length * ways.size ** 2;
    },
  );
  const bytes = labels.reduce((sum, side) => sum + side.trim().bytes, 0);
  return { byEnd: [labels[0], labels.at(-1)!], count, bytes };
}

/** Whether the way to a hub is no shorter than that by another in its label. Its own entry is the last. */
function isCovered(ways: Float64Array, { firsts, targets, lengths, mask }: Packed, hub: number): boolean {
  const length = ways[hub];
  const first = firsts[hub];
  let entry = firsts[hub + 1] - 2;
  while (entry >= first && ways[targets[entry] & mask] + lengths[entry] > length) entry--;
  return entry >= first;
}
