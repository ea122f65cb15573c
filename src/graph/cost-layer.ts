export const WALL = 0;
/** The level of a cell whose cost is kept apart, because every other level was taken. */
const UNLISTED = 255;
/** When only this many levels are still in use, the rest are given to unlisted cells. */
const FEW_COSTS = 127;
/** Unlisted costs keep their least for each 2^10 cells, so that an edit has few to look through. */
const CHUNK_BITS = 10;

/**
 * A cost for each cell, in one byte: a level that stands for one of the few costs that most maps have.
 * Only a map with hundreds of different costs pays for an array of doubles.
 */
export class CostLayer {
  readonly levels: Uint8Array;
  readonly costOfLevel = [Infinity];
  /** How many cells are at each level. */
  private counts: number[];
  private readonly levelOfCost = new Map<number, number>();
  private freeLevels: number[] = [];
  private unlisted: Float64Array | undefined = undefined;
  /** The least unlisted cost in each chunk, and the least cost of all. 0 stands for "work it out again". */
  private leastInChunk: Float64Array | undefined = undefined;
  private least = 0;

  /** It begins as all walls. */
  constructor(cellCount: number) {
    this.levels = new Uint8Array(cellCount);
    this.counts = [cellCount];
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
    return this.least > 0 ? this.least : (this.least = this.findCheapest());
  }

  /** The cost that most open cells have, of those with a level. Of two as common, the cheaper. */
  get commonest(): number {
    const { counts, levelOfCost } = this;
    const byCount = [...levelOfCost].sort(
      ([a, first], [b, second]) => counts[second] - counts[first] || a - b,
    );
    return byCount[0]?.[0] ?? 1;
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
    return this.counts.length > UNLISTED && this.counts[UNLISTED] > 0;
  }

  set(cell: number, cost: number): void {
    this.assign(cell, cost);
    if (!this.hasUnlisted || !this.areFew) return;
    const { levels, freeLevels } = this;
    for (let at = 0; freeLevels.length > 0 && (at = levels.indexOf(UNLISTED, at)) >= 0;)
      this.assign(at, this.at(at));
  }

  private assign(cell: number, cost: number): void {
    const old = this.levels[cell];
    if (--this.counts[old] === 0 && old !== WALL && old !== UNLISTED) {
      this.levelOfCost.delete(this.costOfLevel[old]);
      this.freeLevels.push(old);
      this.least = 0;
    }
    const level = (this.levels[cell] = this.take(cost, 1));
    if (level !== UNLISTED && old !== UNLISTED) return;
    this.unlisted![cell] = cost;
    this.least = this.leastInChunk![cell >> CHUNK_BITS] = 0;
  }

  /** Sets every cell to the cost of its id. */
  load(ids: ArrayLike<number>, costOfId: readonly number[], countOfId: readonly number[]): void {
    const { levels } = this;
    this.counts = [0];
    this.freeLevels = [];
    if (this.levelOfCost.size > 0) this.levelOfCost.clear();
    this.leastInChunk?.fill(0);
    this.least = 0;
    const levelOfId = costOfId.map((cost, id) => (countOfId[id] > 0 ? this.take(cost, countOfId[id]) : WALL));
    // The grid gives its first wall id 0, so on most maps the ids are the levels already.
    if (levelOfId.every((level, id) => level === id || countOfId[id] === 0)) levels.set(ids);
    else for (let cell = 0; cell < levels.length; cell++) levels[cell] = levelOfId[ids[cell]];
    if (!this.hasUnlisted) return;
    for (let cell = 0; cell < levels.length; cell++) this.unlisted![cell] = costOfId[ids[cell]];
  }

  /** The level for some more cells of a cost. */
  private take(cost: number, cells: number): number {
    const level = cost === Infinity ? WALL : (this.levelOfCost.get(cost) ?? this.newLevel(cost));
    this.counts[level] += cells;
    return level;
  }

  private newLevel(cost: number): number {
    const level = this.freeLevels.pop() ?? Math.min(this.counts.length, UNLISTED);
    if (level === this.counts.length) this.counts.push(0);
    this.least = 0;
    if (level === UNLISTED) {
      this.unlisted ??= new Float64Array(this.levels.length);
      this.leastInChunk ??= new Float64Array((this.levels.length >> CHUNK_BITS) + 1);
    } else {
      this.costOfLevel[level] = cost;
      this.levelOfCost.set(cost, level);
    }
    return level;
  }

  private findCheapest(): number {
    let least = Math.min(...this.levelOfCost.keys());
    const chunks = this.hasUnlisted ? this.leastInChunk! : [];
    for (let chunk = 0; chunk < chunks.length; chunk++) {
      if (chunks[chunk] === 0) chunks[chunk] = this.leastUnlistedIn(chunk);
      if (chunks[chunk] < least) least = chunks[chunk];
    }
    return least < Infinity ? least : 1;
  }

  private leastUnlistedIn(chunk: number): number {
    const end = Math.min((chunk + 1) << CHUNK_BITS, this.levels.length);
    let least = Infinity;
    for (let cell = chunk << CHUNK_BITS; cell < end; cell++) {
      if (this.levels[cell] === UNLISTED && this.unlisted![cell] < least) least = this.unlisted![cell];
    }
    return least;
  }
}
