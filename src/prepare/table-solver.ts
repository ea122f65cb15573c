import type { MoverGraph } from '../graph/mover-graph.js';
import { endOf, type Route } from '../search/route.js';
import type { Request, Run, Solver } from '../search/solver.js';
import { KnownRoute } from '../search/straight-line.js';
import type { Changes, Shortcut } from './changes.js';
import { Gates } from './gates.js';
import type { RouteTable } from './hub-labels/route-table.js';

/** Each goal of a list is looked up by itself. With more, one search for them all is quicker. */
const MOST_GOALS = 8;
/** A search costs more the more jump points there are, and the gates the more shortcuts. Here they are even. */
const POINTS_A_SHORTCUT = 24;
/** So few shortcuts, or gates near a path, are always worth going through. */
const FEW_SHORTCUTS = 24;
const FEW_GATES = 12;

/**
 * Cheapest paths with no search over cells.
 *
 * It answers for a relaxation of the map, which has every shortcut, still has the steps that were lost, and has
 * no dear ground. No real path is cheaper than that answer, so it stands if it can be walked at its price.
 */
export class TableSolver implements Solver {
  readonly mostShortcuts: number;
  private readonly table: RouteTable;
  private readonly changes: Changes;
  private readonly ground: number;
  private gates: Gates | undefined = undefined;

  constructor(table: RouteTable, changes: Changes) {
    this.table = table;
    this.changes = changes;
    this.ground = changes.baseline.cheapest;
    this.mostShortcuts =
      changes.update()!.length + Math.max(FEW_SHORTCUTS, table.pointCount / POINTS_A_SHORTCUT);
  }

  start({ graph, start, goal, turnCost, maxCost }: Request): Run | undefined {
    if (turnCost > 0 || goal.within >= 0 || goal.cells.length > MOST_GOALS) return undefined;
    const shortcuts = this.changes.update();
    if (shortcuts === undefined || shortcuts.length > this.mostShortcuts || !graph.isOpen(start))
      return undefined;
    let best: Route | undefined;
    for (const cell of goal.cells) {
      const route = this.relaxedRoute(start, cell, shortcuts);
      if (route === undefined) return undefined;
      if (route.cost < (best?.cost ?? Infinity)) best = route;
    }
    const route = best && this.walk(graph, best.waypoints);
    return route && route.cost <= maxCost ? new KnownRoute(route, 0) : undefined;
  }

  /** A cheapest route in the relaxation, with its cost in steps: `Infinity` for none. Nothing if a search is quicker. */
  private relaxedRoute(start: number, goal: number, shortcuts: readonly Shortcut[]): Route | undefined {
    const { table } = this;
    const waypoints = [start];
    const cost = table.find(start, goal, waypoints);
    if (shortcuts.length === 0) return { waypoints, cost };
    if (this.gates?.shortcuts !== shortcuts)
      this.gates = new Gates(table, this.ground, shortcuts, this.gates);
    // Many bends make a search long, and so do links and roads, which weaken its H. That is worth more gates.
    const better = this.gates.between(
      start,
      goal,
      cost,
      cost === Infinity ? cost : FEW_GATES + waypoints.length + this.gates.saving,
    );
    if (better === undefined || better.way.length === 0) return better && { waypoints, cost };
    const route = { waypoints: [start], cost: better.length };
    for (const to of [...better.way, goal]) {
      if (to < 0) route.waypoints.push(to);
      else table.find(endOf(route), to, route.waypoints);
    }
    return route;
  }

  /** The route as a question's graph finds it, unless any move costs more there than in the relaxation. */
  private walk(graph: MoverGraph, waypoints: readonly number[]): Route | undefined {
    const { changes, ground } = this;
    const { legs } = this.table;
    const isIntact = isPlain(graph) && changes.areNone && graph.terrain === changes.now.terrain;
    const elbows: [at: number, elbow: number][] = [];
    let [length, extra] = [0, 0];
    for (let at = 1, from = waypoints[0]; at < waypoints.length; at++) {
      const to = waypoints[at];
      if (to < 0) {
        const price = changes.now.costBetween(from, ~to);
        if (graph.costBetween(from, ~to) !== price) return undefined;
        extra += price;
        from = ~to;
        continue;
      }
      if (!isIntact) {
        const elbow = legs.elbow(from, to);
        const { lead, rest } = legs;
        if (!this.isEven(graph, from, elbow, lead) || !this.isEven(graph, elbow, to, rest)) {
          // The same steps in the other order go round most things.
          const other = from + to - elbow;
          if (!this.isEven(graph, from, other, rest) || !this.isEven(graph, other, to, lead))
            return undefined;
          elbows.unshift([at, other]);
        }
      }
      length += legs.length(from, to, legs.trueSlant);
      from = to;
    }
    for (const [at, elbow] of elbows) waypoints = waypoints.toSpliced(at, 0, elbow);
    return { waypoints, cost: ground * length + extra, hasFewTurns: true };
  }

  /** Whether every step of a run is legal, and costs what it does over the ground. */
  private isEven(graph: MoverGraph, cell: number, end: number, direction: number): boolean {
    const { ground } = this;
    const { plainSteps, costs } = graph.terrain;
    const { levels, costOfLevel } = costs;
    const offset = graph.geometry.offsets[direction];
    const known = isPlain(graph) ? 1 << direction : 0;
    for (; cell !== end; cell += offset) {
      if (plainSteps[cell] & known && costOfLevel[levels[cell + offset]] === ground) continue;
      if (((graph.stepsFrom(cell) >> direction) & 1) === 0) return false;
      if (graph.stepCost(cell, cell + offset, direction) !== graph.lengthOf(direction) * ground) return false;
    }
    return true;
  }
}

function isPlain({ patch, stepPenalties }: MoverGraph): boolean {
  return patch === undefined && stepPenalties.length === 0;
}
