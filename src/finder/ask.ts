import type { Planner } from './planner.js';
import { type Answer, Query } from './query.js';
import type { Question } from './question.js';
import { isCutOff, SMALL_POCKET } from './reachability.js';
import { solve, solveClosest, type Solving } from './solve.js';
import type { Result } from './types.js';

/** Answers a question at once. */
export function ask(planner: Planner, question: Question): Result {
  const query = new Query(planner, question, false);
  return query.resultOf(answerAtOnce(query));
}

export function answerAtOnce(query: Query): Answer {
  return resume(query, startSolving(query)) as Answer;
}

/** Whether a question has a path. The regions can mostly tell. */
export function isReachable(planner: Planner, question: Question): boolean {
  const query = new Query(planner, question, false);
  const { graph, goal } = query;
  if (goal.reached(question.start)) return true;
  // Looking at each cell in reach of a goal settles it, but past the size of the grid a search is less work.
  const { candidateCount } = goal;
  const regionsTell =
    graph.followsRegions && candidateCount > 0 && candidateCount <= graph.geometry.cellCount;
  if (isCutOff(query, goal, Infinity, SMALL_POCKET, regionsTell ? Infinity : undefined)) return false;
  return regionsTell || answerAtOnce(query).status === 'found';
}

export function startSolving(query: Query): Solving {
  return query.question.closest ? solveClosest(query) : solve(query, query.goal);
}

/** Solves on until `query.pauseAt`, and checks that the game's callbacks left the map as the search was reading it. */
export function resume({ planner }: Query, solving: Solving): Answer | 'running' | 'stale' {
  const { version } = planner.graph;
  const { value } = solving.next();
  if (planner.graph.version === version) return value;
  throw new Error(
    'The grid or a penalty changed during a search. Make edits outside stepPenalty and goal tests.',
  );
}
