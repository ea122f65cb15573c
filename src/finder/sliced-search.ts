import { checkCount, refuseOptions } from '../grid/checks.js';
import { clamp } from '../grid/clamp.js';
import { resume, startSolving } from './ask.js';
import type { Planner } from './planner.js';
import { type Answer, Query } from './query.js';
import type { Question } from './question.js';
import type { Solving } from './solve.js';
import { stillStands } from './still-stands.js';
import type { PathSearch, Result } from './types.js';

/** After this many fresh starts, each one doubles the slice, so that no stream of edits starves a search. */
const FREE_RESTARTS = 3;
const MOST_DOUBLINGS = 32;

/** A query, and its answer once it has one. */
interface Progress {
  readonly query: Query;
  readonly solving: Solving;
  /** The version of the grid up to which no edit could hide the goal or show it. */
  sightVersion: number;
  answer?: Answer;
}

/**
 * A query spread over frames. It goes on in the world as it was when it began, so edits do not hold it up,
 * and starts afresh only if its answer no longer stands.
 */
export class SlicedSearch implements PathSearch {
  private readonly planner: Planner;
  private readonly question: Question;
  private progress: Progress | undefined = undefined;
  private restarts = -1;

  constructor(planner: Planner, question: Question) {
    this.planner = planner;
    this.question = question;
  }

  advance(maxExpansions: number): Result | undefined {
    refuseOptions(arguments[1], 'search.advance');
    checkCount(maxExpansions, 'maxExpansions', 0);
    const graph = this.planner.graph.sync();
    const progress = this.progress && canResume(this.progress) ? this.progress : this.start();
    const { query } = progress;
    // If a callback throws, or advances this very search, what was under way is not taken up again.
    this.progress = undefined;
    const doublings = clamp(this.restarts - FREE_RESTARTS, 0, MOST_DOUBLINGS);
    query.pauseAt = query.expanded + maxExpansions * 2 ** doublings;
    const answer = progress.answer ?? resume(query, progress.solving);
    if (answer !== 'stale') this.progress = progress;
    if (answer === 'running') return undefined;
    if (answer !== 'stale') {
      progress.answer = answer;
      const result = query.resultOf(answer);
      if (stillStands(graph, this.question, result, query.began)) return result;
      this.progress = undefined;
    }
    // An unlimited slice promises an answer.
    return maxExpansions === Infinity ? this.advance(Infinity) : undefined;
  }

  private start(): Progress {
    const query = new Query(this.planner, this.question, true);
    this.restarts++;
    return { query, solving: startSolving(query), sightVersion: query.graph.world.edits.version };
  }
}

/** A patch can hide what edits do to moves, but not what they do to sight, or to the game's own rule. */
function canResume(progress: Progress): boolean {
  const { planner, graph, goal, began } = progress.query;
  const { edits } = graph.world;
  let isHidden = false;
  const isKnown = edits.forEachSince(
    progress.sightVersion,
    (cell) => (isHidden ||= goal.mayBeHiddenBy(cell)),
  );
  progress.sightVersion = edits.version;
  if (isHidden || !isKnown) return false;
  return !planner.graph.isInvalidSince(began.version) && graph.patch!.hideEdits();
}
