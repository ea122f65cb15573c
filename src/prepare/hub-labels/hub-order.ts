import { Heap } from '../../search/heap.js';
import type { Work } from '../work.js';
import { Forest, Labelling, type PointGraph } from './labelling.js';

/** A sample has this many paths for each point, and is replaced once only a share of them is left. */
const SAMPLED_PATHS = 12;
const SHARE_LEFT = 1 / 4;
/** A prime above any count of points, so that striding by it visits each once. */
const STRIDE = 1_000_003;
const READS_A_UNIT = 32;

/**
 * Labels every point, or gives up on passing either limit. Any order of hubs is exact, but labels are short
 * only if each hub lies on many of the paths that are still uncovered, which a sample can tell.
 */
export function* labelPoints(
  graph: PointGraph,
  mostEntries: number,
  mostWork: number,
): Work<Labelling | undefined> {
  const { count } = graph;
  const labelling = new Labelling(graph);
  let root = 0;
  while (labelling.hubCount < count) {
    const forest = new Forest();
    for (let tried = 0; tried < count && forest.edges.length < SAMPLED_PATHS * count; tried++) {
      root = (root + STRIDE) % count;
      const before = labelling.work;
      labelling.grow(root, forest);
      yield (labelling.work - before) / READS_A_UNIT;
    }
    for (const hub of busiestPoints(graph, forest)) {
      const before = labelling.work;
      labelling.addHub(hub);
      yield (labelling.work - before) / READS_A_UNIT;
      if (labelling.forest.edges.length > mostEntries || labelling.work > mostWork) return undefined;
    }
  }
  return labelling;
}

/** Takes out the point on most paths from a forest's roots, and those paths, until too few are left to judge by. */
function* busiestPoints({ count, targets }: PointGraph, forest: Forest): Generator<number> {
  const { edges, parents, sizes } = forest.inPreorder();
  const pathsThrough = sizes.slice();
  // A path counts once for each edge above the point. Otherwise the roots would look busy just for having been sampled.
  const depths = new Int32Array(edges.length);
  const scores = new Float64Array(count);
  // The nodes of each point, as a linked list.
  const latestNodes = new Int32Array(count).fill(-1);
  const earlierNodes = edges.map((edge, node) => {
    const earlier = latestNodes[targets[edge]];
    latestNodes[targets[edge]] = node;
    depths[node] = parents[node] < 0 ? 1 : 1 + depths[parents[node]];
    scores[targets[edge]] += sizes[node] * depths[node];
    return earlier;
  });
  const discount = (node: number, paths: number): void => {
    pathsThrough[node] -= paths;
    scores[targets[edges[node]]] -= paths * depths[node];
  };
  const heap = new Heap();
  scores.forEach((score, point) => heap.push(point, -score, 0));
  for (let left = edges.length; left > edges.length * SHARE_LEFT;) {
    const listedScore = -heap.leastKey;
    const point = heap.pop();
    if (listedScore > scores[point]) {
      heap.push(point, -scores[point], 0);
      continue;
    }
    for (let top = latestNodes[point]; top >= 0; top = earlierNodes[top]) {
      const paths = pathsThrough[top];
      left -= paths;
      for (let node = parents[top]; node >= 0 && paths > 0; node = parents[node]) discount(node, paths);
      for (let node = top; node < top + sizes[top];) {
        const below = pathsThrough[node];
        discount(node, below);
        node += below === 0 ? sizes[node] : 1;
      }
    }
    yield point;
  }
}
