import type { PathOptions, Result } from '../finder/types.js';
import type { Cell } from '../grid/types.js';

/**
 * What F is: G + H for `astar` and `jump`, G for `dijkstra` and `bfs`, and H for `greedy`. `bfs` counts moves
 * in G, whatever they cost. `bfs` and `greedy` may miss the cheapest path.
 */
export type Algorithm = 'astar' | 'bfs' | 'dijkstra' | 'greedy' | 'jump';

/** Options of `explain`. Those of `findPath` mean the same here, and `weight` is for `astar` alone. */
export interface ExplainOptions extends Pick<
  PathOptions,
  'within' | 'inSight' | 'avoid' | 'stepPenalty' | 'weight'
> {
  /** Default `'astar'`. */
  algorithm?: Algorithm | undefined;
}

/** A cell as the search knew it at one moment. A better way to the cell makes a new node. */
export interface SearchNode extends Cell {
  /** The cost of the best way from the start so far. */
  g: number;
  /** The estimate of the cost from here to the goal. */
  h: number;
  /** What the open list is sorted by. */
  f: number;
  /** The cell that the best way comes from: `null` at the start. */
  parent: Cell | null;
}

/**
 * Why a node left the open list before the others:
 * - `only`: there were no others.
 * - `lowest-f`: no other had so low an F.
 * - `larger-g`: of those with the lowest F it had the largest G, and so the smallest H.
 * - `equal`: others had the same F and G, and any of them would have done.
 * - `oldest`: of those with the lowest F it had waited longest (`bfs`, `dijkstra` and `greedy`).
 */
export type Reason = 'only' | 'lowest-f' | 'larger-g' | 'equal' | 'oldest';

/** The facts behind a sentence on why a node came next. Each count includes that node. */
export interface Choice {
  /** What set it apart. */
  reason: Reason;
  /** How many nodes were on the open list. */
  candidates: number;
  /** How many of them had the lowest F. */
  tiedOnF: number;
  /** How many of those had its G too. */
  tiedOnG: number;
}

/** One turn of the search loop. It stays as it is while the search goes on. */
export interface Step {
  /** Counted from 1. */
  readonly number: number;
  /** The node just moved from the open list to the closed list. */
  readonly current: SearchNode;
  /** Why it came next. */
  readonly choice: Choice;
  /** Whether `current` ends the search, in which case nothing is opened. */
  readonly isGoal: boolean;
  /** The nodes that it added to the open list or improved. */
  readonly opened: SearchNode[];
  /** Those of `opened` that were open already, each with the node that it replaces. */
  readonly improved: { before: SearchNode; after: SearchNode }[];
  /** The open list after this step, in the order in which its cells were first opened. */
  openList(): SearchNode[];
  /** The closed list after this step, in the order in which it was closed. */
  closedList(): SearchNode[];
}

/** The steps of one search, each worked out when it is asked for. A loop that breaks off can be resumed. */
export interface Lesson extends IterableIterator<Step, undefined> {
  /** `undefined` until the last step has been taken. */
  readonly result: Result | undefined;
}
