// What a member notices changes as it moves, and that must never keep it going to and fro.
import { Chase, FreeMover, Grid, Pathfinder } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { worstOverlap } from '../free/scenes.js';
import { at, forSeeds, type Random, randomRows } from '../support/index.js';
import { crowdOn, distance, KINDS, open } from './crowds.js';

/** How far any of some members still strays from where it was, long after the start. */
function farthestLately(members, run: (steps: number) => void) {
  run(300);
  const places = members.map(({ x, y }) => ({ x, y }));
  let farthest = 0;
  for (let step = 0; step < 20; step++) {
    run(1);
    farthest = Math.max(farthest, ...members.map((member, place) => distance(member, places[place])));
  }
  return farthest;
}

/** The same for a few members with mixed senses and sizes, on a small map with a player who stands still. */
function farthestInScene(random: Random, kind, orderFor, remembers) {
  const rows = randomRows(random, random.between(8, 17), random.between(6, 11), 'scatter');
  const grid = Grid.fromText(rows.join('\n'));
  const isChase = kind === 'chase';
  const moves = random.pick([4, 8]);
  const { crowd, place, run } = crowdOn(kind, grid, isChase ? { moves } : {});
  const big = isChase
    ? { finder: new Pathfinder(grid, { moves, size: 2 }) }
    : { mover: new FreeMover(grid, { radius: 0.7 }) };
  const spot = () => place(random.between(0, grid.width - 1), random.between(0, grid.height - 1));
  const members = random
    .list(1, 5, () => (random.chance(0.15) ? big : {}))
    .flatMap((size) => {
      const start = isChase ? crowd.freeCellNear(spot(), size) : spot();
      const senses = { sight: random.pick([3, 5, Infinity]), needsSight: random.chance(0.5) };
      if (!start) return [];
      const orders = orderFor(random, spot);
      const memory = remembers ? random.pick([0, 2, 5]) : 0;
      return crowd.add(start, { ...orders, ...senses, memory, ...size });
    });
  const player = spot();
  return farthestLately(members, (steps) => run(steps, player));
}

const ORDERS = {
  guards: (random: Random, spot) => ({
    intent: random.pick(['hold', spot()]),
    engage: true,
    ...(random.chance(0.3) && { stopAt: 3, keepAway: random.pick([0, 2]) }),
  }),
  fleers: () => ({ intent: 'flee' }),
};

const CASES = Object.keys(ORDERS).flatMap((name) => [false, true].map((remembers) => [name, remembers]));
const REGRESSIONS = [189, 946, 2495, 2541, 7202, 23323, 24128, 34346];
const SWARM_REGRESSIONS = [414, 952, 1211, 1308, 4066, 37760970, 37761026, 37761069];

