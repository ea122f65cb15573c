// Looks along corridors for room to pass: a cell with two ways on. Pushing alone would drive a monster into a dead
// end, or past its own destination, and it would push back for ever.
import { Edges } from '../graph/graph.js';
import { type Agent, FIXED } from './agent.js';
import type { Board } from './board.js';

/** A corridor is followed this far at most, which also ends the walk round a ring. */
const LONGEST_CORRIDOR = 1024;

/** Whether there is room on an agent's route, from the cell at `first` to its end. */
export function hasRoomOnRoute(board: Board, agent: Agent, first: number): boolean {
  const { cells } = agent.route;
  for (let at = first; at >= 0; at--) {
    const { length } = waysOn(board, agent, cells[at + 1] ?? agent.cell, cells[at]);
    if (length !== 1) return length > 1;
  }
  return false;
}

/** Whether there is room at `cell`, or further along the corridor that enters it from `behind`. */
export function hasRoomFrom(board: Board, agent: Agent, behind: number, cell: number): boolean {
  const start = behind;
  for (let length = 0; length < LONGEST_CORRIDOR && cell !== start; length++) {
    const ways = waysOn(board, agent, behind, cell);
    if (ways.length !== 1) return ways.length > 1;
    [behind, cell] = [cell, ways[0]];
  }
  return false;
}

function waysOn(board: Board, agent: Agent, behind: number, cell: number): number[] {
  const edges = new Edges();
  agent.graph.successors(cell, edges);
  return edges.nodes.filter(
    (next) => next !== behind && !board.bars(agent, next) && !board.holderOf(agent, next, isSettled),
  );
}

/** Whether an agent will never make way: it is fixed, or at home in a niche. */
function isSettled({ turn, cell, destination, graph }: Agent): boolean {
  return turn === FIXED || (cell === destination && graph.successors(cell, new Edges()) <= 1);
}
