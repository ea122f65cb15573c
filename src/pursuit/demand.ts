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

/** Those who are after a goal in one step. */
export class Demand {
  private readonly goal: Goal;
  private count = 0;
  /** The cells of the sample. They are measured only once there are two, as most goals have one pursuer. */
  private readonly unmeasured: number[] = [];
  /** Of those that were measured: the work of their searches, and the moves from the farthest, walls aside. */
  private work = 0;
  private farthest = 0;

  constructor(goal: Goal) {
    this.goal = goal;
  }

  /**
   * About how much less work one field is than a search for each pursuer. How often the cells move is left out, as
   * that starts a field again about as often as it outdates a route.
   */
  get workSaved(): number {
    if (this.count < 2) return 0;
    const { cells, graph, kind } = this.goal;
    for (const cell of this.unmeasured.splice(0)) {
      const moves = kind.ruler.moves(cell, this.goal.nearestBy(cell));
      this.work += workToSearch(graph, moves);
      this.farthest = Math.max(this.farthest, moves);
    }
    // At worst a field covers a square round each cell.
    const fieldWork = Math.min(graph.geometry.cellCount, 4 * cells.length * (this.farthest + MARGIN) ** 2);
    return this.work * Math.max(1, this.count / SAMPLE) - fieldWork;
  }

  add(cell: number): void {
    if (++this.count <= SAMPLE) this.unmeasured.push(cell);
  }
}
