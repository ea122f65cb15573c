import type { StepPenalty } from '../graph/rules.js';
import type { Cell } from '../grid/types.js';

/**
 * Says whether a path may end on a cell. It is asked only about cells that the mover can reach, so never about a wall
 * or a shut door. It may call the library, but must not edit the grid.
 */
export type GoalTest = (cell: Cell) => boolean;

/** A cell; or the cheapest to reach of several; or the cheapest to reach of those that pass a test. */
export type Destination = Cell | Iterable<Cell> | GoalTest;

/** The options that change where a mover may go, for one call. */
export type RuleOptions = Pick<PathOptions, 'avoid' | 'stepPenalty'>;

/** Options of `canReach`. */
export type ReachOptions = Pick<PathOptions, 'within' | 'inSight' | 'avoid' | 'stepPenalty'>;

/** Options of one question. They combine freely. */
export interface PathOptions {
  /** Stop this many moves from the goal, counted from the body's nearest cell as if there were no walls, and on its floor. */
  within?: number | undefined;
  /** With `within`: stop only where the goal can be seen. */
  inSight?: boolean | undefined;
  /**
   * If there is no route, end at the reachable cell nearest in a straight line. Ties go to the cheaper.
   * It is on the goal's floor if any of that can be reached, and otherwise on the mover's own.
   */
  closest?: boolean | undefined;
  /** Cells that are walls for this call only. Those under the mover at the start are exempt. */
  avoid?: Iterable<Cell> | undefined;
  /** A rule of the game's own for this call only, on top of the mover's. */
  stepPenalty?: StepPenalty | undefined;
  /** Added for each change of direction. The first step and steps into or out of a link are not turns. */
  turnCost?: number | undefined;
  /** Above 1, allows a quicker search whose path costs at most this many times the cheapest. */
  weight?: number | undefined;
  /** Give up, with status `'limit'`, rather than return a path that costs more. */
  maxCost?: number | undefined;
  /** Give up, with status `'limit'`, after closing this many nodes. */
  maxExpansions?: number | undefined;
}

/**
 * The answer to a question, as plain data. `path` lists every cell, start and end included, and `cost` is
 * the sum along it. `expanded` counts the nodes closed: few or none for a goal that is known to be cut off.
 * With a list of goals, a `'found'` result has `goalIndex`, the place in the list of the one reached.
 *
 * - `'found'`: the path ends at a goal, or as near to one as `within` asks.
 * - `'closest'`: there is no route, and the path ends as near as it can. Only with `closest`.
 * - `'limit'`: `maxCost` or `maxExpansions` ran out, and the path ends at the closed cell nearest the goal.
 * - `'unreachable'`: there is no route. `path` is `null` and `cost` is `Infinity`.
 */
export type Result =
  | {
      status: 'found' | 'closest' | 'limit';
      path: Cell[];
      cost: number;
      expanded: number;
      goalIndex?: number;
    }
  | { status: 'unreachable'; path: null; cost: number; expanded: number; goalIndex?: undefined };

/** A search that is spread over frames. It needs no disposing. */
export interface PathSearch {
  /**
   * Closes up to that many nodes. Gives the result once there is one, and `undefined` until then. If edits make
   * it start afresh more than three times, each further start doubles the slice, so that it always ends.
   */
  advance(maxExpansions: number): Result | undefined;
}

/** Options of `prepare` and `preparing`. */
export interface PrepareOptions {
  /** How much the tables may take. It is 1 by default, and 10 allows ten times the work, and more memory. */
  effort?: number | undefined;
}

/** A `prepare` that is spread over frames. It needs no disposing. */
export interface Preparing {
  /** Does about as much work as a search that closes that many nodes. Says true once the tables are in use. */
  advance(work: number): boolean;
}
