import type { Lists } from './lists.js';

/** The two ends of a path. From the start it is followed forwards, and from the goal backwards. */
export const START = 0;
export const GOAL = 1;

/** Longer than any path, and short enough that sums with it are exact. The bundler inlines a literal. */
export const NO_WAY = 0x100_0000_0000;

/** A map as a graph that is ready to be contracted. */
export interface Network {
  readonly nodes: number[];
  /** By end. Where every edge has a twin that leads back, there is one set for both. */
  readonly edges: readonly Lists[];
  /** The runs along the edges. See `addTrail`. */
  readonly trails: number[];
  readonly access: Access;
  cellOf(node: number): number;
}

/** How cells are joined to the nodes of a network. It is all that a table keeps of one. */
export interface Access {
  readonly bytes: number;
  /** Whether every cell is a node. Of equally short paths, contraction may then keep one that zigzags. */
  readonly isEveryCell: boolean;
  /** Whether one leg, which needs no node, joins two cells. */
  readonly isClear: (start: number, goal: number) => boolean;
  /** Reports the nodes by which a path may leave a cell at its start, or reach one at its goal. */
  approach(end: number, cell: number, question: Question): void;
}

/** A question under way. */
export interface Question {
  /** The cell at the end that was approached first. */
  readonly source: number;
  /** The length of the shortest path so far. */
  readonly shortest: number;
  /** Reports a node that is `lead` away, and whether a path from it ever `goesOn` to another. */
  enter(end: number, node: number, lead: number, goesOn: boolean): void;
}

/** What a table may take. */
export interface Budget {
  readonly work: number;
  readonly bytes: number;
}

/** Stores the runs along an edge, after their count, and returns the edge's tag. It is negative, unlike a node. */
export function addTrail(trails: number[], runs: readonly number[]): number {
  const tag = ~trails.length;
  trails.push(runs.length);
  for (const run of runs) trails.push(run);
  return tag;
}
