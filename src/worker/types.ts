import type { PathOptions, Result } from '../finder/types.js';
import type { Cell } from '../grid/types.js';

/** Options of `createPool`. */
export interface PoolOptions {
  /** How many workers to start, from 1 to 64. By default one fewer than the machine has cores, and 1 to 4. */
  workers?: number | undefined;
}

/** The options of `Pathfinder.findPath`, but for `stepPenalty`, and a way to cancel. */
export interface PoolPathOptions extends Omit<PathOptions, 'stepPenalty'> {
  /** Aborting it rejects the call at once, with the signal's `reason`. */
  signal?: AbortSignal | undefined;
}

/** One question of a batch. */
export interface PathQuery {
  /** The start. */
  from: Cell;
  /** The goal, or several of which the cheapest to reach wins. */
  to: Cell | Iterable<Cell>;
  /** Laid over the options of the whole batch. */
  options?: Omit<PathOptions, 'stepPenalty'> | undefined;
}

/**
 * Workers that answer for one `Pathfinder` and see its edits. An answer is legal and truly priced when it is
 * delivered, and was a cheapest one at some moment since the call. Bad input rejects, with the error that
 * `Pathfinder.findPath` throws. So does a function, which cannot be sent to a worker.
 */
export interface Pool {
  /** `Pathfinder.findPath`, in a worker. */
  findPath(from: Cell, to: Cell | Iterable<Cell>, options?: PoolPathOptions): Promise<Result>;
  /** Shares a batch among the workers, and delivers the results together, in the order of the queries. */
  findPaths(queries: Iterable<PathQuery>, options?: PoolPathOptions): Promise<Result[]>;
  /** Stops the workers. Calls that are under way reject, and so do later ones. */
  close(): Promise<void>;
}
