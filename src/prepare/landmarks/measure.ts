import { DistanceField } from '../../field/distance-field.js';
import { WALL } from '../../graph/cost-layer.js';
import type { MoverGraph } from '../../graph/mover-graph.js';
import { Regions } from '../../graph/regions.js';
import { inChunks, inTurn, type Work } from '../work.js';

/** In fixed point, it stands for every distance that is this great or more, and for none at all. */
const FAR = 2 ** 28;
/** No distance is greater, even with a cell's own cost added. */
export const TOP = 2 * FAR;
/** However expensive some ground is, a cheapest step is at least this many units. */
const COARSEST = 2 ** 8;
/** In expansions, for one cell: finding its region and steps, and reading or writing its distance. */
const WORK_TO_LIST = 3;
const WORK_TO_READ = 1 / 4;
/** An entry of a queue is two numbers, and few cells are queued more than twice. */
const QUEUE_ROOM = 4;

/** Distances in fixed point. */
export interface Measurements {
  /** The first half hold each cell's distance to a landmark, and the rest its distance from one. */
  readonly tables: readonly Int32Array[];
  /** The level of each cell and, by level, the height from which an outward distance is taken. A wall's is 0. */
  readonly levels: Uint8Array;
  readonly tops: Int32Array;
  /** What one unit costs, and the most units that rounding adds to a difference of two distances. */
  readonly unit: number;
  readonly slack: number;
}

/** Makes `count` tables, an even number. Regions share nothing, so a table has a landmark in each. */
export function* measureLandmarks(graph: MoverGraph, count: number): Work<Measurements> {
  const { cheapest, terrain } = graph;
  const { levels, costOfLevel } = terrain.costs;
  const regions = new Regions(terrain);
  yield* regions.labelInSlices();
  const open = new Int32Array(levels.length);
  const homes = new Int32Array(levels.length);
  const gaps = new Int32Array(levels.length);
  let openCount = 0;
  yield* inTurn(levels.length, (cell) => {
    if (levels[cell] !== WALL) {
      // Found on first need, the steps would make the first flood several times slower than its count of work.
      terrain.stepsFrom(cell);
      open[openCount] = cell;
      homes[openCount] = regions.regionOf(cell);
      gaps[openCount++] = FAR;
    }
    return WORK_TO_LIST;
  });
  const sums = new Float64Array(openCount);
  function* spread(field: DistanceField): Work<Float64Array> {
    const best: number[] = [];
    const scores: number[] = [];
    yield* inChunks(openCount, WORK_TO_READ, (first, end) => {
      for (let at = first; at < end; at++) {
        // Far from every other landmark and, above all, far out: few paths head for one in the middle.
        const cube = sums[at] * sums[at] * sums[at];
        const score = gaps[at] * cube * cube;
        if (score <= scores[homes[at]]) continue;
        best[homes[at]] = open[at];
        scores[homes[at]] = score;
      }
    });
    field.restart(Object.values(best));
    while (field.frontier < Infinity) {
      const queued = field.queue.size;
      field.advance();
      yield 1 + field.queue.size - queued;
    }
    return field.costs;
  }

  const fields = [new DistanceField(graph)];
  // One table needs a level for every cost.
  const mirrored = isMirrored(graph) && terrain.costs.areFew;
  if (!mirrored) fields.push(new DistanceField(graph, true));
  // Growing later would copy the whole queue in one slice.
  for (const { queue } of fields) queue.grow(QUEUE_ROOM * openCount);
  const trial = yield* spread(fields[0]);
  let widest = 1;
  yield* inTurn(openCount, (at) => {
    sums[at] = trial[open[at]] / cheapest;
    widest = Math.max(widest, sums[at]);
    return WORK_TO_READ;
  });
  // Two cells are seldom more than twice that far apart. A power of two keeps whole costs, and halves, exact.
  const unit = cheapest / (FAR >> (32 - Math.clz32(Math.min(2 * widest, FAR / COARSEST - 1))));
  let slack = 0;
  const unitsOf = (cost: number): number => {
    const units = Math.min(cost / unit, FAR);
    if (Math.abs(units - ((units + 0.5) | 0)) > 1e-6) slack = 2;
    return (units + 0.5) | 0;
  };
  const tables: Int32Array[] = [];
  while (tables.length < count) {
    const distances = new Int32Array(levels.length);
    const costs = yield* spread(fields[tables.length % fields.length]);
    yield* inChunks(openCount, WORK_TO_READ, (first, end) => {
      for (let at = first; at < end; at++) {
        const units = unitsOf(costs[open[at]] || Infinity);
        distances[open[at]] = units;
        gaps[at] = Math.min(gaps[at], units);
        sums[at] += units;
      }
    });
    tables.push(distances);
  }
  const sides = [0, 1].flatMap((side) => tables.filter((_, index) => mirrored || index % 2 === side));
  const tops = new Int32Array(256).map(
    (_, level) => TOP - (mirrored && terrain.costs.isInUse(level) ? unitsOf(costOfLevel[level]) : 0),
  );
  tops[WALL] = 0;
  return { tables: sides, levels, tops, unit, slack };
}

/** Whether walking any path backwards only changes which end is paid for. Then one table serves both ways. */
export function isMirrored({ followsRegions, rules, terrain }: MoverGraph): boolean {
  const { costs, fences, links } = terrain;
  const isTwoWay = links.size === 0 && (followsRegions || fences === undefined);
  return isTwoWay && (costs.uniform || rules.diagonalCost === 1);
}
