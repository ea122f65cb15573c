import { expect, test } from 'vitest';
import { movesBetween, sameFloor, solve } from '../oracle/index.js';
import { at, forSeeds, openRows, Random, randomOpenCell, randomSetup, stacked } from '../support/index.js';
import { Melee, tryAdd } from './melee.js';
import { block, cellOf, Referee } from './referee.js';

function house() {
  const referee = Referee.on(openRows(7, 10), {}, { floors: 2 });
  referee.apply(['link', at(6, 0, 0), at(6, 0, 1), {}]);
  return referee;
}

test('on floors, every order keeps the rules, and goes on alike from a save', () => {
  forSeeds(2, (_, seed) => {
    const [plain, restored] = [false, true].map((restores) => {
      const random = new Random(seed);
      const game = new Melee(random, { side: 7, floors: 3 });
      const { chase } = game.referee;
      const finders = Object.fromEntries(
        game.kinds.map((kind, place) => [place, game.referee.kindOf(kind)[0]]),
      );
      return Array.from({ length: 25 }, () => {
        game.meddle(random);
        if (restores) chase.restore(JSON.parse(JSON.stringify(chase.save(finders))), finders);
        game.referee.step(game.targets);
        for (const monster of chase.monsters.slice(0, 3))
          for (const cell of chase.inspect(monster).route ?? []) expect(cell).toHaveProperty('z');
        return JSON.stringify(chase.monsters);
      });
    });
    expect(restored).toEqual(plain);
  });
});

test('a horde under its target takes the stairs, and arrives only on that floor', () => {
  const referee = house();
  for (const cell of block(0, 1, 3, 3)) referee.add(cell, { stopAt: 3 });
  referee.settle(at(2, 2, 1), 80);
  expect(referee.chase.monsters.map(({ z, state }) => [z, state])).toEqual(Array(9).fill([1, 'arrived']));
});

test('one at the foot of the stairs has not arrived at a target on their head', () => {
  const referee = house();
  const monster = referee.add(at(0, 0), { stopAt: 4 });
  referee.run(20, at(6, 0, 1));
  expect([cellOf(monster), monster.state]).toEqual([at(6, 0, 0), 'waiting']);
});

test('a patrol goes up and down between posts that lie one above the other', () => {
  const referee = house();
  const guard = referee.add(at(4, 0), { intent: { patrol: [at(4, 0, 1), at(4, 0)] } });
  const floors = Array.from({ length: 15 }, () => (referee.step(), guard.z));
  expect(floors.join('').replace(/(.)\1+/g, '$1')).toBe('0101');
});

test("with no route, a monster ends as near as it can on the target's floor, or else on its own", () => {
  forSeeds(15, (random) => {
    const referee = new Referee(stacked(random, { ...randomSetup(random, 7), mover: {} }, 3));
    const { mover, world } = referee;
    const target = randomOpenCell(random, mover);
    const monster = tryAdd(random, referee, { intent: target, speed: Infinity });
    if (!monster) return;
    referee.settle([], 200, 3);
    const { status, ends } = solve(mover, { from: cellOf(monster), to: target, options: { closest: true } });
    expect(monster.state).toBe(status === 'found' ? 'arrived' : 'unreachable');
    expect(sameFloor(monster, ends[0])).toBe(true);
    const below = { ...target, z: monster.z };
    const isNearer = (end) => movesBetween(world, end, below) < movesBetween(world, monster, below);
    expect(ends.some(isNearer)).toBe(false);
  });
});
