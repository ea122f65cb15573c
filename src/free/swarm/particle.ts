import type { Goal } from '../../pursuit/goal.js';
import { Handle } from '../../pursuit/handle.js';
import { Pursuer } from '../../pursuit/pursuer.js';
import type { PursuerOptions } from '../../pursuit/types.js';
import { startingCell } from '../clear-point.js';
import type { FreeMover } from '../free-mover.js';
import type { Space } from '../space.js';
import type { Point } from '../types.js';
import type { SwarmUnits } from './targets.js';

/** In cells a second. */
const DEFAULT_SPEED = 4;

/** What lies at the end of the straight line that a body is walking. */
export const LEGS = ['bend', 'link', 'target', 'closest', 'refuge'] as const;
export type Leg = (typeof LEGS)[number];

/**
 * The state behind a body, in the game's units. A field that begins as 0.5 tells the engine that it holds fractions,
 * which saves it from laying out every body again when the first one turns up.
 */
export class Particle extends Pursuer implements Point {
  readonly mover: FreeMover;
  readonly space: Space;
  readonly radius: number;
  x = 0.5;
  y = 0.5;
  speed: number;
  mass = 1;
  velocityX = 0.5;
  velocityY = 0.5;
  /** The velocity that is left of pushes. */
  knockX = 0.5;
  knockY = 0.5;
  /** The seconds that it has yet to spend on the link that it took. */
  pause = 0.5;

  // Its plan: see `Navigator`.
  plannedFor: Goal | undefined = undefined;
  leg: Leg = 'bend';
  wayX = 0.5;
  wayY = 0.5;
  /** The length of the route after the waypoint: `Infinity` if it is not known. */
  beyond = Infinity;
  /** The unit vector on which the route goes on from the waypoint, and the way that it turns: 1 is from x towards y. */
  onwardX = 0.5;
  onwardY = 0.5;
  turn = 0;
  /** Which target it is after, or -1 if that is not known, and where that was when it planned. */
  mark = -1;
  markX = 0.5;
  markY = 0.5;
  /** Whether its way ends short of the target. */
  isCutOff = false;
  /** Seconds until it plans again. */
  planIn = 0.5;

  // How it fares among others: see `steering.ts`.
  /** From 0 to 1: how much of its pace others have lately cost it. */
  frustration = 0.5;
  /** From 0 to 1: how hard it turns aside to get round them, and to which side. */
  swerve = 0.5;
  side = 1;
  /** In radii: how far it could have walked since it last gained ground, and how much it has gained since. */
  stalled = 0.5;
  gain = 0.5;
  /** In radii: how much further it goes straight at its target before it may rest. */
  trying = 0.5;
  /** The `support` that it had when it came to rest: 0 if it is not resting. */
  lean = 0.5;
  /** Whether it is where it wants to be, or resting. */
  isSettled = false;
  /** Whether any other was within reach in the last tick. */
  isTouched = false;

  /** The version of the map on which it was last seen to be clear of walls. */
  checkedAt = -1;
  /** What the map says of its cell: how far it can move with no look at the walls, and what divides its speed. */
  leeway = 0.5;
  slowness = 0.5;

  // The rest is worked out afresh in each tick.
  /** Where it began the tick. */
  fromX = 0.5;
  fromY = 0.5;
  /** Where its target is now: `NaN` if it does not know which that is. */
  targetX = 0.5;
  targetY = 0.5;
  /** What it has in common with others who are on the last line to the same target. */
  focus: object | undefined = undefined;
  /** The point that it makes for, and the distance to that. */
  aimX = 0.5;
  aimY = 0.5;
  toAim = 0.5;
  /** The unit vector that it wants to go along, how far it still has to, and how far it tries to in this tick. */
  headingX = 0.5;
  headingY = 0.5;
  room = 0.5;
  pace = 0.5;
  /** How near to its target it may be shoved. */
  ring = 0.5;
  /** Its move in this tick, and the longest that others may make it. */
  moveX = 0.5;
  moveY = 0.5;
  longest = 0.5;
  /** How squarely it stands against those that have settled before it. */
  support = 0.5;
  /** Whether another is in its way, whether that is one to go round, and how far such lie to its side 1. */
  isBlocked = false;
  isObstructed = false;
  imbalance = 0.5;
  /** Whether it is to go round a huddle. */
  isOutside = false;
  metWall = false;
  /** The placement to which it is ready to take a link, or -1. */
  hop = -1;
  threat: Goal | undefined = undefined;

