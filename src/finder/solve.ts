import { regionsOf } from '../graph/regions.js';
import type { Outcome } from '../search/a-star.js';
import { Goal } from '../search/goal.js';
import { NearestTarget } from '../search/nearest-target.js';
import { Route } from '../search/route.js';
import type { Search } from '../search/solver.js';
import { distanceTo, nearestReachable } from './nearest.js';
import type { Answer, Query } from './query.js';
import { isCutOff, SMALL_POCKET } from './reachability.js';

/** It pauses as `'running'` at the end of a slice. After `'stale'` it cannot go on, because the map has changed. */
export type Solving = Generator<'running' | 'stale', Answer, undefined>;

/** A search asks whether its goal is cut off when it has done about as much work as asking will. */
const FIRST_REACHABILITY_CHECK = 64;
const CHECK_BACKOFF = 8;
const EXPANSIONS_A_POCKET_CELL = 16;

const UNREACHABLE: Answer = { status: 'unreachable' };

/** Asks the solvers in turn, until one settles the matter. */
export function* solve(query: Query, goal: Goal): Solving {
  const { start, closest, maxExpansions } = query.question;
  const { solvers, scratch } = query.planner;
  if (goal.reached(start)) return { status: 'found', route: new Route(start) };
  if ((goal.isNowhere && !closest) || isCutOff(query, goal, 0, 0)) return UNREACHABLE;
  const request = query.requestFor(goal);
  let nextReachabilityCheck = query.expanded + FIRST_REACHABILITY_CHECK;
  for (let solver = 0; ; solver++) {
    if (query.isStale) yield 'stale';
    const search = solvers[solver].start(request, scratch);
    if (search === undefined) continue;
    const earlier = query.expanded;
    let outcome: Outcome | 'declined';
    for (;;) {
      outcome = search.advance(
        Math.min(query.pauseAt, maxExpansions, nextReachabilityCheck) - query.expanded,
      );
      const expanded = earlier + search.expanded;
      query.expanded = expanded;
      if (outcome !== 'running' || expanded >= maxExpansions) break;
      if (expanded < nextReachabilityCheck) {
        yield 'running';
      } else if (isCutOff(query, goal, expanded, SMALL_POCKET + expanded / EXPANSIONS_A_POCKET_CELL)) {
        search.release?.();
        return UNREACHABLE;
      } else {
        nextReachabilityCheck *= CHECK_BACKOFF;
      }
    }
    const answer = outcome === 'declined' ? undefined : answerOf(query, goal, search, outcome);
    search.release?.();
    if (answer !== undefined) return answer;
  }
}

/**
 * `solve`, with substitutes for a goal that is out of reach. First come the nearest cells that might be reached. If
 * those are shut off too, a search with no goal closes all that it can, and the nearest of that is picked.
 */
export function* solveClosest(query: Query): Solving {
  const { graph, goal, question } = query;
  let answer = yield* solve(query, goal);
  if (answer !== UNREACHABLE) return answer;
  if (query.isStale) yield 'stale';
  const cells = nearestReachable(graph, question.start, new NearestTarget(graph.geometry, goal.cells));
  answer = yield* solve(query, new Goal(graph, { cells }));
  if (answer === UNREACHABLE) answer = yield* solve(query, new Goal(graph, { cells: [] }));
  return answer.status === 'found' ? { ...answer, status: 'closest' } : answer;
}

function answerOf(query: Query, goal: Goal, search: Search, outcome: Outcome): Answer {
  if (outcome === 'found') return { status: 'found', route: search.route() };
  const { start, cells, closest } = query.question;
  const isExhausted = outcome === 'exhausted';
  // The regions would have spared an exhausted search, and will spare the next.
  if (isExhausted && query.graph.followsRegions) regionsOf(query.graph.terrain).update();
  const isUnreachable = isExhausted
    ? !goal.isNowhere
    : !closest && isCutOff(query, goal, Infinity, SMALL_POCKET);
  if (isUnreachable) return UNREACHABLE;
  const route =
    search.expanded > 0 ? search.routeToNearest!(distanceTo(query.graph, start, cells)) : new Route(start);
  return { status: isExhausted ? 'closest' : 'limit', route };
}
