// A group move: where each body is to stand, and how fast they all go.
import { flood } from '../../graph/flood.js';
import { chance } from '../../pursuit/chance.js';
import { movesOnFloor } from '../../pursuit/on-floor.js';
import { startingCell } from '../clear-point.js';
import { distanceBetween, lengthOf, squareOf } from '../points.js';
import type { Space } from '../space.js';
import type { Point } from '../types.js';
import type { Particle } from './particle.js';

/** Places are this many times the sum of two radii apart, so that one who comes late can push through to its own. */
const SPACING = 1.3;
/** A group is closed up until each body has about a square of so many radii to itself. */
const ROOM = 4.5;
/** In cells. A place that takes more moves than this, beyond the straight line from the middle, is behind a wall. */
const DETOUR = 3;

export interface Group {
  /** That of its slowest body. Each step works it out afresh. */
  speed: number;
}

/** Sets the speed of the groups of some bodies. One that is stunned holds none back. */
export function keepPace(bodies: readonly Particle[]): void {
  for (const { group } of bodies) group!.speed = Infinity;
  for (const { group, speed } of bodies) if (speed > 0) group!.speed = Math.min(group!.speed, speed);
}

/** A place for each body: where its arrangement puts it or, if walls forbid that, the nearest to the middle with room. */
export function placesRound(bodies: readonly Particle[], point: Point): Map<Particle, Point> {
  const places = new Places(bodies);
  const wanted = arrange(bodies, point);
  const reach = [...wanted.values()].reduce(
    (most, place) => Math.max(most, distanceBetween(place, point)),
    0,
  );
  const grounds = [...new Set(bodies.map(({ mover }) => mover))].map((mover) => {
    const kind = [...wanted.keys()].filter((body) => body.mover === mover);
    return { kind, moves: groundRound(kind[0], point, reach, areaOf(bodies)) };
  });
  for (const { kind, moves } of grounds) {
    for (const body of kind) {
      const place = wanted.get(body)!;
      const detour =
        (moves.get(cellAt(body, place)) ?? Infinity) - distanceBetween(place, point) / body.mover.cellSize;
      if (detour <= DETOUR && isClear(body, place)) places.take(body, place);
    }
  }
  for (const { kind, moves } of grounds) {
    const left = kind.filter((body) => !places.taken.has(body));
    for (const place of pointsIn(kind[0].mover.floorAt(point.z).space, moves.keys())) {
      const body = left.at(-1);
      if (body === undefined) break;
      if (places.hasRoom(body, place) && isClear(body, place)) places.take(left.pop()!, place);
    }
    // There is no room for these, so they gather as near as they can.
    for (const body of left) places.taken.set(body, point);
  }
  return places.taken;
}

/** The arrangement of some bodies, moved to a point and closed up, walls aside. The middle comes first. */
function arrange(bodies: readonly Particle[], point: Point): Map<Particle, Point> {
  const places = new Places(bodies);
  const middle = { x: meanOf(bodies, ({ x }) => x), y: meanOf(bodies, ({ y }) => y) };
  const spread = meanOf(bodies, ({ x, y }) => squareOf(x - middle.x, y - middle.y));
  // Over a square, the mean of the squared distances from the middle is a sixth of the area.
  const scale = Math.min(1, Math.sqrt(areaOf(bodies) / 6 / spread));
  for (const body of [...bodies].sort((a, b) => distanceBetween(a, middle) - distanceBetween(b, middle))) {
    const distance = distanceBetween(body, middle);
    // Bodies on one point part in directions that their ids give.
    const outX = distance > 0 ? body.x - middle.x : chance(0, body.id) - 0.5;
    const outY = distance > 0 ? body.y - middle.y : chance(1, body.id) - 0.5;
    for (let out = scale * distance; !places.taken.has(body); out += body.radius / 4) {
      const share = out / lengthOf(outX, outY);
      const place = { ...point, x: point.x + share * outX, y: point.y + share * outY };
      if (places.hasRoom(body, place)) places.take(body, place);
    }
  }
  return places.taken;
}

/** The moves from a point to each placement that is within a distance, and to enough more to hold an area. */
function groundRound(body: Particle, point: Point, reach: number, area: number): Map<number, number> {
  const { graph, mover } = body;
  const { cellSize } = mover;
  graph.sync();
  return flood(
    [cellAt(body, mover.settle(point) ?? point)],
    movesOnFloor(graph, 'successors'),
    (cell, seen) => seen.get(cell)! > reach / cellSize + DETOUR && seen.size * cellSize * cellSize > area,
  ).moves;
}

/** Points all over some placements, at most a radius apart. */
function* pointsIn(space: Space, cells: Iterable<number>): Generator<Point> {
  const across = 2 * Math.floor(0.5 / space.radius) + 3;
  for (const cell of cells) {
    const { x, y } = space.middleOf(cell);
    for (let at = 0; at < across * across; at++) {
      const right = ((at % across) + 0.5) / across - 0.5;
      const down = (Math.floor(at / across) + 0.5) / across - 0.5;
      yield space.fromPlacements({ x: x + right, y: y + down });
    }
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
      this.buckets.set(key, [...(this.buckets.get(key) ?? []), body]);
    }
  }

  private keyOf({ x, y }: Point, right: number, down: number): string {
    return `${Math.floor(x / this.side) + right} ${Math.floor(y / this.side) + down}`;
  }
}

function cellAt({ mover }: Particle, place: Point): number {
  const { space } = mover.floorAt(place.z);
  const { x, y } = space.toPlacements(place);
  return startingCell(space, x, y);
}

function isClear({ mover }: Particle, place: Point): boolean {
  return mover.settle(place) === place;
}

function areaOf(bodies: readonly Particle[]): number {
  return bodies.length * meanOf(bodies, ({ radius }) => squareOf(ROOM * radius, 0));
}

function meanOf(bodies: readonly Particle[], read: (body: Particle) => number): number {
  return bodies.reduce((sum, body) => sum + read(body), 0) / bodies.length;
}
