import { stepDown } from '../field/descent.js';
import { DistanceField } from '../field/distance-field.js';
import { leastOf } from '../grid/arrays.js';
import { type Course, straightestStep } from '../shape/course.js';
import { clearEnd, type ClearPoint, clearStart } from './clear-point.js';
import type { Floor } from './floor.js';
import { bendsAhead, legsOf } from './legs.js';
import { distanceBetween, readPoints, unitVector } from './points.js';
import { SKIN, type Space } from './space.js';
import type { Flow, Point } from './types.js';

/**
 * A body starts to turn this share of its half-width before a bend. A game's physics cannot stop just on the
 * bend, and would step to and fro past the mouth of a door that the body fills.
 */
const TURNING = 0.2;
/** In cells: how much of a route is pulled taut at first. */
const FORESIGHT = 32;
/** What lies beyond this many bends hardly ever moves the first. */
const FIXING_BENDS = 2;
/** In cells: the last stretch, in which the wrong side of an obstacle would show most, is checked by a search. */
const SEARCH_REACH = 12;
/** Equally cheap steps are told apart by the target. A fixed order would swing wide, further than is pulled taut. */
const STRAIGHTEST: Course = { origin: -1, choose: straightestStep };
const UNKNOWN = -2;

/** A target in placements, and where a route to it leaves clear ground. */
interface End {
  readonly target: Point;
  readonly clear: ClearPoint;
  /** Of the clear point's placement. `nextCells` goes by this, since it outlasts a move within the cell. */
  readonly middle: Point;
}

/** Walks down a distance field from the point that it is asked about, and pulls that way taut. */
export class TautFlow implements Flow {
  private readonly space: Space;
  private readonly floorAt: (z?: number) => Floor;
  private readonly distances: DistanceField;
  /** Where the way leads from each cell, once asked. A body asks much the same in every frame. */
  private readonly nextCells: Int32Array;
  private targets!: Point[];
  private ends: End[] = [];
  /** The version of the mover that `ends` are for. -1 stands for new targets. */
  private endsVersion = -1;
  /** The version and the cells that `distances` are for. */
  private distancesKey = '';

  constructor(space: Space, floorAt: (z?: number) => Floor, targets: Point | Iterable<Point>) {
    this.space = space;
    this.floorAt = floorAt;
    this.distances = new DistanceField(space.graph);
    this.nextCells = new Int32Array(this.distances.costs.length);
    this.retarget(targets);
  }

  retarget(targets: Point | Iterable<Point>): void {
    this.targets = readPoints(targets, 'targets', this.space.readPlace);
    this.endsVersion = -1;
  }

  direction(point: Point): Point | null {
    const place = this.space.readPlace(point, 'point');
    const floor = this.floorAt(place.z);
    const from = floor.space.toPlacements(place);
    this.catchUp();
    const start = clearStart(floor.space, from);
    if (!start || !this.distances.reach(start.cell, Infinity)) return null;
    const bends = this.bendsFrom(floor, from, start);
    if (distanceBetween(from, bends.at(-1)!) <= SKIN) return null;
    const [next, after = next] = bends;
    const heading = unitVector(from, next);
    const isTurning =
      distanceBetween(from, next) < Math.min(TURNING * this.space.half, distanceBetween(next, after));
    if (!heading || !isTurning) return heading;
    const onward = unitVector(next, after)!;
    return unitVector({ x: -heading.x, y: -heading.y }, onward) ?? heading;
  }

  /** The first bends of the taut route. It is followed only until it has wrapped enough corners to fix those, or leaves the floor. */
  private bendsFrom({ space, tautener }: Floor, from: Point, start: ClearPoint): Point[] {
    const isOnFloor = (cell: number): boolean => cell >= 0 && space.graph.geometry.zOf(cell) === space.z;
    const cells = [start.cell];
    let next = this.nextOf(start.cell);
    for (let foresight = FORESIGHT; ; foresight *= 3) {
      for (; isOnFloor(next) && cells.length < foresight; next = this.nextOf(next)) cells.push(next);
      const last = cells.at(-1)!;
      const end =
        next < 0
          ? nearestEnd(
              from,
              this.ends.filter(({ clear }) => clear.cell === last),
              'target',
            )
          : undefined;
      const [leg, ...later] = legsOf(space, start, cells, end?.clear ?? space.middleOf(last));
      const bends = bendsAhead(tautener, from, start, leg, SEARCH_REACH).concat(...later);
      if (!isOnFloor(next)) return [...bends, end?.target ?? space.middleOf(last)];
      if (bends.length > FIXING_BENDS) return bends;
    }
  }

  private nextOf(cell: number): number {
    if (this.nextCells[cell] === UNKNOWN) {
      const aim = nearestEnd(this.space.middleOf(cell), this.ends, 'middle').clear.cell;
      this.nextCells[cell] = stepDown(this.distances, cell, aim, STRAIGHTEST);
    }
    return this.nextCells[cell];
  }

  /** A target that moves within its cell leaves the field as it is. */
  private catchUp(): void {
    const { version } = this.space.graph.sync();
    if (this.endsVersion === version) return;
    this.endsVersion = version;
    this.ends = this.targets.flatMap((place) => {
      const target = this.space.toPlacements(place);
      const clear = clearEnd(this.floorAt(place.z).space, target);
      return clear ? { target, clear, middle: this.space.middleOf(clear.cell) } : [];
    });
    const cells = this.ends.map(({ clear }) => clear.cell);
    const key = [version, cells].join();
    if (this.distancesKey === key) return;
    this.distancesKey = key;
    this.distances.restart(cells);
    this.nextCells.fill(UNKNOWN);
  }
}

function nearestEnd(point: Point, ends: End[], by: 'target' | 'middle'): End {
  return leastOf(ends, (end) => distanceBetween(end[by], point))[0];
}
