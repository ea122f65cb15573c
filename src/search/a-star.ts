import { grown } from '../grid/arrays.js';
import { LINK } from '../graph/graph.js';
import { ARRIVAL, CLOSED, NodeTable } from './node-table.js';
import { Octile } from './octile.js';
import type { OpenList } from './open-list.js';

/** How a spell of searching ended. `'limit'` is `'exhausted'`, with something left out for being too expensive. */
export type Outcome = 'running' | 'found' | 'limit' | 'exhausted';

/** H: a guess at the cost from a node to the goal, which is never too high. A start inside a wall is exempt. */
export interface Heuristic {
  estimate(node: number): number;
}

/** H = 0 turns A* into Dijkstra's algorithm. */
export const NO_HEURISTIC: Heuristic = { estimate: () => 0 };

/** What a search walks. */
export interface Successors {
  /** Calls `search.relax` for each successor of `search.current`. */
  expand(search: AStar): void;
}

/** Everything that sets one search apart from another. */
export interface Plan {
  readonly successors: Successors;
  readonly heuristic: Heuristic;
  /** Sees each node as it is closed, and says whether the search ends there. */
  readonly goal: { reached(node: number): boolean };
  /** No node is opened at a greater G. */
  readonly maxCost: number;
  /** Whether a closed node opens again for a cheaper way. That keeps A* exact if H can fall faster than G rises. */
  readonly reopens: boolean;
  /** How many low bits of a node are hidden from the heuristic and the goal. Default 0. */
  readonly nodeBits?: number;
}

/** The open list, as the loop sees it. */
export interface Frontier {
  push(node: number, f: number): void;
  /** The node with the least F, or -1 if there is none. */
  pop(): number;
}

/** The memory of one search. By default it grows with what that search sees. */
export class Workspace<Open extends Frontier = OpenList> {
  readonly nodes: NodeTable;
  readonly open: Open;
  /** The closed list, in order, up to the search's `expanded`. */
  closed: Int32Array = new Int32Array(16);

  constructor(open: Open, nodeCount?: number) {
    this.nodes = new NodeTable(nodeCount);
    this.open = open;
  }
}

/** Sums of costs that are equal on paper may differ by this factor. */
export const ROUNDING_SLACK = 1 + 1e-12;
/** A way is no better unless it wins by this factor: less is the same sum, added in another order. */
export const SAME_SUM = 1 + 2 ** -44;

/** A*, resumable, over any nodes that are whole numbers. Dijkstra and jump search are this loop with another `Plan`. */
export class AStar {
  /** The node closed last: the goal, once it is found. */
  current = -1;
  /** G of `current`, and what `relax` was told of how it was reached. */
  g = 0.5;
  arrival = LINK;
  expanded = 0;
  readonly nodes: NodeTable;
  readonly heuristic: Heuristic;
  /** The everyday heuristic has a call of its own, which the engine can inline. */
  private readonly octile: Octile | undefined;
  private readonly plan: Plan;
  private readonly workspace: Workspace<Frontier>;
  private readonly open: Frontier;
  private readonly maxCost: number;
  private readonly nodeBits: number;
  private overCost = false;
  private offer = 0.5;

  /** The workspace must be clear. */
  constructor(plan: Plan, workspace: Workspace<Frontier>) {
    this.plan = plan;
    this.workspace = workspace;
    this.nodes = workspace.nodes;
    this.open = workspace.open;
    this.heuristic = plan.heuristic;
    this.octile = plan.heuristic instanceof Octile ? plan.heuristic : undefined;
    this.nodeBits = plan.nodeBits ?? 0;
    this.maxCost = plan.maxCost * ROUNDING_SLACK;
  }

  /** Opens a node to start from. There may be several. */
  start(node: number): this {
    this.current = node;
    this.relax(node, 0, LINK);
    return this;
  }

  /** The closed list, in order. */
  get closed(): Int32Array {
    return this.workspace.closed.subarray(0, this.expanded);
  }

  /** Closes up to `work` nodes. */
  advance(work: number): Outcome {
    const { nodes, open, workspace } = this;
    const { successors, goal } = this.plan;
    const last = this.expanded + work;
    // The goal is closed at its least G, because no open node has a smaller F and H is never too high.
    while (this.expanded < last) {
      const node = open.pop();
      if (node < 0) return this.overCost ? 'limit' : 'exhausted';
      const slot = nodes.slotOf(node);
      const mark = nodes.words[4 * slot + 3];
      // An improved node is pushed again rather than moved, and this is the entry it left behind.
      if (mark & CLOSED) continue;
      nodes.words[4 * slot + 3] = mark | CLOSED;
      if (this.expanded === workspace.closed.length) workspace.closed = grown(workspace.closed);
      workspace.closed[this.expanded] = node;
      this.expanded++;
      this.current = node;
      this.g = nodes.g[2 * slot];
      this.arrival = mark & ARRIVAL;
      if (goal.reached(node >> this.nodeBits)) return 'found';
      successors.expand(this);
    }
    return 'running';
  }

  /** Opens a node, or improves it, if `g` is the best way there so far. `arrival` is any number up to 15. */
  relax(node: number, g: number, arrival: number): void {
    // A fraction is allocated if it is passed to a call that the engine does not inline, and a field is not.
    this.offer = g;
    this.consider(node, arrival);
  }

  /** The nodes from a start to one that has been seen. */
  pathTo(node: number): number[] {
    const path = [node];
    while (this.nodes.parentOf(node) !== node) {
      node = this.nodes.parentOf(node);
      path.push(node);
    }
    return path.reverse();
  }

  private consider(node: number, arrival: number): void {
    const { nodes, offer: g } = this;
    const slot = nodes.slotOf(node);
    const { words, stamp } = nodes;
    const mark = words[4 * slot + 3];
    const isSeen = mark >= stamp;
    if (isSeen && (nodes.g[2 * slot] <= g * SAME_SUM || (mark & CLOSED && !this.plan.reopens))) return;
    if (g > this.maxCost) {
      this.overCost = true;
      return;
    }
    nodes.g[2 * slot] = g;
    words[4 * slot + 2] = this.current;
    words[4 * slot + 3] = stamp | arrival;
    const cell = node >> this.nodeBits;
    this.open.push(
      node,
      g + (this.octile === undefined ? this.heuristic.estimate(cell) : this.octile.estimate(cell)),
    );
  }
}
