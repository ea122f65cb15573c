import type { MoverGraph } from '../../graph/mover-graph.js';
import { lowestBit } from '../../grid/bits.js';
import { ALL_DIRECTIONS, opposite } from '../../grid/geometry.js';
import { forcedTurns, leadingDirections, listOf, onwardFrom } from '../../search/forced-turns.js';
import { inTurn, type Work, WORK_TO_SKIP } from '../work.js';

/** In expansions, for one open cell. */
const WORK_TO_EXAMINE = 2;

/**
 * The cells at which a wall forces a turn, numbered in order.
 *
 * Cut a path that leads early wherever it enters a jump point by one of its `arrivals`. That includes every
 * forced turn, so each piece is one leg, and each piece but the first begins with one of the `departures`.
 */
export class JumpPoints {
  readonly graph: MoverGraph;
  readonly cells: number[] = [];
  readonly pointAt: Int32Array;
  /** Masks of directions, for each cell. A wall has no steps. */
  readonly steps: Uint8Array;
  readonly arrivals: Uint8Array;
  readonly departures: Uint8Array;

  constructor(graph: MoverGraph) {
    const { cellCount } = graph.geometry;
    this.graph = graph;
    this.pointAt = new Int32Array(cellCount);
    this.steps = new Uint8Array(cellCount);
    this.arrivals = new Uint8Array(cellCount);
    this.departures = new Uint8Array(cellCount);
  }

  /** Says false, and stops looking, once it has more than `limit`. */
  *find(limit: number): Work<boolean> {
    const { graph, cells, steps } = this;
    yield* inTurn(steps.length, (cell) => {
      if (cells.length > limit || !graph.isOpen(cell)) return WORK_TO_SKIP;
      steps[cell] = graph.stepsFrom(cell);
      if (steps[cell] !== ALL_DIRECTIONS) this.examine(cell);
      return WORK_TO_EXAMINE;
    });
    return cells.length <= limit;
  }

  /** The directions in which a path may go on from a cell that it entered in some direction. */
  waysOn(cell: number, direction: number): number {
    return onwardFrom(this.graph.rules, direction) | this.forcedAt(cell, direction);
  }

  private forcedAt(cell: number, direction: number): number {
    const { graph } = this;
    const behind = graph.stepsFrom(cell - graph.geometry.offsets[direction]);
    return forcedTurns(graph.rules, direction, this.steps[cell], behind);
  }

  private examine(cell: number): void {
    const { rules } = this.graph;
    let arrivals = 0;
    let departures = 0;
    for (let rest = this.steps[cell]; rest !== 0; rest &= rest - 1) {
      const direction = opposite(lowestBit(rest));
      const forced = this.forcedAt(cell, direction);
      if (forced !== 0) arrivals |= 1 << direction;
      departures |= forced;
    }
    if (arrivals === 0) return;
    // A leading run ends where another could begin. Otherwise a staircase would link each stair to all.
    arrivals |= departures & leadingDirections(rules);
    for (const direction of listOf(arrivals)) departures |= onwardFrom(rules, direction);
    this.arrivals[cell] = arrivals;
    this.departures[cell] = departures;
    this.pointAt[cell] = this.cells.length;
    this.cells.push(cell);
  }
}
