import { ask } from '../finder/ask.js';
import type { Planner } from '../finder/planner.js';
import { type Question, readQuestion } from '../finder/question.js';

/** What `findPath` would be asked for the way from a placement to the nearest of some others. */
export function questionOf(
  { graph: { geometry } }: Planner,
  start: number,
  goals: readonly number[],
  closest = false,
): Question {
  const ends = goals.map((goal) => geometry.cellAt(goal));
  return readQuestion(geometry, geometry.cellAt(start), ends, { closest });
}

/** Every placement of the path that `findPath` would give, if there is one. */
export function cellsOf(planner: Planner, question: Question): number[] | undefined {
  return ask(planner, question).path?.map((cell) => planner.graph.geometry.indexOf(cell, 'cell'));
}
