import type { MoverGraph } from '../graph/mover-graph.js';

/** Steps in a row that all pay the same for the cell entered and to the game's rules, so that their order is free. */
export interface Section {
  readonly price: number;
  readonly penalty: number;
  /** Its first cell is the last of the section before. */
  readonly cells: number[];
  /** What it has cost up to each cell. */
  readonly costs: number[];
}

/** The longest section of a path from a place on. A link is a section by itself, which nothing can replace. */
export function sectionAt(graph: MoverGraph, path: readonly number[], first: number): Section {
  const [start, second] = [path[first], path[first + 1]];
  const price = graph.costAt(second);
  if (graph.linkBetween(start, second) !== undefined)
    return { price, penalty: 0, cells: [start, second], costs: [] };
  const penalty = graph.penaltyFor(start, second);
  const areStepsAlike = graph.rules.diagonalCost === 1;
  const cells = [start, second];
  const costs = [0, graph.stepCostBetween(start, second)];
  for (let at = first + 2; at < path.length && graph.costAt(path[at]) === price; at++) {
    const from = path[at - 1];
    const to = path[at];
    if (graph.linkBetween(from, to) !== undefined || graph.penaltyFor(from, to) !== penalty) break;
    cells.push(to);
    costs.push(costs[costs.length - 1] + (areStepsAlike ? price + penalty : graph.stepCostBetween(from, to)));
  }
  return { price, penalty, cells, costs };
}
