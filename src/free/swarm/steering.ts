// What one body does in a tick. Distances that tune it are in radii, so that it looks alike at any size and speed.
import { clamp, lengthOf } from '../points.js';
import { SKIN } from '../space.js';
import { type Navigator, quarryOf } from './navigator.js';
import type { Particle } from './particle.js';

/** Knockback dies away at this rate, so a push carries a body its velocity over this. */
const DRAG = 6;
/** In radii a second: how quickly a slow body may be shoved, and the knockback that is as good as none. */
const SHOVING_SPEED = 12;
const LEAST_KNOCK = 0.05;
/** A body that is hindered is there when it is this near. */
const NEAR_ENOUGH = 0.01;
/** In a crowd it cannot stop just on a bend, so it starts to turn this far before. */
const TURNING = 0.5;
/** How far a body tries to walk without gaining ground before it rests against those that are there. */
const PATIENCE = 12;
/** The ground that it must gain for its patience to begin again, and the most lost ground that it remembers. */
const HEADWAY = 0.6;
const MOST_LOST = 40;
/** Frustration and swerving follow what happened over about this distance. */
const TEMPER = 2;
/** At full swerve it goes this much backwards for each unit sideways, to get out of the hollow between two others. */
const BACKING = 0.4;
/** Below this it is hardly swerving. */
const SLIGHT = 0.15;
/** A resting body gets up when it has less than this share of its support left, and then tries for this far. */
const LEAST_SUPPORT = 0.4;
const SECOND_TRY = 2;

/** Sets the move that a body would make if it were alone. */
export function steer(body: Particle, navigator: Navigator, seconds: number): void {
  body.beginTick();
  body.planIn = body.goal === body.plannedFor ? body.planIn - seconds : 0;
  body.plannedFor = body.goal;
  const walking = Math.max(0, seconds - body.pause);
  body.pause = Math.max(0, body.pause - seconds);
  if (body.goal !== undefined) {
    navigator.update(body);
    let pace = (body.speed * walking) / body.slowness;
    aim(body);
    // A bend is taken within the tick, or a body would falter at each.
    for (let bends = 0; bends < 4 && body.leg === 'bend' && !body.isTouched; bends++) {
      if (body.toAim >= Math.min(pace, body.room)) break;
      pace -= body.toAim;
      body.slide(body.wayX - body.x, body.wayY - body.y);
      body.x += body.moveX;
      body.y += body.moveY;
      body.locate();
      navigator.plan(body);
      aim(body);
    }
    body.pace = body.lean > 0 || body.room <= SKIN * body.space.cellSize ? 0 : Math.min(pace, body.room);
    if (body.leg === 'target' && body.isTouched) body.focus = navigator.focusOf(body);
  }
  body.moveX = body.pace * body.headingX;
  body.moveY = body.pace * body.headingY;
  if (body.swerve > 0) swerve(body);
  body.longest = Math.max(body.pace, SHOVING_SPEED * body.radius * seconds);
  if (body.knockX === 0 && body.knockY === 0) return;
  const knock = lengthOf(body.knockX, body.knockY);
  const fading = knock > LEAST_KNOCK * body.radius ? 1 / (1 + DRAG * seconds) : 0;
  body.knockX *= fading;
  body.knockY *= fading;
  body.longest += knock * fading * seconds;
}

/** Turns the move to the body's side. If that is no use, it tries each side in turn, for longer and longer. */
function swerve(body: Particle): void {
  const { moveX, moveY } = body;
  const sideways = body.swerve * body.side * (Math.sqrt(body.stalled / (4 * PATIENCE)) & 1 ? -1 : 1);
  const forwards = 1 - (1 + BACKING) * body.swerve;
  const length = lengthOf(forwards, sideways);
  body.moveX = (forwards * moveX - sideways * moveY) / length;
  body.moveY = (forwards * moveY + sideways * moveX) / length;
}

/** One that changed sides in mid-swerve would shiver. */
export function mayChangeSides(body: Particle): boolean {
  return body.swerve < SLIGHT;
}

/** Sets `heading` and `room` from the plan. */
function aim(body: Particle): void {
  const { leg, radius } = body;
  // The last line follows the target between plans.
  body.aimX = leg === 'target' ? body.wayX + (body.targetX - body.markX) : body.wayX;
  body.aimY = leg === 'target' ? body.wayY + (body.targetY - body.markY) : body.wayY;
  const toX = body.aimX - body.x;
  const toY = body.aimY - body.y;
  const toAim = (body.toAim = lengthOf(toX, toY));
  const early = body.isTouched ? TURNING * radius - toAim : 0;
  if (early > 0) head(body, toX + early * body.onwardX, toY + early * body.onwardY);
  else head(body, toX, toY);
  body.room = leg === 'bend' ? Infinity : toAim;
  body.ring = 0;
  const isChasing = body.aim === 'chase' && !body.isRemembering && body.mark >= 0;
  // Several cannot stand on one point, so one that is jostled near it is there.
  const isJostled = body.isTouched && (body.frustration > 0.5 || (body.isSettled && body.lean === 0));
  const wantsPoint = leg !== 'link' && !(isChasing && leg === 'target' && body.stopAt >= radius);
  if (isJostled && wantsPoint && body.room < 2 * radius) body.room = 0;
  if (isChasing) keepRange(body);
}

