import { WALL } from '../graph/cost-layer.js';
import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { lowestBit } from '../grid/bits.js';
import { opposite } from '../grid/geometry.js';
import { type Heuristic, type Outcome, ROUNDING_SLACK } from './a-star.js';
import type { BucketQueue } from './bucket-queue.js';
import { CLOSED, FixedPointMemory, type Table } from './fixed-point-memory.js';
import type { Goal } from './goal.js';
import { heuristicFor } from './heuristics.js';
import { Octile } from './octile.js';
import { closeManhattanCells, closePlainCells, ROOM, type SearchState } from './plain-cells.js';
import { Route } from './route.js';
import type { Scratch } from './scratch.js';
import { type Distance, Nearest, type Request, type Search, type Solver } from './solver.js';

/** More buckets to a step close fewer cells twice, and leave more empty ones to pass over. */
const BUCKETS_A_STEP = 8;
/** Costs are rounded to 2^-23 of a cheapest step at most, so two that agree this closely may be equal. */
const PRECISION = 2 ** -22;
/** Shares of the ceiling: the greatest G at which a cell is closed, and what a dearer move is cut down to, which is past it. */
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
 * A cell's word is `ceiling - G`, so that 0 is unseen, the better way is the larger word, and every cost is
 * rounded to one unit. It leaves out what a straight step into the cell costs, which every way there pays, so
 * that comparing two ways needs no cost.
 */
class FixedPointSearch implements Search, SearchState {
  expanded = 0;
  readonly graph: MoverGraph;
  readonly goal: Goal;
  readonly heuristic: Heuristic;
  readonly queue: BucketQueue;
  readonly ceiling: number;
  readonly floor: number;
  private readonly request: Request;
  private readonly memory: FixedPointMemory;
  private readonly cheapest: number;
  private readonly edges = new Edges();
  private linkParents: Map<number, number> | undefined = undefined;
  private found = -1;
  private foundCost = Infinity;
  private overCost = false;

  constructor(request: Request, scratch: Scratch) {
    const { graph, start, maxCost } = request;
    this.request = request;
    this.graph = graph;
    this.goal = request.goal;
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
    const { words, marks } = this.memory.open();
    words[start] = this.ceiling + this.priceOf(start);
    marks[start] = LINK;
  }

  advance(work: number): Outcome | 'declined' {
    const { memory, queue } = this;
    const table = memory.open();
    const last = Math.min(this.expanded + work, 2 ** 30) | 0;
    const manhattanEnd = this.listPrices(table);
    for (;;) {
      if (queue.end + ROOM > queue.lists.length) memory.grow();
      if (this.found < 0 && queue.bucket < manhattanEnd) closeManhattanCells(this, table, last, manhattanEnd);
      if (this.found < 0 && queue.bucket >= manhattanEnd) closePlainCells(this, table, last);
      const cell = queue.peek();
      if (this.found >= 0 && (cell < 0 || !this.mayBeatFound(queue.floor))) return this.confirm();
      if (cell < 0) {
        if (!queue.nextBucket()) return this.overCost ? 'limit' : 'exhausted';
      } else if (this.isSpent(cell)) {
        queue.drop();
      } else if (this.expanded === last) {
        if (this.request.sliced) memory.pause();
        return 'running';
      } else if (queue.end + ROOM <= queue.lists.length && !this.turnsOutPlain(cell) && !this.expand(cell)) {
        return 'declined';
      }
    }
  }

  /** Under a heuristic weight, dear ground is priced nearer to the cheapest, so that H is nearer the truth. */
  priceOf(cell: number): number {
    return this.flatten(this.graph.costAt(cell));
  }

  route(): Route {
    return this.routeTo(this.found);
  }

  routeToNearest(distance: Distance): Route {
    const { marks } = this.memory.open();
    const nearest = new Nearest(distance);
    for (let place = 0; place < this.queue.size; place++) {
      const cell = this.queue.cellAt(place);
      if (marks[cell] & CLOSED) nearest.offer(cell, cell, this.ceiling - this.levelOf(cell));
    }
    return this.routeTo(nearest.node);
  }

  release(): void {
    this.memory.release();
  }

  /** Prices the map's levels for the hot loops. Returns the bucket up to which the Manhattan loop suits. */
  private listPrices({ prices, spans }: Table): number {
    const { terrain, rules, patch } = this.graph;
    const { costOfLevel, areFew } = terrain.costs;
    let widest = 0;
    prices[WALL] = Infinity;
    for (let level = WALL + 1; level < costOfLevel.length; level++) {
      prices[level] = this.flatten(costOfLevel[level]);
      spans[level] = Math.min((prices[level] / this.cheapest) * BUCKETS_A_STEP, this.queue.bucketCount);
      if (terrain.costs.isInUse(level)) widest = Math.max(widest, spans[level]);
    }
    const isManhattan = this.heuristic instanceof Octile && !rules.diagonals && areFew && !patch?.states.size;
    return isManhattan ? this.queue.bucketCount - 2 - widest - BUCKETS_A_STEP : 0;
  }

