import type { Pathfinder } from '../finder/pathfinder.js';
import type { Question } from '../finder/question.js';
import type { Result } from '../finder/types.js';
import { ask } from '../finder/ask.js';
import { type Moment, stillStands } from '../finder/still-stands.js';

/** How often edits may spoil a call's answers before the calling thread, where none can, finds the rest. */
const MOST_ROUNDS = 4;

/** One query of a call. */
export interface Job {
  readonly call: Call;
  readonly request: Question;
  /** How many workers have died holding it. */
  deaths: number;
  answer: Result | undefined;
  moment: Moment | undefined;
}

/** One use of `findPath` or `findPaths`, until its promise settles. */
export class Call {
  readonly jobs: Job[];
  /** The jobs that no worker holds, last first. */
  waiting: Job[] = [];
  /** How many jobs have no answer yet. */
  unanswered: number;
  settled = false;
  readonly resolve: (results: Result[]) => void;
  readonly reject: (reason: unknown) => void;
  private rounds = 0;

  constructor(requests: Question[], resolve: Call['resolve'], reject: Call['reject']) {
    this.jobs = requests.map((request) => ({
      call: this,
      request,
      deaths: 0,
      answer: undefined,
      moment: undefined,
    }));
    this.unanswered = requests.length;
    this.resolve = resolve;
    this.reject = reject;
  }

  /** Once every job is answered: resolves the call, or returns the jobs that have to be asked again. */
  review(finder: Pathfinder): Job[] {
    const spoilt = this.jobs.filter(
      (job) => !stillStands(finder.graph, job.request, job.answer!, job.moment!),
    );
    this.unanswered = spoilt.length;
    if (spoilt.length > 0 && ++this.rounds < MOST_ROUNDS) return spoilt;
    for (const job of spoilt) job.answer = ask(finder.planner, job.request);
    this.resolve(this.jobs.map((job) => job.answer!));
    return [];
  }
}
