import { Heap } from '../../search/heap.js';

/** Any graph of numbered points in which each edge has a twin, as long, that leads back. */
export interface PointGraph {
  readonly count: number;
  /** A point's edges run from its entry here to the next one's. The first leads to itself. */
  readonly firstEdges: readonly number[];
  /** For each edge: the point that it leads to, and its length. */
  readonly targets: readonly number[];
  readonly lengths: readonly number[];
}

/** What a turn of the heap costs, counted in reads of a label. */
const HEAP_WORK = 40;

/** Trees of shortest paths, end to end. A node is one point in one tree, and comes after its parent. */
export class Forest {
  /** For each node: the edge into it, and its parent, which is -1 for a root. */
  readonly edges: number[] = [];
  readonly parents: number[] = [];

  /** The same trees, with each subtree's nodes together and their count at its top. */
  inPreorder(): Record<'edges' | 'parents' | 'sizes', Int32Array> {
    const edges = new Int32Array(this.edges.length);
    const parents = edges.slice();
    const sizes = edges.slice();
    const below = edges.slice();
    const places = edges.slice();
    for (let node = edges.length - 1; node >= 0; node--) {
      if (this.parents[node] < 0) continue;
      // How far the node comes after its parent. The next pass adds the parent's place.
      places[node] = 1 + below[this.parents[node]];
      below[this.parents[node]] += 1 + below[node];
    }
    this.parents.forEach((parent, node) => {
      places[node] += parent < 0 ? node : places[parent];
      const place = places[node];
      edges[place] = this.edges[node];
      parents[place] = parent < 0 ? -1 : places[parent];
      sizes[place] = 1 + below[node];
    });
    return { edges, parents, sizes };
  }
}

/**
 * Pruned labelling (Akiba, Iwata and Yoshida, 2013). Each point in turn becomes a hub, and enters the label
 * of every point to which no earlier hub gives as short a way. In the end any two joined points share a
 * hub on a shortest path between them: the earliest that lies on one.
 */
export class Labelling {
  readonly graph: PointGraph;
  /** For each point, pairs of a hub and the distance to it. Hubs are numbered as they come. */
  readonly labels: number[][];
  /** A tree for each hub, with a node for each label that it entered. */
  readonly forest = new Forest();
  hubCount = 0;
  work = 0;
  private readonly distances: Float64Array;
  private readonly rootToHub: Float64Array;
  private readonly edgeInto: Int32Array;
  private readonly parentOf: Int32Array;
  private readonly heap = new Heap();

  constructor(graph: PointGraph) {
    const { count } = graph;
    this.graph = graph;
    this.labels = Array.from({ length: count }, () => []);
    this.distances = new Float64Array(count).fill(Infinity);
    this.rootToHub = new Float64Array(count).fill(Infinity);
    this.edgeInto = new Int32Array(count);
    this.parentOf = new Int32Array(count);
  }

  addHub(root: number): void {
    this.grow(root, this.forest);
    this.hubCount++;
  }

  /** Adds to a forest the shortest paths from `root` that no hub covers yet. */
  grow(root: number, forest: Forest): void {
    const { labels, distances, rootToHub, heap, edgeInto, parentOf } = this;
    const { firstEdges, targets, lengths } = this.graph;
    const own = labels[root];
    const closed: number[] = [];
    for (let at = 0; at < own.length; at += 2) rootToHub[own[at]] = own[at + 1];
    edgeInto[root] = firstEdges[root];
    parentOf[root] = -1;
    distances[root] = 0;
    heap.push(root, 0, 0);
    while (heap.size > 0) {
      const distance = heap.leastKey;
      const point = heap.pop();
      this.work += HEAP_WORK;
      if (distance > distances[point]) continue;
      closed.push(point);
      if (this.isCovered(point)) continue;
      if (forest === this.forest) labels[point].push(this.hubCount, distance);
      const node = forest.edges.length;
      forest.edges.push(edgeInto[point]);
      forest.parents.push(parentOf[point]);
      this.work += firstEdges[point + 1] - firstEdges[point];
      for (let edge = firstEdges[point] + 1; edge < firstEdges[point + 1]; edge++) {
        const next = targets[edge];
        const through = distance + lengths[edge];
        if (through >= distances[next]) continue;
        distances[next] = through;
        edgeInto[next] = edge;
        parentOf[next] = node;
        heap.push(next, through, 0);
      }
    }
    for (const point of closed) distances[point] = Infinity;
    for (let at = 0; at < own.length; at += 2) rootToHub[own[at]] = Infinity;
  }

  /** The latest hubs are tried first, since they are the nearest. */
  private isCovered(point: number): boolean {
    const { rootToHub } = this;
    const label = this.labels[point];
    const distance = this.distances[point];
    let at = label.length - 2;
    while (at >= 0 && rootToHub[label[at]] + label[at + 1] > distance) at -= 2;
    this.work += (label.length - at) >> 1;
    return at >= 0;
  }
}
