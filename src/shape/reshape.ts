import type { MoverGraph } from '../graph/mover-graph.js';
import { readCellList } from '../grid/cells.js';
import type { Cell } from '../grid/types.js';
import { listCells, type Route } from '../search/route.js';
import { directWay } from './direct-way.js';
import { redraw } from './redraw.js';

/** The cells of a path that has a route's ends and cost, and the mover's shape. */
export function shapedCells(graph: MoverGraph, route: Route, turnCost = 0): Cell[] {
  const { geometry, rules } = graph;
  // Where a diagonal costs as much as one side or two, a way with few turns may still swing wide.
  const maySwing = rules.diagonals && Number.isInteger(rules.diagonalCost);
  const hasShape = rules.shape === 'few-turns' && route.hasFewTurns === true && !maySwing;
  if (hasShape && geometry.flat) return listCells(graph, route);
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
