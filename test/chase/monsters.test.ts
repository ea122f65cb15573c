import { Chase } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { at, byDepth, finderOn, openRows } from '../support/index.js';
import { cellOf, Referee } from './referee.js';

/** The steps, counted from 1, in which a lone chaser begins a move along a row. */
function beatsOf(row: string, speed: number, steps: number) {
  const referee = Referee.on([row]);
  referee.add(at(0, 0), { speed });
  return Array.from({ length: steps }, (_, n) => n + 1).filter(() => referee.step(at(row.length - 1, 0)) > 0);
}

describe('speed', () => {
  test('makes a move take its cost divided by the speed, with the remainder carried', () => {
    expect(beatsOf('.3.2....', 1, 8)).toEqual([1, 4, 5, 7, 8]);
    expect(beatsOf('.'.repeat(20), 0.4, 11)).toEqual([1, 4, 6, 9, 11]);
    expect(beatsOf('.'.repeat(200), 0.1, 1000)).toEqual(Array.from({ length: 100 }, (_, n) => 10 * n + 1));
  });

  test('makes a link take as long as it costs, whatever the terrain', () => {
    const referee = Referee.on(['..#9.']);
    referee.grid.link(at(1, 0), at(3, 0), { cost: 4 });
    const monster = referee.chase.add(at(1, 0));
    referee.chase.step(at(4, 0));
    expect([monster.x, monster.progress]).toEqual([3, 0.25]);
  });

  test('gives at most one move a step, and banks nothing for later', () => {
    expect(beatsOf('....8...', 4, 6)).toEqual([1, 2, 3, 4, 6]);
    expect(beatsOf('.999999.', Infinity, 4)).toEqual([1, 2, 3, 4]);
  });

  test('leaves a from that was kept as it was', () => {
    const chase = new Chase(finderOn(['.....']));
    const monster = chase.add(at(0, 0));
    const trail = [1, 2, 3].map(() => {
      chase.step(at(4, 0));
      return monster.from;
    });
    expect(trail).toEqual([at(0, 0), at(1, 0), at(2, 0)]);
  });

  test('shows in from and progress, and may change during a move', () => {
    const chase = new Chase(finderOn(['.8..']));
    const monster = chase.add(at(0, 0));
    expect({ ...monster }).toEqual({ x: 0, y: 0, from: at(0, 0), progress: 1, state: 'idle' });
    chase.step(at(3, 0));
    expect({ ...monster }).toEqual({ x: 1, y: 0, from: at(0, 0), progress: 0.125, state: 'moving' });
    monster.speed = 5;
    chase.step(at(3, 0));
    expect(monster.progress).toBe(0.75);
    chase.place(monster, at(2, 0));
    expect({ ...monster }).toEqual({ x: 2, y: 0, from: at(2, 0), progress: 1, state: 'idle' });
  });
});

