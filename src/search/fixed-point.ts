import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { perTerrain } from '../graph/terrain.js';
import { opposite, STEP_X, STEP_Y } from '../grid/geometry.js';
import { type Heuristic, type Outcome, ROUNDING_SLACK } from './a-star.js';
import { END } from './bucket-queue.js';
import { FixedPointMemory } from './fixed-point-memory.js';
import { heuristicFor, Octile } from './heuristics.js';
import { endOf, type Route } from './route.js';
import type { Scratch } from './scratch.js';
import { type Distance, Nearest, type Request, type Run, type Solver } from './solver.js';

/** A mark is the direction of the move into a cell, plus this once it is closed. */
const CLOSED = 16;
/** More buckets to a step close fewer cells twice, and leave more empty ones to pass over. */
const BUCKETS_A_STEP = 8;
/** Costs are rounded to 2^-23 of a cheapest step at most, so two that agree this closely may be equal. */
const PRECISION = 2 ** -22;
const stepX = Int32Array.from(STEP_X);
const stepY = Int32Array.from(STEP_Y);

/** What a step adds to a cell's index, at its direction or, from a shifted line of hexes, at 8 more. */
const offsetsOf = perTerrain(({ geometry }) =>
  Int32Array.from({ length: 16 }, (_, at) => geometry.offsetOf(at & 7, at >> 3)),
);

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
class FixedPointSearch implements Run {
  expanded = 0;
  private readonly request: Request;
  private readonly graph: MoverGraph;
  private readonly memory: FixedPointMemory;
  private readonly heuristic: Heuristic;
  private readonly cheapest: number;
  private readonly ceiling: number;
  /** Below this, G is beyond `maxCost` or has no room in a word. */
  private readonly floor: number;
  private readonly edges = new Edges();
  private readonly linkParents = new Map<number, number>();
  private found = -1;
  private foundCost = Infinity;
  private overCost = false;

  constructor(request: Request, scratch: Scratch) {
    const { graph, start, maxCost } = request;
    this.request = request;
    this.graph = graph;
    this.heuristic = heuristicFor(request);
    this.cheapest = graph.cheapest;
    this.ceiling = 2 ** 30 * powerOfTwoBelow(this.cheapest);
    this.floor = this.ceiling - Math.min(maxCost * (1 + PRECISION), this.ceiling / 2);
    this.memory = new FixedPointMemory(scratch, request.sliced);
    this.memory.queue.reset(
      graph.isOpen(start) ? this.heuristic.estimate(start) : 0,
      this.cheapest / BUCKETS_A_STEP,
    );
    this.memory.open().words[start] = this.ceiling + this.ownCost(start);
    this.memory.open().marks[start] = LINK;
    this.memory.queue.push(start, 0);
  }

  advance(work: number): Outcome | 'declined' {
    const { memory } = this;
    const { queue } = memory;
    memory.open();
    const last = Math.min(this.expanded + work, 2 ** 30);
    for (;;) {
      if (queue.size + 8 > queue.cells.length) memory.grow();
      if (this.found < 0) this.expandPlain(last);
      const isEmpty = queue.heads[queue.bucket] === END;
      if (this.found >= 0 && (isEmpty || !this.mayBeatFound(queue.floor))) return this.confirm();
      if (isEmpty && !queue.nextBucket()) return this.overCost ? 'limit' : 'exhausted';
      if (isEmpty) continue;
      if (this.isSpent(queue.cells[queue.heads[queue.bucket]])) queue.pop();
      else if (this.expanded === last) break;
      else if (!this.expand(queue.pop())) return 'declined';
    }
    if (this.request.sliced) memory.pause();
    return 'running';
  }

  route(): Route {
    return this.routeTo(this.found);
  }

  routeToNearest(distance: Distance): Route {
    const { cells, size } = this.memory.queue;
    const { marks } = this.memory.open();
    const nearest = new Nearest(distance);
    for (let entry = 1; entry < size; entry++) {
      const cell = cells[entry];
      if (entry === 1 || marks[cell] & CLOSED) nearest.offer(cell, cell, this.ceiling - this.levelOf(cell));
    }
    return this.routeTo(nearest.node);
  }

  release(): void {
    this.memory.release();
  }

