// Looks along corridors for room to pass: a cell with two ways on. Pushing alone would drive a monster into a dead
// end, or past its own destination, and it would push back for ever.
import { type Agent, FIXED } from './agent.js';

/** A corridor is followed this far at most, which also ends the walk round a ring. */
const LONGEST_CORRIDOR = 1024;

/** Whether there is room at `cell`, or further along the corridor that enters it from `behind`, up to `end`. */
export function hasRoom(agent: Agent, behind: number, cell: number, end = behind): boolean {
  for (let length = 0; length < LONGEST_CORRIDOR; length++) {
    const ways = agent.graph
      .exitsFrom(cell)
      .filter(
        (next) =>
          next !== behind &&
          !agent.board.bars(agent, next) &&
          !agent.board.holdersOf(agent, next).some(isSettled),
      );
    if (ways.length !== 1 || cell === end) return ways.length > 1;
    [behind, cell] = [cell, ways[0]];
  }
  return false;
}

/** Whether an agent leaves no room where it is: it is fixed, or fills a niche. */
function isSettled(agent: Agent): boolean {
  return agent.turn === FIXED || agent.graph.exitsFrom(agent.cell).length <= 1;
}
