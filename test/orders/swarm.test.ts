import { FreeMover, Grid, Swarm } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { distance, Plane, point } from '../free/plane.js';
import { block, isAtRest, room, run, swarmOn, until, worstOverlap } from '../free/scenes.js';
import { forSeeds, type Random, randomRows } from '../support/index.js';

describe("a player's body", () => {
  test('answers in the same frame, and slides along walls', () => {
    const swarm = swarmOn(room(10, 10, (x) => x === 5));
    const player = swarm.add(point(4, 1), { intent: { velocity: point(0, 0) } });
    swarm.step(1 / 60);
    expect([player.x, player.state]).toEqual([4, 'idle']);
    player.intent = { velocity: point(6, 6) };
    swarm.step(1 / 60);
    expect([player.x, player.y, player.velocity.x].map((value) => value.toFixed(3))).toEqual([
      '4.100',
      '1.100',
      '6.000',
    ]);
    run(swarm, [], 1);
    expect([player.x.toFixed(3), player.y.toFixed(3), player.state]).toEqual(['4.650', '7.100', 'moving']);
  });

  test.each([
    ['horde', true],
    [undefined, false],
  ])('among others of the team %s, it is hemmed in: %s', (team, isHemmedIn) => {
    const swarm = swarmOn(room(30, 20));
    const player = swarm.add(point(10, 10), { team: 'hero', intent: { velocity: point(0, 0) } });
    for (const corner of [point(3, 8), point(14, 8)])
      block(swarm, 15, corner, 5, { team, intent: { chase: player } });
    run(swarm, [], 8);
    const start = { ...player };
    player.intent = { velocity: point(4, 0) };
    let deepest = 0;
    until(swarm, [], 6, () => {
      for (const other of swarm.bodies.slice(1)) deepest = Math.max(deepest, worstOverlap([player, other]));
      return false;
    });
    expect(distance(player, start) < 1).toBe(isHemmedIn);
    expect(deepest).toBeLessThan(0.2);
    if (isHemmedIn)
      expect([player.state, swarm.inspect(player).blockedBy?.team]).toEqual(['waiting', 'horde']);
  });
});

test('one that will not walk back is passed in a corridor, and not carried down it', () => {
  forSeeds(9, (random) => {
    const swarm = swarmOn(room(20, 1), 0.26 + 0.2 * random.next());
    const stander = swarm.add(
      point(5, 0.5),
      random.pick([{ speed: 0 }, { intent: { velocity: point(0, 0) } }, {}]),
    );
    const walker = swarm.add(point(2, 0.5), { intent: point(19, 0.5), speed: random.pick([2, 4, 8]) });
    run(swarm, [], 16);
    expect([walker.state, Math.abs(stander.x - 5) < 1]).toEqual(['arrived', true]);
  });
});

test('a player squeezes past a holder of its own team in a corridor', () => {
  const swarm = swarmOn(room(30, 1), 0.4);
  const player = swarm.add(point(2, 0.5), { team: 'heroes', intent: { velocity: point(4, 0) } });
  swarm.add(point(5, 0.5), { team: 'heroes', intent: 'hold' });
  expect(until(swarm, [], 10, () => player.x > 20)).toBeLessThan(8);
});

test('in a battle, the target of one that has arrived is in range', () => {
  forSeeds(2, (random) => {
    const swarm = swarmOn(room(30, 20), 0.3);
    for (const [team, chase, left] of [
      ['red', 'blue', 5],
      ['blue', 'red', 18],
    ] as const) {
      const place = () => point(left + 7 * random.next(), 4 + 12 * random.next());
      random.list(25, 25, () =>
        swarm.add(place(), { team, intent: { chase }, stopAt: random.pick([0.8, 4]) }),
      );
    }
    const gaps: number[] = [];
    until(swarm, [], 3, () => {
      for (const body of swarm.bodies)
        if (body.state === 'arrived') gaps.push(distance(body, body.target!) - body.stopAt);
      return false;
    });
    expect(gaps.length).toBeGreaterThan(500);
    expect(Math.max(...gaps)).toBeLessThan(0.3);
  });
});

