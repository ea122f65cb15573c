import { centerOf } from '../lines/shapes.js';
import { type Cell, type ModelWorld, nearestCopies } from '../oracle/index.js';

/** The centres of a path's cells as they are drawn, going straight on over each seam. */
export function drawn(world: ModelWorld, path: Cell[]): Cell[] {
  let last = path[0];
  return path.map((cell) => {
    const here = world.cellAt(last.x, last.y)!;
    const [copy] = nearestCopies(world, here, cell);
    last = { x: last.x + copy.x - here.x, y: last.y + copy.y - here.y };
    return centerOf(world.layout, last);
  });
}

export function countTurns(points: Cell[]): number {
  const isTurn = (point, at) =>
    Math.hypot(2 * point.x - points[at].x - points[at + 2].x, 2 * point.y - points[at].y - points[at + 2].y) >
    1e-6;
  return points.slice(1, -1).filter(isTurn).length;
}

/** How far the farthest point is from a line through some corners, which are by default its own ends. */
export function strayOf(points: Cell[], corners = [points[0], points.at(-1)!]): number {
  const toSegment = (point, a, b) => {
    const [x, y] = [b.x - a.x, b.y - a.y];
    const share = ((point.x - a.x) * x + (point.y - a.y) * y) / (x * x + y * y || 1);
    const along = Math.min(Math.max(share, 0), 1);
    return Math.hypot(a.x + along * x - point.x, a.y + along * y - point.y);
  };
  return Math.max(
    ...points.map((point) => Math.min(...corners.slice(1).map((b, at) => toSegment(point, corners[at], b)))),
  );
}

export function staysInBox(points: Cell[]): boolean {
  const [a, b] = [points[0], points.at(-1)!];
  return points.every(({ x, y }) => (x - a.x) * (x - b.x) <= 0 && (y - a.y) * (y - b.y) <= 0);
}

/** The path that each way of asking gives. */
export function pathsBy(finder, from: Cell, to: Cell): Record<string, Cell[]> {
  const search = finder.search(from, to);
  let sliced;
  while (sliced === undefined) sliced = search.advance(7);
  return {
    findPath: finder.findPath(from, to).path,
    search: sliced.path,
    list: finder.findPath(from, [to, to]).path,
    test: finder.findPath(from, ({ x, y }) => x === to.x && y === to.y).path,
    field: finder.field(to).pathFrom(from),
    range: finder.range(from, Infinity).pathTo(to),
  };
}

/** The cells that a walker visits if it asks a field for one step at a time. */
export function follow(field, from: Cell): Cell[] {
  const path = [];
  for (let cell = from; cell !== null; cell = field.next(cell)) path.push(cell);
  return path;
}
