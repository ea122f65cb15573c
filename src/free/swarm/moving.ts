// Rule 2. Of two bodies with one goal, the one behind waits. Strangers may press into each other a little.
// Rule 3. A body that is held up for long squeezes past, so none with a route is stuck for good.
import { clamp } from '../../grid/clamp.js';
import { chance } from '../../pursuit/chance.js';
import { lengthOf } from '../points.js';
import { Limits } from './limits.js';
import type { Particle } from './particle.js';
import { areMates, defersTo, isIdle, isSolid } from './relations.js';
import { ease, GIVING_UP, LEANING, LONGEST_STRUGGLE, PATIENCE } from './resting.js';

/** Overlaps, as shares of the smaller diameter: what a walker may press in by, and what is left alone. */
const GIVE = 0.1;
const SLOP = 0.02;
/** Two that rest are wedged if they overlap by more. It is just under what the manual promises. */
const WEDGED = 0.195;
/** The share of an overlap that is undone in a tick, and the most that this may move a body, in radii a second. */
const STIFFNESS = 0.25;
const SHOVING_SPEED = 12;
/** The share of the way by which `veer` follows what is in the way, in a tick. All at once would shiver. */
const VEERING = 0.3;
/** The share of its speed that even a body which is getting nowhere can gain in a tick. */
const LEAST_GAIN = 0.1;
/** A smaller lead is a tie, so that who waits does not flicker. */
const TIE = 0.2;
/** A body that is this many times as quick as a mate goes round it. */
const QUICKER = 1.15;
/** A wall turns a move aside, perhaps into another body. It then joins the limits, up to this many times. */
const MOST_WALLS = 2;

/** How a body may walk, and how it may move at all. */
const walking = /* @__PURE__ */ new Limits();
const hard = /* @__PURE__ */ new Limits();

