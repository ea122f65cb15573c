import type { Monster } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { at, byDepth, openRows } from '../support/index.js';
import { block, cellOf, Referee } from './referee.js';

const statesOf = ({ chase }: Referee) => chase.monsters.map(({ state }) => state);
const gap = (a: { x: number; y: number }, b: typeof a) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
/** Open ground with a wall at one column, which has doors in some rows. */
const walled = (width: number, height: number, x: number, doors: number[]) =>
  openRows(width, height).map(
    (row, y) => row.slice(0, x) + (doors.includes(y) ? '.' : '#') + row.slice(x + 1),
  );

describe('with no route', () => {
  const room = [
    '...............',
    '...............',
    '.....#####.....',
    '.....#...#.....',
    '.....#...#.....',
  ];
  const shutRoom = [...room, ...room.slice(0, 4).reverse()];

  test.each([Infinity, 9])('monsters come to a shut room, and others flee it, with sight %d', (sight) => {
    const referee = Referee.on(shutRoom);
    const chasers = [referee.add(at(0, 4), { sight }), referee.add(at(14, 3), { sight })];
    const coward = referee.add(at(4, 5), { intent: 'flee', sight });
    referee.step(at(7, 4));
    expect(statesOf(referee)).toEqual(['moving', 'moving', 'moving']);
    referee.settle(at(7, 4));
    expect(chasers.map((monster) => [gap(monster, at(7, 4)), monster.state])).toEqual([
      [3, 'unreachable'],
      [3, 'unreachable'],
    ]);
    expect(gap(coward, at(7, 4))).toBeGreaterThan(8);
  });

  test('monsters reach a player who stands in a shut door, from both sides', () => {
    const referee = Referee.on(walled(11, 5, 5, []));
    const monsters = [referee.add(at(0, 0)), referee.add(at(10, 4))];
    referee.settle(at(5, 2));
    expect(monsters.map(cellOf)).toEqual([at(4, 2), at(6, 2)]);
    expect(statesOf(referee)).toEqual(['arrived', 'arrived']);
  });

  test('a monster does not arrive through a fence', () => {
    const referee = Referee.on(['....']);
    referee.apply(['blockEdge', at(2, 0), at(3, 0), {}]);
    const monster = referee.add(at(0, 0));
    referee.settle(at(3, 0));
    expect([monster.x, monster.state]).toEqual([2, 'unreachable']);
  });

  test('a walker on a long journey goes up to the gate that was shut, and on when it opens', () => {
    const referee = Referee.on(walled(200, 3, 150, [0]).map((row) => `2${row.slice(1)}`));
    const walker = referee.add(at(1, 2), { intent: at(199, 2) });
    referee.run(5);
    referee.apply(['set', at(150, 0), '#']);
    referee.settle();
    expect([cellOf(walker), walker.state]).toEqual([at(149, 2), 'unreachable']);
    referee.apply(['set', at(150, 0), '.']);
    expect(referee.step()).toBe(1);
  });

  test('an ogre arrives at a player who is one cell into a niche', () => {
    const referee = Referee.on(['........#', '........#', '.........', '........#'], { size: 2 });
    const ogre = referee.add(at(0, 0));
    referee.settle(at(8, 2));
    expect([ogre.x, ogre.state]).toEqual([6, 'arrived']);
  });

  test.each([3, 5])('a body of size %i walks off a wall that is built under its middle', (size) => {
    const referee = Referee.on(openRows(20, 15), { size });
    const giant = referee.add(at(4, 4));
    referee.apply(['set', at(4 + (size >> 1), 4 + (size >> 1)), '#']);
    referee.settle(at(19, 14));
    expect(giant.state).toBe('arrived');
  });
});

test('a big body with nothing to flee from moves when a wall is built under its middle', () => {
  const referee = Referee.on(openRows(9));
  const giant = referee.add(at(3, 3), { intent: 'flee' }, { size: 3 });
  referee.apply(['set', at(4, 4), '#']);
  referee.settle([], 5);
  expect(gap(giant, at(3, 3))).toBeGreaterThan(0);
});

