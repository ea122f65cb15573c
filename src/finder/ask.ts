import { regionsOf } from '../graph/regions.js';
import { Goal } from '../search/goal.js';
import type { Planner } from './planner.js';
import { type Answer, Query } from './query.js';
import type { Question } from './question.js';
import { Reach, SMALL_POCKET } from './reach.js';
import type { Result } from './types.js';

/** Answers a question at once. */
export function ask(planner: Planner, question: Question): Result {
  planner.graph.sync();
  const query = new Query(planner, question, false);
  return query.resultOf(settled(planner, query, Infinity) as Answer);
}

/** The same, without listing the cells. */
export function askForRoute(planner: Planner, question: Question): Answer {
  planner.graph.sync();
  return settled(planner, new Query(planner, question, false), Infinity) as Answer;
}

/** Whether a question has a path. The regions can mostly tell. */
export function isReachable(planner: Planner, question: Question): boolean {
  const { start, avoid, stepPenalty, cells } = question;
  const graph = planner.graph.sync().seenBy(start, avoid, stepPenalty);
  const goal = new Goal(graph, question);
  if (goal.reached(start)) return true;
  // Looking at each cell in reach of a goal settles it, but past the size of the grid a search is less work.
  const candidates = cells.length * goal.areaAround(start).width ** 2;
  const regionsTell = graph.followsRegions && candidates > 0 && candidates <= graph.geometry.cellCount;
  const reach = new Reach(graph, start, regionsOf(graph.terrain).update(), SMALL_POCKET);
  if (reach.excludes(goal, regionsTell ? Infinity : 0)) return false;
  return regionsTell || askForRoute(planner, question).status === 'found';
}

/** `query.advance`, with a check that the game's callbacks left the map as the search was reading it. */
export function settled({ graph }: Planner, query: Query, work: number): ReturnType<Query['advance']> {
  const { version } = graph;
  const answer = query.advance(work);
  if (graph.version === version) return answer;
  throw new Error(
    'The grid or a penalty changed during a search. Make edits outside stepPenalty and goal tests.',
  );
}
