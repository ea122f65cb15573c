import { Grid, Pathfinder } from 'gridchase';
import { expect, test, vi } from 'vitest';
import { CellSearch } from '../../src/search/cell-search.js';
import { Goal } from '../../src/search/goal.js';
import { at, finderOn, openRows } from '../support/index.js';

test('closest to a goal ringed by avoided cells does not flood the map', () => {
  const finder = new Pathfinder(Grid.fromArray(new Uint8Array(512 * 512), 512));
  const goal = { x: 400, y: 300 };
  const avoid = [-1, 1].flatMap((by) => [
    { x: goal.x + by, y: goal.y },
    { x: goal.x, y: goal.y + by },
  ]);
  const { status, path, cost, expanded } = finder.findPath({ x: 0, y: 0 }, goal, { avoid, closest: true });

  expect([status, path!.at(-1), cost]).toEqual(['closest', { x: 399, y: 299 }, 698]);
  expect(expanded).toBeLessThan(5000);
});

test('closest from inside a wall that is nearer than any floor stays put, with no search', () => {
  const finder = finderOn(['....', '.###', '.###']);
  const result = finder.findPath(at(2, 1), at(2, 2), { closest: true });
  expect([result.path, result.expanded]).toEqual([[at(2, 1)], 0]);
});

test('closest to a goal deep in another region asks the rule about few steps', () => {
  let asked = 0;
  const finder = finderOn(Array(256).fill('.'.repeat(60) + '#' + '.'.repeat(195)));
  const options = { closest: true, maxExpansions: 10, stepPenalty: () => (asked++, 0) };
  expect(finder.findPath(at(0, 0), at(250, 250), options).status).toBe('limit');
  expect(asked).toBeLessThan(3000);
});

test('a limit bounds how many cells are asked whether they see the goal', () => {
  const finder = finderOn(openRows(256));
  finder.grid.fill({ x: 199, y: 199, width: 3, height: 3 }, '#');
  finder.grid.set(at(200, 200), '.');
  const reached = vi.spyOn(Goal.prototype, 'reached');
  finder.findPath(at(0, 0), at(200, 200), { within: Infinity, inSight: true, maxExpansions: 10 });
  expect(reached.mock.calls.length).toBeLessThan(100);
  reached.mockRestore();
});

test('closest counts the work of every attempt', () => {
  const finder = finderOn(openRows(64));
  const ring = [at(59, 60), at(61, 60), at(60, 59), at(60, 61)];
  const closed = vi.spyOn(CellSearch.prototype, 'advance');
  const { expanded } = finder.findPath(at(0, 0), at(60, 60), {
    avoid: ring,
    closest: true,
    maxCost: 50,
    turnCost: 1,
  });
  const attempts = [...new Set(closed.mock.contexts as CellSearch[])];
  closed.mockRestore();
  expect(attempts.length).toBeGreaterThan(1);
  expect(expanded).toBe(attempts.reduce((sum, attempt) => sum + attempt.expanded, 0));
});
