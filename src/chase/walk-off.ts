import { flood } from '../graph/flood.js';
import type { Edges } from '../graph/graph.js';
import type { Agent } from './agent.js';

/** The straight moves of a big body that cross no fence and bring it onto no wall that is not already under it. */
export function movesOffWalls(agent: Agent, placement: number, out: Edges): number {
  const { graph } = agent;
  const { geometry, terrain } = graph;
  const body = agent.bodyAt(placement);
  const isClear = (cell: number): boolean => cell >= 0 && (!graph.isWall(cell) || body.includes(cell));
  let count = 0;
  for (let direction = 0; direction < 4 && agent.size > 1; direction++) {
    const next = geometry.beside(placement, direction);
    const isFenced = (terrain.fencesAt(placement) >> direction) & 1;
    if (!isFenced && agent.bodyAt(next).every(isClear))
      count = out.put(count, next, graph.cheapest, direction);
  }
  return count;
}

/** The first move of the shortest way off the walls under a big body: -1 if there is none. */
export function firstMoveOffWalls(agent: Agent): number {
  const firstMoves = new Map<number, number>();
  const neighbors = (placement: number, out: Edges): number => {
    const count = movesOffWalls(agent, placement, out);
    for (const next of out.nodes.slice(0, count))
      if (!firstMoves.has(next)) firstMoves.set(next, firstMoves.get(placement) ?? next);
    return count;
  };
  return firstMoves.get(flood([agent.cell], neighbors, (cell) => agent.graph.isOpen(cell)).stoppedAt) ?? -1;
}
