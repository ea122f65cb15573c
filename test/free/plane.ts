// A naive model of bodies among walls, which shares nothing with the library: every obstacle is a box in a list.
import { Grid, type Point } from 'gridchase';
import type { Random } from '../support/index.js';

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const SLACK = 1e-8;
export const point = (x: number, y: number) => ({ x, y });
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (a: Point, b: Point, share: number) =>
  point(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y));
export const lengthOf = (points: Point[]) =>
  points.slice(1).reduce((sum, next, at) => sum + distance(points[at], next), 0);

/** A grid's obstacles at one moment, in the game's units. */
export class Plane {
  readonly walls: Box[] = [];
  readonly fences: Box[] = [];
  /** Each with the direction in which it may not be crossed. */
  readonly ledges: (Box & Point)[] = [];
  readonly solids: Box[];

  constructor(
    readonly grid: Grid,
    readonly cellSize = 1,
    z = 0,
  ) {
    const box = (left: number, top: number, right: number, bottom: number) => ({
      left: left * cellSize,
      top: top * cellSize,
      right: right * cellSize,
      bottom: bottom * cellSize,
    });
    const { origin, width, height } = grid;
    for (let y = origin.y - 1; y <= origin.y + height; y++)
      for (let x = origin.x - 1; x <= origin.x + width; x++)
        if (!grid.contains({ x, y }) || grid.costAt({ x, y, z }) === Infinity)
          this.walls.push(box(x, y, x + 1, y + 1));
    const edges = grid.blockedEdges().filter(({ from }) => (from.z ?? 0) === z);
    for (const { from, to } of edges) {
      const [left, top] = [Math.max(from.x, to.x), Math.max(from.y, to.y)];
      const side = box(left, top, Math.min(from.x, to.x) + 1, Math.min(from.y, to.y) + 1);
      if (edges.some((back) => distance(back.from, to) + distance(back.to, from) === 0))
        this.fences.push(side);
      else this.ledges.push({ ...side, x: to.x - from.x, y: to.y - from.y });
    }
    this.solids = [...this.walls, ...this.fences];
  }

  cellOf({ x, y }: Point) {
    return point(Math.floor(x / this.cellSize), Math.floor(y / this.cellSize));
  }

  /** How far a point is from the nearest wall or fence. */
  clearance({ x, y }: Point) {
    if (!this.grid.contains(this.cellOf({ x, y }))) return 0;
    let least = Infinity;
    for (const { left, top, right, bottom } of this.solids)
      least = Math.min(least, Math.max(left - x, 0, x - right) ** 2 + Math.max(top - y, 0, y - bottom) ** 2);
    return Math.sqrt(least);
  }

  /** Whether a square moves from one point to another without overlapping a wall or fence. */
  passes(a: Point, b: Point, radius: number) {
    return !this.solids.some((box) => meets(a, b, box, radius - SLACK));
  }

  leansOnLedge(at: Point, radius: number) {
    return this.ledges.some((ledge) => meets(at, at, ledge, radius));
  }

  climbsLedge(a: Point, b: Point) {
    return this.ledges.some((ledge) => {
      const beyond = ({ x, y }: Point) => ledge.x * (x - ledge.left) + ledge.y * (y - ledge.top);
      return beyond(a) < -SLACK && beyond(b) > SLACK && meets(a, b, ledge, SLACK / 10);
    });
  }

  /** The places where a square can bend round an obstacle. */
  corners(radius: number) {
    const all = this.solids.flatMap(({ left, top, right, bottom }) =>
      [left - radius, right + radius].flatMap((x) => [point(x, top - radius), point(x, bottom + radius)]),
    );
    return all.filter(
      (corner) => this.grid.contains(this.cellOf(corner)) && this.passes(corner, corner, radius),
    );
  }

  /** The true shortest length, by Dijkstra's algorithm on the visibility graph. */
  shortest(from: Point, to: Point, radius: number) {
    const open = [from, to, ...this.corners(radius)].map((at) => ({ at, cost: at === from ? 0 : Infinity }));
    for (;;) {
      const best = open.sort((a, b) => (a.cost < b.cost ? 1 : -1)).pop()!;
      if (best.at === to || best.cost === Infinity) return best.cost;
      for (const other of open) {
        const cost = best.cost + distance(best.at, other.at);
        if (cost < other.cost && this.passes(best.at, other.at, radius)) other.cost = cost;
      }
    }
  }

