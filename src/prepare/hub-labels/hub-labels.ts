import { STRAIGHT } from './jump-point-graph.js';
import type { Labelling } from './labelling.js';

/** Longer than any path, and short enough that sums with it are exact. */
export const NO_WAY = 2 ** 28;

/** The shortest ways from one cell to the hubs. */
export class Ways {
  /** By hub. */
  readonly lengths: Float64Array;
  /** The labels that they came from, up to `size`: a first entry, an end and a lead for each. */
  readonly sources: number[] = [];
  size = 0;

  constructor(hubCount: number) {
    this.lengths = new Float64Array(hubCount).fill(NO_WAY);
  }
}

/** Finished labels, packed for reading. Each is a range of entries, of which the last is for the point itself. */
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

  constructor({ graph, labels, forest }: Labelling, cells: readonly number[]) {
    const { edges, parents } = forest.inPreorder();
    this.legs = new Int32Array(2 * graph.targets.length);
    graph.targets.forEach((target, edge) => this.legs.set([cells[target], graph.elbows[edge]], 2 * edge));
    this.hubs = new Uint16Array(edges.length);
    this.distances = new Float64Array(edges.length);
    this.nodes = new Int32Array(edges.length);
    this.trees = new Int32Array(2 * edges.length);
    const firstEntries = (this.firstEntries = new Int32Array(graph.count + 1));
    labels.forEach((label, point) => (firstEntries[point + 1] = firstEntries[point] + label.length / 2));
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
  reach(ways: Ways, first: number, end: number, lead: number): void {
    const { hubs, distances } = this;
    const { lengths, sources } = ways;
    sources[ways.size++] = first;
    sources[ways.size++] = end;
    sources[ways.size++] = lead;
    for (let entry = first; entry < end; entry++) {
      const old = lengths[hubs[entry]];
      const length = lead + distances[entry];
      // The lesser of the two. Which it is cannot be predicted, so a branch would cost more.
      lengths[hubs[entry]] = (old + length - Math.abs(old - length)) / 2;
    }
  }

  /** Looks for a shorter meeting of some ways with the entries of a point that is `lead` from the other end. */
  meet({ lengths }: Ways, first: number, end: number, lead: number): void {
    const { hubs, distances } = this;
    let shortest = this.shortest - lead;
    for (let entry = first; entry < end; entry++) {
      if (lengths[hubs[entry]] + distances[entry] >= shortest) continue;
      shortest = lengths[hubs[entry]] + distances[entry];
      this.meeting = entry;
    }
    this.shortest = shortest + lead;
  }

  /** Forgets some ways, and adds each hub and its length to `saved`. */
  clear(ways: Ways, saved?: number[]): void {
    const { hubs } = this;
    const { lengths, sources, size } = ways;
    for (let at = 0; at < size; at += 3) {
      for (let entry = sources[at] | 0, end = sources[at + 1] | 0; entry < end; entry++) {
        if (saved && lengths[hubs[entry]] < NO_WAY) saved.push(hubs[entry], lengths[hubs[entry]]);
        lengths[hubs[entry]] = NO_WAY;
      }
    }
    ways.size = 0;
  }

  /** Adds the waypoints of the shortest meeting, from its first point to its last. */
  trace({ lengths, sources }: Ways, waypoints: number[]): void {
    const { hubs, distances, meeting } = this;
    const hub = hubs[meeting];
    for (let at = 0; ; at += 3) {
      // A label is in order of hubs.
      let entry = sources[at] | 0;
      while (hubs[entry] < hub && entry + 1 < sources[at + 1]) entry++;
      if (hubs[entry] !== hub || sources[at + 2] + distances[entry] !== lengths[hub]) continue;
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
