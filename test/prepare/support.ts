import { expect } from 'vitest';
import { costsFrom, faultInPath, sameCost } from '../oracle/index.js';
import { print, randomOpenCell } from '../support/index.js';

/** Checks queries from one start, and counts in `tally` who answered those that have a path. */
export function checkFrom(random, twins, from, goalCount, tally) {
  const costTo = costsFrom(twins.mover, from);
  for (let asked = 0; asked < goalCount; asked++) {
    const query = { from, to: randomOpenCell(random, twins.mover) };
    const result = twins.finder.findPath(from, query.to);
    const fault = faultInPath(result, twins.mover, query);
    if (fault || !sameCost(result.cost, costTo(query.to))) {
      const wrong = fault ?? `${result.cost}, not ${costTo(query.to)}`;
      expect.fail(`${wrong}\n${print({ query, setup: twins.setup })}`);
    }
    if (result.path === null) continue;
    expect(result.path.at(-1)).toEqual(query.to);
    const { graph, planner } = twins.finder;
    if (planner.preparation?.table && graph.isOpen(graph.geometry.indexOf(from, 'from')))
      tally[result.expanded === 0 ? 'table' : 'search']++;
  }
}

export const newTally = () => ({ table: 0, search: 0 });
