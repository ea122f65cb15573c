/** The direction of an edge that is a link and not a step. */
export const LINK = 8;

/** Where a graph lists the edges of a node. The caller owns it, and uses it again and again. */
export class Edges {
  /** The node at the other end of each edge. */
  readonly nodes: number[] = [];
  readonly costs: number[] = [];
  /** Where that node lies: a direction from 0 to 7, or `LINK`. */
  readonly directions: number[] = [];

  /** Writes an edge at a place in the lists, and returns the next place. */
  put(place: number, node: number, cost: number, direction: number): number {
    this.nodes[place] = node;
    this.costs[place] = cost;
    this.directions[place] = direction;
    return place + 1;
  }
}

/** Nodes and the edges between them. Each method fills `out`, and returns how many edges it listed. */
export interface Graph {
  successors(node: number, out: Edges): number;
  predecessors(node: number, out: Edges): number;
}
