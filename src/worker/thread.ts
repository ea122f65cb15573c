import { type Endpoint, type Remote, wrap } from 'comlink';
import type { Pathfinder } from '../finder/pathfinder.js';
import { momentOf } from '../finder/still-stands.js';
import type { Job } from './call.js';
import { Feed } from './feed.js';
import { writeQuestions } from './questions.js';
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
  /** The jobs in each message that it has yet to answer, oldest first. An update has none. */
  readonly inbox: Job[][] = [];
  /** How many of those messages are batches. */
  batches = 0;
  /** Whether it has the map. */
  ready = false;
  /** How many jobs to offer next: somewhat more than it last had time for. */
  appetite = 1;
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

  /** Posts any edits. Messages keep their order, so questions may follow without waiting. */
  update(): void {
    const update = this.feed.next();
    if (update === undefined) return;
    this.inbox.push([]);
    this.expect(this.replica.update(update), () => {
      this.inbox.shift();
      if (this.ready) return;
      this.ready = true;
      this.listener.onAnswers([], []);
    });
  }

  send(jobs: Job[]): void {
    this.update();
    const moment = momentOf(this.finder.graph);
    this.inbox.push(jobs);
    this.batches++;
    this.expect(this.replica.answer(writeQuestions(jobs.map((job) => job.request))), (reply) => {
      const answers = readReply(reply);
      const { length } = answers;
      this.inbox.shift();
      this.batches--;
      this.appetite = length < jobs.length ? length : Math.min(2 * length, LARGEST_BATCH);
      for (let at = 0; at < length; at++) {
        jobs[at].answer = answers[at];
        jobs[at].moment = moment;
      }
      this.listener.onAnswers(jobs.slice(0, length), jobs.slice(length));
    });
  }

  /** A search cannot be interrupted, so after a cancellation this ends a worker that stays busy for nobody. */
  watch(): void {
    const [batch] = this.inbox;
    if (batch === undefined || this.timer !== undefined || this.stopped) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      const stuck = this.inbox[0] === batch && batch.length > 0;
      if (stuck && batch.every((job) => job.call.settled)) this.die(undefined);
      else if (this.inbox.flat().some((job) => job.call.settled)) this.watch();
    }, MILLISECONDS_OF_GRACE);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.timer);
    await this.worker.terminate();
  }

  private expect<T>(promise: Promise<T>, then: (value: T) => void): void {
    promise.then((value) => this.stopped || then(value)).catch((cause: unknown) => this.die(cause));
  }

  private die(cause: unknown): void {
    if (this.stopped) return;
    void this.stop();
    this.listener.onDeath(this, cause);
  }
}
