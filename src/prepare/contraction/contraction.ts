import { LINK } from '../../graph/graph.js';
import { LENGTH, type Lists, placeOf, putEdge, STRIDE } from '../lists.js';
import { inTurn, type Work, WORK_TO_SKIP } from '../work.js';

/** An edge's tag is the direction of a single move, or else this plus the cell at which its two halves meet. */
export const VIA = LINK + 1;

/** In expansions: trying a cell, and reading a number in a list. */
const WORK_TO_TRY = 16;
const WORK_TO_READ = 1 / 10;
/** When a round takes out less than this share of the cells, the next may add more edges. */
const SLOW_ROUND = 1 / 10;

/**
 * Contraction (Geisberger et al., 2008). A cell is taken out of the graph, and its neighbours are joined by an edge
 * wherever the way through it was the only shortest. It keeps the edges that it had then, which all lead upwards:
 * to cells that were taken out later, or never. So a shortest path climbs from both ends, to meet or to reach the core.
 */
export class Contraction {
  /** The cells that are left. */
  cells: number[];
  /** How many edges are in their lists, and in those of the other cells. */
  coreEdges = 0;
  upwardEdges = 0;
  private readonly forwards: Lists;
  private readonly backwards: Lists;
  /** How many more edges a cell may add than it removes. */
  private allowance = 0;
  private round = 0;
  /** By cell: the last round in which it lost a neighbour, and how many edges it would add, if that is known. */
  private readonly disturbed: Int32Array;
  private readonly growths: Int32Array;
  /** The ways round the cell in hand from one of its neighbours, and the cells that they reach. */
  private readonly witnesses: Float64Array;
  private readonly reached: number[] = [];
  private reachedCount = 0;
  private reads = 0;

  constructor(lists: readonly Lists[], cells: number[]) {
    const cellCount = lists[0].length;
    this.cells = cells;
    this.forwards = lists[0];
    this.backwards = lists.at(-1)!;
    this.disturbed = new Int32Array(cellCount);
    this.growths = new Int32Array(cellCount);
    this.witnesses = new Float64Array(cellCount).fill(Infinity);
  }

  /** Takes out each cell that adds few edges, and leaves its neighbours for the next round, which keeps climbs short. */
  *shrink(): Work<void> {
    const { cells } = this;
    const left: number[] = [];
    this.round++;
    yield* inTurn(cells.length, (at) => {
      const cell = cells[at];
      const isDue = this.disturbed[cell] < this.round && this.growths[cell] <= this.allowance;
      this.reads = 0;
      if (!isDue || !this.tryToTakeOut(cell)) left.push(cell);
      return isDue ? WORK_TO_TRY + WORK_TO_READ * this.reads : WORK_TO_SKIP;
    });
    if (left.length > (1 - SLOW_ROUND) * cells.length) this.allowance += 1 + (this.allowance >> 1);
    this.cells = left;
  }

  private tryToTakeOut(cell: number): boolean {
    const { forwards, backwards } = this;
    const into = backwards[cell];
    const out = forwards[cell];
    const isTwoWay = into === out;
    // A start, an end and a length for each.
    const needed: number[] = [];
    for (let first = 0; first < into.length; first += STRIDE) {
      const stop = isTwoWay ? first : out.length;
      if (stop > 0) this.searchRound(cell, into[first]);
      for (let second = 0; second < stop; second += STRIDE) {
        const length = into[first + LENGTH] + out[second + LENGTH];
        if (!this.hasWitness(out[second], length)) needed.push(into[first], out[second], length);
      }
    }
    this.growths[cell] = (needed.length - out.length - (isTwoWay ? 0 : into.length)) / STRIDE;
    if (this.growths[cell] > this.allowance) return false;
    this.detach(cell, out, backwards);
    if (!isTwoWay) this.detach(cell, into, forwards);
    for (let at = 0; at < needed.length; at += 3) {
      this.coreEdges += putEdge(forwards[needed[at]], needed[at + 1], needed[at + 2], VIA + cell);
      this.coreEdges += putEdge(backwards[needed[at + 1]], needed[at], needed[at + 2], VIA + cell);
    }
    return true;
  }

  /** Finds the ways of up to two edges from `origin` that avoid a cell. */
  private searchRound(cell: number, origin: number): void {
    const { witnesses, reached } = this;
    const edges = this.forwards[origin];
    while (this.reachedCount > 0) witnesses[reached[--this.reachedCount]] = Infinity;
    this.goOnFrom(origin, 0);
    for (let at = 0; at < edges.length; at += STRIDE)
      if (edges[at] !== cell) this.goOnFrom(edges[at], edges[at + LENGTH]);
    witnesses[origin] = 0;
    reached[this.reachedCount++] = origin;
    witnesses[cell] = Infinity;
  }

  private goOnFrom(cell: number, lead: number): void {
    const { witnesses, reached } = this;
    const edges = this.forwards[cell];
    let count = this.reachedCount;
    for (let at = 0; at < edges.length; at += STRIDE) {
      const length = lead + edges[at + LENGTH];
      if (length >= witnesses[edges[at]]) continue;
      witnesses[edges[at]] = length;
      reached[count++] = edges[at] | 0;
    }
    this.reachedCount = count;
    this.reads += edges.length;
  }

  /** Whether one of those ways, with perhaps one edge more, leads to a cell and is no longer than `limit`. */
  private hasWitness(cell: number, limit: number): boolean {
    const { witnesses } = this;
    if (witnesses[cell] <= limit) return true;
    const edges = this.backwards[cell];
    let at = 0;
    while (at < edges.length && witnesses[edges[at]] + edges[at + LENGTH] > limit) at += STRIDE;
    this.reads += at;
    return at < edges.length;
  }

  /** Removes a cell from the lists of the neighbours that its edges lead to. */
  private detach(cell: number, edges: readonly number[], lists: Lists): void {
    for (let at = 0; at < edges.length; at += STRIDE) {
      const neighbor = edges[at];
      lists[neighbor].splice(placeOf(lists[neighbor], cell), STRIDE);
      this.disturbed[neighbor] = this.round;
      this.growths[neighbor] = 0;
      this.coreEdges -= 2;
      this.upwardEdges++;
    }
  }
}
