import { setImmediate as nextTask } from 'node:timers/promises';
import { Chase, FreeMover, Grid, Pathfinder, Swarm } from 'gridchase';
import { expect, test } from 'vitest';
import { bytesInUse, collectGarbage } from '../../bench/support/memory.js';

test('a removed monster that the game holds keeps no other alive', async () => {
  const chase = new Chase(new Pathfinder(Grid.fromText('.....')));
  const player = { x: 4, y: 0 };
  const behind = chase.add({ x: 2, y: 0 });
  const ahead = new WeakRef(chase.add({ x: 3, y: 0 }, { intent: 'hold' }));
  chase.step(player);
  expect(behind.state).toBe('waiting');
  chase.remove(behind);
  chase.remove(ahead.deref()!);
  chase.add({ x: 0, y: 0 });
  for (let step = 0; step < 3; step++) chase.step(player);
  await nextTask();
  collectGarbage();
  expect(ahead.deref()).toBeUndefined();
  expect(behind.x).toBe(2);
});

test.each([
  ['monsters', (grid: Grid) => new Chase(new Pathfinder(grid))],
  ['bodies', (grid: Grid) => new Swarm(new FreeMover(grid, { radius: 0.3 }))],
])('%s that no save names are freed within the task', (_, crowdOn) => {
  const crowd = crowdOn(Grid.fromText('.....'));
  const saved = crowd.add({ x: 4, y: 0 });
  const save = crowd.save();
  crowd.remove(saved as never);
  const before = bytesInUse();
  for (let count = 0; count < 20_000; count++) crowd.remove(crowd.add({ x: 1, y: 0 }) as never);
  // Each takes over 500 bytes while it is held.
  expect(bytesInUse() - before).toBeLessThan(2e6);
  crowd.restore(save as never);
  expect(crowd.remove(saved as never)).toBe(true);
});
