import { BLOCK_SIDE } from '../graph/block.js';
import { type Box, boxOf, boxOfSquare, Metric, OTHER_FLOOR } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import type { Geometry } from '../grid/geometry.js';
import { type Cluster, clustersOf } from '../search/clusters.js';
import { Heap } from '../search/heap.js';
import type { Distance } from '../search/solver.js';
import { LARGE_POCKET, Reachability } from './reachability.js';

/**
 * Finds the nearest of some targets by a metric, walls aside. A body is as near as the nearest of its cells, and any
 * target on its own floor is nearer than those on others.
 */
export class NearestTarget {
  /** What the last call of `measure` found: -1 if nothing. */
  target = -1;
  readonly clusters: readonly Cluster[];
  readonly metric: Metric;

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
  measure(from: Box, bound: number, passes?: (target: number) => boolean, clusters = this.clusters): number {
    const { metric } = this;
    let least = Infinity;
    this.target = -1;
    for (const cluster of clusters) {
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

/** The square of the straight line from a cell to the nearest of some others. */
export function distanceTo({ geometry }: MoverGraph, start: number, targets: readonly number[]): Distance {
  const nearest = new NearestTarget(geometry, targets);
  return (cell, bound) => nearest.measureForMoverOn(geometry.zOf(start), boxOf(geometry, cell), bound);
}

/**
 * Of the cells that a start might reach, those nearest to some targets. It quarters each floor, nearest square first,
 * until single cells come up, and skips each block that is all cut off.
 */
export function nearestReachable(graph: MoverGraph, start: number, targets: NearestTarget): number[] {
  const { geometry, terrain } = graph;
  const { width, height, floors } = geometry;
  const home = geometry.zOf(start);
  const reachable = new Reachability(graph, start, regionsOf(terrain), LARGE_POCKET / 4);
  let best = targets.measure(boxOf(geometry, start), Infinity);
  let nearest = [start];
  const wholeSide = 1 << (32 - Math.clz32(Math.max(width, height, BLOCK_SIDE) - 1));
  const squares: { left: number; top: number; z: number; side: number }[] = [];
  const waiting = new Heap();
  const enqueue = (left: number, top: number, z: number, side: number): void => {
    const distance = targets.measureForMoverOn(home, boxOfSquare(geometry, left, top, z, side), best);
    if (distance > best) return;
    waiting.push(squares.length, distance, 0);
    squares.push({ left, top, z, side });
  };
  for (let z = 0; z < floors; z++) enqueue(0, 0, z, wholeSide);
  while (waiting.size > 0 && waiting.leastKey <= best) {
    const distance = waiting.leastKey;
    const { left, top, z, side } = squares[waiting.pop()];
    const cell = geometry.indexAt(left, top, z);
    if (side === 1) {
      if (cell === start || !reachable.mayInclude(cell)) continue;
      if (distance < best) nearest = [];
      nearest.push(cell);
      best = distance;
    } else if (side !== BLOCK_SIDE || reachable.meetsBlockOf(cell)) {
      const half = side >> 1;
      for (let y = top; y < Math.min(top + side, height); y += half) {
        for (let x = left; x < Math.min(left + side, width); x += half) {
          if (half > 1 || reachable.isInRegion(geometry.indexAt(x, y, z))) enqueue(x, y, z, half);
        }
      }
    }
  }
  return nearest;
}
