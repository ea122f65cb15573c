import { Pathfinder } from '../finder/pathfinder.js';
import type { Result } from '../finder/types.js';
import { checkCount, checkOptions, refuse, refuseOptions } from '../grid/checks.js';
import type { Cell } from '../grid/types.js';
import { readQueries, refuseFunction } from './arguments.js';
import { Call, type Job } from './call.js';
import { Queue } from './queue.js';
import { Signals } from './signals.js';
import { type Platform, Thread, type ThreadListener } from './thread.js';
import type { PathQuery, Pool, PoolOptions, PoolPathOptions } from './types.js';

const MOST_WORKERS = 64;
/** A query that was in this many workers when they died is taken for the cause. */
const MOST_DEATHS = 4;

export async function openPool(
  platform: Platform,
  finder: Pathfinder,
  options: PoolOptions = {},
): Promise<Pool> {
  if (!(finder instanceof Pathfinder)) refuse('finder', finder, 'a Pathfinder');
  if (finder.graph.stepPenalties.length > 0)
    refuseFunction("the mover's stepPenalty", 'Use fences or setPenalty');
  checkOptions(options, ['workers'], 'createPool');
  const { workers = Math.max(1, Math.min(4, platform.cores - 1)) } = options;
  const pool = new WorkerPool(platform, finder, checkCount(workers, 'workers', 1, MOST_WORKERS));
  try {
    await pool.start();
  } catch (error) {
    await pool.close();
    throw error;
  }
  return pool;
}

/** Hands jobs to threads, and settles calls. */
class WorkerPool implements Pool, ThreadListener {
  private readonly platform: Platform;
  private readonly finder: Pathfinder;
  private readonly size: number;
  private readonly threads = new Set<Thread>();
  private readonly calls = new Set<Call>();
  private readonly queue = new Queue();
  private readonly signals = new Signals(() => this.threads.forEach((thread) => thread.watch()));
  private starting: { resolve(): void; reject(reason: unknown): void } | undefined = undefined;
  private closing: Promise<unknown> | undefined = undefined;

  constructor(platform: Platform, finder: Pathfinder, size: number) {
    this.platform = platform;
    this.finder = finder;
    this.size = size;
  }

  /** Resolves when every worker has the map. */
  start(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.starting = { resolve, reject };
      this.fill();
    });
  }

  findPath(from: Cell, to: Cell | Iterable<Cell>, options?: PoolPathOptions): Promise<Result> {
    return this.call([{ from, to }], options, ([result]) => result);
  }

  findPaths(queries: Iterable<PathQuery>, options?: PoolPathOptions): Promise<Result[]> {
    return this.call(queries, options, (results) => results);
  }

  async close(): Promise<void> {
    refuseOptions(arguments[0], 'pool.close');
    this.failAll(new Error('The pool was closed before it answered.'));
    this.closing ??= Promise.all(Array.from(this.threads, (thread) => thread.stop()));
    this.threads.clear();
    await this.closing;
  }

  onAnswers(answered: Job[], unanswered: Job[]): void {
    if (this.starting && [...this.threads].every((thread) => thread.appetite > 0)) {
      this.starting.resolve();
      this.starting = undefined;
    }
    this.queue.add(unanswered);
    this.dispatch();
    void this.deliver(answered);
  }

  onDeath(thread: Thread, cause: unknown): void {
    this.threads.delete(thread);
    for (const job of cause === undefined ? [] : (thread.batches[0] ?? [])) {
      if (++job.deaths < MOST_DEATHS) continue;
      job.call.reject(new Error(`${MOST_DEATHS} workers died on this query. ${String(cause)}`, { cause }));
    }
    this.queue.add(thread.batches.flat());
    if (thread.appetite > 0) return this.dispatch(true);
    // Trying again at once could go on for ever, so the next call does.
    const error = new Error(`A worker could not start. ${String(cause)}`, { cause });
    this.starting?.reject(error);
    if (this.threads.size === 0) this.failAll(error);
  }

  /** The promise is the caller's own, so that nothing runs between the last check and their `await`. */
  private call<T>(
    queries: Iterable<PathQuery>,
    options: PoolPathOptions | undefined,
    shape: (results: Result[]) => T,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.closing) throw new Error('The pool is closed. Make another with createPool.');
      const questions = readQueries(this.finder.graph.geometry, queries, options);
      const signal = options?.signal;
      signal?.throwIfAborted();
      if (questions.length === 0) return resolve(shape([]));
      const end = (): void => {
        call.settled = true;
        this.calls.delete(call);
        this.queue.drop(call);
        if (signal) this.signals.delete(signal, call);
      };
      const call = new Call(
        questions,
        (results) => (end(), resolve(shape(results))),
        (reason) => (end(), reject(reason)),
      );
      if (signal) this.signals.add(signal, call);
      this.calls.add(call);
      this.queue.add(call.jobs);
      // Calls made in one go then travel together.
      queueMicrotask(() => this.dispatch(true));
    });
  }

  private fill(): void {
    while (this.threads.size < this.size && !this.closing) {
      this.threads.add(new Thread(this.finder, this.platform, this));
    }
    // If the mover's functions throw, a thread waits here for the next call.
    for (const thread of this.threads) {
      if (thread.appetite === 0 && thread.batches.length === 0) thread.send([]);
    }
  }

  /** While there is plenty to do, a thread holds a second batch, so that it never waits for this one. */
  private dispatch(replaceTheDead = false): void {
    const { queue, size } = this;
    try {
      if (replaceTheDead) this.fill();
      for (const held of [0, 1]) {
        for (const thread of this.threads) {
          if (thread.batches.length !== held || queue.size <= held * size) continue;
          const jobs = queue.take(Math.min(thread.appetite, Math.ceil(queue.size / (2 * size))));
          if (jobs.length > 0) thread.send(jobs);
        }
      }
    } catch (error) {
      // One of the mover's functions threw.
      this.failAll(error);
    }
  }

  private async deliver(answered: Job[]): Promise<void> {
    for (const { call } of answered) {
      if (--call.unanswered > 0 || call.settled) continue;
      try {
        this.queue.add(call.review(this.finder));
      } catch (error) {
        call.reject(error);
      }
      if (!call.settled) this.dispatch();
      // Whoever awaited that call may edit the grid, and must get to do so before the next is checked.
      await Promise.resolve();
    }
  }

  private failAll(reason: unknown): void {
    for (const call of this.calls) call.reject(reason);
  }
}
