import { afterEach, expect, test, vi } from 'vitest';
import * as cells from '../../src/pursuit/find-cells.js';
import { DistanceField } from '../../src/field/distance-field.js';
import { Chase, Grid, Pathfinder } from '../../src/index.js';
import { byDepth } from '../support/index.js';

afterEach(() => vi.restoreAllMocks());

const chaseOn = (side: number) =>
  new Chase(new Pathfinder(Grid.fromText(Array(side).fill('.'.repeat(side)).join('\n'))));

/** How many fields and searches some steps begin. */
function workOf(play: () => void) {
  const spies = [vi.spyOn(DistanceField.prototype, 'restart'), vi.spyOn(cells, 'cellsOf')];
  play();
  const [fields, searches] = spies.map(({ mock }) => mock.calls.length);
  vi.restoreAllMocks();
  return { fields, searches };
}

test.each([
  { count: 4, gap: 20, work: { fields: 1, searches: 0 } },
  { count: 4, gap: 200, work: { fields: 0, searches: 4 } },
  { count: 40, gap: 200, work: { fields: 1, searches: 0 } },
])('$count chasers who are $gap moves off take the lesser work', ({ count, gap, work }) => {
  const chase = chaseOn(256);
  for (let y = 0; y < count; y++) chase.add({ x: gap, y });
  const { fields, searches } = workOf(() => chase.step({ x: 0, y: 0 }));
  expect({ fields: Math.min(fields, 1), searches }).toEqual(work);
});

/** More squads than there are fields. Their members come in turn, so squads that shared one would spread it again. */
function squads() {
  const chase = chaseOn(96);
  const leaders = Array.from({ length: 80 }, (_, y) =>
    chase.add({ x: 60 + (y % 20), y }, { intent: { x: 95, y: 95 - y } }),
  );
  for (let x = 0; x < 12; x++)
    leaders.forEach((leader, y) => chase.add({ x, y }, { intent: { chase: leader } }));
  return chase;
}

test('squads do not take turns with a field', () => {
  const chase = squads();
  const { fields, searches } = workOf(() => [1, 2, 3].forEach(() => chase.step()));
  expect(fields).toBeGreaterThan(0);
  expect(fields).toBeLessThanOrEqual(3 * 80);
  expect(searches).toBeGreaterThan(80);
});

test('the same squads share fields after a restore', () => {
  const chase = squads();
  for (let step = 0; step < byDepth(2, 6); step++) {
    const restored = chaseOn(96);
    restored.restore(chase.save());
    for (const each of [chase, restored]) each.step();
    expect(JSON.stringify(restored.save()) === JSON.stringify(chase.save())).toBe(true);
  }
});
