import { Metric } from '../graph/metric.js';
import { tieLimit } from '../shape/ties.js';
import { stepDown } from './descent.js';
import type { DistanceField } from './distance-field.js';

/** A cell on the way down a field. */
interface Stop {
  readonly cell: number;
  readonly next: Stop | undefined;
  readonly aim: number;
}

/** Where a walker on a field is heading: the next bend that the way forces, or else its end. */
export type Aims = (start: number) => Stop;

/**
 * A cell shares the aim of the next one down unless that would be a detour, so each is worked out once, and only on
 * demand. They hold until the field starts afresh.
 */
export function aimsOn(field: DistanceField): Aims {
  const { geometry, rules } = field.graph;
  // As the eye measures: to swing out and back is a detour, even where diagonals are cheap.
  const metric = Metric.ofSteps(geometry, rules.diagonals ? Math.SQRT2 : 2);
  const stops = new Map<number, Stop>();
  return (start) => {
    const way: number[] = [];
    let known = start;
    for (; known >= 0 && !stops.has(known); known = stepDown(field, known)) way.push(known);
    let next = stops.get(known);
    for (const cell of way.reverse()) {
      next = { cell, next, aim: next === undefined ? cell : aimBy(metric, cell, next) };
      stops.set(cell, next);
    }
    return next!;
  };
}

function aimBy(metric: Metric, cell: number, next: Stop): number {
  let length = metric.between(cell, next.cell);
  if (length + metric.between(next.cell, next.aim) <= tieLimit(metric.between(cell, next.aim), 1))
    return next.aim;
  let last = next;
  for (; last.next !== undefined; last = last.next) {
    length += metric.between(last.cell, last.next.cell);
    if (length > tieLimit(metric.between(cell, last.next.cell), 1)) break;
  }
  return last.cell;
}
