import { LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Route } from '../search/route.js';
import type { Request, Run, Solver } from '../search/solver.js';
import { KnownRoute } from '../search/straight-line.js';
import type { Changes, Shortcut } from './changes.js';
import { Gates } from './gates.js';
import type { CellLabel, RouteTable } from './hub-labels/route-table.js';

/** Each goal of a list is looked up by itself. With more, one search for them all is quicker. */
const MOST_GOALS = 8;

/**
 * Cheapest paths with no search over cells.
 *
 * It answers for a relaxation of the map, which has every shortcut, still has the steps that were lost, and has
 * no dear ground. No real path is cheaper than that answer, so it stands if it can be walked at its price.
 */
export class TableSolver implements Solver {
  private readonly table: RouteTable;
  private readonly changes: Changes;
  private readonly gates: Gates<CellLabel>;
  private readonly ground: number;

  constructor(table: RouteTable, changes: Changes) {
    this.table = table;
    this.changes = changes;
    this.ground = changes.baseline.cheapest;
    this.gates = new Gates(table, this.ground);
  }

  start({ graph, start, goal, turnCost, maxCost }: Request): Run | undefined {
    if (turnCost > 0 || goal.within >= 0 || goal.cells.length > MOST_GOALS) return undefined;
    const shortcuts = this.changes.update();
    if (shortcuts === undefined || !graph.isOpen(start)) return undefined;
    let best: Route | undefined;
    for (const cell of goal.cells) {
      const route = this.relaxedRoute(start, cell, shortcuts);
      if (route.cost < (best?.cost ?? Infinity)) best = route;
    }
    const route = best && this.walk(graph, best.waypoints);
    return route && route.cost <= maxCost ? new KnownRoute(route, 0) : undefined;
  }

  /** A cheapest route in the relaxation, with its cost in steps over the ground: `Infinity` if there is none. */
  private relaxedRoute(start: number, goal: number, shortcuts: readonly Shortcut[]): Route {
    const { table, ground } = this;
    const { legs } = table;
    const waypoints = [start];
    let cost = table.find(start, goal, waypoints);
    if (shortcuts.length === 0) return { waypoints, cost };

    // A path that beats the old one is no longer than this on an empty map, and so keeps within an ellipse.
    let longest = cost;
    for (const { from, to, cost } of shortcuts) longest += Math.max(0, legs.length(from, to) - cost / ground);
    const gates = this.gates.follow(shortcuts);
    let toGoal: ((from: CellLabel) => number) | undefined;
    const limits: number[] = [];
    const rests = gates.cells.map((cell, place) => {
      const spare = longest - legs.length(start, cell);
      if (legs.length(cell, goal) >= spare) return ((limits[place] = 0), Infinity);
      const rest = (toGoal ??= table.to(goal, start, longest))(gates.labelAt(place));
      limits[place] = Math.min(rest, spare);
      return rest;
    });
    if (toGoal === undefined) return { waypoints, cost };
    const search = gates.search(rests, limits);
    let toStart: typeof toGoal | undefined;
    let first = -1;
    for (const place of search.closed) {
      if (search.nodes.arrivalAt(place) !== LINK) continue;
      const through = (toStart ??= table.to(start, goal, longest))(gates.labelAt(place)) + limits[place];
      if (through < cost) [cost, first] = [through, place];
    }
    if (first < 0) return { waypoints, cost };
    waypoints.length = 1;
    let [from, isShortcut] = [start, false];
    for (const place of search.pathTo(first).reverse()) {
      const cell = gates.cells[place];
      if (isShortcut) waypoints.push(~cell);
      else table.find(from, cell, waypoints);
      [from, isShortcut] = [cell, search.nodes.arrivalAt(place) === LINK];
    }
    table.find(from, goal, waypoints);
    return { waypoints, cost };
  }

  /** The route as a question's graph finds it, unless any move costs more there than in the relaxation. */
  private walk(graph: MoverGraph, waypoints: readonly number[]): Route | undefined {
    const { changes, ground } = this;
    const { legs } = this.table;
    const isPlain = graph.patch === undefined && graph.stepPenalties.length === 0;
    if (isPlain && changes.areNone && graph.terrain === changes.now.terrain)
      return { waypoints, cost: ground * legs.trueLength(waypoints) };
    const walked = [waypoints[0]];
    let cost = 0;
    for (let at = 1, from = waypoints[0]; at < waypoints.length; at++) {
      const to = waypoints[at];
      if (to < 0) {
        const price = changes.now.costBetween(from, ~to);
        if (graph.costBetween(from, ~to) !== price) return undefined;
        cost += price;
      } else {
        if (!this.isEven(graph, from, legs.elbow(from, to), to)) {
          // The same steps in the other order go round most things.
          const elbow = legs.elbow(to, from);
          if (!this.isEven(graph, from, elbow, to)) return undefined;
          walked.push(elbow);
        }
        cost += ground * legs.trueLength([from, to]);
      }
      walked.push(to);
      from = to < 0 ? ~to : to;
    }
    return { waypoints: walked, cost };
  }

  /** Whether every step of two runs is legal, and costs what it does over the ground. */
  private isEven(graph: MoverGraph, cell: number, elbow: number, end: number): boolean {
    for (let stop = elbow; cell !== end; stop = end) {
      const direction = this.table.legs.directionTo(cell, stop);
      const offset = graph.geometry.offsets[direction];
      const price = graph.lengthOf(direction) * this.ground;
      for (; cell !== stop; cell += offset) {
        if (((graph.stepsFrom(cell) >> direction) & 1) === 0) return false;
        if (graph.stepCost(cell, cell + offset, direction) !== price) return false;
      }
    }
    return true;
  }
}
