// A group move: where each body is to stand, and how fast they all go.
import { flood } from '../../graph/flood.js';
import { getOrAdd } from '../../grid/get-or-add.js';
import { chance } from '../../pursuit/chance.js';
import { movesOnFloor } from '../../pursuit/on-floor.js';
import { startingCell } from '../clear-point.js';
import { distanceBetween, lengthOf, shifted, squareOf } from '../points.js';
import type { FreeMover } from '../free-mover.js';
import type { Point } from '../types.js';
import type { Particle } from './particle.js';
import { hasPlace, isIdle } from './relations.js';

/** Places are this many times the sum of two radii apart, so that one who comes late can push through to its own. */
const SPACING = 1.3;
/** A group is closed up until each body has about a square of so many radii to itself. */
const ROOM = 4.5;
/** In cells. A place whose route from the middle is this much longer than the straight line is behind a wall. */
const DETOUR = 3;
/** In cells. One that has further to go than its group does by more than this has fallen behind. */
const MOST_LAG = 2;

/** Each step works these out afresh: the speed of its slowest body, and the mean way that they have to go. */
export interface Group {
  speed: number;
  wayLeft: number;
}

/** Takes stock of the groups of some bodies. One that is stunned or has no route holds none back. */
export function keepPace(bodies: readonly Particle[]): void {
  const groups = new Map<Group, Particle[]>(bodies.map(({ group }) => [group!, []]));
  for (const body of bodies) if (body.speed > 0 && !body.plan.isCutOff) groups.get(body.group!)!.push(body);
  for (const [group, members] of groups) {
    group.speed = members.reduce((least, { speed }) => Math.min(least, speed), Infinity);
    group.wayLeft = meanOf(members, wayLeftOf);
  }
}

/** A body of a group keeps to its pace, unless it has to catch up. */
export function speedIn(group: Group, body: Particle): number {
  const isBehind = wayLeftOf(body) > group.wayLeft + MOST_LAG * body.mover.cellSize;
  return isBehind ? body.speed : Math.min(body.speed, group.speed);
}

function wayLeftOf(body: Particle): number {
  return distanceBetween(body, body.intended.point!);
}

/**
 * A place for each body: where its arrangement puts it or, if walls forbid that, the nearest to the middle with room.
 * The others of `all` keep any places that they have.
 */
export function placesRound(
  bodies: readonly Particle[],
  point: Point,
  all: readonly Particle[],
): Map<Particle, Point> {
  const area = bodies.length * meanOf(bodies, ({ radius }) => squareOf(ROOM * radius, 0));
  const members = new Set(bodies);
  const layers = new Set(bodies.map(({ layer }) => layer));
  const settled = all.filter((other) => {
    const isNear =
      distanceBetween(other, point) < 2 * Math.sqrt(area) + other.radius && other.z === (point.z ?? 0);
    const stays = other.isDone ? hasPlace(other) : isIdle(other) && other.aim !== 'walk';
    return isNear && stays && layers.has(other.layer) && !members.has(other);
  });
  const places = new Places([...bodies, ...settled]);
  for (const other of settled) places.take(other, other);
  const middle = { x: meanOf(bodies, ({ x }) => x), y: meanOf(bodies, ({ y }) => y) };
  const spread = meanOf(bodies, ({ x, y }) => squareOf(x - middle.x, y - middle.y));
  // Over a square, the mean of the squared distances from the middle is a sixth of the area.
  const scale = Math.min(1, Math.sqrt(area / 6 / spread));
  const left: Particle[] = [];
  for (const body of bodies.toSorted((a, b) => distanceBetween(a, middle) - distanceBetween(b, middle))) {
    const distance = distanceBetween(body, middle);
    // Bodies on one point part in directions that their ids give.
    const outX = distance > 0 ? body.x - middle.x : chance(0, body.id) - 0.5;
    const outY = distance > 0 ? body.y - middle.y : chance(1, body.id) - 0.5;
    let place: Point | undefined;
    for (let out = scale * distance; !place || !places.hasRoom(body, place); out += body.radius / 4) {
      const share = out / lengthOf(outX, outY);
      place = { ...point, x: point.x + share * outX, y: point.y + share * outY };
    }
    if (isClear(body, place) && isJoined(body, point, place)) places.take(body, place);
    else left.push(body);
  }
  for (const kind of new Set(left.map(({ mover }) => mover))) {
    const spots = pointsRound(kind, point, area);
    for (const body of left.filter(({ mover }) => mover === kind)) {
      let spot = spots.next().value;
      while (spot && !(places.hasRoom(body, spot) && isClear(body, spot))) spot = spots.next().value;
      // Those for whom there is no room gather as near as they can.
      if (spot) places.take(body, spot);
      else places.taken.set(body, point);
    }
  }
  return places.taken;
}

/** Whether a place is about as near to the middle by route as by the straight line, and so not behind a wall. */
function isJoined({ mover }: Particle, middle: Point, place: Point): boolean {
  return mover.findRoute(middle, place).length <= distanceBetween(middle, place) + DETOUR * mover.cellSize;
}

/** Points at most a radius apart, the fewest moves from a middle first, over some times an area. */
function* pointsRound(mover: FreeMover, middle: Point, area: number): Generator<Point, undefined> {
  const { space } = mover.floorAt(middle.z);
  const { x, y } = space.toPlacements(mover.settle(middle) ?? middle);
  const isEnough = (_: number, seen: ReadonlyMap<number, number>): boolean =>
    seen.size > 4 * (area / squareOf(mover.cellSize, 0) + DETOUR);
  const { moves } = flood([startingCell(space, x, y)], movesOnFloor(space.graph, 'successors'), isEnough);
  const across = 2 * Math.floor(0.5 / space.radius) + 3;
  for (const cell of moves.keys()) {
    const corner = shifted(space.middleOf(cell), 0.5 / across - 0.5);
    for (let at = 0; at < across * across; at++)
      yield space.fromPlacements({
        x: corner.x + (at % across) / across,
        y: corner.y + Math.floor(at / across) / across,
      });
  }
}

/** The places that have been given out, in square buckets. */
class Places {
  readonly taken = new Map<Particle, Point>();
  private readonly buckets = new Map<string, Particle[]>();
  private readonly side: number;

  constructor(bodies: readonly Particle[]) {
    this.side = 2 * SPACING * bodies.reduce((most, { radius }) => Math.max(most, radius), 0);
  }

  hasRoom(body: Particle, place: Point): boolean {
    const isApart = (other: Particle): boolean =>
      distanceBetween(this.taken.get(other)!, place) >= SPACING * (body.radius + other.radius);
    return this.buckets.get(this.keyOf(place, 0, 0))?.every(isApart) ?? true;
  }

  /** Lists a body in the buckets round its own too, so that a look needs only one. */
  take(body: Particle, place: Point): void {
    this.taken.set(body, place);
    for (let at = 0; at < 9; at++) {
      const key = this.keyOf(place, (at % 3) - 1, Math.floor(at / 3) - 1);
      getOrAdd(this.buckets, key, () => []).push(body);
    }
  }

  private keyOf({ x, y }: Point, right: number, down: number): string {
    return `${Math.floor(x / this.side) + right} ${Math.floor(y / this.side) + down}`;
  }
}

function isClear({ mover }: Particle, place: Point): boolean {
  mover.space.graph.sync();
  return mover.settle(place) === place;
}

function meanOf(bodies: readonly Particle[], read: (body: Particle) => number): number {
  return bodies.reduce((sum, body) => sum + read(body), 0) / bodies.length;
}
