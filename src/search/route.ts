import type { MoverGraph } from '../graph/mover-graph.js';
import { PlainCell } from '../grid/plain-cell.js';
import type { Cell } from '../grid/types.js';

/** A path as a solver finds it, before its cells are listed. */
export interface Route {
  /**
   * The start, and then the end of each leg. A leg lies on even ground, and goes diagonally first (vertically,
   * without diagonals) and then straight. An inverted waypoint (`~`) is reached by one move of any kind.
   */
  readonly waypoints: readonly number[];
  readonly cost: number;
  /** Whether the solver went straight on wherever it could. */
  readonly hasFewTurns?: boolean;
}

// An import is looked up at each use, and a constant of this module is not.
const NewCell = PlainCell;

/** The cell that a route ends on. */
export function endOf({ waypoints }: Route): number {
  const last = waypoints[waypoints.length - 1];
  return last < 0 ? ~last : last;
}

/** Every cell of a route. */
export function listCells(graph: MoverGraph, { waypoints }: Route): Cell[] {
  const { geometry } = graph;
  const { diagonals } = graph.rules;
  const { width, originX, originY } = geometry;
  const path = new Array<Cell>(countCells(graph, waypoints));
  let { x, y } = (path[0] = geometry.cellAt(waypoints[0]));
  let at = 1;
  for (let leg = 1; leg < waypoints.length; leg++) {
    const waypoint = waypoints[leg];
    if (waypoint < 0) {
      ({ x, y } = path[at++] = geometry.cellAt(~waypoint));
      continue;
    }
    const row = geometry.yOf(waypoint);
    const endX = waypoint - row * width + originX;
    const endY = row + originY;
    const stepX = endX > x ? 1 : -1;
    const stepY = endY > y ? 1 : -1;
    if (diagonals) while (x !== endX && y !== endY) path[at++] = new NewCell((x += stepX), (y += stepY));
    while (y !== endY) path[at++] = new NewCell(x, (y += stepY));
    while (x !== endX) path[at++] = new NewCell((x += stepX), y);
  }
  return path;
}

export function countCells({ geometry, rules }: MoverGraph, waypoints: readonly number[]): number {
  let count = 0;
  let lastX = 0;
  let lastY = 0;
  for (let leg = 0; leg < waypoints.length; leg++) {
    const waypoint = waypoints[leg];
    const cell = waypoint < 0 ? ~waypoint : waypoint;
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    const across = Math.abs(x - lastX);
    const down = Math.abs(y - lastY);
    count += leg === 0 || waypoint < 0 ? 1 : rules.diagonals ? Math.max(across, down) : across + down;
    lastX = x;
    lastY = y;
  }
  return count;
}
