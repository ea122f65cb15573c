import { type Area, someIn, squareAt } from '../graph/bodies.js';
import { boxOf, Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { leastOf } from '../grid/arrays.js';
import type { Cell } from '../grid/types.js';
import { lineOfSight } from '../sight/line-of-sight.js';
import type { Cluster } from './clusters.js';
import { NearestTarget } from './nearest-target.js';

/** Where a search may end: on any of some cells, within reach of one, or on any cell that passes a test. */
export interface GoalSpec {
  readonly cells: readonly number[];
  readonly within?: number | undefined;
  readonly inSight?: boolean;
  readonly test?: ((cell: Cell) => boolean) | undefined;
}

/** Tells a search whether it has arrived. */
export class Goal {
  readonly cells: readonly number[];
  /** Whether the mover's own cell has to be one of them. If not, any part of its body may be `within` reach. */
  readonly isExact: boolean;
  readonly within: number;
  readonly inSight: boolean;
  readonly test: GoalSpec['test'];
  /** The one cell that ends the search, or -1 if it is not that simple. */
  readonly only: number;
  private readonly graph: MoverGraph;
  private readonly bodySize: number;
  private readonly cellSet: Set<number> | undefined;
  private nearest: NearestTarget | undefined = undefined;

  constructor(graph: MoverGraph, { cells, within, inSight = false, test }: GoalSpec) {
    this.graph = graph;
    this.cells = cells;
    this.within = within ?? 0;
    this.bodySize = within === undefined ? 1 : graph.rules.size;
    this.isExact = this.within === 0 && this.bodySize === 1;
    this.inSight = inSight;
    this.test = test;
    this.only = this.isExact && cells.length === 1 ? cells[0] : -1;
    this.cellSet = this.isExact && cells.length > 1 ? new Set(cells) : undefined;
  }

  get isNowhere(): boolean {
    return this.cells.length === 0 && this.test === undefined;
  }

  get clusters(): readonly Cluster[] {
    return this.targets.clusters;
  }

  /** How many cells the areas round all of `cells` hold. */
  get candidateCount(): number {
    return this.cells.length * (2 * this.within + this.bodySize) ** 2;
  }

  reached(cell: number): boolean {
    if (this.only >= 0) return cell === this.only;
    if (this.cellSet !== undefined) return this.cellSet.has(cell);
    const { test } = this;
    return test === undefined ? this.inReachOf(cell) >= 0 : Boolean(test(this.graph.geometry.cellAt(cell)));
  }

  /** The place in `cells` of the goal that a mover at `cell` has reached. */
  indexAt(cell: number): number {
    return this.cells.indexOf(this.isExact ? cell : this.inReachOf(cell));
  }

  /** Whether a cell may lie on a line of sight that ends the search. On hexes a line may graze one further out. */
  mayBeHiddenBy(cell: number): boolean {
    return this.inSight && this.targets.measure(boxOf(this.graph.geometry, cell), this.within + 1) < Infinity;
  }

  /** An area that holds every cell in reach of one of `cells`. It may stick out of the grid. */
  areaAround(cell: number): Area {
    const before = this.within + this.bodySize - 1;
    return squareAt(this.graph.geometry, cell, before, before + 1 + this.within);
  }

  /**
   * Whether `test` may hold for a cell in one of those areas. The cells themselves are the likeliest, and come first.
   * Areas of more than `most` cells in all are not looked through.
   */
  someCandidate(test: (cell: number) => boolean, most: number): boolean {
    const { cells, graph } = this;
    if (cells.some(test)) return true;
    if (this.isExact) return false;
    return (
      this.candidateCount > most || cells.some((cell) => someIn(graph.geometry, this.areaAround(cell), test))
    );
  }

  private get targets(): NearestTarget {
    const { geometry, rules } = this.graph;
    this.nearest ??= new NearestTarget(geometry, this.cells, Metric.ofMoves(geometry, rules), this.bodySize);
    return this.nearest;
  }

  /** The nearest of `cells` that a body at `cell` is within reach of, or -1. */
  private inReachOf(cell: number): number {
    const { graph, targets } = this;
    const sees = this.inSight ? (target: number) => bodySees(graph, cell, target) : undefined;
    targets.measure(boxOf(graph.geometry, cell), this.within, sees);
    return targets.target;
  }
}

/** Whether a body sees a target from a cell of its own that is nearest to it. Half way round a wrap, both ends are. */
function bodySees(graph: MoverGraph, placement: number, target: number): boolean {
  const { geometry, rules } = graph;
  const nearestOf = (first: number, gapOf: (line: number) => number): number[] =>
    rules.size === 1
      ? [first]
      : leastOf(
          Array.from({ length: rules.size }, (_, at) => first + at),
          gapOf,
        );
  const columns = nearestOf(geometry.xOf(placement), (x) => geometry.gapU(x - geometry.xOf(target)));
  const rows = nearestOf(geometry.yOf(placement), (y) => geometry.gapV(y - geometry.yOf(target)));
  // From the target, since a search asks about many cells only when walls stand close round it.
  return rows.some((y) =>
    columns.some((x) => lineOfSight(graph, target, geometry.indexAt(x, y, geometry.zOf(placement)))),
  );
}
