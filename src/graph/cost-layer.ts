export const WALL = 0;
/** The level of a cell whose cost is kept apart, because every other level was taken. */
const UNLISTED = 255;
const MOST_COSTS = 254;
/** When only this many levels are still in use, the rest are given to unlisted cells. */
const FEW_COSTS = 127;
/** Among unlisted costs, the least is kept for each 2^10 cells, so that an edit has few to look through. */
const CHUNK_BITS = 10;
/** No cost is 0, so it marks a least cost that must be found again. */
const UNKNOWN = 0;

/**
 * A cost for each cell, in one byte: a level that stands for one of the few costs that most maps have.
 * Only a map with hundreds of different costs pays for an array of doubles.
 */
export class CostLayer {
  readonly levels: Uint8Array;
  readonly costOfLevel = [Infinity];
  /** How many cells are at each level. A level with none is free. Nothing reads the count of walls. */
  private readonly counts = new Int32Array(UNLISTED + 1);
  private readonly levelOfCost = new Map<number, number>();
  private unlisted: Float64Array | undefined = undefined;
  private readonly leastInChunk: Float64Array;
  private least = UNKNOWN;

  /** It begins as all walls. */
  constructor(cellCount: number) {
    this.levels = new Uint8Array(cellCount);
    this.leastInChunk = new Float64Array((cellCount >> CHUNK_BITS) + 1);
  }

  at(cell: number): number {
    const level = this.levels[cell];
    return level === UNLISTED ? this.unlisted![cell] : this.costOfLevel[level];
  }

  /** The level that stands for a cost: -1 if none does. */
  levelOf(cost: number): number {
    return this.levelOfCost.get(cost) ?? -1;
  }

  /** The least cost of any cell, or 1 if all are walls. */
  get cheapest(): number {
    this.least ||= this.findCheapest();
    return this.least;
  }

  /** Whether every open cell costs `cheapest`. */
  get uniform(): boolean {
    return this.levelOfCost.size <= 1;
  }

  isInUse(level: number): boolean {
    return this.counts[level] > 0;
  }

  /** Whether there are so few different costs that all have a level, whatever costs there once were. */
  get areFew(): boolean {
    return this.levelOfCost.size <= FEW_COSTS;
  }

  get hasUnlisted(): boolean {
    return this.isInUse(UNLISTED);
  }

  set(cell: number, cost: number): void {
    this.assign(cell, cost);
    if (!this.areFew) return;
    for (let at = 0; this.hasUnlisted && this.levelOfCost.size < MOST_COSTS; at++) {
      at = this.levels.indexOf(UNLISTED, at);
      this.assign(at, this.at(at));
    }
  }

  /** Sets every cell to the cost of its id. An id that no cell holds must cost `Infinity`. */
  load(ids: ArrayLike<number>, costOfId: readonly number[], countOfId: readonly number[]): void {
    const { levels } = this;
    this.counts.fill(0);
    this.levelOfCost.clear();
    this.leastInChunk.fill(UNKNOWN);
    this.least = UNKNOWN;
    const levelOfId = costOfId.map((cost, id) => this.take(cost, countOfId[id]));
    // The grid gives its first wall id 0, so on most maps the ids are the levels already.
    if (levelOfId.every((level, id) => level === id || countOfId[id] === 0)) levels.set(ids);
    else for (let cell = 0; cell < levels.length; cell++) levels[cell] = levelOfId[ids[cell]];
    if (!this.hasUnlisted) return;
    for (let cell = 0; cell < levels.length; cell++) this.unlisted![cell] = costOfId[ids[cell]];
  }

  /** Gives a new layer every cost of another, at the speed of copying memory. */
  copyFrom(other: CostLayer): void {
    this.levels.set(other.levels);
    this.counts.set(other.counts);
    this.unlisted = other.unlisted?.slice();
    Object.assign(this.costOfLevel, other.costOfLevel);
    for (const [cost, level] of other.levelOfCost) this.levelOfCost.set(cost, level);
  }

  private assign(cell: number, cost: number): void {
    const old = this.levels[cell];
    this.counts[old]--;
    if (this.counts[old] === 0) this.levelOfCost.delete(this.costOfLevel[old]);
    this.levels[cell] = this.take(cost, 1);
    if (this.unlisted) this.unlisted[cell] = cost;
    this.leastInChunk[cell >> CHUNK_BITS] = UNKNOWN;
    this.least = UNKNOWN;
  }

  /** The level for some more cells of a cost. */
  private take(cost: number, cells: number): number {
    const level = cost === Infinity ? WALL : (this.levelOfCost.get(cost) ?? this.newLevel(cost));
    this.counts[level] += cells;
    return level;
  }

  private newLevel(cost: number): number {
    if (this.levelOfCost.size === MOST_COSTS) {
      this.unlisted ??= new Float64Array(this.levels.length);
      return UNLISTED;
    }
    const level = this.counts.indexOf(0, WALL + 1);
    this.costOfLevel[level] = cost;
    this.levelOfCost.set(cost, level);
    return level;
  }

  private findCheapest(): number {
    const { leastInChunk } = this;
    let least = Math.min(...this.levelOfCost.keys());
    for (let chunk = 0; this.hasUnlisted && chunk < leastInChunk.length; chunk++) {
      leastInChunk[chunk] ||= this.leastIn(chunk);
      least = Math.min(least, leastInChunk[chunk]);
    }
    return least < Infinity ? least : 1;
  }

  private leastIn(chunk: number): number {
    const end = Math.min((chunk + 1) << CHUNK_BITS, this.levels.length);
    let least = Infinity;
    for (let cell = chunk << CHUNK_BITS; cell < end; cell++) least = Math.min(least, this.at(cell));
    return least;
  }
}
