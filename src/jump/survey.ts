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

/** What most of the ground costs, and whether jumps over it are long enough to pay. */
interface Survey {
  readonly ground: number;
  readonly favorsJumps: boolean;
}

/** Each terrain's latest survey, and its rims once a search has needed them. */
const keptFor = perTerrain((): { version: number; survey?: Survey; rims?: Rims } => ({ version: -1 }));

/** It reads a fixed sample of 2 x 2 blocks, so its verdict follows from the map alone. */
export function surveyOf(terrain: Terrain): Survey {
  const kept = keptFor(terrain);
  const { edits, geometry } = terrain;
  if (kept.version !== edits.version) {
    const { width, height, floors } = geometry;
    // A sampled block begins at each multiple of this. There are up to about 900.
    const stride = ((floors * height) >> 9) * width + ((width * GOLDEN_RATIO) | 1);
    let isStale = false;
    // It errs towards yes, in the top row.
    const isKnown = edits.forEachSince(
      kept.version,
      (cell) => (isStale ||= cell % stride < 2 || (cell - width) % stride < 2),
    );
    if (isStale || !isKnown) kept.survey = sample(terrain, stride);
    kept.version = edits.version;
  }
  return kept.survey!;
}

/** The rims and bitboards of a terrain, which all searches read. */
export function sharedRims(terrain: Terrain, ground: number): Rims {
  const kept = keptFor(terrain);
  if (kept.rims?.ground !== ground || !kept.rims.update()) kept.rims = new Rims(terrain, ground);
  return kept.rims;
}

function sample(terrain: Terrain, stride: number): Survey {
  const { geometry, costs } = terrain;
  const { width, cellCount } = geometry;
  // The open cells of each block that has any.
  const blocks: number[][] = [];
  for (let first = 0; first + width + 1 < cellCount; first += stride) {
    const open = [first, first + 1, first + width, first + width + 1].filter((cell) => terrain.isOpen(cell));
    if (open.length > 0) blocks.push(open);
  }
  let clutter = blocks.filter((open) => open.length === 3).length / CORNERS_TO_STEP;
  const ground = costs.uniform ? costs.cheapest : median(blocks.map((open) => costs.at(open[0])));
  if (!isEven(terrain, ground)) {
    const graph = new MoverGraph(terrain);
    for (const open of blocks) {
      if (open.some((cell) => isSpecial(graph, ground, cell) || geometry.isOnSeam(cell)))
        clutter += 1 / SPECIALS_TO_STEP;
      if (open.some((cell) => costs.at(cell) < ground)) clutter += ROAD_SURCHARGE / SPECIALS_TO_STEP;
    }
  }
  return { ground, favorsJumps: clutter + FEW_BLOCKS < blocks.length };
}

/** If most of the ground has one cost, that is the median. */
function median(costs: number[]): number {
  return new Float64Array(costs).sort()[costs.length >> 1] ?? 1;
}
