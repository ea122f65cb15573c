import type { Shape } from '../graph/rules.js';
import { Heap } from '../search/heap.js';
import { Route } from '../search/route.js';
import type { Shortcut } from './changes.js';
import type { Place } from './hierarchy/meeting.js';
import type { RouteTable } from './route-table.js';

/** So few gates near a path are always worth going through. */
const FEW_GATES = 12;
/** A search that cannot jump is worth a gate for each so many steps that its path costs. */
const STEPS_A_GATE = 4;

/** No search over gates begins inside another, so one list serves them all. */
const open = new Heap();

interface Gate extends Place {
  /** Whether it is open on the baseline. If not, only shortcuts lead to it and from it. */
  readonly wasOpen: boolean;
  leaving: { readonly to: Gate; readonly length: number }[];
  /** For the question in hand: the length of the best way from the start, or else what one must beat to matter. */
  fromStart: number;
  /** No way on to the goal is shorter. */
  estimate: number;
  previous: Gate | undefined;
  isByShortcut: boolean;
}

function newGate(cell: number, wasOpen = true): Gate {
  return {
    cell,
    wasOpen,
    labels: [],
    leaving: [],
    fromStart: 0,
    estimate: 0,
    previous: undefined,
    isByShortcut: false,
  };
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

/** The baseline never changes, so the labels of the `old` gates still serve. */
export function gatesOf(table: RouteTable, shortcuts: readonly Shortcut[], old?: Gates): Gates {
  const byCell = new Map<number, Gate>();
  const gateAt = (cell: number): Gate => {
    const gate = byCell.get(cell) ?? old?.byCell.get(cell) ?? newGate(cell, table.baseline.isOpen(cell));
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
  shape: Shape,
): Route | undefined {
  const old = new Route(start);
  old.cost = table.extend(old, goal, shape);
  const near: Gate[] = [];
  for (const gate of byCell.values()) {
    // A better path keeps within an ellipse.
    const rest = table.leastLength(gate.cell, goal) - saving;
    const spare = old.cost - rest;
    gate.estimate = Math.max(0, rest);
    gate.fromStart = table.leastLength(start, gate.cell) < spare ? spare : 0;
    if (gate.fromStart > 0 && (gate.wasOpen || gate.cell === start)) near.push(gate);
  }
  if (near.length === 0) return old;
  // Many bends make a search long, which is worth more gates.
  const steps = table.isEveryCell ? old.cost / table.scale.straight : 0;
  const mostGates = FEW_GATES + old.waypoints.length + steps / STEPS_A_GATE;
  if (old.cost < Infinity && near.length > mostGates) return undefined;
  const last = newGate(goal);
  last.fromStart = old.cost;
  search(table, near, newGate(start), last);
  return last.previous ? routeTo(table, last, shape) : old;
}

function routeTo(table: RouteTable, { cell, previous, isByShortcut, fromStart }: Gate, shape: Shape): Route {
  const route = previous ? routeTo(table, previous, shape) : new Route(cell);
  if (isByShortcut) route.addMove(cell);
  else table.extend(route, cell, shape);
  route.cost = fromStart;
  return route;
}

/** A* from the `first` gate to the `last`. Baseline paths are tried only to those that are `near`. */
function search(table: RouteTable, near: readonly Gate[], first: Gate, last: Gate): void {
  const queued: Gate[] = [];
  const relax = (gate: Gate, previous: Gate, length: number, isByShortcut: boolean): void => {
    const fromStart = previous.fromStart + length;
    if (fromStart >= gate.fromStart) return;
    gate.fromStart = fromStart;
    gate.previous = previous;
    gate.isByShortcut = isByShortcut;
    open.push(queued.push(gate) - 1, fromStart + gate.estimate, 0);
  };
  open.size = 0;
  for (const gate of near) relax(gate, first, table.distance(first, gate), false);
  while (open.size > 0 && open.leastKey < last.fromStart) {
    const listed = open.leastKey;
    const gate = queued[open.pop()];
    if (listed > gate.fromStart + gate.estimate) continue;
    for (const { to, length } of gate.leaving) relax(to, gate, length, true);
    // Two baseline paths in a row are no better than one.
    if (!gate.isByShortcut) continue;
    relax(last, gate, table.distance(gate, last), false);
    if (!gate.wasOpen) continue;
    for (const to of near) {
      const spare = Math.min(to.fromStart, last.fromStart - to.estimate) - gate.fromStart;
      if (table.leastLength(gate.cell, to.cell) < spare) relax(to, gate, table.distance(gate, to), false);
    }
  }
}
