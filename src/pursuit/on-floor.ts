import type { Neighbors } from '../graph/flood.js';
import type { Graph } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/** The moves out of or into each cell, less those between floors. */
export function movesOnFloor(graph: MoverGraph, side: keyof Graph): Neighbors {
  return (cell, out) => {
    const count = graph[side](cell, out);
    let kept = 0;
    for (let edge = 0; edge < count; edge++) {
      if (graph.geometry.sharesFloor(cell, out.nodes[edge]))
        kept = out.put(kept, out.nodes[edge], out.costs[edge], out.directions[edge]);
    }
    return kept;
  };
}