describe('in a doorway', () => {
  test.each([1, 4])('an archer makes way for those behind, who stop at %i', (stopAt) => {
    const referee = Referee.on(walled(17, 9, 8, [4]));
    referee.add(at(7, 4), { stopAt: 4 });
    for (const cell of block(2, 3, 2, 2)) referee.add(cell, { stopAt });
    referee.settle(at(12, 4), 80);
    expect(statesOf(referee)).toEqual(Array(5).fill('arrived'));
  });

  test.each([
    ['an idle guard', { sight: 0 }, 1, [4]],
    ['a slow idle guard', { sight: 0, speed: 0.2 }, 1, [4]],
    ['an idle ogre', { sight: 0 }, 2, [4, 5]],
    ['an ogre that has come in range', { stopAt: 5 }, 2, [4, 5]],
  ] as const)('%s makes way for chasers and for walkers', (_, options, size, doors) => {
    for (const walks of [false, true]) {
      const referee = Referee.on(walled(17, 10, 8, [...doors]));
      referee.add(at(8, 4), options, { size });
      const others = block(2, 3, 1, 3).map((cell) =>
        referee.add(cell, walks ? { intent: at(16, cell.y) } : {}),
      );
      referee.settle(at(14, 4), 120);
      expect(others.map(({ state }) => state)).toEqual(['arrived', 'arrived', 'arrived']);
    }
  });

  test('an ogre that is too big for it makes way', () => {
    const referee = Referee.on(walled(17, 9, 8, [4]));
    referee.add(at(6, 4), {}, { size: 2 });
    const rats = block(0, 3, 1, 3).map((cell) => referee.add(cell));
    referee.settle(at(14, 4), 120);
    expect(rats.map(({ state }) => state)).toEqual(['arrived', 'arrived', 'arrived']);
  });

  test('one that holds never does', () => {
    const referee = Referee.on(walled(17, 9, 8, [4]));
    referee.add(at(8, 4), { intent: 'hold' });
    referee.add(at(0, 4));
    referee.add(at(0, 0), { intent: at(16, 0) });
    referee.settle(at(14, 4), 60);
    expect(statesOf(referee)).toEqual(['idle', 'waiting', 'waiting']);
  });

  test('two packs that are after different things get past each other', () => {
    const referee = Referee.on(walled(21, 9, 10, [4]));
    const posts = [at(19, 4), at(1, 4)].map((cell) => referee.add(cell, { intent: 'hold' }));
    for (const cell of block(6, 3, 2, 2)) referee.add(cell, { intent: { chase: posts[0] } });
    for (const cell of block(13, 3, 2, 2)) referee.add(cell, { intent: { chase: posts[1] } });
    referee.settle([], 150);
    expect(statesOf(referee).slice(2)).toEqual(Array(8).fill('arrived'));
  });
});

describe('time', () => {
  test.each([4, 8] as const)('a walker loses little behind a slow one, %i-way', (moves) => {
    const stepsBehind = (speed: number, intent: Monster['intent']) => {
      const referee = Referee.on(openRows(64, 9), { moves });
      if (speed > 0) referee.add(at(4, 4), { speed, intent: at(63, 4) });
      const walker = referee.add(at(2, 4), { intent });
      let steps = 0;
      for (; walker.x < 59; steps++) referee.step(intent === 'chase' ? at(61, 4) : []);
      return steps;
    };
    for (const intent of [at(59, 4), 'chase'] as const)
      for (const speed of byDepth([0.2, 0.75], [0.2, 0.5, 0.6, 0.75, 0.9]))
        expect(stepsBehind(speed, intent), `${speed}`).toBeLessThanOrEqual(1.25 * stepsBehind(0, intent));
  });

  test('a queue takes a second bridge only if that is quicker', () => {
    const crossing = (bridges: number[], count: number) => {
      const referee = Referee.on(walled(50, 50, 20, bridges));
      for (const cell of block(8, 0, 10, count / 10)) referee.add(cell);
      let steps = 0;
      for (; referee.chase.monsters.some(({ x }) => x <= 20); steps++) referee.chase.step(at(40, 4));
      return steps;
    };
    expect(crossing([4, 44], 30)).toBeLessThanOrEqual(crossing([4], 30) + 2);
    expect(crossing([4, 12], 80)).toBeLessThan(crossing([4], 80) - 10);
  });

  test.each([
    ['a penalty', {}],
    ['a stepPenalty', { stepPenalty: () => 100 }],
    ['a wallPenalty', { wallPenalty: 100 }],
  ])('%s takes none', (_, mover) => {
    const { finder, chase } = Referee.on(['....', '####'], mover as object);
    finder.setPenalty(at(2, 0), 100);
    const walker = chase.add(at(0, 0), { intent: at(3, 0) });
    for (let step = 0; step < 3; step++) chase.step();
    expect([walker.x, walker.progress]).toEqual([3, 1]);
  });
});

test.each([
  [4, 4],
  [8, 4],
  [4, Infinity],
  [8, Infinity],
] as const)('sheep run away from a shepherd, not past him: %i-way, sight %d', (moves, sight) => {
  const shepherd = at(9, 10);
  for (const start of byDepth(block(8, 7, 3, 3), block(6, 7, 7, 7)).filter(
    (cell) => gap(cell, shepherd) % 5 > 0,
  )) {
    const referee = Referee.on(openRows(60), { moves });
    const sheep = referee.add(start, { intent: 'flee', sight, speed: Infinity });
    for (let step = 0; step < 9 && gap(sheep, shepherd) <= 8; step++) {
      const before = gap(sheep, shepherd);
      referee.chase.step(shepherd);
      const along =
        (sheep.x - shepherd.x) * (start.x - shepherd.x) + (sheep.y - shepherd.y) * (start.y - shepherd.y);
      expect(gap(sheep, shepherd)).toBeGreaterThanOrEqual(before);
      expect(along).toBeGreaterThanOrEqual(0);
    }
    for (let step = 0; step < 40; step++) {
      referee.chase.step(shepherd);
      expect(gap(sheep, shepherd)).toBeGreaterThanOrEqual(Math.min(sight, 7));
    }
  }
});

