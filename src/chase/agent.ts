import { AT_SOURCE, type Wave } from '../moves/wave.js';
import { MAX_CELLS } from '../grid/checks.js';
import type { Moves } from '../moves/moves.js';
import { ChaseMonster } from './monster.js';
import type { Quarry } from './quarry.js';
import { Route } from './route.js';
import type { MonsterState } from './types.js';

// Where an agent stands in the current step.
/** It has moved, or is still finishing a move. */
export const MOVING = 0;
/** It will not move, whoever asks. */
export const FIXED = 1;
/** It is on its destination, but makes way when pushed. */
export const HOME = 2;
/** It wants to move, and has not had its turn. */
export const READY = 3;
/** It is waiting for another to clear a cell. */
export const DECIDING = 4;
/** It had its turn and could not move. */
export const BLOCKED = 5;

/** Sums that are equal on paper may differ by this much of themselves. */
export const ROUNDING = 1e-9;
/** A walker that has got no further in this many steps takes it that there is no way past, and stops pushing. */
export const STEPS_OF_PUSHING = 512;
const MOST_TRIES = 16;
const NEVER = -1000;
/** Shared by all who have no route, and never written to. */
const NO_ROUTE = /* @__PURE__ */ new Route();

export type Aim = 'chase' | 'flee' | 'hold' | 'walk';

/** Everything that a chase knows about one monster. What every step reads comes first, to share cache lines. */
export class Agent {
  readonly monster = new ChaseMonster(this);
  /** Its place on the board, above 0 while it is in a chase. */
  id = 0;
  cell = -1;
  /** Where the move under way began. */
  from = -1;
  aim: Aim = 'chase';
  turn = FIXED;
  isBusy = false;
  /** The directions of the move under way, as a mask. */
  heading = 0;
  speed = 1;
  // These five are set by the constructor, and given a value here only to hold their place.
  readonly quarry: Quarry = undefined!;
  readonly moves: Moves = undefined!;
  readonly size: number = 1;
  readonly stopAt: number = 1;
  readonly seesAll: boolean = true;
  /** What it walks down, unless it has a route. */
  wave: Wave | undefined = undefined;
  /** For reading. `ownRoute` gives one to write to. */
  route = NO_ROUTE;
  /** How many steps in a row it has been blocked. */
  waited = 0;
  /** Whether it was too far off, when last seen, for a wave to be worth spreading to it alone. */
  isFar = false;
  /** For `noticePacing`: its last cell, a cell of some moves ago, and the moves since it came back to either. */
  previous = -1;
  milestone = -1;
  moveCount = 0;

  readonly sight: number;
  destination = -1;
  /** The last steps in which it came back to a cell, was blocked, was pushed, and was finishing a move. */
  returnedAt = NEVER;
  blockedAt = NEVER;
  pushedAt = NEVER;
  busyAt = NEVER;
  /** It is known to have no route in this `era` of its quarry or, for a walker, this version of the map. */
  cutOffIn = -1;
  /** Whether it is in the queue of walkers. */
  isQueued = false;
  /** The shortest that its route has been, and the steps that it has since spent getting no further. */
  closest = MAX_CELLS;
  stalled = 0;
  /** Whether it is acting out the way from a standoff; the step, and the board's version, of its last search for one. */
  isScripted = false;
  untangledAt = NEVER;
  untangledIn = -1;
  /** For `mayTry`: its tries since its lowest cost so far, that cost, and the version of its quarry. */
  private tries = 0;
  private lowest = Infinity;
  private triedIn = -1;
  /** A slower monster that it has made way for, and must not run back in front of. */
  yieldsTo: Agent | undefined = undefined;
  /** The longest search for a way round that has failed, and the version of the board in which it did. */
  failedLength = 0;
  failedIn = -1;
  /** The cost of the move under way, the share of it that is done, and the part of a step left over before it. */
  private price = 1;
  private done = 1;
  private spare = 0;

