import type { Pathfinder } from '../finder/pathfinder.js';
import { LINK } from '../graph/graph.js';
import { SIDES } from '../grid/geometry.js';
import type { Cell } from '../grid/types.js';
import { type Goal, roomOver } from '../pursuit/goal.js';
import { Pursuer } from '../pursuit/pursuer.js';
import { Ruler } from '../pursuit/ruler.js';
import type { PursuerState, Units } from '../pursuit/types.js';
import { timeAt } from '../pursuit/time.js';
import type { Board } from './board.js';
import { ChaseMonster } from './monster.js';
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
/** One on an errand gives it up when it has been blocked for as long as so many moves would take. */
const LONGEST_WAIT = 16;
/** A step long before the first. */
export const NEVER = -1000;

/** One monster's state. All of it is saved, but for the first group, which each step works out afresh. */
export class Agent extends Pursuer {
  turn = FIXED;
  /** What it is making for: its goal, or the cells that stand in for one with no route. */
  way: Goal | undefined = undefined;
  /** The cell that it is set on, if it retreats, flees, follows or walks off a wall. Otherwise -1. */
  forcedMove = -1;
  /** If it goes down a field: the steps that waste nothing, and the others that gain enough, as masks of directions. */
  bestSteps = 0;
  sideSteps = 0;
  /** If it is blocked: by whom, and about how many steps waiting would take. */
  blocker: Agent | undefined = undefined;
  delay = 0;
  /** Whether it is a walker that has come up against its group. */
  isGathering = false;
  /** The last step in which it was asked to make way, or may not be. It is asked once, which bounds the work of a step. */
  askedAt = NEVER;
  /** The last step in which another went out of its way for it. */
  displacedAt = NEVER;

  readonly size: number;
  /** How many cells it covers. Round a narrow wrap that is fewer than its size squared. */
  readonly parts: number;
  private readonly width: number;
  /** The board of its layer, and its number there, which nothing may depend on. */
  board: Board = undefined!;
  slot = 0;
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
  blockedAt = NEVER;
  /** How many of its latest moves it made for the sake of another. */
  movesAside = 0;
  /** The cell that another has backed out of for it, and the last step for which that is all it may do. */
  drawnTo = -1;
  drawnUntil = NEVER;

  /** Those with routes go in order of the step in which they set out. */
  setOutAt = NEVER;
  /** See `patience.ts`. */
  nearest = Infinity;
  setbacks = 0;
  setbackAt = NEVER;
  surroundings = 0;

  /** Its last cell, a cell of some moves ago, the moves since then, and how often it has come back to either. */
  previous = -1;
  milestone = -1;
  lap = 0;
  returns = 0;

  constructor(finder: Pathfinder, units: Units) {
    super(finder, units);
    const { rules, geometry } = finder.graph;
    this.size = rules.size;
    this.width = Math.min(rules.size, geometry.width);
    this.parts = this.width * Math.min(rules.size, geometry.height);
  }

  get isMoving(): boolean {
    return this.turn <= BUSY;
  }

  /** The moves from its goal at which it has arrived. */
  get range(): number {
    return this.goal?.isExact ? 0 : this.stopAt;
  }

  get isAtDestination(): boolean {
    return this.aim === 'walk' && this.goal!.cells.includes(this.cell);
  }

  get isDone(): boolean {
    const { state, waited, speed } = this;
    const isStuck = state === 'unreachable' || waited * Math.min(1, speed) >= LONGEST_WAIT;
    return this.isAtDestination || state === 'arrived' || isStuck;
  }

  get post(): Cell {
    return this.placeOf(this.cell);
  }

  newHandle(): ChaseMonster {
    return new ChaseMonster(this);
  }

  placeOf(placement: number): Cell {
    return this.graph.geometry.cellAt(placement);
  }

  placementFor(place: Cell): number {
    return this.units.cellOf(place);
  }

  /** A big one that does not fit with its corner there need only cover it. */
  override endsFor(destination: number): number[] {
    const ends = this.graph.isOpen(destination) ? [] : roomOver(this.graph, destination);
    return ends.length > 0 ? ends : [destination];
  }

