import type { MoverGraph } from '../../graph/mover-graph.js';
import { opposite } from '../../grid/geometry.js';
import { pack, type Packed } from '../lists.js';
import { type Network, START } from '../network.js';
import { addRun, addTrail } from '../runs.js';
import { straighten } from '../straighten.js';
import { inTurn, type Work, WORK_TO_SKIP } from '../work.js';

/** In expansions, for one run that is stored. */
const WORK_A_RUN = 4;

/** A contracted network. An edge's tag is its trail, or else the lower node at which its two halves meet. */
export class Hierarchy {
  /** By end, as in the network: the upward edges of each node. */
  readonly edges: readonly Packed[];
  /** By node. The top has 0. */
  readonly ranks: Int32Array;
  private trails: ArrayLike<number>;

  private constructor(edges: readonly Packed[], trails: ArrayLike<number>) {
    this.edges = edges;
    this.ranks = new Int32Array(edges[START].firsts.length);
    this.trails = trails;
  }

  /** The edges of the `topCount` highest nodes are long, so each gets a trail and need not be taken apart again. */
  static *of(
    baseline: MoverGraph,
    network: Network,
    order: readonly number[],
    topCount: number,
  ): Work<Hierarchy> {
    const { trails } = network;
    const edges: Packed[] = [];
    for (const lists of network.edges) edges.push(yield* pack(lists));
    const hierarchy = new Hierarchy(edges, trails);
    yield* inTurn(order.length, (rank) => {
      hierarchy.ranks[order[rank]] = rank;
      return WORK_TO_SKIP;
    });
    yield* inTurn(topCount, (done) => {
      const node = order[topCount - 1 - done];
      const before = trails.length;
      edges.forEach(({ firsts, targets, tags }, end) => {
        for (let edge = firsts[node]; edge < firsts[node + 1]; edge++) {
          const [from, to] = end === START ? [node, targets[edge]] : [targets[edge], node];
          if (tags[edge] >= 0)
            tags[edge] = addTrail(
              trails,
              straighten(baseline, network.access.cellOf(from), hierarchy.runsAlong([from, to])),
            );
        }
      });
      return WORK_A_RUN * (trails.length - before);
    });
    hierarchy.trails = new Int32Array(trails);
    return hierarchy;
  }

  get bytes(): number {
    return this.edges.reduce((sum, { bytes }) => sum + bytes, 4 * (this.ranks.length + this.trails.length));
  }

  edgesAt(end: number): Packed {
    return this.edges[end % this.edges.length];
  }

  /** The runs of a path, in which each node has an edge to the next. */
  runsAlong(nodes: readonly number[]): number[] {
    const { ranks } = this;
    const runs: number[] = [];
    for (let at = 1; at < nodes.length; at++)
      this.unpack(nodes[at - 1], nodes[at], ranks[nodes[at - 1]] < ranks[nodes[at]], runs);
    return runs;
  }

  /** Adds the runs of an edge, which is in the list of the lower of its nodes. */
  private unpack(from: number, to: number, leadsDown: boolean, runs: number[]): void {
    const { trails } = this;
    const edges = this.edgesAt(Number(leadsDown));
    const tag = edges.tags[leadsDown ? edges.find(to, from) : edges.find(from, to)];
    if (tag >= 0) {
      this.unpack(from, tag, true, runs);
      this.unpack(tag, to, false, runs);
    } else if (leadsDown && this.edges.length === 1) {
      // Only the twin of this edge was kept.
      for (let at = trails[~tag]; at > 0; at--) addRun(runs, opposite(trails[~tag + at]));
    } else {
      for (let at = 1; at <= trails[~tag]; at++) addRun(runs, trails[~tag + at]);
    }
  }
}
