import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import { Goal } from '../search/goal.js';
import type { Route } from '../search/route.js';
import type { Request } from '../search/solver.js';
import { shapedCells } from '../shape/reshape.js';
import type { Planner } from './planner.js';
import type { Question } from './question.js';
import { isPast, type Moment, momentOf } from './still-stands.js';
import type { Result } from './types.js';

/** A result whose cells are yet to be listed. */
export type Answer =
  | { readonly status: 'found' | 'closest' | 'limit'; readonly route: Route }
  | { readonly status: 'unreachable'; readonly route?: undefined };

/** One question under way: how it sees the map, and the work that it has done and may do. */
export class Query {
  readonly planner: Planner;
  readonly question: Question;
  readonly graph: MoverGraph;
  readonly goal: Goal;
  readonly began: Moment;
  expanded = 0;
  /** The count of expansions at which the slice ends. */
  pauseAt = Infinity;
  private readonly sliced: boolean;

  constructor(planner: Planner, question: Question, sliced: boolean) {
    const { closest, maxCost, maxExpansions } = question;
    this.planner = planner;
    this.question = question;
    this.sliced = sliced;
    this.began = momentOf(planner.graph);
    this.graph = planner.graph.seenBy(question, sliced);
    this.goal = new Goal(this.graph, question);
    // Here the answer depends on when a goal is seen to be cut off, so that cannot be left to a cache.
    const isLimited = maxCost < Infinity || maxExpansions < Infinity;
    if (sliced || (closest && isLimited)) regionsOf(this.graph.terrain).update();
  }

  /** Whether the map has been edited since it began. A search under way does not see that, but a new one would. */
  get isStale(): boolean {
    return isPast(this.began, this.planner.graph);
  }

  requestFor(goal: Goal): Request {
    const { graph, sliced } = this;
    const { start, turnCost, closest, maxCost } = this.question;
    const bounds = this.planner.preparation;
    // A weighted search may close a cell at too high a cost, which would mislead `maxCost` and `closest`.
    const weight = maxCost < Infinity || closest || bounds !== undefined ? 1 : this.question.weight;
    const maxExpansions = this.question.maxExpansions - this.expanded;
    return { graph, start, goal, turnCost, weight, maxCost, maxExpansions, sliced, bounds };
  }

  /** Lists the cells of an answer. */
  resultOf({ status, route }: Answer): Result {
    const { expanded, question } = this;
    if (route === undefined) return { status, path: null, cost: Infinity, expanded };
    const path = shapedCells(this.graph, route, question.turnCost);
    const result: Result = { status, path, cost: route.cost, expanded };
    if (status === 'found' && question.isList) result.goalIndex = this.goal.indexAt(route.end);
    return result;
  }
}
