import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { opposite, SIDES } from '../grid/geometry.js';
import { type Heuristic, type Outcome, ROUNDING_SLACK } from './a-star.js';
import type { BucketQueue } from './bucket-queue.js';
import { FixedPointMemory } from './fixed-point-memory.js';
import { heuristicFor } from './heuristics.js';
import { BUCKETS_A_STEP, closePlainCells, type SearchState } from './plain-cells.js';
import { Route } from './route.js';
import type { Scratch } from './scratch.js';
import { type Distance, Nearest, type Request, type Search, type Solver } from './solver.js';

/** Costs are rounded to 2^-23 of a cheapest step at most, so two that agree this closely may be equal. */
const PRECISION = 2 ** -22;
/** Shares of the ceiling: the greatest G at which a cell is closed, and what a greater move is cut down to, which is past it. */
const MOST_G = 1 / 4;
const MOST_MOVE = 1 / 2;
/** How many cells in a row have their steps worked out together. */
const BATCH = 16;

/** Serves any costs, layout and links. It leaves turns and the game's own rules to the general A*. */
export const fixedPoint: Solver = {
  start(request, scratch) {
    const { graph, turnCost } = request;
    const fits = graph.cheapest > 2 ** -900 && graph.cheapest < 2 ** 900;
    return fits && turnCost === 0 && graph.stepPenalties.length === 0
      ? new FixedPointSearch(request, scratch)
      : undefined;
  },
};

/**
 * A* in fixed-point costs, on coarse buckets. Within a bucket the order is not that of F, so a cell opens again
 * if a cheaper way turns up, and the search ends only when nothing in the goal's bucket can beat the goal.
 *
 * A way's credit is `ceiling - G`, which rounds every cost to one unit. A cell's word is the credit of its best way
 * before a straight step into it is paid for, so that comparing two ways needs no cost, and the better is the
 * larger. It is 0 until the cell is seen, and negated while the cell is closed.
 */
class FixedPointSearch implements Search, SearchState {
  expanded = 0;
  tableVersion = -1;
  words: Float64Array;
  readonly request: Request;
  readonly heuristic: Heuristic;
  readonly queue: BucketQueue;
  readonly ceiling: number;
  readonly floor: number;
  private readonly graph: MoverGraph;
  private readonly edges = new Edges();
  private readonly memory: FixedPointMemory;
  private readonly cheapest: number;
  private linkParents: Map<number, number> | undefined = undefined;
  private found = -1;
  private overCost = false;

  constructor(request: Request, scratch: Scratch) {
    const { graph, start, maxCost } = request;
    this.request = request;
    this.graph = graph;
    this.heuristic = heuristicFor(request);
    this.cheapest = graph.cheapest;
    this.ceiling = 2 ** 30 * powerOfTwoBelow(this.cheapest);
    this.floor = this.ceiling - Math.min(maxCost * (1 + PRECISION), MOST_G * this.ceiling);
    this.memory = new FixedPointMemory(scratch);
    this.queue = this.memory.queue;
    // A little short of the start's F, so that rounding never parts the many cells that tie with it.
    const base = graph.isOpen(start) ? this.heuristic.estimate(start) * (1 - PRECISION / 2) : 0;
    this.queue.reset(base, this.cheapest / BUCKETS_A_STEP);
    this.queue.push(start, base);
    this.words = this.memory.open();
    this.words[start] = this.ceiling + this.priceOf(start);
  }

  advance(work: number): Outcome | 'declined' {
    const { memory, queue } = this;
    const last = Math.min(this.expanded + work, 2 ** 30) | 0;
    this.words = memory.open();
    // The costs may have new levels since the last slice.
    this.tableVersion = -1;
    for (;;) {
      if (this.found < 0) closePlainCells(this, last);
      const cell = queue.peek();
      if (this.found >= 0 && (cell < 0 || !this.mayBeatFound(queue.floor))) return this.confirm();
      if (cell < 0) {
        if (!queue.nextBucket()) return this.overCost ? 'limit' : 'exhausted';
      } else if (this.words[cell] < 0 || (this.found >= 0 && !this.mayBeatFound(this.fOf(cell)))) {
        queue.drop();
      } else if (this.expanded === last) {
        if (this.request.sliced) memory.pause();
        return 'running';
      } else if (!queue.hasRoom) {
        memory.grow();
      } else if (!this.learnsSteps(cell) && !this.expand(cell)) {
        return 'declined';
      }
    }
  }

  /** Under a weight, expensive ground is priced nearer to the cheapest, so that H is nearer the truth. */
  flatten(cost: number): number {
    return Math.min(Math.max(cost / this.request.weight, this.cheapest), MOST_MOVE * this.ceiling);
  }

  priceOf(cell: number): number {
    return this.flatten(this.graph.costAt(cell));
  }

  route(): Route {
    return this.routeTo(this.found);
  }

  routeToNearest(distance: Distance): Route {
    const nearest = new Nearest(distance);
    this.words = this.memory.open();
    for (let place = 0; place < this.queue.size; place++) {
      const cell = this.queue.cellAt(place);
      if (this.words[cell] < 0) nearest.offer(cell, cell, this.ceiling - this.creditAt(cell));
    }
    return this.routeTo(nearest.node);
  }

  release(): void {
    this.memory.release();
  }

