import { forEachIn } from '../graph/bodies.js';
import { flood } from '../graph/flood.js';
import type { Edges } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { STEP_X, STEP_Y } from '../grid/geometry.js';

/** The straight moves of a big body that cross no fence and bring it onto no wall that is not already under it. */
export function movesOffWalls(graph: MoverGraph, placement: number, out: Edges): number {
  const { geometry, terrain } = graph;
  const { size } = graph.rules;
  const [x, y] = [geometry.xOf(placement), geometry.yOf(placement)];
  const edgeAt = (start: number, step: number): number => start + (step > 0 ? size : step);
  let count = 0;
  for (let direction = 0; direction < 4; direction++) {
    const [across, down] = [STEP_X[direction], STEP_Y[direction]];
    const edge = {
      x: edgeAt(x, across),
      y: edgeAt(y, down),
      width: across ? 1 : size,
      height: down ? 1 : size,
    };
    let clear = 0;
    forEachIn(geometry, edge, (cell) => (clear += Number(!graph.isWall(cell))));
    if (clear < size || (terrain.fencesAt(placement) >> direction) & 1) continue;
    count = out.put(count, geometry.beside(x, y, direction), graph.cheapest, direction);
  }
  return count;
}

/** The first move of the shortest way off the walls under a big body: -1 if there is none. */
export function firstMoveOffWalls(graph: MoverGraph, start: number): number {
  const firstMoves = new Map<number, number>();
  const neighbors = (placement: number, out: Edges): number => {
    const count = movesOffWalls(graph, placement, out);
    for (const next of out.nodes.slice(0, count))
      if (!firstMoves.has(next))
        firstMoves.set(next, placement === start ? next : firstMoves.get(placement)!);
    return count;
  };
  return firstMoves.get(flood([start], neighbors, (placement) => graph.isOpen(placement)).stoppedAt) ?? -1;
}
