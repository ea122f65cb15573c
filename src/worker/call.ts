import { ask } from '../finder/ask.js';
import type { Pathfinder } from '../finder/pathfinder.js';
import type { Question } from '../finder/question.js';
import { type Moment, stillStands } from '../finder/still-stands.js';
import type { Result } from '../finder/types.js';

/** How often edits may spoil a call's answers before the calling thread, where none can, finds the rest. */
const MOST_ROUNDS = 4;

/** One question of a call. */
export interface Job {
  readonly call: Call;
  readonly question: Question;
  /** How many workers have died holding it. */
  deaths: number;
  /** Its result, and the moment at which that was right. */
  answer: [Result, Moment] | undefined;
}

/** One use of `findPath` or `findPaths`, until its promise settles. */
export class Call {
  readonly jobs: Job[];
  /** How many jobs have no answer yet. */
  unanswered: number;
  settled = false;
  readonly resolve: (results: Result[]) => void;
  readonly reject: (reason: unknown) => void;
  private rounds = 0;

  constructor(questions: Question[], resolve: Call['resolve'], reject: Call['reject']) {
    this.jobs = questions.map((question) => ({ call: this, question, deaths: 0, answer: undefined }));
    this.unanswered = questions.length;
    this.resolve = resolve;
    this.reject = reject;
  }

  /** Once every job is answered: resolves the call, or returns the jobs that have to be asked again. */
  review({ graph, planner }: Pathfinder): Job[] {
    const spoilt = this.jobs.filter(({ question, answer }) => !stillStands(graph, question, ...answer!));
    this.unanswered = spoilt.length;
    if (spoilt.length > 0 && ++this.rounds < MOST_ROUNDS) return spoilt;
    for (const { question, answer } of spoilt) answer![0] = ask(planner, question);
    this.resolve(this.jobs.map(({ answer }) => answer![0]));
    return [];
  }
}
