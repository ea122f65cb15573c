import { MoverGraph } from '../graph/mover-graph.js';
import { perTerrain, type Terrain } from '../graph/terrain.js';
import { isEven, isSpecial, Rims } from './rims.js';

/** The shares of sampled blocks, with a corner and with a special cell, at which stepping is as quick as jumping. */
const CORNERS_TO_STEP = 0.22;
const SPECIALS_TO_STEP = 0.1;
/** A search keeps to roads, and they weaken H, so each counts as this many special cells more. */
const ROAD_SURCHARGE = 2;
/** A map with no more sampled blocks than this is too small to repay its bitboards. */
const FEW_BLOCKS = 4;
/** Multiples of the golden ratio spread evenly, and fall in step with no pattern of rooms. */
const GOLDEN_RATIO = 0.618;

/**
 * What most of the ground costs, and whether jumps over it are long enough to pay. It reads a fixed sample of
 * 2 x 2 blocks, so its verdict follows from the map alone.
 */
export class Survey {
  ground = 1;
  favorsJumps = true;
  private readonly terrain: Terrain;
  /** A sampled block begins at each multiple of this. There are up to about 900. */
  private readonly stride: number;
  private version = -1;
  private rims: Rims | undefined = undefined;

  constructor(terrain: Terrain) {
    const { width, height, floors } = terrain.geometry;
    this.terrain = terrain;
    this.stride = ((floors * height) >> 9) * width + ((width * GOLDEN_RATIO) | 1);
  }

  update(): this {
    const { edits } = this.terrain;
    if (this.version === edits.version) return this;
    let isStale = false;
    const isKnown = edits.forEachSince(this.version, (cell) => (isStale ||= this.isSampled(cell)));
    if (isStale || !isKnown) this.sample();
    this.version = edits.version;
    return this;
  }

  /** The rims and bitboards of the terrain, which all searches read. */
  sharedRims(): Rims {
    if (this.rims?.ground !== this.ground || !this.rims.update())
      this.rims = new Rims(this.terrain, this.ground);
    return this.rims;
  }

  /** It errs towards yes, in the top row. */
  private isSampled(cell: number): boolean {
    const { width } = this.terrain.geometry;
    return cell % this.stride < 2 || (cell - width) % this.stride < 2;
  }

  private sample(): void {
    const { terrain } = this;
    const { geometry, costs } = terrain;
    const { width, cellCount } = geometry;
    // The open cells of each block that has any.
    const blocks: number[][] = [];
    for (let first = 0; first + width + 1 < cellCount; first += this.stride) {
      const open = [first, first + 1, first + width, first + width + 1].filter((cell) =>
        terrain.isOpen(cell),
      );
      if (open.length > 0) blocks.push(open);
    }
    let clutter = blocks.filter((open) => open.length === 3).length / CORNERS_TO_STEP;
    this.ground = costs.uniform ? costs.cheapest : median(blocks.map((open) => costs.at(open[0])));
    if (!isEven(terrain, this.ground)) {
      const graph = new MoverGraph(terrain);
      for (const open of blocks) {
        if (open.some((cell) => isSpecial(graph, this.ground, cell) || geometry.isOnSeam(cell)))
          clutter += 1 / SPECIALS_TO_STEP;
        if (open.some((cell) => costs.at(cell) < this.ground)) clutter += ROAD_SURCHARGE / SPECIALS_TO_STEP;
      }
    }
    this.favorsJumps = clutter + FEW_BLOCKS < blocks.length;
  }
}

/** If most of the ground has one cost, that is the median. */
function median(costs: number[]): number {
  return new Float64Array(costs).sort()[costs.length >> 1] ?? 1;
}

export const surveyOf = perTerrain((terrain) => new Survey(terrain));
