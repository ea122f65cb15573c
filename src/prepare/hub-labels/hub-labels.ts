import type { Labelling } from './labelling.js';

/** Longer than any path, and short enough that sums with it are exact. */
export const NO_WAY = 2 ** 28;

/** The elbow of an edge that is one run. */
export const STRAIGHT = -1;

/**
 * Finished labels, packed for reading. Each is a range of entries, of which the last is for the point itself.
 * A question merges the labels near one end into ways to the hubs, and then meets those from the other end.
 */
export class HubLabels {
  /** The length of the shortest meeting that `meet` has seen, and the entry that gave it. */
  shortest = NO_WAY;
  private meeting = 0;
  /** A point's entries run from its place here to the next one's. */
  readonly firstEntries: Int32Array;
  /** For each entry: the hub, the distance, and the point's node in the hub's tree. */
  private readonly hubs: Uint16Array;
  private readonly distances: Float64Array;
  private readonly nodes: Int32Array;
  /** For each node, its parent and the edge from it. In preorder, a climb keeps to a few cache lines. */
  private readonly trees: Int32Array;
  /** For each edge, the cell that it leads to and its elbow. */
  private readonly legs: Int32Array;
  /** By hub: the shortest way to it. */
  private readonly ways: Float64Array;
  /** The labels that the ways came from, up to `sourcesEnd`: a first entry, an end and a lead for each. */
  private readonly sources: number[] = [];
  private sourcesEnd = 0;

  constructor({ graph, labels, forest }: Labelling, legs: readonly number[]) {
    const { edges, parents } = forest.inPreorder();
    this.legs = Int32Array.from(legs);
    this.ways = new Float64Array(graph.count).fill(NO_WAY);
    this.hubs = new Uint16Array(edges.length);
    this.distances = new Float64Array(edges.length);
    this.nodes = new Int32Array(edges.length);
    this.trees = new Int32Array(2 * edges.length);
    const firstEntries = new Int32Array(graph.count + 1);
    labels.forEach((label, point) => (firstEntries[point + 1] = firstEntries[point] + label.length / 2));
    this.firstEntries = firstEntries;
    // A point's nodes come in the same order as its entries.
    const nextEntries = firstEntries.slice();
    edges.forEach((edge, node) => {
      const point = graph.targets[edge];
      const entry = nextEntries[point]++;
      const at = 2 * (entry - firstEntries[point]);
      this.hubs[entry] = labels[point][at];
      this.distances[entry] = labels[point][at + 1];
      this.nodes[entry] = node;
      this.trees[2 * node] = parents[node];
      this.trees[2 * node + 1] = edge;
    });
  }

  get bytes(): number {
    return 22 * this.hubs.length + this.legs.byteLength + 36 * this.firstEntries.length;
  }

  /** Adds the ways through some entries of a point that is `lead` away. */
  merge(first: number, end: number, lead: number): void {
    const { hubs, distances, ways, sources } = this;
    sources[this.sourcesEnd++] = first;
    sources[this.sourcesEnd++] = end;
    sources[this.sourcesEnd++] = lead;
    for (let entry = first; entry < end; entry++) {
      const old = ways[hubs[entry]];
      const length = lead + distances[entry];
      // The lesser of the two. Which it is cannot be predicted, so a branch would cost more.
      ways[hubs[entry]] = (old + length - Math.abs(old - length)) / 2;
    }
  }

  /** Looks for a shorter meeting of the ways with the entries of a point that is `lead` from the other end. */
  meet(first: number, end: number, lead: number): void {
    const { hubs, distances, ways } = this;
    let shortest = this.shortest - lead;
    for (let entry = first; entry < end; entry++) {
      if (ways[hubs[entry]] + distances[entry] >= shortest) continue;
      shortest = ways[hubs[entry]] + distances[entry];
      this.meeting = entry;
    }
    this.shortest = shortest + lead;
  }

  /** Forgets the ways. */
  clear(): void {
    const { hubs, ways, sources } = this;
    for (let at = 0; at < this.sourcesEnd; at += 3) {
      const end = sources[at + 1] | 0;
      for (let entry = sources[at] | 0; entry < end; entry++) ways[hubs[entry]] = NO_WAY;
    }
    this.sourcesEnd = 0;
  }

  /** Adds the waypoints of the shortest meeting, from its first point to its last. */
  trace(waypoints: number[]): void {
    const { hubs, distances, ways, sources, meeting } = this;
    const hub = hubs[meeting];
    for (let at = 0; ; at += 3) {
      // A label is in order of hubs.
      let entry = sources[at] | 0;
      while (hubs[entry] < hub && entry + 1 < sources[at + 1]) entry++;
      if (hubs[entry] !== hub || sources[at + 2] + distances[entry] !== ways[hub]) continue;
      this.climb(entry, waypoints);
      break;
    }
    const tail = this.climb(meeting, []);
    for (let at = tail.length - 2; at >= 0; at--) waypoints.push(tail[at]);
  }

  private climb(entry: number, waypoints: number[]): number[] {
    const { trees, legs } = this;
    for (let node = this.nodes[entry]; node >= 0; node = trees[2 * node]) {
      const edge = trees[2 * node + 1];
      waypoints.push(legs[2 * edge]);
      if (legs[2 * edge + 1] !== STRAIGHT) waypoints.push(legs[2 * edge + 1]);
    }
    return waypoints;
  }
}
