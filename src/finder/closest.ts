import { Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import { packBytes } from '../grid/bits.js';
import { Goal } from '../search/goal.js';
import type { Distance } from '../search/solver.js';
import { LARGE_POCKET, Reach } from './reach.js';

/**
 * Where to go instead of some cells that cannot be reached. First come the nearest cells that might be. If those
 * are shut off too, the last goal is nowhere, so that a search closes all that it can and the nearest is picked.
 */
export function* substitutesFor(
  graph: MoverGraph,
  start: number,
  cells: readonly number[],
): Generator<Goal, undefined> {
  yield Goal.at(graph, nearestInReach(graph, start, cells));
  yield Goal.at(graph, []);
}

/** The square of the straight line from a cell to the nearest of some others. */
export function distanceTo(graph: MoverGraph, cells: readonly number[]): Distance {
  const goal = Goal.at(graph, cells);
  const metric = Metric.ofSquaredLines(graph.geometry);
  return (cell, bound) => goal.distanceFrom(cell, metric, bound);
}

/** Looks at ever larger squares round the targets, until all else lies beyond the best so far. */
function nearestInReach(graph: MoverGraph, start: number, targets: readonly number[]): number[] {
  const { geometry, terrain } = graph;
  const { width, height } = geometry;
  const reach = new Reach(graph, start, regionsOf(terrain).update(), LARGE_POCKET / 4);
  const measure = distanceTo(graph, targets);
  const levels = new DataView(terrain.costs.levels.buffer);
  let best = measure(start, Infinity);
  let nearest = [start];

  const lookAt = (cell: number): void => {
    const distance = graph.isOpen(cell) && reach.inRegion(cell) ? measure(cell, best) : Infinity;
    if (distance > best || reach.inPocket(cell)) return;
    if (distance < best) nearest = [];
    if (!nearest.includes(cell)) nearest.push(cell);
    best = distance;
  };
  const lookAlong = (first: number, end: number): void => {
    for (; first < end; first += 32) {
      let open = packBytes(levels, first, Math.min(32, end - first));
      for (; open !== 0; open ^= (1 << 31) >>> Math.clz32(open)) lookAt(first + Math.clz32(open));
    }
  };
  // How many cells along a row the best so far reaches. Hex lines are closer together, and shifted.
  const reachOn = (rowsAway: number): number =>
    Math.floor(
      geometry.layout === 'square' ? Math.sqrt(best - rowsAway * rowsAway) : Math.sqrt(best / 0.75) + 0.5,
    );

  for (let radius = 1; ; radius *= 2) {
    // The squares of many targets overlap, and by now one pass over the map is less work.
    if (4 * radius * radius * targets.length > Math.max(geometry.cellCount, 64)) {
      lookAlong(0, geometry.cellCount);
      return nearest;
    }
    for (const target of targets) {
      const [x, y] = [geometry.xOf(target), geometry.yOf(target)];
      for (
        let down = 0;
        Math.abs(down) <= Math.min(radius, reachOn(0), height);
        down = down > 0 ? -down : 1 - down
      ) {
        const across = Math.min(radius, reachOn(down), width);
        // A row is one run of cells, or more across a wrap.
        for (let left = geometry.wrapsX ? x - across : Math.max(x - across, 0); left <= x + across;) {
          const first = geometry.indexAt(left, y + down);
          if (first < 0) break;
          const length = Math.min(x + across - left + 1, width - geometry.xOf(first));
          lookAlong(first, first + length);
          left += length;
        }
      }
    }
    if (reachOn(0) <= radius) return nearest;
  }
}