  isInRangeAt(placement: number, place: Cell): boolean {
    const moves = new Ruler(this.graph).moves(placement, this.placementFor(place));
    return moves >= this.keepAway && moves <= this.stopAt;
  }

  override forget(): void {
    super.forget();
    this.route = NO_ROUTE;
    this.origin = this.drawnTo = this.previous = this.milestone = -1;
    this.waited = this.searchAt = this.setbacks = this.lap = this.returns = 0;
    this.setOutAt = NEVER;
    this.nearest = Infinity;
  }

  override leave(): void {
    super.leave();
    this.way = this.blocker = undefined;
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
    const time = timeAt(graph, to);
    return graph.lengthOf(direction) * (time < Infinity ? time : graph.cheapest);
  }

  /** The share of a move that it does in one step. */
  rateOf(duration: number): number {
    return Math.min(1, this.speed / duration);
  }

  begin(to: number, direction: number): void {
    const { graph } = this;
    // No step takes longer than it costs, and its cost is quicker to read.
    const isQuick =
      direction !== LINK && graph.lengthOf(direction) * graph.terrain.costs.at(to) <= this.speed;
    const duration = isQuick ? 0 : this.durationOf(to, direction);
    this.from = this.cell;
    this.cell = to;
    this.direction = direction;
    this.state = 'moving';
    this.turn = MOVED;
    this.waited = this.searchAt = this.surroundings = 0;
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
    // One that is stunned stops even in the middle of a move.
    if (this.progress === 1) this.from = this.cell;
    this.state = state;
    this.spare = 0;
    this.turn = turn;
    if (turn !== BLOCKED) this.waited = this.searchAt = 0;
  }

  /** Whether it spends this step on a slow move, and another would be quicker. */
  holdsUp(other: Agent): boolean {
    return (this.turn === BUSY || this.progress < 1) && this.speed < other.speed;
  }

  /** One of the cells that it would cover at a placement: -1 if that is off the grid. */
  partAt(cell: number, part: number): number {
    if (part === 0) return cell;
    const { geometry } = this.graph;
    return geometry.indexAt(
      geometry.xOf(cell) + (part % this.width),
      geometry.yOf(cell) + Math.floor(part / this.width),
      geometry.zOf(cell),
    );
  }

  bodyAt(cell: number): number[] {
    const cells = [cell];
    for (let part = 1; part < this.parts; part++) cells.push(this.partAt(cell, part));
    return cells;
  }

  /** By how many cells it and another, placed so, would have to part. It is 0 if they would share none. */
  overlap(cell: number, other: Agent, otherCell: number): number {
    const { geometry } = this.graph;
    if (!geometry.sharesFloor(cell, otherCell)) return 0;
    const shift = (this.size - other.size) / 2;
    const across = geometry.gapU(geometry.xOf(cell) - geometry.xOf(otherCell) + shift);
    const down = geometry.gapV(geometry.yOf(cell) - geometry.yOf(otherCell) + shift);
    return Math.max(0, other.size + shift - Math.max(across, down));
  }

  /** Whether a move is drawn on a slant, as a link may be too. */
  isDiagonal(from: number, to: number, direction: number): boolean {
    const { geometry } = this.graph;
    if (direction < 4 || geometry.sides !== SIDES || !geometry.sharesFloor(from, to)) return false;
    return (
      direction !== LINK ||
      (geometry.xOf(from) !== geometry.xOf(to) && geometry.yOf(from) !== geometry.yOf(to))
    );
  }

  /** Whether another wants the same, whatever its kind. One that has noticed nothing does not. */
  isMateOf({ aim, task, destination, goal }: Agent): boolean {
    return (
      this.aim === aim &&
      this.task.whom === task.whom &&
      this.destination === destination &&
      goal !== undefined
    );
  }

  /** Whether it would have reached a target at a cell. */
  isContentAt(cell: number): boolean {
    const { goal } = this;
    if (this.aim !== 'chase' || goal === undefined || this.isRemembering) return false;
    return goal.movesFrom(cell, this.range) < Infinity;
  }
}
