import { someIn } from '../graph/bodies.js';
import { type Box, boxOf, Metric } from '../graph/metric.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import type { Cell, Rectangle } from '../grid/types.js';
import { lineOfSight } from '../sight/line-of-sight.js';
import { type Cluster, cluster } from './clusters.js';

/** `within` when the mover's own cell has to reach the goal. */
export const EXACTLY = -1;
const MOST_CLUSTERS = 16;

/** Where a search may end: on any of some cells, within reach of one, or on any cell that passes a test. */
export interface GoalSpec {
  readonly cells: readonly number[];
  readonly within: number;
  readonly inSight: boolean;
  readonly test: ((cell: Cell) => boolean) | undefined;
}

interface Spot {
  readonly cell: number;
  /** The placements that touch the cell. */
  readonly box: Box;
}

/** Tells a search whether it has arrived. */
export class Goal implements GoalSpec {
  readonly cells: readonly number[];
  readonly within: number;
  readonly inSight: boolean;
  readonly test: GoalSpec['test'];
  /** The one cell that ends the search, or -1 if it is not that simple. */
  readonly only: number;
  private readonly graph: MoverGraph;
  private readonly exact: Set<number> | undefined;
  private clustered: Cluster<Spot>[] | undefined = undefined;
  private moveCount: Metric | undefined = undefined;

  constructor(graph: MoverGraph, { cells, within, inSight, test }: GoalSpec) {
    this.graph = graph;
    this.cells = cells;
    this.within = within === 0 && graph.rules.size === 1 ? EXACTLY : within;
    this.inSight = inSight;
    this.test = test;
    this.only = this.within === EXACTLY && cells.length === 1 ? cells[0] : -1;
    this.exact = this.within === EXACTLY && cells.length > 1 ? new Set(cells) : undefined;
  }

  /** Exactly on one of some cells. */
  static at(graph: MoverGraph, cells: readonly number[]): Goal {
    return new Goal(graph, { cells, within: EXACTLY, inSight: false, test: undefined });
  }

  /** The cells in a few boxes, so that a thousand of them cost a search little more than sixteen. */
  get clusters(): readonly Cluster<Spot>[] {
    const { geometry, rules } = this.graph;
    const size = this.within === EXACTLY ? 1 : rules.size;
    return (this.clustered ??= cluster(
      this.cells.map((cell) => ({ cell, box: boxOf(geometry, cell, size) })),
      MOST_CLUSTERS,
    ));
  }

  reached(cell: number): boolean {
    if (this.only >= 0) return cell === this.only;
    if (this.exact !== undefined) return this.exact.has(cell);
    const { test } = this;
    return test === undefined ? this.inReachOf(cell) >= 0 : Boolean(test(this.graph.geometry.cellAt(cell)));
  }

  /** The place in `cells` of the goal that a mover at `cell` has reached. */
  indexAt(cell: number): number {
    return this.cells.indexOf(this.within === EXACTLY ? cell : this.inReachOf(cell));
  }

  /** Whether a cell may lie on a line of sight that ends the search. On hexes a line may graze one further out. */
  mayBeHiddenBy(cell: number): boolean {
    const { u, v } = boxOf(this.graph.geometry, cell);
    return this.inSight && this.clusters.some(({ box }) => this.moves.toBox(u, v, box) <= this.within + 1);
  }

  /** An area that holds every cell in reach of one of `cells`. It may stick out of the grid. */
  areaAround(cell: number): Rectangle {
    const { geometry, rules } = this.graph;
    const after = Math.max(this.within, 0);
    const before = this.within === EXACTLY ? 0 : after + rules.size - 1;
    const side = before + 1 + after;
    return { x: geometry.xOf(cell) - before, y: geometry.yOf(cell) - before, width: side, height: side };
  }

  /**
   * Whether `test` may hold for a cell in one of those areas. The cells themselves are the likeliest, and come first.
   * Areas of more than `most` cells in all are not looked through.
   */
  someCandidate(test: (cell: number) => boolean, most: number): boolean {
    const { cells, graph } = this;
    if (cells.some((cell) => test(cell))) return true;
    if (this.within === EXACTLY) return false;
    if (cells.length * this.areaAround(cells[0]).width ** 2 > most) return true;
    return cells.some((cell) => someIn(graph.geometry, this.areaAround(cell), test));
  }

  private get moves(): Metric {
    return (this.moveCount ??= Metric.ofMoves(this.graph.geometry, this.graph.rules));
  }

  /** One of `cells` that a body at `cell` is within reach of, or -1. */
  private inReachOf(cell: number): number {
    const { geometry } = this.graph;
    const metric = this.moves;
    const y = geometry.yOf(cell);
    const x = cell - y * geometry.width;
    const u = geometry.uOf(x, y);
    const v = geometry.vOf(x, y);
    for (const { box, members } of this.clusters) {
      if (metric.toBox(u, v, box) > this.within) continue;
      for (const spot of members) {
        if (metric.toBox(u, v, spot.box) > this.within) continue;
        if (!this.inSight || bodySees(this.graph, x, y, spot.cell)) return spot.cell;
      }
    }
    return -1;
  }
}

/** Whether a body at (x, y) sees a target from a cell of its own that is nearest to it. */
function bodySees(graph: MoverGraph, x: number, y: number, target: number): boolean {
  const { geometry, rules } = graph;
  let across = 0;
  let down = 0;
  const fromX = x - geometry.xOf(target);
  const fromY = y - geometry.yOf(target);
  for (let offset = 1; offset < rules.size; offset++) {
    if (geometry.gapU(fromX + offset) < geometry.gapU(fromX + across)) across = offset;
    if (geometry.gapV(fromY + offset) < geometry.gapV(fromY + down)) down = offset;
  }
  // Half way round a wrap, the far side of the body is just as near.
  const last = rules.size - 1;
  const lastAcross = geometry.gapU(fromX + last) === geometry.gapU(fromX + across) ? last : across;
  const lastDown = geometry.gapV(fromY + last) === geometry.gapV(fromY + down) ? last : down;
  for (let eyeY = down; eyeY <= lastDown; eyeY += lastDown - down || 1) {
    for (let eyeX = across; eyeX <= lastAcross; eyeX += lastAcross - across || 1) {
      // From the target, since a search asks about many cells only when walls stand close round it.
      if (lineOfSight(graph, target, geometry.indexAt(x + eyeX, y + eyeY))) return true;
    }
  }
  return false;
}
