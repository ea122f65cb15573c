import type { MoverGraph } from '../../graph/mover-graph.js';
import { opposite } from '../../grid/geometry.js';
import { Drawing } from '../drawing.js';
import { LENGTH, type Lists, Packed, STRIDE, TAG } from '../lists.js';
import { addTrail, type Network, START } from '../network.js';
import { inTurn, type Work, WORK_TO_SKIP } from '../work.js';

/** In expansions, for one run that is stored. */
const WORK_A_RUN = 4;
/** An edge at each end gets a trail for so many spare bytes, which leaves most of them for labels. */
const BYTES_A_TOP_EDGE = 200;

/**
 * A contracted network. Its nodes are numbered again, by rank from the top, which keeps the busiest together in
 * memory. An edge's tag is its trail, or else the lower node at which its two halves meet.
 */
export interface Hierarchy {
  /** By end, as in the network: the upward edges of each node. */
  readonly edges: readonly Packed[];
  /** The rank of each node of the network, and the cell of each rank. */
  readonly ranks: Int32Array;
  readonly cells: Int32Array;
  readonly bytes: number;
  /** A path in which each node has an edge to the next. */
  draw(nodes: readonly number[], straightens: boolean): Drawing;
}

/** The highest edges are long, so as far as there is `room` each gets a trail, and need not be taken apart again. */
export function* hierarchyOf(
  baseline: MoverGraph,
  network: Network,
  order: readonly number[],
  room: number,
): Work<Hierarchy> {
  const ranks = new Int32Array(network.edges[START].length);
  const cells = new Int32Array(order.length);
  yield* inTurn(order.length, (rank) => {
    ranks[order[rank]] = rank;
    cells[rank] = network.cellOf(order[rank]);
    return WORK_TO_SKIP;
  });
  const edges: Packed[] = [];
  const tags: Int32Array[] = [];
  for (const [end, lists] of network.edges.entries())
    [edges[end], tags[end]] = yield* pack(lists, order, ranks);
  const { trails } = network;
  const draw = drawer(baseline, edges, tags, cells, trails);
  const bytes = edges.reduce(
    (sum, side) => sum + side.bytes + 4 * side.size,
    ranks.byteLength + cells.byteLength,
  );
  const topCount = edges[START].firsts.findLastIndex((first) => bytes + BYTES_A_TOP_EDGE * first <= room);
  yield* inTurn(topCount, (done) => {
    const node = topCount - 1 - done;
    const before = trails.length;
    edges.forEach(({ firsts, targets }, end) => {
      for (let edge = firsts[node]; edge < firsts[node + 1]; edge++) {
        const ends = end === START ? [node, targets[edge]] : [targets[edge], node];
        if (tags[end][edge] >= 0) tags[end][edge] = addTrail(trails, draw(ends, true).runs);
      }
    });
    return WORK_A_RUN * (trails.length - before);
  });
  return {
    edges,
    ranks,
    cells,
    bytes: bytes + 4 * trails.length,
    draw: drawer(baseline, edges, tags, cells, new Int32Array(trails)),
  };
}

function drawer(
  baseline: MoverGraph,
  edges: readonly Packed[],
  tags: readonly Int32Array[],
  cells: Int32Array,
  trails: ArrayLike<number>,
): Hierarchy['draw'] {
  /** Adds the runs of an edge, which is in the list of the lower of its nodes. */
  function unpack(from: number, to: number, drawing: Drawing, straightens: boolean): void {
    const leadsDown = from < to;
    const end = leadsDown ? edges.length - 1 : START;
    const tag = tags[end][edges[end].find(Math.max(from, to), Math.min(from, to))];
    if (tag >= 0) {
      unpack(from, tag, drawing, straightens);
      unpack(tag, to, drawing, straightens);
      return;
    }
    const isTwin = leadsDown && edges.length === 1;
    const count = trails[~tag];
    for (let at = 1; at <= count; at++) {
      const run = isTwin ? opposite(trails[~tag + count + 1 - at]) : trails[~tag + at];
      // A jog within a trail has been tried already.
      if (straightens && at <= 2) drawing.addStraightening(run);
      else drawing.add(run);
    }
  }

  return (nodes, straightens) => {
    const drawing = new Drawing(baseline, cells[nodes[0]]);
    for (let at = 1; at < nodes.length; at++) unpack(nodes[at - 1], nodes[at], drawing, straightens);
    return drawing;
  };
}

/** Gives the edges, and their tags. */
function* pack(lists: Lists, order: readonly number[], ranks: Int32Array): Work<[Packed, Int32Array]> {
  const count = lists.reduce((sum, list) => sum + list.length, 0) / STRIDE;
  const packed = new Packed(order.length, count);
  const tags = new Int32Array(count);
  yield* inTurn(order.length, (rank) => {
    const list = lists[order[rank]];
    for (let at = 0; at < list.length; at += STRIDE) {
      const tag = list[at + TAG];
      tags[packed.size] = tag < 0 ? tag : ranks[tag];
      packed.add(ranks[list[at]], list[at + LENGTH]);
    }
    packed.firsts[rank + 1] = packed.size;
    return WORK_TO_SKIP * (1 + list.length);
  });
  return [packed, tags];
}
