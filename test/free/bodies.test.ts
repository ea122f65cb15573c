import { inspect } from 'node:util';
import { FreeMover, Grid, Swarm } from 'gridchase';
import { expect, test } from 'vitest';
import { forSeeds } from '../support/index.js';
import { distance, point } from './plane.js';
import { block, room, run, swarmOn, until } from './scenes.js';

test('terrain divides speed by its cost, and a penalty does not', () => {
  const mover = new FreeMover(Grid.fromText('..44....'), { radius: 8, cellSize: 32 });
  mover.finder.setPenalty(point(5, 0), 50);
  const swarm = new Swarm(mover);
  const body = swarm.add(point(16, 16), { intent: point(240, 16) });
  swarm.step(0.1);
  expect([body.velocity.x, body.velocity.y]).toEqual([expect.closeTo(128), 0]);
  expect(0.1 + until(swarm, [], 9, () => body.state === 'arrived')).toBeCloseTo(13 / 4, 0.7);
});

test('bodies wait at a shut door, and come when it opens', () => {
  const grid = room(12, 7, (x) => x === 6);
  const swarm = swarmOn(grid);
  const target = point(7.2, 3.5);
  const bodies = block(swarm, 8, point(1, 1), 4);
  const stayer = swarm.add(point(0.5, 6.5), { closest: false });
  run(swarm, target, 8);
  expect(new Set(swarm.bodies.map(({ state }) => state))).toEqual(new Set(['unreachable']));
  expect(Math.max(...bodies.map(({ x }) => x))).toBeCloseTo(5.65);
  expect({ ...stayer }).toMatchObject(point(0.5, 6.5));
  grid.set(point(6, 3), '.');
  expect(until(swarm, point(10, 3.5), 9, () => swarm.bodies.every(({ x }) => x > 7))).toBeLessThan(9);
});

test('a body is moved out of a wall that it is added in, or that is built on it', () => {
  const grid = Grid.fromText('#...');
  const swarm = swarmOn(grid, 0.25);
  const body = swarm.add(point(0.5, 0.5));
  expect(body.x).toBe(1.25);
  grid.set(point(1, 0), '#');
  swarm.step(1 / 60);
  expect([body.x, body.state]).toEqual([2.25, 'idle']);
  expect(() => swarmOn(grid, 2).add(point(1, 1))).toThrow(/fits nowhere/);
});

test('a crowd takes a link, and each spends its cost', () => {
  const grid = room(21, 9, (x) => x === 10);
  grid.link(point(8, 4), point(12, 4), { cost: 4 });
  const alone = swarmOn(grid);
  const body = alone.add(point(4.5, 4.5), { intent: point(16.5, 4.5) });
  expect(until(alone, [], 9, () => body.state === 'arrived')).toBeCloseTo(3, 0.7);
  const swarm = swarmOn(grid);
  block(swarm, 15, point(1, 2), 5);
  expect(until(swarm, point(18, 4), 40, () => swarm.bodies.every(({ x }) => x > 11))).toBeLessThan(40);
});

test('stopAt is measured round a fence, and keepAway backs off', () => {
  const grid = room(20, 5);
  for (let y = 0; y < 4; y++) grid.blockEdge(point(9, y), point(10, y));
  const swarm = swarmOn(grid);
  const near = swarm.add(point(9.6, 0.5), { stopAt: 1 });
  const archer = swarm.add(point(12, 0.5), { stopAt: 5, keepAway: 4 });
  const target = point(10.4, 0.5);
  run(swarm, target, 4);
  expect([near.state, archer.state]).toEqual(['arrived', 'arrived']);
  expect(near.x).toBeGreaterThan(10);
  expect(distance(archer, target)).toBeCloseTo(4, 1);
  expect(archer.target).toEqual(target);
});

test('teams chase and flee each other', () => {
  const swarm = swarmOn(room(30, 20));
  const sheep = [point(12, 10), point(28, 18)].map((at) =>
    swarm.add(at, { team: 'sheep', speed: 2, intent: { flee: 'wolves' } }),
  );
  const wolf = swarm.add(point(8, 10), { team: 'wolves', intent: { chase: 'sheep' } });
  run(swarm, [], 0.5);
  expect([wolf.target, sheep[0].target]).toEqual([sheep[0], wolf]);
  expect(distance(sheep[0], point(8, 10))).toBeGreaterThan(4.7);
  expect(until(swarm, [], 9, () => wolf.state === 'arrived')).toBeLessThan(9);
  swarm.remove(sheep[0]);
  swarm.step(0.1);
  expect(wolf.target).toBe(sheep[1]);
});

