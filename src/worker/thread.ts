import { type Endpoint, type Remote, wrap } from 'comlink';
import type { Pathfinder } from '../finder/pathfinder.js';
import { momentOf } from '../finder/still-stands.js';
import type { Job } from './call.js';
import { Feed } from './feed.js';
import type { Replica } from './replica.js';
import { readReply } from './reply.js';

/** How long a search that nobody waits for may run on. After that, a new worker is the quicker way. */
const MILLISECONDS_OF_GRACE = 250;
const LARGEST_BATCH = 512;

/** What a pool needs from Node or from a browser. */
export interface Platform {
  cores: number;
  /** Starts a worker that exposes a `Replica`. */
  spawn(onDeath: (cause: unknown) => void): { endpoint: Endpoint; terminate(): unknown };
}

export interface ThreadListener {
  onAnswers(answered: Job[], unanswered: Job[]): void;
  /** `cause` is `undefined` if the thread gave up on cancelled work. */
  onDeath(thread: Thread, cause: unknown): void;
}

/** One worker, as its pool sees it. */
export class Thread {
  /** The batches that it has yet to answer, oldest first. The very first is empty, and only brings the map. */
  readonly batches: Job[][] = [];
  /** How many jobs to offer next: somewhat more than it last had time for. 0 until it has the map. */
  appetite = 0;
  private readonly finder: Pathfinder;
  private readonly listener: ThreadListener;
  private readonly feed: Feed;
  private readonly worker: ReturnType<Platform['spawn']>;
  private readonly replica: Remote<Replica>;
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  private stopped = false;

  constructor(finder: Pathfinder, platform: Platform, listener: ThreadListener) {
    this.finder = finder;
    this.listener = listener;
    this.feed = new Feed(finder);
    this.worker = platform.spawn((cause) => this.die(cause));
    this.replica = wrap<Replica>(this.worker.endpoint);
  }

  /** Posts a batch, with the edits since the last. */
  send(jobs: Job[]): void {
    const [update, moment] = [this.feed.next(), momentOf(this.finder.graph)];
    const questions = jobs.map(({ question }) => question);
    this.batches.push(jobs);
    this.replica
      .answer(update, questions)
      .then((reply) => {
        if (this.stopped) return;
        const results = readReply(reply);
        const { length } = results;
        this.batches.shift();
        this.appetite = length < jobs.length ? length : Math.min(2 * length, LARGEST_BATCH) || 1;
        for (let at = 0; at < length; at++) jobs[at].answer = [results[at], moment];
        this.listener.onAnswers(jobs.slice(0, length), jobs.slice(length));
      })
      .catch((cause: unknown) => this.die(cause));
  }

  /** A search cannot be interrupted, so after a cancellation this ends a worker that stays busy for nobody. */
  watch(): void {
    const [batch] = this.batches;
    if (!batch?.length || this.timer !== undefined || this.stopped) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.batches[0] === batch && batch.every((job) => job.call.settled)) this.die(undefined);
      else if (this.batches.flat().some((job) => job.call.settled)) this.watch();
    }, MILLISECONDS_OF_GRACE);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.worker.terminate();
  }

  private die(cause: unknown): void {
    if (this.stopped) return;
    void this.stop();
    this.listener.onDeath(this, cause);
  }
}
