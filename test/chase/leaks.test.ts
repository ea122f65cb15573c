import { setImmediate as nextTask } from 'node:timers/promises';
import { Chase, Grid, Pathfinder } from 'gridchase';
import { expect, test } from 'vitest';
import { collectGarbage } from '../../bench/support/memory.js';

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
