import { readFileSync } from 'node:fs';
import { Grid } from 'gridchase';
import { expect, test } from 'vitest';
import { forSeeds, Random } from '../support/index.js';
import { newGame, play, randomGrid } from './game.js';
import { point } from './plane.js';
import { run, swarmOn } from './scenes.js';

const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

test('a restored swarm goes on bit for bit: after a rollback, and on a new grid that is prepared and questioned', () => {
  forSeeds(25, (random, seed) => {
    const game = newGame(randomGrid(random), random.pick([1, 32, 0.7]));
    play(game, random, random.between(0, 80));
    const [map, saved] = copy([game.grid.save(), game.swarm.save(game.movers)] as const);
    const bodies = [...game.swarm.bodies];
    const expected = play(game, new Random(seed), 50);

    game.swarm.restore(saved, game.movers);
    game.grid.restore(map);
    expect(game.swarm.bodies.every((body, at) => body === bodies[at])).toBe(true);
    expect(game.swarm.save(game.movers)).toEqual(saved);
    expect(play(game, new Random(seed), 50)).toEqual(expected);

    const joiner = newGame(Grid.fromSaved(map), game.own.cellSize);
    for (const mover of [joiner.own, joiner.movers.ogre]) mover.finder.prepare();
    joiner.swarm.restore(structuredClone(saved), joiner.movers);
    for (const body of joiner.swarm.bodies) joiner.own.findRoute(body, body.target ?? body);
    expect(play(joiner, new Random(seed), 50)).toEqual(expected);
  });
});

test('a swarm is restored on another window of its world', () => {
  const windowAt = (x: number) => swarmOn(Grid.fromText('.'.repeat(20), { origin: point(x, 0) }));
  const [first, second, third] = [0, 5, 15].map(windowAt);
  first.add(point(8, 0.5));
  first.step(0.5, point(18, 0.5));
  second.restore(first.save());
  run(second, point(24, 0.5), 5);
  expect(second.bodies[0].x).toBeCloseTo(23.3);
  expect(() => third.restore(first.save())).toThrow(/saved\.members\[0\] must be at a point on the grid/);
});

test('damaged data is refused whole', () => {
  const game = newGame(randomGrid(new Random(1)), 1);
  play(game, new Random(1), 20);
  const saved = game.swarm.save(game.movers);
  for (const key of Object.keys(saved.members[0])) {
    const damaged = copy(saved);
    Object.assign(damaged.members.at(-1)!, { [key]: {} });
    expect(() => game.swarm.restore(damaged, game.movers)).toThrow(/saved\.members/);
  }
  expect(() => game.swarm.restore({ ...saved, version: 2 }, game.movers)).toThrow(/Upgrade/);
  expect(() => game.swarm.restore(saved)).toThrow(/movers lacks/);
  expect(game.swarm.save(game.movers)).toEqual(saved);
});

test('format version 1 opens whole', () => {
  const text = readFileSync(new URL('../fixtures/saved/swarm-1.json', import.meta.url), 'utf8');
  const { grid, swarm: saved } = JSON.parse(text);
  const { swarm, movers } = newGame(Grid.fromSaved(grid), 32);
  swarm.restore(saved, movers);
  expect(swarm.save(movers)).toEqual(saved);
  expect(swarm.bodies.map(({ id, x, y }) => [id, x, y])).toEqual(
    saved.members.map(({ id, x, y }) => [id, x, y]),
  );
});