describe('what a monster wants', () => {
  test('sight counts path cost, and stopAt counts legal moves', () => {
    const referee = Referee.on(['.#.', '.#.', '...']);
    const monster = referee.add(at(0, 0), { sight: 5, stopAt: 2 });
    referee.step(at(2, 0));
    expect(monster.state).toBe('idle');
    referee.settle(at(2, 1));
    expect([cellOf(monster), monster.state]).toEqual([at(1, 2), 'arrived']);
  });

  test('each takes its nearest player, and idles with none', () => {
    const referee = Referee.on(['.'.repeat(11)]);
    const monsters = [referee.add(at(4, 0)), referee.add(at(6, 0), { stopAt: 0 })];
    referee.settle([at(0, 0), at(10, 0)]);
    expect(monsters.map(({ x }) => x)).toEqual([1, 10]);
    referee.step([]);
    expect(monsters.map(({ state }) => state)).toEqual(['idle', 'idle']);
  });

  test('a target on a monster or in a wall is no error', () => {
    const referee = Referee.on(['..#']);
    const monster = referee.add(at(0, 0), { closest: false });
    referee.step(at(0, 0));
    expect(monster.state).toBe('arrived');
    referee.step(at(2, 0));
    expect(monster.state).toBe('unreachable');
  });

  test('one that a door has shut on steps out', () => {
    const referee = Referee.on(['.....']);
    const monster = referee.add(at(1, 0));
    referee.apply(['set', at(1, 0), '#']);
    referee.settle(at(4, 0));
    expect(monster.x).toBe(3);
  });

  test('one that flees passes a dead end, and stops when out of sight', () => {
    const rows = ['.......#############', '###.################', '###.................'];
    for (const [sight, end, state] of [
      [Infinity, at(19, 2), 'arrived'],
      [9, at(8, 2), 'idle'],
    ] as const) {
      const referee = Referee.on(rows);
      const monster = referee.add(at(4, 0), { intent: 'flee', sight });
      referee.settle(at(0, 0));
      expect([cellOf(monster), monster.state]).toEqual([end, state]);
    }
  });

  test('a crowd that flees comes to rest far off', () => {
    const referee = Referee.on(openRows(30));
    for (let n = 0; n < byDepth(12, 30); n++)
      referee.add(at(3 + (n % 6), 3 + Math.floor(n / 6)), { intent: 'flee' });
    referee.settle(at(1, 1), 150);
    expect(Math.min(...referee.chase.monsters.map(({ x, y }) => x + y))).toBeGreaterThan(48);
  });

  test('a destination is copied', () => {
    const chase = new Chase(finderOn(['....']));
    const goal = at(2, 0);
    const monster = chase.add(at(0, 0), { intent: goal });
    goal.x = 3;
    expect(monster.intent).toEqual(at(2, 0));
  });
});

describe('the list of monsters', () => {
  test('may be emptied while looping over it', () => {
    const chase = new Chase(finderOn(['....']));
    const [first] = [0, 1, 2].map((x) => chase.add(at(x, 0)));
    for (const monster of chase.monsters) expect(chase.remove(monster)).toBe(true);
    expect([chase.monsters, chase.at(at(1, 0)), chase.remove(first)]).toEqual([[], undefined, false]);
  });

  test('is left as it was by a bad argument', () => {
    const finder = finderOn(['..#.', '....']);
    const chase = new Chase(finder);
    const [monster] = [chase.add(at(0, 0)), chase.add(at(1, 0))];
    const stranger = new Chase(finder).add(at(0, 0));
    const before = JSON.stringify(chase.monsters);
    const mistakes: [() => unknown, ErrorConstructor, RegExp][] = [
      [() => chase.add(at(0, 0)), RangeError, /\(0, 0\) is occupied/],
      [() => chase.add(at(2, 0)), RangeError, /\(2, 0\) is a wall/],
      [() => chase.add(at(0, 1), { speed: -1 }), RangeError, /speed must be a number of 0 or more/],
      [() => chase.add(at(0, 1), { stopAt: 0.5 }), RangeError, /stopAt must be a whole number/],
      [() => chase.add(at(0, 1), { sight: NaN }), RangeError, /sight must be a number/],
      [() => chase.add(at(0, 1), { sped: 1 } as never), TypeError, /no option "sped"/],
      [() => chase.add(at(0, 1), { finder: finderOn(['.']) }), RangeError, /another grid/],
      [() => chase.place(monster, at(1, 0)), RangeError, /occupied/],
      [() => chase.place(stranger, at(0, 1)), RangeError, /not in this chase/],
      [() => chase.remove(at(0, 0) as never), TypeError, /monster must be/],
      [() => chase.step([at(3, 1), at(4, 1)]), RangeError, /target\[1\]/],
      [() => (monster.speed = '2' as never), TypeError, /speed/],
      [() => (monster.intent = 'run' as never), RangeError, /intent must be "chase"/],
      [() => (monster.intent = at(9, 9)), RangeError, /intent \(9, 9\) is outside/],
      [() => new Chase(finder.grid as never), TypeError, /finder must be a Pathfinder/],
    ];
    for (const [mistake, kind, message] of mistakes) {
      expect(mistake).toThrow(kind);
      expect(mistake).toThrow(message);
    }
    expect(chase.remove(stranger)).toBe(false);
    expect(JSON.stringify(chase.monsters)).toBe(before);
    expect([monster.speed, monster.intent, chase.at(at(0, 1))]).toEqual([1, 'chase', undefined]);
  });
});
