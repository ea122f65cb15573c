import type { MoverGraph } from '../graph/mover-graph.js';
import { plainCell } from '../grid/plain-cell.js';
import type { Cell } from '../grid/types.js';

/**
 * A path as a solver finds it: its start, and then the end of each leg or move. A leg lies on even ground of a flat
 * map, and goes diagonally first (vertically, without diagonals) and then straight. A move is any one step or link.
 */
export class Route {
  readonly waypoints: number[];
  /** By waypoint: whether it is listed by itself, as the start and the end of a move are. */
  readonly isMove: (true | undefined)[] = [true];
  cost = 0;
  /** False if the solver took any of the equally cheap steps, so that it may zigzag. */
  hasFewTurns = true;

  constructor(start: number) {
    this.waypoints = [start];
  }

  get end(): number {
    return this.waypoints[this.waypoints.length - 1];
  }

  addLeg(end: number): void {
    this.waypoints.push(end);
  }

  addMove(end: number): void {
    this.isMove[this.waypoints.length] = true;
    this.waypoints.push(end);
  }
}

// An import is looked up at each use, and a constant of this module is not.
const newCell = plainCell;

/** Every cell of a route. */
export function listCells(graph: MoverGraph, route: Route): Cell[] {
  const { geometry } = graph;
  const { originX, originY } = geometry;
  const { diagonals } = graph.rules;
  const { waypoints, isMove } = route;
  const path = new Array<Cell>(countCells(graph, route));
  let count = 0;
  let x = 0;
  let y = 0;
  for (let at = 0; at < waypoints.length; at++) {
    const endX = geometry.xOf(waypoints[at]) + originX;
    const endY = geometry.yOf(waypoints[at]) + originY;
    const z = geometry.shownZ(waypoints[at]);
    if (isMove[at]) {
      x = endX;
      y = endY;
      path[count++] = newCell(x, y, z);
    }
    const stepX = endX > x ? 1 : -1;
    const stepY = endY > y ? 1 : -1;
    if (diagonals) while (x !== endX && y !== endY) path[count++] = newCell((x += stepX), (y += stepY), z);
    while (y !== endY) path[count++] = newCell(x, (y += stepY), z);
    while (x !== endX) path[count++] = newCell((x += stepX), y, z);
  }
  return path;
}

function countCells({ geometry, rules }: MoverGraph, { waypoints, isMove }: Route): number {
  let count = 0;
  let lastX = 0;
  let lastY = 0;
  for (let at = 0; at < waypoints.length; at++) {
    const x = geometry.xOf(waypoints[at]);
    const y = geometry.rowOf(waypoints[at]);
    const across = Math.abs(x - lastX);
    const down = Math.abs(y - lastY);
    const legSteps = rules.diagonals ? Math.max(across, down) : across + down;
    count += isMove[at] ? 1 : legSteps;
    lastX = x;
    lastY = y;
  }
  return count;
}
