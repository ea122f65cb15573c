import { boxOf, Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/** Measures from a body to a cell as if there were no walls. */
export class Ruler {
  private readonly graph: MoverGraph;
  private readonly steps: Metric;
  private readonly lines: Metric;

  constructor(graph: MoverGraph) {
    this.graph = graph;
    this.steps = Metric.ofSteps(graph.geometry, graph.rules.diagonals ? 1 : 2);
    this.lines = Metric.ofSquaredLines(graph.geometry);
  }

  /** In moves, as `finder.distance` counts them, from the nearest cell of the body. */
  moves(placement: number, cell: number): number {
    return this.measure(this.steps, placement, cell);
  }

  /** In moves, between two placements. */
  between(from: number, to: number): number {
    return this.steps.between(from, to);
  }

  /** The square of the straight line. */
  line(placement: number, cell: number): number {
    return this.measure(this.lines, placement, cell);
  }

  /**
   * Visits those of some cells, sorted by index, that are within `limit` moves, by rows from the nearest outwards.
   * `visit` returns the limit from then on.
   */
  forEachNear(
    placement: number,
    sorted: Int32Array,
    limit: number,
    visit: (cell: number, moves: number) => number,
  ): void {
    const { geometry, rules } = this.graph;
    const y = geometry.yOf(placement);
    const { length } = sorted;
    const rowsTo = (at: number): number => {
      if (!geometry.wrapsY && (at < 0 || at >= length)) return Infinity;
      const gap = Math.abs(geometry.yOf(sorted[(at + length) % length]) - y);
      return geometry.wrapsY ? Math.min(gap, geometry.height - gap) : gap;
    };
    let below = firstAtLeast(sorted, y * geometry.width);
    let above = below - 1;
    for (let down = rowsTo(below), up = rowsTo(above); below - above <= length;) {
      if (Math.min(down, up) >= limit + rules.size) return;
      const cell = sorted[((down <= up ? below : above) + length) % length];
      if (down <= up) down = rowsTo(++below);
      else up = rowsTo(--above);
      const moves = this.moves(placement, cell);
      if (moves <= limit) limit = visit(cell, moves);
    }
  }

  private measure(metric: Metric, placement: number, cell: number): number {
    const { geometry, rules } = this.graph;
    if (rules.size === 1) return metric.between(placement, cell);
    return metric.toBox(geometry.xOf(placement), geometry.yOf(placement), boxOf(geometry, cell, rules.size));
  }
}

function firstAtLeast(sorted: Int32Array, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
