import { NearestTarget } from '../search/nearest-target.js';
import { type Cluster, clustersOf } from '../search/clusters.js';
import { getOrAdd } from '../grid/get-or-add.js';
import { boxOf, Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';

/** By list of cells, which is never changed. Movers of every size that are after one team share them. */
const clustersByCells = /* @__PURE__ */ new WeakMap<readonly number[], Cluster[]>();

/** Measures from a body to a cell as if there were no walls. A cell on another floor is `OTHER_FLOOR` further. */
export class Ruler {
  private readonly graph: MoverGraph;
  private readonly steps: Metric;
  private readonly lines: Metric;
  private readonly measurer: NearestTarget;

  constructor(graph: MoverGraph) {
    this.graph = graph;
    this.steps = Metric.ofMoves(graph.geometry, graph.rules);
    this.lines = Metric.ofSquaredLines(graph.geometry);
    this.measurer = this.nearestOf([]);
  }

  /** In moves, as `finder.distance` counts them, from the nearest cell of the body. */
  moves(placement: number, cell: number): number {
    return this.measure(this.steps, placement, cell);
  }

  /** The square of the straight line. */
  line(placement: number, cell: number): number {
    return this.measure(this.lines, placement, cell);
  }

  /** The nearest of some cells that is within some moves and passes a test: -1 if none does. */
  nearest(
    placement: number,
    cells: readonly number[],
    limit: number,
    passes?: (cell: number) => boolean,
  ): number {
    const { geometry, rules } = this.graph;
    const body = boxOf(geometry, placement, rules.size);
    // That box ends at the placement, and the body begins there.
    body.u += rules.size - 1;
    body.v += rules.size - 1;
    const clusters = getOrAdd(clustersByCells, cells, () => clustersOf(geometry, cells, 1));
    const gapTo = ({ box }: Cluster): number => this.steps.betweenBoxes(body, box);
    // A test may cost far more than a measure, and a near target that passes spares the tests of the rest.
    const inOrder = passes
      ? clusters.filter((cluster) => gapTo(cluster) <= limit).sort((a, b) => gapTo(a) - gapTo(b))
      : clusters;
    this.measurer.measure(body, limit, passes, inOrder);
    return this.measurer.target;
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