  /** Closes the next cell, plain or not. Says false if its costs are too great or too small for fixed point. */
  private expand(cell: number): boolean {
    const { edges, words, queue, ceiling, expanded } = this;
    // The hot loop cannot tell which cells may beat a goal that is found, so from then on it is given one at a time.
    if (this.found >= 0) closePlainCells(this, expanded + 1);
    if (this.expanded > expanded) return true;
    const credit = this.creditAt(cell);
    queue.drop();
    if (credit < this.floor) {
      // The floor stands for `maxCost`, or else for the most that fits.
      this.overCost = this.floor > (1 - MOST_G) * ceiling;
      return this.overCost;
    }
    words[cell] *= -1;
    this.expanded++;
    if (this.request.goal.reached(cell)) {
      this.found = cell;
      return true;
    }
    const count = this.graph.successors(cell, edges);
    for (let edge = 0; edge < count; edge++) {
      const next = edges.nodes[edge];
      const cost = edges.costs[edge];
      const isLink = edges.directions[edge] === LINK;
      if (isLink && Math.abs(credit - (credit - cost) - cost) > cost * PRECISION) return false;
      const word = isLink
        ? credit - Math.min(cost, MOST_MOVE * ceiling) + this.priceOf(next)
        : credit - this.slantOf(edges.directions[edge], next);
      if (word <= Math.abs(words[next])) continue;
      words[next] = word;
      queue.push(next, this.fOf(next));
      if (!isLink) continue;
      this.linkParents ??= new Map();
      this.linkParents.set(next, cell);
    }
    return true;
  }

  /** How much more a step into a cell costs than a straight one. */
  private slantOf(direction: number, cell: number): number {
    return direction < 4 ? 0 : (this.graph.rules.diagonalCost - 1) * this.priceOf(cell);
  }

  /** Works out a cell's steps if they are not yet known, and says if it did. Which loop closes it must not depend on that. */
  private learnsSteps(cell: number): boolean {
    const { terrain } = this.graph;
    const { plainSteps } = terrain;
    if (plainSteps[cell] !== 0 || terrain.stepsFrom(cell) === 0 || plainSteps[cell] === 0) return false;
    const first = cell - (cell % BATCH);
    for (let near = first; near < Math.min(first + BATCH, plainSteps.length); near++) terrain.stepsFrom(near);
    return true;
  }

  private creditAt(cell: number): number {
    return Math.abs(this.words[cell]) - this.priceOf(cell);
  }

  private fOf(cell: number): number {
    return this.ceiling - this.creditAt(cell) + this.heuristic.estimate(cell);
  }

  private mayBeatFound(f: number): boolean {
    return f < (this.ceiling - this.creditAt(this.found)) * (1 - PRECISION);
  }

  /** Rounding may have let in a goal that is just too expensive. */
  private confirm(): 'found' | 'declined' {
    return this.request.maxCost === Infinity || this.route().end === this.found ? 'found' : 'declined';
  }

  /** A cheapest way to a cell, with what it truly costs, as far as `maxCost` allows. */
  private routeTo(end: number): Route {
    const { graph } = this;
    const { start, maxCost } = this.request;
    const { cells, directions } = this.traceBack(end);
    const route = new Route(start);
    for (let at = directions.length - 1; at >= 0; at--) {
      const direction = directions[at];
      const cell = cells[at];
      const isLink = direction === LINK;
      const move = isLink ? graph.linkCost(route.end, cell) : graph.lengthOf(direction) * graph.costAt(cell);
      if (route.cost + move > maxCost * ROUNDING_SLACK) break;
      route.cost += move;
      if (isLink || !graph.geometry.flat) {
        route.addMove(cell);
        continue;
      }
      if (at + 1 < directions.length && direction === directions[at + 1]) route.waypoints.pop();
      route.addLeg(cell);
    }
    return route;
  }

  /** The cells from one back to the start, and the move into each. It goes straight on wherever that ties. */
  private traceBack(end: number): { cells: number[]; directions: number[] } {
    const cells: number[] = [];
    const directions: number[] = [];
    const directionCount = this.graph.rules.directions === SIDES ? 4 : 8;
    let direction = 0;
    for (let cell = end; cell !== this.request.start;) {
      let before = this.stepInto(cell, direction);
      for (let turns = 1; before < 0 && turns < directionCount; turns++) {
        direction = (direction + 1) % directionCount;
        before = this.stepInto(cell, direction);
      }
      cells.push(cell);
      directions.push(before < 0 ? LINK : direction);
      cell = before < 0 ? this.linkParents!.get(cell)! : before;
    }
    return { cells, directions };
  }

  /** Where a step in a direction comes from, if it is a cheapest way into a cell, or else -1. */
  private stepInto(cell: number, direction: number): number {
    const { graph, words } = this;
    const before = graph.geometry.neighbor(cell, opposite(direction));
    if (before < 0 || before >= words.length || Math.abs(words[before]) <= Math.abs(words[cell])) return -1;
    const word = this.creditAt(before) - this.slantOf(direction, cell);
    const ties = word >= Math.abs(words[cell]) && graph.canStep(before, direction);
    return ties ? before : -1;
  }
}

function powerOfTwoBelow(value: number): number {
  let power = 1;
  while (power > value) power /= 2;
  while (2 * power <= value) power *= 2;
  return power;
}
