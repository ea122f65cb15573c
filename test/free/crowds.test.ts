import { FreeMover, Swarm } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { byDepth, forSeeds, shareOf } from '../support/index.js';
import { distance, Plane, point, randomScene, SLACK } from './plane.js';
import { block, isAtRest, room, run, swarmOn, until, worstOverlap } from './scenes.js';

test('no body enters a wall or crosses a fence, whatever is done to it', () => {
  forSeeds({ count: 20, regressions: [488210984, 537662831] }, (random) => {
    const { grid, edit, radius, cellSize } = randomScene(random, { ledges: true, mud: true });
    const movers = [radius, 0.3 * cellSize].map((radius) => new FreeMover(grid, { radius, cellSize }));
    const thin = new FreeMover(grid, { radius: 1e-5 * cellSize, cellSize });
    const swarm = new Swarm(movers[0]);
    for (let round = 0; round < 3; round++, edit()) {
      const plane = new Plane(grid, cellSize);
      const start = plane.randomClearPoint(random, Math.max(radius, 0.3 * cellSize));
      if (!start) return;
      for (let count = 0; count < 8; count++) {
        const intent = random.pick(['chase', 'chase', 'flee', 'hold', plane.randomPoint(random)]);
        const options = { mover: random.pick(movers), mass: random.pick([1, 1, 9, Infinity]), intent };
        swarm.add(random.chance(0.5) ? start : plane.randomPoint(random), options);
      }
      swarm.step(0);
      const target = plane.randomPoint(random);
      for (let frame = 0; frame < 15; frame++) {
        const before = swarm.bodies.map((body) => plane.cellOf(body));
        const force = random.pick([3, 100, 1e200]) * cellSize;
        swarm.push(
          random.pick(swarm.bodies),
          point(force * (random.next() - 0.5), force * (random.next() - 0.5)),
        );
        swarm.step(random.pick([1 / 144, 1 / 60, 1 / 30, 0.5]), target);
        swarm.bodies.forEach((body, at) => {
          expect(plane.clearance(body)).toBeGreaterThan(body.radius - SLACK);
          expect(thin.finder.canReach(before[at], plane.cellOf(body))).toBe(true);
        });
      }
    }
  });
});

test('bodies of mixed sizes among obstacles come to rest, and then overlap by under a fifth', () => {
  const regressions = [
    30, 57, 83, 90, 94, 96, 150, 219, 221, 255, 291, 366, 373, 1001, 1010, 1027, 1038, 922625688,
  ];
  forSeeds({ count: 2, regressions: shareOf(regressions) }, (random) => {
    const grid = room(16, 14, () => random.chance(0.12));
    const movers = [0.2, 0.35, 0.7].map((radius) => new FreeMover(grid, { radius }));
    const [swarm, plane] = [new Swarm(movers[1]), new Plane(grid)];
    for (let tries = 0; tries < 70; tries++) {
      const options = {
        mover: random.pick(movers),
        speed: random.pick([3, 4, 7]),
        mass: random.pick([1, 1, 4]),
      };
      const body = swarm.add(plane.randomPoint(random), options);
      if (worstOverlap(swarm.bodies) > 0) swarm.remove(body);
    }
    const target = plane.randomClearPoint(random, 0.3)!;
    // One that is squeezing past may stand still for some seconds.
    let framesAtRest = 0;
    const staysAtRest = () => (framesAtRest = isAtRest(swarm) ? framesAtRest + 1 : 0) > 240;
    expect(until(swarm, target, 60, staysAtRest)).toBeLessThan(60);
    expect(worstOverlap(swarm.bodies)).toBeLessThan(0.2);
  });
});

