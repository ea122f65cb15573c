// What a body would do in a tick if it were alone.
import { clamp } from '../../grid/clamp.js';
import { sees } from '../../pursuit/noticing.js';
import { lengthOf, squareOf } from '../points.js';
import type { Particle } from './particle.js';
import { type Planning, targetBodyOf } from './planning.js';
import { isIdle } from './relations.js';
import { LONGEST_STRUGGLE, NEAR_ENOUGH, SHOVED_OFF } from './resting.js';

/** In radii. In a crowd a body cannot stop just on a bend, so it turns this far before. */
const TURNING = 0.5;
/** A target that has moved this share of its distance is worth a new plan. */
const MOST_DRIFT = 0.25;
/** In radii: how near to its target a body goes in order to make room for those behind. */
const NEAREST = 4;
/** A tick takes a body round this many bends at most. */
const MOST_BENDS = 4;
/** Rounding must not leave a body a hair outside its range. */
const JUST_UNDER = 1 - 2 ** -30;
const STILL = { x: 0, y: 0 };

/** Sets a body's heading and pace. Nothing is in the way of one that is alone, so it takes bends within the tick. */
export function walk(body: Particle, planning: Planning, seconds: number): void {
  const { plan } = body;
  let stride = (body.walkingSpeed * Math.max(0, seconds - body.pause)) / body.slowness;
  body.pause = Math.max(0, body.pause - seconds);
  plan.dueIn = body.goal === body.plannedFor ? plan.dueIn - seconds : 0;
  body.plannedFor = body.goal;
  if (!body.isTouched || body.goal?.stillFor === 0) body.struggle = 0;
  if (isIdle(body)) {
    const { x, y } = body.aim === 'steer' ? body.task.point! : STILL;
    body.pace = head(body, x, y) > 0 ? stride : 0;
    body.toEnd = body.outOfRange = Infinity;
    plan.dueIn = 0;
    return;
  }
  const isStale = planning.track(body) ? hasDrifted(body) : plan.targetIndex >= 0;
  if (plan.dueIn <= 0 || isStale) planning.renew(body);
  for (let bends = 0; ; bends++) {
    const toBend = steer(body, stride);
    if (bends === MOST_BENDS || (plan.later.length === 0 && plan.ending !== 'more')) return;
    const isRound = (body.x - plan.x) * plan.outX + (body.y - plan.y) * plan.outY > 0;
    if (!isRound && toBend >= (body.isTouched ? Math.max(body.pace, TURNING * body.radius) : body.pace))
      return;
    if (!isRound && !body.isTouched) {
      stride -= toBend;
      body.slide(plan.x - body.x, plan.y - body.y);
      body.x += body.moveX;
      body.y += body.moveY;
      body.locate();
    }
    if (plan.later.length > 0) plan.advance({ x: plan.x, y: plan.y });
    else planning.renew(body);
  }
}

/** Half a cell is never worth a new plan. */
function hasDrifted({ x, y, targetX, targetY, plan, space }: Particle): boolean {
  const drift = squareOf(targetX - plan.targetX, targetY - plan.targetY);
  const distance = squareOf(plan.targetX - x, plan.targetY - y);
  return drift > MOST_DRIFT * MOST_DRIFT * distance && 4 * drift > space.cellSize * space.cellSize;
}

/** Heads for the next bend, and returns the distance to it. */
function steer(body: Particle, stride: number): number {
  const { plan } = body;
  const isLastLine = plan.later.length === 0;
  // The last line follows the target between plans.
  const follows = isLastLine && plan.ending === 'target';
  const toX = plan.x - body.x + (follows ? body.targetX - plan.targetX : 0);
  const toY = plan.y - body.y + (follows ? body.targetY - plan.targetY : 0);
  const toBend = head(body, toX, toY);
  body.toEnd = plan.ending === 'target' || plan.ending === 'nearest' ? toBend + plan.beyond : Infinity;
  body.outOfRange = Infinity;
  let room = isLastLine && plan.ending !== 'more' ? toBend : Infinity;
  if (body.rank < Infinity && !body.movesUp) room = 0;
  const mayBeInRange = plan.ending !== 'more' || plan.isDirect || body.needsSight;
  if (mayBeInRange && body.isChasing && plan.targetIndex >= 0 && body.z === body.targetZ)
    room = keepRange(body, room, follows);
  body.pace = Math.max(0, Math.min(stride, room));
  return toBend;
}

function head(body: Particle, x: number, y: number): number {
  const length = lengthOf(x, y);
  body.headingX = length > 0 ? x / length : 0;
  body.headingY = length > 0 ? y / length : 0;
  return length;
}

/** Applies `stopAt`, which is measured along the route unless the target is in plain view, and `keepAway`. */
function keepRange(body: Particle, room: number, follows: boolean): number {
  const { plan, radius, keepAway } = body;
  const awayX = body.x - body.targetX;
  const awayY = body.y - body.targetY;
  const straight = lengthOf(awayX, awayY);
  const { isExact, sources } = body.goal!;
  const isDirect = follows || plan.isDirect || (body.needsSight && !body.noticesAll);
  // One that is cut off cannot arrive, unless its target is where no such body could stand.
  const mayArrive =
    isDirect || (!isExact && (!plan.isCutOff || !sources.some((at) => body.graph.isOpen(at))));
  // It is kept finite, as a range may be `Infinity` too.
  const distance = isDirect ? straight : clamp(body.toEnd, straight, Number.MAX_VALUE);
  // A body cannot get nearer to another than touching.
  const other = targetBodyOf(body);
  const touching = other?.layer === body.layer ? radius + other.radius : 0;
  const stopAt = JUST_UNDER * Math.max(body.stopAt, touching);
  if (mayArrive) body.outOfRange = distance - stopAt;
  // One that is shoved back in whenever it gets out would tremble for ever.
  const tolerance = body.struggle > LONGEST_STRUGGLE ? SHOVED_OFF : NEAR_ENOUGH;
  const slack = body.isTouched ? tolerance * radius : 0;
  if (isDirect && straight < JUST_UNDER * keepAway - slack) {
    head(body, straight > 0 ? awayX : 1, awayY);
    return body.needsSight && wouldLoseSight(body) ? 0 : keepAway - straight;
  }
  return Math.min(room, body.movesUp ? distance - Math.max(keepAway, NEAREST * radius) : body.outOfRange);
}

/** Backing out of sight would only bring it forward again. */
function wouldLoseSight(body: Particle): boolean {
  const { radius, headingX, headingY } = body;
  const ahead = body.mover.slide(body, { x: radius * headingX, y: radius * headingY });
  return !sees(body.graph, body.placementFor(ahead), body.goal!.cells[body.plan.targetIndex]);
}
