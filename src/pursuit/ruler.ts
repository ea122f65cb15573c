import { NearestTarget } from '../search/nearest-target.js';
import { boxOf, Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/** Measures from a body to a cell as if there were no walls. A cell on another floor is `OTHER_FLOOR` further. */
export class Ruler {
  private readonly graph: MoverGraph;
  private readonly steps: Metric;
  private readonly lines: Metric;

  constructor(graph: MoverGraph) {
    this.graph = graph;
    this.steps = Metric.ofMoves(graph.geometry, graph.rules);
    this.lines = Metric.ofSquaredLines(graph.geometry);
  }

  /** In moves, as `finder.distance` counts them, from the nearest cell of the body. */
  moves(placement: number, cell: number): number {
    return this.measure(this.steps, placement, cell);
  }

  /** The square of the straight line. */
  line(placement: number, cell: number): number {
    return this.measure(this.lines, placement, cell);
  }

  /** Finds the nearest of some cells, in moves. */
  nearestOf(cells: readonly number[]): NearestTarget {
    return new NearestTarget(this.graph.geometry, cells, this.steps, this.graph.rules.size);
  }

  private measure(metric: Metric, placement: number, cell: number): number {
    const { geometry, rules } = this.graph;
    return metric.betweenBoxes(boxOf(geometry, placement), boxOf(geometry, cell, rules.size));
  }
}
