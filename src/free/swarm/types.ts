import type { IntentOf, PursuerOptions, PursuerState, Wants } from '../../pursuit/types.js';
import type { FreeMover } from '../free-mover.js';
import type { Point } from '../types.js';

/** What a body wants. A place is a point, and it walks right on to it. */
export type BodyIntent = IntentOf<Body>;

/** How a body's last step went. The states are those of a monster. */
export type BodyState = PursuerState;

/**
 * Options of `Swarm.add`. `stopAt`, `keepAway` and `sight` are distances, and `memory` is in seconds. `stopAt` runs
 * from the centre to the target, and is two radii by default.
 */
export interface BodyOptions extends PursuerOptions<Body> {
  /** Another kind of body, on the same grid and with the same `cellSize`. Default: the swarm's own. */
  mover?: FreeMover | undefined;
  /** A heavier body is shoved less by others. At `Infinity` none shoves it or squeezes past it. Default 1. */
  mass?: number | undefined;
}

/** One member of a swarm: a circle. It is a point too, so it can be passed wherever one is wanted. */
export interface Body extends Wants<Body> {
  /** A number that no other body of its swarm has had. */
  readonly id: number;
  /** Its centre. Move it with `swarm.place`. */
  readonly x: number;
  /** Its centre. Move it with `swarm.place`. */
  readonly y: number;
  /** Its floor, on a stacked grid. */
  readonly z?: number;
  /** Its kind of body. */
  readonly mover: FreeMover;
  /** Its mover's radius. */
  readonly radius: number;
  /** How it moved at the end of the last step, in units a second. Each read gives a new object. */
  readonly velocity: Point;
  /** How its last step went. */
  readonly state: BodyState;
  /** The point or the body that it is after, or `null`. */
  readonly target: Point | Body | null;
  /** Only bodies of one layer are in each other's way. */
  readonly layer: string;
  /** How little others shove it. */
  mass: number;
}

/** Options of `Swarm.nearest`. */
export interface NearestOptions {
  /** Only a body of this team, or of one of these. */
  team?: string | readonly string[] | undefined;
  /** Only one whose centre is at most so far away. Default `Infinity`. */
  within?: number | undefined;
}