  constructor(quarry: Quarry, stopAt: number, sight: number) {
    this.quarry = quarry;
    this.moves = quarry.moves;
    this.size = quarry.moves.rules.size;
    this.stopAt = Math.min(stopAt, MAX_CELLS) | 0;
    this.seesAll = sight === Infinity;
    this.sight = sight * (1 + ROUNDING) + AT_SOURCE;
  }

  /** Whether it is going to stay where it is, as far as anyone can tell. */
  get isFixture(): boolean {
    return this.turn === FIXED && !this.isScripted;
  }

  aimAt(aim: Aim, destination: number): void {
    if (aim === this.aim && destination === this.destination) return;
    this.aim = aim;
    this.destination = destination;
    this.forget();
  }

  /** Appears on a cell, with no move under way. */
  placeAt(cell: number): void {
    this.show(cell);
    this.forget();
    this.heading = 0;
    this.isBusy = false;
    this.monster.progress = 1;
    this.stay(FIXED, 'idle');
  }

  /** Begins a step in a direction, or a move by link if that is -1. */
  begin(cell: number, direction: number, heading: number): void {
    const { monster, moves } = this;
    const price =
      direction < 0
        ? moves.links.costBetween(this.cell, cell)
        : moves.lengthOf(direction) * moves.costAt(cell);
    this.from = this.cell;
    monster.state = 'moving';
    this.show(cell);
    this.heading = heading;
    this.turn = MOVING;
    this.waited = 0;
    this.moveCount++;
    if (price <= this.speed) return;
    this.price = price;
    this.done = 0;
    this.proceed();
  }

  /** Spends a step on the move under way. */
  proceed(): void {
    const rate = Math.min(1, this.speed / this.price);
    const done = this.done + rate * (1 + this.spare);
    this.isBusy = done < 1 - ROUNDING;
    this.spare = done > 1 ? (done - 1) / rate : 0;
    this.done = this.monster.progress = this.isBusy ? done : 1;
  }

  /** Spends a step where it is. */
  stay(turn: number, state: MonsterState): void {
    this.from = this.cell;
    this.monster.state = state;
    this.spare = 0;
    this.turn = turn;
    if (turn !== BLOCKED) this.waited = 0;
  }

  /**
   * Counts a detour or a shove by one that chases or flees, and says whether it may go ahead. It may not once many
   * have brought it no nearer, until the targets or the map change. So every crowd comes to rest.
   */
  mayTry(): boolean {
    const { wave, quarry, cell } = this;
    const cost = (wave ?? quarry.wave).costs[cell];
    if (this.triedIn !== quarry.version || cost < this.lowest) {
      this.triedIn = quarry.version;
      this.lowest = cost;
      this.tries = 0;
    }
    return this.tries++ < MOST_TRIES;
  }

  ownRoute(): Route {
    if (this.route !== NO_ROUTE) return this.route;
    this.route = this.quarry.spareRoute ?? new Route();
    this.quarry.spareRoute = this.route.nextSpare;
    return this.route;
  }

  dropRoute(): void {
    const { route, quarry } = this;
    if (route === NO_ROUTE) return;
    route.clear();
    route.nextSpare = quarry.spareRoute;
    quarry.spareRoute = route;
    this.route = NO_ROUTE;
  }

  private forget(): void {
    this.dropRoute();
    this.wave = this.yieldsTo = undefined;
    this.previous = this.milestone = this.cutOffIn = this.triedIn = this.failedIn = -1;
    this.waited = this.stalled = 0;
    this.closest = MAX_CELLS;
    this.isScripted = false;
  }

  private show(cell: number): void {
    const { geometry } = this.moves;
    const y = geometry.yOf(cell);
    this.cell = cell;
    this.monster.x = cell - y * geometry.width + geometry.originX;
    this.monster.y = y + geometry.originY;
  }
}
