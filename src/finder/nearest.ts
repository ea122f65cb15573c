import { Metric } from '../graph/metric.js';
import type { Moves } from '../moves/moves.js';
import type { Regions } from '../moves/regions.js';
import type { Goal, Search } from '../search/search.js';
import type { Targets } from '../search/targets.js';
import type { Pockets } from './pockets.js';

/** A goal that also remembers the closed state nearest to some targets in a straight line. */
export class NearestSoFar implements Goal {
  /** -1 until a state is closed. */
  state = -1;
  private distance = Infinity;
  private cost = Infinity;
  private readonly goal: Targets;
  private readonly targets: Targets;
  private readonly metric: Metric;

  constructor(moves: Moves, goal: Targets, targets: Targets) {
    this.goal = goal;
    this.targets = targets.exactly();
    this.metric = Metric.ofSquaredLines(moves.geometry);
  }

  reached(cell: number, state: number, search: Search): boolean {
    const distance = this.targets.distanceFrom(cell, this.metric, this.distance);
    if (distance < this.distance || (distance === this.distance && search.costTo(state) < this.cost)) {
      this.state = state;
      this.distance = distance;
      this.cost = search.costTo(state);
    }
    return this.goal.reached(cell);
  }
}

/**
 * Of the start and the open cells in its regions but in no pocket, those nearest to any target in a straight
 * line. It looks at ever larger squares round the targets, until all else lies beyond the best so far.
 */
export function nearestInRegions(
  moves: Moves,
  regions: Regions,
  start: number,
  targets: Targets,
  pockets?: Pockets,
): number[] {
  const { geometry, costs } = moves;
  const { width, height } = geometry;
  const metric = Metric.ofSquaredLines(geometry);
  const home = regions.regionsFrom(start);
  let best = targets.distanceFrom(start, metric, Infinity);
  let nearest = [start];

  const lookAlong = (first: number, end: number): void => {
    for (let cell = costs.nextOpen(first, end); cell < end; cell = costs.nextOpen(cell + 1, end)) {
      if (!home.includes(regions.regionOf(cell))) continue;
      const distance = targets.distanceFrom(cell, metric, best);
      if (distance > best || pockets?.holds(cell)) continue;
      if (distance < best) nearest = [];
      if (!nearest.includes(cell)) nearest.push(cell);
      best = distance;
    }
  };
  // How many cells along a row the best so far reaches. Hex lines are closer together, and shifted.
  const reachOn = (rowsAway: number): number =>
    geometry.layout === 'square'
      ? Math.floor(Math.sqrt(best - rowsAway * rowsAway))
      : Math.floor(Math.sqrt(best / 0.75) + 0.5);

  for (let radius = 1; ; radius *= 2) {
    // The squares of many targets overlap, and by now one pass over the map is less work.
    if (4 * radius * radius * targets.cells.length > Math.max(geometry.cellCount, 64)) {
      lookAlong(0, geometry.cellCount);
      return nearest;
    }
    for (const target of targets.cells) {
      const x = geometry.xOf(target);
      const y = geometry.yOf(target);
      for (
        let down = 0;
        Math.abs(down) <= Math.min(radius, reachOn(0), height);
        down = down > 0 ? -down : 1 - down
      ) {
        const reach = Math.min(radius, reachOn(down), width);
        // A row is one run of cells, or more across a wrap.
        for (let left = geometry.wrapsX ? x - reach : Math.max(x - reach, 0); left <= x + reach;) {
          const first = geometry.indexAt(left, y + down);
          if (first < 0) break;
          const length = Math.min(x + reach - left + 1, width - geometry.xOf(first));
          lookAlong(first, first + length);
          left += length;
        }
      }
    }
    if (reachOn(0) <= radius) return nearest;
  }
}
