// Who gives way to whom. `into` is how squarely a body heads at the other, and `back` the other at it.
import { lengthOf } from '../points.js';
import type { Particle } from './particle.js';

/** A lead of less than this share of their distance apart is a tie, so that right of way does not flicker. */
const TIE = 0.15;
/** One that takes more than this share of a shove, for its mass, always gives way. */
const LIGHTER = 0.7;
/** A quicker body shoulders past, unless it is more squarely behind than this. */
const SQUARELY = 0.98;
const QUICKER = 1.15;
/** In radii: how far past a bend the race to it ends, so that one who is already round it still leads. */
const PAST_BEND = 3;
/** In radii. A body that has tried to walk this far in vain queues behind any other that is getting nowhere. */
const RESIGNED = 48;

export function givesWay(
  body: Particle,
  other: Particle,
  into: number,
  back: number,
  distance: number,
): boolean {
  if (other.mass === Infinity || body.mass === Infinity) return other.mass === Infinity;
  if (isStranded(body, other)) return !corks(body, other);
  if (isStranded(other, body)) return corks(other, body);
  // Strangers who have wedged each other in take turns, since the one with right of way may have no way.
  const isWedged = body.goal !== other.goal && body.pace > 0 && other.pace > 0;
  const isSwapped = isWedged && (Math.min(body.stalled, other.stalled) / RESIGNED) % 2 >= 1;
  return isOutranked(body, other, into, back, distance) !== isSwapped;
}

function isOutranked(body: Particle, other: Particle, into: number, back: number, distance: number): boolean {
  const share = shareOf(body, other);
  if (share > LIGHTER) return true;
  if (share < 1 - LIGHTER) return false;
  if (body.pace > 0 && other.pace > 0) {
    // Head on, the elder goes first, so that one of the two gets through a gap.
    if (areOpposed(body, other)) return body.id > other.id;
    if (isQuicker(other, body) && back < SQUARELY) return true;
    if (isQuicker(body, other) && into < SQUARELY) return false;
  } else if (body.pace > 0 ? isIdling(other, body) : other.pace === 0 || isIdling(body, other)) {
    return other.pace > 0;
  }
  const lag = body.goal === other.goal ? lagOf(body, other) / distance : into - back;
  return Math.abs(lag) > TIE ? lag > 0 : body.id > other.id;
}

/** How much of an overlap a body would make good by mass alone. */
export function shareOf(body: Particle, other: Particle): number {
  return body.mass === Infinity ? 0 : 1 / (1 + body.mass / other.mass);
}

export function areOpposed(a: Particle, b: Particle): boolean {
  return a.goal !== b.goal && b.pace > 0 && a.headingX * b.headingX + a.headingY * b.headingY < -0.3;
}

/** Whether another is going a body's way as quickly, or has settled where it is going. Then it can only queue. */
export function queuesBehind(body: Particle, other: Particle): boolean {
  if (other.goal === undefined || isStranded(other, body)) return false;
  const isResigned = body.stalled > RESIGNED;
  if (!other.isSettled) return !areOpposed(body, other) && (isResigned || !isQuicker(body, other));
  if (isResigned) return true;
  // Archers are no reason for a swordsman to stop.
  const slack = body.radius + other.radius;
  if (other.aim !== body.aim || (body.aim === 'chase' && other.stopAt > body.stopAt + slack)) return false;
  if (other.goal === body.goal) return true;
  const apart = lengthOf(other.targetX - body.targetX, other.targetY - body.targetY);
  return apart < slack + lengthOf(body.x - body.targetX, body.y - body.targetY) / 2;
}

/** Whether one has no route, where a walker has. It then waits at the very door that the walker needs. */
function isStranded(body: Particle, walker: Particle): boolean {
  if (!body.isCutOff || body.goal === undefined || walker.isCutOff || walker.pace === 0) return false;
  // Backing out again for one that gains nothing by it would keep a crowd from rest.
  return body.radius <= walker.radius || walker.stalled < RESIGNED;
}

/** Shoving would only wedge a bigger one into that door, so it has right of way to back out. */
export function corks(body: Particle, walker: Particle): boolean {
  return isStranded(body, walker) && body.radius > walker.radius;
}

/** Whether a body has caught up with a slower one that is on the move. */
export function overtakes(body: Particle, other: Particle): boolean {
  return isQuicker(body, other) && other.pace > 0 && other.frustration < 0.5 && !areOpposed(body, other);
}

function isQuicker(body: Particle, other: Particle): boolean {
  return body.speed > QUICKER * other.speed;
}

/** Whether one that stands still has nothing to do with a walker, and so should step aside. */
function isIdling(body: Particle, walker: Particle): boolean {
  return body.goal === undefined || (body.isSettled && !queuesBehind(walker, body));
}

/** How much further a body is than another from a point just past the nearer of their waypoints. */
function lagOf(body: Particle, other: Particle): number {
  const isNearer = body.toAim < other.toAim || (body.toAim === other.toAim && body.id < other.id);
  const { aimX, aimY, onwardX, onwardY, radius } = isNearer ? body : other;
  const x = aimX + PAST_BEND * radius * onwardX;
  const y = aimY + PAST_BEND * radius * onwardY;
  return lengthOf(x - body.x, y - body.y) - lengthOf(x - other.x, y - other.y);
}
