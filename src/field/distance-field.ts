import { WALL } from '../graph/cost-layer.js';
import { Edges, type Graph } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { SIDES } from '../grid/geometry.js';
import { BucketQueue, END, link as importedLink, ROOM } from '../search/bucket-queue.js';

/** 0 stands for "not reached", so that new memory needs no filling. This is as good as 0 in any sum. */
export const AT_SOURCE = Number.MIN_VALUE;

const BUCKETS = 1024;
const BARRED = -1;
/** No move adds less than this share of a cost, or rounding would leave flats with no way down. */
const LEAST_RISE = 2 ** -50;

/**
 * Dijkstra's algorithm, backwards from some sources. It spreads only as far as it is asked.
 *
 * It needs less order than A* does. Cells wait in buckets one cheapest step wide, and as no step leads from
 * a bucket into the same one, each is emptied in any order. A link that does is put right by a second visit.
 */
export class DistanceField {
  /** It may be swapped for another on the same grid, before a fresh start. */
  graph: MoverGraph;
  /** From each open cell to the nearest source: final below `frontier`, and 0 where the field has not been. */
  readonly costs: Float64Array;
  /** `Infinity` once there is nowhere left to spread. */
  frontier = Infinity;
  /** It lists the cells that the field has been to. */
  readonly queue = new BucketQueue(BUCKETS);
  /** Where `stepDown` lists a cell's moves, while the field may spread. */
  readonly exits = new Edges();
  private readonly edges = new Edges();
  private readonly edgesOf: keyof Graph;

  /** An `outward` field holds the costs from the sources instead. */
  constructor(graph: MoverGraph, outward = false) {
    this.graph = graph;
    this.edgesOf = outward ? 'successors' : 'predecessors';
    this.costs = new Float64Array(graph.geometry.cellCount);
  }

  /** Starts afresh from some cells, less any walls, in time that follows how far it had spread. */
  restart(sources: Iterable<number>): void {
    this.queue.wipe(this.costs);
    this.queue.reset(0, this.graph.cheapest);
    this.frontier = 0;
    for (const cell of sources) this.offer(cell, AT_SOURCE);
  }

  /** Lowers the cost of an open cell. */
  offer(cell: number, cost: number): void {
    const old = this.costs[cell];
    if ((old !== 0 && old <= cost) || !this.graph.isOpen(cell)) return;
    this.costs[cell] = cost;
    this.queue.push(cell, cost);
  }

  /** Keeps the field out of a cell, as if it were a wall. */
  bar(cell: number): void {
    this.costs[cell] = BARRED;
    this.queue.record(cell);
  }

  /** Whether the cost of a cell is final. */
  knows(cell: number): boolean {
    const cost = this.costs[cell];
    return cost > 0 && cost < this.frontier;
  }

  /** Spreads until it knows a cell or has passed `limit`, and says whether it knows the cell. */
  reach(cell: number, limit: number): boolean {
    while (!this.knows(cell)) {
      if (this.frontier > limit || this.frontier === Infinity) return false;
      this.advance();
    }
    return true;
  }

  /** Whether a cell is neither a wall nor barred. */
  mayHold(cell: number): boolean {
    return this.graph.isOpen(cell) && this.costs[cell] !== BARRED;
  }

  /** Moves the frontier on by one bucket. */
  advance(): void {
    const { queue, graph } = this;
    const symmetric = !graph.terrain.hasOneWayFences && graph.stepPenalties.length === 0;
    const plain = symmetric && graph.geometry.sides === SIDES && graph.patch === undefined;
    while (queue.peek() >= 0) {
      if (plain && this.edgesOf === 'predecessors') this.expandPlain();
      const cell = queue.peek();
      if (cell < 0) break;
      // The cell stays queued until its edges are listed, in case the game's rule throws.
      const count = this.costs[cell] < this.staleBelow ? 0 : graph[this.edgesOf](cell, this.edges);
      queue.drop();
      this.expand(cell, count);
    }
    this.frontier = queue.nextBucket() ? queue.floor : Infinity;
  }

  /** A cell that was improved has left an entry behind in a later bucket. Rounding alone may put one just short of its own. */
  private get staleBelow(): number {
    return this.queue.floor * (1 - 2 ** -40);
  }

  private expand(cell: number, edgeCount: number): void {
    const { nodes, costs } = this.edges;
    const here = this.costs[cell];
    for (let edge = 0; edge < edgeCount; edge++)
      this.offer(nodes[edge], here + Math.max(costs[edge], here * LEAST_RISE));
  }

  /** `expand`, unrolled, for a run of plain cells. It stops at any other, as a loop with no calls is twice as quick. */
  private expandPlain(): void {
    const { costs, queue, staleBelow } = this;
    const { lists, bucket, base, scale } = queue;
    const { terrain, geometry, rules } = this.graph;
    const { plainSteps } = terrain;
    const { levels, costOfLevel } = terrain.costs;
    const { width } = geometry;
    const { diagonalCost } = rules;
    // Between these, a step is neither lost in rounding nor beyond the last bucket.
    const cheapest = (this.frontier + 1 / scale) * LEAST_RISE;
    const mostExpensive = (BUCKETS - 2 - bucket) / scale / 2;
    let { end } = queue;
    let entry = lists[bucket];
    let here = 0;
    let level = WALL;
    let price = 0;
    let sideCost = 0;
    let sidePlace = 0;
    for (; entry !== END && end + ROOM <= lists.length; entry = lists[entry + 1]) {
      const cell = lists[entry];
      // Whole runs of cells cost the same, and share this work.
      if (costs[cell] !== here || levels[cell] !== level) {
        if (costs[cell] < staleBelow) continue;
        here = costs[cell];
        level = levels[cell];
        if (level >= costOfLevel.length) break;
        price = costOfLevel[level];
        sideCost = here + price;
        sidePlace = ((sideCost - base) * scale) | 0;
        // Rounding could put a cell back in this bucket, whose list is being read.
        if (!(price > cheapest && price < mostExpensive) || sidePlace <= bucket) break;
      }
      let steps = plainSteps[cell];
      if (steps === 0) break;
      // Once for the sides, and once more, turned by an eighth, for the diagonals.
      for (let cost = sideCost, place = sidePlace, up = width, right = 1; ;) {
        if (steps & 1) end = lower(costs, lists, end, cell - up, cost, place);
        if (steps & 2) end = lower(costs, lists, end, cell + right, cost, place);
        if (steps & 4) end = lower(costs, lists, end, cell + up, cost, place);
        if (steps & 8) end = lower(costs, lists, end, cell - right, cost, place);
        steps >>= 4;
        if (steps === 0) break;
        cost = here + price * diagonalCost;
        place = ((cost - base) * scale) | 0;
        up = width - 1;
        right = width + 1;
      }
    }
    lists[bucket] = entry;
    queue.end = end;
  }
}

// An import is looked up at each use, and a constant of this module is not.
const link = importedLink;

/** Queues a cell if `cost` improves it. Returns the new end of the entries. */
const lower = (
  costs: Float64Array,
  lists: Int32Array,
  end: number,
  cell: number,
  cost: number,
  bucket: number,
): number => {
  const old = costs[cell];
  if (old !== 0 && old <= cost) return end;
  costs[cell] = cost;
  return link(lists, end, cell, bucket);
};
