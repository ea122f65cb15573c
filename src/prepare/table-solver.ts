import type { MoverGraph } from '../graph/mover-graph.js';
import { Route } from '../search/route.js';
import type { Request, Search, Solver } from '../search/solver.js';
import { KnownRoute } from '../search/straight-line.js';
import type { Changes, Shortcut } from './changes.js';
import { Gates } from './gates.js';
import type { RouteTable } from './route-table.js';

/** Each goal of a list is looked up by itself. With more, one search for them all is quicker. */
const MOST_GOALS = 8;
/** A search costs more the more points the core has, and the gates the more shortcuts. Here they are even. */
const POINTS_A_SHORTCUT = 24;
/** So few shortcuts are always worth going through. */
const FEW_SHORTCUTS = 24;

/**
 * Cheapest paths with no search over cells.
 *
 * It answers for a relaxation of the map, which has every shortcut, still has the steps that were lost, and
 * charges no more than the baseline does. No real path is cheaper than that answer, so it stands if it can be walked at its price.
 */
export class TableSolver implements Solver {
  readonly mostShortcuts: number;
  private readonly table: RouteTable;
  private readonly changes: Changes;
  private gates: Gates | undefined = undefined;

  /** `leftOut` counts the shortcuts that the map had already when the table was built. */
  constructor(table: RouteTable, changes: Changes, leftOut: number) {
    this.table = table;
    this.changes = changes;
    this.mostShortcuts = leftOut + Math.max(FEW_SHORTCUTS, table.pointCount / POINTS_A_SHORTCUT);
  }

  start({ graph, start, goal, turnCost, maxCost }: Request): Search | undefined {
    if (turnCost > 0 || !goal.isExact || goal.cells.length > MOST_GOALS) return undefined;
    const shortcuts = this.changes.update();
    if (shortcuts === undefined || shortcuts.length > this.mostShortcuts || !graph.isOpen(start))
      return undefined;
    let best: Route | undefined;
    for (const cell of goal.cells) {
      const route = this.relaxedRoute(start, cell, shortcuts);
      if (route === undefined) return undefined;
      if (route.cost < (best?.cost ?? Infinity)) best = route;
    }
    const route = best && this.walk(graph, best);
    return route && route.cost <= maxCost ? new KnownRoute(route, 0) : undefined;
  }

  /** A cheapest route in the relaxation, with its cost in the table's units: `Infinity` for none. Nothing if a search is quicker. */
  private relaxedRoute(start: number, goal: number, shortcuts: readonly Shortcut[]): Route | undefined {
    const route = new Route(start);
    route.cost = this.table.extend(route, goal);
    if (shortcuts.length === 0) return route;
    if (this.gates?.shortcuts !== shortcuts) this.gates = new Gates(this.table, shortcuts);
    return this.gates.improve(route, goal);
  }

  /** The route as a question's graph finds and prices it, unless any move costs more there than in the relaxation. */
  private walk(graph: MoverGraph, relaxed: Route): Route | undefined {
    const { changes } = this;
    const { legs, core, baseline } = this.table;
    const { waypoints, isMove } = relaxed;
    const isBaseline = isPlain(graph) && changes.areNone && graph.terrain === changes.now.terrain;
    if (isBaseline && core.isExact) {
      relaxed.cost *= core.unit;
      return relaxed;
    }
    const isEven = isBaseline && baseline.terrain.costs.uniform;
    const ground = baseline.cheapest;
    // On the baseline itself a route needs only its price.
    const route = isBaseline ? relaxed : new Route(waypoints[0]);
    let cost = 0;
    for (let at = 1; at < waypoints.length; at++) {
      const from = waypoints[at - 1];
      const to = waypoints[at];
      if (isMove[at]) {
        const price = graph.costBetween(from, to);
        cost += price;
        if (isBaseline) continue;
        if (price > this.relaxedPrice(from, to)) return undefined;
        route.addMove(to);
      } else {
        cost += isEven
          ? ground * legs.length(from, to, legs.trueSlant)
          : this.walkLeg(graph, route, from, to);
        if (cost === Infinity) return undefined;
        if (!isBaseline) route.addLeg(to);
      }
    }
    route.cost = cost;
    return route;
  }

  private relaxedPrice(from: number, to: number): number {
    const { baseline, now } = this.changes;
    return Math.min(
      now.costBetween(from, to),
      baseline.isOpen(from) ? baseline.costBetween(from, to) : Infinity,
    );
  }

  /** The price of a leg. If only its runs in the other order stand, it adds their elbow to the route. */
  private walkLeg(graph: MoverGraph, route: Route, from: number, to: number): number {
    const { legs } = this.table;

    const elbow = legs.elbow(from, to);
    const { lead, rest } = legs;
    const price = this.walkRun(graph, from, elbow, lead) + this.walkRun(graph, elbow, to, rest);
    if (price < Infinity) return price;
    const other = from + to - elbow;
    route.addLeg(other);
    return this.walkRun(graph, from, other, rest) + this.walkRun(graph, other, to, lead);
  }

  /** The price of a run: `Infinity` unless every step is legal, and costs what it does on the baseline. */
  private walkRun(graph: MoverGraph, cell: number, end: number, direction: number): number {
    const { plainSteps, costs } = graph.terrain;
    const oldCosts = this.table.baseline.terrain.costs;
    const offset = graph.geometry.offsets[direction];
    const length = graph.lengthOf(direction);
    const known = isPlain(graph) ? 1 << direction : 0;
    let sum = 0;
    for (; cell !== end; cell += offset) {
      const cost = oldCosts.at(cell + offset);
      sum += cost;
      if (plainSteps[cell] & known && costs.at(cell + offset) === cost) continue;
      if (!graph.canStep(cell, direction)) return Infinity;
      if (graph.stepCost(cell, cell + offset, direction) !== length * cost) return Infinity;
    }
    return length * sum;
  }
}

function isPlain({ patch, stepPenalties }: MoverGraph): boolean {
  return patch === undefined && stepPenalties.length === 0;
}