/** Sets a body's move to the nearest to its wish that some others and the walls allow, and says if it met a wall. */
export function chooseMove(
  body: Particle,
  others: readonly Particle[],
  count: number,
  seconds: number,
): boolean {
  const { headingX, headingY, pace, radius } = body;
  const squeeze = squeezeOf(body);
  // Rule 5. One that can go no nearer to its target makes room by stepping round it, at the same distance.
  const isInRing = pace === 0 && body.rank === 0 && body.isChasing;
  let shoveX = 0;
  let shoveY = 0;
  let turn = 0;
  let isStruggling = body.isBackingOff;
  walking.count = hard.count = 0;
  for (let at = 0; at < count; at++) {
    const other = others[at];
    const distance = lengthOf(other.x - body.x, other.y - body.y);
    // Bodies on one point part in opposite directions, which their ids give.
    const apartX = distance > 0 ? other.x - body.x : chance(0, other.id) - chance(0, body.id);
    const apartY = distance > 0 ? other.y - body.y : chance(1, other.id) - chance(1, body.id);
    const length = distance > 0 ? distance : lengthOf(apartX, apartY);
    const towardsX = apartX / length;
    const towardsY = apartY / length;
    const reach = radius + other.radius;
    const gap = distance - reach;
    const diameter = 2 * Math.min(radius, other.radius);
    const into = headingX * towardsX + headingY * towardsY;
    const aside = headingX * towardsY - headingY * towardsX;
    const lead = into + other.headingX * towardsX + other.headingY * towardsY;
    const isMate = travelTogether(body, other) || (!differInSpeed(body, other) && areMates(body, other));
    const isBehind = isMate ? waitsFor(body, other, lead) : defersTo(body, other) || letsThrough(body, other);
    const isHard = isSolid(other, body);
    const yields = isBehind || isHard;
    const pressing = yields || isInRing ? 0 : GIVE * diameter + squeeze * reach;
    walking.add(towardsX, towardsY, Math.max(0, gap + pressing));
    if (isHard) hard.add(towardsX, towardsY, Math.max(0, gap));

    const overlap = -gap - SLOP * diameter;
    const isAhead = isMate && !yields && pace + other.pace > 0;
    if (overlap > 0 && !isAhead && body.mass < Infinity) {
      const share = isBehind ? 1 : shareOf(body, other);
      // One that is being squeezed past stays put, or it would be driven along in front.
      const firmness = yields ? 1 : 1 - Math.max(squeeze, squeezeOf(other));
      const shove = STIFFNESS * overlap * share * firmness;
      // Walls may keep two that rest from parting straight, so they also turn round each other.
      const isByWall = body.leeway === 0 || other.leeway === 0;
      const isWedged = isByWall && pace + other.pace === 0 && -gap > WEDGED * diameter;
      const twist = isWedged ? senseOf(body, other) * STIFFNESS * overlap : 0;
      isStruggling ||= isWedged;
      // One that will not walk back is shoved only aside, or a passer-by would carry it down a corridor.
      const isPassed = isIdle(body) && !isIdle(other) && other.pace > 0;
      const along = isPassed ? towardsX * other.headingX + towardsY * other.headingY : 0;
      shoveX -= shove * (towardsX - along * other.headingX) + twist * towardsY;
      shoveY -= shove * (towardsY - along * other.headingY) - twist * towardsX;
    }
    const away = aside > 0 ? -1 : 1;
    const flow = headingX * other.driftY - headingY * other.driftX;
    if (isInRing) {
      if (isMate && distance < LEANING * reach) turn += roomFor(other, body, away);
    } else if (!isMate || other.pace === 0) {
      if (gap < pace && into > 0) turn += away * into;
    } else if (into > 0 && flow * aside < 0) {
      // It turns with a mate rather than cut across it, so that a crowd keeps its lanes round a bend.
      turn += 2 * flow;
    }
    if (body.isKnocked && distance < LEANING * reach) passKnock(body, other, towardsX, towardsY);
  }

  if (isStruggling) body.struggle += seconds;
  const shoveScale = Math.min(1, (SHOVING_SPEED * radius * seconds) / lengthOf(shoveX, shoveY));
  body.veer = body.aim === 'steer' ? 0 : ease(body.veer, clamp(turn, -1, 1), VEERING);
  const veer = body.veer * (1 - squeeze);
  const scale = pace / lengthOf(1, veer);
  const across = veer * (isInRing ? (body.walkingSpeed * seconds) / (2 * body.slowness) : scale);
  const ahead = isInRing ? clamp(body.outOfRange, 0, Math.abs(across)) : scale;
  const wishX = ahead * headingX - across * headingY;
  const wishY = ahead * headingY + across * headingX;
  if (isInRing) {
    walking.add(headingX, headingY, ahead);
    walking.add(-headingX, -headingY, 0);
  }
  for (let walls = 0; ; walls++) {
    walking.project(wishX, wishY);
    const eased = easingOf(body, seconds);
    hard.project(eased * walking.x + shoveScale * shoveX, eased * walking.y + shoveScale * shoveY);
    const byX = hard.x + body.knockX * seconds;
    const byY = hard.y + body.knockY * seconds;
    if (!body.slide(byX, byY)) return walls > 0;
    const lost = lengthOf(byX - body.moveX, byY - body.moveY);
    const isAllowed =
      lost === 0 ||
      (walking.allows(body.moveX, body.moveY, SLOP * radius) && hard.allows(body.moveX, body.moveY, 0));
    if (walls === MOST_WALLS || isAllowed || body.isKnocked) return true;
    const intoX = (byX - body.moveX) / lost;
    const intoY = (byY - body.moveY) / lost;
    const most = Math.max(0, intoX * body.moveX + intoY * body.moveY);
    walking.add(intoX, intoY, most);
    hard.add(intoX, intoY, most);
  }
}

/** The way round that two wedged bodies try now, as 1 or -1, for a second each. It is 0 once they have given up. */
function senseOf(body: Particle, other: Particle): number {
  const seconds = Math.min(body.struggle, other.struggle);
  if (seconds > LONGEST_STRUGGLE) return 0;
  return seconds % 2 < 1 ? 1 : -1;
}

