import type { MoverGraph } from '../../graph/mover-graph.js';
import type { Link } from '../../grid/links.js';
import type { Pursuit } from '../../pursuit/pursuit.js';
import { distanceBetween, lengthOf } from '../points.js';
import type { Point } from '../types.js';
import { Buckets } from './buckets.js';
import { Congestion } from './congestion.js';
import { keepPace } from './formation.js';
import { chooseMove } from './moving.js';
import { Neighbours } from './neighbours.js';
import type { Particle } from './particle.js';
import { Planning } from './planning.js';
import { isAfter, isIdle, isSolid } from './relations.js';
import { PATIENCE, review, STANDING } from './resting.js';
import type { Targets } from './targets.js';
import { walk } from './walking.js';

/** In seconds. A game that was paused for an hour should not work for minutes when it wakes. */
const LONGEST_STEP = 5;
/** Ticks a second. Between these, there are enough for no body to walk more than half its radius in one. */
const LEAST_RATE = 60;
const MOST_RATE = 240;
/** A frame may be this share of a tick late, as a display's often is, before it costs another. */
const LATENESS = 0.25;
/** In seconds: how often congestion is looked at. That spreads every field again, so a large swarm, or one on finer cells, looks less often. */
const SHORTEST_UPDATE = 0.25;
export const LONGEST_UPDATE = 1;
const BODIES_A_SECOND = 4000;
/** Knockback dies away at this rate, so a push carries a body its velocity over this. */
const DRAG = 6;
/** In radii a second: the knockback that is as good as none. */
const LEAST_KNOCK = 0.05;
/** In radii. A shorter shove is none, so that a crowd stops dead and does not creep. */
const LEAST_SHOVE = 1e-3;

/** Times the root of the swarm's size: so many placed bodies cost about as much to scan as all do to sort again. */
const MOST_PLACED = 4;

/** Runs a swarm in short ticks, so that it behaves alike at any frame rate. */
export class Simulation {
  readonly congestion = new Congestion();
  /** Seconds until congestion is next looked at. */
  updateIn = 0;
  private readonly pursuit: Pursuit<Particle>;
  private readonly targets: Targets;
  private readonly planning: Planning;
  private readonly neighbours = new Neighbours();
  /** For `within`: the bodies that `buckets` holds, unless any has moved since. */
  private readonly buckets = new Buckets();
  private bucketed: readonly Particle[] | undefined = undefined;
  /** Those that the game has added or placed since. They are looked at one by one. */
  private readonly placed = new Set<Particle>();
  private readonly runs: number[] = [];
  private fleeing: Particle[] = [];

  constructor(pursuit: Pursuit<Particle>, targets: Targets) {
    this.pursuit = pursuit;
    this.targets = targets;
    this.planning = new Planning(pursuit, this.congestion);
  }

  run(seconds: number): void {
    const bodies = this.pursuit.roster.members;
    let rate = LEAST_RATE;
    this.fleeing = [];
    const grouped: Particle[] = [];
    let graph: MoverGraph | undefined;
    let version = 0;
    for (const body of bodies) {
      if (body.graph !== graph) version = versionOf((graph = body.graph.sync()));
      if (body.checkedAt !== version) this.unbury(body);
      if (body.space.shift > 0 && body.task.aim === 'walk') aimBigWalker(body);
      if (body.intended.aim === 'flee') this.fleeing.push(body);
      if (body.group !== undefined) grouped.push(body);
      const speed = body.aim === 'steer' ? body.walkingSpeed : body.speed;
      if (2 * speed > rate * body.radius) rate = Math.min((2 * speed) / body.radius, MOST_RATE);
    }
    keepPace(grouped);
    const total = Math.min(seconds, LONGEST_STEP);
    const count = total > 0 ? Math.max(1, Math.ceil(total * rate - LATENESS)) : 0;
    for (let tick = 0; tick < count; tick++) this.tick(bodies, total / count);
  }

  noteMoved(): void {
    this.bucketed = undefined;
    this.placed.clear();
  }

  notePlaced(body: Particle): void {
    if (this.placed.size < MOST_PLACED * Math.sqrt(this.bucketed?.length ?? 0)) this.placed.add(body);
    else this.noteMoved();
  }

  within(point: Point, distance: number): Particle[] {
    return this.withinOnAnyFloor(point, distance).filter(({ z }) => z === (point.z ?? 0));
  }

  withinOnAnyFloor(point: Point, distance: number): Particle[] {
    const { buckets, runs, placed } = this;
    if (this.bucketed === undefined) {
      buckets.clear();
      for (const { x, y, radius } of (this.bucketed = this.pursuit.roster.members)) buckets.add(x, y, radius);
      buckets.sort();
    }
    const isNear = (body: Particle): boolean => body.isPresent && distanceBetween(body, point) <= distance;
    const near = [...placed].filter(isNear);
    for (let run = buckets.runsNear(point.x, point.y, distance, runs) - 2; run >= 0; run -= 2) {
      for (let at = runs[run]; at < runs[run + 1]; at++) {
        const body = this.bucketed[buckets.order[at]];
        if (isNear(body) && !placed.has(body)) near.push(body);
      }
    }
    return near;
  }

