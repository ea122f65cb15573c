import { Edges } from '../../graph/graph.js';
import { listOf } from '../../search/forced-turns.js';
import { NO_WAY, type Shrinker, START } from '../core.js';
import { isMirrored } from '../landmarks/measure.js';
import { emptyLists, itemBytes, type Lists, pack, type Packed, putEdge } from '../lists.js';
import { inTurn, WORK_TO_SKIP } from '../work.js';
import { Contraction } from './contraction.js';
import { Hierarchy } from './hierarchy.js';
import { Scale } from './scale.js';

/** In expansions. It is about a second. */
const MOST_WORK = 22e6;
/** For each move of the map, the least that a table takes. That tells at once when there will be none. */
const LEAST_BYTES_A_MOVE = 32;
const LEAST_WORK_A_MOVE = 80;
/** In expansions, for one move. */
const WORK_TO_LIST = 3;
/** A first guess at the length of a label, and what each entry takes, with its share of the trails. */
const ENTRIES_A_LABEL = 48;
const WORK_AN_ENTRY = 100;
const TRAIL_BYTES = 6;
/** For each cell and end: where its edges and its label begin, and its place in a climb. */
const BYTES_A_CELL = 12;
/** Once a point has more edges than this for each direction, climbs take about as long as a search. */
const MOST_EDGES_A_DIRECTION = 3.5;

/** Shrinks any map, to the largest core whose labels are likely to fit. */
export const byContraction: Shrinker = {
  mostWork: () => MOST_WORK,

  *shrink(baseline, budget, label) {
    const { cellCount } = baseline.geometry;
    const sides = isMirrored(baseline) ? 1 : 2;
    const scale = new Scale(baseline, sides === 1);
    const cells: number[] = [];
    yield* inTurn(cellCount, (cell) => {
      if (baseline.isOpen(cell)) cells.push(cell);
      return WORK_TO_SKIP;
    });
    const room = budget.bytes - BYTES_A_CELL * sides * cellCount;
    const movesACell = sides * listOf(baseline.rules.directions).length;
    const moveCount = movesACell * cells.length;
    if (LEAST_WORK_A_MOVE * moveCount + cellCount > budget.work || LEAST_BYTES_A_MOVE * moveCount > room)
      return undefined;

    const lists: Lists[] = [];
    for (let end = 0; end < sides; end++) lists.push(yield* emptyLists(cellCount));
    const contraction = new Contraction(lists, cells);
    const moves = new Edges();
    let totalLength = 0;
    yield* inTurn(sides * cells.length, (at) => {
      const end = at % sides;
      const cell = cells[(at - end) / sides];
      const count = end === START ? baseline.successors(cell, moves) : baseline.predecessors(cell, moves);
      for (let move = 0; move < count; move++) {
        const length = scale.lengthOf(cell, moves.nodes[move], moves.costs[move]);
        contraction.coreEdges += putEdge(lists[end][cell], moves.nodes[move], length, moves.directions[move]);
        totalLength += length;
      }
      return WORK_TO_LIST * count;
    });

    const size = itemBytes(scale.isExact);
    for (let entriesAPoint = sides * ENTRIES_A_LABEL; totalLength < NO_WAY / 2;) {
      const { cells: points, coreEdges, upwardEdges } = contraction;
      const entries = entriesAPoint * points.length;
      if (size * upwardEdges > room || coreEdges > MOST_EDGES_A_DIRECTION * movesACell * points.length) break;
      if (
        size * (upwardEdges + coreEdges) + (size + TRAIL_BYTES) * entries > room ||
        WORK_AN_ENTRY * entries > budget.work
      ) {
        yield* contraction.shrink();
        continue;
      }
      const edges: Packed[] = [];
      for (const side of lists) edges.push(yield* pack(side));
      const hierarchy = new Hierarchy(scale, edges, points);
      const table = yield* label(hierarchy, hierarchy);
      if (table || points.length === 0) return table;
      entriesAPoint *= 2;
    }
    return undefined;
  },
};
