import { MoverGraph } from '../graph/mover-graph.js';
import { perTerrain, type Terrain } from '../graph/terrain.js';
import { isSpecial, Rims } from './rims.js';

/** It samples until it has this many blocks with an open cell, or has tried a share of the map. */
const OPEN_SAMPLES = 128;
const MOST_TRIES = 1024;
/** The shares of sampled blocks, with a corner and with a special cell, at which stepping is as quick as jumping. */
const CORNERS_TO_STEP = 0.22;
const SPECIALS_TO_STEP = 0.1;
/** A search keeps to roads, and they weaken H, so each counts as this many special cells more. */
const ROAD_SURCHARGE = 2;
/** Multiples of the golden ratio spread evenly, and fall in step with no pattern of rooms. */
const GOLDEN_RATIO = 0.6180339887498949;

/**
 * What most of the ground costs, and whether jumps over it are long enough to pay. It reads a fixed sample of
 * 2 x 2 blocks, so its verdict follows from the map alone.
 */
export class Survey {
  ground = 1;
  favorsJumps = true;
  private readonly terrain: Terrain;
  /** Sample `n` is at cell `n * stride & mask`, and the sample at a cell is `cell * inverse & mask`. */
  private readonly mask: number;
  private readonly stride: number;
  private readonly inverse: number;
  private tries = 0;
  private version = -1;
  private shared: Rims | undefined = undefined;
  private spare: Rims | undefined = undefined;

  constructor(terrain: Terrain) {
    this.terrain = terrain;
    this.mask = -1 >>> Math.clz32(terrain.geometry.cellCount);
    this.stride = (this.mask * GOLDEN_RATIO) | 1;
    // Newton's method: each round doubles the number of low bits that are right.
    let inverse = this.stride;
    for (let round = 0; round < 4; round++) inverse = Math.imul(inverse, 2 - Math.imul(this.stride, inverse));
    this.inverse = inverse;
  }

  update(): this {
    const { edits } = this.terrain;
    if (this.version === edits.version) return this;
    let isStale = !edits.remembers(this.version);
    for (let at = this.version; !isStale && at < edits.version; at++)
      isStale = this.isSampled(edits.cellAt(at));
    if (isStale) this.sample();
    this.version = edits.version;
    return this;
  }

  /** The rims and bitboards of the terrain, which all searches read. */
  sharedRims(): Rims {
    return (this.shared = this.current(this.shared, this.ground));
  }

  /** Calls `action` with a borrowed copy of the rims that shows a patched view. */
  withRimsOf<T>(view: MoverGraph, ground: number, action: (rims: Rims) => T): T {
    const rims = this.current(this.spare, ground);
    this.spare = undefined;
    rims.show(view);
    const result = action(rims);
    rims.show();
    this.spare = rims;
    return result;
  }

  private current(rims: Rims | undefined, ground: number): Rims {
    return rims?.ground === ground && rims.update() ? rims : new Rims(this.terrain, ground);
  }

  private isSampled(cell: number): boolean {
    const { width } = this.terrain.geometry;
    const isFirstOfBlock = (first: number): boolean =>
      (Math.imul(first, this.inverse) & this.mask) < this.tries;
    return [cell, cell - 1, cell - width, cell - width - 1].some(isFirstOfBlock);
  }

  private sample(): void {
    const { terrain, mask, stride } = this;
    const { width, cellCount } = terrain.geometry;
    const most = Math.min(MOST_TRIES, mask >> 4);
    const blocks: number[] = [];
    let corners = 0;
    for (this.tries = 0; this.tries < most && blocks.length < OPEN_SAMPLES; this.tries++) {
      const first = Math.imul(this.tries, stride) & mask;
      if (first + width + 1 >= cellCount) continue;
      const open =
        +terrain.isOpen(first) +
        +terrain.isOpen(first + 1) +
        +terrain.isOpen(first + width) +
        +terrain.isOpen(first + width + 1);
      if (open > 0) blocks.push(first);
      if (open === 3) corners++;
    }
    const isPlain = terrain.costs.uniform && terrain.fences === undefined && terrain.geometry.flat;
    this.ground = isPlain && blocks.length > 0 ? terrain.costs.cheapest : this.commonestCost(blocks);
    const graph = new MoverGraph(terrain);
    const stopsJumps = (cell: number): boolean =>
      isSpecial(graph, this.ground, cell) || terrain.geometry.isOnSeam(cell);
    const isRoad = (cell: number): boolean => terrain.costs.at(cell) < this.ground;
    const count = (test: typeof isRoad): number =>
      blocks.filter((first) => this.cellsOf(first).some(test)).length;
    const specials = isPlain ? 0 : count(stopsJumps) + ROAD_SURCHARGE * count(isRoad);
    this.favorsJumps = corners / CORNERS_TO_STEP + specials / SPECIALS_TO_STEP < blocks.length;
  }

  /** The cost of most of the open cells, if any cost has a majority (Boyer and Moore, 1981). */
  private commonestCost(blocks: readonly number[]): number {
    let leader = 1;
    let lead = 0;
    for (const first of blocks) {
      const cost = this.terrain.costs.at(this.cellsOf(first).find((cell) => this.terrain.isOpen(cell))!);
      if (lead === 0) leader = cost;
      lead += cost === leader ? 1 : -1;
    }
    return leader;
  }

  private cellsOf(first: number): number[] {
    const { width } = this.terrain.geometry;
    return [first, first + 1, first + width, first + width + 1];
  }
}

export const surveyOf = perTerrain((terrain) => new Survey(terrain));
