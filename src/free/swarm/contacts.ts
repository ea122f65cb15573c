import { clamp, lengthOf } from '../points.js';
import { Limits } from './limits.js';
import { areOpposed, corks, givesWay, overtakes, queuesBehind, shareOf } from './manners.js';
import { NEAR, type Neighbours } from './neighbours.js';
import type { Particle } from './particle.js';

// These three are overlaps, as shares of the smaller body's diameter.
/** A body that gives way moves off when it is overlapped by more than this. */
const GIVE = 0.01;
/** Beyond this both move off, which passes a shove on through a crowd. */
const SQUEEZE = 0.06;
/** No body walks, or is shoved, deeper into another than this. */
const DEEPEST = 0.14;
/** In radii. A shorter move is none, so that a crowd stops dead and does not creep. */
const LEAST_MOVE = 2e-3;
/** A body is queuing if it heads at one that goes before it more squarely than this. */
const BEHIND = 0.5;
/** In radii. One that is this near its waypoint presses on even so, to keep a door busy. */
const MOUTH = 8;
/** In radii. One that has tried to walk this far in vain has stopped. */
const STOPPED = 3;

/**
 * Moves bodies one at a time, each as near to its wish as the others then allow. Of any two, one has right of way.
 * It may press into the other, which then moves off; the other only slides along it. So no pressure builds up from
 * behind, a queue stands still, and no arch forms in a door.
 */
export class Contacts {
  private readonly neighbours: Neighbours;
  /** How a body may walk, how it may while it queues, and how it may be shoved. */
  private readonly walking = new Limits();
  private readonly queuing = new Limits();
  private readonly shoving = new Limits();
  private isQueuing = false;
  /** The sum of the moves that the bodies which overlap it ask for, and of how strongly they do. */
  private shoveX = 0.5;
  private shoveY = 0.5;
  private stiffness = 0.5;
  /** The sum of the headings of the walkers that it corks. */
  private streamX = 0.5;
  private streamY = 0.5;

  constructor(neighbours: Neighbours) {
    this.neighbours = neighbours;
  }

  /** Makes the move of the body at a place in the list. */
  move(bodies: readonly Particle[], at: number, seconds: number): void {
    const { firsts, entries } = this.neighbours;
    const body = bodies[at];
    body.isTouched = firsts[at] !== 0;
    if (body.isTouched) {
      this.walking.count = this.queuing.count = this.shoving.count = 0;
      this.shoveX = this.shoveY = this.stiffness = this.streamX = this.streamY = 0;
      this.isQueuing = false;
      for (let entry = firsts[at]; entry !== 0; entry = entries[entry + 1])
        this.meet(body, bodies[entries[entry]]);
      if (this.streamX !== 0 || this.streamY !== 0) this.backOut(body, seconds);
      this.chooseMove(body, seconds);
      // A walker may need the least of moves to get into a door that it fills.
      const isWalking = body.pace > 0 && !body.isSettled;
      const least = isWalking ? (body.metWall ? 0 : body.pace / 64) : LEAST_MOVE * body.radius;
      if (lengthOf(body.moveX, body.moveY) < least) body.moveX = body.moveY = 0;
    } else {
      body.slide(body.moveX + body.knockX * seconds, body.moveY + body.knockY * seconds);
    }
    body.x += body.moveX;
    body.y += body.moveY;
  }