test.each([
  {
    ledges: 0.3,
    seeds: { count: 200, regressions: [486, 1041, 4755, 29582, 302426624, 879182635, 879188821] },
  },
  {
    ledges: 1,
    seeds: {
      count: 50,
      regressions: [76040, 267123],
      knownFailures: {
        151496:
          'A big body that has yet to clear a ledge goes to the middle of its last placement, past its goal',
        325696: 'A big body that starts astride a ledge takes a wider bend than its route',
      },
    },
  },
])('a lone body walks its route, at its speed, with ledges in a share of $ledges', ({ ledges, seeds }) => {
  forSeeds(seeds, (random) => {
    const { grid, radius, cellSize } = randomScene(random, { ledges: random.chance(ledges) });
    const [mover, plane] = [new FreeMover(grid, { radius, cellSize }), new Plane(grid, cellSize)];
    const [from, to] = [0, 0].map(() => plane.randomClearPoint(random, radius));
    if (!from || !to || plane.leansOnLedge(to, radius)) return;
    const { length } = mover.findRoute(from, to);
    if (length === Infinity) return;
    const swarm = new Swarm(mover);
    const body = swarm.add(from, random.chance(0.5) ? { intent: to } : { stopAt: 0 });
    const rate = random.pick([30, 60, 144]);
    const seconds = until(swarm, to, 60, () => body.state === 'arrived', rate);
    expect(distance(body, to)).toBeLessThan(0.011 * radius + SLACK);
    expect(seconds - 1 / rate).toBeLessThanOrEqual((1.03 * length) / body.speed);
  });
});

describe.each(shareOf([60, 30, 144]))('at %d steps a second', (rate) => {
  test('a horde surrounds a still target, and stops dead', () => {
    const swarm = swarmOn(room(40, 26));
    const target = point(28, 13);
    block(swarm, 120, point(1, 8), 12);
    until(swarm, target, 25, () => false, rate);
    const places = swarm.bodies.map(({ x, y }) => point(x, y));
    expect(until(swarm, target, 10, () => !isAtRest(swarm), rate)).toBe(Infinity);
    const quarters = [0, 0, 0, 0];
    for (const { x, y } of places) quarters[Number(x > target.x) + 2 * Number(y > target.y)]++;
    expect(Math.min(...quarters)).toBeGreaterThan(12);
    expect(Math.min(...places.map((place) => distance(place, target)))).toBeGreaterThan(0.69);
    expect(worstOverlap(swarm.bodies)).toBeLessThan(0.1);
  });

  test('a horde gets through a door of one cell, with no lasting arch', () => {
    const swarm = swarmOn(room(44, 26, (x, y) => x === 20 && y !== 13));
    const { size, left } = byDepth({ size: 64, left: 12 }, { size: 200, left: 4 });
    block(swarm, size, point(left, 6), 16);
    const through = () => swarm.bodies.filter(({ x }) => x > 21).length;
    let seconds = 0;
    for (let count = 0; count < size; count = through()) {
      const wait = until(swarm, point(35, 13.5), 3, () => through() > count, rate);
      expect(wait).toBeLessThan(3);
      seconds += wait;
    }
    expect(seconds).toBeLessThan(0.3 * size);
  });

  test('two groups of 40 cross in a door of three cells', () => {
    const swarm = swarmOn(room(40, 26, (x, y) => x === 20 && Math.abs(y - 13) > 1));
    const east = block(swarm, 40, point(8, 10), 8, { intent: point(35, 13.5) });
    const west = block(swarm, 40, point(28, 10), 8, { intent: point(5, 13.5) });
    const hasCrossed = () => east.every(({ x }) => x > 21) && west.every(({ x }) => x < 20);
    expect(until(swarm, [], 30, hasCrossed, rate)).toBeLessThan(20);
    expect(
      until(swarm, [], 20, () => swarm.bodies.every(({ state }) => state === 'arrived'), rate),
    ).toBeLessThan(20);
  });
});

test('up to five chasers from one side all get in range, and stop there', () => {
  forSeeds({ count: 12, regressions: [11686, 13062, 537662837] }, (random) => {
    const swarm = swarmOn(room(20, 16), 0.15 + 0.3 * random.next());
    block(swarm, random.between(3, 5), point(1, random.between(2, 11)), 3);
    const target = point(12 + random.next(), 8 + random.next());
    until(swarm, target, 10, () => false);
    expect(swarm.bodies.filter(({ state }) => state !== 'arrived')).toEqual([]);
    expect(isAtRest(swarm)).toBe(true);
  });
});

