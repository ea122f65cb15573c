import { WALL } from '../graph/cost-layer.js';
import { STEP_X, STEP_Y } from '../grid/geometry.js';
import type { Heuristic } from './a-star.js';
import { type BucketQueue, link as importedLink, ROOM } from './bucket-queue.js';
import { Sharpened } from './heuristics.js';
import { Octile } from './octile.js';
import type { Request } from './solver.js';

/** What the hot loops share with their search. */
export interface SearchState {
  readonly request: Request;
  readonly queue: BucketQueue;
  readonly words: Float64Array;
  readonly heuristic: Heuristic;
  readonly ceiling: number;
  /** With less credit than this, G is beyond `maxCost` or has no room in a word. */
  readonly floor: number;
  expanded: number;
  /** The version of the tables that was filled for it, or -1. */
  tableVersion: number;
  /** What the search pays for a straight step into a cell. */
  priceOf(cell: number): number;
  /** The same for ground of some cost. */
  flatten(cost: number): number;
}

/** More buckets to a step close fewer cells twice, and leave more empty ones to pass over. */
export const BUCKETS_A_STEP = 8;

// A constant of this module compiles to a plain load or call, where an import or a field does not. So searches
// take turns with the tables.
const link = importedLink;
const stepX = Int32Array.from(STEP_X);
const stepY = Int32Array.from(STEP_Y);
const offsets = new Int32Array(16);
/** By level: what a straight step costs, and how many buckets that is. Walls and unlisted costs have 0. */
const prices = new Float64Array(256);
const spans = new Int32Array(256);
let tableVersion = 0;
let areSpansRounded = false;
/** The bucket up to which `closeManhattanCells` suits. */
let manhattanBuckets = 0;

const NOT_OCTILE = { x: 0, y: 0, straight: 0, saving: 0 };

function fillTables(search: SearchState): void {
  const { graph, start } = search.request;
  const { geometry, terrain, rules, patch, cheapest } = graph;
  const { costOfLevel, areFew } = terrain.costs;
  const { bucketCount } = search.queue;
  let widest = 0;
  tableVersion++;
  search.tableVersion = tableVersion;
  areSpansRounded = false;
  offsets.set(geometry.offsets);
  for (let level = WALL + 1; level < costOfLevel.length; level++) {
    prices[level] = search.flatten(costOfLevel[level]);
    const span = (prices[level] / cheapest) * BUCKETS_A_STEP;
    spans[level] = Math.min(span, bucketCount);
    if (!terrain.costs.isInUse(level)) continue;
    widest = Math.max(widest, spans[level]);
    areSpansRounded ||= spans[level] < span;
  }
  const isManhattan = !rules.diagonals && search.heuristic instanceof Octile && terrain.isOpen(start);
  manhattanBuckets =
    isManhattan && areFew && !patch?.states.size ? bucketCount - 2 - widest - BUCKETS_A_STEP : 0;
}

/**
 * Closes a run of plain cells, three times as quickly as the search itself can. It stops at a goal, at any other
 * cell, or when it runs out of room. The `| 0`s keep V8 in 32-bit arithmetic.
 */
