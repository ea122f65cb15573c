import { costsFrom } from './dijkstra.js';
import { gapBetween } from './geometry.js';
import type { ModelMover, StepPenalty } from './mover.js';
import { priceOf, sameCost } from './paths.js';
import { type Cell, nameOf, sameCell, sameFloor } from './world.js';

export interface QueryOptions {
  within?: number;
  inSight?: boolean;
  closest?: boolean;
  avoid?: Cell[];
  stepPenalty?: StepPenalty;
  turnCost?: number;
  weight?: number;
  maxCost?: number;
  maxExpansions?: number;
}

export interface Query {
  from: Cell;
  to: Cell | Cell[] | ((cell: Cell) => boolean);
  options?: QueryOptions;
}

export interface Answer {
  status: string;
  path: readonly Cell[] | null;
  cost: number;
  expanded: number;
  goalIndex?: number;
}

/** A path counts as cheapest within this share of its cost. The cost that it reports must be true to rounding. */
const PROMISED_PRECISION = 1e-6;

/** The right outcome of a query if it had no limit and no weight, and the cells on which it may end. */
export function solve(plainMover: ModelMover, { from, to, options = {} }: Query) {
  const mover = plainMover.avoiding(options.avoid ?? [], from, options.stepPenalty);
  const goals = typeof to === 'function' ? mover.world.cells().filter(to) : [to].flat();
  const costTo = costsFrom(mover, from, options.turnCost);
  const reached = mover.world.cells().filter((cell) => costTo(cell) < Infinity);
  let status = 'found';
  let ends = reached.filter((cell) => goals.some((goal) => mover.hasArrived(cell, goal, options)));
  if (ends.length === 0) status = options.closest && goals.length > 0 ? 'closest' : 'unreachable';
  if (status === 'closest') {
    const reachesAGoalsFloor = reached.some((cell) => goals.some((goal) => sameFloor(cell, goal)));
    const gapTo = (cell: Cell, goal: Cell) =>
      sameFloor(cell, reachesAGoalsFloor ? goal : from) ? gapBetween(mover.world, cell, goal) : Infinity;
    const gaps = reached.map((cell) => least(goals.map((goal) => gapTo(cell, goal))));
    const smallestGap = least(gaps);
    ends = reached.filter((_, at) => gaps[at] === smallestGap);
  }
  return { status, ends, cost: least(ends.map(costTo)) };
}

/** Says what is wrong with the answer to a query, or `undefined` if nothing is. */
export function faultIn(answer: Answer, mover: ModelMover, query: Query): string | undefined {
  return (
    faultInPath(answer, mover, query) ??
    faultInOutcome(answer, mover, query) ??
    faultInIndex(answer, mover, query)
  );
}

function faultInIndex({ status, path, goalIndex }: Answer, mover: ModelMover, { from, to, options }: Query) {
  if (status !== 'found' || !Array.isArray(to))
    return goalIndex === undefined ? undefined : 'a stray goalIndex';
  const goal = to[goalIndex!];
  const isReached =
    goal && mover.avoiding(options?.avoid ?? [], from).hasArrived(path!.at(-1)!, goal, options);
  return isReached ? undefined : `goal ${goalIndex} is not the one reached`;
}

/** Checks only that an answer is legal and truly priced. */
export function faultInPath(answer: Answer, plainMover: ModelMover, { from, options = {} }: Query) {
  const { status, path, cost, expanded } = answer;
  if (!Number.isInteger(expanded) || expanded < 0) return `expanded is ${expanded}`;
  if (expanded > (options.maxExpansions ?? Infinity)) return `${expanded} expansions pass the limit`;
  if (status === 'unreachable') return path === null && cost === Infinity ? undefined : 'a path to nowhere';
  if (!path?.length || !sameCell(path[0], from)) return 'the path does not begin at the start';
  const isStacked = plainMover.world.options.floors !== undefined;
  if (path.some((cell) => 'z' in cell !== isStacked)) return 'z is for stacked grids, and only for those';
  const mover = plainMover.avoiding(options.avoid ?? [], from, options.stepPenalty);
  const cheapest = priceOf(mover, path, options.turnCost);
  if (cheapest === Infinity) return `an illegal step in ${path.map(nameOf).join(' ')}`;
  const dearest = priceOf(mover, path, options.turnCost, Math.max);
  if (!atMost(cheapest, cost) || !atMost(cost, dearest))
    return `cost is ${cost}, but the path costs ${cheapest}`;
  return atMost(cost, options.maxCost ?? Infinity) ? undefined : `cost ${cost} is above maxCost`;
}

/** Checks only that the status, the end and the cost are the right ones. */
export function faultInOutcome({ status, path, cost, expanded }: Answer, mover: ModelMover, query: Query) {
  const { weight = 1, maxCost = Infinity, maxExpansions = Infinity } = query.options ?? {};
  const right = solve(mover, query);
  if (status === 'limit') {
    if ([query.to].flat().length === 0) return 'limit, but there is no goal';
    if (expanded === maxExpansions) return undefined;
    const mayBeTooDear = maxCost < Infinity && (right.status !== 'found' || right.cost > maxCost);
    return mayBeTooDear ? undefined : `limit, but it is ${right.status} at ${right.cost}`;
  }
  if (status !== right.status) return `${status}, but it is ${right.status} at ${right.cost}`;
  if (path === null) return undefined;
  const end = path.at(-1)!;
  if (!right.ends.some((cell) => sameCell(cell, end))) {
    return `${status} at ${nameOf(end)}, not at one of ${right.ends.map(nameOf).join(' ')}`;
  }
  const isCheapEnough = atMost(right.cost, cost) && cost <= right.cost * weight * (1 + PROMISED_PRECISION);
  return isCheapEnough ? undefined : `${status} at cost ${cost}, but the cheapest is ${right.cost}`;
}

const atMost = (a: number, b: number) => a <= b || sameCost(a, b);
const least = (values: number[]) => values.reduce((a, b) => Math.min(a, b), Infinity);
