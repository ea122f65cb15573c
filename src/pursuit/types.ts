import type { Cell } from '../grid/types.js';

/**
 * What a pursuer wants: to reach the nearest of the step's targets, to get away from them all, to stay, to go to
 * a place, or to chase or flee others of its crowd: the nearest of a team, or one of them.
 */
export type IntentOf<Other> =
  'chase' | 'flee' | 'hold' | Cell | { chase: string | Other } | { flee: string | Other };

/**
 * How the last step went.
 *
 * - `'moving'`: it began a move, or is still making one.
 * - `'arrived'`: it is within `stopAt` of a target, at its destination, or as safe as fleeing can make it.
 * - `'waiting'`: it has a route, but others are in the way.
 * - `'idle'`: it is new, is holding, or has noticed no target.
 * - `'unreachable'`: it has no route, and can get no nearer.
 */
export type PursuerState = 'moving' | 'arrived' | 'waiting' | 'idle' | 'unreachable';

/** What monsters and bodies alike are told when they are added, and may be told again at any time. */
export interface Wants<Other> {
  /** Default `'chase'`. A place is copied, so assign it again to move the destination. */
  intent: IntentOf<Other>;
  /** The name by which others chase or flee it. Default: none. */
  team: string | undefined;
  /** When chasing, stop this far from the target. Legal moves for a monster, and 1 by default; a distance for a body, and two radii. */
  stopAt: number;
  /** Back off from a target that is nearer than this. Default 0, and at most `stopAt`. */
  keepAway: number;
  /** Notice only a target within this path cost or, with no route, this distance. Default `Infinity`. */
  sight: number;
  /** Notice a target, and arrive at it, only with a line of sight. One that has never seen it stays idle. Default false. */
  needsSight: boolean;
  /** For how long it heads to where it last noticed a target: steps for a monster, seconds for a body. Default 0. */
  memory: number;
  /** With no route, go as near as possible. Default true. */
  closest: boolean;
}

/** The options that monsters and bodies share. */
export type PursuerOptions<Other> = { [Name in keyof Wants<Other>]?: Wants<Other>[Name] | undefined } & {
  /** Only those of one layer block each other. Default `'ground'`. */
  layer?: string | undefined;
};

/** How a crowd measures things. */
export interface Units {
  /** What its members are called in errors. */
  readonly noun: string;
  /** The side of a cell, in the units of `sight`. */
  readonly cellSize: number;
  /** A copy of a user's place, or an error that calls it `name`. */
  readPlace(place: Cell, name: string): Cell;
  /** The index of the cell at a place that has been read. */
  cellOf(place: Cell): number;
  /** Checks a `stopAt`, `keepAway` or `memory`. */
  readonly checkAmount: (value: unknown, name: string) => number;
}
