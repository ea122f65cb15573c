import { lowestBit } from '../grid/bits.js';
import { STEP_Y } from '../grid/geometry.js';
import type { Cell } from '../grid/types.js';
import type { Moves } from '../moves/moves.js';
import type { NodeTable } from './node-table.js';
import type { Search, Successors } from './search.js';

const stepY = Int32Array.from(STEP_Y);

/** The successors of plain A*: every legal step and link. It is right under every rule. */
export class Steps implements Successors {
  readonly stateBits = 0;
  readonly skipsCells = false;
  readonly bucketsPerUnit = 64;
  private readonly moves: Moves;
  private readonly lengths: readonly number[];

  constructor(moves: Moves) {
    this.moves = moves;
    this.lengths = STEP_Y.map((_, direction) => moves.lengthOf(direction));
  }

  expand(search: Search, cell: number): void {
    const { moves } = this;
    const { geometry, costs } = moves;
    const { width, offsets } = geometry;
    const { nodes, g } = search;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const regular = geometry.flat || geometry.isInland(x, y);
    let steps = moves.stepsFrom(cell);
    if (regular && !nodes.sparse) steps = withoutClosed(nodes, offsets, cell, steps);
    for (; steps !== 0; steps &= steps - 1) {
      const direction = lowestBit(steps);
      const next = regular ? cell + offsets[direction] : geometry.beside(x, y, direction);
      const nextY = regular ? y + stepY[direction] : (next / width) | 0;
      search.relax(next, next - nextY * width, nextY, g + this.lengths[direction] * costs.at(next));
    }
    if (moves.links.count > 0) relaxLinks(search, moves, cell);
  }

  trace(search: Search, state: number): Cell[] {
    return traceParents(search, this.moves, state);
  }
}

/** Half of all steps lead to closed cells. Dropping them by arithmetic spares as many mispredicted branches. */
function withoutClosed(
  { marks, openMark }: NodeTable,
  offsets: Int32Array,
  cell: number,
  steps: number,
): number {
  for (let rest = steps; rest !== 0; rest &= rest - 1) {
    const direction = lowestBit(rest);
    steps ^= ((openMark - marks[cell + offsets[direction]]) >>> 31) << direction;
  }
  return steps;
}

/** Relaxes the far end of each usable link from a state's cell. Call it last: it changes `search.parent`. */
export function relaxLinks(search: Search, moves: Moves, state: number): void {
  const { geometry } = moves;
  const { stateBits } = search.successors;
  search.parent = ~state;
  for (const { to, cost } of moves.links.from(state >> stateBits)) {
    if (!moves.isOpen(to)) continue;
    search.relax(to << stateBits, geometry.xOf(to), geometry.yOf(to), search.g + cost);
  }
}

/** Follows the parents back from a state, where each is at most one move away. */
export function traceParents(search: Search, { geometry }: Moves, state: number): Cell[] {
  const { stateBits } = search.successors;
  const path = [geometry.cellAt(state >> stateBits)];
  for (let parent = search.parentOf(state); parent !== state; parent = search.parentOf(state)) {
    if (parent < 0) parent = ~parent;
    if (parent >> stateBits !== state >> stateBits) path.push(geometry.cellAt(parent >> stateBits));
    state = parent;
  }
  return path.reverse();
}
