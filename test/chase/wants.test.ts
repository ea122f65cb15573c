import { Chase, Pathfinder } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { type Cell, nameOf } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeeds,
  openRows,
  randomOpenCell,
  randomRows,
  randomSetup,
} from '../support/index.js';
import { tryAdd } from './melee.js';
import { block, cellOf, Referee } from './referee.js';

describe('teams', () => {
  test('two who are after each other meet, from anywhere', () => {
    forSeeds(12, (random) => {
      const moves = random.pick([4, 8] as const);
      const referee = Referee.on(randomRows(random, 14, 14), { moves });
      const one = tryAdd(random, referee, { team: 'red', intent: { chase: 'blue' } });
      const other = tryAdd(random, referee, { team: 'blue', intent: { chase: 'red' } });
      if (!one || !other || !referee.finder.canReach(one, other)) return;
      referee.settle([], 150, 3);
      expect([one.state, other.state, one.target === other]).toEqual(['arrived', 'arrived', true]);
    });
  });

  test('two armies fight to the end, each monster striking only a neighbour', () => {
    const referee = Referee.on(openRows(40, 12));
    for (const cell of block(0, 2, 4, 8)) referee.add(cell, { team: 'red', intent: { chase: 'blue' } });
    for (const cell of block(36, 2, 4, 8)) referee.add(cell, { team: 'blue', intent: { chase: 'red' } });
    for (let step = 0; step < 200; step++) {
      const before = new Map(referee.chase.monsters.map((monster) => [monster, cellOf(monster)]));
      referee.step();
      for (const monster of referee.chase.monsters) {
        const { target } = monster;
        if (monster.state !== 'arrived' || target === null || !('team' in target)) continue;
        const was = before.get(target)!;
        expect([
          target.team === monster.team,
          Math.abs(was.x - monster.x) + Math.abs(was.y - monster.y),
        ]).toEqual([false, 1]);
        if ((step + monster.id) % 3 === 0) referee.remove(target);
      }
    }
    expect(new Set(referee.chase.monsters.map(({ team, state }) => `${team} ${state}`)).size).toBe(1);
  });

  test('one that chases its own team goes to another member, and idles when that is removed', () => {
    const referee = Referee.on(['........']);
    const healer = referee.add(at(0, 0), { team: 'red', intent: { chase: 'red' } });
    const friend = referee.add(at(7, 0), { team: 'red', intent: 'hold' });
    referee.settle();
    expect([healer.x, healer.target === friend]).toEqual([6, true]);
    referee.remove(friend);
    expect(healer.target).toBe(null);
    referee.step();
    expect(healer.state).toBe('idle');
  });

  test('a monster reaches any side of a big one, and another flees it', () => {
    const referee = Referee.on(openRows(20, 3));
    const ogre = referee.add(at(5, 0), { intent: 'hold' }, { size: 3 });
    const dog = referee.add(at(15, 2), { intent: { chase: ogre } });
    const hen = referee.add(at(4, 1), { intent: { flee: ogre } });
    referee.settle();
    expect([cellOf(dog), hen.x]).toEqual([at(8, 2), 0]);
    expect(() => (ogre.intent = { chase: ogre })).toThrow(/another monster/);
    expect(() => (ogre.intent = { chase: 3 } as never)).toThrow(
      /a list of one or more teams, a monster or a place/,
    );
    expect(() => (ogre.intent = { chase: Referee.on(['.']).add(at(0, 0)) })).toThrow(/same crowd/);
  });

  test('target is the nearest of several players', () => {
    const referee = Referee.on(['...#.....', '...#.....', '.........']);
    const monster = referee.add(at(4, 0));
    expect(monster.target).toBe(null);
    referee.step([at(2, 0), at(8, 0)]);
    expect(monster.target).toEqual(at(8, 0));
  });
});

