import type { Pathfinder } from '../finder/pathfinder.js';
import { LINK } from '../graph/graph.js';
import { refuse } from '../grid/checks.js';
import type { Goal } from '../pursuit/goal.js';
import { Pursuer } from '../pursuit/pursuer.js';
import type { PursuerState, Units } from '../pursuit/types.js';
import { NO_ROUTE, type Route } from './route.js';

// Where an agent stands in the current step.
/** It has begun a move. */
export const MOVED = 0;
/** It is finishing an earlier one. */
export const BUSY = 1;
/** It will not move, whoever asks. */
export const FIXED = 2;
/** It has no wish to move, but makes way. */
export const RESTING = 3;
/** It wants to move, and has not had its turn. */
export const READY = 4;
/** It is waiting for another to clear a cell. */
export const DECIDING = 5;
/** It had its turn and could not move. */
export const BLOCKED = 6;

/** Sums that are equal on paper may differ by this share. */
export const ROUNDING = 1e-9;
/** A step long before the first. */
export const NEVER = -1000;
/** Stands for the `shortest` route of one who has arrived with a group. It pushes no more, or two groups would never rest. */
export const GATHERED = -1;

/** One monster's state. All of it is saved, but for the first group, which each step works out afresh. */
export class Agent extends Pursuer {
  turn = FIXED;
  /** What it is making for: its goal, or the cells that stand in for one with no route. */
  way: Goal | undefined = undefined;
  /** The move that it is set on, if it retreats or walks off a wall. Otherwise -1. */
  bolt = -1;
  /** The monster that it is about to reach. */
  prey: Agent | undefined = undefined;
  /** If it is blocked: by whom, and about how many steps waiting would take. */
  blocker: Agent | undefined = undefined;
  delay = 0;

  readonly size: number;
  /** Its number on the board of its layer, which nothing may depend on. */
  slot = 0;
  speed = 1;
  /** The move under way: where it began, which way it goes, how long it takes at speed 1, and how much is done. */
  from = -1;
  direction = LINK;
  duration = 1;
  progress = 1;
  /** The part of a step that was left over from the move before. */
  spare = 0;

  route: Route = NO_ROUTE;
  /** Where the straight line that it keeps to begins. */
  origin = -1;

  /** For how many steps in a row it has been blocked, and at what count it next looks for a detour. */
  waited = 0;
  searchAt = 0;
  /** Its lowest cost at the start of a detour, and the detours since that was set. */
  lowest = Infinity;
  setbacks = 0;
  detouredAt = NEVER;
  /** The last steps in which it was blocked and was pushed, and the last for which it keeps out of the way. */
  blockedAt = NEVER;
  pushedAt = NEVER;
  pausedUntil = NEVER;

  /** Walkers go in order of the step in which they set out. */
  setOutAt = NEVER;
  /** The shortest that its route has been, or 0, and the steps that it has since spent getting no further. */
  shortest = 0;
  stalled = 0;
  /** The last step in which it took part in a joint search, or in acting one out. */
  jointAt = NEVER;

  /** Its last cell, a cell of some moves ago, the moves since then, and how often it has come back to either. */
  previous = -1;
  milestone = -1;
  lap = 0;
  returns = 0;

  readonly finder: Pathfinder;

  constructor(finder: Pathfinder, units: Units) {
    super(finder.graph, units);
    this.finder = finder;
    this.size = finder.graph.rules.size;
  }

  override forget(): void {
    super.forget();
    this.route = NO_ROUTE;
    this.origin = this.previous = this.milestone = -1;
    this.waited = this.searchAt = this.setbacks = this.shortest = this.stalled = this.lap = this.returns = 0;
    this.setOutAt = this.jointAt = NEVER;
    this.lowest = Infinity;
  }

  override leave(): void {
    super.leave();
    this.way = this.prey = this.blocker = undefined;
  }

  /** Appears on a cell, with no move under way. */
  placeAt(cell: number): void {
    this.cell = cell;
    this.progress = 1;
    this.forget();
    this.stay(FIXED, 'idle');
  }

  /** How long a move takes at speed 1. Penalties take no time, and nor does a wall that it is walking off. */
  durationOf(to: number, direction: number): number {
    const { graph } = this;
    if (direction === LINK) return graph.linkCost(this.cell, to);
    const time = graph.timeAt(to);
    return graph.lengthOf(direction) * (time < Infinity ? time : graph.cheapest);
  }

  /** The share of a move that it does in one step. */
  rateOf(duration: number): number {
    return Math.min(1, this.speed / duration);
  }

  begin(to: number, direction: number): void {
    const duration = this.speed === Infinity ? 0 : this.durationOf(to, direction);
    this.from = this.cell;
    this.cell = to;
    this.direction = direction;
    this.state = 'moving';
    this.turn = MOVED;
    this.waited = this.searchAt = 0;
    if (duration <= this.speed) return;
    this.duration = duration;
    this.progress = 0;
    this.proceed();
  }

  /** Spends a step on the move under way. */
  proceed(): void {
    const rate = this.rateOf(this.duration);
    const done = this.progress + rate * (1 + this.spare);
    this.spare = done > 1 ? Math.min(1, (done - 1) / rate) : 0;
    this.progress = done < 1 - ROUNDING ? done : 1;
  }

  /** Spends a step where it is. */
  stay(turn: number, state: PursuerState): void {
    this.from = this.cell;
    this.state = state;
    this.spare = 0;
    this.turn = turn;
    if (turn !== BLOCKED) this.waited = this.searchAt = 0;
  }

  /** Whether it spends this step on a slow move, and another would be quicker. */
  holdsUp(other: Agent): boolean {
    return (this.turn === BUSY || this.progress < 1) && this.speed < other.speed;
  }

  /** Notes that it sets off on a detour from so far off. */
  countDetour(cost: number, now: number): void {
    const isNews = cost < this.lowest || this.isFresh(now);
    this.setbacks = isNews ? 0 : this.setbacks + 1;
    this.lowest = isNews ? cost : this.lowest;
    this.detouredAt = now;
  }

  /** The detours in a row that have brought it no nearer to targets that stood still. */
  setbacksAt(now: number): number {
    return this.isFresh(now) ? 0 : this.setbacks;
  }

  private isFresh(now: number): boolean {
    return this.way!.stillFor < now - this.detouredAt;
  }

  /** Whether it would have reached a target at a cell. */
  isContentAt(cell: number): boolean {
    const { goal } = this;
    if (this.aim !== 'chase' || goal === undefined || this.isRemembering) return false;
    return goal.movesFrom(cell, this.stopAt) < Infinity;
  }
}

export function checkSpeed(speed: unknown, name: string): number {
  if (typeof speed === 'number' && speed > 0) return speed;
  return refuse(name, speed, "a number above 0 (to stop a monster, set its intent to 'hold')", 'number');
}
