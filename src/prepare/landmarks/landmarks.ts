import { forEachIn } from '../../graph/bodies.js';
import { WALL } from '../../graph/cost-layer.js';
import type { Heuristic } from '../../search/a-star.js';
import type { Request } from '../../search/solver.js';
import type { Shortcut } from '../changes.js';
import { LandmarkBound, type Reading } from './bound.js';
import { flattened, rampOver, type Skip, skippedBetween } from './ramp.js';
import { type Measurements, TOP } from './measure.js';

/** Beyond this many cells in reach of the goals, reading the tables for each would outweigh a search. */
const MOST_GOAL_CELLS = 1024;
/** Reading landmarks trebles the time for a cell, so they may lose only this share of their lead over the plain H. */
const MOST_LOST = 0.1;
/** Each table that is read is a cache miss, which a short search would feel. */
const FIRST_FEW = 3;

/**
 * Distances to and from a few far-flung cells, which give every kind of mover an H that knows about walls and mud.
 *
 * Each table gives a cell a height: its distance to the landmark, or `TOP` less its distance from it. No move of
 * the baseline falls further than it costs, so the fall to the goal is a lower bound, whatever has become more expensive.
 */
export interface Landmarks {
  /** `base`, or the bound from the tables that say most about the start, wherever that is greater. */
  sharpen(base: Heuristic, request: Request, shortcuts: readonly Shortcut[]): Heuristic;
  /** Whether none of the first few landmarks shows two cells to be more than `cost` apart. */
  areWithin(start: number, goal: number, cost: number): boolean;
}

export function landmarksOf(measured: Measurements): Landmarks {
  const { tables, levels, tops, unit, slack } = measured;
  let shortcuts: readonly Shortcut[] = [];
  // By table, for those shortcuts. Ramps are large, and quick to make again.
  let knownSkips: Skip[][] = [];
  let ramps: (WeakRef<Int32Array> | undefined)[] = [];

  const isMeasured = (cell: number): boolean => levels[cell] !== WALL;
  const skipsOf = (table: number): readonly Skip[] => (knownSkips[table] ??= findSkips(table));

  function heightOf(cell: number, table: number): number {
    if (!isMeasured(cell)) return TOP;
    return 2 * table < tables.length ? tables[table][cell] : tops[levels[cell]] - tables[table][cell];
  }

  function rampOf(table: number): Int32Array | undefined {
    const skips = skipsOf(table);
    const known = ramps[table]?.deref();
    if (known || skips.length === 0) return known;
    const ramp = rampOver(skips);
    ramps[table] = new WeakRef(ramp);
    return ramp;
  }

  /** Lowest first. */
  function findSkips(table: number): Skip[] {
    const opened = new Map<number, number>();
    const heightNow = (cell: number): number => opened.get(cell) ?? heightOf(cell, table);
    const footOf = ({ to, cost }: Shortcut): number => heightNow(to) + Math.floor(cost / unit);
    // Any height will do for what was a wall, but less is flattened if it is just above those of its ways out.
    const waysOut = shortcuts.filter(({ from }) => !isMeasured(from));
    for (let sweep = 0; sweep < 4; sweep++)
      for (const way of waysOut.reverse()) opened.set(way.from, Math.min(heightNow(way.from), footOf(way)));
    return shortcuts
      .map((shortcut) => ({ low: footOf(shortcut), high: heightNow(shortcut.from) }))
      .filter(({ low, high }) => low < high)
      .sort((a, b) => a.low - b.low);
  }

  function sharpen(base: Heuristic, request: Request, current: readonly Shortcut[]): Heuristic {
    const goals = goalCells(request);
    if (goals.length === 0 || !isMeasured(request.start) || !goals.every(isMeasured)) return base;
    const goalHeights = tables.map((_, table) =>
      goals.reduce((highest, cell) => Math.max(highest, heightOf(cell, table)), 0),
    );
    const falls = goalHeights.map((goal, table) => heightOf(request.start, table) - goal);
    const longestFall = Math.max(...falls);
    const lead = longestFall * unit - base.estimate(request.start);
    if (lead <= 0) return base;
    if (current !== shortcuts) {
      shortcuts = current;
      knownSkips = [];
      ramps = [];
    }

    // The best table decides for all, so that a search which goes without them pays for no ramp.
    const leader = falls.indexOf(longestFall);
    const lost = skippedBetween(skipsOf(leader), goalHeights[leader], goalHeights[leader] + longestFall);
    if (lost * unit > MOST_LOST * lead) return base;
    const half = tables.length / 2;
    const readings = [0, 0, half, half].map((first): Reading => {
      let best = first;
      for (let at = first; at < first + half; at++) if (falls[at] > falls[best]) best = at;
      falls[best] = -TOP;
      const ramp = rampOf(best);
      const goal = (flattened(ramp, goalHeights[best]) + slack * (shortcuts.length + 1)) | 0;
      return { distances: tables[best], ramp, goal };
    });
    return new LandmarkBound(base, measured, readings);
  }

  return {
    sharpen,
    areWithin: (start, goal, cost) =>
      !isMeasured(start) ||
      !isMeasured(goal) ||
      tables.every((table, at) => at >= FIRST_FEW || Math.abs(table[start] - table[goal]) * unit <= cost),
  };
}

/** The open cells where a search might end, or none if there are too many. */
function goalCells({ graph, goal }: Request): readonly number[] {
  const cells: number[] = [];
  for (const target of goal.cells) {
    const area = goal.areaAround(target);
    if (area.width * area.height * goal.cells.length > MOST_GOAL_CELLS) return [];
    forEachIn(graph.geometry, area, (cell) => graph.isOpen(cell) && cells.push(cell));
  }
  return cells;
}
