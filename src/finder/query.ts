import type { MoverGraph } from '../graph/mover-graph.js';
import { regionsOf } from '../graph/regions.js';
import { Goal } from '../search/goal.js';
import { endOf, type Route } from '../search/route.js';
import { shapedCells } from '../shape/reshape.js';
import { Attempt } from './attempt.js';
import { distanceTo, substitutesFor } from './closest.js';
import type { Planner } from './planner.js';
import type { Question } from './question.js';
import { SMALL_POCKET } from './reach.js';
import type { Result } from './types.js';

/** A result whose cells are yet to be listed. */
export interface Answer {
  readonly status: Result['status'];
  readonly route: Route | undefined;
}

/** One question on its way to an answer: an attempt at its goal and, for `closest`, at substitutes for it. */
export class Query {
  readonly graph: MoverGraph;
  readonly goal: Goal;
  private readonly planner: Planner;
  private readonly question: Question;
  private readonly sliced: boolean;
  private readonly version: number;
  private attempt: Attempt;
  private substitutes: Iterator<Goal, undefined> | undefined = undefined;
  /** The expansions of earlier attempts. */
  private spent = 0;

  /** The mover must be in step with the grid. */
  constructor(planner: Planner, question: Question, sliced: boolean) {
    const { start, avoid, stepPenalty, closest } = question;
    this.planner = planner;
    this.question = question;
    this.sliced = sliced;
    this.version = planner.graph.version;
    this.graph = planner.graph.seenBy(start, avoid, stepPenalty, sliced);
    this.goal = new Goal(this.graph, question);
    this.attempt = this.attemptAt(this.goal);
    // Here the answer depends on when a goal is seen to be cut off, so that cannot be left to a cache.
    if (sliced || (closest && this.isLimited)) regionsOf(this.graph.terrain).update();
  }

  /** Closes up to `work` nodes. Gives `'stale'` if it cannot go on, because the grid has changed. */
  advance(work: number): Answer | 'running' | 'stale' {
    const { start, cells, test, closest, maxExpansions } = this.question;
    const last = Math.min(this.expanded + work, maxExpansions);
    if (this.attempt.run === undefined && this.goal.reached(start)) return this.end('found', stayAt(start));
    if (cells.length === 0 && test === undefined) return this.end('unreachable', undefined);
    for (;;) {
      const { attempt } = this;
      const outcome = attempt.advance(last - this.expanded);
      if (outcome === 'stale' || (outcome === 'running' && last < maxExpansions)) return outcome;
      if (outcome === 'found') return this.end(this.substitutes ? 'closest' : 'found', attempt.run!.route());
      const isShort = outcome !== 'exhausted' && (closest || !attempt.isCutOff(Infinity, SMALL_POCKET));
      if (isShort) return this.end('limit', this.routeToNearest());
      if (!closest) return this.end('unreachable', undefined);
      if (this.planner.graph.version !== this.version) return 'stale';
      this.substitutes ??= substitutesFor(this.graph, start, cells, this.planner.scratch);
      const substitute = this.substitutes.next().value;
      if (substitute === undefined) return this.end('closest', this.routeToNearest());
      if (substitute.reached(start)) return this.end('closest', stayAt(start));
      attempt.release();
      this.spent += attempt.expanded;
      this.attempt = this.attemptAt(substitute);
    }
  }

  /** Lists the cells of an answer. */
  resultOf({ status, route }: Answer): Result {
    const { expanded } = this;
    if (route === undefined || status === 'unreachable')
      return { status: 'unreachable', path: null, cost: Infinity, expanded };
    const path = shapedCells(this.graph, route, this.question.turnCost);
    const result = { status, path, cost: route.cost, expanded };
    return status === 'found' && this.question.isList
      ? { ...result, goalIndex: this.goal.indexAt(endOf(route)) }
      : result;
  }

  /** Gives back the memory of the search under way. */
  release(): void {
    this.attempt.release();
  }

  private get expanded(): number {
    return this.spent + this.attempt.expanded;
  }

  private get isLimited(): boolean {
    return this.question.maxCost < Infinity || this.question.maxExpansions < Infinity;
  }

  private attemptAt(goal: Goal): Attempt {
    const { planner, graph, sliced } = this;
    const { start, turnCost, closest, maxCost, maxExpansions } = this.question;
    const bounds = planner.preparation;
    // A weighted search may close a cell at too high a cost, which would mislead `maxCost` and `closest`.
    const weight = maxCost < Infinity || closest || bounds !== undefined ? 1 : this.question.weight;
    const request = {
      graph,
      start,
      goal,
      turnCost,
      weight,
      maxCost,
      maxExpansions: maxExpansions - this.spent,
      sliced,
      bounds,
    };
    return new Attempt(planner, request, this.version);
  }

  private routeToNearest(): Route {
    const { run } = this.attempt;
    const { start, cells } = this.question;
    return run!.expanded > 0 ? run!.routeToNearest!(distanceTo(this.graph, cells)) : stayAt(start);
  }

  private end(status: Answer['status'], route: Route | undefined): Answer {
    this.release();
    return { status, route };
  }
}

function stayAt(start: number): Route {
  return { waypoints: [start], cost: 0 };
}
