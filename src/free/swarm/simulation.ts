import type { MoverGraph } from '../../graph/mover-graph.js';
import type { Pursuit } from '../../pursuit/pursuit.js';
import { clearEnd } from '../clear-point.js';
import { distanceBetween, lengthOf } from '../points.js';
import type { Point } from '../types.js';
import { Buckets } from './buckets.js';
import { Contacts } from './contacts.js';
import { sendRound } from './huddles.js';
import { Navigator } from './navigator.js';
import { Neighbours } from './neighbours.js';
import type { Particle } from './particle.js';
import { review, steer } from './steering.js';
import type { Targets } from './targets.js';

/** In seconds. A game that was paused for an hour should not work for minutes when it wakes. */
const LONGEST_STEP = 5;
/** Ticks a second. Between these, there are enough for no body to walk more than half its radius in one. */
const LEAST_RATE = 60;
const MOST_RATE = 240;
/** A frame may be this share of a tick late, as a display's often is, before it costs another. */
const LATENESS = 0.25;
/** In radii that it could have walked: how long a body waits for the far end of a link to clear. */
const WAIT_AT_LINK = 6;

/** Times the root of the swarm's size: so many placed bodies cost about as much to scan as all do to sort again. */
const MOST_PLACED = 4;

/** Runs a swarm in short ticks, so that it behaves alike at any frame rate. */
export class Simulation {
  private readonly pursuit: Pursuit<Particle>;
  private readonly targets: Targets;
  private readonly navigator: Navigator;
  private readonly neighbours = new Neighbours();
  private readonly contacts = new Contacts(this.neighbours);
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
    // A player takes many ticks to cross a cell.
    this.navigator = new Navigator(pursuit, targets);
  }

  run(seconds: number): void {
    const bodies = this.pursuit.roster.members;
    let rate = LEAST_RATE;
    this.fleeing = [];
    let graph: MoverGraph | undefined;
    let version = 0;
    for (const body of bodies) {
      if (body.graph !== graph) version = versionOf((graph = body.graph.sync()));
      if (body.checkedAt !== version) this.unbury(body);
      if (body.aim === 'walk' && body.space.shift > 0) aimBigWalker(body);
      if (body.aim === 'flee') this.fleeing.push(body);
      if (2 * body.speed > rate * body.radius) rate = Math.min((2 * body.speed) / body.radius, MOST_RATE);
    }
    const total = Math.min(seconds, LONGEST_STEP);
    const count = total > 0 ? Math.max(1, Math.ceil(total * rate - LATENESS)) : 0;
    for (let tick = 0; tick < count; tick++) this.tick(bodies, total / count);
  }

  noteMoved(): void {
    this.bucketed = undefined;
    if (this.placed.size > 0) this.placed.clear();
  }

  notePlaced(body: Particle): void {
    if (this.placed.size < MOST_PLACED * Math.sqrt(this.bucketed?.length ?? 0)) this.placed.add(body);
    else this.noteMoved();
  }

  within(point: Point, distance: number): Particle[] {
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
    const { pursuit, neighbours, contacts } = this;
    pursuit.choose(this.targets.cells, seconds);
    for (const body of this.fleeing) body.threat = body.goal && pursuit.prepareFlight(body);

    const huddling: Particle[] = [];
    const hopping: Particle[] = [];
    neighbours.clear();
    for (const body of bodies) {
      steer(body, this.navigator, seconds);
      neighbours.enrol(body);
      if (body.focus !== undefined) huddling.push(body);
      if (body.hop >= 0) hopping.push(body);
    }
    sendRound(huddling);

    neighbours.find(bodies);
    for (let at = 0; at < bodies.length; at++) {
      contacts.move(bodies, at, seconds);
      review(bodies[at], seconds);
    }
    this.noteMoved();
    this.takeLinks(hopping);
  }

  /** As a monster does, a body jumps as a link begins, and then spends its cost standing at the far end. */
  private takeLinks(bodies: readonly Particle[]): void {
    const landed = new Set<number>();
    for (const body of bodies) {
      const { hop, cell, space, graph } = body;
      if (body.pause > 0 || body.isSettled || landed.has(hop)) continue;
      const isOnPad =
        lengthOf(body.wayX - body.x, body.wayY - body.y) < space.cellSize / 8 || body.frustration > 0.3;
      const cost = graph.linkCost(cell, hop);
      if (!isOnPad || cost === Infinity) continue;
      const landing = space.fromPlacements(space.middleOf(hop));
      const isInTheWay = (other: Particle): boolean => other !== body && other.layer === body.layer;
      body.stalled += body.longest / body.radius;
      if (body.stalled < WAIT_AT_LINK && this.within(landing, 1.8 * body.radius).some(isInTheWay)) continue;
      landed.add(hop);
      body.placeAt(landing);
      body.pause = (cost * space.cellSize) / body.speed;
    }
    this.noteMoved();
  }

  /** A clear body stays where it is, so it does not show whether this was run. */
  private unbury(body: Particle): void {
    const clear = body.mover.settle(body);
    if (clear !== undefined && clear !== body) body.placeAt(clear);
    body.locate();
    body.readCell();
    body.checkedAt = versionOf(body.graph);
    this.noteMoved();
  }
}

/** It rises with any edit, even one that leaves a penalised cell as dear as it was but quicker to cross. */
function versionOf(graph: MoverGraph): number {
  return graph.version + graph.world.edits.version;
}

/** A big body's place is not the cell under its destination, but the placement that stands round it. */
function aimBigWalker(body: Particle): void {
  const { space } = body;
  const place = body.intent as Point;
  const destination = clearEnd(space, space.toPlacements(place))?.cell ?? space.placementNear(place);
  if (destination !== body.destination) body.wholeGoal = undefined;
  body.destination = destination;
}
