import { FreeMover, Grid, Swarm } from 'gridchase';
import { expect, test } from 'vitest';
import { block, pass } from './families.js';
import { distance, point } from './plane.js';
import { isAtRest, room, run, swarmOn, until } from './scenes.js';

const corridor = (radius = 0.4) => swarmOn(room(16, 1), radius);

test('archers that are too near back off, and take those behind them along', () => {
  const swarm = corridor();
  const archers = [10, 9.2, 8.4, 7.6].map((x) => swarm.add(point(x, 0.5), { stopAt: 5, keepAway: 4 }));
  const player = point(11.5, 0.5);
  expect(until(swarm, player, 20, () => distance(archers[0], player) > 3.98)).toBeLessThan(20);
  run(swarm, player, 10);
  expect(Math.min(...archers.map((archer) => distance(archer, player)))).toBeGreaterThan(3.98);
  expect(isAtRest(swarm)).toBe(true);
});

test.each([0.3994937865994871, 0.43401032700203357])(
  'archers of radius %d move up through a door until those at the back are in range',
  (radius) => {
    const swarm = swarmOn(pass(2, 1), radius);
    for (const { x, y } of block(12, 2, 6, 5, { radius })) swarm.add(point(x, y), { stopAt: 6 });
    run(swarm, point(22, 10), 25);
    expect(swarm.bodies.filter(({ state }) => state !== 'arrived')).toEqual([]);
    expect(isAtRest(swarm)).toBe(true);
  },
);

test('walkers that are given a new place in every frame still pass each other', () => {
  const swarm = corridor();
  const [east, west] = [2, 13].map((x) => swarm.add(point(x, 0.5)));
  for (let frame = 0; frame < 900; frame++) {
    east.intent = point(14 + (frame % 2) * 0.3, 0.5);
    west.intent = point(1 + (frame % 2) * 0.3, 0.5);
    swarm.step(1 / 60);
  }
  expect(east.x).toBeGreaterThan(13.9);
  expect(west.x).toBeLessThan(1.4);
});

test('a light walker squeezes past a heavy body that stands idle, and hardly moves it', () => {
  const swarm = corridor();
  const heavy = swarm.add(point(4.5, 0.5), { mass: 1000 });
  const walker = swarm.add(point(1.5, 0.5), { intent: point(13.5, 0.5) });
  expect(until(swarm, [], 15, () => walker.state === 'arrived')).toBeLessThan(15);
  expect(heavy.x).toBeCloseTo(4.5, 1);
});

test('a walker gets to a door that lies behind one who has arrived', () => {
  const swarm = swarmOn(
    room(11, 5, (x, y) => x === 5 && y !== 4),
    0.5,
  );
  const walkers = [4.5, 5.5].map((x, at) => swarm.add(point(3.5 - 2 * at, 4.5), { intent: point(x, 4.5) }));
  run(swarm, [], 20);
  for (const walker of walkers) expect(distance(walker, walker.intent)).toBeLessThan(0.5);
});

test('one that touches an enemy through a fence has not arrived', () => {
  const grid = room(6, 1);
  grid.blockEdge(point(2, 0), point(3, 0));
  const swarm = swarmOn(grid, 0.3);
  swarm.add(point(3.3, 0.5), { team: 'blue', intent: 'hold' });
  const chaser = swarm.add(point(0.5, 0.5), { intent: { chase: 'blue' } });
  run(swarm, [], 3);
  expect(chaser.state).toBe('unreachable');
});

test('an immovable chaser between two targets stays with one', () => {
  const swarm = swarmOn(room(4, 4), 0.3);
  swarm.add(point(2, 2.2), { mass: Infinity });
  const targets = [point(2.9, 3.4), point(1.9, 1)];
  run(swarm, targets, 3);
  expect(until(swarm, targets, 10, () => !isAtRest(swarm))).toBe(Infinity);
});

test('a body waits at a link rather than land on one that cannot be moved', () => {
  const grid = Grid.fromText('...#...');
  grid.link(point(2, 0), point(4, 0));
  const swarm = new Swarm(new FreeMover(grid, { radius: 0.3 }));
  swarm.add(point(4.5, 0.5), { mass: Infinity, intent: 'hold' });
  const walker = swarm.add(point(0.5, 0.5), { intent: point(6.5, 0.5) });
  run(swarm, [], 10);
  expect([walker.state, walker.x < 3]).toEqual(['waiting', true]);
});

test('a body that shares a cell with a row of props leaves by its own side', () => {
  const grid = room(20, 12);
  const swarm = swarmOn(grid, 0.38);
  const prop = { mover: new FreeMover(grid, { radius: 0.31 }), mass: Infinity };
  for (let at = 0; at < 9; at++) swarm.add(point(5.4 + 0.65 * at, 6.75), prop);
  const walker = swarm.add(point(7.75, 6.1), { intent: point(7.75, 10) });
  expect(until(swarm, [], 15, () => walker.state === 'arrived')).toBeLessThan(15);
});
