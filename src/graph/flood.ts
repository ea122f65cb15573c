import { Edges } from './graph.js';

/** Lists the edges of a node, as a graph's `successors` or `predecessors` does. */
export type Neighbors = (node: number, out: Edges) => number;

/**
 * Breadth-first search. It goes on until there is nowhere left, or until `stopsAt` says so of a node.
 * `moves` holds each node that it has seen, nearest first, with the number of moves to it.
 */
export function flood(
  sources: Iterable<number>,
  neighbors: Neighbors,
  stopsAt: (node: number, moves: ReadonlyMap<number, number>) => boolean,
): { moves: Map<number, number>; stoppedAt: number } {
  const edges = new Edges();
  const moves = new Map<number, number>();
  for (const source of sources) moves.set(source, 0);
  // A map lists what is added while it is being read, so it is its own queue.
  for (const node of moves.keys()) {
    if (stopsAt(node, moves)) return { moves, stoppedAt: node };
    const onward = moves.get(node)! + 1;
    const count = neighbors(node, edges);
    for (let edge = 0; edge < count; edge++)
      if (!moves.has(edges.nodes[edge])) moves.set(edges.nodes[edge], onward);
  }
  return { moves, stoppedAt: -1 };
}