export function closePlainCells(search: SearchState, last: number): void {
  if (search.tableVersion !== tableVersion) fillTables(search);
  const manhattanEnd = manhattanBuckets | 0;
  if (manhattanEnd > 0) closeManhattanCells(search, last, manhattanEnd);
  const { queue, words, ceiling, floor } = search;
  const { graph, goal } = search.request;
  const sharpened = search.heuristic instanceof Sharpened ? search.heuristic : undefined;
  const heuristic = sharpened?.base ?? search.heuristic;
  const octile = heuristic instanceof Octile ? heuristic : NOT_OCTILE;
  const { lists, base, scale, bucketCount } = queue;
  const { patch, geometry, terrain } = graph;
  const { plainSteps } = terrain;
  const { levels } = terrain.costs;
  const goalX = octile.x | 0;
  const goalY = octile.y | 0;
  const straight = +octile.straight;
  const saving = +octile.saving;
  const isOctile = octile !== NOT_OCTILE;
  const isHex = geometry.layout !== 'square';
  const width = geometry.width | 0;
  const height = geometry.height | 0;
  const only = goal.only | 0;
  const slant = graph.rules.diagonalCost - 1;
  const lastCell = (geometry.cellCount - width - 1) | 0;
  const lastEntry = (lists.length - ROOM) | 0;
  let end = queue.end | 0;
  let bucket = queue.bucket | 0;
  let expanded = search.expanded | 0;
  while (expanded < last && end <= lastEntry) {
    const entry = lists[bucket];
    if (entry === 0) {
      if (bucket === bucketCount - 1) break;
      bucket = (bucket + 1) | 0;
      continue;
    }
    const cell = lists[entry];
    const word = words[cell];
    if (word < 0) {
      lists[bucket] = lists[entry | 1];
      continue;
    }
    let steps = plainSteps[cell];
    const credit = word - (prices[levels[cell]] || search.priceOf(cell));
    if (steps === 0 || credit < floor || patch?.touches(cell)) break;
    // A goal's test may run a search of its own.
    if (only >= 0 ? cell === only : goal.reached(cell) || search.tableVersion !== tableVersion) break;
    lists[bucket] = lists[entry | 1];
    words[cell] = 0 - word;
    expanded = (expanded + 1) | 0;

    const row = (cell / width) | 0;
    const y = row < height ? row : row % height;
    const across = (cell - Math.imul(row, width) - goalX) | 0;
    const down = (y - goalY) | 0;
    // On hexes there is no octile H, so `across` is the cell's own column.
    const line = isHex ? geometry.shiftedOffsets(across, y) : 0;
    // Most steps improve nothing. Dropping them by arithmetic takes a fifth off an 8-way search.
    if (cell > width && cell < lastCell) {
      let better =
        +(Math.abs(words[cell - width]) < credit) |
        (+(Math.abs(words[cell + 1]) < credit) << 1) |
        (+(Math.abs(words[cell + width]) < credit) << 2) |
        (+(Math.abs(words[cell - 1]) < credit) << 3);
      if (steps > 15) {
        const northEast = (cell + offsets[line | 4]) | 0;
        const southEast = (cell + offsets[line | 5]) | 0;
        const southWest = (cell + offsets[line | 6]) | 0;
        const northWest = (cell + offsets[line | 7]) | 0;
        better |=
          (+(Math.abs(words[northEast]) < credit - slant * prices[levels[northEast]]) << 4) |
          (+(Math.abs(words[southEast]) < credit - slant * prices[levels[southEast]]) << 5) |
          (+(Math.abs(words[southWest]) < credit - slant * prices[levels[southWest]]) << 6) |
          (+(Math.abs(words[northWest]) < credit - slant * prices[levels[northWest]]) << 7);
      }
      steps &= better;
    }
    // Of cells that tie, the newest is closed first. So steps away from the goal are queued early, which spares a
    // search with landmarks a tenth of its cells.
    const away = +(down <= 0) | (+(across >= 0) << 1) | (+(down >= 0) << 2) | (+(across <= 0) << 3);
    while (steps !== 0) {
      const early = steps & away || steps;
      const direction = 31 - Math.clz32(early ^ (early - 1));
      steps ^= 1 << direction;
      const next = (cell + offsets[line | direction]) | 0;
      const price = prices[levels[next]] || search.priceOf(next);
      const nextWord = credit - (direction >> 2) * slant * price;
      if (nextWord <= Math.abs(words[next])) continue;
      // `Octile.estimate`, from the coordinates that are at hand.
      const wide = Math.abs((across + stepX[direction]) | 0) | 0;
      const tall = Math.abs((down + stepY[direction]) | 0) | 0;
      let h = ((wide + tall) | 0) * straight - ((wide + tall - Math.abs((wide - tall) | 0)) >> 1) * saving;
      if (!isOctile) h = heuristic.estimate(next);
      if (sharpened !== undefined) {
        const known = sharpened.unitsFrom(next) * sharpened.unit;
        if (known > h) h = known;
      }
      const f = ceiling - (nextWord - price) + h;
      const place = (f - base) * scale;
      words[next] = nextWord;
      if (place < bucketCount) {
        const ahead = ((place | 0) - bucket) | 0;
        link(lists, end, next, (bucket + (ahead & ~(ahead >> 31))) | 0);
      } else {
        lists[end] = next;
        queue.later.push(end, f, 0);
      }
      end = (end + 2) | 0;
    }
  }
  queue.end = end;
  queue.bucket = bucket;
  search.expanded = expanded;
}

