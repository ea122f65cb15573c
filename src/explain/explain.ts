import { checkFinder, type Pathfinder } from '../finder/pathfinder.js';
import { readQuestion } from '../finder/question.js';
import type { Destination } from '../finder/types.js';
import { checkChoice, checkOptions } from '../grid/checks.js';
import type { Cell } from '../grid/types.js';
import { lessonOn } from './lesson.js';
import type { Algorithm, ExplainOptions, Lesson } from './types.js';

/** Every value of the `algorithm` option. */
export const ALGORITHMS: readonly Algorithm[] = Object.freeze(['astar', 'bfs', 'dijkstra', 'greedy', 'jump']);

const OPTIONS = ['algorithm', 'within', 'inSight', 'avoid', 'stepPenalty', 'weight'];

/**
 * Runs the library's search loop one step at a time. It takes none of `findPath`'s shortcuts: a goal that is
 * cut off is searched for until the open list is empty, and `prepare` changes nothing.
 *
 * A lesson is about one world. It begins at its first step; after an edit that matters to the mover, the steps
 * already taken stay valid and asking for another is an error. `'jump'` is a `RangeError` unless the map is
 * square, unwrapped and unfenced, and all its ground costs the same.
 *
 * @example
 * ```ts
 * const steps = explain(new Pathfinder(Grid.fromText('...')), { x: 0, y: 0 }, { x: 2, y: 0 });
 * console.log([...steps].map((step) => step.current.h)); // [ 2, 1, 0 ]
 * console.log(steps.result?.cost); // 2
 * ```
 */
export function explain(
  finder: Pathfinder,
  from: Cell,
  to: Destination,
  options: ExplainOptions = {},
): Lesson {
  checkFinder(finder, 'finder');
  checkOptions(options, OPTIONS, 'explain');
  const { algorithm = 'astar', ...pathOptions } = options;
  checkChoice(algorithm, ALGORITHMS, 'algorithm');
  const question = readQuestion(finder.graph.geometry, from, to, pathOptions);
  if (question.weight !== 1 && algorithm !== 'astar') {
    throw new RangeError(
      `weight: ${question.weight} has no meaning for algorithm "${algorithm}". Leave it out, or use "astar".`,
    );
  }
  return lessonOn(finder.graph, question, algorithm);
}