describe.each(KINDS)('in a %s', (kind) => {
  test.each(CASES)('%s come to rest near a player who stands still, with memory: %s', (name, remembers) => {
    const seeds =
      kind === 'chase'
        ? { count: 100, regressions: REGRESSIONS }
        : { count: 5, regressions: SWARM_REGRESSIONS };
    forSeeds(seeds, (random) => expect(farthestInScene(random, kind, ORDERS[name], remembers)).toBe(0));
  });

  test('one that holds goes back to its place, though the way is shut for a while', () => {
    const { crowd, grid, place, run } = crowdOn(kind, open(12, 1));
    const sentry = crowd.add(place(0, 0), { intent: 'hold', engage: true });
    run(12, place(10, 0));
    grid.set(at(5, 0), '#');
    run(30);
    expect(sentry.state).toBe('unreachable');
    grid.set(at(5, 0), '.');
    run(20);
    expect([distance(sentry, place(0, 0)) < 0.01, sentry.state]).toEqual([true, 'idle']);
  });

  test('one that holds does not settle for a place beside whoever has taken its own', () => {
    const { crowd, place, run } = crowdOn(kind, open(12, 3));
    const sentry = crowd.add(place(1, 1), { intent: 'hold', engage: true });
    run(12, place(10, 1));
    const stranger = crowd.add(place(1, 1), { intent: place(1, 1) });
    run(30);
    crowd.remove(stranger);
    run(10);
    expect([distance(sentry, place(1, 1)) < 0.01, sentry.state]).toEqual([true, 'idle']);
  });

  test('a guard arrives at a target that stands still, though its sight has shrunk', () => {
    const { crowd, place, run } = crowdOn(kind, open(12, 1));
    const sentry = crowd.add(place(0, 0), { intent: 'hold', engage: true, sight: 8 });
    run(2, place(7, 0));
    sentry.sight = 0;
    run(10, place(7, 0));
    expect([sentry.state, sentry.x >= 6]).toEqual(['arrived', true]);
  });

  test('one that is placed far off forgets the target that it had noticed', () => {
    const { crowd, place, run } = crowdOn(kind, open(30, 1));
    const knight = crowd.add(place(9, 0), { intent: place(25, 0), engage: true, sight: 9, memory: 2 });
    run(2, place(1, 0));
    expect(knight.x).toBeLessThan(9);
    crowd.place(knight, place(20, 0));
    run(10, place(1, 0));
    expect(distance(knight, place(25, 0))).toBeLessThan(0.01);
  });

  test('one that flees does not go up and down stairs for a threat that is on neither floor', () => {
    const grid = Grid.stack([0, 1, 2].map(() => Grid.fromText(open(4, 1))));
    grid.link({ x: 3, y: 0, z: 1 }, { x: 3, y: 0, z: 2 });
    const { crowd, place, run } = crowdOn(kind, grid);
    const sheep = crowd.add({ ...place(1, 0), z: 1 }, { intent: 'flee' });
    const floors = new Set();
    run(20, { ...place(0, 0), z: 0 }, () => void floors.add(sheep.z));
    expect([sheep.state, ...floors]).toEqual(['unreachable', 1]);
  });
});

function soldierOrder(random: Random, spot) {
  const team = random.pick(['a', 'b']);
  const order = ORDERS.guards(random, spot);
  // One that backs off from an enemy who follows is meant to keep moving.
  return { ...order, team, engage: team === 'a' ? 'b' : 'a', keepAway: 0 };
}

test.each([
  {
    remembers: false,
    knownFailures: {
      5832: 'Two enemies see each other round a corner, and both step out of sight',
      302425329: 'Two enemies take turns to notice each other',
      302427572: 'Two enemies beside a fight step to and fro',
    },
  },
  {
    remembers: true,
    knownFailures: {
      4215: 'Three that need sight keep losing and finding each other',
      302426408: 'Two guards that need sight leave their posts, lose each other and go back',
    },
  },
])('two teams in a chase come to rest, with memory: $remembers', ({ remembers, knownFailures }) => {
  forSeeds({ count: 100, regressions: [2605, 3672], knownFailures }, (random) =>
    expect(farthestInScene(random, 'chase', soldierOrder, remembers)).toBe(0),
  );
});

const flee = (sight: number) => ({ intent: 'flee', sight });
const guard = { intent: 'hold', engage: true, sight: 3 };
const soldier = (team: string, intent, needsSight = false) => ({
  team,
  intent,
  engage: team === 'a' ? 'b' : 'a',
  sight: 4,
  needsSight,
});

