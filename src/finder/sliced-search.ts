import { checkCount, refuseOptions } from '../grid/checks.js';
import { settled } from './ask.js';
import type { Planner } from './planner.js';
import { type Answer, Query } from './query.js';
import type { Question } from './question.js';
import { type Moment, momentOf, stillStands } from './still-stands.js';
import type { PathSearch, Result } from './types.js';

/** After this many fresh starts, each one doubles the slice, so that no stream of edits starves a search. */
const FREE_RESTARTS = 3;

/** A query, when it began, and its answer once it has one. */
interface Progress {
  readonly query: Query;
  readonly began: Moment;
  /** The version of the grid up to which no edit could hide the goal or show it. */
  sightVersion: number;
  answer: Answer | undefined;
}

/**
 * A query spread over frames. It goes on in the world as it was when it began, so edits do not hold it up,
 * and starts afresh only if its answer no longer stands.
 */
export class SlicedSearch implements PathSearch {
  private readonly planner: Planner;
  private readonly question: Question;
  private progress: Progress | undefined = undefined;
  private restarts = 0;

  constructor(planner: Planner, question: Question) {
    this.planner = planner;
    this.question = question;
  }

  advance(maxExpansions: number): Result | undefined {
    refuseOptions(arguments[1], 'search.advance');
    checkCount(maxExpansions, 'maxExpansions', 0);
    const { planner, question } = this;
    const now = momentOf(planner.graph);
    if (this.progress !== undefined && !this.canResume(this.progress)) this.restart(this.progress);
    const progress = this.progress ?? {
      query: new Query(planner, question, true),
      began: now,
      sightVersion: now.gridVersion,
      answer: undefined,
    };
    // If a callback throws, or advances this very search, what was under way is not taken up again.
    this.progress = undefined;
    const work = maxExpansions * 2 ** Math.max(0, this.restarts - FREE_RESTARTS);
    const answer = progress.answer ?? settled(planner, progress.query, work);
    this.progress = progress;
    if (answer === 'running') return undefined;
    if (answer !== 'stale') {
      const result = progress.query.resultOf((progress.answer = answer));
      if (stillStands(planner.graph, question, result, progress.began)) return result;
    }
    this.restart(progress);
    // An unlimited slice promises an answer.
    return maxExpansions === Infinity ? this.advance(Infinity) : undefined;
  }

  private restart({ query }: Progress): void {
    query.release();
    this.progress = undefined;
    this.restarts = Math.min(this.restarts + 1, FREE_RESTARTS + 32);
  }

  /** A patch can hide what edits do to moves, but not what they do to sight, or to the game's own rule. */
  private canResume(progress: Progress): boolean {
    const { query, began } = progress;
    if (this.question.inSight && !isSightKept(progress)) return false;
    return !this.planner.graph.isInvalidSince(began.version) && query.graph.patch!.hideEdits();
  }
}

function isSightKept(progress: Progress): boolean {
  const { graph, goal } = progress.query;
  const { edits } = graph.world;
  if (!edits.remembers(progress.sightVersion)) return false;
  for (; progress.sightVersion < edits.version; progress.sightVersion++)
    if (goal.mayBeHiddenBy(edits.cellAt(progress.sightVersion))) return false;
  return true;
}
