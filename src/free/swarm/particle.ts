import { leastOf } from '../../grid/arrays.js';
import type { Goal } from '../../pursuit/goal.js';
import { Handle } from '../../pursuit/handle.js';
import { Pursuer, pursuerOf } from '../../pursuit/pursuer.js';
import type { PursuerOptions } from '../../pursuit/types.js';
import { timeAt } from '../../pursuit/time.js';
import { clearEnd, clearPointIn, startingCell } from '../clear-point.js';
import type { Floor } from '../floor.js';
import type { FreeMover } from '../free-mover.js';
import { distanceBetween, lengthOf } from '../points.js';
import type { Space } from '../space.js';
import type { Point } from '../types.js';
import { BodyHandle } from './body.js';
import { type Group, speedIn } from './formation.js';
import { Plan } from './plan.js';
import type { SwarmUnits } from './targets.js';

/** In cells a second. */
export const DEFAULT_SPEED = 4;
/** In cells: from the middle of a wall to just outside its face. */
const TOUCHING_WALL = 0.51;

/**
 * The state behind a body, in the game's units. A field that begins as 0.5 tells the engine that it holds fractions,
 * which saves it from laying out every body again when the first one turns up.
 */
export class Particle extends Pursuer implements Point {
  declare readonly units: SwarmUnits;
  readonly mover: FreeMover;
  /** Of the floor that it is on. */
  floor: Floor;
  space: Space;
  readonly radius: number;
  x = 0.5;
  y = 0.5;
  z = 0;
  mass = 1;
  /** Those that it keeps pace with, if it was ordered with any. */
  group: Group | undefined = undefined;
  velocityX = 0.5;
  velocityY = 0.5;
  /** The velocity that is left of pushes. */
  knockX = 0.5;
  knockY = 0.5;
  /** The seconds that it has yet to spend on the link that it took. */
  pause = 0.5;
  readonly plan = new Plan();
  plannedFor: Goal | undefined = undefined;
  /** Where its target is now, if it knows which that is. For one that holds, it is its place. */
  targetX = 0.5;
  targetY = 0.5;
  targetZ = 0;

  /** From 0 to 1: how much of its pace it has lately lost. */
  heldUp = 0.5;
  /** In radii: how far it has lately walked in vain. */
  stall = 0.5;
  /** The same, but only at the end of its way, and counted on when it rests and gets up again. */
  circling = 0.5;
  /** The same, but only beside one that it could rest against. */
  leaning = 0.5;
  /** In seconds: how long it has been wedged or backing off, since it was alone or placed, or its goal changed. */
  struggle = 0.5;
  /** Its late moves, as a share of its pace. */
  driftX = 0.5;
  driftY = 0.5;
  /** From -1 to 1: how hard it turns aside to get round others. */
  veer = 0.5;
  /** 0 at its goal, and one more than that of the body that it rests against. `Infinity` while it walks. */
  rank = Infinity;
  /** Whether it goes nearer than it needs to, so that mates behind it can come in range. */
  movesUp = false;
  /** Whether any other was within reach in the last tick. */
  isTouched = false;

  /** The version of the map on which it was last seen to be clear of walls. */
  checkedAt = -1;
  /** What the map says of its cell: how far it can move with no look at the walls, and what divides its speed. */
  leeway = 0.5;
  slowness = 0.5;

  // What it means to do in this tick, which others read.
  /** The unit vector that it wants to go along, and how far. */
  headingX = 0.5;
  headingY = 0.5;
  pace = 0.5;
  /** How far it is from the end of its route, and how far out of range of its target. Either may be `Infinity`. */
  toEnd = 0.5;
  outOfRange = 0.5;
  /** Its velocity in the tick before. */
  lastX = 0.5;
  lastY = 0.5;
  /** The result of `slide`. */
  moveX = 0.5;
  moveY = 0.5;

  constructor(mover: FreeMover, units: SwarmUnits) {
    super(mover.finder, units);
    this.mover = mover;
    this.floor = mover.floorAt(0);
    this.space = mover.space;
    this.radius = mover.space.radius * mover.cellSize;
    this.speed = DEFAULT_SPEED * mover.cellSize;
    this.stopAt = 2 * mover.radius;
    this.stall = this.circling = this.leaning = 0;
    this.heldUp = this.driftX = this.driftY = this.veer = 0;
    this.halt();
  }

  /** How far it would go in a second on ground that costs 1. */
  get walkingSpeed(): number {
    if (this.aim === 'steer') return lengthOf(this.task.point!.x, this.task.point!.y);
    return this.group !== undefined && this.aim === 'walk' ? speedIn(this.group, this) : this.speed;
  }

  get isDone(): boolean {
    return this.rank < Infinity;
  }

  get isAtDestination(): boolean {
    return this.rank === 0 && this.state === 'arrived';
  }

  get post(): Point {
    return this.aim === 'hold'
      ? this.targetSpace.placeAt(this.targetX, this.targetY)
      : this.space.placeAt(this.x, this.y);
  }

