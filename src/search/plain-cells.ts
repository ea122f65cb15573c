import type { MoverGraph } from '../graph/mover-graph.js';
import { perTerrain } from '../graph/terrain.js';
import { STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Heuristic } from './a-star.js';
import { type BucketQueue, END } from './bucket-queue.js';
import { CLOSED, type Table } from './fixed-point-memory.js';
import type { Goal } from './goal.js';
import { Sharpened } from './heuristics.js';
import { Octile } from './octile.js';

// The hot loops of the fixed-point search. Each closes a run of plain cells, and stops at any other cell or
// when it runs out of room. The `| 0`s keep V8 in 32-bit arithmetic.

/** What the loops share with their search. */
export interface SearchState {
  readonly graph: MoverGraph;
  readonly goal: Goal;
  readonly heuristic: Heuristic;
  readonly queue: BucketQueue;
  readonly ceiling: number;
  /** Below this, G is beyond `maxCost` or has no room in a word. */
  readonly floor: number;
  expanded: number;
  /** What the search pays for a straight step into a cell. */
  priceOf(cell: number): number;
}

const stepX = Int32Array.from(STEP_X);
const stepY = Int32Array.from(STEP_Y);

/** The room that closing one cell may need. */
export const ROOM = 16;

/** What a step adds to a cell's index, at its direction or, from a shifted line of hexes, at 8 more. */
const offsetsOf = perTerrain(({ geometry }) =>
  Int32Array.from({ length: 16 }, (_, at) => geometry.offsetOf(at & 7, at >> 3)),
);

/** For any layout, goal and heuristic. */
export function closePlainCells(search: SearchState, { words, marks, prices }: Table, last: number): void {
  const { graph, goal, queue, ceiling, floor } = search;
  const sharpened = search.heuristic instanceof Sharpened ? search.heuristic : undefined;
  const [heuristic, bound] = [sharpened?.base ?? search.heuristic, sharpened?.bound];
  const { lists, base, scale, bucketCount } = queue;
  const { patch, geometry, terrain } = graph;
  const { plainSteps } = terrain;
  const { levels } = terrain.costs;
  const offsets = offsetsOf(terrain);
  const width = geometry.width | 0;
  const only = goal.only | 0;
  const octile = heuristic instanceof Octile ? heuristic : undefined;
  const [goalX, goalY] = [(octile?.x ?? 0) | 0, (octile?.y ?? 0) | 0];
  const [straight, saving] = [octile?.straight ?? 0, octile?.saving ?? 0];
  const firstShift = geometry.shiftOf(0);
  const isHex = geometry.layout !== 'square';
  const slant = graph.rules.diagonalCost - 1;
  const lastCell = (geometry.cellCount - width - 2) | 0;
  const lastEntry = (lists.length - ROOM) | 0;
  let end = queue.end | 0;
  let bucket = queue.bucket | 0;
  let expanded = search.expanded | 0;
  while (expanded < last && end <= lastEntry) {
    const entry = lists[bucket];
    if (entry === END) {
      if (bucket === bucketCount - 1) break;
      bucket = (bucket + 1) | 0;
      continue;
    }
    const cell = lists[entry];
    const mark = marks[cell];
    if (mark & CLOSED) {
      lists[bucket] = lists[entry | 1];
      continue;
    }
    const legal = plainSteps[cell];
    const here = words[cell] - (prices[levels[cell]] || search.priceOf(cell));
    if (legal === 0 || cell <= width || cell > lastCell || here < floor) break;
    if (patch !== undefined && patch.touches(cell)) break;
    if (only >= 0 ? cell === only : goal.reached(cell)) break;
    lists[bucket] = lists[entry | 1];
    marks[cell] = mark | CLOSED;
    expanded = (expanded + 1) | 0;

    const y = (cell / width) | 0;
    const x = (cell - Math.imul(y, width)) | 0;
    const line = isHex ? ((geometry.shiftsRows ? y : x) + firstShift) & 1 : 0;
    let steps = sidesThatImprove(words, cell, width, here);
    if (legal > 15) {
      const up = line === 0 ? 4 : 12;
      const a = (cell + offsets[up]) | 0;
      const b = (cell + offsets[up | 1]) | 0;
      const c = (cell + offsets[up | 2]) | 0;
      const d = (cell + offsets[up | 3]) | 0;
      steps |=
        (+(words[a] < here - slant * prices[levels[a]]) << 4) |
        (+(words[b] < here - slant * prices[levels[b]]) << 5) |
        (+(words[c] < here - slant * prices[levels[c]]) << 6) |
        (+(words[d] < here - slant * prices[levels[d]]) << 7);
    }
    for (steps &= legal; steps !== 0; steps &= (steps - 1) | 0) {
      const direction = 31 - Math.clz32(steps ^ (steps - 1));
      const next = (cell + offsets[(line << 3) | direction]) | 0;
      const price = prices[levels[next]] || search.priceOf(next);
      const word = here - (direction >> 2) * slant * price;
      // An unlisted price was taken for 0 above.
      if (word <= words[next]) continue;
      words[next] = word;
      marks[next] = direction;
      let h: number;
      if (straight > 0) {
        // `Octile.estimate`, written out: calling it would add a fifth to the search.
        const across = Math.abs((x + stepX[direction] - goalX) | 0) | 0;
        const down = Math.abs((y + stepY[direction] - goalY) | 0) | 0;
        h =
          ((across + down) | 0) * straight - ((across + down - Math.abs((across - down) | 0)) >> 1) * saving;
      } else {
        h = heuristic.estimate(next);
      }
      if (bound !== undefined) {
        const known = bound.unitsFrom(next) * bound.unit;
        if (known > h) h = known;
      }
      const f = ceiling - (word - price) + h;
      const place = (f - base) * scale;
      lists[end] = next;
      if (place < bucketCount) {
        const ahead = ((place | 0) - bucket) | 0;
        const into = (bucket + (ahead & ~(ahead >> 31))) | 0;
        lists[end | 1] = lists[into];
        lists[into] = end;
      } else {
        queue.postpone(end, f);
      }
      end = (end + 2) | 0;
    }
  }
  queue.end = end;
  queue.bucket = bucket;
  search.expanded = expanded;
}

