import { BLOCK_SIDE } from '../graph/block.js';
import { type Box, boxOf, boxOfSquare, Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import type { Geometry } from '../grid/geometry.js';
import { type Cluster, clustersOf } from '../search/clusters.js';
import { Heap } from '../search/heap.js';
import type { Distance } from '../search/solver.js';
import { LARGE_POCKET, Reachability } from './reachability.js';

/** Finds the nearest of some targets by a metric, walls aside. A body is as near as the nearest of its cells. */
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
}

/** The square of the straight line from a cell to the nearest of some others. */
export function distanceTo({ geometry }: MoverGraph, targets: readonly number[]): Distance {
  const nearest = new NearestTarget(geometry, targets);
  return (cell, bound) => nearest.measure(boxOf(geometry, cell), bound);
}

/**
 * Of the cells that a start might reach, those nearest to some targets. It quarters the map, nearest square first,
 * until single cells come up, and skips each block that is all cut off.
 */
export function nearestReachable(graph: MoverGraph, start: number, targets: NearestTarget): number[] {
  const { geometry, terrain } = graph;
  const { width, height } = geometry;
  const reachable = new Reachability(graph, start, regionsOf(terrain), LARGE_POCKET / 4);
  let best = targets.measure(boxOf(geometry, start), Infinity);
  let nearest = [start];
  const wholeSide = 1 << (32 - Math.clz32(Math.max(width, height, BLOCK_SIDE) - 1));
  const squares = [{ left: 0, top: 0, side: wholeSide }];
  const waiting = new Heap();
  waiting.push(0, 0, 0);
  while (waiting.size > 0 && waiting.leastKey <= best) {
    const distance = waiting.leastKey;
    const { left, top, side } = squares[waiting.pop()];
    const cell = top * width + left;
    if (side === 1) {
      if (cell === start || !reachable.mayInclude(cell)) continue;
      if (distance < best) nearest = [];
      nearest.push(cell);
      best = distance;
    } else if (side !== BLOCK_SIDE || reachable.meetsBlockOf(cell)) {
      const half = side >> 1;
      for (let y = top; y < Math.min(top + side, height); y += half) {
        for (let x = left; x < Math.min(left + side, width); x += half) {
          if (half === 1 && !reachable.isInRegion(y * width + x)) continue;
          waiting.push(squares.length, targets.measure(boxOfSquare(geometry, x, y, half), best), 0);
          squares.push({ left: x, top: y, side: half });
        }
      }
    }
  }
  return nearest;
}
