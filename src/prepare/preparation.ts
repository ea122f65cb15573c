import { MoverGraph } from '../graph/mover-graph.js';
import type { Terrain } from '../graph/terrain.js';
import type { Heuristic } from '../search/a-star.js';
import type { LowerBounds, Request, Search, Solver } from '../search/solver.js';
import { Changes } from './changes.js';
import { byContraction } from './contraction/contract.js';
import { byJumpPoints } from './jump-points/jump-core.js';
import { Landmarks } from './landmarks/landmarks.js';
import { measureLandmarks } from './landmarks/measure.js';
import { RouteTable } from './route-table.js';
import { TableSolver } from './table-solver.js';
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
/** A long path meets about one special cell if their count is the root of the area. With more, contraction serves. */
const MOST_SPECIALS_MET = 4;
/** Ends of links and steps onto roads. Every query goes through them, so with more, contraction serves. */
const MOST_SHORTCUTS = 64;
/** In expansions, for one cell. */
const WORK_TO_EVEN = 1 / 2;

/**
 * What `prepare` measured on a copy of the map, the baseline: a route table where one fits, and landmarks in the
 * memory left. Neither is ever changed, so equal movers share them and no question can affect another.
 */
export class Preparation implements Solver, LowerBounds {
  readonly table: TableSolver | undefined;
  private readonly landmarks: Landmarks;
  private readonly changes: Changes;
  /** Whether the baseline left nothing out. */
  private readonly isFaithful: boolean;

  private constructor(
    table: TableSolver | undefined,
    landmarks: Landmarks,
    changes: Changes,
    isFaithful: boolean,
  ) {
    this.table = table;
    this.landmarks = landmarks;
    this.changes = changes;
    this.isFaithful = isFaithful;
  }

  /**
   * Measures a snapshot of a terrain, and then follows the terrain for good. A mover that leaves it for one with
   * penalties only finds moves more expensive.
   */
  static *build(snapshot: Terrain, terrain: Terrain, effort: number): Work<Preparation> {
    const { cellCount } = terrain.geometry;
    const even = yield* evenCopyOf(snapshot);
    const evenTable = even && (yield* RouteTable.build(even.graph, effort, byJumpPoints));
    const baseline = evenTable ? even.graph : new MoverGraph(snapshot);
    const table = evenTable ?? (yield* RouteTable.build(baseline, effort, byContraction));
    const spareBytes = effort * BYTES_A_CELL - (table?.bytes ?? 0) / cellCount;
    const affordable = Math.min(spareBytes / 4, (effort * MOST_LANDMARK_CELLS) / cellCount);
    const count = Math.min(table ? FEW_LANDMARKS : MOST_LANDMARKS, Math.max(FEWEST_LANDMARKS, affordable));
    const landmarks = new Landmarks(yield* measureLandmarks(baseline, count & ~1));
    const changes = yield* Changes.between(baseline, new MoverGraph(terrain));
    const solver = table && new TableSolver(table, changes, evenTable ? even.shortcuts : 0);
    return new Preparation(solver, landmarks, changes, !evenTable || even.specials + even.shortcuts === 0);
  }

  start(request: Request): Search | undefined {
    return this.table?.start(request);
  }

  sharpen(base: Heuristic, request: Request): Heuristic {
    const shortcuts = this.changes.update();
    const isOutdated = shortcuts === undefined || shortcuts.length > (this.table?.mostShortcuts ?? Infinity);
    return isOutdated ? base : this.landmarks.sharpen(base, request, shortcuts);
  }

  /** Whether the map is known to be the one that was prepared, whatever edits came between. */
  isCurrent(): boolean {
    this.changes.update();
    return this.isFaithful && this.changes.areNone;
  }
}

/** A map with only the walls, and the commonest cost everywhere else, and how much that leaves out. */
interface EvenCopy {
  readonly graph: MoverGraph;
  readonly specials: number;
  readonly shortcuts: number;
}

/** Gives nothing unless that is nearly what the map is. */
function* evenCopyOf(terrain: Terrain): Work<EvenCopy | undefined> {
  const { geometry, costs } = terrain;
  if (!geometry.flat) return undefined;
  const ground = costs.commonest;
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
  return isNearlyEven ? { graph: new MoverGraph(copy), specials, shortcuts } : undefined;
}
