import { lowestBit } from '../grid/bits.js';
import type { Routes, Spot } from './routes.js';

/** More gates than this would take longer to go through than a search. */
const MOST_GATES = 128;

interface Gate extends Spot {
  /** Its place among the known gates, and the old distance to each of those. */
  readonly place: number;
  readonly distances: number[];
}

/**
 * Shortest paths over the old steps and those that edits have added since. Call a cell with a new step a
 * gate. Any such path is a chain of old paths and new steps that meet at gates, and the routes know the
 * length of every old path, so a search over the gates alone finds a shortest one.
 */
export class Openings {
  /** The new steps from each gate. Each must lead to another gate. */
  readonly newSteps = new Map<number, number>();
  private readonly routes: Routes;
  private readonly offsets: Int32Array;
  /** Old distances never change, so a door that opens again is already measured. */
  private readonly known = new Map<number, Gate>();

  constructor(routes: Routes, offsets: Int32Array) {
    this.routes = routes;
    this.offsets = offsets;
  }

  /** As `Routes.find`, for waypoints that hold only the start. With too many gates it gives `Infinity`. */
  find(start: number, goal: number, waypoints: number[]): number {
    const { routes } = this;
    const { legs } = routes;
    const old = routes.find(start, goal, waypoints);
    if (this.newSteps.size === 0) return old;
    const cells: number[] = [];
    for (const cell of this.newSteps.keys()) {
      const mayHelp = legs.length(start, cell) + legs.length(cell, goal) < old;
      if (mayHelp && cells.push(cell) > MOST_GATES) return Infinity;
    }
    const chain = cells.length > 0 ? this.search(start, goal, cells, old) : [];
    if (chain.length === 0) return old;
    waypoints.length = 1;
    let length = 0;
    for (const to of [...chain, goal]) {
      const from = waypoints.at(-1)!;
      if (this.neighborsOf(from).includes(to)) {
        waypoints.push(to);
        length += legs.length(from, to);
      } else length += routes.find(from, to, waypoints);
    }
    return length;
  }

  /** A* over some gates. Lists those on the best path, or none if it is no shorter than `shortest`. */
  private search(start: number, goal: number, cells: number[], shortest: number): number[] {
    const { routes } = this;
    if (this.known.size > MOST_GATES) this.known.clear();
    // Sorted, so that ties do not depend on the order of the edits.
    const gates = cells.sort((a, b) => a - b).map((cell) => this.gateAt(cell));
    const g = routes.distances(start, gates, goal, shortest);
    const h = cells.map((cell) => routes.legs.length(cell, goal));
    if (leastBelow(shortest, g, h) < 0) return [];
    const toGoal = routes.distances(goal, gates, start, shortest);
    const parents = cells.map(() => -1);
    let last = -1;
    for (let at = leastBelow(shortest, g, h); at >= 0; at = leastBelow(shortest, g, h)) {
      // An endless H closes it.
      h[at] = Infinity;
      if (g[at] + toGoal[at] < shortest) shortest = g[(last = at)] + toGoal[at];
      const relax = (next: number, length: number): void => {
        if (next < 0 || g[at] + length >= g[next]) return;
        g[next] = g[at] + length;
        parents[next] = at;
      };
      const { cell, distances } = gates[at];
      for (let next = 0; next < gates.length; next++) relax(next, distances[gates[next].place]);
      for (const next of this.neighborsOf(cell)) relax(cells.indexOf(next), routes.legs.length(cell, next));
    }
    const chain: number[] = [];
    for (; last >= 0; last = parents[last]) chain.unshift(cells[last]);
    return chain;
  }

  /** Where the new steps from a cell lead. */
  private neighborsOf(cell: number): number[] {
    const neighbors: number[] = [];
    for (let rest = this.newSteps.get(cell) ?? 0; rest !== 0; rest &= rest - 1) {
      neighbors.push(cell + this.offsets[lowestBit(rest)]);
    }
    return neighbors;
  }

  private gateAt(cell: number): Gate {
    const { known, routes } = this;
    if (!known.has(cell)) {
      const others = [...known.values()];
      const distances = routes.distances(cell, others);
      others.forEach((other, place) => other.distances.push(distances[place]));
      known.set(cell, { ...routes.spotAt(cell), place: distances.push(0) - 1, distances });
    }
    return known.get(cell)!;
  }
}

/** The place with the least sum, if that is below `limit`, and otherwise -1. */
function leastBelow(limit: number, g: number[], h: number[]): number {
  let least = -1;
  for (let at = 0; at < g.length; at++) if (g[at] + h[at] < limit) limit = g[(least = at)] + h[at];
  return least;
}
