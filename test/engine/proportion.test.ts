// Inputs whose work could grow far faster than the job. The work is counted, never timed.
import { afterEach, expect, test, vi } from 'vitest';
import { CostLayer } from '../../src/graph/cost-layer.js';
import { Terrain } from '../../src/graph/terrain.js';
import { Eye } from '../../src/sight/line-of-sight.js';
import { Goal } from '../../src/search/goal.js';
import { at, finderOn, openRows } from '../support/index.js';

afterEach(() => vi.restoreAllMocks());

const ANY_RANGE = { within: Infinity, inSight: true };

test('a fill costs a big body no more than reading the map again', () => {
  const finder = finderOn(openRows(48), { size: 12 });
  const reads = vi.spyOn(CostLayer.prototype, 'at');
  finder.grid.fill({ x: 20, y: 20, width: 12, height: 12 }, '#');
  expect(finder.canFollow([at(8, 20), at(9, 20)])).toBe(false);
  expect(reads.mock.calls.length).toBeLessThan(4 * 48 * 48);
});

test('a crowd in avoid shuts each placement of a big body once', () => {
  const finder = finderOn(openRows(48), { size: 12 });
  const avoid = Array.from({ length: 144 }, (_, index) => at(20 + (index % 12), 20 + Math.floor(index / 12)));
  const writes = vi.spyOn(Terrain.prototype, 'stateOf');
  expect(finder.findPath(at(0, 20), at(9, 20), { avoid }).status).toBe('unreachable');
  expect(writes.mock.calls.length).toBeLessThan(4 * 48 * 48);
});

test('many goals in reach from anywhere do not each mark the whole map', () => {
  const finder = finderOn(['.#'.padEnd(64, '.'), ...openRows(64, 63)]);
  const goals = Array.from({ length: 50 }, (_, index) => at(10 + index, 0));
  const marks = vi.spyOn(Goal.prototype, 'areaAround');
  expect(finder.findPath(at(0, 0), goals, ANY_RANGE).status).toBe('found');
  expect(marks.mock.calls.length).toBeLessThan(10);
});

test.each([at(1, 1), at(38, 38)])('each look at a goal walled in at %o ends at its wall', (goal) => {
  const finder = finderOn(openRows(40));
  finder.grid.fill({ x: goal.x - 1, y: goal.y - 1, width: 3, height: 3 }, '#');
  const looks = vi.spyOn(Eye.prototype, 'isOpaque');
  finder.findPath(at(20, 20), goal, ANY_RANGE);
  expect(looks).toHaveBeenCalled();
  expect(looks.mock.calls.length).toBeLessThan(20 * 40 * 40);
});
