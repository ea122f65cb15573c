import { Metric } from '../graph/metric.js';
import { MoverGraph } from '../graph/mover-graph.js';
import type { Terrain } from '../graph/terrain.js';
import { clamp } from '../grid/clamp.js';
import { surveyOf } from '../jump/survey.js';
import type { LowerBounds, Request, Solver } from '../search/solver.js';
import { cellNetwork } from './cell-network.js';
import { compare, type Shortcut } from './changes.js';
import { jumpNetwork } from './jump-points/jump-network.js';
import { landmarksOf } from './landmarks/landmarks.js';
import { measureLandmarks } from './landmarks/measure.js';
import { buildTable, type RouteTable } from './route-table.js';
import { tableSolver } from './table-solver.js';
import { inTurn, type Work } from './work.js';

const MOST_LANDMARKS = 28;
/** Beside a route table, landmarks serve only the questions that it cannot answer. */
const FEW_LANDMARKS = 10;
/** A search reads this many. */
const FEWEST_LANDMARKS = 4;
/** For each cell. */
const BYTES_A_LANDMARK = 4;
/** On a vast map, fewer landmarks keep `prepare` to seconds. */
const MOST_LANDMARK_CELLS = 2 ** 25;
/** What the route table may take: 101 at an effort of 1. Further landmarks get what it leaves. */
const TABLE_BYTES_A_CELL = 71;
const TABLE_BYTES_AN_EFFORT = 30;
/** On a small map it may always take this much, which an open one needs. */
const SMALL_TABLE_BYTES_A_CELL = 136;
const SMALL_MAP = 256 * 256;
/** In expansions, for contracting cells. It takes about as long as the landmarks of a 512 x 512 map. */
const TABLE_WORK = 26e6;
/** Jump points spare most of the landmarks' work, so they may take this much for each cell, up to some seconds. */
const JUMP_WORK_A_CELL = 100;
const MOST_JUMP_WORK = 2 ** 26;
/** A long path meets about one special cell if their count is the root of the area. With more, contraction serves. */
const MOST_SPECIALS_MET = 4;
/** Ends of links and steps onto roads. Every query goes through them, so with more, contraction serves. */
const MOST_SHORTCUTS = 16;
/** The tables follow this many opened cells, and more on a large map. Where jump search serves instead, they follow few. */
const MANY_GAINS = 128;
const FEW_GAINS = 8;
const NODES_A_GAIN = 256;
/** A search of so few steps is quicker than reading tables, except on a map so small that they stay in the cache. */
const SHORT_TRIP = 12;
const CELLS_A_SHORT_STEP = 4096;
/** So many shortcuts double the time to read tables. */
const SHORTCUTS_TO_DOUBLE = 32;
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
  const leastBytes = cellCount > SMALL_MAP ? 0 : SMALL_TABLE_BYTES_A_CELL;
  const bytes = cellCount * Math.max(leastBytes, TABLE_BYTES_A_CELL + effort * TABLE_BYTES_AN_EFFORT);
  const jumpWork = effort * Math.min(JUMP_WORK_A_CELL * cellCount, MOST_JUMP_WORK);
  const even = yield* evenCopyOf(snapshot);
  const evenTable = even && (yield* buildTable(even, jumpNetwork, { work: jumpWork, bytes }));
  const baseline = evenTable ? even : new MoverGraph(snapshot);
  const table = evenTable ?? (yield* buildTable(baseline, cellNetwork, { work: effort * TABLE_WORK, bytes }));
  const spareBytes = (bytes - (table?.bytes ?? 0)) / cellCount;
  const affordable = Math.min(
    FEWEST_LANDMARKS + spareBytes / BYTES_A_LANDMARK,
    (effort * MOST_LANDMARK_CELLS) / cellCount,
  );
  const count = clamp(affordable, FEWEST_LANDMARKS, table ? FEW_LANDMARKS : MOST_LANDMARKS);
  const landmarks = landmarksOf(yield* measureLandmarks(baseline, count & ~1));
  const mostGains = evenTable
    ? FEW_GAINS + snapshot.links.size + evenTable.labelCount / NODES_A_GAIN
    : MANY_GAINS + cellCount / NODES_A_GAIN;
  const changes = yield* compare(baseline, new MoverGraph(terrain), mostGains);
  const solver = table && tableSolver(table, changes);
  const isFaithful = changes.areNone() || !evenTable;
  const metric = Metric.ofMoves(terrain.geometry, terrain.rules);
  const shortTrip = Math.min(SHORT_TRIP, cellCount / CELLS_A_SHORT_STEP);

  /** Nothing if a search is quicker than reading tables. Jump points are quick on any trip, until there are gates. */
  function shortcutsFor(
    { start, goal: { only } }: Request,
    jumps?: RouteTable,
  ): readonly Shortcut[] | undefined {
    const shortcuts = changes.update();
    if (!shortcuts || only < 0 || (jumps && shortcuts.length === 0)) return shortcuts;
    // Reading takes longer with each shortcut, and a search with the square of its steps.
    const steps = shortTrip * Math.sqrt(1 + shortcuts.length / SHORTCUTS_TO_DOUBLE);
    // The metric leaves out floors, but a cell straight above is still a step away.
    const isShort =
      (metric.between(start, only) || 1) < steps &&
      landmarks.areWithin(start, only, MOST_DETOUR * steps * baseline.cheapest);
    return isShort ? undefined : shortcuts;
  }

  return {
    table,
    start(request) {
      const shortcuts = solver && shortcutsFor(request, evenTable);
      return shortcuts && solver(request, shortcuts);
    },
    sharpen(base, request) {
      const shortcuts = shortcutsFor(request);
      return shortcuts ? landmarks.sharpen(base, request, shortcuts) : base;
    },
    isCurrent() {
      changes.update();
      return isFaithful && changes.areNone();
    },
  };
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
  yield* inTurn(geometry.cellCount, (cell) => {
    if (!terrain.isOpen(cell)) return WORK_TO_EVEN;
    open++;
    if (costs.at(cell) === ground && terrain.fencesAt(cell) === 0) return WORK_TO_EVEN;
    specials++;
    if (costs.at(cell) < ground) shortcuts += 8;
    copy.costs.set(cell, ground);
    return WORK_TO_EVEN;
  });
  copy.fences = copy.linked = undefined;
  copy.links.clear();
  const mostSpecials = Math.min(MOST_SPECIALS_MET * Math.sqrt(open), open / 16);
  const isNearlyEven = specials <= mostSpecials && shortcuts <= MOST_SHORTCUTS;
  return isNearlyEven ? new MoverGraph(copy) : undefined;
}
