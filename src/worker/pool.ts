import { checkFinder, type Pathfinder } from '../finder/pathfinder.js';
import type { Result } from '../finder/types.js';
import { checkCount, checkOptions, refuseOptions } from '../grid/checks.js';
import { clamp } from '../grid/clamp.js';
import type { Cell } from '../grid/types.js';
import { readQueries, refuseFunction } from './arguments.js';
import { type Call, type Job, review } from './call.js';
import { Queue } from './queue.js';
import { watchSignals } from './signals.js';
import { type Platform, startThread, type Thread } from './thread.js';
import type { PathQuery, Pool, PoolOptions, PoolPathOptions } from './types.js';

const MOST_WORKERS = 64;
/** A query that was in this many workers when they died is taken for the cause. */
const MOST_DEATHS = 4;

export async function openPool(
  platform: Platform,
  finder: Pathfinder,
  options: PoolOptions = {},
): Promise<Pool> {
  checkFinder(finder, 'finder');
  if (finder.graph.stepPenalties.length > 0)
    refuseFunction("the mover's stepPenalty", 'Use fences or setPenalty');
  checkOptions(options, ['workers'], 'createPool');
  const { workers = clamp(platform.cores - 1, 1, 4) } = options;
  return new Promise((resolve, reject) =>
    runPool(platform, finder, checkCount(workers, 'workers', 1, MOST_WORKERS), { resolve, reject }),
  );
}

/** Hands jobs to threads, and settles calls. `starting` gets the pool when every worker has the map. */
function runPool(
  platform: Platform,
  finder: Pathfinder,
  size: number,
  starting: { resolve(pool: Pool): void; reject(reason: unknown): void } | undefined,
): void {
  const threads = new Set<Thread>();
  const calls = new Set<Call>();
  const queue = new Queue();
  const tie = watchSignals(() => threads.forEach((thread) => thread.watch()));
  let closing: Promise<unknown> | undefined;
  dispatch(true);

  function findPath(from: Cell, to: Cell | Iterable<Cell>, options?: PoolPathOptions): Promise<Result> {
    return begin([{ from, to }], options, ([result]) => result);
  }

  function findPaths(queries: Iterable<PathQuery>, options?: PoolPathOptions): Promise<Result[]> {
    return begin(queries, options, (results) => results);
  }

  async function close(): Promise<void> {
    refuseOptions(arguments[0], 'pool.close');
    const error = new Error('The pool was closed before it answered.');
    for (const call of calls) call.reject(error);
    closing ??= Promise.all(Array.from(threads, (thread) => thread.stop()));
    threads.clear();
    await closing;
  }

  /** The promise is the caller's own, so that nothing runs between the last check and their `await`. */
  function begin<T>(
    queries: Iterable<PathQuery>,
    options: PoolPathOptions | undefined,
    shape: (results: Result[]) => T,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      if (closing) throw new Error('The pool is closed. Make another with createPool.');
      const questions = readQueries(finder.graph.geometry, queries, options);
      const signal = options?.signal;
      signal?.throwIfAborted();
      if (questions.length === 0) return resolve(shape([]));
      const end = (): void => {
        call.settled = true;
        calls.delete(call);
        queue.drop(call);
        untie?.();
      };
      const call: Call = {
        jobs: [],
        waiting: [],
        unanswered: questions.length,
        rounds: 0,
        settled: false,
        resolve: (results) => (end(), resolve(shape(results))),
        reject: (reason) => (end(), reject(reason)),
      };
      const untie = signal && tie(signal, call);
      call.jobs = questions.map((question) => ({ call, question, deaths: 0 }));
      calls.add(call);
      queue.add(call.jobs);
      // Calls made in one go then travel together.
      queueMicrotask(() => dispatch(true));
    });
  }

  function onAnswers(answered: Job[], unanswered: Job[]): void {
    if (starting && [...threads].every((thread) => thread.appetite > 0)) {
      starting.resolve({ findPath, findPaths, close });
      starting = undefined;
    }
    queue.add(unanswered);
    dispatch();
    void deliver(answered);
  }

  function onDeath(thread: Thread, cause: unknown): void {
    threads.delete(thread);
    for (const job of cause === undefined ? [] : (thread.batches[0] ?? [])) {
      if (++job.deaths < MOST_DEATHS) continue;
      job.call.reject(new Error(`${MOST_DEATHS} workers died on this query. ${String(cause)}`, { cause }));
    }
    queue.add(thread.batches.flat());
    if (thread.appetite > 0) return dispatch(true);
    // Trying again at once could go on for ever, so the next call does.
    if (starting || threads.size === 0)
      failAll(new Error(`A worker could not start. ${String(cause)}`, { cause }));
  }

  function fill(): void {
    while (threads.size < size && !closing) threads.add(startThread(finder, platform, onAnswers, onDeath));
    // If the mover's functions throw, a thread waits here for the next call.
    for (const thread of threads) {
      if (thread.appetite === 0 && thread.batches.length === 0) thread.send([]);
    }
  }

  /** While there is plenty to do, a thread holds a second batch, so that it never waits for this one. */
  function dispatch(replaceTheDead = false): void {
    try {
      if (replaceTheDead) fill();
      for (const held of [0, 1]) {
        for (const thread of threads) {
          if (thread.batches.length !== held || queue.size <= held * size) continue;
          const jobs = queue.take(Math.min(thread.appetite, Math.ceil(queue.size / (2 * size))));
          if (jobs.length > 0) thread.send(jobs);
        }
      }
    } catch (error) {
      // One of the mover's functions threw.
      failAll(error);
    }
  }

  async function deliver(answered: Job[]): Promise<void> {
    for (const { call } of answered) {
      if (--call.unanswered > 0 || call.settled) continue;
      try {
        queue.add(review(call, finder));
      } catch (error) {
        call.reject(error);
      }
      if (!call.settled) dispatch();
      // Whoever awaited that call may edit the grid, and must get to do so before the next is checked.
      await Promise.resolve();
    }
  }

  /** A pool that fails as it starts is never handed out, so it closes itself. */
  function failAll(reason: unknown): void {
    for (const call of calls) call.reject(reason);
    if (starting) void close().then(() => starting!.reject(reason));
  }
}
