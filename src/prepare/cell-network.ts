import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { countBits } from '../grid/bits.js';
import { isMirrored } from './landmarks/measure.js';
import { emptyLists, type Lists, putEdge } from './lists.js';
import { type Access, addTrail, type Budget, GOAL, type Network, NO_WAY, START } from './network.js';
import { runOf } from '../search/runs.js';
import type { Scale } from './scale.js';
import { inTurn, type Work, WORK_TO_SKIP } from './work.js';

/** About what a hierarchy takes before it has any labels. */
const BYTES_A_MOVE = 16;
const BYTES_A_NODE = 40;
/** In expansions, for one move: to contract it, which tells early when there will be no table, and to list it. */
const WORK_A_MOVE = 60;
const WORK_TO_LIST = 3;

/** Any map, with a node for each open cell and an edge for each move. Nothing if its table will not fit. */
export function* cellNetwork(baseline: MoverGraph, scale: Scale, budget: Budget): Work<Network | undefined> {
  const { cellCount } = baseline.geometry;
  const nodes: number[] = [];
  yield* inTurn(cellCount, (cell) => {
    if (baseline.isOpen(cell)) nodes.push(cell);
    return WORK_TO_SKIP;
  });
  const isTwoWay = isMirrored(baseline);
  const degree = countBits(baseline.rules.directions);
  const moveCount = (isTwoWay ? 1 : 2) * degree * nodes.length;
  const bytes = BYTES_A_MOVE * moveCount + BYTES_A_NODE * nodes.length;
  if (WORK_A_MOVE * moveCount > budget.work || bytes > budget.bytes) return undefined;

  const edges: Lists[] = [yield* emptyLists(cellCount)];
  if (!isTwoWay) edges.push(yield* emptyLists(cellCount));
  // A step pays for the cell entered, so it costs another amount backwards. But if half of each cell's cost is moved to
  // the steps out of it, a path changes only by its two ends, and on a mirrored map every edge is as long as its twin.
  const share = isTwoWay ? 1 / 2 : 0;
  const trails: number[] = [];
  const stepTags = Array.from({ length: LINK }, (_, direction) => addTrail(trails, [runOf(1, direction)]));
  const stretch = scale.diagonal / scale.straight;
  const moves = new Edges();
  let totalLength = 0;
  yield* inTurn(nodes.length, (at) => {
    const from = nodes[at];
    const count = baseline.successors(from, moves);
    // `approach` asks for the same length, so no question can change whether the scale is exact.
    const lead = scale.lengthOf(share * baseline.costAt(from));
    for (let move = 0; move < count; move++) {
      const to = moves.nodes[move];
      const direction = moves.directions[move];
      const isDiagonal = baseline.rules.diagonals && direction >= 4 && direction < LINK;
      const cost = isDiagonal ? stretch * baseline.costAt(to) : moves.costs[move];
      const length = lead + scale.lengthOf(cost - share * baseline.costAt(to));
      const tag = direction === LINK ? addTrail(trails, [runOf(to, LINK)]) : stepTags[direction];
      putEdge(edges[START][from], to, length, tag);
      if (!isTwoWay) putEdge(edges[GOAL][to], from, length, tag);
      totalLength += length;
    }
    return WORK_TO_LIST * count;
  });
  if (totalLength >= NO_WAY / 2) return undefined;
  return { nodes, edges, trails, access: accessTo(baseline, scale, share), cellOf: (node) => node };
}

/** Made here, it does not keep the network's lists alive. */
function accessTo(baseline: MoverGraph, scale: Scale, share: number): Access {
  return {
    bytes: 0,
    isEveryCell: true,
    isClear: () => false,
    approach(end, cell, question) {
      if (baseline.isOpen(cell))
        question.enter(end, cell, (2 * end - 1) * scale.lengthOf(share * baseline.costAt(cell)), true);
    },
  };
}
