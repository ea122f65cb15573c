import type { MoverGraph } from '../../graph/mover-graph.js';
import { lowestBit } from '../../grid/bits.js';
import { ALL_DIRECTIONS, opposite } from '../../grid/geometry.js';
import { forcedTurns, leadingDirections, listOf, onwardFrom } from '../../search/forced-turns.js';
import { inTurn, type Work, WORK_TO_SKIP } from '../work.js';

/** Where jump points lie closer than this, as among scattered obstacles, a network of cells serves better. */
const CELLS_A_POINT = 6;
/** In expansions, for one open cell. */
const WORK_TO_EXAMINE = 2;

/**
 * The cells at which a wall forces a turn, numbered in order.
 *
 * Cut a path that leads early wherever it enters a jump point by one of its `arrivals`. That includes every
 * forced turn, so each piece is one leg, and each piece but the first begins with one of the `departures`.
 */
export interface JumpPoints {
  readonly graph: MoverGraph;
  readonly cells: readonly number[];
  readonly pointAt: Int32Array;
  /** Masks of directions, for each cell. A wall has no steps. */
  readonly steps: Uint8Array;
  readonly arrivals: Uint8Array;
  readonly departures: Uint8Array;
  /** The directions in which a path may go on from a cell that it entered in some direction. */
  waysOn(cell: number, direction: number): number;
}

/** Gives nothing, and stops looking, once there are too many. */
export function* findJumpPoints(graph: MoverGraph): Work<JumpPoints | undefined> {
  const { rules } = graph;
  const { cellCount, offsets } = graph.geometry;
  const cells: number[] = [];
  const pointAt = new Int32Array(cellCount);
  const steps = new Uint8Array(cellCount);
  const arrivals = new Uint8Array(cellCount);
  const departures = new Uint8Array(cellCount);

  const forcedAt = (cell: number, direction: number): number =>
    forcedTurns(rules, direction, steps[cell], graph.stepsFrom(cell - offsets[direction]));
  const waysOn = (cell: number, direction: number): number =>
    onwardFrom(rules, direction) | forcedAt(cell, direction);

  function examine(cell: number): void {
    for (let rest = steps[cell]; rest !== 0; rest &= rest - 1) {
      const direction = opposite(lowestBit(rest));
      const forced = forcedAt(cell, direction);
      if (forced !== 0) arrivals[cell] |= 1 << direction;
      departures[cell] |= forced;
    }
    if (arrivals[cell] === 0) return;
    // A leading run ends where another could begin. Otherwise a staircase would link each stair to all.
    arrivals[cell] |= departures[cell] & leadingDirections(rules);
    for (const direction of listOf(arrivals[cell])) departures[cell] |= onwardFrom(rules, direction);
    pointAt[cell] = cells.length;
    cells.push(cell);
  }

  const limit = cellCount / CELLS_A_POINT;
  yield* inTurn(cellCount, (cell) => {
    if (cells.length > limit || !graph.isOpen(cell)) return WORK_TO_SKIP;
    steps[cell] = graph.stepsFrom(cell);
    if (steps[cell] !== ALL_DIRECTIONS) examine(cell);
    return WORK_TO_EXAMINE;
  });
  return cells.length > limit ? undefined : { graph, cells, pointAt, steps, arrivals, departures, waysOn };
}
