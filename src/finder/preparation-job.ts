import { perTerrain, type Terrain } from '../graph/terrain.js';
import { checkOptions, refuse } from '../grid/checks.js';
import { type Preparation, prepare } from '../prepare/preparation.js';
import type { Work } from '../prepare/work.js';
import type { PrepareOptions } from './types.js';

const latestOn = perTerrain((): { job?: PreparationJob } => ({}));

export function readEffort(options: PrepareOptions, owner: string): number {
  checkOptions(options, ['effort'], owner);
  const { effort = 1 } = options;
  if (Number.isFinite(effort) && effort > 0) return effort;
  return refuse('effort', effort, 'a finite number above 0, such as 1 or 10', 'number');
}

/** The job for a terrain as it is now. A mover keeps its `own`, or shares the latest of an equal mover, while that stands. */
export function jobFor(terrain: Terrain, effort: number, own?: PreparationJob): PreparationJob {
  if (own?.standsFor(terrain, effort)) return own;
  const latest = latestOn(terrain);
  if (!latest.job?.standsFor(terrain, effort)) latest.job = new PreparationJob(terrain, effort);
  return latest.job;
}

/** A preparation under way. It measures the map as it was at the start, so neither edits nor slices change its result. */
export class PreparationJob {
  private readonly terrain: Terrain;
  private readonly editCount: number;
  private readonly effort: number;
  /** Dropped at the end, since even a finished generator holds on to its memory. */
  private steps: Work<Preparation> | undefined;
  /** The work that may still be done. What one slice overshoots, the next pays back. */
  private credit = 0;
  private result: Preparation | undefined = undefined;

  constructor(terrain: Terrain, effort: number) {
    this.terrain = terrain;
    this.editCount = terrain.editCount;
    this.effort = effort;
    this.steps = prepare(terrain.snapshot(), terrain, effort);
  }

  /** Gives the preparation once there is one. */
  advance(work: number): Preparation | undefined {
    // The game's cost function may throw, and must not do so inside the generator, which would end it.
    this.terrain.sync();
    this.credit += work;
    while (this.steps && this.credit > 0) {
      const { done, value } = this.steps.next();
      // A generator that has thrown, as for want of memory, ends with no result.
      if (value === undefined) throw new Error('Preparing has failed. Pass a lower effort.');
      if (done) {
        this.result = value;
        this.steps = undefined;
      } else this.credit -= value;
    }
    return this.result;
  }

  /** Whether a new job would come out the same. */
  standsFor(terrain: Terrain, effort: number): boolean {
    if (terrain !== this.terrain || effort !== this.effort) return false;
    return this.editCount === terrain.editCount || this.result?.isCurrent() === true;
  }
}
