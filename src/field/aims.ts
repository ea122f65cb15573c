import { Metric } from '../graph/metric.js';
import { Route } from '../search/route.js';
import { tieLimit } from '../shape/ties.js';
import type { Descent } from './descent.js';
import type { DistanceField } from './distance-field.js';

/**
 * Where a walker on a field is heading: the next bend that the way forces, or else its end. A cell shares the
 * aim of the next one down unless that would be a detour, so each is worked out once, and only on demand.
 */
export class Aims {
  private readonly field: DistanceField;
  private readonly descent: Descent;
  /** For each cell, its aim and then the next cell down. Both are one too many, so that 0 is "not known" or "none". */
  private readonly pairs: Int32Array;
  private readonly known: number[] = [];
  private readonly metric: Metric;

  constructor(field: DistanceField, descent: Descent) {
    const { geometry, rules } = field.graph;
    this.field = field;
    this.descent = descent;
    this.pairs = new Int32Array(2 * geometry.cellCount);
    // As the eye measures: to swing out and back is a detour, even where diagonals are cheap.
    this.metric = Metric.ofSteps(geometry, rules.diagonals ? Math.SQRT2 : 2);
  }

  /** Call it whenever the field starts afresh. */
  clear(): void {
    for (const cell of this.known) this.pairs[2 * cell] = 0;
    this.known.length = 0;
  }

  from(start: number): number {
    if (this.pairs[2 * start] === 0) this.workOut(start);
    return this.pairs[2 * start] - 1;
  }

  /** A cheapest way down from a cell. */
  routeFrom(start: number): Route {
    const { pairs } = this;
    const route = new Route(start);
    this.from(start);
    while (pairs[2 * route.end + 1] > 0) route.addMove(pairs[2 * route.end + 1] - 1);
    route.cost = this.field.costs[start];
    return route;
  }

  private workOut(start: number): void {
    const { pairs, metric } = this;
    const way: number[] = [];
    let next = start;
    for (; next >= 0 && pairs[2 * next] === 0; next = this.descent.next(this.field, next)) way.push(next);
    let aim = next < 0 ? way[way.length - 1] : pairs[2 * next] - 1;
    let toAim = next < 0 ? 0 : metric.between(next, aim);
    for (const cell of way.reverse()) {
      const viaNext = next < 0 ? 0 : metric.between(cell, next) + toAim;
      toAim = metric.between(cell, aim);
      if (viaNext > tieLimit(toAim, 1)) {
        aim = this.lastWithoutDetour(cell, next);
        toAim = metric.between(cell, aim);
      }
      pairs[2 * cell] = aim + 1;
      pairs[2 * cell + 1] = next + 1;
      this.known.push(cell);
      next = cell;
    }
  }

  private lastWithoutDetour(cell: number, next: number): number {
    const { pairs, metric } = this;
    for (let last = next, length = metric.between(cell, next); ;) {
      const beyond = pairs[2 * last + 1] - 1;
      if (beyond < 0) return last;
      length += metric.between(last, beyond);
      if (length > tieLimit(metric.between(cell, beyond), 1)) return last;
      last = beyond;
    }
  }
}
