// Field or search? Work is counted in the cells that a field would spread to in the same time.
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Goal } from './goal.js';

/** A search costs so much to begin and to follow. On even ground it costs so much more for each move of the way. */
const WORK_TO_SEARCH = 1000;
const WORK_TO_JUMP = 48;
/** A field spreads about so many moves beyond its farthest pursuer. */
const MARGIN = 8;
/** So many of a goal's pursuers are measured, and stand for the rest. */
const SAMPLE = 8;

/** About how much work it is to search for a way of so many moves. On terrain that goes by their square. */
export function workToSearch(graph: MoverGraph, moves: number): number {
  return WORK_TO_SEARCH + moves * (graph.terrain.costs.uniform ? WORK_TO_JUMP : moves);
}

/** Notes that one more is after a goal in this step. */
export function addPursuer(goal: Goal, cell: number): void {
  if (goal.pursuerCount++ < SAMPLE) goal.sample.push(cell);
}

/**
 * About how much less work one field is than a search for each pursuer. How often the cells move is left out, as
 * that starts a field again about as often as it outdates a route.
 */
export function workSavedBy(goal: Goal): number {
  const { cells, graph, kind, pursuerCount, sample } = goal;
  if (pursuerCount < 2) return 0;
  const gaps = sample.map((cell) => kind.ruler.moves(cell, goal.nearestBy(cell)));
  const work = gaps.reduce((sum, moves) => sum + workToSearch(graph, moves), 0);
  // At worst a field covers a square round each cell.
  const fieldWork = Math.min(graph.geometry.cellCount, 4 * cells.length * (Math.max(...gaps) + MARGIN) ** 2);
  return (work * pursuerCount) / sample.length - fieldWork;
}
