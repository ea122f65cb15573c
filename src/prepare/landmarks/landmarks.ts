import { forEachIn } from '../../graph/bodies.js';
import { LINK } from '../../graph/graph.js';
import type { MoverGraph } from '../../graph/mover-graph.js';
import type { Heuristic } from '../../search/a-star.js';
import type { Request } from '../../search/solver.js';
import type { Shortcut } from '../changes.js';
import { type Distances, Gates } from '../gates.js';
import { FAR, fixedPointOf, heightOf, LandmarkBound, type Potential, type Reading } from './bound.js';
import { measureLandmarks } from './measure.js';

/** Beyond this many cells in reach of the goals, reading the tables for each would outweigh a search. */
const MOST_GOAL_CELLS = 1024;
/** Below every height. */
const BOTTOM = -2 * FAR - 1;

/** The height of a cell in each potential. What was a wall has none. */
type Heights = number[];

/**
 * Distances to a few far-flung cells, which give every kind of mover an H that knows about walls and mud.
 *
 * New walls and dearer ground leave it admissible. A path that takes shortcuts keeps to the baseline as far as
 * its first gate, so each gate counts as one more goal, with what is left to pay from there.
 */
export class Landmarks implements Distances<Heights> {
  private readonly baseline: MoverGraph;
  private readonly potentials: Potential[];
  private readonly perCost: number;
  /** The most that rounding adds to the fall between two cells. */
  private readonly slack: number;
  private readonly gates: Gates<Heights>;

  constructor(baseline: MoverGraph, count: number) {
    const { tables, perCost, isExact } = measureLandmarks(baseline, count);
    const mirrors = isMirrored(baseline) ? [0, -1] : [0];
    this.baseline = baseline;
    this.potentials = mirrors.flatMap((mirror) => tables.map((distances) => ({ distances, mirror })));
    this.perCost = perCost;
    this.slack = isExact ? 0 : 2;
    this.gates = new Gates(this, baseline.cheapest);
  }

  /** `base`, or the bound from the potentials that say most about the start, wherever that is greater. */
  sharpen(base: Heuristic, request: Request, shortcuts: readonly Shortcut[]): Heuristic {
    const { baseline, potentials, perCost } = this;
    const cells = goalCells(request);
    if (cells.length === 0) return base;
    const goal = potentials.map(() => BOTTOM);
    for (const cell of cells) raise(goal, this.labelOf(cell), 0);
    const gates = this.gates.follow(shortcuts);
    if (shortcuts.length > 0) {
      const rests = gates.cells.map((cell, place) =>
        cells.includes(cell) ? 0 : this.stepsBetween(gates.labelAt(place), goal),
      );
      const search = gates.search(rests, [...rests]);
      for (const place of search.closed) {
        if (search.nodes.arrivalAt(place) !== LINK) continue;
        raise(goal, gates.labelAt(place), search.nodes.costTo(place) * baseline.cheapest * perCost);
      }
    }
    const start = this.labelOf(request.start);
    const slack = this.slack * (gates.cells.length + 1);
    const worths = goal.map((height, at) => (start[at] ?? 0) - height);
    const readings: Reading[] = [];
    while (readings.length < 4) {
      let best = 0;
      for (let at = 1; at < worths.length; at++) if (worths[at] > worths[best]) best = at;
      worths[best] = -Infinity;
      const { distances, mirror } = potentials[best];
      readings.push({ distances, mirror, goal: (Math.ceil(goal[best]) + slack) | 0 });
    }
    return new LandmarkBound(base, baseline.terrain.costs, perCost, readings);
  }

  labelOf(cell: number): Heights {
    const own = fixedPointOf(this.baseline.costAt(cell), this.perCost);
    if (!this.baseline.isOpen(cell)) return [];
    return this.potentials.map(({ distances, mirror }) => heightOf(distances[cell], own, mirror));
  }

  to(cell: number): (from: Heights) => number {
    const heights = this.labelOf(cell);
    return (from) => this.stepsBetween(from, heights);
  }

  /** A lower bound, in cheapest steps. */
  private stepsBetween(from: Heights, to: Heights): number {
    if (from.length === 0 || to.length === 0) return Infinity;
    let most = 0;
    for (let at = 0; at < to.length; at++) if (from[at] - to[at] > most) most = from[at] - to[at];
    return most / this.perCost / this.baseline.cheapest;
  }
}

/** Adds a cell, from which `rest` is left to pay, to the heights that a path has to fall to. */
function raise(goal: Heights, heights: Heights, rest: number): void {
  for (let at = 0; at < heights.length; at++)
    if (heights[at] - rest > goal[at]) goal[at] = heights[at] - rest;
}

/** Whether walking any path backwards changes its cost only by paying for the other end. */
function isMirrored({ followsRegions, terrain, rules }: MoverGraph): boolean {
  const isTwoWay = followsRegions || terrain.fences === undefined;
  return isTwoWay && terrain.links.size === 0 && (terrain.costs.uniform || rules.diagonalCost === 1);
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
