import { lowestBit } from '../grid/bits.js';
import type { Cell } from '../grid/types.js';
import type { Moves } from '../moves/moves.js';
import type { Search, Successors } from './search.js';
import { relaxLinks, traceParents } from './steps.js';

const HEADING_BITS = 4;
const FREE = 0;

/**
 * Successors when turning costs. A state is a cell and a heading: 1 more than the direction of the last step,
 * or free at the start and after a link. A turn is a move of its own, to the free state of the same cell, so
 * a cell has 3 moves for each direction rather than 8.
 */
export class Turns implements Successors {
  readonly stateBits = HEADING_BITS;
  readonly skipsCells = false;
  readonly bucketsPerUnit = 32;
  private readonly moves: Moves;
  private readonly turnCost: number;

  constructor(moves: Moves, turnCost: number) {
    this.moves = moves;
    this.turnCost = turnCost;
  }

  expand(search: Search, state: number): void {
    const { moves } = this;
    const { geometry } = moves;
    const cell = state >> HEADING_BITS;
    const heading = state - (cell << HEADING_BITS);
    const { g } = search;
    let directions = moves.stepsFrom(cell);
    if (heading !== FREE) {
      directions &= 1 << (heading - 1);
      search.relax(cell << HEADING_BITS, geometry.xOf(cell), geometry.yOf(cell), g + this.turnCost);
    }
    for (; directions !== 0; directions &= directions - 1) {
      const direction = lowestBit(directions);
      const next = geometry.neighbor(cell, direction);
      const nextG = g + moves.lengthOf(direction) * moves.costAt(next);
      // Being free at a cell is as good as any heading there.
      const free = search.nodes.slotOf(next << HEADING_BITS);
      if (search.nodes.isSeen(free) && search.nodes.g[free] <= nextG) continue;
      search.relax((next << HEADING_BITS) + direction + 1, geometry.xOf(next), geometry.yOf(next), nextG);
    }
    if (moves.links.count > 0) relaxLinks(search, moves, state);
  }

  trace(search: Search, state: number): Cell[] {
    return traceParents(search, this.moves, state);
  }
}
