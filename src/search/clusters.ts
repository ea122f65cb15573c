import type { Box } from '../graph/metric.js';

/** Some items that lie close together, and the smallest box round theirs. */
export interface Cluster<T> {
  readonly box: Box;
  readonly members: readonly T[];
}

/** Splits items, whose boxes are of one size, into at most `most` clusters by halving the widest. */
export function cluster<T extends { box: Box }>(items: readonly T[], most: number): Cluster<T>[] {
  if (items.length <= most) return items.map((item) => ({ box: item.box, members: [item] }));
  const reachOf = ({ box }: { box: Box }): number => Math.max(box.reachU, box.reachV);
  const clusters = [around(items)];
  while (clusters.length < most) {
    const widest = clusters.reduce((a, b) => (reachOf(b) > reachOf(a) ? b : a));
    if (reachOf(widest) === reachOf(items[0])) break;
    const axis = widest.box.reachU >= widest.box.reachV ? 'u' : 'v';
    const isBefore = ({ box }: T): boolean => box[axis] < widest.box[axis];
    clusters[clusters.indexOf(widest)] = around(widest.members.filter(isBefore));
    clusters.push(around(widest.members.filter((item) => !isBefore(item))));
  }
  return clusters;
}

function around<T extends { box: Box }>(members: readonly T[]): Cluster<T> {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const { box } of members) {
    left = Math.min(left, box.u - box.reachU);
    right = Math.max(right, box.u + box.reachU);
    top = Math.min(top, box.v - box.reachV);
    bottom = Math.max(bottom, box.v + box.reachV);
  }
  const [reachU, reachV] = [(right - left) / 2, (bottom - top) / 2];
  return { box: { u: left + reachU, v: top + reachV, reachU, reachV }, members };
}
