import type { MoverGraph } from '../graph/mover-graph.js';

/** Steps in a row that all pay the same for the cell entered and to the game's rules, so that their order is free. */
export interface Section {
  readonly price: number;
  readonly penalty: number;
  /** The place in the path at which it ends, and the next begins. */
  readonly last: number;
}

/** The longest section of a path from a place on. A link is a section by itself, which nothing can replace. */
export function sectionAt(graph: MoverGraph, path: readonly number[], first: number): Section {
  const isLink = (at: number): boolean => graph.linkBetween(path[at], path[at + 1]) !== undefined;
  let last = first + 1;
  const price = graph.costAt(path[last]);
  if (isLink(first)) return { price, penalty: 0, last };
  const penalty = graph.penaltyFor(path[first], path[last]);
  while (last + 1 < path.length && graph.costAt(path[last + 1]) === price) {
    if (isLink(last) || graph.penaltyFor(path[last], path[last + 1]) !== penalty) break;
    last++;
  }
  return { price, penalty, last };
}
