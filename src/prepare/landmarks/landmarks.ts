import { forEachIn } from '../../graph/bodies.js';
import { WALL } from '../../graph/cost-layer.js';
import type { Heuristic } from '../../search/a-star.js';
import type { Request } from '../../search/solver.js';
import type { Shortcut } from '../changes.js';
import { LandmarkBound, type Reading } from './bound.js';
import { flattened, rampOver } from './ramp.js';
import { type Measurements, TOP } from './measure.js';

/** Beyond this many cells in reach of the goals, reading the tables for each would outweigh a search. */
const MOST_GOAL_CELLS = 1024;
/** Reading landmarks trebles the time for a cell, so they must keep this share of their lead over the plain H. */
const LEAST_KEPT = 0.85;

/** A shortcut, by the heights at its ends. */
interface Drop {
  readonly from: number[];
  readonly to: number[];
  readonly units: number;
}

/**
 * Distances to and from a few far-flung cells, which give every kind of mover an H that knows about walls and mud.
 *
 * Each table gives a cell a height: its distance to the landmark, or `TOP` less its distance from it. No move of
 * the baseline falls further than it costs, so the fall to the goal is a lower bound, whatever has become more expensive.
 */
export class Landmarks {
  private readonly measured: Measurements;
  private shortcuts: readonly Shortcut[] | undefined = undefined;
  /** For those shortcuts: the heights at their ends, and the tables' ramps, which are large and quick to make again. */
  private readonly gates = new Map<number, number[]>();
  private drops: Drop[] = [];
  private ramps: (WeakRef<Int32Array> | undefined)[] = [];

  constructor(measured: Measurements) {
    this.measured = measured;
  }

  /** `base`, or the bound from the tables that say most about the start, wherever that is greater. */
  sharpen(base: Heuristic, request: Request, shortcuts: readonly Shortcut[]): Heuristic {
    const { tables, unit, slack } = this.measured;
    const goals = goalCells(request);
    if (goals.length === 0) return base;
    if (shortcuts !== this.shortcuts) this.follow(shortcuts);
    const start = this.heightsAt(request.start);
    const goal = goals
      .map((cell) => this.heightsAt(cell))
      .reduce((highest, other) => highest.map((height, at) => Math.max(height, other[at])));
    const falls = start.map((height, at) => height - goal[at]);
    const plain = base.estimate(request.start);
    const lead = Math.max(...falls) * unit - plain;
    if (lead <= 0) return base;
    const half = tables.length / 2;
    let flattenedFall = 0;
    const readings = [0, 0, half, half].map((first): Reading => {
      let best = first;
      for (let at = first; at < first + half; at++) if (falls[at] > falls[best]) best = at;
      falls[best] = -TOP;
      const ramp = shortcuts.length > 0 ? this.rampOf(best) : undefined;
      const flatten = (height: number): number => (ramp === undefined ? height : flattened(ramp, height));
      flattenedFall = Math.max(flattenedFall, flatten(start[best]) - flatten(goal[best]));
      return {
        distances: tables[best],
        ramp,
        goal: (flatten(goal[best]) + slack * (shortcuts.length + 1)) | 0,
      };
    });
    const keepsLead = flattenedFall * unit - plain > LEAST_KEPT * lead;
    return keepsLead ? new LandmarkBound(base, this.measured, readings) : base;
  }

  private heightsAt(cell: number): number[] {
    const { tables, levels, tops } = this.measured;
    const heightIn = (distances: Int32Array, at: number): number =>
      2 * at < tables.length ? distances[cell] : tops[levels[cell]] - distances[cell];
    return this.gates.get(cell) ?? tables.map(levels[cell] === WALL ? () => TOP : heightIn);
  }

  private rampOf(table: number): Int32Array {
    const known = this.ramps[table]?.deref();
    if (known !== undefined) return known;
    const skips = this.drops.map(({ from, to, units }) => ({ low: to[table] + units, high: from[table] }));
    const ramp = rampOver(skips.filter(({ low, high }) => low < high));
    this.ramps[table] = new WeakRef(ramp);
    return ramp;
  }

  private follow(shortcuts: readonly Shortcut[]): void {
    const { levels, unit } = this.measured;
    const gateAt = (cell: number): number[] => {
      const heights = this.heightsAt(cell);
      this.gates.set(cell, heights);
      return heights;
    };
    this.shortcuts = shortcuts;
    this.gates.clear();
    this.ramps = [];
    this.drops = shortcuts.map(({ from, to, cost }) => ({
      from: gateAt(from),
      to: gateAt(to),
      units: Math.floor(cost / unit),
    }));
    // Any height will do for what was a wall, but less is flattened if it is just above those of its ways out.
    const waysOut = this.drops.filter((_, at) => levels[shortcuts[at].from] === WALL);
    for (let sweep = 0; sweep < 4; sweep++) {
      for (const { from, to, units } of waysOut.reverse())
        for (let at = 0; at < from.length; at++) from[at] = Math.min(from[at], to[at] + units);
    }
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
