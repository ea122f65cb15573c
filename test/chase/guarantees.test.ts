import { describe, expect, test } from 'vitest';
import { at, byDepth, forSeeds, openRows } from '../support/index.js';
import { block, cellOf, Referee } from './referee.js';

const OGRE = { size: 2 };
const statesOf = ({ chase }: Referee) => chase.monsters.map(({ state }) => state);

describe('getting there', () => {
  test.each([4, 8] as const)('a horde with ogres gets through a door of two cells, %i-way', (moves) => {
    const rows = [
      '###############',
      '#......#......#',
      '#.............#',
      '#.............#',
      '#......#......#',
      '#......#......#',
      '#......#......#',
      '###############',
    ];
    const referee = Referee.on(rows, { moves });
    const ogre = { ...OGRE, moves };
    for (const cell of [at(5, 1), at(5, 3)]) referee.add(cell, {}, ogre);
    for (const cell of [...block(4, 1, 1, 4), at(5, 5), at(6, 5)]) referee.add(cell);
    referee.settle(at(13, 1), 80);
    expect(referee.chase.monsters.filter(({ x }) => x <= 7)).toEqual([]);
  });

  test('a chaser draws an idle guard out of the dead end where its target is', () => {
    const referee = Referee.on(['...####', '.......', '...####']);
    referee.add(at(5, 1), { sight: 0 });
    const chaser = referee.add(at(0, 1));
    referee.settle(at(6, 1), 80);
    expect([cellOf(chaser), chaser.state]).toEqual([at(5, 1), 'arrived']);
  });

  test('ogres and walkers with places of their own pass both ways in a door of two cells', () => {
    forSeeds({ count: 1, regressions: [64, 626, 917, 1004, 1184, 6583, 514252, 488210486] }, (random) => {
      const rows = openRows(17, 9).map(
        (row, y) => `${row.slice(9)}${y === 3 || y === 4 ? '.' : '#'}${row.slice(9)}`,
      );
      const moves = random.pick([4, 8] as const);
      const referee = Referee.on(rows, { moves });
      const ogre = { ...OGRE, moves };
      for (const { x, y } of block(0, 0, 2, 3)) {
        for (const [from, to] of [
          [3 * x, 15 - 3 * x],
          [15 - 3 * x, 3 * x],
        ]) {
          const options = { intent: at(to, 6 - 3 * y), speed: random.pick([1, 1, 0.5]) };
          referee.add(at(from, 3 * y), options, random.chance(0.3) ? ogre : undefined);
        }
      }
      referee.settle([], 400, 10);
      expect(statesOf(referee)).toEqual(Array(12).fill('arrived'));
    });
  });

  test('one that is shoved off its place goes back, however often', () => {
    const referee = Referee.on(['...#...', '.......', '...#...']);
    const doorman = referee.add(at(3, 1), { intent: at(3, 1) });
    const porter = referee.add(at(0, 1));
    for (let trip = 0; trip < 30; trip++) {
      porter.intent = at(trip % 2 ? 0 : 6, 1);
      referee.settle([], 20, 2);
      expect([cellOf(doorman), cellOf(porter)]).toEqual([at(3, 1), porter.intent]);
    }
  });
});

describe('arrived', () => {
  test('is not said by those who queue behind a guard on their destination', () => {
    const referee = Referee.on(openRows(12, 5));
    const guard = referee.add(at(9, 2), { intent: 'hold' });
    for (const cell of block(0, 1, 2, 3)) referee.add(cell, { intent: at(9, 2) });
    referee.settle([], 40);
    expect(statesOf(referee).slice(1)).toEqual(Array(6).fill('waiting'));
    referee.remove(guard);
    referee.settle([], 40);
    expect(statesOf(referee)).toEqual(Array(6).fill('arrived'));
  });

  test('ends where the chain of mates is broken', () => {
    const referee = Referee.on(['......']);
    const file = [5, 4, 3, 2].map((x) => referee.add(at(x, 0), { intent: at(5, 0) }));
    referee.settle([], 0);
    expect(statesOf(referee)).toEqual(Array(4).fill('arrived'));
    file[1].intent = 'hold';
    referee.step();
    expect(statesOf(referee)).toEqual(['arrived', 'idle', 'waiting', 'waiting']);
  });
});

