import { Heap } from '../search/heap.js';
import { Route } from '../search/route.js';
import type { Shortcut } from './changes.js';
import { GOAL, START } from './network.js';
import type { Label, RouteTable } from './route-table.js';

/** So few gates near a path are always worth going through. */
const FEW_GATES = 12;
/** A search that cannot jump is worth a gate for each so many steps that its path costs. */
const STEPS_A_GATE = 4;

/** No search over gates begins inside another, so one list serves them all. */
const open = new Heap();

class Gate {
  readonly cell: number;
  /** Whether it is open on the baseline. If not, only shortcuts lead to it and from it. */
  readonly wasOpen: boolean;
  /** By end, once it has been near a path. */
  labels: Label[] | undefined;
  /** The baseline distance to each gate, measured when it is first needed. */
  readonly distances = new WeakMap<Gate, number>();
  leaving: { readonly to: Gate; readonly length: number }[] = [];
  /** For the question in hand: the length of the best way from the start, or else what one must beat to matter. */
  fromStart = 0;
  previous: Gate | undefined;
  isByShortcut = false;

  constructor(cell: number, wasOpen: boolean) {
    this.cell = cell;
    this.wasOpen = wasOpen;
  }
}

/**
 * A gate is a cell at either end of a shortcut. Any path now is a chain of baseline paths and shortcuts that
 * meet at gates, and the table knows the length of every baseline path, so a search over the gates alone finds a
 * shortest one. Lengths are the table's.
 */
export interface Gates {
  readonly shortcuts: readonly Shortcut[];
  readonly byCell: Map<number, Gate>;
  /** The most by which shortcuts can beat a walk on an empty map. */
  readonly saving: number;
}

/** The baseline never changes, so what the `old` gates have measured still serves. */
export function gatesOf(table: RouteTable, shortcuts: readonly Shortcut[], old?: Gates): Gates {
  const byCell = new Map<number, Gate>();
  const gateAt = (cell: number): Gate => {
    const gate = byCell.get(cell) ?? old?.byCell.get(cell) ?? new Gate(cell, table.baseline.isOpen(cell));
    if (!byCell.has(cell)) gate.leaving = [];
    byCell.set(cell, gate);
    return gate;
  };
  let saving = 0;
  for (const { from, to, cost } of shortcuts) {
    const length = cost / table.scale.unit;
    gateAt(from).leaving.push({ to: gateAt(to), length });
    saving += Math.max(0, table.leastLength(from, to) - length);
  }
  return { shortcuts, byCell, saving };
}

/** A shortest route, with its length as its cost: `Infinity` for none. Nothing if a search over cells is quicker. */
export function routeThrough(
  table: RouteTable,
  { byCell, saving }: Gates,
  start: number,
  goal: number,
): Route | undefined {
  const old = new Route(start);
  old.cost = table.extend(old, goal);
  const near: Gate[] = [];
  for (const gate of byCell.values()) {
    // A better path keeps within an ellipse.
    const spare = old.cost + saving - table.leastLength(gate.cell, goal);
    gate.fromStart = table.leastLength(start, gate.cell) < spare ? spare : 0;
    gate.isByShortcut = false;
    if (gate.fromStart > 0 && (gate.wasOpen || gate.cell === start || gate.cell === goal)) near.push(gate);
  }
  if (near.length === 0) return old;
  // Many bends make a search long, and so do links and roads, which weaken its H. That is worth more gates.
  const walked = table.isEveryCell ? old.cost / STEPS_A_GATE : 0;
  const mostGates = FEW_GATES + old.waypoints.length + (saving + walked) / table.scale.straight;
  if (old.cost < Infinity && near.length > mostGates) return undefined;
  for (const gate of near) gate.labels ??= [START, GOAL].map((end) => table.labelOf(end, gate.cell));
  search(table, near, start);

  const route = new Route(start);
  route.cost = old.cost;
  let last: Gate | undefined;
  for (const gate of near) {
    if (!gate.isByShortcut) continue;
    const length = gate.fromStart + table.distance(GOAL, goal, gate.cell, gate.labels![START]);
    if (length >= route.cost) continue;
    last = gate;
    route.cost = length;
  }
  if (last === undefined) return old;
  const chain: Gate[] = [];
  for (let gate: Gate | undefined = last; gate !== undefined; gate = gate.previous) chain.push(gate);
  for (const { cell, isByShortcut } of chain.reverse()) {
    if (isByShortcut) route.addMove(cell);
    else table.extend(route, cell);
  }
  table.extend(route, goal);
  return route;
}

/** Dijkstra's algorithm. Baseline paths are tried only to the `near` gates. */
function search(table: RouteTable, near: readonly Gate[], start: number): void {
  const queued: Gate[] = [];
  const relax = (gate: Gate, previous: Gate | undefined, fromStart: number, isByShortcut: boolean): void => {
    if (fromStart >= gate.fromStart) return;
    gate.fromStart = fromStart;
    gate.previous = previous;
    gate.isByShortcut = isByShortcut;
    open.push(queued.push(gate) - 1, fromStart, 0);
  };
  const distance = (from: number, to: Gate): number => table.distance(START, from, to.cell, to.labels![GOAL]);
  for (const gate of near) relax(gate, undefined, distance(start, gate), false);
  while (open.size > 0) {
    const listed = open.leastKey;
    const gate = queued[open.pop()];
    if (listed > gate.fromStart) continue;
    for (const { to, length } of gate.leaving) relax(to, gate, listed + length, true);
    // Two baseline paths in a row are no better than one.
    if (!gate.isByShortcut || !gate.wasOpen) continue;
    for (const to of near) {
      if (listed >= to.fromStart) continue;
      if (!gate.distances.has(to)) gate.distances.set(to, distance(gate.cell, to));
      relax(to, gate, listed + gate.distances.get(to)!, false);
    }
  }
}
