import { expect, vi } from 'vitest';
import * as labelling from '../../src/prepare/hierarchy/labelling.js';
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

/** Prepares as if there were room to label only a share of the nodes, as on a large map. The rest have to climb. */
export function prepareWithLabels(finder, share, effort = 100) {
  const { labelTop } = labelling;
  const spy = vi
    .spyOn(labelling, 'labelTop')
    .mockImplementation((hierarchy, nodeCount, room) =>
      labelTop(hierarchy, Math.floor(share * nodeCount), room),
    );
  finder.prepare({ effort });
  spy.mockRestore();
}

export const newTally = () => ({ table: 0, search: 0 });
