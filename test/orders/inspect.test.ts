import { Chase, Grid, Pathfinder } from 'gridchase';
import { drawCrowd } from 'gridchase/debug';
import { describe, expect, test } from 'vitest';
import { Melee } from '../chase/melee.js';
import { newGame, play, randomGrid } from '../free/game.js';
import { forSeeds } from '../support/index.js';
import { crowdOn, distance, KINDS, open } from './crowds.js';

/** A canvas that lists what is drawn on it. */
function recorder() {
  const calls: unknown[][] = [];
  const context = new Proxy({} as CanvasRenderingContext2D, {
    get:
      (style, name) =>
      (...values) =>
        calls.push([name, ...values, name === 'stroke' ? style.strokeStyle : style.fillStyle]),
  });
  return {
    context,
    calls,
    of: (name: string) => calls.filter(([called]) => called === name).map((call) => call.slice(1)),
  };
}

describe.each(KINDS)('in a %s', (kind) => {
  test('the route is the way that a member then takes', () => {
    const { crowd, place, run } = crowdOn(kind, `${'.'.repeat(60)}\n${'#'.repeat(58)}..\n${'.'.repeat(60)}`);
    const members = Array.from({ length: 2 }, (_, at) => crowd.add(place(0, 0), { layer: `${at}` }));
    const [member] = members;
    expect(crowd.inspect(member).route).toBe(null);
    run(1, place(0, 2));
    const { route } = crowd.inspect(member);
    expect([route[0], route.at(-1)]).toEqual([{ x: member.x, y: member.y }, place(0, 2)]);
    const ahead = route.slice(1, -1);
    run(130, place(0, 2), () => {
      if (ahead.length > 0 && distance(member, ahead[0]) < 0.1) ahead.shift();
    });
    expect([ahead, member.state, crowd.inspect(member).route]).toEqual([[], 'arrived', null]);
  });

  test('blockedBy is the one in the way', () => {
    const { crowd, place, run } = crowdOn(kind, open(9, 1));
    const guard = crowd.add(place(4, 0), { intent: 'hold', team: 'blue' });
    const [first, second] = [1, 0].map((x) => crowd.add(place(x, 0), { team: 'red' }));
    if (kind === 'swarm')
      for (const wall of [-0.3, 0.3])
        crowd.add({ x: 4.7, y: 0.5 + wall }, { intent: 'hold', team: 'blue', mass: Infinity });
    run(60, place(8, 0));
    const [front] = [first, second].sort((a, b) => b.x - a.x);
    const { blockedBy, reason } = crowd.inspect(front);
    expect([front.state, blockedBy.team]).toEqual(['waiting', 'blue']);
    expect(reason).toContain(`${blockedBy.id} is in its way`);
    expect(crowd.inspect(guard).blockedBy).toBe(null);
  });

  test('the reason names what keeps a member from moving', () => {
    const reasonOf = (options, target?: [number, number], steps = 12) => {
      const { crowd, place, run } = crowdOn(kind, '......#..\n...#..#..');
      for (const [x, team] of [
        [7, 'red'],
        [8, 'blue'],
      ])
        crowd.add(place(x, 1), { team, intent: 'hold' });
      const member = crowd.add(place(0, 1), typeof options === 'function' ? options(place) : options);
      run(steps, target && place(...target));
      return crowd.inspect(member).reason;
    };
    expect(reasonOf({ intent: { chase: 'blu' } })).toBe(
      'No member has the team "blu". The teams are "red" and "blue".',
    );
    expect(reasonOf({ intent: 'hold', engage: ['a', 'b'] })).toMatch(
      /^It is holding its place. No member has the team "a" or "b"/,
    );
    expect(reasonOf({})).toBe('The last step was given no target.');
    expect(reasonOf({}, [5, 1], 0)).toMatch(/has not had a step/);
    expect(reasonOf({ sight: 2 }, [5, 1])).toBe('It has noticed no target within its sight of 2.');
    expect(reasonOf({ needsSight: true }, [5, 1])).toMatch(/with a clear line/);
    expect(reasonOf({}, [8, 0])).toMatch(/^It has no route to \(8/);
    expect(reasonOf((place) => ({ intent: place(3, 1) }))).toMatch(/^No such \w+ can stand at \(3/);
    expect(reasonOf({}, [5, 1])).toMatch(/within its stopAt of \(5/);
    expect(reasonOf({}, [5, 1], 1)).toMatch(/chasing \(5/);
  });

  test('one that has left is not named by an id that a rollback has taken back', () => {
    const { crowd, place, run } = crowdOn(kind, open(9, 1));
    const member = crowd.add(place(0, 0));
    const saved = crowd.save();
    const prey = crowd.add(place(8, 0));
    crowd.restore(saved);
    member.intent = { chase: prey };
    crowd.restore(crowd.save());
    run(1);
    expect(crowd.inspect(member).reason).toBe('It is after one that has left.');
  });

  test('drawCrowd draws walls, fences, links, members by state, and their routes', () => {
    const { crowd, place, run, grid } = crowdOn(kind, '..#.....\n........');
    grid.blockEdge({ x: 6, y: 0 }, { x: 7, y: 0 });
    grid.link({ x: 0, y: 0 }, { x: 1, y: 0 });
    const runner = crowd.add(place(0, 1));
    crowd.add(place(4, 0), { intent: 'hold' });
    run(1, place(7, 1));
    const before = crowd.save();
    const { context, calls, of } = recorder();
    drawCrowd(context, crowd, { cellSize: 10 });
    expect(of('fillRect').map((call) => call.slice(0, 4))).toEqual([[20, 0, 10, 10]]);
    const [moving, idle] = of('arc');
    expect([moving[0], moving[1], idle[0], idle[1]].map(Math.round)).toEqual([15, 15, 45, 5]);
    expect(moving.at(-1)).not.toBe(idle.at(-1));
    const ends = of('lineTo').map((call) => call.slice(0, 2).join());
    expect(ends).toEqual(expect.arrayContaining(['70,0', '15,5', '75,15']));
    expect([calls[0][0], calls.at(-1)![0]]).toEqual(['save', 'restore']);
    expect(crowd.save()).toEqual(before);

    const few = recorder();
    drawCrowd(few.context, crowd, { members: [runner], map: false });
    expect([few.of('arc').length, few.of('fillRect').length]).toEqual([1, 0]);
    expect(() => drawCrowd({} as never, crowd)).toThrow(/getContext/);
    expect(() => drawCrowd(context, grid as never)).toThrow(/a Chase or a Swarm/);
  });
});

test('one floor is drawn at a time, with its stairs and its part of each route', () => {
  const grid = Grid.stack([Grid.fromText('..#'), Grid.fromText('...')]);
  grid.link({ x: 1, y: 0 }, { x: 1, y: 0, z: 1 });
  const chase = new Chase(new Pathfinder(grid));
  chase.add({ x: 0, y: 0 }, { intent: { x: 2, y: 0, z: 1 }, speed: 0.5 });
  chase.step();
  const drawn = [0, 1].map((z) => {
    const { context, of } = recorder();
    drawCrowd(context, chase, { cellSize: 10, z });
    return [of('fillRect').length, of('arc').length, of('lineTo').map(([x]) => x)];
  });
  expect(drawn).toEqual([
    [1, 1, [18]],
    [0, 0, [18, 25]],
  ]);
});

test('hexes are drawn a cell from each neighbour', () => {
  for (const layout of ['hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'] as const) {
    const finder = new Pathfinder(Grid.fromText(open(3, 3), { layout, origin: { x: -1, y: -1 } }));
    const chase = new Chase(finder);
    for (const cell of [{ x: 0, y: 0 }, ...finder.neighbors({ x: 0, y: 0 })]) chase.add(cell);
    const { context, of } = recorder();
    drawCrowd(context, chase, { cellSize: 1 });
    const [middle, ...round] = of('arc').map(([x, y]) => ({ x, y }));
    expect(round.map((other) => distance(middle, other).toFixed(3))).toEqual(Array(6).fill('1.000'));
  }
});

function expectSound(crowd, members, isStep: (from, to) => boolean) {
  for (const member of members) {
    const { route, blockedBy, reason } = crowd.inspect(member);
    expect(reason).toMatch(/^[A-Z].*\.$/);
    expect(reason).not.toMatch(/undefined|NaN|object/);
    if (blockedBy !== null) expect([member.state, members.includes(blockedBy)]).toEqual(['waiting', true]);
    if (route === null) continue;
    expect(route[0]).toEqual({ x: member.x, y: member.y });
    expect(route.slice(1).every((to, at) => isStep(route[at], to))).toBe(true);
  }
}

test('any member of any crowd can be inspected', () => {
  forSeeds(25, (random) => {
    const melee = new Melee(random);
    const { chase, world } = melee.referee;
    for (let step = 0; step < 20; step++) {
      melee.meddle(random);
      expectSound(chase, chase.monsters, (_, to) => world.cellAt(to.x, to.y) !== undefined);
      chase.step(melee.targets);
    }
  });
  forSeeds(3, (random) => {
    const game = newGame(randomGrid(random), 32);
    play(game, random, 30, () =>
      expectSound(game.swarm, game.swarm.bodies, (_, to) => Number.isFinite(to.x + to.y)),
    );
  });
});