test('a guard notices what it sees, and remembers it for a while', () => {
  const swarm = swarmOn(room(30, 9, (x, y) => x === 20 && y > 1));
  const guard = swarm.add(point(2, 6.5), { needsSight: true, memory: 1, sight: 20 });
  run(swarm, point(22, 6.5), 0.5);
  expect([guard.state, guard.target, guard.x]).toEqual(['idle', null, 2]);
  run(swarm, point(19.5, 6.5), 0.5);
  run(swarm, point(22, 6.5), 2);
  expect([guard.state, guard.x]).toEqual(['idle', expect.closeTo(8, 0.5)]);
});

test.each([30, 60, 144])('a push carries a body a sixth of its velocity at %d steps a second', (rate) => {
  const swarm = swarmOn(room(20, 3));
  const body = swarm.add(point(2, 1.5));
  swarm.push(body, point(18, 0));
  until(swarm, [], 3, () => false, rate);
  expect([body.x, body.velocity.x]).toEqual([expect.closeTo(5, 1.5), 0]);
});

test('within agrees with a look at every body', () => {
  forSeeds(40, (random) => {
    const swarm = swarmOn(room(60, 60));
    const somewhere = () => point(70 * random.next() - 5, 70 * random.next() - 5);
    for (let round = 0; round < 12; round++) {
      random.list(0, 30, () => swarm.add(somewhere()));
      const [at, reach] = [somewhere(), random.pick([0, 1, 4, 15, Infinity])];
      for (const change of [
        () => swarm.step(0.05, at),
        () => swarm.bodies.length > 0 && swarm.remove(random.pick(swarm.bodies)),
      ]) {
        change();
        const expected = swarm.bodies.filter((body) => distance(body, at) <= reach);
        expect(swarm.within(at, reach).map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
      }
    }
  });
});

test('bad input names its cause, and changes nothing', () => {
  const grid = room(5, 5);
  const swarm = swarmOn(grid);
  const body = swarm.add(point(1, 1));
  const saved = swarm.save();
  for (const seconds of [NaN, -1, Infinity, '1'])
    expect(() => swarm.step(seconds as never)).toThrow(/^seconds must/);
  for (const speed of [-1, NaN, Infinity]) {
    expect(() => swarm.add(body, { speed })).toThrow(/^speed must/);
    expect(() => (body.speed = speed)).toThrow(/^speed must/);
  }
  expect(() => swarm.add(body, { mass: 0 })).toThrow(/^mass must/);
  expect(() => swarm.add(point(NaN, 1))).toThrow(/^point\.x must/);
  expect(() => swarm.step(1, [point(1, 1), point(1, NaN)])).toThrow(/^target\[1\]\.y must/);
  expect(() => swarm.push(body, point(NaN, 0))).toThrow(/^velocity\.x must/);
  expect(() => swarm.add(body, { mover: new FreeMover(room(5, 5), { radius: 1 }) })).toThrow(/another grid/);
  expect(() => swarm.add(body, { mover: new FreeMover(grid, { radius: 1, cellSize: 2 }) })).toThrow(
    /cellSize/,
  );
  expect(() => Object.assign(body, { x: 3 })).toThrow(/swarm\.place/);
  expect(() => swarmOn(grid).place(body, body)).toThrow(/not in this swarm/);
  expect(swarm.save()).toEqual(saved);
});

test('a body tells its mover, prints its values, and says what to do in place of a write', () => {
  const mover = new FreeMover(Grid.fromText('..'), { radius: 0.25 });
  const body = new Swarm(mover).add({ x: 0.5, y: 0.5 });
  expect(body.mover).toBe(mover);
  expect(inspect(body)).toBe("{ id: 1, state: 'idle', x: 0.5, y: 0.5, intent: 'chase', target: null }");
  expect(() => Object.assign(body, { velocity: { x: 1, y: 0 } })).toThrow(/Use swarm\.push/);
  expect(() => Object.assign(body, { radius: 1 })).toThrow(/another mover/);
});
