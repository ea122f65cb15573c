import { existsSync, readFileSync } from 'node:fs';
import { Chase, Pathfinder } from 'gridchase';
import { parseMovingAi, parseScenarios } from 'gridchase/maps';
import { expect, test } from 'vitest';
import { nameOf } from '../oracle/index.js';
import { at, byDepth, forSeeds, openRows, randomOpenCell, randomRows } from '../support/index.js';
import { block, cellOf, Referee } from './referee.js';

const statesOf = ({ chase }: Referee) => chase.monsters.map(({ state }) => state);

test('two that start anywhere in a corridor with one niche pass, at any speeds', () => {
  for (const [left, right] of [
    [0.4, 1],
    [1, 1],
    [1, 0.3],
  ].slice(0, byDepth(1, 3))) {
    for (let one = 0; one < 7; one++) {
      for (let other = 0; other < 7; other++) {
        if (one === other) continue;
        const referee = Referee.on(['.......', '####.##']);
        referee.add(at(one, 0), { intent: at(other, 0), speed: left });
        referee.add(at(other, 0), { intent: at(one, 0), speed: right });
        referee.settle([], 60, 3);
        expect(statesOf(referee), `${one} and ${other}`).toEqual(['arrived', 'arrived']);
      }
    }
  }
});

test('one that makes way takes the cheaper of two moves to a cell', () => {
  const referee = Referee.on(['.......', '####.##']);
  referee.apply(['link', at(4, 0), at(4, 1), { cost: 9 }]);
  const east = referee.add(at(0, 0), { intent: at(6, 0) });
  const west = referee.add(at(6, 0), { intent: at(0, 0) });
  referee.run(10);
  expect([east.x, west.x]).toEqual([6, 0]);
});

test('two big bodies pass in a bay, wherever they meet and whoever goes first', () => {
  for (const { x: start, y: delay } of block(0, 0, 3, byDepth(2, 8))) {
    const referee = Referee.on(['............', '............', '######..####', '######..####'], { size: 2 });
    referee.run(delay);
    referee.add(at(start, 0), { intent: at(10, 0) });
    referee.add(at(10, 0), { intent: at(0, 0) });
    referee.settle([], 40, 5);
    expect(statesOf(referee), `from ${start}, after ${delay}`).toEqual(['arrived', 'arrived']);
  }
});

test.each([
  [0, 6],
  [2, 4],
])('two that cannot pass wait (from %i and %i)', (one, other) => {
  const referee = Referee.on(['.......']);
  referee.add(at(one, 0), { intent: at(other, 0) });
  referee.add(at(other, 0), { intent: at(one, 0) });
  referee.settle([], 4);
  expect(statesOf(referee)).toEqual(['waiting', 'waiting']);
});

test('three that cannot all pass come to wait, and go on when a niche opens', () => {
  const referee = Referee.on(['.....', '#.###']);
  for (const [from, to] of [
    [2, 4],
    [3, 3],
    [4, 2],
  ])
    referee.add(at(from, 0), { intent: at(to, 0) });
  referee.settle([], 60);
  expect(statesOf(referee)).toContain('waiting');
  referee.apply(['set', at(3, 1), '.']);
  referee.settle([], 60);
  expect(statesOf(referee)).toEqual(['arrived', 'arrived', 'arrived']);
});

test('a walker goes round a guard, the player and a monster at home, and moves none', () => {
  const referee = Referee.on(openRows(12, 3));
  const others = [referee.add(at(2, 1), { intent: 'hold' }), referee.add(at(8, 1), { intent: at(8, 1) })];
  const walker = referee.add(at(0, 1), { intent: at(11, 1) });
  for (let step = 0; step < 18; step++) expect(referee.step(at(5, 1))).toBeLessThan(2);
  expect([walker, ...others].map(cellOf)).toEqual([at(11, 1), at(2, 1), at(8, 1)]);
});

test('a walker goes the long way when a guard blocks the short one, while the map keeps changing', () => {
  const referee = Referee.on(['.....#.', ...Array<string>(40).fill('.###.##'), '.....##']);
  referee.add(at(2, 0), { intent: 'hold' });
  const walker = referee.add(at(0, 0), { intent: at(4, 0) });
  for (let step = 0; step < 100; step++) {
    referee.apply(['set', at(6, 0), step % 2 ? '#' : '.']);
    referee.step();
  }
  expect(walker.state).toBe('arrived');
});

test('walkers all get home on roomy random maps', () => {
  forSeeds(2, (random) => {
    const referee = Referee.on(randomRows(random, 16, 16, 'blocks'), { moves: random.pick([4, 8]) });
    const { mover, finder } = referee;
    const goals = new Set<string>();
    random.list(20, 20, () => {
      const [from, to] = [randomOpenCell(random, mover), randomOpenCell(random, mover)];
      const isRoomy = finder.range(from, 100).cells.length > 100;
      if (!isRoomy || !referee.fits(mover, from) || goals.has(nameOf(to)) || !finder.canReach(from, to))
        return;
      goals.add(nameOf(to));
      referee.add(from, { intent: to, speed: random.pick([1, 1, 0.5, Infinity]) });
    });
    referee.settle([], 400, 10);
    expect(statesOf(referee).filter((state) => state !== 'arrived')).toEqual([]);
  });
});

const MAPF = new URL('../../../shared/maps/movingai/mapf/', import.meta.url);
const read = (file: string) => readFileSync(new URL(file, MAPF), 'utf8');

// They are skipped, and listed as such, unless the Moving AI scenarios are in ../shared.
test.for([
  ['random-32-32-20', 400],
  ['maze-32-32-2', 333],
  ['room-64-64-8', 1000],
  ['warehouse-10-20-10-2-1', 1000],
])(
  'on %s, 100 arrive in 300 steps and, in a deep run, %i in 1,000 (needs ../shared)',
  ([name, most], { skip }) => {
    // A deep run picks tests by line, which overrules `skipIf`.
    skip(!existsSync(MAPF));
    const runs = [
      [100, 4, 300],
      [100, 8, 300],
      [most, 4, 1000],
    ] as const;
    for (const [count, moves, steps] of runs.slice(0, byDepth(1, 3))) {
      const agents = parseScenarios(read(`${name}-random-1.scen`)).slice(0, count);
      const chase = new Chase(new Pathfinder(parseMovingAi(read(`${name}.map`)), { moves }));
      for (const { from, to } of agents) chase.add(from, { intent: to });
      for (let step = 0; step < steps && chase.monsters.some(({ state }) => state !== 'arrived'); step++) {
        chase.step();
        expect(new Set(chase.monsters.map(nameOf)).size).toBe(count);
      }
      expect(chase.monsters.map(cellOf)).toEqual(agents.map(({ to }) => to));
    }
  },
);
