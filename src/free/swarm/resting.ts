// Rule 4. A body rests at its goal, or against a resting mate that is nearer along the chain. Without one it gets up.
// Rule 5. One that is in range moves up while a mate behind it is not. With no room ahead, it steps aside: see `moving.ts`.
import { clamp } from '../../grid/clamp.js';
import { lengthOf } from '../points.js';
import { castRay } from '../ray.js';
import { SKIN } from '../space.js';
import type { Particle } from './particle.js';
import { areMates, defersTo, hasPlace, isAfter, isIdle, isSolid } from './relations.js';

/** In radii: how far a body walks in vain before it starts to squeeze past, or rests against its group. */
export const PATIENCE = 8;
export const MOST_STALL = 2.5 * PATIENCE;
/** In radii: how far it walks in vain at the end of its way, before it rests against whoever is there. */
export const GIVING_UP = 14 * PATIENCE;
/** In seconds: how long one that has arrived tries to back off or to part from another, before it makes do with less room. */
export const LONGEST_STRUGGLE = 8;
/** Bodies touch when their centres are within this many times the sum of their radii. To come to rest takes more. */
export const TOUCHING = 1.25;
export const LEANING = 1.1;
/** In radii: how near a body that is among others has to get to its goal, and how far it may be shoved off a place. */
export const NEAR_ENOUGH = 0.04;
export const SHOVED_OFF = 0.5;
/** `heldUp` follows what happened over about this many seconds. */
const LATELY = 1 / 3;
/** One that loses more than this share of its pace is as good as standing. */
export const STANDING = 0.5;
/** Less trouble or drift than this is as good as none. */
const UNHINDERED = 0.04;

