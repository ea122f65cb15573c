import { Edges } from '../graph/graph.js';
import { AT_SOURCE, type DistanceField } from './distance-field.js';

/** What a unit of distance from the threat is worth, in units of running. Above 1, a far refuge beats a near one. */
const WORTH_OF_DISTANCE = 1.25;

/**
 * Starts a field that leads away from another's sources, and never through them. Every cell that `threat` knows
 * is a refuge, at a handicap for being nearer than the farthest, so the way down leads to the best refuge for
 * the run it takes.
 */
export function startEscape(escape: DistanceField, threat: DistanceField): void {
  const { costs } = threat;
  const reached = threat.queue.cells.subarray(1, threat.queue.size);
  const edges = new Edges();
  let farthest = 0;
  for (const cell of reached) if (threat.knows(cell) && costs[cell] > farthest) farthest = costs[cell];
  escape.clear();
  for (const cell of reached) {
    if (costs[cell] === AT_SOURCE) escape.bar(cell);
    if (!threat.knows(cell) || hasBetterBeside(threat, cell, edges)) continue;
    escape.offer(cell, WORTH_OF_DISTANCE * (farthest - costs[cell]) + AT_SOURCE);
  }
}

/** Most cells have a better refuge one move away, and need no place in the queue. */
function hasBetterBeside(threat: DistanceField, cell: number, edges: Edges): boolean {
  const { graph, costs } = threat;
  for (let edge = graph.successors(cell, edges) - 1; edge >= 0; edge--) {
    const next = edges.nodes[edge];
    if (WORTH_OF_DISTANCE * (costs[next] - costs[cell]) > edges.costs[edge] && threat.knows(next))
      return true;
  }
  return false;
}
