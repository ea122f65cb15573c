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
  answer?: [Result, Moment];
}

/** One use of `findPath` or `findPaths`, until its promise settles. */
export interface Call {
  jobs: Job[];
  /** Those that wait for a worker, last first. */
  readonly waiting: Job[];
  /** How many jobs have no answer yet. */
  unanswered: number;
  /** How often edits have spoilt some answers. */
  rounds: number;
  settled: boolean;
  resolve(results: Result[]): void;
  reject(reason: unknown): void;
}

/** Once every job is answered: resolves the call, or returns the jobs that have to be asked again. */
export function review(call: Call, { graph, planner }: Pathfinder): Job[] {
  const spoilt = call.jobs.filter(({ question, answer }) => !stillStands(graph, question, ...answer!));
  call.unanswered = spoilt.length;
  if (spoilt.length > 0 && ++call.rounds < MOST_ROUNDS) return spoilt;
  for (const { question, answer } of spoilt) answer![0] = ask(planner, question);
  call.resolve(call.jobs.map(({ answer }) => answer![0]));
  return [];
}
