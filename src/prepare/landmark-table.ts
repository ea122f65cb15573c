import { lowestBit } from '../grid/bits.js';
import type { Moves } from '../moves/moves.js';
import { OpenList } from '../search/open-list.js';

/** Stands for every distance that is this great or more, and for none at all. */
export const FAR = 2 ** 30 - 1;

/** A cost in whole ticks, rounded down so that it never overestimates. */
export function wholeTicks(cost: number, perCost: number): number {
  // The nudge only undoes the error in a product that is whole on paper.
  const ticks = cost * perCost + 1e-7;
  return ticks < FAR ? ticks | 0 : FAR;
}

/**
 * Distances from a landmark to every cell or, if `inward`, from every cell to it.
 *
 * All that H needs is that no move changes the distance by more than it costs. Walls and dearer ground keep
 * that true. Any other edit is mended by lowering distances outwards from it, a little on each query.
 */
export class LandmarkTable {
  readonly distances: Int32Array;
  readonly inward: boolean;
  private readonly moves: Moves;
  private readonly perCost: number;
  /** The cells whose moves may break the rule. */
  private suspects: OpenList | undefined = undefined;
  private suspectCount = 0;
  private version: number;
  private edgeVersion: number;
  /** After more edits than the log holds, every cell below this is still to be checked. */
  private unchecked = 0;

  constructor(moves: Moves, perCost: number, inward: boolean, landmarks: Iterable<number>) {
    this.moves = moves;
    this.perCost = perCost;
    this.inward = inward;
    this.version = moves.edits.version;
    this.edgeVersion = moves.world.edgeVersion;
    this.distances = new Int32Array(moves.geometry.cellCount).fill(FAR);
    for (const cell of landmarks) this.lower(cell, 0);
    this.mend(Infinity);
    // On a small map the list is larger than the table, and most tables are never mended.
    this.suspects = undefined;
  }

  /** Whether the rule holds everywhere on the grid as it is now. */
  get sound(): boolean {
    return this.suspectCount === 0 && this.unchecked === 0 && this.version === this.moves.edits.version;
  }

  /** Works towards `sound`, on up to about `budget` cells. */
  mend(budget: number): void {
    const { edits, geometry, world } = this.moves;
    if (!edits.remembers(this.version)) {
      this.unchecked = geometry.cellCount;
      this.version = edits.version;
    }
    for (; budget > 0 && this.version < edits.version; this.version++) budget -= this.noteEdit(this.version);
    if (this.version === edits.version) this.edgeVersion = world.edgeVersion;
    for (; budget > 0 && this.unchecked > 0; budget--) this.spread(--this.unchecked);
    for (; budget > 0 && this.suspectCount > 0; budget--, this.suspectCount--)
      this.spread(this.suspects!.pop());
  }

  /** Checks the moves that an edit may have added or made cheaper, and returns the work done. */
  private noteEdit(version: number): number {
    const { edits, geometry, links, world } = this.moves;
    const cell = edits.cellAt(version);
    if (this.edgeVersion === world.edgeVersion && this.moves.costAt(cell) >= edits.oldValueAt(version))
      return 0;
    const x = geometry.xOf(cell);
    const y = geometry.yOf(cell);
    for (let nearY = y - 1; nearY <= y + 1; nearY++) {
      for (let nearX = x - 1; nearX <= x + 1; nearX++) this.spread(geometry.indexAt(nearX, nearY));
    }
    for (const { from } of links.into(cell)) this.spread(from);
    for (const { to } of links.from(cell)) this.spread(to);
    return 9;
  }

  /** Lowers the distance of each neighbour that breaks the rule. */
  private spread(cell: number): void {
    const { moves, perCost, inward } = this;
    if (cell < 0 || !moves.isOpen(cell)) return;
    const distance = this.distances[cell];
    for (let rest = inward ? moves.stepsInto(cell) : moves.stepsFrom(cell); rest !== 0; rest &= rest - 1) {
      const direction = lowestBit(rest);
      const next = moves.geometry.neighbor(cell, direction);
      if (this.distances[next] <= distance) continue;
      const cost = moves.lengthOf(direction) * moves.costAt(inward ? cell : next);
      this.lower(next, distance + wholeTicks(cost, perCost));
    }
    if (moves.links.count === 0) return;
    for (const { from, to, cost } of inward ? moves.links.into(cell) : moves.links.from(cell)) {
      const next = inward ? from : to;
      if (moves.isOpen(next)) this.lower(next, distance + wholeTicks(cost, perCost));
    }
  }

  private lower(cell: number, distance: number): void {
    if (distance >= this.distances[cell]) return;
    this.distances[cell] = distance;
    if (this.suspects === undefined) {
      this.suspects = new OpenList();
      this.suspects.reset(Math.max(1, this.moves.cheapest * this.perCost), 8);
    }
    this.suspects.push(cell, distance, 0);
    this.suspectCount++;
  }
}
