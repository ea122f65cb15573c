import type { Question } from '../finder/question.js';
import { momentOf } from '../finder/still-stands.js';
import type { Result } from '../finder/types.js';
import type { Edges } from '../graph/graph.js';
import { type MoverGraph, priceOfPath } from '../graph/mover-graph.js';
import { canJump } from '../jump/jump-solver.js';
import { Jumps } from '../jump/jumps.js';
import { Rims } from '../jump/rims.js';
import { NO_HEURISTIC } from '../search/a-star.js';
import { type CellSuccessors, routeTo } from '../search/cell-search.js';
import { Goal } from '../search/goal.js';
import { emptyMap, weighted } from '../search/heuristics.js';
import { listCells } from '../search/route.js';
import { Steps } from '../search/steps.js';
import { Observer } from './observer.js';
import type { Algorithm, Lesson, Step } from './types.js';

/** A search, the graph that it sees, and the version of the mover that it began in. */
interface Begun {
  readonly observer: Observer;
  readonly successors: CellSuccessors;
  readonly graph: MoverGraph;
  readonly goal: Goal;
  readonly version: number;
}

/** One search, handed out a step at a time. */
export class SteppedLesson implements Lesson {
  result: Result | undefined = undefined;
  private readonly mover: MoverGraph;
  private readonly question: Question;
  private readonly algorithm: Algorithm;
  private begun: Begun;
  /** What the game's own rule threw, which leaves a step half taken. */
  private failure: { error: unknown } | undefined = undefined;

  constructor(mover: MoverGraph, question: Question, algorithm: Algorithm) {
    this.mover = mover;
    this.question = question;
    this.algorithm = algorithm;
    this.begun = this.begin();
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(): IteratorResult<Step, undefined> {
    if (this.failure !== undefined) throw this.failure.error;
    if (this.result !== undefined) return { done: true, value: undefined };
    if (this.begun.version !== this.version) {
      const { expanded } = this.begun.observer.search;
      if (expanded > 0)
        throw new Error(
          `The grid or a penalty changed after step ${expanded} of this lesson. Call explain again.`,
        );
      this.begun = this.begin();
    }
    try {
      const step = this.begun.observer.step();
      if (this.begun.observer.isOver) this.result = outcomeOf(this.begun, this.question.isList);
      return { done: false, value: step };
    } catch (error) {
      this.failure = { error };
      throw error;
    }
  }

  /** Rises with any edit that matters. One that changes no move may still change what can be seen. */
  private get version(): number {
    const { version, gridVersion } = momentOf(this.mover);
    return this.question.inSight ? version + gridVersion : version;
  }

  private begin(): Begun {
    const { algorithm, question, version } = this;
    const { start, avoid, stepPenalty, weight } = question;
    const graph = this.mover.seenBy(start, avoid, stepPenalty);
    const goal = new Goal(graph, question);
    const successors = successorsFor(algorithm, graph, goal);
    const blind = algorithm === 'bfs' || algorithm === 'dijkstra';
    const heuristic = blind
      ? NO_HEURISTIC
      : weighted(emptyMap({ graph, start, goal }, graph.cheapest), weight);
    const plan = { successors, heuristic, goal, maxCost: Infinity, reopens: false };
    const observer = new Observer(
      graph.geometry,
      algorithm,
      algorithm === 'bfs' ? 1 : graph.cheapest,
      plan,
      start,
    );
    return { observer, successors, graph, goal, version };
  }
}

function successorsFor(algorithm: Algorithm, graph: MoverGraph, goal: Goal): CellSuccessors {
  if (algorithm === 'jump') {
    const obstacle = whyNoJumps(graph, goal);
    if (obstacle !== undefined)
      throw new RangeError(`algorithm "jump" cannot be used ${obstacle}. Use "astar".`);
    const rims = new Rims(graph.terrain, graph.cheapest);
    rims.show(graph);
    return new Jumps(graph, goal, rims);
  }
  const countingMoves = (cell: number, out: Edges): number => {
    const count = graph.successors(cell, out);
    out.costs.fill(1);
    return count;
  };
  return new Steps(algorithm === 'bfs' ? { successors: countingMoves } : graph);
}

function outcomeOf({ observer, successors, graph, goal }: Begun, isList: boolean): Result {
  const { search } = observer;
  const { expanded } = search;
  if (!observer.isFound) return { status: 'unreachable', path: null, cost: Infinity, expanded };
  const path = listCells(graph, routeTo(search, search.current, successors));
  const cost = priceOfPath(graph, path);
  return {
    status: 'found',
    path,
    cost,
    expanded,
    ...(isList && { goalIndex: goal.indexAt(search.current) }),
  };
}

/** A lesson shows jump search as the textbook has it: on even, unfenced ground. */
function whyNoJumps(graph: MoverGraph, goal: Goal): string | undefined {
  const { geometry, world, rules, terrain } = graph;
  if (geometry.layout !== 'square') return 'on hexes';
  if (!geometry.flat) return 'on a map that wraps';
  if (world.fences.count > 0) return 'on a map with fences';
  if (goal.test !== undefined) return 'with a test for a goal';
  if (terrain.prices.penalties.size > 0 || graph.stepPenalties.length > 0) {
    return 'with penalties: it needs all open cells to cost the same';
  }
  if (!terrain.costs.uniform) return 'with terrain costs: it needs all open cells to cost the same';
  if (rules.diagonalCost === 2) return 'with a diagonalCost of 2';
  return canJump(graph) ? undefined : `on a map as thin as ${geometry.width} x ${geometry.height}`;
}
