import { DistanceField } from '../../field/distance-field.js';
import { WALL } from '../../graph/cost-layer.js';
import type { MoverGraph } from '../../graph/mover-graph.js';
import { Regions } from '../../graph/regions.js';

/** In fixed point, it stands for every distance that is this great or more, and for none at all. */
const FAR = 2 ** 28;
/** No distance is greater, even with a cell's own cost added. */
export const TOP = 2 * FAR;
/** However expensive some ground is, a cheapest step is at least this many units. */
const COARSEST = 2 ** 8;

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
export function measureLandmarks(graph: MoverGraph, count: number): Measurements {
  const { cheapest, terrain } = graph;
  const { levels, costOfLevel } = terrain.costs;
  const regions = new Regions(terrain).update();
  const open = new Int32Array(levels.length).map((_, cell) => cell).filter((cell) => graph.isOpen(cell));
  const homes = open.map((cell) => regions.regionOf(cell));
  const gaps = new Int32Array(open.length).fill(FAR);
  const sums = new Float64Array(open.length);
  const spread = (field: DistanceField): Float64Array => {
    const best: number[] = [];
    const scores: number[] = [];
    for (let at = 0; at < open.length; at++) {
      // Far from every other landmark and, above all, far out: few paths head for one in the middle.
      const cube = sums[at] * sums[at] * sums[at];
      const score = gaps[at] * cube * cube;
      if (score <= scores[homes[at]]) continue;
      best[homes[at]] = open[at];
      scores[homes[at]] = score;
    }
    field.restart(Object.values(best));
    while (field.frontier < Infinity) field.advance();
    return field.costs;
  };

  const fields = [new DistanceField(graph)];
  const mirrored = isMirrored(graph);
  if (!mirrored) fields.push(new DistanceField(graph, true));
  const trial = spread(fields[0]);
  open.forEach((cell, at) => (sums[at] = trial[cell] / cheapest));
  const widest = sums.reduce((most, steps) => Math.max(most, steps), 1);
  // Two cells are seldom more than twice that far apart. A power of two keeps whole costs, and halves, exact.
  const unit = cheapest / (FAR >> (32 - Math.clz32(Math.min(2 * widest, FAR / COARSEST - 1))));
  let slack = 0;
  const unitsOf = (cost: number): number => {
    const units = Math.min(cost / unit, FAR);
    if (Math.abs(units - ((units + 0.5) | 0)) > 1e-6) slack = 2;
    return (units + 0.5) | 0;
  };
  const tables = Array.from({ length: count }, (_, index) => {
    const distances = new Int32Array(levels.length);
    const costs = spread(fields[index % fields.length]);
    for (let at = 0; at < open.length; at++) {
      const units = unitsOf(costs[open[at]] || Infinity);
      distances[open[at]] = units;
      if (units < gaps[at]) gaps[at] = units;
      sums[at] += units;
    }
    return distances;
  });
  const sides = [0, 1].flatMap((side) => tables.filter((_, index) => mirrored || index % 2 === side));
  const tops = new Int32Array(256).map((_, level) => TOP - (mirrored ? unitsOf(costOfLevel[level] ?? 0) : 0));
  tops[WALL] = 0;
  return { tables: sides, levels, tops, unit, slack };
}

/** Whether walking any path backwards only changes which end is paid for. Then one table serves both ways. */
function isMirrored({ followsRegions, rules, terrain }: MoverGraph): boolean {
  const { costs, fences, links } = terrain;
  const isTwoWay = links.size === 0 && (followsRegions || fences === undefined);
  return isTwoWay && (costs.uniform || (rules.diagonalCost === 1 && !costs.hasUnlisted));
}