  /** What some lines cost by the ground under them. */
  costOf(points: Point[]) {
    let sum = 0;
    points.slice(1).forEach((b, at) => {
      const a = points[at];
      const shares = [0, 1];
      for (const axis of ['x', 'y'] as const)
        for (let line = Math.ceil(Math.min(a[axis], b[axis])); line < Math.max(a[axis], b[axis]); line++)
          shares.push((line - a[axis]) / (b[axis] - a[axis]));
      shares.sort((p, q) => p - q);
      shares.slice(1).forEach((end, part) => {
        const middle = this.cellOf(between(a, b, (shares[part] + end) / 2));
        if (end - shares[part] > 1e-12)
          sum += (end - shares[part]) * distance(a, b) * this.grid.costAt(middle);
      });
    });
    return sum;
  }

  randomPoint(random: Random) {
    const { origin, width, height } = this.grid;
    // Middles and edges of cells are where rounding matters.
    const along = (length: number) =>
      random.chance(0.3) ? random.between(1, 2 * length - 1) / 2 : random.next() * length;
    return point((origin.x + along(width)) * this.cellSize, (origin.y + along(height)) * this.cellSize);
  }

  /** A point at which a square is clear, if one turns up. */
  randomClearPoint(random: Random, radius: number) {
    for (let tries = 0; tries < 200; tries++) {
      const at = this.randomPoint(random);
      if (this.passes(at, at, radius + SLACK / 2)) return at;
    }
    return undefined;
  }
}

/** Whether a line enters a box that is grown by a margin. */
function meets(a: Point, b: Point, box: Box, margin: number) {
  let [first, last] = [0, 1];
  for (const [start, span, least, most] of [
    [a.x, b.x - a.x, box.left - margin, box.right + margin],
    [a.y, b.y - a.y, box.top - margin, box.bottom + margin],
  ]) {
    if (span === 0 && (start <= least || start >= most)) return false;
    if (span === 0) continue;
    first = Math.max(first, ((span > 0 ? least : most) - start) / span);
    last = Math.min(last, ((span > 0 ? most : least) - start) / span);
  }
  return first < last;
}

const RADII = [1e-5, 0.01, 0.2, 0.35, 0.49, 0.5, 0.51, 0.75, 1, 1.2, 1.5, 2.3];

/** A map with room for a body, and the body. */
export function randomScene(random: Random, { ledges = false, mud = false, scaled = true } = {}) {
  const inCells = random.pick(RADII);
  const size = Math.ceil(2 * inCells);
  const [width, height] = [0, 0].map(() => random.between(size + 1, 9 + 4 * size));
  const density = (random.next() * 0.3) / size ** 2;
  const tile = () => (random.chance(density) ? '#' : mud && random.chance(0.3) ? random.pick('239') : '.');
  const origin =
    scaled && random.chance(0.3) ? point(random.between(-99, 99), random.between(-99, 99)) : point(0, 0);
  const rows = Array.from({ length: height }, () => Array.from({ length: width }, tile).join(''));
  const grid = Grid.fromText(rows.join('\n'), { origin });
  const edit = () => {
    const at = point(origin.x + random.between(0, width - 1), origin.y + random.between(0, height - 1));
    if (random.chance(0.3)) return grid.set(at, random.pick('#.'));
    const [stepX, stepY] = random.pick([
      [0, 1],
      [1, 0],
      [0, -1],
      [-1, 0],
    ]);
    const oneWay = ledges && random.chance(0.6);
    for (let along = random.between(0, 3); along >= 0; along--) {
      const from = point(at.x + along * stepY, at.y + along * stepX);
      const to = point(from.x + stepX, from.y + stepY);
      if (grid.contains(from) && grid.contains(to)) grid.blockEdge(from, to, { oneWay });
    }
  };
  if (random.chance(0.6)) random.list(1, 6, edit);
  const cellSize = scaled ? random.pick([1, 1, 32, 0.7]) : 1;
  return { grid, edit, cellSize, radius: inCells * cellSize };
}

/** A small map that is strewn with pillars and short fences, and a body of any radius that can get among them. */
export function clutteredScene(random: Random) {
  const radius = random.chance(0.5) ? random.pick(RADII) : 0.01 + random.next() ** 2;
  const size = Math.ceil(2 * radius);
  const [width, height] = [0, 0].map(() => random.between(4 + 2 * size, 9 + 3 * size));
  const density = (0.08 + 0.2 * random.next()) / size ** 2;
  const tiles = Array.from({ length: width * height }, () => Number(random.chance(density)));
  const grid = Grid.fromArray(tiles, width);
  for (let fences = random.pick([0, 0, 3, 10]) / size; fences > 0; fences--) {
    const at = point(random.between(0, width - 2), random.between(0, height - 2));
    grid.blockEdge(at, random.pick([point(at.x + 1, at.y), point(at.x, at.y + 1)]));
  }
  return { grid, radius };
}
