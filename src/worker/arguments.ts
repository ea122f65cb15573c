import { OPTIONS, type Question, readQuestion } from '../finder/question.js';
import type { PathOptions } from '../finder/types.js';
import { isList } from '../grid/cells.js';
import { checkOptions, isObject, refuse } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import type { PathQuery, PoolPathOptions } from './types.js';

export function refuseFunction(name: string, cure: string): never {
  throw new TypeError(
    `A pool cannot use ${name}, as no function can be sent to a worker. ${cure}, or use finder.search.`,
  );
}

/** Checks a batch. A query may carry other keys, as a scenario does, but not a stray option. */
export function readQueries(
  geometry: Geometry,
  queries: Iterable<PathQuery>,
  options: PoolPathOptions = {},
): Question[] {
  if (!isObject(queries) || !queries[Symbol.iterator]) {
    refuse('queries', queries, 'a list such as [{ from, to }]');
  }
  checkOptions(options, 'signal' in Object(options) ? [...OPTIONS, 'signal'] : OPTIONS, 'findPath');
  const { signal, ...shared }: PathOptions & PoolPathOptions = options;
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    refuse('signal', signal, 'an AbortSignal, such as controller.signal');
  }
  // A generator can be read only once.
  if (shared.avoid && isList(shared.avoid)) shared.avoid = [...shared.avoid];
  return Array.from(queries, (query, at) => {
    if (!isObject(query)) refuse(`queries[${at}]`, query, '{ from, to }');
    const stray = OPTIONS.find((name) => name in query);
    if (stray) throw new TypeError(`queries[${at}] has ${stray}. Write { from, to, options: { ${stray} } }.`);
    if ('signal' in query)
      throw new TypeError(`queries[${at}] has signal. Pass it with the options of the whole batch.`);
    if (query.options !== undefined) checkOptions(query.options, OPTIONS, 'findPath');
    const question = readQuestion(geometry, query.from, query.to, { ...shared, ...query.options });
    if (question.test) refuseFunction('a test as the goal', 'Pass a list of cells');
    if (question.stepPenalty) refuseFunction('stepPenalty', 'Use avoid, fences or setPenalty');
    return question;
  });
}