/** The share of its walk that a body takes. One that is held up gathers speed slowly, so that it cannot shiver. */
function easingOf({ lastX, lastY, walkingSpeed, heldUp, aim }: Particle, seconds: number): number {
  const length = lengthOf(walking.x, walking.y);
  const kept = Math.max(0, lastX * walking.x + lastY * walking.y) / length;
  const most = seconds * (kept + walkingSpeed * Math.max(LEAST_GAIN, 1 - heldUp));
  return most < length && aim !== 'steer' ? most / length : 1;
}

/** From 0 to 1: how far a body may press through others. One with no route, or no room at its end, would gain nothing. */
function squeezeOf({ rank, plan, stall, pace, circling, aim }: Particle): number {
  const hasHope = (!plan.isCutOff && circling <= GIVING_UP) || aim === 'steer';
  return rank === Infinity && pace > 0 && hasHope ? clamp(stall / PATIENCE - 1, 0, 1) : 0;
}

/** How hard one that is in range steps `away` from a mate: fully from one that presses in, and less and less down the ring. */
function roomFor(mate: Particle, body: Particle, away: number): number {
  if (mate.rank === Infinity) return away;
  // It follows only one that steps harder, or a ring could keep itself turning.
  return mate.rank === 0 && mate.veer * away > Math.abs(body.veer) ? (1 - VEERING) * mate.veer : 0;
}

/** Whether two of a group are going the same way. Their places differ, but they file through a gap as mates do. */
function travelTogether(body: Particle, other: Particle): boolean {
  if (body.group === undefined || body.group !== other.group) return false;
  return body.pace * other.pace * (body.headingX * other.headingX + body.headingY * other.headingY) > 0;
}

/** Whether one of a group has been nudged off its place by another on the way to its own, and so does not push back. */
function letsThrough({ group, toEnd, radius }: Particle, other: Particle): boolean {
  return group !== undefined && group === other.group && toEnd < radius && other.toEnd > 2 * other.radius;
}

/** Whether two are both walking, and one should go round the other. */
function differInSpeed(body: Particle, other: Particle): boolean {
  if (body.pace === 0 || other.pace === 0) return false;
  return body.speed > QUICKER * other.speed || other.speed > QUICKER * body.speed;
}

/** `lead` is how far the other is ahead, along both their headings. */
function waitsFor(body: Particle, mate: Particle, lead: number): boolean {
  if (body.isBackingOff || mate.isBackingOff) return body.outOfRange > mate.outOfRange;
  if (body.pace === 0 || mate.pace === 0) return body.pace > 0;
  return Math.abs(lead) < TIE ? mate.id < body.id : lead > 0;
}

/** How much of an overlap with a stranger is a body's to undo. One that stands makes way, unless it is heavier. */
function shareOf(body: Particle, other: Particle): number {
  if (makesWay(body, other)) return 1;
  return makesWay(other, body) ? 0 : shareByMass(body, other);
}

function makesWay(body: Particle, walker: Particle): boolean {
  return body.pace === 0 && walker.pace > 0 && body.mass <= walker.mass;
}

function shareByMass(body: Particle, other: Particle): number {
  return body.mass === Infinity ? 0 : 1 / (1 + body.mass / other.mass);
}

/** A body that is knocked into another takes it along, as in a collision with no bounce. */
function passKnock(body: Particle, other: Particle, towardsX: number, towardsY: number): void {
  const closing = (body.knockX - other.knockX) * towardsX + (body.knockY - other.knockY) * towardsY;
  if (closing <= 0) return;
  const given = closing * shareByMass(other, body);
  body.knockX -= (closing - given) * towardsX;
  body.knockY -= (closing - given) * towardsY;
  other.knockX += given * towardsX;
  other.knockY += given * towardsY;
}
