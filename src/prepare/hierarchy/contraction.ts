import { LENGTH, type Lists, putEdge, removeEdge, STRIDE } from '../lists.js';
import { type Network, NO_WAY } from '../network.js';
import { Ways } from './ways.js';
import { inTurn, type Work, WORK_TO_SKIP } from '../work.js';

/** In expansions: trying a node, and reading a number in a list. */
const WORK_TO_TRY = 16;
const WORK_TO_READ = 1 / 24;
/** A node's priority is its level, and these for its growth and for each edge. Heeding growth is slower, and adds fewer edges. */
const GROWTH_WEIGHT = 2;
const DEGREE_WEIGHT = 1 / 32;
/** The share of its growth that a node is still thought to have once it has lost a neighbour. */
const GROWTH_KEPT = 0.9;
/** A node that has been tried is taken even if it proves this much too early, which spares trying it again. */
const LENIENCE = 1 / 2;

/**
 * Contraction (Geisberger et al., 2008). A node is taken out of the graph, and its neighbours are joined by an edge
 * wherever the way through it may be the only shortest. It keeps the edges that it had then, which all lead upwards:
 * to nodes that are taken out later. So between any two nodes, some shortest path climbs from both ends.
 *
 * It takes out every node, in rounds of rising priority, and lists them from the last.
 */
export function* contract({ nodes, edges }: Network): Work<number[]> {
  const forwards = edges[0];
  const backwards = edges.at(-1)!;
  const isTwoWay = forwards === backwards;
  const witnesses = new Witnesses(forwards.length);
  // By node: the longest chain of nodes below it, and the edges that it would add for each that it removes.
  const levels = new Int32Array(forwards.length);
  const growths = new Float32Array(forwards.length);

  const degreeOf = (node: number): number =>
    (forwards[node].length + (isTwoWay ? 0 : backwards[node].length)) / STRIDE;
  const priorityOf = (node: number): number =>
    levels[node] + GROWTH_WEIGHT * growths[node] + DEGREE_WEIGHT * degreeOf(node);

  /** Removes a node from the lists of the neighbours that its edges lead to. */
  function detach(node: number, own: readonly number[], theirs: Lists): void {
    for (let at = 0; at < own.length; at += STRIDE) {
      const neighbor = own[at];
      removeEdge(theirs[neighbor], node);
      levels[neighbor] = Math.max(levels[neighbor], levels[node] + 1);
      growths[neighbor] *= GROWTH_KEPT;
    }
  }

  function tryToTakeOut(node: number, due: number): boolean {
    witnesses.reads = 0;
    const into = backwards[node];
    const out = forwards[node];
    witnesses.dropDetours(node, forwards, backwards);
    if (!isTwoWay) witnesses.dropDetours(node, backwards, forwards);
    // A start, an end and a length for each.
    const needed: number[] = [];
    for (let first = 0; first < into.length; first += STRIDE) {
      const from = into[first];
      const stop = isTwoWay ? first : out.length;
      witnesses.startFrom(forwards[from], node);
      for (let second = 0; second < stop; second += STRIDE) {
        const to = out[second];
        const length = into[first + LENGTH] + out[second + LENGTH];
        if (to !== from && witnesses.lengths[to] > length && !witnesses.leadInto(backwards[to], length))
          needed.push(from, to, length);
      }
    }
    growths[node] = needed.length / 3 / (1 + degreeOf(node));
    if (priorityOf(node) > due) return false;
    detach(node, out, backwards);
    if (!isTwoWay) detach(node, into, forwards);
    for (let at = 0; at < needed.length; at += 3) {
      putEdge(forwards[needed[at]], needed[at + 1], needed[at + 2], node);
      putEdge(backwards[needed[at + 1]], needed[at], needed[at + 2], node);
    }
    return true;
  }

  const order: number[] = [];
  for (let due = 0; nodes.length > 0; due++) {
    const left: number[] = [];
    yield* inTurn(nodes.length, (at) => {
      const node = nodes[at];
      const isDue = priorityOf(node) <= due;
      if (isDue && tryToTakeOut(node, due + LENIENCE)) order.push(node);
      else left.push(node);
      return isDue ? WORK_TO_TRY + WORK_TO_READ * witnesses.reads : WORK_TO_SKIP;
    });
    nodes = left;
  }
  return order.reverse();
}

/** Ways of a few edges from one node, which show that an edge is needless. */
class Witnesses extends Ways {
  reads = 0;

  /** Forgets the ways, and takes those of some edges, except to one node. */
  startFrom(edges: readonly number[], avoided: number): void {
    this.clear();
    this.goOn(edges, 0);
    this.lengths[avoided] = NO_WAY;
  }

  /** Whether one of the ways, and then one of the edges into a node, are together no longer than `limit`. */
  leadInto(edges: readonly number[], limit: number): boolean {
    const { lengths } = this;
    let at = 0;
    while (at < edges.length && lengths[edges[at]] + edges[at + LENGTH] > limit) at += STRIDE;
    this.reads += at;
    return at < edges.length;
  }

  /** Removes each edge of a node that two or three others can stand in for. It is far cheaper than never adding one. */
  dropDetours(node: number, ahead: Lists, behind: Lists): void {
    const edges = ahead[node];
    this.startFrom(edges, node);
    for (let at = 0; at < edges.length; at += STRIDE) this.goOn(ahead[edges[at]], edges[at + LENGTH]);
    for (let at = edges.length - STRIDE; at >= 0; at -= STRIDE) {
      const target = edges[at];
      if (!this.leadInto(behind[target], edges[at + LENGTH])) continue;
      removeEdge(edges, target);
      removeEdge(behind[target], node);
    }
  }

  private goOn(edges: readonly number[], lead: number): void {
    for (let at = 0; at < edges.length; at += STRIDE) this.offer(edges[at] | 0, lead + edges[at + LENGTH]);
    this.reads += edges.length;
  }
}
