import { setImmediate as nextTask } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { collectGarbage } from '../../bench/support/memory.js';
import { Grid, Pathfinder } from '../../src/index.js';
import { Fields } from '../../src/pursuit/fields.js';

const graphOf = (side: number) =>
  new Pathfinder(Grid.fromText(Array(side).fill('.'.repeat(side)).join('\n'))).graph;

test('a field is kept for equal sources on one graph, and starts again after an edit', () => {
  const grid = Grid.fromText('.....');
  const [{ graph }, other] = [new Pathfinder(grid), new Pathfinder(grid, { costs: { '.': 2 } })];
  const fields = new Fields(64);
  const costTo = (on: typeof graph) => {
    const field = fields.to(on.sync(), [0]);
    return field.reach(4, Infinity) ? field.costs[4] : Infinity;
  };
  expect([costTo(graph), costTo(other.graph)]).toEqual([4, 8]);
  expect(fields.to(graph, [0]).knows(4)).toBe(true);
  grid.set({ x: 2, y: 0 }, '#');
  expect(costTo(graph)).toBe(Infinity);
});

test.each([
  [8, 64],
  [512, 32],
  [2048, 8],
])('on a map of side %i, a hundred goals share %i fields, but never with the last three', (side, count) => {
  const [fields, graph] = [new Fields(side * side), graphOf(side)];
  const given = Array.from({ length: 100 }, (_, at) => fields.to(graph, [at % 8, at >> 3]));
  expect(new Set(given).size).toBe(count);
  for (let at = 4; at <= given.length; at++) expect(new Set(given.slice(at - 4, at)).size).toBe(4);
});

test('a full cache gives up a field that an edit has outdated, before any that still holds', () => {
  const [fields, edited, still] = [new Fields(64), graphOf(8), graphOf(8)];
  const small = fields.to(still, [0]);
  for (let cell = 1; cell < fields.capacity; cell++) fields.to(edited, [cell]).reach(0, Infinity);
  edited.invalidate();
  expect(fields.to(edited, [0]) === small).toBe(false);
});

test('a field that is no longer needed is used again, or else freed', async () => {
  const [fields, graph, sources] = [new Fields(64), graphOf(8), [0]];
  const field = new WeakRef(fields.to(graph, [2]));
  const passSteps = (count: number, keys: number[][]) => {
    for (let step = 0; step < count; step++) fields.sweep((key) => keys.includes(key as number[]));
  };
  passSteps(1, []);
  expect(fields.to(graph, [1]) === field.deref()).toBe(false);
  passSteps(1, []);
  expect(fields.to(graph, sources) === field.deref()).toBe(true);
  for (const isNeeded of [true, false]) {
    passSteps(100, isNeeded ? [sources] : []);
    await nextTask();
    collectGarbage();
    expect(field.deref() !== undefined).toBe(isNeeded);
  }
});
