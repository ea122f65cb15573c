import { LINK } from '../graph/graph.js';
import { AStar, NO_HEURISTIC, type Successors, Workspace } from '../search/a-star.js';
import { OpenList } from '../search/open-list.js';
import type { Shortcut } from './changes.js';

/** Cells whose distances are remembered. A door that opens again is then already measured. */
const MOST_KNOWN = 512;
/** How a gate was reached, if not by a shortcut. */
const OVER_BASELINE = 0;

/** Distances on the baseline, or bounds on them that obey the triangle inequality. */
export interface Distances<Label> {
  /** What makes the distance from a cell quick to read. */
  labelOf(cell: number): Label;
  /** Reads distances to a cell, until it is next called. */
  to(cell: number): (from: Label) => number;
}

interface Gate<Label> {
  readonly cell: number;
  label: Label | undefined;
  /** Its number among the known gates, and by that number the distance from each: -1 until it is needed. */
  readonly id: number;
  readonly distances: number[];
}

/**
 * A gate is a cell at either end of a shortcut. Any path now is a chain of baseline paths and shortcuts that
 * meet at gates, so a search over the gates alone tells what the shortcuts save.
 */
export class Gates<Label> implements Successors {
  /** The gates in order. A node of the search is a place in this list. */
  cells: readonly number[] = [];
  private gates: Gate<Label>[] = [];
  private arriving: { from: number; cost: number }[][] = [];
  private shortcuts: readonly Shortcut[] | undefined = undefined;
  private limits: number[] = [];
  private readonly distances: Distances<Label>;
  private readonly unit: number;
  private readonly known = new Map<number, Gate<Label>>();
  private workspace = new Workspace(new OpenList(), 0);

  /** `unit` is the cost that `distances` count as 1. */
  constructor(distances: Distances<Label>, unit: number) {
    this.distances = distances;
    this.unit = unit;
  }

  follow(shortcuts: readonly Shortcut[]): this {
    if (shortcuts === this.shortcuts) return this;
    const { known } = this;
    const places = new Map<number, number>();
    const placeOf = (cell: number): number => places.get(cell) ?? places.set(cell, places.size).size - 1;
    const arriving: typeof this.arriving = (this.arriving = []);
    for (const { from, to, cost } of shortcuts)
      (arriving[placeOf(to)] ??= []).push({ from: placeOf(from), cost: cost / this.unit });
    if (known.size > MOST_KNOWN) known.clear();
    this.cells = [...places.keys()];
    this.gates = this.cells.map((cell, place) => {
      arriving[place] ??= [];
      if (!known.has(cell)) known.set(cell, { cell, label: undefined, id: known.size, distances: [] });
      return known.get(cell)!;
    });
    if (2 * places.size > this.workspace.nodes.g.length)
      this.workspace = new Workspace(new OpenList(), 2 * places.size);
    this.shortcuts = shortcuts;
    return this;
  }

  labelAt(place: number): Label {
    const gate = this.gates[place];
    return (gate.label ??= this.distances.labelOf(gate.cell));
  }

  /**
   * Dijkstra's algorithm, backwards from a goal that is `rests` away from each gate on the baseline. It closes
   * the gates that shortcuts bring below their `limits`, which it lowers as it goes.
   */
  search(rests: readonly number[], limits: number[]): AStar {
    const { workspace, arriving } = this;
    workspace.nodes.clear();
    workspace.open.reset(1, 1);
    const goal = { reached: () => false };
    const plan = { successors: this, heuristic: NO_HEURISTIC, goal, maxCost: Infinity, reopens: false };
    const search = new AStar(plan, workspace);
    this.limits = limits;
    for (let to = 0; to < arriving.length; to++) {
      let helps = false;
      for (const { from, cost } of arriving[to]) helps ||= rests[to] + cost < limits[from];
      if (helps) search.relax((search.current = to), rests[to], OVER_BASELINE);
    }
    search.advance(Infinity);
    return search;
  }

  expand(search: AStar): void {
    const { gates, limits } = this;
    const { current, g } = search;
    for (const { from, cost } of this.arriving[current])
      if (g + cost < limits[from]) search.relax(from, (limits[from] = g + cost), LINK);
    // Two baseline paths in a row are no better than one.
    if (search.arrival !== LINK) return;
    const { cell, distances } = gates[current];
    while (distances.length < this.known.size) distances.push(-1);
    let measure: ((from: Label) => number) | undefined;
    for (let from = 0; from < gates.length; from++) {
      if (g >= limits[from]) continue;
      const { id } = gates[from];
      if (distances[id] < 0) distances[id] = (measure ??= this.distances.to(cell))(this.labelAt(from));
      if (g + distances[id] < limits[from])
        search.relax(from, (limits[from] = g + distances[id]), OVER_BASELINE);
    }
  }
}