  private meet(body: Particle, other: Particle): void {
    const distance = lengthOf(other.x - body.x, other.y - body.y);
    const gap = distance - body.radius - other.radius;
    if (gap >= body.longest && !other.isSettled) return;
    // Bodies on one point part in a direction that an id gives.
    const apartX = distance > 0 ? other.x - body.x : (Math.imul(body.id, 0x9e3779b1) >> 20) + 0.5;
    const apartY = distance > 0 ? other.y - body.y : (Math.imul(body.id, 0x85ebca6b) >> 20) + 0.5;
    const length = distance > 0 ? distance : lengthOf(apartX, apartY);
    const towardsX = apartX / length;
    const towardsY = apartY / length;
    const diameter = 2 * Math.min(body.radius, other.radius);
    const into = body.headingX * towardsX + body.headingY * towardsY;
    const back = -other.headingX * towardsX - other.headingY * towardsY;
    const isQueue = queuesBehind(body, other);
    if (isQueue && other.isSettled && into > 0 && into > back)
      body.support += into * clamp(1 - gap / (NEAR * diameter), 0, 1);
    if (gap >= body.longest) return;

    if (corks(body, other) && other.frustration > 0.5) {
      this.streamX += other.headingX;
      this.streamY += other.headingY;
    }
    const yields = givesWay(body, other, into, back, length);
    const pressed = gap + DEEPEST * diameter;
    this.walking.add(towardsX, towardsY, Math.max(0, yields ? gap : pressed));
    this.queuing.add(towardsX, towardsY, Math.max(0, yields || isQueue ? gap : pressed));
    this.shoving.add(towardsX, towardsY, pressed);
    if (gap < -GIVE * diameter && body.mass < Infinity) {
      const share = shareOf(body, other);
      const moveOff = yields && pressed > 0 ? -gap - GIVE * diameter : 0;
      const shove = Math.max(moveOff, share * (-gap - SQUEEZE * diameter));
      this.shoveX -= shove * towardsX;
      this.shoveY -= shove * towardsY;
      this.stiffness += moveOff > 0 ? 1 : shove > 0 ? share : 0;
    }
    if (body.knockX !== 0 || body.knockY !== 0) passKnock(body, other, towardsX, towardsY);
    if (into <= 0 || gap >= body.pace) return;

    body.isBlocked = true;
    if (overtakes(body, other)) skirt(body, towardsX, towardsY, Math.max(0, gap));
    const hasStopped = other.isSettled || other.stalled > STOPPED;
    this.isQueuing ||= isQueue && yields && into > BEHIND && body.toAim > MOUTH * body.radius && hasStopped;
    if (isQueue && !(body.isOutside && hasStopped)) return;
    body.isObstructed = true;
    // Those who meet head on all keep to one side, and so form lanes.
    const aside = body.headingX * towardsY - body.headingY * towardsX;
    body.imbalance += into * (areOpposed(body, other) ? aside - 0.5 : aside);
  }

  /** Walks against the stream, which is the one way that is known to be open. */
  private backOut(body: Particle, seconds: number): void {
    const scale = (-body.speed * seconds) / lengthOf(this.streamX, this.streamY);
    body.moveX = scale * this.streamX;
    body.moveY = scale * this.streamY;
  }

  private chooseMove(body: Particle, seconds: number): void {
    const { shoving } = this;
    const walking = this.isQueuing ? this.queuing : this.walking;
    const { moveX: wantX, moveY: wantY, ring, longest, radius } = body;
    // One in a heap may be shoved deeper into others, or the heap could not push its way out.
    shoving.ease(SQUEEZE * radius);
    if (ring > 0) {
      const distance = lengthOf(body.targetX - body.x, body.targetY - body.y);
      shoving.add(
        (body.targetX - body.x) / distance,
        (body.targetY - body.y) / distance,
        Math.max(0, distance - ring),
      );
    }
    // Shoves from several sides would overshoot if they were simply added.
    const damping = 1 / Math.max(1, 0.5 * this.stiffness + 0.25);
    // A wall turns a move aside, perhaps into another body. So it joins the limits, and the move is chosen again.
    for (let round = 0; round < 3; round++) {
      walking.project(wantX, wantY);
      const x = walking.x + damping * this.shoveX;
      const y = walking.y + damping * this.shoveY;
      const scale = Math.min(1, longest / lengthOf(x, y));
      shoving.project(x * scale, y * scale);
      const byX = shoving.x + body.knockX * seconds;
      const byY = shoving.y + body.knockY * seconds;
      if (!body.slide(byX, byY) || body.knockX !== 0 || body.knockY !== 0) return;
      const lost = lengthOf(byX - body.moveX, byY - body.moveY);
      if (lost < LEAST_MOVE * radius) return;
      const intoX = (byX - body.moveX) / lost;
      const intoY = (byY - body.moveY) / lost;
      const most = Math.max(0, intoX * body.moveX + intoY * body.moveY);
      walking.add(intoX, intoY, most);
      shoving.add(intoX, intoY, most);
    }
  }
}

/** Turns a body's move so that it goes no further than `gap` towards another, and spends the rest on going round. */
function skirt(body: Particle, towardsX: number, towardsY: number, gap: number): void {
  const { moveX, moveY, pace } = body;
  if (moveX * towardsX + moveY * towardsY <= gap) return;
  const aside = Math.sqrt(pace * pace - gap * gap) * (towardsX * moveY - towardsY * moveX < 0 ? -1 : 1);
  body.moveX = gap * towardsX - aside * towardsY;
  body.moveY = gap * towardsY + aside * towardsX;
}

/** A body that is knocked into another takes it along, as in a collision with no bounce. */
function passKnock(body: Particle, other: Particle, towardsX: number, towardsY: number): void {
  const closing = (body.knockX - other.knockX) * towardsX + (body.knockY - other.knockY) * towardsY;
  if (closing <= 0) return;
  const given = closing * shareOf(other, body);
  body.knockX -= (closing - given) * towardsX;
  body.knockY -= (closing - given) * towardsY;
  other.knockX += given * towardsX;
  other.knockY += given * towardsY;
}
