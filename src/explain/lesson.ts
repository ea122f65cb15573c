import type { Question } from '../finder/question.js';
import { momentOf } from '../finder/still-stands.js';
import type { Result } from '../finder/types.js';
import type { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { canJump } from '../jump/jump-solver.js';
import { Jumps } from '../jump/jumps.js';
import { Rims } from '../jump/rims.js';
import { NO_HEURISTIC } from '../search/a-star.js';
import type { CellSuccessors } from '../search/cell-search.js';
import { Goal } from '../search/goal.js';
import { emptyMap, weighted } from '../search/heuristics.js';
import { Steps } from '../search/steps.js';
import { type LessonPlan, observe } from './observer.js';
import type { Algorithm, Lesson, Step } from './types.js';

/** One search, handed out a step at a time. */
export function lessonOn(mover: MoverGraph, question: Question, algorithm: Algorithm): Lesson {
  const begin = (): (() => [Step, Result?]) =>
    observe(planFor(mover, question, algorithm), question, algorithm);
  let version = versionOf(mover, question);
  let takeStep = begin();
  let step: Step | undefined;
  // What the game's own rule threw, which leaves a step half taken.
  let failure: { error: unknown } | undefined;
  return {
    result: undefined as Result | undefined,
    [Symbol.iterator]() {
      return this;
    },
    next(this: { result: Result | undefined }) {
      if (failure) throw failure.error;
      if (this.result) return { done: true, value: undefined };
      const now = versionOf(mover, question);
      if (now !== version) {
        if (step)
          throw new Error(
            `The grid or a penalty changed after step ${step.number} of this lesson. Call explain again.`,
          );
        takeStep = begin();
        version = now;
      }
      try {
        [step, this.result] = takeStep();
        return { done: false, value: step };
      } catch (error) {
        failure = { error };
        throw error;
      }
    },
  };
}

/** Rises with any edit that matters. One that changes no move may still change what can be seen. */
function versionOf(mover: MoverGraph, { inSight }: Question): number {
  const { version, mark } = momentOf(mover);
  return inSight ? version + mark.editCount : version;
}

function planFor(mover: MoverGraph, question: Question, algorithm: Algorithm): LessonPlan {
  const { start, weight } = question;
  const graph = mover.seenBy(question);
  const goal = new Goal(graph, question);
  const successors = successorsFor(algorithm, graph, goal);
  const blind = algorithm === 'bfs' || algorithm === 'dijkstra';
  const heuristic = blind ? NO_HEURISTIC : weighted(emptyMap({ graph, start, goal }, graph.cheapest), weight);
  return { graph, successors, heuristic, goal, maxCost: Infinity, reopens: false };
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

/** A lesson shows jump search as the textbook has it: on even, unfenced ground. */
function whyNoJumps(graph: MoverGraph, goal: Goal): string | undefined {
  const { geometry, world, rules, terrain } = graph;
  if (geometry.isHex) return 'on hexes';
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