  /** Works out a cell's steps if they are not yet known, and says if the hot loops can now take it. Which loop closes it must not depend on that. */
  private turnsOutPlain(cell: number): boolean {
    const { terrain } = this.graph;
    const { plainSteps } = terrain;
    if (plainSteps[cell] !== 0 || terrain.stepsFrom(cell) === 0 || plainSteps[cell] === 0) return false;
    const first = cell - (cell % BATCH);
    for (let near = first; near < Math.min(first + BATCH, plainSteps.length); near++) terrain.stepsFrom(near);
    return true;
  }

  /** Closes the next cell, plain or not. Says false if its costs are too great or too small for fixed point. */
  private expand(cell: number): boolean {
    const { edges, ceiling, graph } = this;
    const here = this.levelOf(cell);
    this.queue.drop();
    if (here < this.floor) {
      // The floor stands for `maxCost`, or else for the most that fits.
      this.overCost = this.floor > (1 - MOST_G) * ceiling;
      return this.overCost;
    }
    this.memory.open().marks[cell] |= CLOSED;
    this.expanded++;
    if (this.goal.reached(cell)) {
      this.found = cell;
      this.foundCost = ceiling - here;
      return true;
    }
    const count = graph.successors(cell, edges);
    for (let edge = 0; edge < count; edge++) {
      const next = edges.nodes[edge];
      const direction = edges.directions[edge];
      const cost = edges.costs[edge];
      if (direction !== LINK) this.relax(next, this.wordAfter(here, direction, next), direction);
      else if (Math.abs(here - (here - cost) - cost) > cost * PRECISION) return false;
      else if (this.relax(next, here - Math.min(cost, MOST_MOVE * ceiling) + this.priceOf(next), LINK))
        (this.linkParents ??= new Map()).set(next, cell);
    }
    return true;
  }

  private relax(cell: number, word: number, direction: number): boolean {
    const { words, marks } = this.memory.open();
    if (word <= words[cell]) return false;
    words[cell] = word;
    marks[cell] = direction;
    this.queue.push(cell, this.ceiling - this.levelOf(cell) + this.heuristic.estimate(cell));
    return true;
  }

  /** `ceiling - G`. */
  private levelOf(cell: number): number {
    return this.memory.open().words[cell] - this.priceOf(cell);
  }

  /** No path is underpriced by more than the weight. */
  private flatten(cost: number): number {
    return Math.min(Math.max(cost / this.request.weight, this.cheapest), MOST_MOVE * this.ceiling);
  }

  /** Whether a queued cell has been closed since, or cannot lead to a cheaper goal than the one found. */
  private isSpent(cell: number): boolean {
    if (this.memory.open().marks[cell] & CLOSED) return true;
    return (
      this.found >= 0 && !this.mayBeatFound(this.ceiling - this.levelOf(cell) + this.heuristic.estimate(cell))
    );
  }

  private mayBeatFound(f: number): boolean {
    return f < this.foundCost * (1 - PRECISION);
  }

  /** Rounding may have let in a goal that is just too dear. */
  private confirm(): 'found' | 'declined' {
    return this.request.maxCost === Infinity || this.route().end === this.found ? 'found' : 'declined';
  }

  /** A cheapest way to a cell, with what it truly costs, as far as `maxCost` allows. */
  private routeTo(end: number): Route {
    const { graph } = this;
    const { geometry } = graph;
    const { start, maxCost } = this.request;
    const route = new Route(start);
    let cell = start;
    for (const { direction, to } of this.runsBackFrom(end).reverse()) {
      const isLink = direction === LINK;
      const isLeg = geometry.flat && !isLink;
      while (cell !== to) {
        const next = isLink ? to : geometry.neighbor(cell, direction);
        const move = isLink ? graph.linkCost(cell, to) : graph.lengthOf(direction) * graph.costAt(next);
        if (route.cost + move > maxCost * ROUNDING_SLACK) break;
        route.cost += move;
        cell = next;
        if (!isLeg) route.addMove(cell);
      }
      if (cell !== route.end) route.addLeg(cell);
      if (cell !== to) break;
    }
    return route;
  }

  /** Of the equally cheap ways back from each corner, it takes the one that goes straight for longest. */
  private runsBackFrom(end: number): Run[] {
    const { words } = this.memory.open();
    const runs: Run[] = [];
    for (let to = end; to !== this.request.start;) {
      const run = { direction: LINK, to };
      let longest = 0;
      let corner = this.linkParents?.get(to) ?? -1;
      for (let rest = this.graph.rules.directions; rest !== 0; rest &= rest - 1) {
        const direction = lowestBit(rest);
        let from = to;
        let length = 0;
        for (; ; length++) {
          const before = this.graph.geometry.neighbor(from, opposite(direction));
          if (before < 0 || before >= words.length || words[before] === 0) break;
          if (this.wordAfter(this.levelOf(before), direction, from) < words[from]) break;
          if (!this.graph.canStep(before, direction)) break;
          from = before;
        }
        if (length <= longest) continue;
        longest = length;
        corner = from;
        run.direction = direction;
      }
      runs.push(run);
      to = corner;
    }
    return runs;
  }

  private wordAfter(level: number, direction: number, next: number): number {
    return direction < 4 ? level : level - (this.graph.rules.diagonalCost - 1) * this.priceOf(next);
  }
}

/** Steps in one direction, or one link. */
interface Run {
  direction: number;
  readonly to: number;
}

function powerOfTwoBelow(value: number): number {
  let power = 1;
  while (power > value) power /= 2;
  while (2 * power <= value) power *= 2;
  return power;
}
