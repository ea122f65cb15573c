import { DistanceField } from '../../field/distance-field.js';
import type { MoverGraph } from '../../graph/mover-graph.js';
import { Regions } from '../../graph/regions.js';
import { FAR, fixedPointOf } from './bound.js';

/** However dear some ground is, a cheapest step is at least this many units. */
const COARSEST = 2 ** 8;

export interface Measurements {
  /** For each landmark, the distance to it from every cell, in fixed point. */
  readonly tables: Int32Array[];
  readonly perCost: number;
  /** Whether no distance had to be rounded. */
  readonly isExact: boolean;
}

/** Each landmark is the cell farthest from the others. Regions share nothing, so a table has one in each. */
export function measureLandmarks(graph: MoverGraph, count: number): Measurements {
  const { cellCount } = graph.geometry;
  const regions = new Regions(graph.terrain).update();
  const open = new Int32Array(cellCount).map((_, cell) => cell).filter((cell) => graph.isOpen(cell));
  const homes = open.map((cell) => regions.regionOf(cell));
  const gaps = new Float64Array(open.length);
  const field = new DistanceField(graph);
  const { costs } = field;
  const spread = (): void => {
    const farthest: number[] = [];
    for (let at = 0; at < open.length; at++)
      if (!(gaps[at] <= gaps[farthest[homes[at]] ?? open.length])) farthest[homes[at]] = at;
    field.restart(Object.values(farthest).map((at) => open[at]));
    while (field.frontier < Infinity) field.advance();
  };

  spread();
  let widest = graph.cheapest;
  open.forEach((cell, at) => (widest = Math.max(widest, (gaps[at] = costs[cell]))));
  // No two cells are much over twice that far apart. A power of two keeps whole costs, and halves, exact.
  const steps = Math.min(Math.ceil((2 * widest) / graph.cheapest), FAR / COARSEST - 1);
  const perCost = (FAR >> (32 - Math.clz32(steps))) / graph.cheapest;
  let isExact = true;
  const tables = Array.from({ length: count }, (_, index) => {
    const distances = new Int32Array(cellCount).fill(FAR);
    spread();
    for (let at = 0; at < open.length; at++) {
      const cost = costs[open[at]] || Infinity;
      const units = (distances[open[at]] = fixedPointOf(cost, perCost));
      isExact &&= units === FAR || Math.abs(units - cost * perCost) < 1e-6;
      if (index === 0 || cost < gaps[at]) gaps[at] = cost;
    }
    return distances;
  });
  return { tables, perCost, isExact };
}
