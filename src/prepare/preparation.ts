import { MoverGraph } from '../graph/mover-graph.js';
import type { Heuristic } from '../search/a-star.js';
import type { Bounds, Request, Run, Solver } from '../search/solver.js';
import { KnownRoute } from '../search/straight-line.js';
import { Landmarks } from './landmarks.js';
import { RouteTable } from './route-table.js';

const MOST_LANDMARKS = 26;
/** Beside a route table, landmarks serve only the questions that it cannot answer. */
const FEW_LANDMARKS = 10;
/** On a vast map, fewer landmarks keep `prepare` to seconds. */
const MOST_LANDMARK_CELLS = 2 ** 25;
/** What the route table and the landmarks share. A landmark takes 4. */
const BYTES_A_CELL = 115;

/** What `prepare` has built for one mover: a route table where one fits, and landmarks in the memory left. */
export class Preparation implements Solver, Bounds {
  table: RouteTable | undefined = undefined;
  private landmarks: Landmarks | undefined = undefined;
  private readonly mover: MoverGraph;
  private version = -1;

  constructor(mover: MoverGraph) {
    this.mover = mover;
  }

  /** Builds again whatever edits have changed. The mover must be in step. */
  refresh(): void {
    const { mover } = this;
    if (this.version === mover.version) return;
    const { cellCount } = mover.geometry;
    // Let go of the old tables before making new ones.
    this.landmarks = undefined;
    if (!this.table?.current) this.table = undefined;
    this.table ??= RouteTable.build(mover);
    const spareBytes = BYTES_A_CELL - (this.table?.bytes ?? 0) / cellCount;
    const affordable = Math.max(4, MOST_LANDMARK_CELLS / cellCount);
    const count = Math.min(this.table ? FEW_LANDMARKS : MOST_LANDMARKS, spareBytes / 4, affordable);
    this.landmarks = new Landmarks(new MoverGraph(mover.terrain), Math.floor(count));
    this.version = mover.version;
  }

  start({ graph, start, goal, turnCost, maxCost }: Request): Run | undefined {
    if (goal.only < 0 || turnCost > 0 || graph.stepPenalties.length > 0) return undefined;
    const route = this.table?.find(graph, start, goal.only);
    return route === undefined || route.cost > maxCost ? undefined : new KnownRoute(route, 0);
  }

  sharpen(base: Heuristic, { start, goal }: Request): Heuristic {
    return this.version === this.mover.version ? this.landmarks!.sharpen(base, start, goal) : base;
  }
}
