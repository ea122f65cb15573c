import { readFileSync } from 'node:fs';
import { FreeMover, Swarm } from 'gridchase';
import { loadTiled } from 'gridchase/maps';
import { expect, test } from 'vitest';

const text = readFileSync('examples/survivors/public/arena.tmj', 'utf8');
const { grid, cellSize, objects } = await loadTiled(text, { subdivide: 4 });
const all = (kind: string) => objects.filter(({ type }) => type === kind);

test('a big slime can reach the hero from wherever it may be spawned', () => {
  const giant = new FreeMover(grid, { radius: 22, cellSize });
  const swarm = new Swarm(giant);
  for (const { position } of all('Spawn')) {
    for (let x = position.x - 32; x <= position.x + 32; x += 16) {
      for (let y = position.y - 32; y <= position.y + 32; y += 16)
        expect(giant.findRoute(swarm.add({ x, y }), all('Player')[0].position).status).toBe('found');
    }
  }
});

test('a knight comes to every corner of its round', () => {
  const patrol = all('Patrol')[0].points!;
  const swarm = new Swarm(new FreeMover(grid, { radius: 10, cellSize }));
  const knight = swarm.add(patrol[0], { intent: { patrol }, speed: 80 });
  let left = patrol;
  for (let step = 0; step < 400; step++) {
    swarm.step(0.05);
    left = left.filter(({ x, y }) => Math.hypot(x - knight.x, y - knight.y) > knight.radius);
  }
  expect(left).toEqual([]);
});
