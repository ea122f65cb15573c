import { BLOCK_SIDE } from '../graph/block.js';
import { type Box, boxOf, boxOfSquare, Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import { clustersOf } from '../search/clusters.js';
import { Heap } from '../search/heap.js';
import type { Distance } from '../search/solver.js';
import { LARGE_POCKET, Reachability } from './reachability.js';

/** The square of the straight line from a cell to the nearest of some others. */
export function distanceTo(graph: MoverGraph, targets: readonly number[]): Distance {
  const measure = measureTo(graph, targets);
  return (cell, bound) => measure(boxOf(graph.geometry, cell), bound);
}

/** The same from a box: it may give `Infinity` for more than `bound`. */
function measureTo(
  { geometry }: MoverGraph,
  targets: readonly number[],
): (from: Box, bound: number) => number {
  const clusters = clustersOf(geometry, targets, 1);
  const metric = Metric.ofSquaredLines(geometry);
  return (from, bound) => {
    let least = Infinity;
    for (const { box, members } of clusters) {
      if (metric.betweenBoxes(from, box) > Math.min(least, bound)) continue;
      for (const member of members) least = Math.min(least, metric.betweenBoxes(from, member.box));
    }
    return least;
  };
}

/**
 * Of the cells that a start might reach, those nearest to some targets. It quarters the map, nearest square first,
 * until single cells come up, and skips each block that is all cut off.
 */
export function nearestReachable(graph: MoverGraph, start: number, targets: readonly number[]): number[] {
  const { geometry, terrain } = graph;
  const { width, height } = geometry;
  const reachable = new Reachability(graph, start, regionsOf(terrain), LARGE_POCKET / 4);
  const measure = measureTo(graph, targets);
  let best = measure(boxOf(geometry, start), Infinity);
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
          waiting.push(squares.length, measure(boxOfSquare(geometry, x, y, half), best), 0);
          squares.push({ left: x, top: y, side: half });
        }
      }
    }
  }
  return nearest;
}