test('no body shivers while a horde closes round', () => {
  forSeeds({ count: 2, regressions: [57, 537662745, 537662770] }, (random) => {
    const swarm = swarmOn(room(50, 30));
    const bodies = block(swarm, random.between(120, 220), point(4, 9), 13);
    const reversals = bodies.map(() => 0);
    let before = bodies.map(({ velocity }) => velocity);
    const hasStopped = () => {
      bodies.forEach(({ velocity: { x, y } }, at) => {
        if (x * before[at].x + y * before[at].y < -0.25) reversals[at]++;
      });
      before = bodies.map(({ velocity }) => velocity);
      return isAtRest(swarm);
    };
    expect(until(swarm, point(30, 14 + random.next()), 30, hasStopped)).toBeLessThan(30);
    expect(Math.max(...reversals)).toBeLessThan(20);
  });
});

test.each(
  shareOf([
    { width: 3, count: 100, radius: 0.3 },
    { width: 4, count: 200, radius: 0.35 },
    { width: 5, count: 120, radius: 0.4 },
  ]),
)('a crowd uses the width of a bend: %o', ({ width, count, radius }) => {
  const isBetween = (value, least) => value >= least && value < least + width;
  const timeThrough = (isCorridor, target, isPast) => {
    const swarm = swarmOn(
      room(90, 70, (x, y) => !(x < 20 && y < 20) && !isCorridor(x, y)),
      radius,
    );
    block(swarm, count, point(6, 3), 14);
    return until(swarm, target, 90, () => {
      for (const body of swarm.bodies) if (isPast(body)) swarm.remove(body);
      return swarm.bodies.length === 0;
    });
  };
  const straight = timeThrough(
    (_, y) => isBetween(y, 8),
    point(89, 8 + width / 2),
    ({ x }) => x > 45,
  );
  const bent = timeThrough(
    (x, y) => (isBetween(y, 8) && x < 35) || (isBetween(x, 35) && y >= 8),
    point(35 + width / 2, 69),
    ({ y }) => y > 18 + width && y > 20,
  );
  expect(straight).toBeLessThan(90);
  expect(bent).toBeLessThan(1.5 * straight);
});

test('quick bodies get past slow ones in a corridor', () => {
  const swarm = swarmOn(room(80, 3));
  const quick = block(swarm, 6, point(1, 0.6), 3, { speed: 6 });
  const slow = block(swarm, 10, point(6, 1), 2, { speed: 1.5 });
  const hasPassed = () => quick.every((body) => slow.every((other) => body.x > other.x));
  expect(until(swarm, point(79, 1.5), 10, hasPassed)).toBeLessThan(10);
});

test.each([
  { radius: 0.8, mass: 4, rows: 1 },
  { radius: 0.4, mass: 1, rows: 1 },
  { radius: 0.4, mass: 1, rows: 2 },
])(
  'a file overtakes a slower body, and neither trails it nor drives it along: %o',
  ({ radius, mass, rows }) => {
    const grid = room(80, 14);
    const swarm = swarmOn(grid, 0.4);
    const slow = swarm.add(point(9, 7), { mover: new FreeMover(grid, { radius }), mass, speed: 2.4 });
    const quick = block(swarm, 6 * rows, point(2, 7 - 0.455 * (rows - 1)), rows, { speed: 3.4 });
    run(swarm, point(79, 7), 10);
    expect(slow.x).toBeCloseTo(9 + 10 * 2.4, 0);
    expect(Math.min(...quick.map(({ x }) => x))).toBeGreaterThan(slow.x + 1.5);
  },
);

test('big bodies and small share a door', () => {
  const grid = room(40, 26, (x, y) => x === 20 && Math.abs(y - 13) > 1);
  const swarm = swarmOn(grid);
  block(swarm, 4, point(14, 8), 4, { mover: new FreeMover(grid, { radius: 1.1 }) });
  block(swarm, 80, point(4, 8), 12);
  expect(until(swarm, point(32, 13.5), 30, () => swarm.bodies.every(({ x }) => x > 21))).toBeLessThan(30);
});

test('bodies that fill a door get through it', () => {
  const swarm = swarmOn(
    room(24, 20, (x, y) => x === 10 && y !== 10),
    0.5,
  );
  for (let at = 0; at < 30; at++) swarm.add(point(1 + 1.2 * (at % 6), 7 + 1.2 * Math.floor(at / 6)));
  expect(until(swarm, point(18, 7.5), 30, () => swarm.bodies.every(({ x }) => x > 11))).toBeLessThan(30);
});

