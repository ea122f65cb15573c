import { BLOCK_SIDE } from '../graph/block.js';
import { boxOf, boxOfSquare } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import { Heap } from '../search/heap.js';
import { NearestTarget } from '../search/nearest-target.js';
import type { Distance } from '../search/solver.js';
import { LARGE_POCKET, Reachability } from './reachability.js';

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
