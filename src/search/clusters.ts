import { type Box, boxOf } from '../graph/metric.js';
import type { Geometry } from '../grid/geometry.js';

const MOST_CLUSTERS = 16;

/** A cell, and the placements of a body that cover it. */
interface Member {
  readonly cell: number;
  readonly box: Box;
}

/** Some cells that lie close together, and the smallest box round theirs. */
export interface Cluster {
  readonly box: Box;
  readonly members: readonly Member[];
}

/** Some cells in a few boxes, so that a thousand cost a search little more than sixteen. It halves the widest. No box spans two floors. */
export function clustersOf(geometry: Geometry, cells: readonly number[], bodySize: number): Cluster[] {
  const members = cells.map((cell) => ({ cell, box: boxOf(geometry, cell, bodySize) }));
  if (members.length <= MOST_CLUSTERS)
    return members.map((member) => ({ box: member.box, members: [member] }));
  const floors = new Set(members.map(({ box }) => box.z));
  const clusters = Array.from(floors, (z) => around(members.filter(({ box }) => box.z === z)));
  while (clusters.length < MOST_CLUSTERS) {
    const widest = clusters.reduce((a, b) => (reachOf(b.box) > reachOf(a.box) ? b : a));
    if (reachOf(widest.box) === reachOf(members[0].box)) break;
    const { u, v, reachU, reachV } = widest.box;
    const before: Member[] = [];
    const after: Member[] = [];
    for (const member of widest.members) {
      const isBefore = reachU >= reachV ? member.box.u < u : member.box.v < v;
      (isBefore ? before : after).push(member);
    }
    clusters[clusters.indexOf(widest)] = around(before);
    clusters.push(around(after));
  }
  return clusters;
}

function reachOf({ reachU, reachV }: Box): number {
  return Math.max(reachU, reachV);
}

function around(members: readonly Member[]): Cluster {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { box } of members) {
    left = Math.min(left, box.u - box.reachU);
    right = Math.max(right, box.u + box.reachU);
    top = Math.min(top, box.v - box.reachV);
    bottom = Math.max(bottom, box.v + box.reachV);
  }
  const reachU = (right - left) / 2;
  const reachV = (bottom - top) / 2;
  return { box: { u: left + reachU, v: top + reachV, z: members[0].box.z, reachU, reachV }, members };
}
