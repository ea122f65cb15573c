import type { MoverGraph } from '../graph/mover-graph.js';
import type { Packed } from './lists.js';
import type { Work } from './work.js';

/** The two ends of a path. From the start it is followed forwards, and from the goal backwards. */
export const START = 0;
export const GOAL = 1;

/** Longer than any path, and short enough that sums with it are exact. */
export const NO_WAY = 2 ** 28;

/** What a table may take. Work is counted down as it is done. */
export interface Budget {
  work: number;
  readonly bytes: number;
}

/** The graph that a map shrinks to. */
export interface PointGraph {
  /** The nodes that are in it. */
  readonly points: readonly number[];
  /** By end. Where every edge has a twin that leads back, there is one set for both. */
  readonly edges: readonly Packed[];
  /** The runs along an edge of a point, backwards: from its target to the point. */
  wayBack(end: number, point: number, edge: number): number[];
}

/** A question under way, to which a core reports the ways from one of its ends. */
export interface Meeting {
  /** The end that was approached first, and the cell there. */
  readonly sourceEnd: number;
  readonly source: number;
  /** The length of the shortest path so far. */
  readonly shortest: number;
  /** Reports a point that is `lead` away from one end. Unless a path `goesOn` from it to another, it is its only hub. */
  read(end: number, point: number, lead: number, goesOn: boolean): void;
  /** Reports a path that needs no label, by a node that both ends lead to. */
  meetAt(node: number, length: number): void;
}

/** A map shrunk to a few points, between which labels know every shortest way. It joins any cell to those points. */
export interface Core {
  /** The cost that a length of 1 stands for, and whether no length was rounded. */
  readonly unit: number;
  readonly isExact: boolean;
  readonly bytes: number;
  /** Reports the ways by which a path may leave a cell at its start, or reach one at its goal. */
  approach(end: number, cell: number, meeting: Meeting): void;
  /** The runs from the cell that was last approached at one end to a node that was reported for it. */
  runsTo(end: number, node: number): number[];
}

/** One way to shrink a map. */
export interface Shrinker {
  /** The work that it may take, labels included, at an effort of 1. */
  mostWork(cellCount: number): number;
  /** Gives what `label` makes of a core. That is nothing if the labels do not fit, and a smaller core may then be tried. */
  shrink<Table>(
    baseline: MoverGraph,
    budget: Budget,
    label: (core: Core, graph: PointGraph) => Work<Table | undefined>,
  ): Work<Table | undefined>;
}
