import { flood } from '../graph/flood.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { type Regions, regionsOf } from '../graph/regions.js';
import type { Goal } from '../search/goal.js';
import type { Query } from './query.js';

/** A pocket of this many cells is always worth looking for, and a larger one than that is left to the search. */
export const SMALL_POCKET = 16;
export const LARGE_POCKET = 1024;
/** So many cells in reach of a goal are always worth looking through, and so many more for each expansion made. */
const FEW_CANDIDATES = 4096;
const CANDIDATES_AN_EXPANSION = 8;

/**
 * Whether a goal that the start has not reached is certainly out of reach. It goes by the regions if they take at
 * most `budget` expansions' work to update, and by pockets of up to so many cells.
 */
export function isCutOff(
  query: Pick<Query, 'graph' | 'question' | 'isStale' | 'expanded'>,
  goal: Goal,
  budget: number,
  largestPocket: number,
  mostCandidates = FEW_CANDIDATES + CANDIDATES_AN_EXPANSION * query.expanded,
): boolean {
  const { graph, question } = query;
  const regions = regionsOf(graph.terrain);
  const hasRegions = !query.isStale && regions.upkeep <= budget;
  const reachable = new Reachability(graph, question.start, hasRegions ? regions : undefined, largestPocket);
  if (goal.only >= 0) return !reachable.mayInclude(goal.only);
  // With nothing to go on, looking through the cells in reach of each goal would be wasted.
  const isBlind = !hasRegions && (largestPocket === 0 || graph.followsRegions);
  if (goal.cells.length === 0 || (isBlind && !goal.isExact)) return false;
  return !goal.someCandidate(
    (cell) => reachable.isInRegion(cell) && goal.reached(cell) && reachable.mayInclude(cell),
    mostCandidates,
  );
}

/**
 * Which cells a start might reach, as far as can be told without a search: those in the regions that it can get into, and in no pocket.
 * A pocket is a small area with no way in, such as a goal ringed by `avoid` cells or on top of a ledge.
 */
export class Reachability {
  private readonly graph: MoverGraph;
  private readonly start: number;
  private readonly regions: Regions | undefined;
  private readonly home: ReadonlySet<number> | undefined;
  private readonly largestPocket: number;
  private pocketCells: Set<number> | undefined = undefined;

  constructor(graph: MoverGraph, start: number, regions: Regions | undefined, largestPocket: number) {
    this.graph = graph;
    this.start = start;
    this.regions = regions?.update();
    this.home = regions?.regionsFrom(start);
    this.largestPocket = graph.followsRegions ? 0 : Math.min(largestPocket, LARGE_POCKET);
  }

  mayInclude(cell: number): boolean {
    return this.isInRegion(cell) && (this.largestPocket === 0 || !this.isInPocket(cell));
  }

  /** Whether it may include any cell of the regions' block that holds this one. */
  meetsBlockOf(cell: number): boolean {
    return this.regions!.blockMeets(cell, this.home!);
  }

  isInRegion(cell: number): boolean {
    return this.graph.isOpen(cell) && (this.home?.has(this.regions!.regionOf(cell)) ?? true);
  }

  /** Floods backwards from a cell, until there is nowhere left to come from or it is no pocket. */
  private isInPocket(cell: number): boolean {
    const { graph, start, largestPocket } = this;
    this.pocketCells ??= new Set();
    if (this.pocketCells.has(cell)) return true;
    // A start inside a wall is nobody's predecessor.
    const isEntered = (inside: number): boolean =>
      inside === start || (!graph.isOpen(start) && graph.costBetween(start, inside) < Infinity);
    const { moves, stoppedAt } = flood(
      [cell],
      (inside, out) => graph.predecessors(inside, out),
      (inside, seen) => seen.size > largestPocket || isEntered(inside),
    );
    if (stoppedAt >= 0) return false;
    for (const inside of moves.keys()) this.pocketCells.add(inside);
    return true;
  }
}
