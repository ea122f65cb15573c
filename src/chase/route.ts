import { type MoverGraph, priceOf } from '../graph/mover-graph.js';
import { MAX_CELLS } from '../grid/checks.js';
import type { CellState } from '../graph/terrain.js';
import type { Goal } from '../pursuit/goal.js';
import { isSameList } from '../grid/arrays.js';

/** How far ahead a route is searched for a cell that its monster was pushed to. */
export const LOOKAHEAD = 4;
/** A proof stays with the map that it was made on, so that a door that shuts and opens costs nothing. Not for ever. */
const MOST_EDITS_BEHIND = 64;

/** The cells that a monster has yet to enter, as a stack: the end is at 0 and the next on top. */
export class Route {
  readonly cells: number[];
  /** While it is longer than this, the monster is on a detour. At 0 it is nothing but one. */
  rejoinsAt: number;
  /** The sources to which it was a cheapest way on one version of the map, if that is known. It only saves a search. */
  private proof: { sources: readonly number[]; version: number } | undefined = undefined;
  /** The last version of the map on which it was found whole. */
  private wholeIn = -1;

  constructor(cells: number[], rejoinsAt = MAX_CELLS) {
    this.cells = cells;
    this.rejoinsAt = rejoinsAt;
  }

  /** -1 if the route is empty. */
  get next(): number {
    return this.cells.at(-1) ?? -1;
  }

  get isDetour(): boolean {
    return this.cells.length > this.rejoinsAt;
  }

  /** Keeps the route whole after any move, even one off it. */
  track(from: number, to: number, graph: MoverGraph): void {
    const { cells } = this;
    const found = cells.indexOf(to, -LOOKAHEAD);
    if (found !== cells.length - 1) this.proof = undefined;
    if (found >= 0) {
      cells.length = found;
      if (!this.isDetour) this.rejoinsAt = MAX_CELLS;
      return;
    }
    this.wholeIn = -1;
    cells.push(from);
    // It need not walk back if a later cell is no dearer to step to.
    let around = graph.costBetween(to, from);
    for (let at = cells.length - 2, last = Math.max(0, at - 1); at >= last; at--) {
      around += graph.costBetween(cells[at + 1], cells[at]);
      if (graph.costBetween(to, cells[at]) <= around) cells.length = at + 1;
    }
  }

  priceFrom(start: number, graph: MoverGraph): number {
    return priceOf(graph, [...this.cells, start].reverse());
  }

  isWhole(start: number, graph: MoverGraph): boolean {
    if (this.wholeIn !== graph.version && this.priceFrom(start, graph) < Infinity)
      this.wholeIn = graph.version;
    return this.wholeIn === graph.version;
  }

  /** Notes that it is a cheapest way to a goal. */
  prove({ sources, graph }: Goal): this {
    this.proof = { sources, version: graph.version };
    return this;
  }

  /** Whether it is certain that a search from `start` would find nothing cheaper. */
  isProven(start: number, goal: Goal): boolean {
    const { proof, cells } = this;
    const { graph, sources, kind } = goal;
    if (proof === undefined || !isSameList(proof.sources, sources)) return false;
    const before = new Map<number, CellState>();
    if (!graph.forEachEditSince(proof.version, (cell, old) => before.has(cell) || before.set(cell, old)))
      return false;
    for (const [cell, old] of before) {
      const { cost, fences, links } = graph.terrain.stateOf(cell);
      if (links !== old.links || cost < old.cost || (old.fences & ~fences) !== 0) return false;
      // Nothing has become easier, so it is still cheapest unless it has become harder itself.
      const isHarder = cost > old.cost || fences !== old.fences;
      if (isHarder && cells.some((on) => kind.ruler.line(on, cell) <= 2)) return false;
    }
    if (graph.version - proof.version > MOST_EDITS_BEHIND) proof.version = graph.version;
    return graph.costBetween(start, this.next) < Infinity;
  }
}

/** Shared by all who have no route, and never written to. */
export const NO_ROUTE = /* @__PURE__ */ new Route([]);