describe('noticing', () => {
  const pillar = ['.........', '....#....', '.........'];

  test('needsSight takes a target that is seen over a nearer one that is hidden', () => {
    const referee = Referee.on(pillar);
    const guard = referee.add(at(3, 1), { needsSight: true });
    referee.step(at(5, 1));
    expect([guard.state, guard.target]).toEqual(['idle', null]);
    referee.add(at(0, 0), { intent: 'hold' });
    referee.step([at(5, 1), at(0, 2), at(8, 1)]);
    expect([guard.state, guard.target]).toEqual(['moving', at(0, 2)]);
  });

  test.each([
    [{ s: true }, '..s..', 'idle'],
    [{ '#': false }, '..#..', 'moving'],
  ])('needsSight obeys opaque %o', (opaque, row, state) => {
    const referee = Referee.on([row], { opaque }, { costs: { s: 1 } });
    const guard = referee.add(at(0, 0), { needsSight: true });
    referee.step(at(4, 0));
    expect(guard.state).toBe(state);
  });

  test.each([
    [0, 1],
    [3, 4],
    [50, 8],
  ])('with memory %i it gets to x = %i after a target vanishes, and never arrives', (memory, x) => {
    const referee = Referee.on(['.'.repeat(12)]);
    const guard = referee.add(at(0, 0), { memory });
    referee.step(at(8, 0));
    referee.settle();
    expect([guard.x, guard.state]).toEqual([x, 'idle']);
  });

  test('keepAway backs off as a target comes, until it is cornered', () => {
    const referee = Referee.on(['.'.repeat(12)]);
    const archer = referee.add(at(4, 0), { stopAt: 4, keepAway: 3 });
    const gaps = [8, 7, 6, 5, 4, 3, 2, 1].map((x) => (referee.step(at(x, 0)), x - archer.x));
    expect([gaps, archer.state]).toEqual([[4, 3, 3, 3, 3, 3, 2, 1], 'arrived']);
  });
});

test('with no route, a monster alone ends as near as it can get', () => {
  forSeeds(25, (random) => {
    const referee = new Referee(randomSetup(random));
    const { finder, mover } = referee;
    const target = randomOpenCell(random, mover);
    const monster = tryAdd(random, referee, { speed: Infinity });
    if (!monster || finder.canReach(monster, referee.sourcesOf(mover, [target]))) return;
    const nearest = Math.min(
      ...finder.range(monster, Infinity).cells.map((cell) => finder.distance(cell, target)),
    );
    referee.settle(target, 200, 2);
    if (monster.state === 'arrived') expect(finder.distance(monster, target)).toBeLessThanOrEqual(1);
    else expect([finder.distance(monster, target), monster.state]).toEqual([nearest, 'unreachable']);
  });
});

test('layers pass through each other', () => {
  const referee = Referee.on(['.....']);
  const guard = referee.add(at(3, 0), { intent: 'hold' });
  const bat = referee.add(at(0, 0), { layer: 'air' });
  referee.settle(at(4, 0));
  const { chase } = referee;
  expect(
    [chase.at(at(3, 0)), chase.at(at(3, 0), 'air'), chase.at(at(3, 0), 'sea')].map((one) => one?.id),
  ).toEqual([guard.id, bat.id, undefined]);
});

test('freeCellNear looks past monsters, but not through walls', () => {
  const finder = finderOn(['.#....', '.#....', '##....']);
  const chase = new Chase(finder);
  chase.add(at(0, 0));
  expect([chase.freeCellNear(at(0, 0)), chase.freeCellNear(at(0, 0), { layer: 'air' })]).toEqual([
    at(0, 1),
    at(0, 0),
  ]);
  chase.add(at(0, 1));
  expect([chase.freeCellNear(at(0, 0)), chase.freeCellNear(at(1, 0))]).toEqual([null, at(2, 0)]);
  expect(chase.freeCellNear(at(5, 2), { finder: new Pathfinder(finder.grid, { size: 2 }) })).toEqual(
    at(4, 1),
  );
});

