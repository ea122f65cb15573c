import { Heap } from '../../search/heap.js';
import type { PointGraph } from '../core.js';
import { emptyLists, type Lists } from '../lists.js';
import { inChunks, inTurn, repeat, type Work } from '../work.js';
import { Forest, type Preorder, WORK_A_NODE } from './forest.js';
import { Labelling } from './labelling.js';

/** A sample has this many paths for each point, and is replaced once only a share of them is left. */
const SAMPLED_PATHS = 6;
const SHARE_LEFT = 1 / 5;
/** A prime above any count of points, so that striding by it visits each once. */
const STRIDE = 67_108_879;
/** In expansions. */
const WORK_TO_LIST = 2;

/**
 * Labels every point, or gives up once the labels no longer fit. Any order of hubs is exact, but labels are short
 * only if each hub lies on many of the paths that are still uncovered, which a sample can tell.
 */
export function* labelPoints(
  graph: PointGraph,
  mostBytes: number,
  entryBytes: number,
): Work<Labelling | undefined> {
  const { points, edges } = graph;
  const nodeCount = edges[0].firsts.length - 1;
  // Where each label begins, and a way for each hub.
  const room = mostBytes - 4 * nodeCount * edges.length - 8 * points.length;
  const labels: Lists[] = [];
  while (labels.length < edges.length) labels.push(yield* emptyLists(nodeCount));
  const labelling = new Labelling(graph, labels);
  let root = 0;
  while (labelling.hubCount < points.length) {
    const forest = new Forest();
    for (
      let tried = 0;
      tried < points.length && forest.items.length < SAMPLED_PATHS * points.length;
      tried++
    ) {
      root = (root + STRIDE) % points.length;
      yield* labelling.grow(tried % edges.length, points[root], forest);
    }
    const sample = new Sample(yield* forest.inPreorder(), nodeCount);
    yield* sample.score(points);
    while (sample.pathsLeft > (forest.items.length - 1) * SHARE_LEFT) {
      yield* labelling.addHub(yield* sample.takeBusiest());
      if (entryBytes * labelling.entryCount + 8 * labelling.trails.items.length > room) return undefined;
    }
  }
  return labelling;
}

/** Trees of shortest paths, which tell the point that lies on most. */
class Sample {
  pathsLeft: number;
  private readonly trees: Preorder;
  private readonly pathsThrough: Int32Array;
  /** A path counts once for each edge above the point. Otherwise the roots would look busy just for having been sampled. */
  private readonly depths: Int32Array;
  private readonly scores: Float64Array;
  /** The nodes of each point, as a linked list. */
  private readonly latestNodes: Int32Array;
  private readonly earlierNodes: Int32Array;
  private readonly heap = new Heap();

  constructor(trees: Preorder, nodeCount: number) {
    const { length } = trees.items;
    this.trees = trees;
    this.pathsLeft = length - 1;
    this.pathsThrough = new Int32Array(length);
    this.depths = new Int32Array(length);
    this.earlierNodes = new Int32Array(length);
    this.scores = new Float64Array(nodeCount);
    this.latestNodes = new Int32Array(nodeCount);
  }

  *score(points: readonly number[]): Work<void> {
    const { depths, latestNodes, earlierNodes } = this;
    const { items, parents, sizes } = this.trees;
    yield* inChunks(this.pathsLeft, WORK_A_NODE, (first, end) => {
      for (let node = first + 1; node <= end; node++) {
        earlierNodes[node] = latestNodes[items[node]];
        latestNodes[items[node]] = node;
        depths[node] = 1 + depths[parents[node]];
        this.count(node, sizes[node]);
      }
    });
    yield* inTurn(points.length, (at) => this.list(points[at]));
  }

  /** Takes out the point on most paths, and those paths. */
  *takeBusiest(): Work<number> {
    const { heap, pathsThrough, scores } = this;
    const { parents, sizes } = this.trees;
    let point = -1;
    yield* repeat(
      () => point < 0,
      () => {
        const listedScore = -heap.leastKey;
        const listed = heap.pop();
        if (listedScore === scores[listed]) point = listed;
        return point < 0 ? this.list(listed) : WORK_TO_LIST;
      },
    );
    for (let top = this.latestNodes[point]; top > 0; top = this.earlierNodes[top]) {
      const paths = pathsThrough[top];
      if (paths === 0) continue;
      this.pathsLeft -= paths;
      for (let node = parents[top]; node > 0; node = parents[node]) this.count(node, -paths);
      let next = top;
      yield* inChunks(sizes[top], WORK_A_NODE, (_, end) => {
        while (next < top + end) {
          const below = pathsThrough[next];
          this.count(next, -below);
          next += below === 0 ? sizes[next] : 1;
        }
      });
    }
    return point;
  }

  private list(point: number): number {
    if (this.scores[point] > 0) this.heap.push(point, -this.scores[point], 0);
    return WORK_TO_LIST;
  }

  private count(node: number, paths: number): void {
    this.pathsThrough[node] += paths;
    this.scores[this.trees.items[node]] += paths * this.depths[node];
  }
}