test('of an ogre and a walker whose destinations overlap, the first keeps its place', () => {
  for (const place of [at(7, 2), at(6, 3), at(7, 3)]) {
    for (const start of [at(0, 5), at(11, 0), at(8, 5), at(3, 2)]) {
      const referee = Referee.on(openRows(12, 6));
      referee.add(at(0, 2), { intent: at(6, 2) }, OGRE);
      referee.add(start, { intent: place });
      referee.settle([], 20);
      expect(new Set(statesOf(referee))).toEqual(new Set(['arrived', 'waiting']));
    }
  }
});

describe('a big monster that does not fit at its destination', () => {
  test.each([
    ['in the last row', at(6, 4), at(5, 3)],
    ['beside a wall', at(7, 1), at(6, 1)],
  ])('covers it, %s', (_, intent, end) => {
    const referee = Referee.on(openRows(8, 5).map((row) => `${row}#`));
    const ogre = referee.add(at(0, end.y), { intent }, OGRE);
    referee.settle();
    expect([cellOf(ogre), ogre.state]).toEqual([end, 'arrived']);
  });

  test('gathers there with its mates, and moves up when the wall goes', () => {
    const referee = Referee.on(['.........', '........#', '.........', '.........']);
    const ogres = [0, 3].map((x) => referee.add(at(x, 1), { intent: at(7, 1) }, OGRE));
    referee.settle();
    expect(statesOf(referee)).toEqual(['arrived', 'arrived']);
    referee.grid.set(at(8, 1), '.');
    for (let step = 0; step < 20; step++) referee.chase.step();
    expect(ogres.map(cellOf)).toContainEqual(at(7, 1));
  });

  test('does not pass over such a post of a patrol', () => {
    const referee = Referee.on(openRows(8, 2));
    const ogre = referee.add(at(0, 0), { intent: { patrol: [at(7, 1), at(0, 0)] } }, OGRE);
    referee.run(6);
    expect(cellOf(ogre)).toEqual(at(6, 0));
  });
});

describe('armies', () => {
  test('one that has reached its target is not pushed by another team', () => {
    const referee = Referee.on(['...#...', '.......', '...#...']);
    const fighter = referee.add(at(3, 1), { team: 'red', stopAt: 2 });
    const runner = referee.add(at(0, 1), { team: 'blue', intent: at(6, 0) });
    referee.settle(at(5, 1), 10);
    expect([cellOf(fighter), runner.state]).toEqual([at(3, 1), 'waiting']);
  });

  test.each([
    [4, 'chase'],
    [8, 'chase'],
    [4, 'march'],
    [8, 'march'],
  ] as const)('of two that mirror each other, the older gains under a tenth: %i-way, %s', (moves, order) => {
    const advance = [0, 0];
    for (let width = 20; width < byDepth(24, 32); width++) {
      const referee = Referee.on(openRows(width, 9), { moves });
      const armies = [0, 1].map((side) =>
        block(0, 1, 4, 7).map(({ x, y }) => {
          const [from, to] = side === 0 ? [x, width - 1 - x] : [width - 1 - x, x];
          const intent = order === 'chase' ? { chase: `${1 - side}` } : at(to, y);
          return { from, monster: referee.add(at(from, y), { team: `${side}`, intent }) };
        }),
      );
      if (order === 'chase') referee.settle([], 100, 10);
      else referee.run(width - 4);
      armies.forEach((army, side) => {
        for (const { from, monster } of army) advance[side] += Math.abs(monster.x - from);
      });
    }
    expect(Math.abs(advance[0] / advance[1] - 1)).toBeLessThan(0.1);
  });
});