  /** `expand`, unrolled, for a run of plain cells. It stops at any other, and when it runs out of room. */
  private expandPlain(last: number): void {
    const { heuristic, ceiling, floor, cheapest, graph } = this;
    const { queue } = this.memory;
    const { words, marks } = this.memory.open();
    const { heads, cells, nexts, base, scale } = queue;
    const { patch, geometry } = graph;
    const { plainSteps, costs } = graph.terrain;
    const { goal, weight } = this.request;
    const width = geometry.width | 0;
    const only = goal.only | 0;
    const slant = graph.rules.diagonalCost - 1;
    const octile = heuristic instanceof Octile ? heuristic : undefined;
    const offsets = offsetsOf(graph.terrain);
    const lastEntry = cells.length - 8;
    const lastPlace = heads.length;
    let { size, bucket, lastBucket } = queue;
    let { expanded } = this;
    while (expanded < last && size <= lastEntry) {
      const entry = heads[bucket];
      if (entry === END) {
        if (bucket === lastBucket) break;
        bucket++;
        continue;
      }
      const cell = cells[entry];
      const mark = marks[cell];
      if (mark & CLOSED) {
        heads[bucket] = nexts[entry];
        continue;
      }
      const legal = plainSteps[cell];
      const here = words[cell] - flatten(costs.at(cell), weight, cheapest);
      if (legal === 0 || here < floor || cell === only || (patch !== undefined && patch.touches(cell))) break;
      if (only < 0 && goal.reached(cell)) break;
      heads[bucket] = nexts[entry];
      marks[cell] = mark | CLOSED;
      expanded++;

      // Most steps improve nothing, and arithmetic drops them with no branch to mispredict. Where a step is
      // not legal this reads the cell itself, which is no improvement and never out of range.
      let steps =
        +(words[cell - (width & ((legal << 31) >> 31))] < here) |
        (+(words[cell + ((legal >> 1) & 1)] < here) << 1) |
        (+(words[cell + (width & ((legal << 29) >> 31))] < here) << 2) |
        (+(words[cell - ((legal >> 3) & 1)] < here) << 3);
      const y = (cell / width) | 0;
      const x = cell - y * width;
      const line = 8 * geometry.shiftOf(geometry.shiftsRows ? y : x);
      for (let direction = 4; legal > 15 && direction < 8; direction++) {
        const next = cell + (offsets[line + direction] & ((legal << ~direction) >> 31));
        steps |= +(words[next] < here - slant * flatten(costs.at(next), weight, cheapest)) << direction;
      }
      for (; steps !== 0; steps &= steps - 1) {
        const direction = 31 - Math.clz32(steps ^ (steps - 1));
        const next = cell + offsets[line + direction];
        const own = flatten(costs.at(next), weight, cheapest);
        const word = here - (direction >> 2) * slant * own;
        words[next] = word;
        marks[next] = direction;
        const h =
          octile === undefined
            ? heuristic.estimate(next)
            : octile.at(x + stepX[direction], y + stepY[direction]);
        const key = ceiling - (word - own) + h;
        const ahead = (key - base) * scale;
        cells[size] = next;
        if (ahead < lastPlace) {
          const place = Math.max(ahead | 0, bucket);
          nexts[size] = heads[place];
          heads[place] = size;
          if (place > lastBucket) lastBucket = place;
        } else {
          queue.postpone(size, key);
        }
        size++;
      }
    }
    queue.size = size;
    queue.bucket = bucket;
    queue.lastBucket = lastBucket;
    this.expanded = expanded;
  }

  /** Closes any cell. Says false if its costs are too great or too small for fixed point. */
  private expand(cell: number): boolean {
    const { edges, ceiling, graph } = this;
    const here = this.levelOf(cell);
    if (here < this.floor) return (this.overCost = this.floor > ceiling / 2);
    this.memory.open().marks[cell] |= CLOSED;
    this.expanded++;
    if (this.request.goal.reached(cell)) {
      this.found = cell;
      this.foundCost = ceiling - here;
      return true;
    }
    const count = graph.successors(cell, edges);
    for (let edge = 0; edge < count; edge++) {
      const [next, direction] = [edges.nodes[edge], edges.directions[edge]];
      const cost = direction === LINK ? edges.costs[edge] : graph.lengthOf(direction) * this.ownCost(next);
      if (direction === LINK && Math.abs(here - (here - cost) - cost) > cost * PRECISION) return false;
      if (this.relax(next, here - Math.min(cost, ceiling / 2), direction) && direction === LINK)
        this.linkParents.set(next, cell);
    }
    return true;
  }

  private relax(cell: number, level: number, direction: number): boolean {
    const { words, marks } = this.memory.open();
    const word = level + this.ownCost(cell);
    if (word <= words[cell]) return false;
    words[cell] = word;
    marks[cell] = direction;
    this.memory.queue.push(cell, this.ceiling - level + this.heuristic.estimate(cell));
    return true;
  }

  /** `ceiling - G`. */
  private levelOf(cell: number): number {
    return this.memory.open().words[cell] - this.ownCost(cell);
  }

  private ownCost(cell: number): number {
    return Math.min(
      flatten(this.graph.costAt(cell), this.request.weight, this.cheapest),
      this.ceiling * 0.75,
    );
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
    return this.request.maxCost === Infinity || endOf(this.route()) === this.found ? 'found' : 'declined';
  }

  /** Follows the moves back from a cell, and then adds up what they truly cost, as far as `maxCost` allows. */
  private routeTo(end: number): Route {
    const { graph, linkParents } = this;
    const { start, maxCost } = this.request;
    const { marks } = this.memory.open();
    const waypoints = [end];
    for (let cell = end; cell !== start; waypoints.push(cell)) {
      const direction = marks[cell] & ~CLOSED;
      cell = direction === LINK ? linkParents.get(cell)! : graph.geometry.neighbor(cell, opposite(direction));
    }
    waypoints.reverse();
    let cost = 0;
    for (let at = 1; at < waypoints.length; at++) {
      const cell = waypoints[at];
      const direction = marks[cell] & ~CLOSED;
      const move =
        direction === LINK
          ? graph.linkCost(linkParents.get(cell)!, cell)
          : graph.lengthOf(direction) * graph.costAt(cell);
      if (cost + move > maxCost * ROUNDING_SLACK) return { waypoints: waypoints.slice(0, at), cost };
      cost += move;
      waypoints[at] = ~cell;
    }
    return { waypoints, cost };
  }
}

/**
 * What the search pays for a cell. Under a heuristic weight, dear ground is priced nearer to the cheapest, so
 * that H is nearer the truth and fewer cells are closed. No path is then underpriced by more than the weight.
 */
function flatten(cost: number, weight: number, cheapest: number): number {
  return weight === 1 ? cost : Math.max(cost / weight, cheapest);
}

function powerOfTwoBelow(value: number): number {
  let power = 1;
  while (power > value) power /= 2;
  while (2 * power <= value) power *= 2;
  return power;
}
