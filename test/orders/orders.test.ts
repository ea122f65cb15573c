import { inspect } from 'node:util';
import { Grid } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { costsTo, nameOf } from '../oracle/index.js';
import { forSeeds, randomRows, Twins } from '../support/index.js';
import { crowdOn, distance, KINDS, open } from './crowds.js';

describe.each(KINDS)('in a %s', (kind) => {
  /** The posts that a member passes, in turn. */
  function postsPassed({ run }, member, posts, steps: number) {
    const passed: number[] = [];
    run(steps, [], () => {
      const at = posts.findIndex((post) => distance(post, member) < 0.1);
      if (at >= 0 && passed.at(-1) !== at) passed.push(at);
    });
    return passed;
  }

  test('a patrol visits its posts in turn, and passes over any that it cannot reach', () => {
    const scene = crowdOn(kind, '.......#.\n.#.....##\n.........');
    const { crowd, place, grid } = scene;
    const posts = [place(0, 0), place(8, 0), place(6, 0), place(1, 1), place(6, 2)];
    const guard = crowd.add(place(0, 2), { intent: { patrol: posts } });
    expect(postsPassed(scene, guard, posts, 30).slice(0, 6)).toEqual([0, 2, 4, 0, 2, 4]);
    grid.set({ x: 7, y: 0 }, '.');
    expect(postsPassed(scene, guard, posts, 40).join('')).toMatch(/02?1240/);
  });

  test('a patrol passes over a post that a holder has taken, and is unreachable if it can reach none', () => {
    const scene = crowdOn(kind, '.......#.\n.......#.\n.......#.');
    const { crowd, place, run } = scene;
    const posts = [place(0, 0), place(3, 1), place(6, 2)];
    crowd.add(posts[1], { intent: 'hold', ...(kind === 'swarm' && { mass: Infinity }) });
    const guard = crowd.add(place(0, 2), { intent: { patrol: posts } });
    expect(postsPassed(scene, guard, posts, 150).slice(0, 3)).toEqual([0, 2, 0]);
    guard.intent = { patrol: [place(8, 0), place(8, 2)] };
    run(20);
    expect(guard.state).toBe('unreachable');
  });

  test('a guard sees the player, chases, loses them, and goes back to the post that it was heading for', () => {
    const scene = crowdOn(kind, `${open(20, 6)}\n${'#'.repeat(19)}.\n${open(20, 1)}`);
    const { crowd, place, run, stepTime } = scene;
    const posts = [place(0, 0), place(15, 0), place(15, 5)];
    const options = { engage: true, sight: 4, needsSight: true, memory: 6 * stepTime };
    const guard = crowd.add(posts[0], { intent: { patrol: posts }, ...options });
    const hidden = place(0, 7);
    run(5, hidden);
    expect([guard.target, crowd.inspect(guard).noticed]).toEqual([posts[1], null]);
    run(6, place(5, 3));
    expect([guard.state, crowd.inspect(guard).noticed]).toEqual(['arrived', 'sees']);
    expect(distance(guard, place(5, 3))).toBeLessThan(1.5);
    run(2, hidden);
    expect(crowd.inspect(guard).noticed).toBe('remembers');
    // Writing the same intent again, as a game may in every frame, changes nothing.
    guard.intent = { patrol: posts };
    run(6, hidden);
    expect(guard.intent).toEqual({ patrol: posts });
    expect(postsPassed(scene, guard, posts, 20)).toEqual([1, 2]);
  });

  test('one that holds engages, and goes back to its place', () => {
    const { crowd, place, run } = crowdOn(kind, open(12, 3));
    const sentry = crowd.add(place(1, 1), { intent: 'hold', engage: true, sight: 5 });
    run(5, place(11, 1));
    expect(distance(sentry, place(1, 1))).toBe(0);
    run(6, place(6, 1));
    expect(sentry.state).toBe('arrived');
    run(8);
    expect(distance(sentry, place(1, 1))).toBeLessThan(0.01);
    expect([sentry.state, sentry.intent]).toEqual(['idle', 'hold']);
  });

  test('an attack-move fights what it meets, of any team that it lists, and then goes on', () => {
    const { crowd, place, run } = crowdOn(kind, open(30, 9));
    const options = { team: 'red', intent: place(28, 4), engage: ['blue', 'green'], sight: 4 };
    const army = [3, 4, 5].map((y) => crowd.add(place(0, y), options));
    const [blue, green, far, neutral] = [
      [10, 2, 'blue'],
      [20, 6, 'green'],
      [2, 0, 'grey'],
      [15, 6, undefined],
    ].map(([x, y, team]) => crowd.add(place(x, y), { team, intent: 'hold' }));
    const slain = [];
    run(60, [], () => {
      for (const { state, target } of army)
        if (state === 'arrived' && target?.id && crowd.remove(target)) slain.push(target.id);
    });
    expect(slain).toEqual([blue.id, green.id]);
    expect([crowd.remove(far), crowd.remove(neutral)]).toEqual([true, true]);
    expect(army.map(({ state }) => state)).toEqual(['arrived', 'arrived', 'arrived']);
    expect(army.every((unit) => distance(unit, place(28, 4)) < 2)).toBe(true);
  });

  test.each([4, Infinity])(
    'an attack-move passes an enemy that it has no route to, with a sight of %d',
    (sight) => {
      const { crowd, place, run } = crowdOn(kind, '............\n############\n............');
      const knight = crowd.add(place(0, 0), { intent: place(11, 0), engage: 'orcs', sight });
      crowd.add(place(5, 2), { team: 'orcs', intent: 'hold' });
      run(14);
      expect([knight.state, distance(knight, place(11, 0)) < 0.1]).toEqual(['arrived', true]);
    },
  );

  test('an attack-move stops for a target in a wall only if it can get in range', () => {
    const ends = [1, 3].map((y) => {
      const { crowd, place, run } = crowdOn(kind, '............\n############\n############\n############');
      const knight = crowd.add(place(0, 0), { intent: place(11, 0), engage: true, sight: 4, stopAt: 1 });
      run(14, place(5, y));
      return [knight.state, knight.x > 10];
    });
    expect(ends).toEqual([
      ['arrived', false],
      ['arrived', true],
    ]);
  });

  test('one that engages goes on to a target that stands still, though the way there is out of its sight', () => {
    const grid = Grid.fromText('................\n.#####~#########\n................', {
      costs: { '~': Infinity },
    });
    const { crowd, place, run } = crowdOn(kind, grid, { opaque: { '~': false } });
    const knight = crowd.add(place(3, 0), { intent: place(14, 0), engage: 'orcs', needsSight: true });
    const orc = crowd.add(place(6, 2), { team: 'orcs', intent: 'hold' });
    run(40);
    expect([knight.state, knight.target]).toEqual(['arrived', orc]);
  });

  test('a worker with default options gets to a wall from any side', () => {
    forSeeds(8, (random) => {
      const { crowd, place, run, grid } = crowdOn(kind, open(9, 9));
      grid.set({ x: 4, y: 4 }, '#');
      const start = place(random.between(0, 8), random.pick([0, 8]));
      const miner = crowd.add(start, { intent: { chase: place(4, 4) } });
      run(12);
      expect([miner.state, distance(miner, place(4, 4)) < 1.5]).toEqual(['arrived', true]);
    });
  });

  test('two of different teams pass each other on stairs, and one that holds the far end is named', () => {
    const grid = Grid.stack([0, 1].map(() => Grid.fromText(open(9, 3))));
    grid.link({ x: 4, y: 1, z: 0 }, { x: 4, y: 1, z: 1 });
    const { crowd, place, run } = crowdOn(kind, grid);
    const walkers = [0, 1].map((z) =>
      crowd.add({ ...place(0, 1), z }, { team: `${z}`, intent: { ...place(8, 1), z: 1 - z } }),
    );
    run(25);
    expect(walkers.map(({ z, state }) => `${z} ${state}`)).toEqual(['1 arrived', '0 arrived']);
    const sentry = crowd.add({ ...place(4, 1), z: 0 }, { team: 'sentries', intent: 'hold' });
    walkers[0].intent = place(0, 0);
    run(25);
    expect([walkers[0].state, crowd.inspect(walkers[0]).blockedBy]).toEqual(['waiting', sentry]);
  });

  test('three teams each go for the nearest of the other two', () => {
    const { crowd, place, run } = crowdOn(kind, open(30, 1));
    const teams = ['red', 'green', 'blue'];
    const [red, green, blue] = [0, 8, 29].map((x, at) =>
      crowd.add(place(x, 0), {
        team: teams[at],
        intent: { chase: teams.filter((_, other) => other !== at) },
      }),
    );
    run(1);
    expect([red.target === green, green.target === red, blue.target === green]).toEqual([true, true, true]);
  });

  test.each([true, false])('a worker goes to the near side of a wall, with closest: %s', (closest) => {
    const { crowd, place, run } = crowdOn(kind, '.....###..\n.....###..\n.....###..\n..........');
    const worker = crowd.add(place(0, 0), { intent: { chase: place(7, 0) }, stopAt: 3, sight: 1, closest });
    run(6);
    expect([worker.state, Math.floor(worker.x), worker.target]).toEqual(['arrived', 4, place(7, 0)]);
    worker.stopAt = 1;
    run(15);
    expect([worker.state, Math.floor(worker.x)]).toEqual(['arrived', 8]);
  });

  test('an army surrounds a building, and those behind are waiting', () => {
    const { crowd, place, run, grid } = crowdOn(kind, open(24, 11));
    grid.fill({ x: 16, y: 4, width: 3, height: 3 }, '#');
    const options = { intent: { chase: place(17, 5) }, stopAt: kind === 'chase' ? 2 : 2.5 };
    const army = Array.from({ length: 40 }, (_, at) => crowd.add(place(at % 4, at >> 2), options));
    run(80);
    const arrived = army.filter(({ state }) => state === 'arrived');
    expect(arrived.length).toBeGreaterThanOrEqual(14);
    expect(arrived.every((unit) => distance(unit, place(17, 5)) <= (kind === 'chase' ? 2.9 : 2.75))).toBe(
      true,
    );
    expect(army.filter(({ state }) => state !== 'arrived' && state !== 'waiting')).toEqual([]);
  });

  test('one that must see the place that it is sent to goes round the corner', () => {
    const { crowd, place, run, finder, cellOf } = crowdOn(kind, '.......\n######.\n.......');
    const archer = crowd.add(place(0, 0), { intent: { chase: place(1, 2) }, stopAt: 4, needsSight: true });
    run(15);
    expect(archer.state).toBe('arrived');
    expect(finder.lineOfSight(cellOf(archer), { x: 1, y: 2 })).toBe(true);
  });

  test('a place is fled', () => {
    const { crowd, place, run } = crowdOn(kind, open(20, 1));
    const hen = crowd.add(place(6, 0), { intent: { flee: place(4, 0) } });
    run(20);
    expect([Math.floor(hen.x), hen.target]).toEqual([19, place(4, 0)]);
  });

  test.each([0, Infinity])(
    'one that flees two by sight comes to rest between them, with a memory of %d',
    (memory) => {
      const { crowd, place, run } = crowdOn(kind, `${open(21, 1)}\n${'#'.repeat(21)}`);
      const hen = crowd.add(place(5, 0), { intent: 'flee', needsSight: true, memory });
      const foxes = [place(0, 0), place(20, 0)];
      run(30, foxes);
      const { x } = hen;
      run(10, foxes, () => expect([hen.x, hen.state]).toEqual([x, 'arrived']));
      expect(Math.abs(x - 10)).toBeLessThan(2);
    },
  );

  test('a wanderer strolls and pauses, and chooses no spot that is too far by route', () => {
    forSeeds(6, (random) => {
      const rows = randomRows(random, 20, 20, 'scatter').map((row, y) => (y === 10 ? '.'.repeat(20) : row));
      const { crowd, place, run, cellOf } = crowdOn(kind, rows.join('\n'));
      const within = random.between(3, 9);
      const costFrom = costsTo(new Twins({ rows, mover: { moves: 8 } }).mover, [{ x: 10, y: 10 }]);
      const sheep = crowd.add(place(10, 10), { intent: { wander: place(10, 10), within } });
      const spots = new Map();
      const states = new Set<string>();
      run(150, [], () => {
        spots.set(nameOf(cellOf(sheep.target)), cellOf(sheep.target));
        states.add(sheep.state);
      });
      expect([...states].sort()).toEqual(['arrived', 'moving']);
      expect(spots.size).toBeGreaterThan(4);
      for (const spot of spots.values()) expect(costFrom(spot)).toBeLessThanOrEqual(within + 1e-9);
    });
  });

  test('a wanderer drops over no ledge that it could not come back from, and two go different ways', () => {
    const { crowd, place, run, grid } = crowdOn(kind, open(10, 5));
    for (let y = 0; y < 5; y++) grid.blockEdge({ x: 5, y }, { x: 4, y }, { oneWay: true });
    const intent = { wander: place(3, 2), within: 6 };
    const [one, other] = ['a', 'b'].map((layer) => crowd.add(place(3, 2), { intent, layer }));
    let apart = 0;
    run(200, [], () => {
      apart = Math.max(apart, distance(one, other));
      expect(Math.max(one.x, other.x)).toBeLessThan(5);
    });
    expect(apart).toBeGreaterThan(2);
  });

  test('speed 0 stuns, and it then goes on with what it was doing', () => {
    const { crowd, place, run } = crowdOn(kind, '.3.3......');
    const posts = [place(9, 0), place(0, 0)];
    const guard = crowd.add(place(0, 0), { intent: { patrol: posts } });
    const { speed } = guard;
    run(2);
    guard.speed = 0;
    const before = [guard.x, guard.progress, guard.from];
    run(10);
    expect([guard.x, guard.progress, guard.from, guard.state]).toEqual([...before, 'idle']);
    expect(crowd.inspect(guard).reason).toMatch(/stunned/);
    guard.speed = speed;
    run(14, [], () => distance(guard, posts[0]) < 0.1);
    expect(distance(guard, posts[0])).toBeLessThan(0.1);
  });

  test('console.log shows the intent and the target, even of two that are after each other', () => {
    const { crowd, place, run } = crowdOn(kind, open(9, 1));
    const cat = crowd.add(place(0, 0));
    const dog = crowd.add(place(8, 0), { intent: { chase: cat } });
    cat.intent = { flee: dog };
    run(1);
    expect(inspect(dog, { depth: null, breakLength: Infinity })).toMatch(
      /intent: { chase: { id: 1 } }, target: { id: 1 }/,
    );
  });

  test('one that has left refuses writes, until a restore brings it back', () => {
    const { crowd, place } = crowdOn(kind, open(9, 1));
    const member = crowd.add(place(0, 0));
    const saved = crowd.save();
    crowd.remove(member);
    const writes = {
      intent: 'hold',
      speed: 2,
      team: 'red',
      engage: true,
      ...(kind === 'swarm' && { mass: 2 }),
    };
    for (const [name, value] of Object.entries(writes))
      expect(() => (member[name] = value)).toThrow(/has left its crowd/);
    expect(() => crowd.inspect(member)).toThrow(/it was removed/);
    crowd.restore(saved);
    expect(Object.assign(member, writes).speed).toBe(2);
  });

  test('a bad order names its cause, and changes nothing', () => {
    const { crowd, place } = crowdOn(kind, open(9, 1));
    const member = crowd.add(place(0, 0), { intent: { patrol: [place(1, 0)] } });
    const before = crowd.save();
    for (const [name, value, message] of [
      ['intent', { patrol: [] }, /intent.patrol must be a list of one or more places/],
      ['intent', { patrol: place(1, 0) }, /intent.patrol must be a list/],
      ['intent', { patrol: [place(1, 0), 'gate'] }, /intent.patrol\[1\] must be/],
      ['intent', { wander: place(1, 0) }, /intent.within must be a number/],
      ['intent', { wander: place(1, 0), within: -1 }, /intent.within must be/],
      ['intent', { chase: [] }, /intent.chase must be .* a list of one or more teams/],
      ['engage', [], /engage must be .* a list of one or more teams/],
      ['intent', { chase: ['red', 3] }, /intent.chase\[1\] must be a string/],
      ['intent', { chase: 'red', flee: 'blue' }, /intent must be "chase"/],
      [
        'intent',
        { velocity: 3 },
        kind === 'chase' ? /Only a body of a Swarm/ : /intent.velocity must be a point/,
      ],
      ['engage', 1, /engage must be the name of a team/],
      ['engage', member, /engage must be another/],
    ] as const)
      expect(() => (member[name] = value)).toThrow(message);
    expect(crowd.save()).toEqual(before);
  });
});
