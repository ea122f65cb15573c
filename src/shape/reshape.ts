import type { MoverGraph } from '../graph/mover-graph.js';
import { readCellList } from '../grid/cells.js';
import type { Cell } from '../grid/types.js';
import { listCells, type Route } from '../search/route.js';
import { clearLeg } from '../search/straight-line.js';
import { directWay } from './direct-way.js';
import { redraw } from './redraw.js';
import { isTie } from './ties.js';

/** The cells of a path that has a route's ends and cost, and the mover's shape. */
export function shapedCells(graph: MoverGraph, route: Route, turnCost = 0): Cell[] {
  const { geometry, rules } = graph;
  // Where a diagonal costs as much as one side or two, a way with few turns may still swing wide.
  const maySwing = rules.diagonals && Number.isInteger(rules.diagonalCost);
  const hasShape = rules.shape === 'few-turns' && route.hasFewTurns && !maySwing;
  if (hasShape && geometry.flat) return listCells(graph, oneLegOr(graph, route));
  let cells = directWay(graph, route, turnCost);
  if (cells === undefined) {
    const path = listCells(graph, route);
    // Where turns cost, they are part of the answer.
    if (hasShape || turnCost > 0) return path;
    cells = redraw(graph, readCellList(geometry, path, 'path'), 'line');
    if (rules.shape === 'few-turns') cells = redraw(graph, cells, 'few-turns');
  }
  return cells.map((cell) => geometry.cellAt(cell));
}

/** For the default shape on a flat map, the direct way is one leg. */
function oneLegOr(graph: MoverGraph, route: Route): Route {
  const { waypoints, end, cost } = route;
  const price = graph.costAt(end);
  const leg = waypoints.length > 2 ? clearLeg(graph, waypoints[0], end, price) : undefined;
  return leg && isTie(leg.cost, cost, price) ? leg : route;
}
