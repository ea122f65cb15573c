import type { Result } from '../finder/types.js';
import { type MoverGraph, priceOfPath } from '../graph/mover-graph.js';
import { AStar, type Plan, Workspace } from '../search/a-star.js';
import { type CellSuccessors, routeTo } from '../search/cell-search.js';
import type { Question } from '../finder/question.js';
import type { Goal } from '../search/goal.js';
import { listCells } from '../search/route.js';
import { type Change, replayOf } from './history.js';
import { rankingFor } from './ranking.js';
import type { Algorithm, SearchNode, Step } from './types.js';

/** A search, and the graph that it sees. */
export interface LessonPlan extends Plan {
  readonly graph: MoverGraph;
  readonly successors: CellSuccessors;
  readonly goal: Goal;
}

/**
 * Runs the library's own A*, and as its open list takes note of everything that it opens and closes. Each call of what
 * it returns closes one cell. The last step comes with the result.
 */
export function observe(
  plan: LessonPlan,
  { start, isList }: Question,
  algorithm: Algorithm,
): () => [Step, Result?] {
  const { graph, heuristic, successors, goal } = plan;
  const { geometry } = graph;
  const { open, put, take } = rankingFor(algorithm, algorithm === 'bfs' ? 1 : graph.cheapest);
  const changes: Change[] = [];
  const openAfter = replayOf(changes);
  // What the step under way closes and opens.
  let closing = start;
  let opened = new Map<number, SearchNode>();
  const search: AStar = new AStar(plan, new Workspace({ push, pop: () => closing }));
  search.start(start);
  opened.forEach(put);

  function push(cell: number): void {
    const g = search.nodes.costTo(cell);
    const h = heuristic.estimate(cell);
    const parent = cell === start ? null : geometry.cellAt(closing);
    opened.set(cell, { ...geometry.cellAt(cell), g, h, f: algorithm === 'greedy' ? h : g + h, parent });
  }

  return () => {
    const { cell, current, choice } = take();
    closing = cell;
    opened = new Map();
    const isGoal = search.advance(1) === 'found';
    const number = changes.push({ cell, closed: current, opened });
    const step = {
      number,
      current,
      choice,
      isGoal,
      opened: [...opened.values()],
      improved: [...opened].flatMap(([next, after]) =>
        open.has(next) ? { before: open.get(next)!, after } : [],
      ),
      openList: () => openAfter(number),
      closedList: () => changes.slice(0, number).map(({ closed }) => closed),
    };
    opened.forEach(put);
    if (isGoal) {
      const path = listCells(graph, routeTo(search, cell, successors));
      const cost = priceOfPath(graph, path);
      return [
        step,
        { status: 'found', path, cost, expanded: number, ...(isList && { goalIndex: goal.indexAt(cell) }) },
      ];
    }
    return open.size > 0
      ? [step]
      : [step, { status: 'unreachable', path: null, cost: Infinity, expanded: number }];
  };
}
