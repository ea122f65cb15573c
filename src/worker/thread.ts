import { type Endpoint, wrap } from 'comlink';
import type { Pathfinder } from '../finder/pathfinder.js';
import { momentOf } from '../finder/still-stands.js';
import type { Job } from './call.js';
import { feedFrom } from './feed.js';
import type { Replica } from './replica.js';
import { unpack } from './reply.js';

/** How long a search that nobody waits for may run on. After that, a new worker is the quicker way. */
const MILLISECONDS_OF_GRACE = 250;
const LARGEST_BATCH = 512;

/** What a pool needs from Node or from a browser. */
export interface Platform {
  cores: number;
  /** Starts a worker that exposes a `Replica`. */
  spawn(onDeath: (cause: unknown) => void): { endpoint: Endpoint; terminate(): unknown };
}

/** One worker, as its pool sees it. */
export interface Thread {
  /** The batches that it has yet to answer, oldest first. The very first is empty, and only brings the map. */
  readonly batches: Job[][];
  /** How many jobs to offer next: somewhat more than it last had time for. 0 until it has the map. */
  appetite: number;
  /** Posts a batch, with the edits since the last. */
  send(jobs: Job[]): void;
  /** A search cannot be interrupted, so after a cancellation this ends a worker that stays busy for nobody. */
  watch(): void;
  stop(): unknown;
}

/** `onDeath` gets no `cause` if the thread gave up on cancelled work. */
export function startThread(
  finder: Pathfinder,
  platform: Platform,
  onAnswers: (answered: Job[], unanswered: Job[]) => void,
  onDeath: (thread: Thread, cause: unknown) => void,
): Thread {
  const nextUpdate = feedFrom(finder);
  const worker = platform.spawn(die);
  const replica = wrap<Replica>(worker.endpoint);
  const batches: Job[][] = [];
  const thread = { batches, appetite: 0, send, watch, stop };
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isStopped = false;
  return thread;

  function send(jobs: Job[]): void {
    const update = nextUpdate();
    const moment = momentOf(finder.graph);
    const questions = jobs.map(({ question }) => question);
    batches.push(jobs);
    replica
      .answer(update, questions)
      .then((replies) => {
        if (isStopped) return;
        const { length } = replies;
        batches.shift();
        thread.appetite = length < jobs.length ? length : Math.min(2 * length, LARGEST_BATCH) || 1;
        for (const [at, reply] of replies.entries()) jobs[at].answer = [unpack(reply), moment];
        onAnswers(jobs.slice(0, length), jobs.slice(length));
      })
      .catch(die);
  }

  function watch(): void {
    const [batch] = batches;
    if (!batch?.length || isStopped) return;
    timer ??= setTimeout(() => {
      timer = undefined;
      if (batches[0] === batch && batch.every(isUnwanted)) die();
      else if (batches.flat().some(isUnwanted)) watch();
    }, MILLISECONDS_OF_GRACE);
  }

  function stop(): unknown {
    isStopped = true;
    clearTimeout(timer);
    return worker.terminate();
  }

  function die(cause?: unknown): void {
    if (isStopped) return;
    stop();
    onDeath(thread, cause);
  }
}

function isUnwanted({ call }: Job): boolean {
  return call.settled;
}
