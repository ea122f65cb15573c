import { Edges, LINK } from '../graph/graph.js';
import type { MoverGraph } from '../graph/mover-graph.js';
import { readCellList } from '../grid/cells.js';
import { Goal } from '../search/goal.js';
import type { Question } from './question.js';
import { isCutOff, LARGE_POCKET } from './reachability.js';
import type { Result } from './types.js';

/** Two sums of the same costs agree this closely, as a share of either. */
const SAME_PRICE = 1e-9;

/** The state of a mover and its grid when a search began. */
export interface Moment {
  readonly version: number;
  readonly gridVersion: number;
  readonly edgeVersion: number;
}

export function momentOf(graph: MoverGraph): Moment {
  const { edits, edgeVersion } = graph.world;
  return { version: graph.sync().version, gridVersion: edits.version, edgeVersion };
}

/**
 * Whether a result that was right at some moment may be delivered now. Its path must cost what it did and still
 * arrive, and if it says that there is no route, no edit may have opened one.
 */
export function stillStands(mover: MoverGraph, question: Question, result: Result, then: Moment): boolean {
  const now = momentOf(mover);
  if (now.version === then.version && now.gridVersion === then.gridVersion) return true;
  const { start, avoid, stepPenalty, turnCost } = question;
  const graph = mover.seenBy(start, avoid, stepPenalty);
  const goal = new Goal(graph, question);
  if (result.path !== null) {
    const cells = readCellList(graph.geometry, result.path, 'path');
    if (!(Math.abs(priceWithTurns(graph, cells, turnCost) - result.cost) <= SAME_PRICE * result.cost))
      return false;
    if (result.status !== 'closest')
      return result.status === 'limit' || goal.reached(cells[cells.length - 1]);
  }
  let hasOpened = goal.inSight || now.edgeVersion !== then.edgeVersion;
  const isKnown = mover.forEachEditSince(then.version, (_, old) => (hasOpened ||= old.cost === Infinity));
  if (isKnown && !hasOpened) return true;
  const query = { graph, question, isStale: false, expanded: result.expanded };
  return !goal.reached(start) && isCutOff(query, goal, Infinity, LARGE_POCKET);
}

/** The least that walking some cells can cost. Where a link lies beside a step, either may be the cheaper. */
function priceWithTurns(graph: MoverGraph, cells: readonly number[], turnCost: number): number {
  const edges = new Edges();
  let ways = [{ direction: LINK, cost: 0 }];
  for (let at = 1; at < cells.length; at++) {
    const before = ways;
    ways = [];
    for (let edge = graph.successors(cells[at - 1], edges) - 1; edge >= 0; edge--) {
      if (edges.nodes[edge] !== cells[at]) continue;
      const direction = edges.directions[edge];
      const isTurn = (last: number): boolean => last !== direction && last !== LINK && direction !== LINK;
      const sofar = Math.min(...before.map((way) => way.cost + (isTurn(way.direction) ? turnCost : 0)));
      ways.push({ direction, cost: sofar + edges.costs[edge] });
    }
  }
  return Math.min(...ways.map(({ cost }) => cost));
}
