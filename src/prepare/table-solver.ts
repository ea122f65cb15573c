import type { MoverGraph } from '../graph/mover-graph.js';
import { Route } from '../search/route.js';
import type { Request, Search, Solver } from '../search/solver.js';
import { KnownRoute } from '../search/straight-line.js';
import type { Changes, Shortcut } from './changes.js';
import { Gates } from './gates.js';
import type { RouteTable } from './hub-labels/route-table.js';

/** Each goal of a list is looked up by itself. With more, one search for them all is quicker. */
const MOST_GOALS = 8;
/** A search costs more the more jump points there are, and the gates the more shortcuts. Here they are even. */
const POINTS_A_SHORTCUT = 24;
/** So few shortcuts are always worth going through. */
const FEW_SHORTCUTS = 24;

/**
 * Cheapest paths with no search over cells.
 *
 * It answers for a relaxation of the map, which has every shortcut, still has the steps that were lost, and has
 * no expensive ground. No real path is cheaper than that answer, so it stands if it can be walked at its price.
 */
export class TableSolver implements Solver {
  readonly mostShortcuts: number;
  private readonly table: RouteTable;
  private readonly changes: Changes;
  private readonly ground: number;
  private gates: Gates | undefined = undefined;

  /** `leftOut` counts the shortcuts that the map had already when the table was built. */
  constructor(table: RouteTable, changes: Changes, leftOut: number) {
    this.table = table;
    this.changes = changes;
    this.ground = changes.baseline.cheapest;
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

  /** A cheapest route in the relaxation, with its cost in steps: `Infinity` for none. Nothing if a search is quicker. */
  private relaxedRoute(start: number, goal: number, shortcuts: readonly Shortcut[]): Route | undefined {
    const route = new Route(start);
    route.cost = this.table.find(start, goal, route.waypoints);
    if (shortcuts.length === 0) return route;
    if (this.gates?.shortcuts !== shortcuts) this.gates = new Gates(this.table, this.ground, shortcuts);
    return this.gates.improve(route, goal);
  }

  /** The route as a question's graph finds and prices it, unless any move costs more there than in the relaxation. */
  private walk(graph: MoverGraph, relaxed: Route): Route | undefined {
    const { changes } = this;
    const { legs } = this.table;
    const { waypoints, isMove } = relaxed;
    // On the baseline itself there are only legs, and they need only their price.
    const isBaseline = isPlain(graph) && changes.areNone && graph.terrain === changes.now.terrain;
    const route = isBaseline ? relaxed : new Route(waypoints[0]);
    let costOfMoves = 0;
    let lengthOfLegs = 0;
    for (let at = 1; at < waypoints.length; at++) {
      const from = waypoints[at - 1];
      const to = waypoints[at];
      if (!isBaseline && isMove[at]) {
        const price = changes.now.costBetween(from, to);
        if (graph.costBetween(from, to) !== price) return undefined;
        costOfMoves += price;
        route.addMove(to);
        continue;
      }
      lengthOfLegs += legs.length(from, to, legs.trueSlant);
      if (isBaseline) continue;
      const elbow = legs.elbow(from, to);
      const { lead, rest } = legs;
      if (!this.isEven(graph, from, elbow, lead) || !this.isEven(graph, elbow, to, rest)) {
        // The same steps in the other order go round most things.
        const other = from + to - elbow;
        if (!this.isEven(graph, from, other, rest) || !this.isEven(graph, other, to, lead)) return undefined;
        route.addLeg(other);
      }
      route.addLeg(to);
    }
    route.cost = costOfMoves + this.ground * lengthOfLegs;
    return route;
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
      if (!graph.canStep(cell, direction)) return false;
      if (graph.stepCost(cell, cell + offset, direction) !== graph.lengthOf(direction) * ground) return false;
    }
    return true;
  }
}

function isPlain({ patch, stepPenalties }: MoverGraph): boolean {
  return patch === undefined && stepPenalties.length === 0;
}
