import { Pathfinder } from '../finder/pathfinder.js';
import { readQuestion, type Question } from '../finder/question.js';
import type { PathOptions, Result } from '../finder/types.js';
import { checkCount, checkOptions, refuse } from '../grid/checks.js';
import type { Cell } from '../grid/types.js';
import { readOptions, readQueries } from './arguments.js';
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
    const read = (rest: PathOptions): Question[] => [
      readQuestion(this.finder.graph.geometry, from, to, rest),
    ];
    return this.call(options, read, ([result]) => result);
  }

  findPaths(queries: Iterable<PathQuery>, options?: PoolPathOptions): Promise<Result[]> {
    const read = (rest: PathOptions): Question[] => readQueries(this.finder.graph.geometry, queries, rest);
    return this.call(options, read, (results) => results);
  }

  async close(): Promise<void> {
    this.failAll(new Error('The pool was closed before it answered.'));
    this.closing ??= Promise.all(Array.from(this.threads, (thread) => thread.stop()));
    this.threads.clear();
    await this.closing;
  }

  onAnswers(answered: Job[], unanswered: Job[]): void {
    if (this.starting && [...this.threads].every((thread) => thread.ready)) {
      this.starting.resolve();
      this.starting = undefined;
    }
    this.queue.add(unanswered);
    this.dispatch();
    void this.deliver(answered);
  }

  onDeath(thread: Thread, cause: unknown): void {
    this.threads.delete(thread);
    const jobs = thread.inbox.flat();
    for (const job of cause === undefined ? [] : (thread.inbox[0] ?? [])) {
      if (++job.deaths < MOST_DEATHS) continue;
      job.call.reject(new Error(`${MOST_DEATHS} workers died on this query. ${String(cause)}`, { cause }));
    }
    this.queue.add(jobs);
    if (thread.ready) return this.dispatch(true);
    // Trying again at once could go on for ever, so the next call does.
    const error = new Error(`A worker could not start. ${String(cause)}`, { cause });
    this.starting?.reject(error);
    if (this.threads.size === 0) this.failAll(error);
  }

  /** The promise is the caller's own, so that nothing runs between the last check and their `await`. */
  private call<T>(
    allOptions: PoolPathOptions | undefined,
    read: (options: PathOptions) => Question[],
    shape: (results: Result[]) => T,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.closing) throw new Error('The pool is closed. Make another with createPool.');
      const [options, signal] = readOptions(allOptions);
      const requests = read(options);
      signal?.throwIfAborted();
      if (requests.length === 0) return resolve(shape([]));
      const end = (): void => {
        call.settled = true;
        this.calls.delete(call);
        this.queue.drop(call);
        if (signal) this.signals.delete(signal, call);
      };
      const call = new Call(
        requests,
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
      const thread = new Thread(this.finder, this.platform, this);
      this.threads.add(thread);
      thread.update();
    }
  }

  /** While there is plenty to do, a thread holds a second batch, so that it never waits for this one. */
  private dispatch(replaceTheDead = false): void {
    const { queue, size } = this;
    try {
      // The mover's cost function may throw here, and had better do so before anything is under way.
      this.finder.graph.sync();
      if (replaceTheDead) this.fill();
      for (const held of [0, 1]) {
        for (const thread of this.threads) {
          if (!thread.ready || thread.batches !== held || queue.size <= held * size) continue;
          thread.send(queue.take(Math.min(thread.appetite, Math.ceil(queue.size / (2 * size)))));
        }
      }
    } catch (error) {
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