test('a body that is knocked back alone is not waiting', () => {
  const swarm = swarmOn(room(20, 10));
  const body = swarm.add(point(10, 5), { intent: point(2, 5) });
  swarm.push(body, point(12, 0));
  expect(until(swarm, [], 2, () => body.state === 'waiting')).toBe(Infinity);
});

test('a body that is stunned just before a save has the same future once it is restored', () => {
  const grid = room(12, 1);
  const [live, restored] = [swarmOn(grid), swarmOn(grid)];
  const body = live.add(point(0.5, 0.5));
  run(live, point(11, 0.5), 0.5);
  body.speed = 0;
  restored.restore(live.save());
  for (const swarm of [live, restored]) run(swarm, point(11, 0.5), 1);
  expect(restored.save()).toEqual(live.save());
});

test('a wanderer strolls within less than a cell', () => {
  const swarm = new Swarm(new FreeMover(room(8, 8), { radius: 8, cellSize: 32 }));
  const home = point(96, 64);
  const hen = swarm.add(home, { intent: { wander: home, within: 20 } });
  const distances = new Set<number>();
  until(swarm, [], 20, () => !distances.add(distance(home, hen.target!)));
  expect(distances.size).toBeGreaterThan(4);
  expect(Math.max(...distances)).toBeLessThanOrEqual(20);
});

test('nearest agrees with a look at every body', () => {
  forSeeds(20, (random) => {
    const swarm = swarmOn(room(random.pick([5, 200]), 30));
    const anywhere = () => point(random.between(-10, 200) / 2, random.between(0, 60) / 2);
    random.list(0, 60, () => swarm.add(anywhere(), { team: random.pick(['red', 'blue', undefined]) }));
    for (let round = 0; round < 20; round++) {
      if (random.chance(0.3)) swarm.step(0.05, anywhere());
      if (random.chance(0.3) && swarm.bodies.length > 0) swarm.remove(random.pick(swarm.bodies));
      const from = anywhere();
      const team = random.pick([undefined, 'red', 'none', ['red', 'blue']]);
      const within = random.pick([undefined, 0, 3, 40]);
      const gapTo = ({ x, y }) => Math.sqrt((x - from.x) ** 2 + (y - from.y) ** 2);
      const [expected = null] = swarm.bodies
        .filter(
          (body) => gapTo(body) <= (within ?? Infinity) && (!team || [team].flat().includes(body.team!)),
        )
        .sort((a, b) => gapTo(a) - gapTo(b));
      expect(swarm.nearest(from, { team, within })?.id).toBe(expected?.id);
    }
  });
});

