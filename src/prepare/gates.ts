import { LINK } from '../graph/graph.js';
import { AStar, NO_HEURISTIC, type Successors, Workspace } from '../search/a-star.js';
import { OpenList } from '../search/open-list.js';
import type { Shortcut } from './changes.js';
import type { CellLabel, RouteTable } from './hub-labels/route-table.js';

/** Gates whose distances are remembered. A door that opens again is then already measured. */
const MOST_KNOWN = 512;
/** How a gate was reached, if not by a shortcut. */
const OVER_BASELINE = 0;

interface Gate {
  readonly cell: number;
  label?: CellLabel;
  /** Its number among the known gates, and by that number the distance from each: -1 until it is needed. */
  readonly id: number;
  readonly distances: number[];
}

/**
 * A gate is a cell at either end of a shortcut. Any path now is a chain of baseline paths and shortcuts that
 * meet at gates, and the table knows the length of every baseline path, so a search over the gates alone finds a
 * shortest one. Lengths are in steps over the ground.
 */
export class Gates implements Successors {
  readonly shortcuts: readonly Shortcut[];
  private readonly table: RouteTable;
  private readonly known: Map<number, Gate>;
  /** By node of the search: its gate, the shortcuts into it, and what a way on from it has to be shorter than. */
  private readonly gates: Gate[] = [];
  private readonly arriving: { from: number; length: number }[][] = [];
  private limits: number[] = [];
  /** The most by which shortcuts can beat a walk on an empty map. */
  readonly saving: number = 0;
  private readonly workspace: Workspace;

  constructor(table: RouteTable, ground: number, shortcuts: readonly Shortcut[], earlier?: Gates) {
    this.table = table;
    this.shortcuts = shortcuts;
    const known = (this.known = earlier && earlier.known.size < MOST_KNOWN ? earlier.known : new Map());
    const nodes = new Map<number, number>();
    const nodeOf = (cell: number): number => {
      if (!known.has(cell)) known.set(cell, { cell, label: undefined, id: known.size, distances: [] });
      if (!nodes.has(cell))
        this.arriving[nodes.set(cell, this.gates.push(known.get(cell)) - 1).size - 1] = [];
      return nodes.get(cell)!;
    };
    for (const { from, to, cost } of shortcuts) {
      this.arriving[nodeOf(to)].push({ from: nodeOf(from), length: cost / ground });
      this.saving += Math.max(0, table.legs.length(from, to) - cost / ground);
    }
    this.workspace = new Workspace(earlier?.workspace.open ?? new OpenList(), nodes.size);
  }

  /**
   * The gates on a shortest path, and its length. It lists none unless they
   * beat the `old` length, and gives nothing if more than `most` might.
   */
  between(
    start: number,
    goal: number,
    old: number,
    most: number,
  ): { way: { cell: number; isByShortcut: boolean }[]; length: number } | undefined {
    const { table, gates, workspace } = this;
    const longest = old + this.saving;
    // A better path keeps within an ellipse.
    const limits = (this.limits = gates.map(({ cell }) => {
      const spare = longest - table.legs.length(start, cell);
      return table.legs.length(cell, goal) < spare && most-- > -1 ? spare : 0;
    }));
    if (most < 0) return undefined;
    let toGoal: ((from: CellLabel) => number) | undefined;
    const rests = gates.map((gate, node) => {
      const rest =
        limits[node] > 0 ? (toGoal ??= table.to(goal, start, longest))(this.labelOf(gate)) : Infinity;
      limits[node] = Math.min(rest, limits[node]);
      return rest;
    });

    // Dijkstra's algorithm, backwards, over the gates that shortcuts bring nearer to the goal.
    workspace.nodes.clear();
    workspace.open.reset(1, 1);
    const plan = {
      successors: this,
      heuristic: NO_HEURISTIC,
      goal: NO_GOAL,
      maxCost: Infinity,
      reopens: false,
    };
    const search = new AStar(plan, workspace);
    this.arriving.forEach((shortcuts, to) => {
      if (shortcuts.some(({ from, length }) => rests[to] + length < limits[from]))
        search.relax((search.current = to), rests[to], OVER_BASELINE);
    });
    search.advance(Infinity);

    const isShortcutFrom = (node: number): boolean => search.nodes.arrivalAt(node) === LINK;
    let toStart: typeof toGoal;
    let [first, length] = [-1, old];
    for (const node of search.closed) {
      if (!isShortcutFrom(node)) continue;
      const through = (toStart ??= table.to(start, goal, longest))(this.labelOf(gates[node])) + limits[node];
      if (through < length) [first, length] = [node, through];
    }
    const path = first < 0 ? [] : search.pathTo(first).reverse();
    const way = path.map((node, at) => ({
      cell: gates[node].cell,
      isByShortcut: at > 0 && isShortcutFrom(path[at - 1]),
    }));
    return { way, length };
  }

  expand(search: AStar): void {
    const { gates, limits } = this;
    const { current, g } = search;
    for (const { from, length } of this.arriving[current])
      if (g + length < limits[from]) search.relax(from, (limits[from] = g + length), LINK);
    // Two baseline paths in a row are no better than one.
    if (search.arrival !== LINK) return;
    const { cell, distances } = gates[current];
    while (distances.length < this.known.size) distances.push(-1);
    let measure: ((from: CellLabel) => number) | undefined;
    for (let from = 0; from < gates.length; from++) {
      if (g >= limits[from]) continue;
      const { id } = gates[from];
      if (distances[id] < 0) distances[id] = (measure ??= this.table.to(cell))(this.labelOf(gates[from]));
      if (g + distances[id] < limits[from])
        search.relax(from, (limits[from] = g + distances[id]), OVER_BASELINE);
    }
  }

  private labelOf(gate: Gate): CellLabel {
    return (gate.label ??= this.table.labelOf(gate.cell));
  }
}

const NO_GOAL = { reached: (): boolean => false };
