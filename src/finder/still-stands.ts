import { type MoverGraph, priceOf } from '../graph/mover-graph.js';
import type { Mark } from '../graph/terrain.js';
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
  readonly mark: Mark;
  readonly edgeVersion: number;
}

export function momentOf(graph: MoverGraph): Moment {
  const { version, terrain, world } = graph.sync();
  return { version, mark: terrain.mark(), edgeVersion: world.edgeVersion };
}

/** Whether there has been an edit since, even one that was undone. */
export function isPast(then: Moment, { version, terrain }: MoverGraph): boolean {
  return version !== then.version || terrain.editCount !== then.mark.editCount;
}

/**
 * Whether a result that was right at some moment may be delivered now. Its path must cost what it did and still
 * arrive, and if it says that there is no route, no edit may have opened one.
 */
export function stillStands(mover: MoverGraph, question: Question, result: Result, then: Moment): boolean {
  if (!isPast(then, mover.sync())) return true;
  const { start, turnCost } = question;
  const graph = mover.seenBy(question);
  const goal = new Goal(graph, question);
  if (result.path !== null) {
    const cells = readCellList(graph.geometry, result.path, 'path');
    if (!(Math.abs(priceWithTurns(graph, cells, turnCost) - result.cost) <= SAME_PRICE * result.cost))
      return false;
    if (result.status !== 'closest') return result.status === 'limit' || goal.reached(cells.at(-1)!);
  }
  let hasOpened = goal.inSight || mover.world.edgeVersion !== then.edgeVersion;
  const isKnown =
    !mover.isInvalidSince(then.version) &&
    mover.terrain.forEachChangeSince(then.mark, (_, old) => (hasOpened ||= old.cost === Infinity));
  if (isKnown && !hasOpened) return true;
  const query = { graph, question, isStale: false, expanded: result.expanded };
  return !goal.reached(start) && isCutOff(query, goal, Infinity, LARGE_POCKET);
}

/** What walking some cells costs, by the cheaper move wherever a link lies beside a step. */
function priceWithTurns(graph: MoverGraph, cells: readonly number[], turnCost: number): number {
  let cost = priceOf(graph, cells);
  let heading = 0;
  for (let at = 1; at < cells.length && turnCost > 0; at++) {
    const from = cells[at - 1];
    const to = cells[at];
    const directions = graph.linkBetween(from, to)
      ? 0
      : graph.geometry.directionsBetween(from, to, graph.stepsFrom(from));
    if (heading !== 0 && directions !== 0 && directions !== heading) cost += turnCost;
    heading = directions;
  }
  return cost;
}