/**
 * The same for the default mover: 4-way, on a flat map, with one goal. Each step takes H one nearer or one further, so a
 * neighbour's bucket follows from this cell's, and the loop calls nothing. That makes it half as quick again.
 * From any bucket before `lastBucket`, every step must stay within the window.
 */
function closeManhattanCells(search: SearchState, last: number, lastBucket: number): void {
  const { queue, words, floor, ceiling } = search;
  const { graph, goal } = search.request;
  const { lists, base, scale } = queue;
  const { plainSteps, costs } = graph.terrain;
  const { levels } = costs;
  const octile = search.heuristic as Octile;
  const goalX = octile.x | 0;
  const goalY = octile.y | 0;
  const mayDrift = areSpansRounded;
  const width = graph.geometry.width | 0;
  const height = graph.geometry.height | 0;
  const only = goal.only | 0;
  const lastEntry = (lists.length - ROOM) | 0;
  let end = queue.end | 0;
  let bucket = queue.bucket | 0;
  let expanded = search.expanded | 0;
  while (expanded < last && end <= lastEntry && bucket < lastBucket) {
    const entry = lists[bucket];
    if (entry === 0) {
      bucket = (bucket + 1) | 0;
      continue;
    }
    const cell = lists[entry];
    const word = words[cell];
    if (word < 0) {
      lists[bucket] = lists[entry | 1];
      continue;
    }
    const steps = plainSteps[cell];
    const credit = word - prices[levels[cell]];
    if (steps === 0 || credit < floor || cell === only) break;
    lists[bucket] = lists[entry | 1];
    words[cell] = 0 - word;
    expanded = (expanded + 1) | 0;

    const row = (cell / width) | 0;
    const y = row < height ? row : row % height;
    const across = (cell - Math.imul(row, width) - goalX) | 0;
    const down = (y - goalY) | 0;
    let further = (bucket + BUCKETS_A_STEP) | 0;
    // A span that is rounded down may queue a cell a bucket early. Its neighbours make up for that.
    if (mayDrift) {
      const f = ceiling - credit + (Math.abs(across) + Math.abs(down)) * octile.straight;
      if ((f - base) * scale >= bucket + 1) further++;
    }
    const nearer = (further - 2 * BUCKETS_A_STEP) | 0;
    // Sideways steps go last, so that ties are closed along rows, as they lie in memory.
    if (steps & 1)
      end = offer(words, levels, lists, end, (cell - width) | 0, credit, down > 0 ? nearer : further);
    if (steps & 4)
      end = offer(words, levels, lists, end, (cell + width) | 0, credit, down < 0 ? nearer : further);
    if (steps & 2)
      end = offer(words, levels, lists, end, (cell + 1) | 0, credit, across < 0 ? nearer : further);
    if (steps & 8)
      end = offer(words, levels, lists, end, (cell - 1) | 0, credit, across > 0 ? nearer : further);
  }
  queue.end = end;
  queue.bucket = bucket;
  search.expanded = expanded;
}

/** Opens a cell if `word` improves it, as many buckets past `from` as it costs. Returns the new end of the entries. */
const offer = (
  words: Float64Array,
  levels: Uint8Array,
  lists: Int32Array,
  end: number,
  cell: number,
  word: number,
  from: number,
): number => {
  if (word <= Math.abs(words[cell])) return end;
  words[cell] = word;
  return link(lists, end, cell, (from + spans[levels[cell]]) | 0);
};
