import { Edges, type Graph } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { SIDES } from '../grid/geometry.js';
import { BucketQueue, END } from '../search/bucket-queue.js';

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
  readonly graph: MoverGraph;
  /** From each open cell to the nearest source: final below `frontier`, and 0 where the field has not been. */
  readonly costs: Float64Array;
  /** `Infinity` once there is nowhere left to spread. */
  frontier = Infinity;
  /** It lists the cells that the field has been to. */
  readonly queue = new BucketQueue(BUCKETS);
  private readonly edges = new Edges();
  private readonly edgesOf: keyof Graph;

  /** An `outward` field holds the costs from the sources instead. */
  constructor(graph: MoverGraph, outward = false) {
    this.graph = graph;
    this.edgesOf = outward ? 'successors' : 'predecessors';
    this.costs = new Float64Array(graph.geometry.cellCount);
  }

  /** Forgets everything, in time that follows how far it had spread. */
  clear(): void {
    const { costs, queue } = this;
    if (queue.size > costs.length >> 3) costs.fill(0);
    else for (let place = 0; place < queue.size; place++) costs[queue.cellAt(place)] = 0;
    queue.reset(0, this.graph.cheapest);
    this.frontier = 0;
  }

  /** Starts afresh from some cells. Walls among them are left out. */
  restart(sources: Iterable<number>): void {
    this.clear();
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
    const symmetric = graph.world.fences.oneWayCount === 0 && graph.stepPenalties.length === 0;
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
    const { diagonals, diagonalCost } = rules;
    // Between these, a step is neither lost in rounding nor beyond the last bucket.
    const cheapest = (this.frontier + 1 / scale) * LEAST_RISE;
    const dearest = (BUCKETS - 2 - bucket) / scale / 2;
    let { end } = queue;
    let entry = lists[bucket];
    for (; entry !== END; entry = lists[entry + 1]) {
      let cell = lists[entry];
      const here = costs[cell];
      if (here < staleBelow) continue;
      const level = levels[cell];
      let steps = plainSteps[cell];
      if (steps === 0 || level >= costOfLevel.length || end + 16 > lists.length) break;
      const price = costOfLevel[level];
      if (!(price > cheapest && price < dearest)) break;
      // Rounding could put a cell back in this bucket, whose list is being read.
      if ((here + price - base) * scale < bucket + 1) break;
      // Once for the sides, and once more, turned by an eighth, for the diagonals.
      for (let cost = here + price, up = width, right = 1; steps !== 0; steps >>= 4) {
        const first = end;
        for (;;) {
          let next: number, old: number;
          if (steps & 1 && ((old = costs[(next = cell - up)]) === 0 || cost < old))
            costs[(lists[(end += 2) - 2] = next)] = cost;
          if (steps & 2 && ((old = costs[(next = cell + right)]) === 0 || cost < old))
            costs[(lists[(end += 2) - 2] = next)] = cost;
          if (steps & 4 && ((old = costs[(next = cell + up)]) === 0 || cost < old))
            costs[(lists[(end += 2) - 2] = next)] = cost;
          if (steps & 8 && ((old = costs[(next = cell - right)]) === 0 || cost < old))
            costs[(lists[(end += 2) - 2] = next)] = cost;
          // Without diagonals, whole runs of cells cost the same, and share all that is worked out above and below.
          const after = lists[entry + 1];
          if (diagonals || after === END || end + 16 > lists.length) break;
          cell = lists[after];
          if (costs[cell] !== here || levels[cell] !== level || plainSteps[cell] === 0) break;
          steps = plainSteps[cell];
          entry = after;
        }
        if (end > first) {
          const place = ((cost - base) * scale) | 0;
          lists[first + 1] = lists[place];
          for (let added = first + 2; added < end; added += 2) lists[added + 1] = added - 2;
          lists[place] = end - 2;
        }
        cost = here + price * diagonalCost;
        up = width - 1;
        right = width + 1;
      }
    }
    lists[bucket] = entry;
    queue.end = end;
  }
}
