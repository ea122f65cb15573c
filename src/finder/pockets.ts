import { lowestBit } from '../grid/bits.js';
import type { Moves } from '../moves/moves.js';

/** A larger area is left to a search. */
const LARGEST_POCKET = 1024;

/**
 * Small areas that the start has no way into, though the regions say it has: a goal ringed by `avoid` cells,
 * or on top of a ledge. Each is found by flooding backwards until there is nowhere left to come from.
 */
export class Pockets {
  private readonly moves: Moves;
  private readonly start: number;
  private readonly sealed = new Map<number, boolean>();

  constructor(moves: Moves, start: number) {
    this.moves = moves;
    this.start = start;
  }

  /** Whether an open cell is certainly out of reach. */
  holds(cell: number): boolean {
    const { moves, sealed, start } = this;
    const known = sealed.get(cell);
    if (known !== undefined) return known;
    const flood = new Set([cell]);
    let isSealed = true;
    for (const inside of flood) {
      isSealed =
        flood.size <= LARGEST_POCKET && inside !== start && moves.costBetween(start, inside) === Infinity;
      if (!isSealed) break;
      for (let rest = moves.stepsInto(inside); rest !== 0; rest &= rest - 1) {
        flood.add(moves.geometry.neighbor(inside, lowestBit(rest)));
      }
      for (const { from } of moves.links.into(inside)) if (moves.isOpen(from)) flood.add(from);
    }
    for (const inside of flood) if (isSealed || !sealed.has(inside)) sealed.set(inside, isSealed);
    return isSealed;
  }
}
