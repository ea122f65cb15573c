import { FreeMover, Swarm } from 'gridchase';
import { expect, test } from 'vitest';
import { at, forSeeds, gridOf, openRows, Random } from '../support/index.js';
import { newGame, play as playGame, randomStack } from './game.js';
import { Plane } from './plane.js';
import { type Entrant, play } from './referee.js';

/** Three open floors with a pillar each, and stairs in alternate corners. */
function tower() {
  const grid = gridOf(openRows(12, 30), { floors: 3 });
  for (const z of [0, 1, 2]) grid.fill({ x: 3 + 2 * z, y: 4, z, width: 1, height: 2 }, '#');
  grid.link(at(10, 1, 0), at(10, 1, 1));
  grid.link(at(1, 8, 1), at(1, 8, 2));
  return grid;
}

const swarmOn = (grid = tower()) => new Swarm(new FreeMover(grid, { radius: 0.3 }));

test('a horde on every floor gets to a player who changes floors', () => {
  forSeeds(3, (random) => {
    const anywhere = () => at(1 + 10 * random.next(), 1 + 8 * random.next(), random.between(0, 2));
    const bodies = random.list(6, 14, (): Entrant => ({ ...anywhere(), radius: random.pick([0.2, 0.3]) }));
    const [first, last] = random.list(2, 2, () => at(9.5, 7.5, random.between(0, 2)));
    const target = (seconds: number) => (seconds < 3 ? first : last);
    expect(play({ grid: tower(), waves: [{ bodies }], target, quietAfter: 3, seconds: 45 }).faults).toEqual(
      [],
    );
  });
});

test('two groups swap floors by one staircase', () => {
  forSeeds(2, (random) => {
    const group = (z: number) =>
      random.list(3, 6, (): Entrant => {
        return {
          ...at(6 + 4 * random.next(), 1 + 2 * random.next(), z),
          radius: 0.3,
          intent: at(8.5, 8, 1 - z),
        };
      });
    const bodies = [...group(0), ...group(1)];
    expect(play({ grid: tower(), waves: [{ bodies }], seconds: 45 }).faults).toEqual([]);
  });
});

test('on floors, every order keeps out of walls, and goes on alike from a save', () => {
  forSeeds(4, (_, seed) => {
    const [plain, restored] = [false, true].map((restores) => {
      const random = new Random(seed);
      const game = newGame(randomStack(random), random.pick([1, 32]));
      const { swarm, movers, grid, own } = game;
      const seen = playGame(game, random, 60, () => {
        if (restores) swarm.restore(JSON.parse(JSON.stringify(swarm.save(movers))), movers);
      });
      swarm.step(0.1);
      for (const body of swarm.bodies) {
        expect(new Plane(grid, own.cellSize, body.z).clearance(body)).toBeGreaterThan(0.999 * body.radius);
        for (const point of swarm.inspect(body).route ?? []) expect(point).toHaveProperty('z');
      }
      return JSON.stringify([seen, swarm.save(movers)]);
    });
    expect(restored === plain).toBe(true);
  });
});

test('no contact, knockback, within, nearest or stopAt crosses a floor', () => {
  const swarm = swarmOn();
  const [below, above] = [0, 1].map((z) => swarm.add(at(1.5, 1.5, z), { intent: 'hold' }));
  const archer = swarm.add(at(2.5, 2.5), { stopAt: 4 });
  swarm.push(below, at(0, 6));
  swarm.step(1, above);
  expect({ ...above }).toEqual(at(1.5, 1.5, 1));
  expect([swarm.within(above, 99), swarm.nearest(at(11, 9, 1)), swarm.nearest(at(1, 1, 2))]).toEqual([
    [above],
    above,
    null,
  ]);
  expect([archer.z, archer.state]).toEqual([0, 'moving']);
  swarm.step(5, above);
  expect([archer.z, archer.state, archer.target]).toEqual([1, 'arrived', at(1.5, 1.5, 1)]);
});

test('a group forms up on the floor that it is ordered to, even beside the stairs', () => {
  const swarm = swarmOn();
  const squad = [0, 1, 2, 3, 4, 5].map((place) =>
    swarm.add(at(1 + (place % 3), 1 + (place >> 1), 2 * (place % 2))),
  );
  swarm.order(squad, at(11, 1, 1));
  for (let second = 0; second < 25; second++) swarm.step(1);
  expect(squad.map(({ z, state }) => [z, state])).toEqual(Array(6).fill([1, 'arrived']));
});

test('a body that is sent to a wall on another floor ends beside it, and a flat body has no z', () => {
  const swarm = swarmOn();
  const worker = swarm.add(at(5.5, 4.5), { intent: { chase: at(5.5, 4.5, 1) }, stopAt: 1 });
  swarm.step(5);
  expect([worker.z, worker.state]).toEqual([1, 'arrived']);
  const flat = swarmOn(gridOf(['...']));
  expect('z' in flat.add(at(0.5, 0.5, 0), { intent: at(2.5, 0.5) })).toBe(false);
  flat.step(0.1, at(1, 0.5));
  expect(JSON.stringify(flat.save())).not.toMatch(/"z"|Z"/);
});
