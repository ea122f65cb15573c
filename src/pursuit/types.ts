import type { Cell } from '../grid/types.js';

/** Whom to chase, flee or engage: the nearest of a team or of several teams, one other of the crowd, or a place. */
export type Who<Other> = string | readonly string[] | Other | Cell;

/**
 * What a pursuer wants.
 *
 * - `'chase'` and `'flee'`: to reach the nearest of the step's targets, or to get away from them all.
 * - `'hold'`: to stay.
 * - A place: to walk on to it.
 * - `{ chase: who }` and `{ flee: who }`: as above. A place that is chased may be a wall.
 * - `{ patrol: places }`: to visit each in turn, for ever. One that cannot be reached is passed over.
 * - `{ wander: place, within }`: to stroll and pause, among spots that are at most so far from the place by route.
 * - `{ velocity: point }`: for a body only, to move by so much in a second, with no plan. It is for the player.
 */
export type IntentOf<Other> =
  | 'chase'
  | 'flee'
  | 'hold'
  | Cell
  | { chase: Who<Other> }
  | { flee: Who<Other> }
  | { patrol: readonly Cell[] }
  | { wander: Cell; within: number }
  | { velocity: Cell };

/**
 * How the last step went.
 *
 * - `'moving'`: it began a move, or is still making one.
 * - `'arrived'`: it is within `stopAt` of a target, at its destination, or as safe as fleeing can make it.
 * - `'waiting'`: it has a route, but others are in the way.
 * - `'idle'`: it is new, is holding, is stunned, or has noticed no target.
 * - `'unreachable'`: it has no route, and can get no nearer.
 */
export type PursuerState = 'moving' | 'arrived' | 'waiting' | 'idle' | 'unreachable';

/** What monsters and bodies alike are told when they are added, and may be told again at any time. */
export interface Wants<Other> {
  /** Default `'chase'`. A place is copied, so assign it again to move the destination. */
  intent: IntentOf<Other>;
  /** Drop the intent to chase whom it notices, and then go back to it. `true` is the step's targets. Default false. */
  engage: boolean | Who<Other>;
  /** On ground that costs 1: cells a step for a monster, and 1 by default; a distance a second for a body, and 4 cells. 0 stuns it. */
  speed: number;
  /** The name by which others chase or flee it. Default: none. */
  team: string | undefined;
  /** When chasing, stop this far from the target, on its floor. Legal moves for a monster, and 1 by default; a distance for a body, and two radii. */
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

/** What a member is doing, and why. */
export interface Inspection<Other> {
  /** The places that it means to pass, from where it is to its goal. `null` if it is going nowhere. */
  route: Cell[] | null;
  /** Whether it notices whom it chases or flees, or only remembers where they were. */
  noticed: 'sees' | 'remembers' | null;
  /** The member that it is waiting for. */
  blockedBy: Other | null;
  /** Its state, in plain English. The wording may change in any release. */
  reason: string;
}

/** How a crowd measures things. */
export interface Units {
  /** What its members are called in errors. */
  readonly noun: string;
  /** The side of a cell, in the units of `sight`. */
  readonly cellSize: number;
  /** How long a cell takes at the default speed, in the units of `memory`. */
  readonly cellTime: number;
  /** By how many steps the goal that is a large team may lag behind it. */
  readonly mostLag: number;
  /** A copy of a user's place, or an error that calls it `name`. */
  readPlace(place: Cell, name: string): Cell;
  /** The index of the cell at a place that has been read. */
  cellOf(place: Cell): number;
  /** Checks a `stopAt`, `keepAway` or `memory`. */
  readonly checkAmount: (value: unknown, name: string) => number;
  readonly checkSpeed: (value: unknown, name: string) => number;
}
