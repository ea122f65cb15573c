import { Heap } from '../../search/heap.js';
import { type Access, GOAL, NO_WAY, type Question, START } from '../network.js';
import type { Hierarchy } from './hierarchy.js';
import type { Labels } from './labelling.js';
import { Ways } from './ways.js';

/** For a node: the way to it, and its place in a climb. */
export const BYTES_A_NODE = 16;
const NO_PARENT = -1;

/** The nodes that one end of a path has reached, each at a place. */
class Climb {
  size = 0;
  readonly nodes: number[] = [];
  readonly leads: number[] = [];
  /** The place of the node before each. */
  readonly parents: number[] = [];

  put(place: number, node: number, lead: number, parent: number): void {
    this.nodes[place] = node;
    this.leads[place] = lead;
    this.parents[place] = parent;
  }
}

/**
 * Finds shortest paths in a hierarchy. Each end climbs until its nodes have labels. Those of one end, the source,
 * are merged into ways to the hubs, and those of the other are read against the ways.
 */
export class Meeting implements Question {
  readonly ways: Ways;
  source = 0;
  shortest = NO_WAY;
  /** The hub of the shortest path, and the place from which the goal gets there. */
  private hub = 0;
  private place = 0;
  /** The end that is being approached, and whether it is the source. */
  private end = START;
  private isSource = true;
  private readonly hierarchy: Hierarchy;
  private readonly labels: Labels;
  private readonly access: Access;
  private readonly heap = new Heap();
  /** By end. */
  private readonly climbs = [new Climb(), new Climb()];
  /** By node: its place in the latest climb, which counts only if that place holds the node. */
  private readonly places: Int32Array;

  constructor(hierarchy: Hierarchy, labels: Labels, access: Access, nodeCount: number) {
    this.hierarchy = hierarchy;
    this.labels = labels;
    this.access = access;
    this.ways = new Ways(nodeCount);
    this.places = new Int32Array(hierarchy.ranks.length);
  }

  /** Finds the ways of a new source. */
  restart(end: number, source: number): void {
    this.ways.clear();
    this.source = source;
    this.approach(end, source, true);
  }

  /** The nodes of a shortest path, if there is one. Its length is left in `shortest`. */
  pathBetween(start: number, goal: number): number[] | undefined {
    this.restart(START, start);
    this.approach(GOAL, goal, false);
    if (this.shortest === NO_WAY / 2) return undefined;
    const nodes = this.nodesToHub(START, this.ways.origins[this.hub]);
    const others = this.nodesToHub(GOAL, this.place);
    for (let at = others.length - 2; at >= 0; at--) nodes.push(others[at]);
    return nodes;
  }

  /** Where every node has a label there is nothing to climb, and a path that is found at once spares later reading. */
  enter(node: number, lead: number, goesOn: boolean): void {
    if (this.labels.count < this.ways.lengths.length) return this.reach(node, lead, NO_PARENT);
    const climb = this.climbs[this.end];
    climb.put(climb.size, node, lead, NO_PARENT);
    this.read(climb.size++, this.hierarchy.ranks[node], goesOn);
  }

  /** Nodes leave the heap from the lowest, so every way to one is known by then. */
  private approach(end: number, cell: number, isSource: boolean): void {
    const { heap, hierarchy, labels } = this;
    const { firsts, targets, lengths } = hierarchy.edgesAt(end);
    const climb = this.climbs[end];
    this.end = end;
    this.isSource = isSource;
    this.shortest = NO_WAY / 2;
    climb.size = 0;
    this.access.approach(end, cell, this);
    while (heap.size > 0) {
      const node = heap.pop();
      const place = this.places[node];
      const lead = climb.leads[place];
      if (this.isBypassed(node, lead)) continue;
      const rank = hierarchy.ranks[node];
      this.read(place, rank, rank < labels.count);
      if (rank < labels.count) continue;
      for (let edge = firsts[node]; edge < firsts[node + 1]; edge++)
        this.reach(targets[edge], lead + lengths[edge], place);
    }
  }

  private reach(node: number, lead: number, parent: number): void {
    const climb = this.climbs[this.end];
    const old = this.leadOf(climb, node);
    if (lead >= old) return;
    if (old === NO_WAY) {
      this.places[node] = climb.size++;
      this.heap.push(node, -this.hierarchy.ranks[node], 0);
    }
    climb.put(this.places[node], node, lead, parent);
  }

  /** For the latest climb. */
  private leadOf({ nodes, leads, size }: Climb, node: number): number {
    const place = this.places[node];
    return place < size && nodes[place] === node ? leads[place] : NO_WAY;
  }

  /** Whether a node is reached as soon by way of a higher one, which then says all that it would. */
  private isBypassed(node: number, lead: number): boolean {
    const { firsts, targets, lengths } = this.hierarchy.edgesAt(1 - this.end);
    const climb = this.climbs[this.end];
    for (let edge = firsts[node]; edge < firsts[node + 1]; edge++)
      if (this.leadOf(climb, targets[edge]) + lengths[edge] <= lead) return true;
    return false;
  }

  /** Reads the label of a node, or else takes the node as its own only hub. */
  private read(place: number, rank: number, hasLabel: boolean): void {
    const { ways } = this;
    const lead = this.climbs[this.end].leads[place];
    const label = this.labels.byEnd[this.end];
    if (this.isSource) return hasLabel ? ways.merge(label, rank, lead, place) : ways.offer(rank, lead, place);
    const { firsts, targets, lengths } = label;
    const known = ways.lengths;
    let shortest = Math.min(this.shortest - lead, known[rank]);
    let hub = rank;
    const stop = hasLabel ? firsts[rank + 1] : 0;
    for (let entry = hasLabel ? firsts[rank] : 0; entry < stop; entry++) {
      if (known[targets[entry]] + lengths[entry] >= shortest) continue;
      shortest = known[targets[entry]] + lengths[entry];
      hub = targets[entry];
    }
    if (shortest + lead >= this.shortest) return;
    this.shortest = shortest + lead;
    this.hub = hub;
    this.place = place;
  }

  private nodesToHub(end: number, last: number): number[] {
    const { hub, hierarchy } = this;
    const { nodes, parents } = this.climbs[end];
    const label = this.labels.byEnd[end];
    const { firsts, targets } = hierarchy.edgesAt(end);
    const path: number[] = [];
    for (let place = last; place !== NO_PARENT; place = parents[place]) path.push(nodes[place]);
    path.reverse();
    for (let node = nodes[last]; hierarchy.ranks[node] !== hub; path.push(node))
      node = targets[firsts[node] + label.tags[label.find(hierarchy.ranks[node], hub)]];
    return path;
  }
}
