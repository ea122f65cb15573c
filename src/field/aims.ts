import { Metric } from '../graph/metric.js';
import { Route } from '../search/route.js';
import { tieLimit } from '../shape/ties.js';
import type { Descent } from './descent.js';
import type { DistanceField } from './distance-field.js';

/** A cell on the way down a field. */
interface Stop {
  readonly cell: number;
  readonly next: Stop | undefined;
  readonly aim: number;
}

/**
 * Where a walker on a field is heading: the next bend that the way forces, or else its end. A cell shares the
 * aim of the next one down unless that would be a detour, so each is worked out once, and only on demand.
 */
export class Aims {
  private readonly field: DistanceField;
  private readonly descent: Descent;
  private readonly stops = new Map<number, Stop>();
  private readonly metric: Metric;

  constructor(field: DistanceField, descent: Descent) {
    const { geometry, rules } = field.graph;
    this.field = field;
    this.descent = descent;
    // As the eye measures: to swing out and back is a detour, even where diagonals are cheap.
    this.metric = Metric.ofSteps(geometry, rules.diagonals ? Math.SQRT2 : 2);
  }

  /** Call it whenever the field starts afresh. */
  clear(): void {
    this.stops.clear();
  }

  from(start: number): number {
    return this.stopAt(start).aim;
  }

  /** A cheapest way down from a cell. */
  routeFrom(start: number): Route {
    const route = new Route(start);
    for (let stop = this.stopAt(start).next; stop !== undefined; stop = stop.next) route.addMove(stop.cell);
    route.cost = this.field.costs[start];
    return route;
  }

  private stopAt(start: number): Stop {
    const { stops } = this;
    const way: number[] = [];
    let known = start;
    for (; known >= 0 && !stops.has(known); known = this.descent.next(this.field, known)) way.push(known);
    let next = stops.get(known);
    for (const cell of way.reverse()) {
      next = { cell, next, aim: next === undefined ? cell : this.aimBy(cell, next) };
      stops.set(cell, next);
    }
    return next!;
  }

  private aimBy(cell: number, next: Stop): number {
    const { metric } = this;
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
}
