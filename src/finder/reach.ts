import { flood } from '../graph/flood.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Regions } from '../graph/regions.js';
import type { Goal } from '../search/goal.js';

/** A pocket of this many cells is always worth looking for, and a larger one than that is left to the search. */
export const SMALL_POCKET = 16;
export const LARGE_POCKET = 1024;
/** So many cells in reach of a goal are always worth looking through, and so many more for each expansion made. */
const FEW_CANDIDATES = 4096;
const CANDIDATES_AN_EXPANSION = 8;

/**
 * Which open cells a start might reach, as far as can be told without a search: those in its regions, and in no
 * pocket. A pocket is a small area with no way in, such as a goal ringed by `avoid` cells or on top of a ledge.
 */
export class Reach {
  private readonly graph: MoverGraph;
  private readonly start: number;
  private readonly regions: Regions | undefined;
  private readonly home: number[] | undefined;
  private readonly largestPocket: number;
  private sealed: Map<number, boolean> | undefined = undefined;

  /** The regions must be up to date, or left out. */
  constructor(graph: MoverGraph, start: number, regions: Regions | undefined, largestPocket: number) {
    this.graph = graph;
    this.start = start;
    this.regions = regions;
    this.home = regions?.regionsFrom(start);
    this.largestPocket = largestPocket > 0 && !graph.followsRegions ? largestPocket : 0;
  }

  /** Whether a goal, which the start has not reached, is certainly out of reach. The work follows `expanded`. */
  excludes(goal: Goal, expanded: number): boolean {
    const { graph } = this;
    if (goal.only >= 0) return !graph.isOpen(goal.only) || !this.includes(goal.only);
    // With nothing to go on, looking through the cells in reach of each goal would be wasted.
    if (goal.cells.length === 0 || (goal.within >= 0 && this.home === undefined && this.largestPocket === 0))
      return false;
    return !goal.someCandidate(
      (cell) => graph.isOpen(cell) && this.inRegion(cell) && goal.reached(cell) && !this.inPocket(cell),
      FEW_CANDIDATES + CANDIDATES_AN_EXPANSION * expanded,
    );
  }

  includes(cell: number): boolean {
    return this.inRegion(cell) && !this.inPocket(cell);
  }

  /** Whether it may include any cell of the regions' block that holds this one. */
  meetsBlockOf(cell: number): boolean {
    return this.home === undefined || this.regions!.blockMeets(cell, this.home);
  }

  private inRegion(cell: number): boolean {
    return this.home === undefined || this.home.includes(this.regions!.regionOf(cell));
  }

  /** Floods backwards from a cell, until there is nowhere left to come from or it is no pocket. */
  private inPocket(cell: number): boolean {
    const { graph, start, largestPocket } = this;
    if (largestPocket === 0) return false;
    const sealed = (this.sealed ??= new Map());
    if (!sealed.has(cell)) {
      // A start inside a wall is nobody's predecessor.
      const isEntered = (inside: number): boolean =>
        inside === start || (!graph.isOpen(start) && graph.costBetween(start, inside) < Infinity);
      const { moves, stoppedAt } = flood(
        [cell],
        (inside, out) => graph.predecessors(inside, out),
        (inside, seen) => seen.size > largestPocket || isEntered(inside),
      );
      for (const inside of stoppedAt < 0 ? moves.keys() : [cell]) sealed.set(inside, stoppedAt < 0);
    }
    return sealed.get(cell)!;
  }
}
