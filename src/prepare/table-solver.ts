import type { MoverGraph } from '../graph/mover-graph.js';
import type { Route } from '../search/route.js';
import type { Request } from '../search/solver.js';
import { KnownRoute } from '../search/straight-line.js';
import type { Changes, Shortcut } from './changes.js';
import { gatesOf, routeThrough } from './gates.js';
import type { RouteTable } from './route-table.js';
import { headingOf, runsOfLeg, stepsOf } from '../search/runs.js';

/** Each goal of a list is looked up by itself. With more, one search for them all is quicker. */
const MOST_GOALS = 8;

/**
 * Cheapest paths with no search over cells.
 *
 * It answers for a relaxation of the map, which has every shortcut, still has the steps that were lost, and
 * charges no more than the baseline does. No real path is cheaper than that answer, so it stands if it can be walked at its price.
 */
export function tableSolver(
  table: RouteTable,
  changes: Changes,
): (request: Request, shortcuts: readonly Shortcut[]) => KnownRoute | undefined {
  const { scale, baseline } = table;
  const { now } = changes;
  const ground = baseline.cheapest;
  const diagonal = ground * scale.diagonalCost;
  let gates = gatesOf(table, []);

  /** What a route costs on a question's graph: `Infinity` if any move costs more there than in the relaxation. */
  function priceOf(graph: MoverGraph, { waypoints, isMove, cost: length }: Route): number {
    // Where the baseline is intact, no move need be checked.
    const isIntact = isPlain(graph) && changes.areOpenings() && graph.terrain === now.terrain;
    if (isIntact && scale.isExact) return length * scale.unit;
    const isEven = isIntact && baseline.terrain.costs.uniform;
    let cost = 0;
    for (let at = 1; at < waypoints.length && cost < Infinity; at++) {
      const from = waypoints[at - 1];
      const to = waypoints[at];
      if (isMove[at]) {
        const price = graph.costBetween(from, to);
        const hasRisen =
          !isIntact &&
          (price > now.costBetween(from, to) ||
            (baseline.isOpen(from) && price > baseline.costBetween(from, to)));
        cost += hasRisen ? Infinity : price;
      } else if (isEven) {
        cost += scale.legLength(from, to, ground, diagonal);
      } else {
        cost += priceOfLeg(graph, baseline, from, to, isIntact);
      }
    }
    return cost;
  }

  return ({ graph, start, goal, turnCost, maxCost }, shortcuts) => {
    if (turnCost > 0 || !goal.isExact || goal.cells.length > MOST_GOALS || !graph.isOpen(start))
      return undefined;
    if (gates.shortcuts !== shortcuts) gates = gatesOf(table, shortcuts, gates);
    let best: Route | undefined;
    for (const cell of goal.cells) {
      const route = routeThrough(table, gates, start, cell, graph.rules.shape);
      if (!route) return undefined;
      if (route.cost < (best?.cost ?? Infinity)) best = route;
    }
    if (!best) return undefined;
    best.cost = priceOf(graph, best);
    return best.cost < Infinity && best.cost <= maxCost ? new KnownRoute(best, 0) : undefined;
  };
}

/** `Infinity` unless every step is legal, and costs what it does on the baseline. */
function priceOfLeg(
  graph: MoverGraph,
  baseline: MoverGraph,
  cell: number,
  end: number,
  isIntact: boolean,
): number {
  const { plainSteps, costs } = graph.terrain;
  const oldCosts = baseline.terrain.costs;
  let price = 0;
  for (const run of runsOfLeg(graph, cell, end)) {
    const direction = headingOf(run);
    const offset = graph.geometry.offsets[direction];
    const length = graph.lengthOf(direction);
    const known = isPlain(graph) ? 1 << direction : 0;
    for (let left = stepsOf(run); left > 0; left--, cell += offset) {
      const cost = oldCosts.at(cell + offset);
      price += length * cost;
      if (isIntact || (plainSteps[cell] & known && costs.at(cell + offset) === cost)) continue;
      if (!graph.canStep(cell, direction) || graph.stepCost(cell, cell + offset, direction) !== length * cost)
        return Infinity;
    }
  }
  return price;
}

function isPlain({ patch, stepPenalties }: MoverGraph): boolean {
  return patch === undefined && stepPenalties.length === 0;
}