/** Takes stock, once a body has gone `progress` along its heading. */
export function review(
  body: Particle,
  others: readonly Particle[],
  count: number,
  progress: number,
  seconds: number,
): void {
  const { radius, pace, plan } = body;
  const held = pace > 0 ? clamp(1 - progress / pace, 0, 1) : 1;
  // Most of a horde is far from its goal and from trouble, with nothing to take stock of.
  const isUnderWay =
    count === 0 && body.state === 'moving' && Math.min(body.toEnd, body.outOfRange) > 2 * pace;
  if (isUnderWay && held + body.heldUp + body.stall < UNHINDERED) return;
  body.heldUp = ease(body.heldUp, held, seconds / LATELY);
  const longest = Math.max(pace, lengthOf(body.moveX, body.moveY), Number.MIN_VALUE);
  body.driftX = ease(body.driftX, body.moveX / longest, seconds / LATELY);
  body.driftY = ease(body.driftY, body.moveY / longest, seconds / LATELY);
  const stride = (body.walkingSpeed * seconds) / radius;
  // One that goes to and fro is held up too, though each move follows its heading.
  const wasted = Math.max(held, 1 - lengthOf(body.driftX, body.driftY));
  const stall = clamp(body.stall + stride * (2 * wasted - 1), 0, MOST_STALL);
  const isHindered = held > STANDING && (count > 0 || plan.ending === 'link');
  if (isIdle(body)) {
    body.state = pace === 0 ? 'idle' : count > 0 && isHindered ? 'waiting' : 'moving';
    body.stall = count > 0 && pace > 0 ? stall : 0;
    body.rank = Infinity;
    return;
  }

  // What it could rest against: the least rank of a mate, or one that it has no hope of passing.
  let mateRank = Infinity;
  let isBlocked = false;
  let isChainWhole = false;
  let touchesResting = false;
  let isWantedAhead = false;
  let outOfRange = body.outOfRange - Math.max(progress, 0);
  for (let at = 0; at < count; at++) {
    const other = others[at];
    const reach = radius + other.radius;
    const distance = lengthOf(other.x - body.x, other.y - body.y);
    if (distance >= (body.rank === Infinity ? LEANING : TOUCHING) * reach) continue;
    if (outOfRange > 0 && isWanted(other, body))
      outOfRange = Math.min(outOfRange, distance - Math.max(body.stopAt, reach));
    touchesResting ||= other.rank < Infinity;
    isBlocked ||= blocks(other, body);
    if (!areMates(body, other)) continue;
    isWantedAhead ||=
      other.outOfRange > body.outOfRange &&
      (other.movesUp || (other.rank === Infinity && other.outOfRange > 0));
    // A mate that moves up often stops and starts, so any late move counts. One that only steps aside may make no
    // room in the end, so it is not worth squeezing for.
    const isWorthWaiting = other.pace > 0 || (body.rank === Infinity && body.stall < PATIENCE);
    const isMakingRoom = other.movesUp && isWorthWaiting && lengthOf(other.driftX, other.driftY) > UNHINDERED;
    if (other.rank >= body.rank || isMakingRoom) continue;
    mateRank = Math.min(mateRank, other.rank);
    isChainWhole ||= other.state !== 'waiting' && isAfterSame(body, other);
  }

  const slack = count === 0 ? SKIN * body.space.cellSize : NEAR_ENOUGH * radius;
  const isInRange = outOfRange <= slack;
  const isAtEnd =
    body.toEnd - Math.max(progress, 0) <= (count > 0 && body.rank === 0 ? SHOVED_OFF * radius : slack);
  const isSupported = isBlocked || mateRank < Infinity;
  if (isInRange || isAtEnd) {
    body.rank = body.stall = body.leaning = 0;
    // Slowly, or one that is shoved off its goal again and again would never give up.
    body.circling = Math.max(0, body.circling - stride / 16);
  } else if (body.rank === Infinity) {
    const isNearlyThere =
      touchesResting || plan.isCutOff || body.aim === 'flee' || body.toEnd < PATIENCE * radius;
    body.stall = stall;
    body.circling = Math.max(0, body.circling + (isNearlyThere ? stride * wasted : -stride));
    body.leaning = Math.max(0, body.leaning + (isSupported ? stride * wasted : -stride / 4));
    if (isSupported && body.leaning > PATIENCE) body.rank = mateRank < Infinity ? mateRank + 1 : 1;
  } else if (isSupported) {
    body.rank ||= 1;
  } else {
    // Those that rested against it get up before it can rest again, so a chain always leads to a goal.
    body.rank = Infinity;
    // It rests again sooner than it squeezes, or it would shove the next off its support, and so on through the crowd.
    body.leaning = body.stall = PATIENCE / 2;
    // Getting up again and again leads nowhere either.
    body.circling += PATIENCE;
  }
  body.movesUp = isInRange && isWantedAhead;

  if (body.rank === Infinity)
    body.state = body.heldUp > 0.75 && body.pause === 0 && isHindered ? 'waiting' : 'moving';
  else if (body.isRemembering || body.aim === 'hold') body.state = 'idle';
  else if (isInRange) body.state = body.isBackingOff && held < STANDING ? 'moving' : 'arrived';
  else if (plan.isCutOff) body.state = 'unreachable';
  else body.state = isAtEnd || (isChainWhole && body.aim !== 'chase') ? 'arrived' : 'waiting';
}

/** Moves a value a share of the way to another. Rounding keeps it from the tiniest numbers, which are slow. */
export function ease(value: number, towards: number, share: number): number {
  return Math.fround(value + share * (towards - value));
}

/** Whether a body has no hope of passing another that it touches. */
function blocks(other: Particle, body: Particle): boolean {
  if (body.plan.isBarred && isSolid(other, body) && other.state !== 'moving') return true;
  if (other.rank < Infinity && defersTo(body, other)) return true;
  const liesAlong = (x: number, y: number): boolean => (other.x - body.x) * x + (other.y - body.y) * y > 0;
  return (
    body.circling > GIVING_UP &&
    (liesAlong(body.headingX, body.headingY) || liesAlong(body.targetX - body.x, body.targetY - body.y))
  );
}

/** Any of the team that a body is after will do, but not through a fence. */
function isWanted(other: Particle, body: Particle): boolean {
  const { task, space } = body;
  return (
    task.whom !== undefined &&
    isAfter(body, other) &&
    !castRay(space, space.toCells(body), space.toCells(other))
  );
}

function isAfterSame(body: Particle, mate: Particle): boolean {
  return !hasPlace(body) || (body.targetX === mate.targetX && body.targetY === mate.targetY);
}
