import { Heap } from '../search/heap.js';
import { Route } from '../search/route.js';
import type { Shortcut } from './changes.js';
import { GOAL, START } from './network.js';
import type { Label, RouteTable } from './route-table.js';

/** So few gates near a path are always worth going through. */
const FEW_GATES = 12;

interface Gate {
  readonly cell: number;
  /** By end, once it has been near a path. */
  labels: Label[] | undefined;
  readonly arriving: { readonly from: Gate; readonly length: number }[];
  /** For the question in hand: the best way on to the goal, and what a way on has to be shorter than to matter. */
  toGoal: number;
  limit: number;
  next: Gate | undefined;
  leavesByShortcut: boolean;
}

/**
 * A gate is a cell at either end of a shortcut. Any path now is a chain of baseline paths and shortcuts that
 * meet at gates, and the table knows the length of every baseline path, so a search over the gates alone finds a
 * shortest one. Lengths are the table's.
 */
export class Gates {
  readonly shortcuts: readonly Shortcut[];
  private readonly table: RouteTable;
  private readonly gates = new Map<number, Gate>();
  /** The most by which shortcuts can beat a walk on an empty map. */
  private readonly saving: number = 0;

  /** The baseline never changes, so the labels of the `old` gates still serve. */
  constructor(table: RouteTable, shortcuts: readonly Shortcut[], old: Gates | undefined) {
    const { gates } = this;
    const gateAt = (cell: number): Gate => {
      const labels = old?.gates.get(cell)?.labels;
      if (!gates.has(cell))
        gates.set(cell, {
          cell,
          labels,
          arriving: [],
          toGoal: 0,
          limit: 0,
          next: undefined,
          leavesByShortcut: false,
        });
      return gates.get(cell)!;
    };
    for (const { from, to, cost } of shortcuts) {
      const length = cost / table.scale.unit;
      gateAt(to).arriving.push({ from: gateAt(from), length });
      this.saving += Math.max(0, table.leastLength(from, to) - length);
    }
    this.table = table;
    this.shortcuts = shortcuts;
  }

  /** A shortest route, with its length as its cost: `Infinity` for none. Nothing if a search over cells is quicker. */
  routeBetween(start: number, goal: number): Route | undefined {
    const { table, saving } = this;
    const old = new Route(start);
    old.cost = table.extend(old, goal);
    const near: Gate[] = [];
    for (const gate of this.gates.values()) {
      // A better path keeps within an ellipse.
      const spare = old.cost + saving - table.leastLength(start, gate.cell);
      gate.limit = table.leastLength(gate.cell, goal) < spare ? spare : 0;
      gate.leavesByShortcut = false;
      if (gate.limit > 0) near.push(gate);
    }
    if (near.length === 0) return old;
    // Many bends make a search long, and so do links and roads, which weaken its H. That is worth more gates.
    const worth =
      FEW_GATES + old.waypoints.length + (saving + (table.isEveryCell ? old.cost : 0)) / table.scale.straight;
    if (old.cost < Infinity && near.length > worth) return undefined;
    for (const gate of near) gate.labels ??= [START, GOAL].map((end) => table.labelOf(end, gate.cell));
    searchBack(table, near, goal);

    const route = new Route(start);
    route.cost = old.cost;
    let first: Gate | undefined;
    const fromStart = table.measureFrom(START, start);
    for (const gate of near) {
      const length = gate.leavesByShortcut
        ? fromStart(gate.cell, gate.labels![GOAL]) + gate.toGoal
        : Infinity;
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
}

/** Dijkstra's algorithm, backwards, over the gates that shortcuts bring nearer to the goal. */
function searchBack(table: RouteTable, near: readonly Gate[], goal: number): void {
  const open = new Heap();
  const queued: Gate[] = [];
  const relax = (from: Gate, next: Gate | undefined, toGoal: number, isShortcut: boolean): void => {
    if (toGoal >= from.limit) return;
    from.toGoal = from.limit = toGoal;
    from.next = next;
    from.leavesByShortcut = isShortcut;
    open.push(queued.push(from) - 1, toGoal, 0);
  };
  const relaxPathsTo = (cell: number, next: Gate | undefined, rest: number): void => {
    const toCell = table.measureFrom(GOAL, cell);
    for (const from of near)
      if (rest + table.leastLength(from.cell, cell) < from.limit)
        relax(from, next, rest + toCell(from.cell, from.labels![START]), false);
  };
  relaxPathsTo(goal, undefined, 0);
  while (open.size > 0) {
    const listed = open.leastKey;
    const gate = queued[open.pop()];
    if (listed > gate.toGoal) continue;
    for (const { from, length } of gate.arriving) relax(from, gate, listed + length, true);
    // Two baseline paths in a row are no better than one.
    if (gate.leavesByShortcut) relaxPathsTo(gate.cell, gate, listed);
  }
}
