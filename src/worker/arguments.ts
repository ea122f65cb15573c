import { OPTIONS, readQuestion, type Question } from '../finder/question.js';
import type { PathOptions } from '../finder/types.js';
import { isList } from '../grid/cells.js';
import { checkOptions, refuse } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import type { PathQuery, PoolPathOptions } from './types.js';

/** Parts the signal from the options that `findPath` knows. */
export function readOptions(all: PoolPathOptions = {}): [PathOptions, AbortSignal | undefined] {
  if (all?.signal === undefined && !Object.hasOwn(all ?? {}, 'signal')) return [all, undefined];
  const { signal, ...options } = all;
  if (signal !== undefined && typeof signal?.throwIfAborted !== 'function') {
    refuse('signal', signal, 'an AbortSignal, such as controller.signal');
  }
  return [options, signal];
}

/** Checks a batch. A query may carry other keys, as a scenario does, but not a stray option. */
export function readQueries(
  geometry: Geometry,
  queries: Iterable<PathQuery>,
  options: PathOptions,
): Question[] {
  if (typeof queries !== 'object' || !queries?.[Symbol.iterator]) {
    refuse('queries', queries, 'a list such as [{ from, to }]');
  }
  checkOptions(options, OPTIONS, 'findPath');
  // A generator can be read only once.
  const shared = options.avoid && isList(options.avoid) ? { ...options, avoid: [...options.avoid] } : options;
  return Array.from(queries, (query, at) => {
    if (typeof query !== 'object' || query === null) refuse(`queries[${at}]`, query, '{ from, to }');
    const stray = OPTIONS.find((name) => name in query);
    if (stray) throw new TypeError(`queries[${at}] has ${stray}. Write { from, to, options: { ${stray} } }.`);
    if (query.options === undefined) return readQuestion(geometry, query.from, query.to, shared);
    checkOptions(query.options, OPTIONS, 'findPath');
    return readQuestion(geometry, query.from, query.to, { ...shared, ...query.options });
  });
}