test.each([
  // With no target, chasers are only shoved. Holders walk as well, to get back.
  { intent: 'chase', reach: 2.2 },
  { intent: 'hold', reach: 2.2 + 2 },
])('a heap of bodies on one point spreads out at a walk: $intent', ({ intent, reach }) => {
  const swarm = swarmOn(room(60, 60));
  const size = byDepth(100, 1000);
  for (let count = 0; count < size; count++) swarm.add(point(30, 30), { intent });
  swarm.step(0.5);
  expect(swarm.within(point(30, 30), reach)).toHaveLength(size);
  swarm.step(1e300);
  for (let step = 0; step < 5; step++) swarm.step(5);
  expect(swarm.within(point(30, 30), 20)).toHaveLength(size);
  expect(worstOverlap(swarm.bodies)).toBeLessThan(0.2);
});

test('when the front of a huddle dies, the rest close in', () => {
  const swarm = swarmOn(room(20, 20));
  const target = point(10, 10);
  block(swarm, 60, point(1, 6), 10);
  until(swarm, target, 30, () => isAtRest(swarm));
  for (const body of swarm.within(target, 1.6)) swarm.remove(body);
  run(swarm, target, 2);
  expect(swarm.within(target, 0.8).length).toBeGreaterThan(3);
});

test('a body goes round those that cannot be shoved, and through another layer', () => {
  const swarm = swarmOn(room(20, 12));
  const posts = [4, 4.7, 5.4, 6.1, 6.8].map((y) =>
    swarm.add(point(10, y), { intent: 'hold', mass: Infinity }),
  );
  const [walker, bat] = ['ground', 'air'].map((layer) => swarm.add(point(2, 5.4), { layer }));
  expect(until(swarm, point(18, 5.4), 9, () => bat.state === 'arrived')).toBeLessThan(3.9);
  expect(until(swarm, point(18, 5.4), 9, () => walker.state === 'arrived')).toBeLessThan(5);
  expect(posts.map(({ x, y }) => [x, y])).toEqual([4, 4.7, 5.4, 6.1, 6.8].map((y) => [10, y]));
});

describe('bodies with no route do not cork a door for those that have one', () => {
  const target = point(7.5, 10.5);
  const isThrough = ({ y }) => y > 6;

  test.each([
    [0.55, 1],
    [0.7, 8],
    [0.95, 1],
  ])('an ogre of radius %d and mass %d backs out, and then returns', (radius, mass) => {
    const grid = room(15, 12, (x, y) => y === 5 && x !== 7);
    const swarm = swarmOn(grid, 0.25);
    const ogre = swarm.add(point(7.5, 3.75), { mover: new FreeMover(grid, { radius }), mass });
    const horde = block(swarm, 30, point(2, 0.5), 2);
    expect(until(swarm, target, 20, () => horde.every(isThrough))).toBeLessThan(Infinity);
    run(swarm, target, 3);
    expect(ogre.state).toBe('unreachable');
    expect(distance(ogre, point(7.5, 5))).toBeLessThan(radius + 0.1);
  });

  test('unless they cannot be moved, and then the rest say that they are waiting', () => {
    const grid = room(15, 12, (x, y) => y === 5 && x !== 7);
    const swarm = swarmOn(grid, 0.25);
    swarm.add(point(7.5, 4.5), { mover: new FreeMover(grid, { radius: 0.7 }), mass: Infinity });
    const horde = block(swarm, 30, point(2, 0.5), 2);
    run(swarm, target, 20);
    expect(horde.filter(({ state }) => state === 'waiting')).toHaveLength(30);
    expect(isAtRest(swarm)).toBe(true);
  });

  test('a huddle at a locked door lets through those with the key', () => {
    const grid = room(15, 12, (_, y) => y === 5);
    grid.set({ x: 7, y: 5 }, '9');
    const swarm = new Swarm(new FreeMover(grid, { radius: 0.3, costs: { 9: Infinity } }));
    block(swarm, 10, point(5, 2), 2);
    run(swarm, target, 5);
    const keepers = block(swarm, 5, point(5, 0.5), 1, {
      mover: new FreeMover(grid, { radius: 0.3, costs: { 9: 1 } }),
    });
    expect(until(swarm, target, 30, () => keepers.every(isThrough))).toBeLessThan(Infinity);
  });
});
