import { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { OpenList } from '../search/open-list.js';

/** Stands for every distance that is this great or more, and for none at all. */
export const FAR = 2 ** 30 - 1;

/** A cost in fixed point, rounded down so that it never overestimates. */
export function fixed(cost: number, perCost: number): number {
  // The nudge only undoes the error in a product that is whole on paper.
  const units = cost * perCost + 1e-7;
  return units < FAR ? units | 0 : FAR;
}

/** Distances from some landmarks to every cell or, if `inward`, from every cell to them. */
export function measureFrom(
  graph: MoverGraph,
  perCost: number,
  inward: boolean,
  landmarks: number[],
): Int32Array {
  const distances = new Int32Array(graph.geometry.cellCount).fill(FAR);
  const open = new OpenList();
  const edges = new Edges();
  open.reset(Math.max(1, graph.cheapest * perCost), 8);
  for (const cell of landmarks) open.push(cell, (distances[cell] = 0));
  for (let cell = open.pop(); cell >= 0; cell = open.pop()) {
    const count = inward ? graph.predecessors(cell, edges) : graph.successors(cell, edges);
    for (let edge = 0; edge < count; edge++) {
      const distance = distances[cell] + fixed(edges.costs[edge], perCost);
      if (distance < distances[edges.nodes[edge]])
        open.push(edges.nodes[edge], (distances[edges.nodes[edge]] = distance));
    }
  }
  return distances;
}