test.each([4, 8] as const)('a flock makes room for those in its midst who flee, %i-way', (moves) => {
  const referee = Referee.on(openRows(30), { moves });
  for (const cell of block(8, 8, 8, 8)) referee.add(cell, { intent: 'flee', sight: 4 });
  referee.settle(at(11, 12), 60);
  expect(new Set(statesOf(referee))).toEqual(new Set(['idle']));
});

test('a sheep that is cornered dashes past', () => {
  const referee = Referee.on(openRows(12));
  const sheep = referee.add(at(0, 0), { intent: 'flee', sight: 4 });
  referee.settle(at(1, 1));
  expect(sheep.state).toBe('idle');
});

test.each([
  ['fast follows slow', '.'.repeat(30), [0.2, 1, 1, Infinity]],
  ['a file enters mud', `${'.'.repeat(8)}4444..99${'.'.repeat(14)}`, [1, 1, 1, 1]],
  ['speeds are a little apart', '.'.repeat(30), [0.3, 0.4, 0.45, 0.7]],
])('sprites overlap by a quarter at most when %s', (_, row, speeds) => {
  const referee = Referee.on([row]);
  const file = speeds.map((speed, place) => referee.add(at(4 - place, 0), { speed }));
  const drawn = ({ x, from, progress }: Monster) => from.x + (x - from.x) * progress;
  for (let step = 0; step < 150; step++) {
    referee.step(at(29, 0));
    for (let place = 1; place < file.length; place++)
      expect(drawn(file[place - 1]) - drawn(file[place])).toBeGreaterThan(0.75 - 1e-6);
  }
  expect(file.map(({ x }) => x)).toEqual([28, 27, 26, 25]);
});

describe('rest', () => {
  test.each([4, 8] as const)('many who are sent to one cell all arrive, %i-way', (moves) => {
    const referee = Referee.on(openRows(40, 21), { moves });
    for (const cell of block(0, 5, byDepth(2, 6), 10)) referee.add(cell, { intent: at(28, 10) });
    referee.settle([], 200);
    expect(new Set(statesOf(referee))).toEqual(new Set(['arrived']));
  });

  test.each([4, 8] as const)('a horde round a still player comes to it, %i-way', (moves) => {
    const [count, steps] = byDepth([80, 150], [1000, 1000]);
    const { chase } = Referee.on(openRows(70), { moves });
    for (const cell of block(0, 15, count / 40, 40)) chase.add(cell);
    let last = 0;
    for (let step = 1; step <= 1.6 * steps; step++) {
      chase.step(at(40, 35));
      if (chase.monsters.some(({ state }) => state === 'moving')) last = step;
    }
    expect(last).toBeLessThan(steps);
  });

  test.each([4, 8] as const)('two groups that are sent to nearby cells both arrive, %i-way', (moves) => {
    const referee = Referee.on(openRows(30, 15), { moves });
    block(24, 0, byDepth(2, 5), 15).forEach((cell, place) =>
      referee.add(cell, { intent: at(10 + 2 * (place % 2), 7) }),
    );
    referee.settle([], 250);
    expect(new Set(statesOf(referee))).toEqual(new Set(['arrived']));
  });

  test('archers in a packed crowd do not keep it boiling', () => {
    const { chase } = Referee.on(openRows(45), { moves: 8 });
    block(0, 0, byDepth(2, 10), 45).forEach((cell, place) =>
      chase.add(cell, { stopAt: place % 9 === 0 ? 3 : 1 }),
    );
    for (let step = 0; step < byDepth(200, 600); step++) chase.step(at(28, 20));
    expect(chase.monsters.filter(({ state }) => state === 'moving')).toHaveLength(0);
  });
});

test.each([1, 3])('a packed loop rotates, by %i', (places) => {
  const referee = Referee.on(['...', '.#.', '...']);
  const loop = [at(0, 0), at(1, 0), at(2, 0), at(2, 1), at(2, 2), at(1, 2), at(0, 2), at(0, 1)];
  loop.forEach((cell, place) => referee.add(cell, { intent: loop[(place + places) % 8] }));
  expect(referee.settle()).toBe(places);
  expect(statesOf(referee)).toEqual(Array(8).fill('arrived'));
});

test('writing to a monster is obeyed, or throws', () => {
  const referee = Referee.on(['........']);
  const monster = referee.add(at(0, 0), { stopAt: 4 });
  referee.settle(at(7, 0));
  monster.stopAt = 1;
  referee.settle(at(7, 0));
  expect(monster.x).toBe(6);
  for (const name of ['x', 'y', 'from', 'progress', 'state', 'id', 'target', 'finder', 'layer', 'stopat'])
    expect(() => Object.assign(monster, { [name]: 3 }), name).toThrow(TypeError);
  expect(() => Object.assign(monster, { x: 3 })).toThrow(/chase.place/);
  expect(() => (monster.keepAway = 2)).toThrow(/at most stopAt/);
  expect(() => (monster.closest = undefined as never)).toThrow(/closest must be true or false/);
  expect([monster.x, monster.keepAway, monster.closest]).toEqual([6, 0, true]);
});