  /** A big swarm does not fit in the processor's cache, so each phase does all that it can in one pass. */
  private tick(bodies: readonly Particle[], seconds: number): void {
    const { pursuit, neighbours } = this;
    pursuit.choose(this.targets.cells, seconds);
    for (const body of this.fleeing)
      if (body.goal !== undefined && !body.isEngaged) pursuit.prepareFlight(body);
    this.updateIn -= seconds;
    if (this.updateIn < 0) {
      const shortest = SHORTEST_UPDATE * pursuit.graph.world.subdivide;
      this.updateIn = Math.min(Math.max(bodies.length / BODIES_A_SECOND, shortest), LONGEST_UPDATE);
      this.congestion.update(bodies);
      for (const goal of pursuit.goals) goal.anchor = goal.sources;
    }

    const linking: Particle[] = [];
    neighbours.clear();
    for (const body of bodies) {
      const { x, y } = body;
      body.lastX = body.velocityX;
      body.lastY = body.velocityY;
      walk(body, this.planning, seconds);
      body.velocityX = (body.x - x) / seconds;
      body.velocityY = (body.y - y) / seconds;
      neighbours.enrol(body);
      if (body.plan.ending === 'link') linking.push(body);
    }
    neighbours.find(bodies);
    const others: Particle[] = [];
    for (let at = 0; at < bodies.length; at++)
      move(bodies[at], others, neighbours.listOf(bodies, at, others), seconds);
    this.noteMoved();
    for (const body of linking) this.takeLink(body);
  }

  /** As a monster does, a body jumps as a link begins, and then spends its cost standing at the far end. */
  private takeLink(body: Particle): void {
    const link = this.linkAhead(body);
    if (link === undefined) return;
    const landing = body.placeOf(link.to);
    const isInTheWay = (other: Particle): boolean =>
      other !== body && other.layer === body.layer && (body.stall < PATIENCE || isSolid(other, body));
    const blockers = this.within(landing, 2 * body.radius).filter(isInTheWay);
    if (blockers.length === 0) return this.cross(body, link, landing);
    // Two of different teams would wait at its ends for ever, so they change places, unless one is after the other.
    const other = blockers.find(({ cell }) => cell === link.to);
    if (other === undefined || body.stall < PATIENCE || isAfter(body, other) || isAfter(other, body)) return;
    const back = this.linkAhead(other);
    if (back?.to !== body.cell) return;
    const start = body.space.placeAt(body.x, body.y);
    this.cross(body, link, other);
    this.cross(other, back, start);
  }

  /** The link that a body is ready to take. */
  private linkAhead(body: Particle): Link | undefined {
    const { plan, cell, space, graph } = body;
    const isReady =
      body.pause === 0 && body.rank === Infinity && !isIdle(body) && cell === space.placementNear(plan);
    const isThere = distanceBetween(body, plan) <= space.cellSize / 8 || body.heldUp >= STANDING;
    const next = isReady && isThere ? this.planning.renew(body) : undefined;
    return next === undefined ? undefined : graph.linkBetween(cell, next);
  }

  private cross(body: Particle, { cost }: Link, landing: Point): void {
    body.jumpTo(body.mover.settle(landing)!);
    body.stall = 0;
    body.pause = (cost * body.space.cellSize) / body.walkingSpeed;
    this.notePlaced(body);
  }

  /** Moves a body out of any new wall. A clear one stays put, so no result shows whether this was run. */
  private unbury(body: Particle): void {
    const clear = body.mover.settle(body) ?? body;
    if (clear !== body) body.placeAt(clear);
    body.locate();
    body.readCell();
    body.checkedAt = versionOf(body.graph);
    this.noteMoved();
  }
}

/** Moves a body among its neighbours, which are the first `count` of `others`. */
function move(body: Particle, others: readonly Particle[], count: number, seconds: number): void {
  const { pace, headingX, headingY } = body;
  if (body.isKnocked) {
    const fading =
      lengthOf(body.knockX, body.knockY) > LEAST_KNOCK * body.radius ? 1 / (1 + DRAG * seconds) : 0;
    body.knockX *= fading;
    body.knockY *= fading;
  }
  body.isTouched = count > 0;
  const metWall = body.isTouched
    ? chooseMove(body, others, count, seconds)
    : body.slide(pace * headingX + body.knockX * seconds, pace * headingY + body.knockY * seconds);
  if (pace === 0 && lengthOf(body.moveX, body.moveY) < LEAST_SHOVE * body.radius) body.slide(0, 0);
  const { moveX, moveY } = body;
  body.x += moveX;
  body.y += moveY;
  body.velocityX += moveX / seconds;
  body.velocityY += moveY / seconds;
  // Knockback is the game's own doing, so one that holds stays where it lands.
  if (body.aim === 'hold' && body.isKnocked) body.placeAt(body);
  body.locate();
  const progress = moveX * headingX + moveY * headingY;
  // A wall in the way is a sign that the plan is out of date.
  if (metWall && progress < 0.9 * pace) body.plan.dueIn -= 4 * seconds;
  review(body, others, count, progress, seconds);
}

/** It rises with any edit, even one that leaves a penalised cell as expensive as it was but quicker to cross. */
function versionOf(graph: MoverGraph): number {
  return graph.version + graph.world.edits.version;
}

/** Which placement stands round a big body's destination depends on the walls. */
function aimBigWalker(body: Particle): void {
  const destination = body.placementFor(body.task.point!);
  if (destination !== body.destination) body.wholeGoal = undefined;
  body.destination = destination;
}
