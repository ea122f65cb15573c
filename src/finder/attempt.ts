import { regionsOf } from '../graph/regions.js';
import type { Outcome } from '../search/a-star.js';
import type { Request, Run } from '../search/solver.js';
import type { Planner } from './planner.js';
import { LARGE_POCKET, Reach, SMALL_POCKET } from './reach.js';

/** After this many expansions, and then each time they have grown eightfold, it asks if the goal is cut off. */
const FIRST_DOUBT = 64;
const EXPANSIONS_A_POCKET_CELL = 16;

/**
 * One goal on its way to an outcome. It asks the solvers in turn, and gives up early on a goal that is cut off.
 * Each check waits until the search has done about as much work as the check will.
 */
export class Attempt {
  run: Run | undefined = undefined;
  readonly request: Request;
  private readonly planner: Planner;
  /** The version of the mover that the request sees. */
  private readonly version: number;
  private solver = 0;
  /** The expansions of runs that have been released. */
  private spent = 0;
  private nextDoubt: number;

  constructor(planner: Planner, request: Request, version: number) {
    this.planner = planner;
    this.request = request;
    this.version = version;
    // With no pockets to look for, the first doubt could learn nothing.
    this.nextDoubt = request.graph.followsRegions ? 8 * FIRST_DOUBT : FIRST_DOUBT;
  }

  get expanded(): number {
    return this.spent + (this.run?.expanded ?? 0);
  }

  /** Closes up to `work` nodes. Gives `'stale'` if a solver has to start, but the grid has changed. */
  advance(work: number): Outcome | 'stale' {
    const { planner, request } = this;
    const last = this.expanded + work;
    for (;;) {
      if (this.run === undefined) {
        if (planner.graph.version !== this.version) return 'stale';
        if (this.isCutOff(0, 0)) return 'exhausted';
        while (this.run === undefined)
          this.run = planner.solvers[this.solver++].start(request, planner.scratch);
      }
      const outcome = this.run.advance(Math.min(last, this.nextDoubt) - this.expanded);
      if (outcome === 'declined') {
        this.release();
        continue;
      }
      // The regions would have spared this search, and will spare the next.
      if (outcome === 'exhausted' && request.graph.followsRegions) regionsOf(request.graph.terrain).update();
      if (outcome !== 'running' || this.expanded < this.nextDoubt) return outcome;
      const pocket = Math.min(Math.max(this.expanded / EXPANSIONS_A_POCKET_CELL, SMALL_POCKET), LARGE_POCKET);
      if (this.isCutOff(this.expanded, pocket)) return 'exhausted';
      this.nextDoubt *= 8;
    }
  }

  /** Whether the goal is certainly out of reach, going by the regions if they cost at most `budget` to update. */
  isCutOff(budget: number, largestPocket: number): boolean {
    const { graph, start, goal } = this.request;
    const regions = regionsOf(graph.terrain);
    const mayUse = this.planner.graph.version === this.version && regions.upkeep <= budget;
    return new Reach(graph, start, mayUse ? regions.update() : undefined, largestPocket).excludes(
      goal,
      this.expanded,
    );
  }

  release(): void {
    this.spent = this.expanded;
    this.run?.release?.();
    this.run = undefined;
  }
}