describe("the mover's rules", () => {
  function trailOf(finder: Pathfinder, from: Cell, to: Cell, walks: boolean) {
    const chase = new Chase(finder);
    const monster = chase.add(from, { speed: Infinity, stopAt: 0, intent: walks ? to : 'chase' });
    const trail = [from];
    for (chase.step(to); monster.state === 'moving'; chase.step(to)) trail.push(cellOf(monster));
    return trail;
  }

  test('shape holds on open ground, where nobody leaves the box round its ends', () => {
    forSeeds(16, (random) => {
      const mover = random.pick([
        {},
        { moves: 8 },
        { moves: 8, diagonalCost: 1 },
        { moves: 8, diagonalCost: 2 },
      ] as const);
      const shape = random.pick(['line', 'few-turns'] as const);
      const [from, to] = [0, 1].map(() => at(random.between(0, 49), random.between(0, 29)));
      const trail = trailOf(finderOn(openRows(50, 30), { ...mover, shape }), from, to, random.chance(0.3));
      const [across, down] = [to.x - from.x, to.y - from.y];
      for (const { x, y } of trail) {
        expect(Math.max((x - from.x) * (x - to.x), (y - from.y) * (y - to.y))).toBeLessThanOrEqual(0);
        const astray = Math.abs((x - from.x) * down - (y - from.y) * across);
        if (shape === 'line') expect(astray).toBeLessThanOrEqual(Math.hypot(across, down));
      }
      const headings = trail
        .slice(1)
        .map(({ x, y }, step) => nameOf(at(x - trail[step].x, y - trail[step].y)));
      const bends = headings.filter((heading, step) => step > 0 && heading !== headings[step - 1]);
      if (shape === 'few-turns') expect(bends.length).toBeLessThanOrEqual(1);
    });
  });

  test.each([false, true])('wallPenalty and links steer (walking: %s)', (walks) => {
    const hall = ['#######', '.......', '.......'];
    expect(trailOf(finderOn(hall, { wallPenalty: 3 }), at(0, 1), at(6, 1), walks)).toContainEqual(at(3, 2));
    for (const [links, length] of [
      [['jump'], 2],
      [[], 7],
    ] as const) {
      const finder = finderOn(hall, { links });
      finder.grid.link(at(0, 1), at(6, 1), { tag: 'jump' });
      expect(trailOf(finder, at(0, 1), at(6, 1), walks)).toHaveLength(length);
    }
  });

  test.each(['chase', at(7, 0)] as const)('a stepPenalty is asked again after refresh: %o', (intent) => {
    let isBarred = true;
    const finder = finderOn(['........'], {
      stepPenalty: (_: Cell, { x }: Cell) => (isBarred && x === 4 ? Infinity : 0),
    } as object);
    const chase = new Chase(finder);
    const monster = chase.add(at(0, 0), { intent });
    for (let step = 0; step < 9; step++) chase.step(at(6, 0));
    expect([monster.x, monster.state]).toEqual([3, 'unreachable']);
    isBarred = false;
    finder.refresh();
    chase.step(at(6, 0));
    expect(monster.x).toBe(4);
  });

  test('a step in which a stepPenalty throws, or changes the chase, is taken back', () => {
    forSeeds(2, (random) => {
      let fuse = Infinity;
      const stepPenalty = () => {
        if (--fuse === 0) chases[0].remove(chases[0].monsters[0]);
        return 0;
      };
      const rows = randomRows(random, 12, 12, 'scatter');
      const chases = [stepPenalty, () => 0].map(
        (rule) => new Chase(finderOn(rows, { stepPenalty: rule } as object)),
      );
      for (const cell of block(0, 0, 4, 4)) {
        const [free, intent] = [
          chases[0].freeCellNear(cell),
          random.pick(['chase', 'flee', at(cell.y + 8, cell.x)] as const),
        ];
        if (free) for (const chase of chases) chase.add(free, { intent });
      }
      for (let step = 0; step < 12; step++) {
        fuse = random.between(1, 400);
        try {
          chases[0].step(at(11, step));
        } catch (error) {
          expect(String(error)).toMatch(/cannot call chase.remove/);
          expect(chases[0].save()).toEqual(chases[1].save());
          chases[0].step(at(11, step));
        }
        chases[1].step(at(11, step));
        expect(chases[0].save()).toEqual(chases[1].save());
      }
    });
  });
});

test('one that chases its own team heads for the mate that is cheapest to reach', () => {
  forSeeds(12, (random) => {
    const finder = finderOn(randomRows(random, 24, 16, 'scatter'), { moves: random.pick([4, 8] as const) });
    const chase = new Chase(finder);
    for (let count = 0; count < 8; count++) {
      const cell = chase.freeCellNear(at(random.between(0, 23), random.between(0, 15)));
      if (cell) chase.add(cell, { team: 'all', intent: 'hold', speed: Infinity, closest: false });
    }
    const [monster, ...mates] = chase.monsters;
    const { cost } = finder.findPath(monster, mates);
    monster.intent = { chase: 'all' };
    chase.step();
    expect(monster.state === 'unreachable').toBe(cost === Infinity);
    if (monster.state !== 'moving') return;
    const viaHere = finder.findPath(monster.from, monster).cost + finder.findPath(monster, mates).cost;
    expect(viaHere).toBeCloseTo(cost, 9);
  });
});
