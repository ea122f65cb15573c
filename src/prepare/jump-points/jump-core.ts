import { type Core, GOAL, type Meeting, type Shrinker, START } from '../core.js';
import { Legs } from '../legs.js';
import { LEG, runTo } from '../runs.js';
import { linkJumpPoints } from './jump-point-graph.js';
import { JumpPoints } from './jump-points.js';
import { Rays } from './rays.js';

/** Labels hardly ever take less for each edge or each point, so a map with more than fit is not worth trying. */
const BYTES_AN_EDGE = 108;
const BYTES_A_POINT = 4 * BYTES_AN_EDGE;
/** The most that the heads of the rays take. */
const BYTES_A_CELL = 32;
/** In expansions. However large the map, building takes no more than some seconds. */
const WORK_A_CELL = 300;
const MOST_WORK = 2 ** 27;

/** Shrinks a flat map of walls and even ground to its jump points. */
export const byJumpPoints: Shrinker = {
  mostWork: (cellCount) => Math.min(WORK_A_CELL * cellCount, MOST_WORK),

  *shrink(baseline, { bytes }, label) {
    const points = new JumpPoints(baseline);
    if (!(yield* points.find((bytes - BYTES_A_CELL * baseline.geometry.cellCount) / BYTES_A_POINT)))
      return undefined;
    const rays = [yield* Rays.of(points, false), yield* Rays.of(points, true)];
    const core = new JumpCore(points, rays);
    const graph = yield* linkJumpPoints(
      points,
      rays[START],
      core.legs,
      (bytes - core.bytes) / BYTES_AN_EDGE,
      core.onward,
    );
    return graph && (yield* label(core, graph));
  },
};

/**
 * A path that leads early and is more than one leg begins with a piece to a jump point that the rays ahead of
 * the start find, and ends with a piece from one that the rays behind the goal find.
 */
class JumpCore implements Core {
  readonly unit: number;
  readonly isExact: boolean;
  readonly bytes: number;
  readonly legs: Legs;
  /** By end and point: the finds from which a path can go on to another point. */
  readonly onward: Uint8Array[];
  private readonly cells: readonly number[];

  /** By end. */
  private readonly rays: Rays[];
  private readonly found: number[] = [];

  constructor({ graph, cells }: JumpPoints, rays: Rays[]) {
    this.unit = graph.cheapest;
    this.legs = new Legs(graph);
    this.isExact = this.legs.slant === this.legs.trueSlant;
    this.bytes = rays[START].bytes + rays[GOAL].bytes + 10 * cells.length;
    this.cells = cells;

    this.rays = rays;
    this.onward = rays.map(() => new Uint8Array(cells.length));
  }

  approach(end: number, cell: number, meeting: Meeting): void {
    const { legs, cells, found } = this;
    const onward = this.onward[end];
    for (let at = this.rays[end].cast(cell, found) - 1; at >= 0; at--) {
      const point = found[at] >> 3;
      const lead = legs.length(cell, cells[point]);
      // No path through a point is shorter than on an empty map, so many that lie aside are never read.
      if (end === meeting.sourceEnd || lead + legs.length(cells[point], meeting.source) < meeting.shortest)
        meeting.read(end, point, lead, ((onward[point] >> (found[at] & 7)) & 1) === 1);
    }
  }

  runsTo(_: number, point: number): number[] {
    return [runTo(this.cells[point], LEG)];
  }
}