function head(body: Particle, x: number, y: number): void {
  const length = lengthOf(x, y);
  body.headingX = length > 0 ? x / length : 0;
  body.headingY = length > 0 ? y / length : 0;
}

/** Applies `stopAt`, which is measured along the route unless the target is in plain view, and `keepAway`. */
function keepRange(body: Particle): void {
  const { targetX, targetY } = body;
  const straight = lengthOf(targetX - body.x, targetY - body.y);
  const isDirect = body.needsSight || (body.leg !== 'bend' && body.beyond < Infinity);
  // Rounding must not leave it a hair outside.
  const stopAt = stopOf(body) * (1 - 2 ** -30);
  body.room = clamp((isDirect ? straight : body.toAim + body.beyond) - stopAt, 0, body.room);
  if (!isDirect) return;
  body.ring = Math.min(stopAt, straight);
  if (straight >= body.keepAway - NEAR_ENOUGH * body.radius) return;
  head(body, straight > 0 ? body.x - targetX : 1, body.y - targetY);
  body.room = body.keepAway - straight;
}

/** A body cannot get nearer to another than touching. */
function stopOf(body: Particle): number {
  const quarry = quarryOf(body);
  return quarry?.layer === body.layer ? Math.max(body.stopAt, body.radius + quarry.radius) : body.stopAt;
}

/** Takes stock, once a body has made its move. */
export function review(body: Particle, seconds: number): void {
  const { radius, pace } = body;
  body.locate();
  body.velocityX = (body.x - body.fromX) / seconds;
  body.velocityY = (body.y - body.fromY) / seconds;
  if (body.goal === undefined) {
    body.state = 'idle';
    body.frustration = body.swerve = 0;
    return body.wake();
  }
  const progress = body.moveX * body.headingX + body.moveY * body.headingY;
  // A wall in the way is a sign that the plan is out of date.
  if (body.metWall && progress < 0.9 * pace) body.planIn -= 4 * seconds;
  if (pace > 0) {
    if (body.isBlocked || body.frustration > 0) chafe(body, progress);
    body.stalled += pace / radius;
    body.gain = Math.max(body.gain + progress / radius, -MOST_LOST);
    body.trying = body.swerve > SLIGHT ? SECOND_TRY : Math.max(0, body.trying - pace / radius);
  }
  const near = body.isTouched || body.metWall ? NEAR_ENOUGH * radius : SKIN * body.space.cellSize;
  const isThere = body.leg !== 'link' && body.room - Math.max(progress, 0) <= near;
  if (isThere || body.gain > HEADWAY) {
    body.wake();
  } else if (body.support < LEAST_SUPPORT * body.lean) {
    body.lean = 0;
    body.trying = SECOND_TRY;
  } else if (body.lean === 0 && body.stalled > PATIENCE && body.trying === 0) {
    body.lean = body.support;
  }
  body.isSettled = isThere || body.lean > 0;
  if (body.isSettled) body.frustration = body.swerve = 0;
  body.state = body.isSettled ? settledState(body, isThere) : body.frustration > 0.75 ? 'waiting' : 'moving';
}

/** Updates how held up a body feels, and how hard it swerves. */
function chafe(body: Particle, progress: number): void {
  const { pace } = body;
  const held = body.isBlocked ? clamp(1 - progress / pace, 0, 1) : 0;
  const stuck = clamp(1 - lengthOf(body.moveX, body.moveY) / pace, 0, 1);
  const rate = pace / (pace + TEMPER * body.radius);
  if (mayChangeSides(body) && !body.isOutside && body.imbalance !== 0)
    body.side = body.imbalance > 0 ? -1 : 1;
  body.frustration += rate * (held - body.frustration);
  body.swerve += rate * ((body.isObstructed ? Math.max(stuck, 0.8 * held) : 0) - body.swerve);
  if (!body.isBlocked && body.frustration < 0.01) body.frustration = body.swerve = 0;
}

function settledState(body: Particle, isThere: boolean): Particle['state'] {
  if (body.isRemembering) return 'idle';
  const distance = lengthOf(body.targetX - body.x, body.targetY - body.y);
  if (body.ring > 0 && distance <= stopOf(body) + NEAR_ENOUGH * body.radius) return 'arrived';
  if (body.isCutOff) return 'unreachable';
  return isThere || body.aim !== 'chase' ? 'arrived' : 'waiting';
}
