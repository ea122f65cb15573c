import { Descent } from '../field/descent.js';
import { DistanceField } from '../field/distance-field.js';
import { clearEnd, type ClearPoint, clearStart } from './clear-point.js';
import { bendsAhead, legsOf } from './legs.js';
import { distanceBetween, readPoint, readPoints, unitVector } from './points.js';
import { SKIN, type Space } from './space.js';
import type { Tautener } from './taut.js';
import type { Flow, Point } from './types.js';

/**
 * A body starts to turn this share of its half-width before a bend. A game's physics cannot stop just on the
 * bend, and would step to and fro past the mouth of a door that the body fills.
 */
const TURNING = 0.2;

/** A target in placements, and where a route to it leaves clear ground. */
interface End {
  readonly target: Point;
  readonly clear: ClearPoint;
}

/** Walks down a distance field from the point that it is asked about, and pulls that way taut. */
export class TautFlow implements Flow {
  private readonly space: Space;
  private readonly tautener: Tautener;
  private readonly distances: DistanceField;
  private readonly descent = new Descent();
  private targets: Point[] = [];
  private ends = new Map<number, End[]>();
  /** The version of the mover that `ends` and `distances` are for. -1 stands for new targets. */
  private endsVersion = -1;
  private distancesVersion = -1;

  constructor(space: Space, tautener: Tautener) {
    this.space = space;
    this.tautener = tautener;
    this.distances = new DistanceField(space.graph);
  }

  retarget(targets: Point | Iterable<Point>): void {
    this.targets = readPoints(targets, 'targets').map((target) => this.space.toPlacements(target));
    this.endsVersion = -1;
  }

  direction(point: Point): Point | null {
    const { space, distances } = this;
    const from = space.toPlacements(readPoint(point, 'point'));
    this.catchUp();
    const start = clearStart(space, from);
    if (start === undefined || !distances.reach(start.cell, Infinity)) return null;
    const cells: number[] = [];
    for (let cell = start.cell; cell >= 0; cell = this.descent.next(distances, cell)) cells.push(cell);
    const { target, clear } = this.ends
      .get(cells[cells.length - 1])!
      .reduce((a, b) => (distanceBetween(b.target, from) < distanceBetween(a.target, from) ? b : a));
    const [leg, ...later] = legsOf(space, start, cells, clear);
    const ahead = [...this.tautener.pull(leg), ...later.flat(), target];
    const [next = target, after] = bendsAhead(space, from, start, ahead);
    const heading = distanceBetween(from, target) > SKIN ? unitVector(from, next) : null;
    const onward =
      after && distanceBetween(from, next) < TURNING * space.half ? unitVector(next, after) : null;
    if (heading === null || onward === null) return heading;
    return unitVector({ x: -heading.x, y: -heading.y }, onward) ?? heading;
  }

  /** A target that moves within its cell leaves the field as it is. */
  private catchUp(): void {
    const { version } = this.space.graph.sync();
    if (this.endsVersion === version) return;
    const ends = new Map<number, End[]>();
    for (const target of this.targets) {
      const clear = clearEnd(this.space, target);
      if (clear === undefined) continue;
      if (!ends.has(clear.cell)) ends.set(clear.cell, []);
      ends.get(clear.cell)!.push({ target, clear });
    }
    const sameCells = ends.size === this.ends.size && [...ends.keys()].every((cell) => this.ends.has(cell));
    if (!sameCells || this.distancesVersion !== version) this.distances.restart(ends.keys());
    this.ends = ends;
    this.endsVersion = this.distancesVersion = version;
  }
}
