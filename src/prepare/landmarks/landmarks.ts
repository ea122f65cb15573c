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

/**
 * Distances to and from a few far-flung cells, which give every kind of mover an H that knows about walls and mud.
 *
 * Each table gives a cell a height: its distance to the landmark, or `TOP` less its distance from it. No move of
 * the baseline falls further than it costs, so the fall to the goal is a lower bound, whatever has become more expensive.
 */
export class Landmarks {
  private readonly measured: Measurements;
  private shortcuts: readonly Shortcut[] = [];
  /** By table, for those shortcuts. Ramps are large, and quick to make again. */
  private skips: Skip[][] = [];
  private ramps: (WeakRef<Int32Array> | undefined)[] = [];

  constructor(measured: Measurements) {
    this.measured = measured;
  }

  /** `base`, or the bound from the tables that say most about the start, wherever that is greater. */
  sharpen(base: Heuristic, request: Request, shortcuts: readonly Shortcut[]): Heuristic {
    const { tables, levels, unit, slack } = this.measured;
    const goals = goalCells(request);
    const isMeasured = (cell: number): boolean => levels[cell] !== WALL;
    if (goals.length === 0 || !isMeasured(request.start) || !goals.every(isMeasured)) return base;
    const goalHeights = tables.map((_, table) =>
      goals.reduce((highest, cell) => Math.max(highest, this.heightOf(cell, table)), 0),
    );
    const falls = goalHeights.map((goal, table) => this.heightOf(request.start, table) - goal);
    const longestFall = Math.max(...falls);
    const lead = longestFall * unit - base.estimate(request.start);
    if (lead <= 0) return base;
    if (shortcuts !== this.shortcuts) {
      this.shortcuts = shortcuts;
      this.skips = [];
      this.ramps = [];
    }

    // The best table decides for all, so that a search which goes without them pays for no ramp.
    const leader = falls.indexOf(longestFall);
    const lost = skippedBetween(this.skipsOf(leader), goalHeights[leader], goalHeights[leader] + longestFall);
    if (lost * unit > MOST_LOST * lead) return base;
    const half = tables.length / 2;
    const readings = [0, 0, half, half].map((first): Reading => {
      let best = first;
      for (let at = first; at < first + half; at++) if (falls[at] > falls[best]) best = at;
      falls[best] = -TOP;
      const ramp = this.rampOf(best);
      const goal = (flattened(ramp, goalHeights[best]) + slack * (shortcuts.length + 1)) | 0;
      return { distances: tables[best], ramp, goal };
    });
    return new LandmarkBound(base, this.measured, readings);
  }

  private heightOf(cell: number, table: number): number {
    const { tables, levels, tops } = this.measured;
    if (levels[cell] === WALL) return TOP;
    return 2 * table < tables.length ? tables[table][cell] : tops[levels[cell]] - tables[table][cell];
  }

  private rampOf(table: number): Int32Array | undefined {
    const skips = this.skipsOf(table);
    const known = this.ramps[table]?.deref();
    if (known !== undefined || skips.length === 0) return known;
    const ramp = rampOver(skips);
    this.ramps[table] = new WeakRef(ramp);
    return ramp;
  }

  private skipsOf(table: number): readonly Skip[] {
    return (this.skips[table] ??= this.findSkips(table));
  }

  /** Lowest first. */
  private findSkips(table: number): Skip[] {
    const { levels, unit } = this.measured;
    const opened = new Map<number, number>();
    const heightOf = (cell: number): number => opened.get(cell) ?? this.heightOf(cell, table);
    const levelWith = ({ to, cost }: Shortcut): number => heightOf(to) + Math.floor(cost / unit);
    // Any height will do for what was a wall, but less is flattened if it is just above those of its ways out.
    const waysOut = this.shortcuts.filter(({ from }) => levels[from] === WALL);
    for (let sweep = 0; sweep < 4; sweep++)
      for (const way of waysOut.reverse()) opened.set(way.from, Math.min(heightOf(way.from), levelWith(way)));
    return this.shortcuts
      .map((shortcut) => ({ low: levelWith(shortcut), high: heightOf(shortcut.from) }))
      .filter(({ low, high }) => low < high)
      .sort((a, b) => a.low - b.low);
  }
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
