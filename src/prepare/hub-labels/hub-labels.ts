import { STRAIGHT } from './jump-point-graph.js';
import type { Labelling } from './labelling.js';

/** The shortest ways so far between one end of a path and the hubs. */
export class Ways {
  /** By hub: the length of the way, and the entry that gave it. */
  readonly lengths: Float64Array;
  readonly entries: Int32Array;
  /** The first `size` are the hubs that have a way. */
  readonly hubs: Uint16Array;
  size = 0;

  constructor(hubCount: number) {
    this.lengths = new Float64Array(hubCount).fill(Infinity);
    this.entries = new Int32Array(hubCount);
    this.hubs = new Uint16Array(hubCount);
  }

  clear(): void {
    const { lengths, hubs, size } = this;
    for (let at = 0; at < size; at++) lengths[hubs[at]] = Infinity;
    this.size = 0;
  }
}

/** Finished labels, packed for reading. */
export class HubLabels {
  /** The length of the shortest meeting of two ends' ways that `reach` has seen, and its hub. */
  shortest = Infinity;
  meeting = 0;
  /** A point's entries run from its place here to the next one's. The last is for the point itself. */
  private readonly firstEntries: Int32Array;
  /** For each entry: the hub, the distance, and the point's node in the hub's tree. */
  private readonly hubs: Uint16Array;
  private readonly distances: Float64Array;
  private readonly nodes: Int32Array;
  /** For each node, its parent and the edge from it. In preorder, so that a climb keeps to a few cache lines. */
  private readonly trees: Int32Array;
  /** For each edge, the cell that it leads to and its elbow. */
  private readonly legs: Int32Array;

  constructor({ graph, labels, forest }: Labelling, cells: readonly number[]) {
    const { edges, parents } = forest;
    this.legs = Int32Array.from(graph.targets.flatMap((target, edge) => [cells[target], graph.elbows[edge]]));
    this.hubs = new Uint16Array(edges.length);
    this.distances = new Float64Array(edges.length);
    this.nodes = new Int32Array(edges.length);
    this.trees = new Int32Array(2 * edges.length);
    const firstEntries = (this.firstEntries = new Int32Array(graph.count + 1));
    labels.forEach((label, point) => (firstEntries[point + 1] = firstEntries[point] + label.length / 2));
    const sizes = new Int32Array(edges.length).fill(1);
    for (let node = edges.length - 1; node >= 0; node--)
      if (parents[node] >= 0) sizes[parents[node]] += sizes[node];
    const places = new Int32Array(edges.length);
    const filled = new Int32Array(edges.length);
    const nextEntries = firstEntries.slice();
    parents.forEach((parent, node) => {
      const place = (places[node] = parent < 0 ? node : places[parent] + 1 + filled[parent]);
      if (parent >= 0) filled[parent] += sizes[node];
      this.trees[2 * place] = parent < 0 ? -1 : places[parent];
      this.trees[2 * place + 1] = edges[node];
      // A point's nodes come in the same order as its entries.
      const point = graph.targets[edges[node]];
      const entry = nextEntries[point]++;
      const at = 2 * (entry - firstEntries[point]);
      this.hubs[entry] = labels[point][at];
      this.distances[entry] = labels[point][at + 1];
      this.nodes[entry] = place;
    });
  }

  get bytes(): number {
    return 22 * this.hubs.length + this.legs.byteLength + 48 * this.firstEntries.length;
  }

  /** Adds the ways through a point that is `lead` away, or just the way to the point if no path `goesOn`. */
  reach(ways: Ways, others: Ways, point: number, lead: number, goesOn: boolean): void {
    const { hubs, distances } = this;
    const { lengths, entries } = ways;
    const stop = this.firstEntries[point + 1];
    let { shortest } = this;
    let { size } = ways;
    for (let entry = goesOn ? this.firstEntries[point] : stop - 1; entry < stop; entry++) {
      const hub = hubs[entry];
      const length = lead + distances[entry];
      if (length >= lengths[hub]) continue;
      if (lengths[hub] === Infinity) ways.hubs[size++] = hub;
      lengths[hub] = length;
      entries[hub] = entry;
      if (length + others.lengths[hub] >= shortest) continue;
      shortest = length + others.lengths[hub];
      this.meeting = hub;
    }
    this.shortest = shortest;
    ways.size = size;
  }

  /** Adds the waypoints from an end's first point to the hub of the shortest meeting. */
  climb({ entries }: Ways, waypoints: number[]): number[] {
    const { trees, legs } = this;
    for (let node = this.nodes[entries[this.meeting]]; node >= 0; node = trees[2 * node]) {
      const edge = trees[2 * node + 1];
      waypoints.push(legs[2 * edge]);
      if (legs[2 * edge + 1] !== STRAIGHT) waypoints.push(legs[2 * edge + 1]);
    }
    return waypoints;
  }
}