/**
 * For the default mover: 4-way, on a flat map, to one goal. Each step takes H one nearer or one further, so a
 * neighbour's bucket follows from this cell's, and the loop calls nothing. That makes it half as quick again.
 * From any bucket before `lastBucket`, every step must stay within the window.
 */
export function closeManhattanCells(
  search: SearchState,
  table: Table,
  last: number,
  lastBucket: number,
): void {
  const { words, marks, prices, spans } = table;
  const { graph, goal, queue, floor } = search;
  const { lists, scale } = queue;
  const { geometry, terrain } = graph;
  const { plainSteps } = terrain;
  const { levels } = terrain.costs;
  const { offsets } = geometry;
  const { x: goalX, y: goalY, straight } = search.heuristic as Octile;
  const width = geometry.width | 0;
  const only = goal.only | 0;
  const top = search.ceiling - queue.base;
  const stepSpan = Math.round(straight * scale) | 0;
  const lastCell = (geometry.cellCount - width - 2) | 0;
  const lastEntry = (lists.length - ROOM) | 0;
  let end = queue.end | 0;
  let bucket = queue.bucket | 0;
  let expanded = search.expanded | 0;
  while (expanded < last && end <= lastEntry && bucket < lastBucket) {
    const entry = lists[bucket];
    if (entry === END) {
      bucket = (bucket + 1) | 0;
      continue;
    }
    const cell = lists[entry];
    const mark = marks[cell];
    if (mark & CLOSED) {
      lists[bucket] = lists[entry | 1];
      continue;
    }
    const legal = plainSteps[cell];
    const here = words[cell] - prices[levels[cell]];
    if (legal === 0 || cell <= width || cell > lastCell || here < floor || cell === only) break;
    lists[bucket] = lists[entry | 1];
    marks[cell] = mark | CLOSED;
    expanded = (expanded + 1) | 0;

    let steps = legal & sidesThatImprove(words, cell, width, here);
    const y = (cell / width) | 0;
    const across = (cell - Math.imul(y, width) - goalX) | 0;
    const down = (y - goalY) | 0;
    const toward =
      ((0 - down) >>> 31) | ((across >>> 31) << 1) | ((down >>> 31) << 2) | (((0 - across) >>> 31) << 3);
    const place = ((top - here + ((Math.abs(across) + Math.abs(down)) | 0) * straight) * scale) | 0;
    // Rounding may put a cell one bucket out, which is as far as its neighbours are allowed to follow.
    const away = (bucket + +(place > bucket) + stepSpan) | 0;
    for (; steps !== 0; steps &= (steps - 1) | 0) {
      const direction = 31 - Math.clz32(steps ^ (steps - 1));
      const next = (cell + offsets[direction]) | 0;
      const into = (away + spans[levels[next]] - ((stepSpan << 1) & ((toward << ~direction) >> 31))) | 0;
      words[next] = here;
      marks[next] = direction;
      lists[end] = next;
      lists[end | 1] = lists[into];
      lists[into] = end;
      end = (end + 2) | 0;
    }
  }
  queue.end = end;
  queue.bucket = bucket;
  search.expanded = expanded;
}

/** Most steps improve nothing. Dropping them by arithmetic spares as many mispredicted branches. */
function sidesThatImprove(words: Float64Array, cell: number, width: number, here: number): number {
  return (
    +(words[(cell - width) | 0] < here) |
    (+(words[(cell + 1) | 0] < here) << 1) |
    (+(words[(cell + width) | 0] < here) << 2) |
    (+(words[(cell - 1) | 0] < here) << 3)
  );
}
