import { Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { readCellList } from '../grid/cells.js';
import type { Cell } from '../grid/types.js';
import { listCells, type Route } from '../search/route.js';
import { clearLeg } from '../search/straight-line.js';
import { directWay } from './direct-way.js';
import { redraw } from './redraw.js';
import { isTie, tieLimit } from './ties.js';

/** The cells of a path that has a route's ends and cost, and the mover's shape. */
export function shapedCells(graph: MoverGraph, route: Route, turnCost = 0): Cell[] {
  const { geometry, rules } = graph;
  const { waypoints, end, cost } = route;
  // Where a diagonal costs as much as one side or two, a way with few turns may still swing wide.
  const maySwing = rules.diagonals && Number.isInteger(rules.diagonalCost);
  const hasShape = rules.shape === 'few-turns' && route.hasFewTurns && !maySwing;
  const isPlain = hasShape && geometry.flat && graph.stepPenalties.length === 0;
  if (isPlain && waypoints.length <= 2) return listCells(graph, route);

  // The path of an empty map comes first, if it is clear and as cheap. In the plain case that is one leg.
  const price = graph.costAt(end);
  const metric = Metric.ofWalks(geometry, rules);
  const mayBeDirect = cost <= tieLimit(price * metric.between(waypoints[0], end) + turnCost, price);
  const leg = mayBeDirect && isPlain ? clearLeg(graph, waypoints[0], end, price) : undefined;
  if (leg && isTie(leg.cost, cost, price)) return listCells(graph, leg);
  let cells = mayBeDirect && !isPlain ? directWay(graph, route, metric, turnCost) : undefined;
  if (cells === undefined) {
    // Where turns cost, they are part of the answer.
    if (hasShape || turnCost > 0) return listCells(graph, route);
    // Hexes have no legs, so their waypoints are all the cells.
    const path = geometry.isHex ? waypoints : readCellList(geometry, listCells(graph, route), 'path');
    cells = redraw(graph, path, 'line');
    if (rules.shape === 'few-turns') cells = redraw(graph, cells, 'few-turns');
  }
  return cells.map((cell) => geometry.cellAt(cell));
}