test.each([
  {
    name: "a guard whose way to the player's far side leads out of its sight",
    map: '......... ....#.... ....#.... ......... ....#.... ....#.... .........',
    player: at(4, 3),
    monsters: [
      [2, 3, guard],
      [1, 3, guard],
    ],
  },
  {
    name: 'a soldier who loses sight of its enemy on each detour',
    map: '........ ........ .#...... ....#.## .#....#. ...#.... ........ #...#... ........ .......#',
    player: at(5, 9),
    monsters: [
      [2, 1, soldier('a', at(1, 3))],
      [1, 1, soldier('b', at(5, 4))],
      [7, 2, soldier('a', at(5, 7))],
      [1, 0, soldier('b', at(1, 8))],
      [3, 2, soldier('a', at(0, 3), true)],
    ],
  },
  {
    name: 'one that flees, with a dead end beside its blocked way',
    map: '........ ........ ......#. .#.....# ........ #....... ....#..# .#.....#',
    player: at(3, 5),
    monsters: [
      [4, 4, flee(3)],
      [6, 7, flee(5)],
    ],
  },
  {
    name: 'a big one that flees, and cannot dash past from further off',
    map: open(17, 8).replaceAll('\n', ' '),
    player: at(3, 5),
    monsters: [[0, 5, flee(Infinity), 2]],
  },
  {
    name: 'a big one that flees a player where it does not fit',
    map: '.....#.. ........ ........ ........ .#...... ........',
    player: at(1, 5),
    monsters: [[0, 2, flee(5), 2]],
  },
])('$name comes to rest', ({ map, player, monsters }) => {
  const grid = Grid.fromText(map.replaceAll(' ', '\n'));
  const chase = new Chase(new Pathfinder(grid));
  for (const [x, y, options, size] of monsters)
    chase.add(at(x, y), { ...options, ...(size && { finder: new Pathfinder(grid, { size }) }) });
  const run = (steps: number) => {
    for (let step = 0; step < steps; step++) chase.step(player);
  };
  expect(farthestLately(chase.monsters, run)).toBe(0);
});

test('a big one that fights where it could not stand is not pushed by its enemies', () => {
  const grid = Grid.fromText('#..#...\n...#...\n.......\n...#...');
  const chase = new Chase(new Pathfinder(grid, { moves: 8 }));
  const ogre = chase.add(at(4, 2), {
    team: 'b',
    intent: { chase: 'a' },
    finder: new Pathfinder(grid, { moves: 8, size: 2 }),
  });
  for (const x of [3, 2]) chase.add(at(x, 2), { team: 'a', intent: { chase: 'b' } });
  for (let step = 0; step < 40; step++) {
    chase.step();
    expect([ogre.x, ogre.y, ogre.state]).toEqual([4, 2, 'arrived']);
  }
});

test('archers that have long been hemmed in back off once there is room', () => {
  const { crowd, grid, place, run } = crowdOn('swarm', '........#...');
  const archers = [9, 10].map((x) => crowd.add(place(x, 0), { stopAt: 6, keepAway: 5 }));
  run(60, place(11, 0));
  grid.set(at(8, 0), '.');
  run(60, place(11, 0));
  for (const each of archers) expect(distance(each, place(11, 0))).toBeGreaterThan(5 - each.radius);
});

test('two that have given up in a nook part once they are placed where there is room', () => {
  const { crowd, grid, place, run } = crowdOn('swarm', '.#.......');
  const mover = new FreeMover(grid, { radius: 0.4 });
  const pair = [0.4, 0.6].map((y) => crowd.add({ x: 0.5, y }, { intent: 'hold', mover }));
  run(60);
  pair.forEach((body, index) => crowd.place(body, { ...place(5, 0), y: 0.4 + 0.2 * index }));
  run(60);
  expect(worstOverlap(pair)).toBeLessThan(0.2);
});

const archer = { stopAt: 3, keepAway: 2 };
const inNook = (x: number, y: number) => [x, y, 0.7, { intent: 'hold' }];

test.each([
  {
    name: 'big bodies in a nook that is too small for them',
    map: '...# ...# ####',
    player: [],
    bodies: [inNook(1.5, 0.5), inNook(1.5, 1.5), inNook(0.5, 1.5)],
  },
  {
    name: 'archers with no room to back into',
    map: '#....##.#. .....#..#. #..#...... .......... .......... ...#...#.. ...##..... #...##....',
    player: { x: 6.5, y: 2.5 },
    bodies: [
      [6.5, 4.5, 0.7, archer],
      [6.5, 3.5, 0.3, { ...archer, needsSight: true }],
      [5.5, 3.5, 0.3, { stopAt: 3 }],
    ],
  },
])('$name come to rest', ({ map, player, bodies }) => {
  const { crowd, grid, run } = crowdOn('swarm', map.replaceAll(' ', '\n'));
  for (const [x, y, radius, options] of bodies)
    crowd.add({ x, y }, { ...options, mover: new FreeMover(grid, { radius }) });
  expect(farthestLately(crowd.bodies, (steps) => run(steps, player))).toBe(0);
});