describe('a group', () => {
  /** Sixty of three sizes and many speeds. The slowest goes 3 cells a second. */
  function army(random: Random, grid: Grid, gap = 1.4) {
    const movers = [0.25, 0.35, 0.5].map((radius) => new FreeMover(grid, { radius }));
    const swarm = new Swarm(movers[0]);
    const units = Array.from({ length: 60 }, (_, at) =>
      swarm.add(point(2 + gap * (at % 6), 20 + gap * (Math.floor(at / 6) - 4.5)), {
        mover: random.pick(movers),
        speed: at === 7 ? 3 : random.between(3, 7),
      }),
    );
    return { swarm, units };
  }
  const middleOf = (points) =>
    point(
      points.reduce((sum, { x }) => sum + x, 0) / points.length,
      points.reduce((sum, { y }) => sum + y, 0) / points.length,
    );
  const shapeOf = (points) => {
    const middle = middleOf(points);
    return points.map(({ x, y }) => point(x - middle.x, y - middle.y));
  };
  function countSqueezed(units) {
    const circles = units.map(({ x, y, radius }) => ({ x, y, radius }));
    const isNear = (a, b) => a !== b && Math.abs(a.x - b.x) < 1;
    return circles.filter((a) => circles.some((b) => isNear(a, b) && worstOverlap([a, b]) > 1 / 3)).length;
  }
  const isFormedUp = (units) =>
    units.every((unit) => unit.state === 'arrived' && distance(unit, unit.intent) < unit.radius);

  test('keeps its shape on open ground, at the pace of the slowest', () => {
    forSeeds(2, (random) => {
      const { swarm, units } = army(random, room(80, 40));
      const shape = shapeOf(units);
      const goal = point(70, random.between(12, 28));
      const alone = distance(middleOf(units), goal) / 3;
      swarm.order(units, goal);
      let drift = 0;
      const seconds = until(swarm, [], 40, () => {
        drift = Math.max(
          drift,
          ...shapeOf(units).map((offset, at) => distance(offset, shape[at]) / (2 * units[at].radius)),
        );
        return isFormedUp(units);
      });
      expect(drift).toBeLessThan(1);
      expect(Math.abs(seconds - alone)).toBeLessThan(0.5);
    });
  });

  test('files through a gate, and is on its places soon after', () => {
    forSeeds({ count: 3, regressions: [216217776] }, (random) => {
      const { swarm, units } = army(
        random,
        room(70, 40, (x, y) => x === 30 && Math.abs(y - 20) > 1),
      );
      swarm.order(units, point(55, 20));
      const slowest = units[7];
      const alone = slowest.mover.findRoute(slowest, slowest.intent as never).length / 3;
      let frame = 0;
      let squeezed = 0;
      const crossings = new Map();
      const seconds = until(swarm, [], 60, () => {
        if (++frame % 20 === 0) squeezed += countSqueezed(units);
        for (const unit of units) if (unit.x > 30.5 && !crossings.has(unit)) crossings.set(unit, frame / 60);
        return isFormedUp(units);
      });
      const gate = Math.max(...crossings.values()) - Math.min(...crossings.values());
      expect(seconds).toBeLessThan(alone + gate + 2);
      // The share that every other crowd is held to.
      expect(squeezed / ((frame / 20) * units.length)).toBeLessThan(0.015);
    });
  });

  test('closes up, keeping who is left and who is right', () => {
    const swarm = swarmOn(room(60, 60));
    const units = [0, 1, 2].flatMap((y) => [0, 1, 2].map((x) => swarm.add(point(5 + 20 * x, 5 + 20 * y))));
    swarm.order(units, point(30, 30));
    const places = units.map(({ intent }) => intent as never);
    const signs = places.map(({ x, y }) => [Math.sign(x - 30), Math.sign(y - 30)]);
    expect(signs).toEqual([-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => [x, y])));
    expect(distance(places[0], places[8])).toBeLessThan(5);
  });

  test('gets places that are clear, apart and not behind a wall, on any map, and takes them', () => {
    forSeeds({ count: 5, regressions: [40, 111, 233, 537662801] }, (random) => {
      const grid = Grid.fromText(randomRows(random, 24, 24, 'scatter').join('\n'));
      grid.fill({ x: 0, y: 12, width: 24, height: 2 }, '.');
      grid.fill({ x: 6, y: 11, width: 18, height: 1 }, '#');
      const swarm = swarmOn(grid, 0.3);
      const units = random.list(5, 25, () => swarm.add(point(2, 13)));
      swarm.order(units, point(18, 12.5));
      const places = units.map(({ intent, radius }) => ({ ...(intent as object), radius }));
      expect(worstOverlap(places as never)).toBe(0);
      for (const place of places) {
        expect(new Plane(grid).clearance(place)).toBeGreaterThan(0.3 - 1e-9);
        expect(units[0].mover.findRoute(point(18, 12.5), place).length).toBeLessThan(12);
      }
      expect(until(swarm, [], 60, () => isFormedUp(units) && isAtRest(swarm))).toBeLessThan(60);
    });
  });

  test('takes no place that another is standing on', () => {
    const swarm = swarmOn(room(20, 9));
    const [first, second] = [2, 5].map((x) => block(swarm, 6, point(x, 3), 3, { intent: 'hold' }));
    for (const squad of [first, second]) {
      swarm.order(squad, point(15, 4.5));
      run(swarm, [], 10);
    }
    expect(isFormedUp(swarm.bodies)).toBe(true);
    expect(
      worstOverlap(swarm.bodies.map(({ intent, radius }) => ({ ...(intent as object), radius })) as never),
    ).toBe(0);
  });

  test.each([{ speed: 0, mass: Infinity }, { team: 'blue' }])('takes no place from an idle %j', (options) => {
    const swarm = swarmOn(room(20, 9));
    swarm.add(point(15, 4), options);
    const squad = [3, 4, 5].map((y) => swarm.add(point(2, y), { team: 'red' }));
    swarm.order(squad, point(15, 4));
    run(swarm, [], 10);
    expect(squad.map(({ state }) => state)).toEqual(['arrived', 'arrived', 'arrived']);
  });

  test('does not keep to the pace of one that is walled in', () => {
    const swarm = swarmOn(room(60, 12, (x, y) => Math.max(Math.abs(x - 2), Math.abs(y - 2)) === 1));
    const units = [1, 4, 4].map((speed, row) => swarm.add(point(2.5, 2.5 + 3 * row), { speed }));
    swarm.order(units, point(55, 6));
    run(swarm, [], 5);
    expect(units[1].x).toBeGreaterThan(20);
  });

  test('loses a body whose intent is written, and then goes at the pace of the rest', () => {
    const swarm = swarmOn(room(60, 9));
    const [slow, quick, stunned] = [1, 5, 0].map((speed, at) => swarm.add(point(2, 2 + 2 * at), { speed }));
    swarm.order([slow, quick, stunned], point(55, 4));
    run(swarm, [], 1);
    expect(distance(quick.velocity, point(0, 0))).toBeCloseTo(1);
    Object.assign(slow, { intent: slow.intent });
    run(swarm, [], 1);
    expect(distance(quick.velocity, point(0, 0))).toBeCloseTo(5);
  });

  test('with no room for all, the rest gather; a bad order changes nothing', () => {
    const swarm = swarmOn(room(12, 3, (x) => x === 9));
    const units = block(swarm, 21, point(1, 0.5), 3);
    const before = swarm.save();
    const stranger = swarmOn(room(3, 3)).add(point(1, 1));
    expect(() => swarm.order([...units, stranger], point(1, 1))).toThrow(/not in this swarm/);
    expect(() => swarm.order(units[0] as never, point(1, 1))).toThrow(/a list of bodies/);
    swarm.order([], point(1, 1));
    expect(swarm.save()).toEqual(before);
    swarm.order(units, point(11, 1.5));
    expect(units.every(({ intent }) => (intent as { x: number }).x > 10)).toBe(true);
  });
});

test('a FreeMover keeps off walls with wallPenalty, and says why it takes no stepPenalty', () => {
  const grid = room(15, 9, (x, y) => x === 7 && y < 5);
  const gapOf = (options) => {
    const swarm = new Swarm(new FreeMover(grid, { radius: 0.3, ...options }));
    const body = swarm.add(point(2, 2), { intent: point(13, 2) });
    until(swarm, [], 10, () => body.x > 7.5);
    return body.y - 5;
  };
  expect(gapOf({})).toBeLessThan(0.4);
  expect(gapOf({ wallPenalty: 5 })).toBeGreaterThan(0.9);
  expect(() => gapOf({ stepPenalty: () => 0 })).toThrow(/straight lines and not steps/);
});
