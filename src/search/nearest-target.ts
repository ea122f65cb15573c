import { type Box, Metric, OTHER_FLOOR } from '../graph/metric.js';
import type { Geometry } from '../grid/geometry.js';
import { type Cluster, clustersOf } from './clusters.js';

/**
 * Finds the nearest of some targets by a metric, walls aside. A body is as near as the nearest of its cells, and any
 * target on its own floor is nearer than those on others.
 */
export class NearestTarget {
  /** What the last call of `measure` found: -1 if nothing. */
  target = -1;
  readonly clusters: readonly Cluster[];
  private readonly metric: Metric;

  constructor(
    geometry: Geometry,
    targets: readonly number[],
    metric = Metric.ofSquaredLines(geometry),
    bodySize = 1,
  ) {
    this.clusters = clustersOf(geometry, targets, bodySize);
    this.metric = metric;
  }

  /** From a box to the nearest target that is within `bound` and passes a test: `Infinity` if there is none. */
  measure(from: Box, bound: number, passes?: (target: number) => boolean): number {
    const { metric } = this;
    let least = Infinity;
    this.target = -1;
    for (const cluster of this.clusters) {
      if (metric.betweenBoxes(from, cluster.box) > Math.min(least, bound)) continue;
      for (const member of cluster.members) {
        const distance = metric.betweenBoxes(from, member.box);
        if (distance >= least || distance > bound || passes?.(member.cell) === false) continue;
        least = distance;
        this.target = member.cell;
      }
    }
    return least;
  }

  /** The same, as "closest" judges it: a floor with no target counts only if it is the mover's own. */
  measureForMoverOn(home: number, from: Box, bound: number): number {
    return this.measure(from, from.z === home ? bound : Math.min(bound, OTHER_FLOOR - 1));
  }
}
