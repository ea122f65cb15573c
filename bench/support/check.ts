import type { Cell, PathOptions, Result } from 'gridchase';
import { costAt, isOpen, type Query, type TileMap } from './map.js';
import type { Referee } from './referee.js';

/** The cost of walking a path, or `NaN` if a step is illegal. A diagonal needs both side cells open. */
export function priceOf(map: TileMap, path: readonly Cell[], moves: 4 | 8): number {
  let cost = 0;
  for (let i = 1; i < path.length; i++) {
    const [from, to] = [path[i - 1], path[i]];
    const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    const isDiagonal = moves === 8 && dx === 1 && dy === 1;
    const isLegal = isDiagonal ? isOpen(map, from.x, to.y) && isOpen(map, to.x, from.y) : dx + dy === 1;
    if (!isLegal || !isOpen(map, to.x, to.y)) return NaN;
    cost += (isDiagonal ? Math.SQRT2 : 1) * costAt(map, to.x, to.y);
  }
  return cost;
}

/** Throws unless the result is a legal path between the query's ends, truly priced, that costs `cheapest`. */
export function checkAnswer(
  map: TileMap,
  moves: 4 | 8,
  query: Query,
  result: Result,
  cheapest: number,
): void {
  checkResult({ map, moves, priceOf: (path) => priceOf(map, path, moves) }, query, result, cheapest);
}

/** The same under any rules. `cheapest` counts no turns, so with `turnCost` it gives only bounds. */
export function checkResult(
  referee: Pick<Referee, 'map' | 'moves' | 'priceOf'>,
  query: Query,
  { path, cost }: Result,
  cheapest: number,
  { turnCost = 0, weight = 1 }: PathOptions = {},
): void {
  const fail = (fault: string): never => {
    throw new Error(
      `Wrong answer on ${referee.map.name}, ${referee.moves}-way, ${describe(query)}: ${fault}.`,
    );
  };
  // Published lengths are rounded to two decimals or six digits.
  const tolerance = cheapest === query.length ? Math.max(0.0051, 5.1e-6 * cheapest) : undefined;
  const dearest = weight * cheapest * (1 + turnCost);
  const isBetween = cost > cheapest && cost <= dearest;
  if (!isBetween && !isClose(cost, cheapest, tolerance))
    fail(`it costs ${cost}, but the cheapest path costs ${cheapest}`);
  if (path === null) return;
  if (!isSame(path[0], query.from) || !isSame(path[path.length - 1], query.to)) fail('it has other ends');
  const price = referee.priceOf(path, turnCost);
  if (Number.isNaN(price)) fail('it takes an illegal step');
  if (!isClose(price, cost)) fail(`it claims to cost ${cost}, but its steps cost ${price}`);
}

export function isClose(a: number, b: number, tolerance = 1e-6 * Math.min(a, b)): boolean {
  return a === b || Math.abs(a - b) <= tolerance;
}

export function describe({ from, to }: Query): string {
  return `from (${from.x}, ${from.y}) to (${to.x}, ${to.y})`;
}

export function isSame(a: Cell, b: Cell): boolean {
  return a.x === b.x && a.y === b.y;
}
