import { forEachIn } from '../../graph/bodies.js';
import { WALL } from '../../graph/cost-layer.js';
import type { MoverGraph } from '../../graph/mover-graph.js';
import type { Heuristic } from '../../search/a-star.js';
import { Sharpened } from '../../search/heuristics.js';
import type { Request } from '../../search/solver.js';
import type { Shortcut } from '../changes.js';
import { LandmarkBound, type Reading } from './bound.js';
import { Levelling } from './levelling.js';
import { type Measurements, measureLandmarks, TOP } from './measure.js';

/** Beyond this many cells in reach of the goals, reading the tables for each would outweigh a search. */
const MOST_GOAL_CELLS = 1024;
/** Reading landmarks trebles the time for a cell, so they must keep this share of their lead over the plain H. */
const LEAST_KEPT = 0.85;

/**
 * Distances to and from a few far-flung cells, which give every kind of mover an H that knows about walls and mud.
 *
 * Each table gives a cell a height: its distance to the landmark, or `TOP` less its distance from it. No move of
 * the baseline falls further than it costs, so the fall to the goal is a lower bound, whatever has got dearer.
 */
export class Landmarks {
  private readonly measured: Measurements;
  private shortcuts: readonly Shortcut[] | undefined = undefined;
  /** For those shortcuts: the heights at their ends, and how each table is levelled. */
  private readonly gates = new Map<number, number[]>();
  private levellings: Levelling[] = [];

  constructor(baseline: MoverGraph, count: number) {
    this.measured = measureLandmarks(baseline, count);
  }

  /** `base`, or the bound from the tables that say most about the start, wherever that is greater. */
  sharpen(base: Heuristic, request: Request, shortcuts: readonly Shortcut[]): Heuristic {
    const { tables, unit, slack } = this.measured;
    const [goal, ...others] = goalCells(request).map((cell) =>
      this.follow(shortcuts).heightsAt(cell).slice(),
    );
    if (goal === undefined) return base;
    for (const other of others) other.forEach((height, at) => (goal[at] = Math.max(goal[at], height)));
    const { levellings } = this;
    const start = this.heightsAt(request.start);
    const falls = levellings.map((levelling, at) => levelling.of(start[at]) - levelling.of(goal[at]));
    const lead = (all: number[]): number => Math.max(...all) * unit - base.estimate(request.start);
    const kept = shortcuts.length > 0 ? LEAST_KEPT * lead(start.map((height, at) => height - goal[at])) : 0;
    if (lead(falls) <= Math.max(kept, 0)) return base;
    const half = tables.length / 2;
    const readings = [0, 0, half, half].map((first): Reading => {
      let best = first;
      for (let at = first; at < first + half; at++) if (falls[at] > falls[best]) best = at;
      falls[best] = -TOP;
      const height = levellings[best].of(goal[best]) + slack * (shortcuts.length + 1);
      return { distances: tables[best], ramp: levellings[best].ramp, goal: height | 0 };
    });
    return new Sharpened(base, new LandmarkBound(this.measured, readings));
  }

  private heightsAt(cell: number): number[] {
    const { tables, levels, owns } = this.measured;
    const heightIn = (distances: Int32Array, at: number): number =>
      2 * at < tables.length ? distances[cell] : TOP - distances[cell] - owns[levels[cell]];
    return this.gates.get(cell) ?? tables.map(levels[cell] === WALL ? () => TOP : heightIn);
  }

  private follow(shortcuts: readonly Shortcut[]): this {
    if (shortcuts === this.shortcuts) return this;
    const { tables, levels, unit } = this.measured;
    const gateAt = (cell: number): number[] => this.gates.set(cell, this.heightsAt(cell)).get(cell)!;
    this.shortcuts = shortcuts;
    this.gates.clear();
    const moves = shortcuts.map(({ from, to, cost }) => {
      return {
        from: gateAt(from),
        to: gateAt(to),
        units: Math.floor(cost / unit),
        wasWall: levels[from] === WALL,
      };
    });
    // Any height will do for what was a wall, but less is levelled if it is just above those of its ways out.
    const waysOut = moves.filter(({ wasWall }) => wasWall);
    for (let sweep = 0; sweep < 4; sweep++) {
      for (const { from, to, units } of waysOut.reverse())
        for (let at = 0; at < from.length; at++) if (to[at] + units < from[at]) from[at] = to[at] + units;
    }
    this.levellings = tables.map((_, at) => {
      const steep = moves.filter(({ from, to, units }) => to[at] + units < from[at]);
      return new Levelling(steep.map(({ from, to, units }) => [to[at] + units, from[at]]));
    });
    return this;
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
