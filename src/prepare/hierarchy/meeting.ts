import { Heap } from '../../search/heap.js';
import { type Access, GOAL, NO_WAY, type Question, START } from '../network.js';
import type { Hierarchy } from './hierarchy.js';
import { HUB_BITS, type Labels } from './labelling.js';
import { Ways } from './ways.js';

/** For a node: the way to it, and its place in a climb. */
export const BYTES_A_NODE = 20;
/** Place 0 holds no node, and there is no way to it. */
const NOWHERE = 0;

/** What one cell has at an end of its paths: each hub, and then the length of the way there. */
type Label = readonly number[];

/** A cell that will be measured often. */
export interface Place {
  readonly cell: number;
  /** By end. Each is put here when it is first needed. */
  readonly labels: Label[];
}

/** The nodes that one end of a path has reached, each at a place. */
class Climb {
  size = 1;
  readonly nodes = [0];
  readonly leads = [NO_WAY];
  /** The place of the node before each. */
  readonly parents = [NOWHERE];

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
export interface Meeting {
  /** The length of a shortest path through a node: `Infinity` for none. */
  distance(start: Place, goal: Place): number;
  /** A shortest path through a node. */
  pathBetween(start: number, goal: number): { nodes: number[]; length: number } | undefined;
}

export function meetingIn({ edges, ranks, cells }: Hierarchy, labels: Labels, access: Access): Meeting {
  const nodeCount = cells.length;
  const edgesAt = [edges[START], edges.at(-1)!];
  const ways = new Ways(nodeCount);
  const heap = new Heap();
  const climbs = [new Climb(), new Climb()];
  // By node: its place in the climb under way.
  const places = new Int32Array(nodeCount);
  const question = { source: 0, shortest: NO_WAY, enter } satisfies Question;
  let sourceEnd = START;
  // The label that the ways hold instead of the source's.
  let loaded: Label | undefined;
  // The hub of the shortest path, and the place from which the other end gets there.
  let bestHub = 0;
  let bestPlace = 0;

  /** Where every node has a label there is nothing to climb, and a path that is found at once spares later reading. */
  function enter(end: number, entrance: number, lead: number, goesOn: boolean): void {
    const node = ranks[entrance];
    const climb = climbs[end];
    if (labels.count < nodeCount) return reach(climb, node, lead, NOWHERE);
    climb.put(climb.size, node, lead, NOWHERE);
    read(end, climb.size++, node, lead, goesOn);
  }

  /** Nodes leave the heap from the lowest, so every way to one is known by then. */
  function approach(end: number, cell: number): void {
    const { firsts, targets, lengths } = edgesAt[end];
    const climb = climbs[end];
    question.shortest = NO_WAY / 2;
    climb.size = 1;
    access.approach(end, cell, question);
    while (heap.size > 0) {
      const node = heap.pop();
      const place = places[node];
      const lead = climb.leads[place];
      places[node] = NOWHERE;
      if (node < labels.count) {
        read(end, place, node, lead, true);
        continue;
      }
      if (isBypassed(end, node, lead)) continue;
      if (end !== sourceEnd) meetAt(node, lead, place);
      else if (ways.offer(node, lead)) ways.origins[node] = place;
      for (let edge = firsts[node]; edge < firsts[node + 1]; edge++)
        reach(climb, targets[edge], lead + lengths[edge], place);
    }
  }

  function reach(climb: Climb, node: number, lead: number, parent: number): void {
    if (lead >= climb.leads[places[node]]) return;
    if (places[node] === NOWHERE) {
      places[node] = climb.size++;
      heap.push(node, -node, 0);
    }
    climb.put(places[node], node, lead, parent);
  }

  /** Whether a node is reached as soon by way of a higher one, which then says all that it would. */
  function isBypassed(end: number, node: number, lead: number): boolean {
    const { firsts, targets, lengths } = edgesAt[1 - end];
    const { leads } = climbs[end];
    for (let edge = firsts[node]; edge < firsts[node + 1]; edge++)
      if (leads[places[targets[edge]]] + lengths[edge] <= lead) return true;
    return false;
  }

  /** Reads the label of a node. Unless a path `goesOn` from it, that is only its own entry, which is the last. */
  function read(end: number, place: number, node: number, lead: number, goesOn: boolean): void {
    const label = labels.byEnd[end];
    const { firsts, targets, lengths, mask } = label;
    const stop = firsts[node + 1];
    const first = goesOn ? firsts[node] : stop - 1;
    const known = ways.lengths;
    if (end === sourceEnd) {
      // A node that the ways lead to already has nothing to add.
      if (lead < known[node]) ways.merge(label, first, stop, lead, place);
      return;
    }
    let shortest = question.shortest - lead;
    let best = -1;
    for (let entry = first; entry < stop; entry++) {
      const length = known[targets[entry] & mask] + lengths[entry];
      if (length >= shortest) continue;
      shortest = length;
      best = entry;
    }
    if (best >= 0) meetAt(targets[best] & mask, lead + lengths[best], place);
  }

  /** Notes a way between the other end and a hub. */
  function meetAt(hub: number, lead: number, place: number): void {
    const length = ways.lengths[hub] + lead;
    if (length >= question.shortest) return;
    question.shortest = length;
    bestHub = hub;
    bestPlace = place;
  }

  function nodesToHub(end: number, last: number): number[] {
    const { nodes, parents } = climbs[end];
    const label = labels.byEnd[end];
    const { firsts, targets } = edgesAt[end];
    const path: number[] = [];
    for (let place = last; place !== NOWHERE; place = parents[place]) path.push(nodes[place]);
    path.reverse();
    for (let node = nodes[last]; node !== bestHub; path.push(node))
      node = targets[firsts[node] + (label.targets[label.find(node, bestHub)] >>> HUB_BITS)];
    return path;
  }

  function setSource(end: number, source: number): void {
    ways.clear();
    loaded = undefined;
    sourceEnd = end;
    question.source = source;
    approach(end, source);
  }

  function labelOf(end: number, cell: number): Label {
    setSource(end, cell);
    const label: number[] = [];
    for (let at = 0; at < ways.size; at++) label.push(ways.hubs[at], ways.lengths[ways.hubs[at]]);
    return label;
  }

  return {
    distance(start, goal) {
      const from = (start.labels[START] ??= labelOf(START, start.cell));
      const to = (goal.labels[GOAL] ??= labelOf(GOAL, goal.cell));
      if (from !== loaded) {
        ways.clear();
        for (let at = 0; at < from.length; at += 2) ways.offer(from[at], from[at + 1]);
        loaded = from;
      }
      const { lengths } = ways;
      let shortest = NO_WAY;
      for (let at = 0; at < to.length; at += 2) shortest = Math.min(shortest, lengths[to[at]] + to[at + 1]);
      return shortest < NO_WAY / 2 ? shortest : Infinity;
    },

    pathBetween(start, goal) {
      setSource(START, start);
      approach(GOAL, goal);
      if (question.shortest === NO_WAY / 2) return undefined;
      const nodes = nodesToHub(START, ways.origins[bestHub]);
      const others = nodesToHub(GOAL, bestPlace);
      for (let at = others.length - 2; at >= 0; at--) nodes.push(others[at]);
      return { nodes, length: question.shortest };
    },
  };
}
