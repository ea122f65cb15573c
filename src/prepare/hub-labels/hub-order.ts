import { Heap } from '../../search/heap.js';
import type { JumpPointGraph } from './jump-point-graph.js';
import { Forest, Labelling } from './labelling.js';

/** A sample has this many paths for each point, and is replaced once only a share of them is left. */
const SAMPLED_PATHS = 12;
const SHARE_LEFT = 1 / 4;
/** A prime above any count of points, so that striding by it visits each once. */
const STRIDE = 1_000_003;

/**
 * Labels every point, or gives up on passing either limit. Any order of hubs is exact, but labels are short
 * only if each hub lies on many of the paths that are still uncovered, which a sample can tell.
 */
export function labelPoints(
  graph: JumpPointGraph,
  mostEntries: number,
  mostWork: number,
): Labelling | undefined {
  const { count } = graph;
  const labelling = new Labelling(graph);
  let root = 0;
  while (labelling.hubCount < count) {
    const forest = new Forest();
    for (let tried = 0; tried < count && forest.edges.length < SAMPLED_PATHS * count; tried++) {
      labelling.grow((root = (root + STRIDE) % count), forest);
    }
    for (const hub of new PathSample(graph, forest).busiest()) {
      labelling.addHub(hub);
      if (labelling.forest.edges.length > mostEntries || labelling.work > mostWork) return undefined;
    }
  }
  return labelling;
}

/** The paths from the roots of a forest to each of its nodes. */
class PathSample {
  private readonly parents: number[];
  /** For each node. A link to no node is -1, and a twin is the same point's node in an earlier tree. */
  private readonly points: number[];
  private readonly children: Int32Array;
  private readonly siblings: Int32Array;
  private readonly twins: Int32Array;
  private readonly pathsThrough: Int32Array;
  /** A path counts this many times. Otherwise the roots would look busy just for having been sampled. */
  private readonly depths: Int32Array;
  /** For each point. */
  private readonly latestNodes: Int32Array;
  private readonly scores: Float64Array;

  constructor({ count, targets }: JumpPointGraph, { edges, parents }: Forest) {
    const perNode = (value: number): Int32Array => new Int32Array(edges.length).fill(value);
    this.parents = parents;
    const points = (this.points = edges.map((edge) => targets[edge]));
    const children = (this.children = perNode(-1));
    const siblings = (this.siblings = perNode(-1));
    const twins = (this.twins = perNode(-1));
    const pathsThrough = (this.pathsThrough = perNode(1));
    const depths = (this.depths = perNode(1));
    const latestNodes = (this.latestNodes = new Int32Array(count).fill(-1));
    this.scores = new Float64Array(count);
    parents.forEach((parent, node) => {
      twins[node] = latestNodes[points[node]];
      latestNodes[points[node]] = node;
      if (parent < 0) return;
      depths[node] += depths[parent];
      siblings[node] = children[parent];
      children[parent] = node;
    });
    for (let node = edges.length - 1; node >= 0; node--) {
      if (parents[node] >= 0) pathsThrough[parents[node]] += pathsThrough[node];
      this.scores[points[node]] += pathsThrough[node] * depths[node];
    }
  }

  /** Takes out the point on most paths, and those paths, until too few are left to judge by. */
  *busiest(): Generator<number> {
    const { scores, twins } = this;
    const heap = new Heap();
    scores.forEach((score, point) => heap.push(point, -score, 0));
    for (let left = twins.length; left > twins.length * SHARE_LEFT;) {
      const listedScore = -heap.leastKey;
      const point = heap.pop();
      if (listedScore > scores[point]) {
        heap.push(point, -scores[point], 0);
        continue;
      }
      for (let node = this.latestNodes[point]; node >= 0; node = twins[node]) left -= this.cut(node);
      yield point;
    }
  }

  /** Takes out the paths through a node, and returns how many there were. */
  private cut(top: number): number {
    const { parents, pathsThrough } = this;
    const count = pathsThrough[top];
    if (count === 0) return 0;
    for (let node = parents[top]; node >= 0; node = parents[node]) this.discount(node, count);
    for (const stack = [top]; stack.length > 0;) {
      const node = stack.pop()!;
      this.discount(node, pathsThrough[node]);
      for (let child = this.children[node]; child >= 0; child = this.siblings[child]) {
        if (pathsThrough[child] > 0) stack.push(child);
      }
    }
    return count;
  }

  private discount(node: number, paths: number): void {
    this.pathsThrough[node] -= paths;
    this.scores[this.points[node]] -= paths * this.depths[node];
  }
}
