import { Metric } from '../graph/metric.js';
import { MoverGraph } from '../graph/mover-graph.js';
import type { Terrain } from '../graph/terrain.js';
import { surveyOf } from '../jump/survey.js';
import type { LowerBounds, Request, Solver } from '../search/solver.js';
import { cellNetwork } from './cell-network.js';
import { compare } from './changes.js';
import { jumpNetwork } from './jump-points/jump-network.js';
import { landmarksOf } from './landmarks/landmarks.js';
import { measureLandmarks } from './landmarks/measure.js';
import { buildTable, type RouteTable } from './route-table.js';
import { tableSolver } from './table-solver.js';
import { inChunks, type Work } from './work.js';

const MOST_LANDMARKS = 28;
/** Beside a route table, landmarks serve only the questions that it cannot answer. */
const FEW_LANDMARKS = 10;
/** A search reads this many. */
const FEWEST_LANDMARKS = 4;
/** On a vast map, fewer landmarks keep `prepare` to seconds. */
const MOST_LANDMARK_CELLS = 2 ** 25;
/** What the route table and the landmarks share, at an effort of 1. A landmark takes 4. */
const BYTES_A_CELL = 118;
/** What the route table may take of those, and what each further effort of 1 adds. */
const TABLE_BYTES_A_CELL = 102;
const MORE_BYTES_A_CELL = 27;
/** In expansions, for contracting cells. The rest of preparing does not grow with the effort, so further effort adds more. */
const TABLE_WORK = 2e6;
const MORE_WORK = 27e6;
/** Jump points spare most of the landmarks' work, so they may take this much for each cell, up to some seconds. */
const JUMP_WORK_A_CELL = 100;
const MOST_JUMP_WORK = 2 ** 26;
/** A long path meets about one special cell if their count is the root of the area. With more, contraction serves. */
const MOST_SPECIALS_MET = 4;
/** Ends of links and steps onto roads. Every query goes through them, so with more, contraction serves. */
const MOST_SHORTCUTS = 64;
/** The tables follow this many opened cells. Jump search is quick where there are few jump points, so there they follow fewer. */
const MOST_GAINS = 128;
const FEW_GAINS = 8;
const NODES_A_GAIN = 256;
/** A search of so few steps is quicker than reading tables, except on a map so small that they stay in the cache. */
const SHORT_TRIP = 12;
const CELLS_A_SHORT_STEP = 4096;
/** A trip is not short if walls or mud make it cost this many times as much. */
const MOST_DETOUR = 4;
/** In expansions, for one cell. */
const WORK_TO_EVEN = 1 / 2;

/**
 * What `prepare` measured on a copy of the map, the baseline: a route table where one fits, and landmarks in the
 * memory left. Neither is ever changed, so equal movers share them and no question can affect another.
 */
export interface Preparation extends Solver, LowerBounds {
  readonly table: RouteTable | undefined;
  /** Whether the map is known to be the one that was prepared, whatever edits came between. */
  isCurrent(): boolean;
}

/**
 * Measures a snapshot of a terrain, and then follows the terrain for good. A mover that leaves it for one with
 * penalties only finds moves more expensive.
 */
export function* prepare(snapshot: Terrain, terrain: Terrain, effort: number): Work<Preparation> {
  const { cellCount } = terrain.geometry;
  const bytes = cellCount * allowance(effort, TABLE_BYTES_A_CELL, MORE_BYTES_A_CELL);
  const work = allowance(effort, TABLE_WORK, MORE_WORK);
  const jumpWork = effort * Math.min(JUMP_WORK_A_CELL * cellCount, MOST_JUMP_WORK);
  const even = yield* evenCopyOf(snapshot);
  const evenTable = even && (yield* buildTable(even, jumpNetwork, { work: jumpWork, bytes }));
  const baseline = evenTable ? even : new MoverGraph(snapshot);
  const table = evenTable ?? (yield* buildTable(baseline, cellNetwork, { work, bytes }));
  const spareBytes = effort * BYTES_A_CELL - (table?.bytes ?? 0) / cellCount;
  const affordable = Math.min(spareBytes / 4, (effort * MOST_LANDMARK_CELLS) / cellCount);
  const count = Math.min(table ? FEW_LANDMARKS : MOST_LANDMARKS, Math.max(FEWEST_LANDMARKS, affordable));
  const landmarks = landmarksOf(yield* measureLandmarks(baseline, count & ~1));
  const mostGains = evenTable
    ? Math.min(FEW_GAINS + snapshot.links.size + evenTable.labelCount / NODES_A_GAIN, MOST_GAINS)
    : MOST_GAINS;
  const changes = yield* compare(baseline, new MoverGraph(terrain), mostGains);
  const solver = table && tableSolver(table, changes);
  const isFaithful = changes.areNone() || !evenTable;
  const metric = Metric.ofMoves(terrain.geometry, terrain.rules);
  const shortTrip = Math.min(SHORT_TRIP, cellCount / CELLS_A_SHORT_STEP);
  const isShort = ({ start, goal: { only } }: Request): boolean =>
    only >= 0 &&
    metric.between(start, only) < shortTrip &&
    landmarks.areWithin(start, only, MOST_DETOUR * shortTrip * baseline.cheapest);
  return {
    table,
    // Jump points are quick on any trip, until there are gates to go through.
    start: (request, scratch) =>
      (evenTable && changes.update()?.length === 0) || !isShort(request)
        ? solver?.start(request, scratch)
        : undefined,
    sharpen(base, request) {
      const shortcuts = changes.update();
      return shortcuts && !isShort(request) ? landmarks.sharpen(base, request, shortcuts) : base;
    },
    isCurrent() {
      changes.update();
      return isFaithful && changes.areNone();
    },
  };
}

/** What an effort allows, if an effort of 1 allows `first` and each further 1 adds `more`. */
function allowance(effort: number, first: number, more: number): number {
  return effort < 1 ? effort * first : first + (effort - 1) * more;
}

/** A map with only the walls, and the commonest cost everywhere else, if that is nearly what the map is. */
function* evenCopyOf(terrain: Terrain): Work<MoverGraph | undefined> {
  const { geometry, costs } = terrain;
  if (!geometry.flat) return undefined;
  const { ground } = surveyOf(terrain);
  let open = 0;
  let specials = 0;
  let shortcuts = 0;
  for (const { leaving } of terrain.links.values()) shortcuts += leaving.length;
  const copy = terrain.snapshot();
  yield* inChunks(geometry.cellCount, WORK_TO_EVEN, (first, end) => {
    for (let cell = first; cell < end; cell++) {
      if (!terrain.isOpen(cell)) continue;
      open++;
      if (costs.at(cell) === ground && terrain.fencesAt(cell) === 0) continue;
      specials++;
      if (costs.at(cell) < ground) shortcuts += 8;
      copy.costs.set(cell, ground);
    }
  });
  copy.fences = copy.linked = undefined;
  copy.links.clear();
  const mostSpecials = Math.min(MOST_SPECIALS_MET * Math.sqrt(open), open / 16);
  const isNearlyEven = specials <= mostSpecials && shortcuts <= MOST_SHORTCUTS;
  return isNearlyEven ? new MoverGraph(copy) : undefined;
}
