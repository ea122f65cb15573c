import { BLOCK_SIDE } from '../graph/block.js';
import { type Box, boxOf, boxOfSquare, Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import { Goal } from '../search/goal.js';
import { Heap } from '../search/heap.js';
import { Lender, type Scratch } from '../search/scratch.js';
import type { Distance } from '../search/solver.js';
import { LARGE_POCKET, Reach } from './reach.js';

/** A square of this side is split straight into cells, since a wall is quicker to read than to queue. */
const SMALLEST_SQUARE = 4;

const heaps = new Lender(() => new Heap());

/**
 * Where to go instead of some cells that cannot be reached. First come the nearest cells that might be. If those
 * are shut off too, the last goal is nowhere, so that a search closes all that it can and the nearest is picked.
 */
export function* substitutesFor(
  graph: MoverGraph,
  start: number,
  cells: readonly number[],
  scratch: Scratch,
): Generator<Goal, undefined> {
  yield Goal.at(graph, nearestInReach(graph, start, cells, scratch));
  yield Goal.at(graph, []);
}

/** The square of the straight line from a cell to the nearest of some others. */
export function distanceTo(graph: MoverGraph, cells: readonly number[]): Distance {
  const measure = measureTo(graph, cells);
  return (cell, bound) => measure(boxOf(graph.geometry, cell), bound);
}

/** The same from a box: it may give `Infinity` for more than `bound`. */
function measureTo(graph: MoverGraph, cells: readonly number[]): (from: Box, bound: number) => number {
  const { clusters } = Goal.at(graph, cells);
  const metric = Metric.ofSquaredLines(graph.geometry);
  if (cells.length === 1) return (from) => metric.betweenBoxes(from, clusters[0].box);
  return (from, bound) => {
    let least = Infinity;
    for (const { box, members } of clusters) {
      if (members.length > 1 && metric.betweenBoxes(from, box) > bound) continue;
      for (const member of members) {
        const distance = metric.betweenBoxes(from, member.box);
        if (distance <= bound) least = bound = distance;
      }
    }
    return least;
  };
}

/** Quarters the map, nearest square first, until single cells come up. It skips each block that is all cut off. */
function nearestInReach(
  graph: MoverGraph,
  start: number,
  targets: readonly number[],
  scratch: Scratch,
): number[] {
  const { geometry, terrain, followsRegions } = graph;
  const { width, height } = geometry;
  const reach = new Reach(graph, start, regionsOf(terrain).update(), LARGE_POCKET / 4);
  const measure = measureTo(graph, targets);
  let best = measure(boxOf(geometry, start), Infinity);
  let nearest = [start];
  const offer = (cell: number, distance: number): void => {
    if (!reach.includes(cell)) return;
    if (distance < best) nearest = [];
    nearest.push(cell);
    best = distance;
  };

  // An entry is a square's first cell, and in five more bits the leading zeros of its side.
  const squares = heaps.lend(scratch);
  squares.size = 0;
  const split = (left: number, top: number, side: number): void => {
    const part = side === SMALLEST_SQUARE ? 1 : side >> 1;
    for (let y = top; y < Math.min(top + side, height); y += part) {
      for (let x = left; x < Math.min(left + side, width); x += part) {
        const cell = y * width + x;
        if (part === 1 && (cell === start || !graph.isOpen(cell))) continue;
        const distance = measure(boxOfSquare(geometry, x, y, part), best);
        if (distance > best) continue;
        // Looking for a pocket takes a flood, so then a cell waits until no other is nearer.
        if (part === 1 && followsRegions) offer(cell, distance);
        else squares.push((cell << 5) | Math.clz32(part), distance, 0);
      }
    }
  };

  split(0, 0, 1 << (32 - Math.clz32(Math.max(width, height, BLOCK_SIDE) - 1)));
  while (squares.size > 0 && squares.leastKey <= best) {
    const distance = squares.leastKey;
    const entry = squares.pop();
    const cell = entry >> 5;
    const side = 1 << (31 - (entry & 31));
    if (side === 1) offer(cell, distance);
    else if (side !== BLOCK_SIDE || reach.meetsBlockOf(cell))
      split(geometry.xOf(cell), geometry.yOf(cell), side);
  }
  heaps.takeBack(scratch, squares);
  return nearest;
}