  constructor(mover: FreeMover, units: SwarmUnits) {
    super(mover.space.graph, units);
    this.mover = mover;
    this.space = mover.space;
    this.radius = mover.space.radius * mover.cellSize;
    this.speed = DEFAULT_SPEED * mover.cellSize;
    this.stopAt = 2 * mover.radius;
    this.onwardX = this.onwardY = this.planIn = this.frustration = this.swerve = this.trying = 0;
    this.halt();
    this.wake();
  }

  override get target(): Point | Handle | null {
    const target = super.target;
    if (target === null || target instanceof Handle || this.aim === 'walk') return target;
    const cell = this.graph.geometry.indexOf(target, 'target');
    const { targets } = this.units as SwarmUnits;
    const mark = this.isRemembering ? -1 : targets.nearestIn(cell, this);
    const { x, y } = mark < 0 ? this.middleOfCell(cell) : targets.points[mark];
    return { x, y };
  }

  override configure(options: PursuerOptions<Handle>): void {
    super.configure(options);
    // These decide where a plan ends.
    if (options.closest !== undefined) this.planIn = 0;
  }

  override forget(): void {
    super.forget();
    this.wake();
    this.plannedFor = undefined;
    this.planIn = 0;
  }

  override leave(): void {
    super.leave();
    this.focus = this.threat = undefined;
  }

  halt(): void {
    this.knockX = this.knockY = this.velocityX = this.velocityY = this.pause = 0;
  }

  wake(): void {
    this.lean = this.stalled = this.gain = 0;
    this.isSettled = false;
  }

  beginTick(): void {
    this.fromX = this.aimX = this.x;
    this.fromY = this.aimY = this.y;
    this.toAim = this.headingX = this.headingY = this.room = this.pace = this.ring = 0;
    this.support = this.imbalance = 0;
    this.isBlocked = this.isObstructed = this.isOutside = this.metWall = false;
    this.focus = undefined;
    this.hop = -1;
  }

  /** Sets its move to as much of one as walls allow, and says whether it meets any. */
  slide(byX: number, byY: number): boolean {
    this.moveX = byX;
    this.moveY = byY;
    if (Math.max(Math.abs(byX), Math.abs(byY)) < this.leeway || (byX === 0 && byY === 0)) return false;
    const { slider, cellSize } = this.mover;
    const { originX, originY } = this.graph.geometry;
    slider.slide(this.x / cellSize - originX, this.y / cellSize - originY, byX / cellSize, byY / cellSize);
    if (!slider.touched) return false;
    this.moveX = slider.movedX * cellSize;
    this.moveY = slider.movedY * cellSize;
    return (this.metWall = true);
  }

  middleOfCell(cell: number): Point {
    const { x, y } = this.space.middleOf(cell);
    return this.space.fromCells(x, y);
  }

  /** Jumps to a point, which it is then to plan from. */
  placeAt({ x, y }: Point): void {
    this.x = x;
    this.y = y;
    this.planIn = 0;
    this.wake();
    this.locate();
  }

  /** Brings `cell` up to date. A big circle may stand where its square does not fit, and then takes the nearest. */
  locate(): void {
    const { space } = this;
    const { cellSize, shift } = space;
    const { originX, originY } = space.graph.geometry;
    const x = this.x / cellSize - originX - shift;
    const y = this.y / cellSize - originY - shift;
    const cell = shift > 0 ? startingCell(space, x, y) : space.indexNear(x, y);
    if (cell === this.cell) return;
    this.cell = cell;
    this.readCell();
  }

  readCell(): void {
    this.leeway = this.mover.slider.leewayAt(this.cell) * this.space.cellSize;
    this.slowness = this.graph.timeAt(this.cell);
  }
}