  /** Routes are judged by cells, so one that has arrived may be in range of another than the nearest by route. */
  override get target(): Point | Handle | null {
    const target = super.target;
    if (!(target instanceof Handle) || this.state !== 'arrived' || !this.isChasing) return target;
    const gapTo = (handle: Handle): number => {
      const other = pursuerOf(handle) as Particle;
      const range = Math.max(this.stopAt, this.radius + other.radius);
      return other.isPresent && other.z === this.z ? distanceBetween(this, other) - range : Infinity;
    };
    return gapTo(target) <= 0 ? target : leastOf([target, ...this.goal!.owners], gapTo)[0];
  }

  get targetSpace(): Space {
    return this.mover.floorAt(this.targetZ).space;
  }

  /** Whether it is after something that it stops short of. Any other goal is a point to stand on. */
  get isChasing(): boolean {
    return this.aim === 'chase' && !this.isRemembering;
  }

  get isKnocked(): boolean {
    return this.knockX !== 0 || this.knockY !== 0;
  }

  /** Whether it is walking away from a target that is nearer than `keepAway`. */
  get isBackingOff(): boolean {
    return this.keepAway > 0 && this.pace > 0 && this.outOfRange < this.keepAway - this.stopAt;
  }

  newHandle(): BodyHandle {
    return new BodyHandle(this);
  }

  placeOf(placement: number): Point {
    return this.spaceOf(placement).fromPlacements(this.space.middleOf(placement));
  }

  /** A big body's is not the cell under the place, but the placement that stands round it. */
  placementFor(place: Point): number {
    const { space } = this.mover.floorAt(place.z);
    if (space.shift === 0) return space.cellNear(place);
    space.graph.sync();
    return clearEnd(space, space.toPlacements(place))?.cell ?? space.placementNear(place);
  }

  override placeBeside(place: Point, by: Point): Point {
    const end = this.mover.slide(place, by);
    return this.mover.raycast(end, place) ? place : end;
  }

  /** It can get no nearer to a wall than touching, so that will do if the wall's face is in range. */
  isInRangeAt(placement: number, place: Point): boolean {
    const { space, radius, stopAt } = this;
    const distanceTo = (point: Point): number =>
      distanceBetween(space.fromPlacements(clearPointIn(space, placement, space.toPlacements(point))), point);
    const cell = this.units.cellOf(place);
    const mayTouch = stopAt >= radius && this.graph.isWall(cell);
    return (
      distanceTo(place) <= stopAt ||
      (mayTouch && distanceTo(this.middleOfCell(cell)) < radius + TOUCHING_WALL * space.cellSize)
    );
  }

  override configure(options: PursuerOptions<Handle>): void {
    super.configure(options);
    if (options.intent !== undefined) this.group = undefined;
    // This decides where a plan ends.
    if (options.closest !== undefined) this.plan.dueIn = 0;
  }

  /** A game may give a new place in every frame, so one that is held up stays so. */
  override forget(): void {
    super.forget();
    if (this.rank < Infinity) this.stall = 0;
    this.placeAt(this);
  }

  halt(): void {
    this.knockX = this.knockY = this.velocityX = this.velocityY = this.pause = 0;
  }

  /** Sets its move to as much of one as walls allow, and says whether it meets any. */
  slide(byX: number, byY: number): boolean {
    this.moveX = byX;
    this.moveY = byY;
    if (Math.max(Math.abs(byX), Math.abs(byY)) < this.leeway || (byX === 0 && byY === 0)) return false;
    const { slider } = this.floor;
    const { cellSize } = this.mover;
    const { originX, originY } = this.graph.geometry;
    slider.slide(this.x / cellSize - originX, this.y / cellSize - originY, byX / cellSize, byY / cellSize);
    if (!slider.touched) return false;
    this.moveX = slider.movedX * cellSize;
    this.moveY = slider.movedY * cellSize;
    return true;
  }

  middleOfCell(cell: number): Point {
    const { x, y } = this.space.middleOf(cell);
    return this.spaceOf(cell).fromCells(x, y);
  }

  /** Jumps to a point, which is then its place if it holds. */
  placeAt(point: Point): void {
    this.targetX = point.x;
    this.targetY = point.y;
    this.targetZ = point.z ?? 0;
    this.jumpTo(point);
  }

  jumpTo({ x, y, z = 0 }: Point): void {
    this.x = x;
    this.y = y;
    this.z = z;
    this.floor = this.mover.floorAt(z);
    this.space = this.floor.space;
    this.plan.dueIn = 0;
    this.rank = Infinity;
    this.struggle = 0;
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

  protected override targetIn(cell: number): Point {
    const { targets } = this.units;
    const index = this.isRemembering ? -1 : targets.nearestIn(cell, this);
    return index < 0 ? this.middleOfCell(cell) : { ...targets.points[index] };
  }

  readCell(): void {
    this.leeway = this.floor.slider.leewayAt(this.cell) * this.space.cellSize;
    this.slowness = timeAt(this.graph, this.cell);
  }

  private spaceOf(cell: number): Space {
    return this.mover.floorAt(this.graph.geometry.zOf(cell)).space;
  }
}
