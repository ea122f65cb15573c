import { Heap } from '../search/heap.js';
import { Route } from '../search/route.js';
import type { Shortcut } from './changes.js';
import { GOAL, START } from './core.js';
import type { RouteTable } from './route-table.js';

/** So few gates near a path are always worth going through. */
const FEW_GATES = 12;

class Gate {
  readonly cell: number;
  /** Its place among all the gates. */
  readonly id: number;
  readonly arriving: { readonly from: Gate; readonly length: number }[] = [];
  /** By id: the baseline distance from each gate, measured when it is first needed. */
  readonly distances: number[] = [];
  /** For the question in hand: the best way on to the goal, and what a way on has to be shorter than to matter. */
  toGoal = Infinity;
  limit = 0;
  next: Gate | undefined;
  leavesByShortcut = false;

  constructor(cell: number, id: number) {
    this.cell = cell;
    this.id = id;
  }
}

/**
 * A gate is a cell at either end of a shortcut. Any path now is a chain of baseline paths and shortcuts that
 * meet at gates, and the table knows the length of every baseline path, so a search over the gates alone finds a
 * shortest one. Lengths are the table's.
 */
export class Gates {
  readonly shortcuts: readonly Shortcut[];
  private readonly table: RouteTable;
  private readonly gates: Gate[];
  /** The most by which shortcuts can beat a walk on an empty map. */
  private readonly saving: number = 0;
  private readonly open = new Heap();

  constructor(table: RouteTable, shortcuts: readonly Shortcut[]) {
    const byCell = new Map<number, Gate>();
    const gateAt = (cell: number): Gate => {
      if (!byCell.has(cell)) byCell.set(cell, new Gate(cell, byCell.size));
      return byCell.get(cell)!;
    };
    for (const { from, to, cost } of shortcuts) {
      const length = cost / table.core.unit;
      gateAt(to).arriving.push({ from: gateAt(from), length });
      this.saving += Math.max(0, table.leastLength(from, to) - length);
    }
    this.table = table;
    this.shortcuts = shortcuts;
    this.gates = [...byCell.values()];
  }

  /** A shortest route, which may be the `old` one over the baseline. Nothing if a search over cells is quicker. */
  improve(old: Route, goal: number): Route | undefined {
    const { table } = this;
    const start = old.waypoints[0];
    const longest = old.cost + this.saving;
    // A better path keeps within an ellipse.
    const near = this.gates.filter((gate) => {
      const spare = longest - table.leastLength(start, gate.cell);
      gate.limit = table.leastLength(gate.cell, goal) < spare ? spare : 0;
      return gate.limit > 0;
    });
    if (near.length === 0) return old;
    // Many bends make a search long, and so do links and roads, which weaken its H. That is worth more gates.
    if (old.cost < Infinity && near.length > FEW_GATES + old.waypoints.length + this.saving) return undefined;
    this.searchBack(near, goal);

    const route = new Route(start);
    route.cost = old.cost;
    let first: Gate | undefined;
    table.measureFrom(START, start);
    for (const gate of near) {
      if (!gate.leavesByShortcut) continue;
      const length = table.distanceOf(gate.cell, route.cost - gate.toGoal) + gate.toGoal;
      if (length >= route.cost) continue;
      first = gate;
      route.cost = length;
    }
    if (first === undefined) return old;
    table.extend(route, first.cell);
    for (let gate: Gate | undefined = first; gate !== undefined; gate = gate.next) {
      const end = gate.next?.cell ?? goal;
      if (gate.leavesByShortcut) route.addMove(end);
      else table.extend(route, end);
    }
    return route;
  }

  /** Dijkstra's algorithm, backwards, over the gates that shortcuts bring nearer to the goal. */
  private searchBack(near: readonly Gate[], goal: number): void {
    const { table, open } = this;
    table.measureFrom(GOAL, goal);
    for (const gate of near) {
      gate.toGoal = table.distanceOf(gate.cell, gate.limit);
      gate.limit = Math.min(gate.limit, gate.toGoal);
      gate.next = undefined;
      gate.leavesByShortcut = false;
    }
    for (const gate of near) this.relaxShortcutsInto(gate);
    while (open.size > 0) {
      const listed = open.leastKey;
      const gate = this.gates[open.pop()];
      if (listed > gate.toGoal) continue;
      this.relaxShortcutsInto(gate);
      // Two baseline paths in a row are no better than one.
      if (!gate.leavesByShortcut) continue;
      table.measureFrom(GOAL, gate.cell);
      for (const from of near) {
        if (gate.toGoal >= from.limit) continue;
        gate.distances[from.id] ??= table.distanceOf(from.cell, Infinity);
        this.relax(from, gate, gate.distances[from.id], false);
      }
    }
  }

  private relaxShortcutsInto(gate: Gate): void {
    for (const { from, length } of gate.arriving) this.relax(from, gate, length, true);
  }

  private relax(from: Gate, next: Gate, length: number, isShortcut: boolean): void {
    const toGoal = length + next.toGoal;
    if (toGoal >= from.limit) return;
    from.toGoal = from.limit = toGoal;
    from.next = next;
    from.leavesByShortcut = isShortcut;
    this.open.push(from.id, toGoal, 0);
  }
}
