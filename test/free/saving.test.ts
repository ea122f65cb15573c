import { readFileSync } from 'node:fs';
import { Grid } from 'gridchase';
import { expect, test } from 'vitest';
import { forSeeds, Random } from '../support/index.js';
import { newGame, play, randomGrid } from './game.js';
import { point } from './plane.js';
import { room, run, swarmOn } from './scenes.js';

const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value)) as T;

test('a restored swarm goes on bit for bit: after a rollback, and on a new grid that is prepared and questioned', () => {
  forSeeds(10, (random, seed) => {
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

test('a swarm that is restored in every step goes on bit for bit, on maps that are wider than the exact field too', () => {
  forSeeds(6, (_, seed) => {
    const [plain, restored] = [false, true].map((restores) => {
      const random = new Random(seed);
      const game = newGame(randomGrid(random, [12, 70, 140]), random.pick([1, 32, 0.7]));
      const { swarm, movers } = game;
      const seen = play(game, random, 60, () => {
        if (restores) swarm.restore(copy(swarm.save(movers)), movers);
        if (restores && swarm.bodies.length > 0)
          swarm.inspect(swarm.bodies[swarm.bodies.at(-1)!.id % swarm.bodies.length]);
      });
      return JSON.stringify([seen, swarm.save(movers)]);
    });
    expect(restored === plain).toBe(true);
  });
});

test('bodies far from a moving target end in the same place, though restored before every frame', () => {
  const [plain, restored] = [false, true].map((restores) => {
    const swarm = swarmOn(room(64, 32), 0.4);
    for (let row = 0; row < 4; row++) swarm.add(point(1, 0.5 + row));
    for (let frame = 0; frame < 600; frame++) {
      if (restores) swarm.restore(swarm.save());
      swarm.step(1 / 60, point(60, 2 + frame / 30));
    }
    // It has turned after the target, which is by now far from where it began.
    expect(swarm.bodies[0].y).toBeGreaterThan(7);
    return swarm.save();
  });
  expect(restored).toEqual(plain);
});

test('a kind whose last body has gone leaves nothing that a save without its name would lose', () => {
  const [plain, restored] = [false, true].map((restores) => {
    const { swarm, movers } = newGame(room(20, 4), 1);
    const bat = swarm.add(point(1, 1), { mover: movers.bat });
    swarm.step(0.5, point(18, 1));
    swarm.remove(bat);
    if (restores) swarm.restore(swarm.save());
    swarm.add(point(1, 1), { mover: movers.bat });
    swarm.step(0.5, point(18, 1));
    return swarm.save(movers);
  });
  expect(restored).toEqual(plain);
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
  expect(() => game.swarm.restore({ ...saved, version: 3 }, game.movers)).toThrow(/Upgrade/);
  expect(() => game.swarm.restore(saved)).toThrow(/movers lacks/);
  expect(game.swarm.save(game.movers)).toEqual(saved);
});

const fixture = (version: number) =>
  JSON.parse(readFileSync(new URL(`../fixtures/saved/swarm-${version}.json`, import.meta.url), 'utf8'));

test('format version 1 opens with every member, option, place, memory and knockback', () => {
  const { grid, swarm: saved } = fixture(1);
  const { swarm, movers } = newGame(Grid.fromSaved(grid), 32);
  swarm.restore(saved, movers);
  const kept =
    `id mover x y speed mass velocityX velocityY knockX knockY pause intent team layer closest stopAt keepAway
    sight needsSight memory memoryLeft lastSeen isRemembering state`.split(/\s+/);
  const keptOf = ({ members }) => members.map((member) => kept.map((key) => member[key]));
  expect(keptOf(saved).flat()).not.toContain(undefined);
  expect(keptOf(swarm.save(movers))).toEqual(keptOf(saved));
  expect(swarm.save(movers)).toMatchObject({ nextId: saved.nextId, targets: saved.targets });
  swarm.step(1, saved.targets);
  expect(swarm.bodies.some(({ x }, at) => x !== saved.members[at].x)).toBe(true);
});

test('format version 2 opens whole', () => {
  const { grid, swarm: saved } = fixture(2);
  const { swarm, movers } = newGame(Grid.fromSaved(grid), 32);
  swarm.restore(saved, movers);
  expect(saved.congestion).not.toEqual([]);
  expect(swarm.save(movers)).toEqual(saved);
});
