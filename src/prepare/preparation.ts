import { MoverGraph } from '../graph/mover-graph.js';
import { perTerrain, Terrain } from '../graph/terrain.js';
import type { Heuristic } from '../search/a-star.js';
import type { LowerBounds, Request, Search, Solver } from '../search/solver.js';
import { Changes } from './changes.js';
import { RouteTable } from './hub-labels/route-table.js';
import { Landmarks } from './landmarks/landmarks.js';
import { TableSolver } from './table-solver.js';
import { finish } from './work.js';

const MOST_LANDMARKS = 28;
/** Beside a route table, landmarks serve only the questions that it cannot answer. */
const FEW_LANDMARKS = 10;
/** On a vast map, fewer landmarks keep `prepare` to seconds. */
const MOST_LANDMARK_CELLS = 2 ** 25;
/** What the route table and the landmarks share. A landmark takes 4. */
const BYTES_A_CELL = 118;
/** A long path meets about one special cell if their count is the root of the area. With more, few would stand. */
const MOST_SPECIALS_MET = 4;
/** Ends of links and steps onto roads. Every query goes through them, where landmarks would just measure them. */
const MOST_SHORTCUTS = 64;

const latestOn = perTerrain((): { preparation?: Preparation } => ({}));

/**
 * What `prepare` measured on a copy of the map, the baseline: a route table where one fits, and landmarks in the
 * memory left. Neither is ever changed, so equal movers share them and no question can affect another.
 */
export class Preparation implements Solver, LowerBounds {
  readonly table: TableSolver | undefined;
  private readonly landmarks: Landmarks;
  private readonly changes: Changes;
  private readonly version: number;
  private readonly isFaithful: boolean;

  /** It follows this terrain for good. A mover that leaves it for one with penalties only finds moves more expensive. */
  private constructor(terrain: Terrain) {
    const { cellCount } = terrain.geometry;
    const even = evenCopyOf(terrain);
    const table = even && finish(RouteTable.build(even, 1));
    const baseline = table ? even : copyOf(terrain);
    const spareBytes = BYTES_A_CELL - (table?.bytes ?? 0) / cellCount;
    const affordable = Math.max(4, MOST_LANDMARK_CELLS / cellCount);
    const count = Math.min(table ? FEW_LANDMARKS : MOST_LANDMARKS, spareBytes / 4, affordable);
    this.changes = new Changes(baseline, new MoverGraph(terrain));
    this.version = terrain.edits.version;
    this.isFaithful = this.changes.areNone;
    this.table = table && new TableSolver(table, this.changes);
    this.landmarks = new Landmarks(baseline, count & ~1);
  }

  /** The preparation for a terrain as it is now. It is built only if the latest one would come out otherwise. */
  static of(terrain: Terrain): Preparation {
    const latest = latestOn(terrain);
    if (!latest.preparation?.isCurrent()) latest.preparation = new Preparation(terrain);
    return latest.preparation;
  }

  start(request: Request): Search | undefined {
    return this.table?.start(request);
  }

  sharpen(base: Heuristic, request: Request): Heuristic {
    const shortcuts = this.changes.update();
    const isOutdated = shortcuts === undefined || shortcuts.length > (this.table?.mostShortcuts ?? Infinity);
    return isOutdated ? base : this.landmarks.sharpen(base, request, shortcuts);
  }

  /** Whether the map is the one that was prepared: unedited, or back at a baseline that left nothing out. */
  isCurrent(): boolean {
    const { changes } = this;
    changes.update();
    return this.version === changes.now.version || (this.isFaithful && changes.areNone);
  }
}

/** The copy is never synced, so it stays as the map is now. */
function copyOf({ world, rules, prices }: Terrain): MoverGraph {
  return new MoverGraph(new Terrain(world, rules, prices));
}

/** A copy with only the walls, and the commonest cost everywhere else, if that is nearly what the map is. */
function evenCopyOf(terrain: Terrain): MoverGraph | undefined {
  const { geometry, costs } = terrain;
  if (!geometry.flat) return undefined;
  const ground = costs.commonest;
  let open = 0;
  let specials = 0;
  let shortcuts = terrain.links.size;
  const copy = copyOf(terrain);
  for (let cell = 0; cell < geometry.cellCount; cell++) {
    if (!terrain.isOpen(cell)) continue;
    open++;
    if (costs.at(cell) === ground && terrain.fencesAt(cell) === 0) continue;
    specials++;
    if (costs.at(cell) < ground) shortcuts += 8;
    copy.terrain.costs.set(cell, ground);
  }
  copy.terrain.fences = copy.terrain.linked = undefined;
  copy.terrain.links.clear();
  const mostSpecials = Math.min(MOST_SPECIALS_MET * Math.sqrt(open), open / 16);
  return specials <= mostSpecials && shortcuts <= MOST_SHORTCUTS ? copy : undefined;
}
