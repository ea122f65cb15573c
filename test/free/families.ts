// Seeded scenes that a player would judge at a glance. The unit is a cell.
import type { Grid } from 'gridchase';
import type { Random } from '../support/random.js';
import { point } from './plane.js';
import type { Entrant, Scene } from './referee.js';
import { room } from './scenes.js';

const from = (random: Random, least, most) => least + random.next() * (most - least);

/** Bodies in rows, from the top-left corner of their block. */
export function block(count, x, y, columns, options): Entrant[] {
  const pitch = 2.2 * options.radius;
  return Array.from({ length: count }, (_, at) => ({
    ...options,
    ...point(x + pitch * (0.5 + (at % columns)), y + pitch * (0.5 + Math.floor(at / columns))),
  }));
}

/** Two rooms joined by a pass. */
export const pass = (width, length) =>
  room(44, 20, (x, y) => x >= 17 && x < 17 + length && (y < 9 || y >= 9 + width));

/** Four by three rooms, each with a door to every neighbour. */
function rooms(random: Random) {
  const grid = room(23, 17, (x, y) => x % 6 === 5 || y % 6 === 5);
  for (let x = 0; x < 24; x += 6) {
    for (let y = 0; y < 18; y += 6) {
      if (x < 18) grid.set(point(x + 5, y + random.between(0, 4)), '.');
      if (y < 12) grid.set(point(x + random.between(0, 4), y + 5), '.');
    }
  }
  return grid;
}

/** Gives the middle of another open cell at each call. */
function spotsOn(grid: Grid, random: Random) {
  const cells = Array.from({ length: grid.width * grid.height }, (_, at) =>
    point(at % grid.width, Math.floor(at / grid.width)),
  );
  const open = cells.filter((cell) => grid.costAt(cell) < Infinity);
  return () => {
    const [{ x, y }] = open.splice(random.between(0, open.length - 1), 1);
    return point(x + 0.5, y + 0.5);
  };
}

export const FAMILIES: Record<string, (random: Random, radius: number) => Scene> = {
  'parked in a pass'(random, radius) {
    const width = random.between(1, 3);
    const parked = block(random.between(1, 6 * width), 3, 6, 4, { radius, intent: point(21, 9 + width / 2) });
    const walkers = block(random.between(1, 12), 3, 6, 4, { radius, intent: point(38, 10) });
    return { grid: pass(width, 9), waves: [{ bodies: parked }, { after: 9, bodies: walkers }], seconds: 55 };
  },
  'opposing groups'(random, radius) {
    const width = random.between(1, 4);
    const east = block(random.between(1, 10 * width), 3, 5, 5, { radius, intent: point(38, 10) });
    const west = block(random.between(1, 10 * width), 35, 5, 5, { radius, intent: point(5, 10) });
    return { grid: pass(width, random.between(1, 10)), waves: [{ bodies: [...east, ...west] }], seconds: 45 };
  },
  'too big for the door'(random, radius) {
    const intent = point(34, 9.5);
    const big = block(random.between(1, 8), 8, 4, 2, {
      radius: from(random, 0.55, 0.9),
      mass: random.between(1, 8),
      intent,
    });
    const small = block(random.between(1, 12), 1, 7, 3, { radius, intent });
    return { grid: pass(1, 1), waves: [{ bodies: big }, { after: 6, bodies: small }], seconds: 50 };
  },
  'a cup of immovable bodies or of another team'(random, radius) {
    const prop = {
      radius: from(random, 0.3, 0.45),
      intent: 'hold',
      ...random.pick([{ mass: Infinity }, { team: 'blue' }]),
    };
    const [half, depth, pitch] = [random.between(2, 5), random.between(1, 4), 2.1 * prop.radius];
    const cup = [point(22.5, 9.5)];
    for (let at = -half; at <= half; at++) cup.push(point(12, 9.5 + at * pitch));
    for (let at = 1; at <= depth; at++)
      for (const side of [-1, 1]) cup.push(point(12 - at * pitch, 9.5 + side * half * pitch));
    const door = 9 + random.between(2, 6);
    const walkers = block(random.between(1, 10), 1, 8, 3, {
      radius,
      team: 'red',
      intent: random.pick(['chase', point(36, 9.5)]),
    });
    const bodies = [...cup.map((place) => ({ ...prop, ...place }) as Entrant), ...walkers];
    const grid = room(44, 20, (x, y) => x === 22 && y !== 9 && y !== door);
    return { grid, waves: [{ bodies }], target: () => point(36, 9.5), seconds: 30 };
  },
  'a slanted row of posts'(random, radius) {
    const posts = Array.from({ length: 12 }, (_, at) => ({
      ...point(8.5 + at, 0.5 + at),
      radius: 0.48,
      intent: 'hold' as const,
      mass: Infinity,
    }));
    const walkers = block(random.between(1, 10), 1, 2, 3, { radius, intent: point(26, from(random, 1, 6)) });
    return { grid: room(30, 16), waves: [{ bodies: [...posts, ...walkers] }], seconds: 30 };
  },
  'heavy at a corner'(random, radius) {
    const heavy = {
      ...point(from(random, 5, 10), from(random, 2.9, 3.54)),
      radius: 0.45,
      mass: random.between(2, 10),
      intent: 'hold' as const,
    };
    const walker = { ...point(5.5, 10.5), radius, intent: point(12.5, 6.5) };
    return {
      grid: room(16, 12, (x, y) => x >= 6 && x < 10 && y >= 4),
      waves: [{ bodies: [heavy, walker] }],
      seconds: 8,
    };
  },
  'holders in a stream'(random, radius) {
    const holders = Array.from({ length: random.between(1, 4) }, (_, at) => ({
      ...point(18 + 3 * at, from(random, 9, 11)),
      radius,
      intent: 'hold' as const,
    }));
    const stream = block(random.between(20, 64), 2, 7, 8, { radius, intent: point(39, 10) });
    return { grid: room(48, 20), waves: [{ bodies: [...holders, ...stream] }], seconds: 30 };
  },
  'each to its own place'(random, radius) {
    const bodies = block(random.between(8, 48), 3, 5, 6, { radius: 0.5 }).flatMap(({ x, y }) => [
      { x, y, radius, intent: point(x + 24, y) },
      { x: x + 24, y, radius, intent: point(x, y) },
    ]);
    return { grid: room(38, 20), waves: [{ bodies }], seconds: 35 };
  },
  'places that overlap'(random, radius) {
    const near = () => point(from(random, 9, 13), from(random, 6, 9));
    const intents = [...random.list(2, 8, near), 'chase' as const];
    const bodies = block(random.between(5, 40), 1, 2, 4, { radius }).map((body) => ({
      ...body,
      intent: random.pick(intents),
    }));
    const holder = { ...near(), radius, intent: 'hold' as const };
    const player = near();
    return {
      grid: room(20, 15),
      waves: [{ bodies: [holder, ...bodies] }],
      target: () => player,
      seconds: 60,
      isContested: true,
    };
  },
  'archers move up'(random, radius) {
    const width = random.between(1, 4);
    const player = point(random.between(21, 23), 9 + width / 2);
    const bodies = block(6 * width, 2, 6, 5, { radius, stopAt: 6 });
    const demand = (all) =>
      all.filter(({ state }) => state === 'arrived').length < 0.9 * all.length && 'out of range';
    return { grid: pass(width, 1), waves: [{ bodies }], target: () => player, seconds: 25, demand };
  },
  'a second door'(random, radius) {
    const door = 9 + random.between(3, 5);
    const seen = new Set();
    return {
      grid: room(44, 20, (x, y) => x === 20 && y !== 9 && y !== door),
      waves: [{ bodies: block(120, 3, 4, 12, { radius }) }],
      target: () => point(35, 9.5),
      onFrame: (_, all) =>
        all.forEach((body) => Math.floor(body.x) === 20 && body.y > door && seen.add(body)),
      seconds: 50,
      demand: () => seen.size < 24 && 'door unused',
    };
  },
  'round a still player'(random, radius) {
    const bodies = block(random.between(40, 150), 1, 6, 10, { radius });
    const demand = (all) => all.filter(({ x }) => x > 26).length < all.length / 4 && 'not surrounded';
    return { grid: room(40, 30), waves: [{ bodies }], target: () => point(26, 15), seconds: 30, demand };
  },
  'a few in an empty room'(random, radius) {
    const player = point(from(random, 6, 10), from(random, 4, 8));
    const intent = random.pick(['chase', player]);
    const bodies = Array.from({ length: random.between(2, 9) }, (_, at) => ({
      ...point(1.7 * at + 1, from(random, 1, 11)),
      radius,
      intent,
    }));
    return { grid: room(16, 12), waves: [{ bodies }], target: () => player, seconds: 15 };
  },
  'errands between rooms, with links and doors that move'(random, radius) {
    const grid = rooms(random);
    const spot = spotsOn(grid, random);
    const cellOf = ({ x, y }) => point(Math.floor(x), Math.floor(y));
    for (const oneWay of random.list(0, 3, () => random.chance(0.3)))
      grid.link(cellOf(spot()), cellOf(spot()), { cost: random.between(1, 3), oneWay });
    const size = random.chance(0.3) ? 0.5 : radius;
    const bodies = random.list(3, 40, () => ({ ...spot(), radius: size, intent: spot() }));
    const onFrame = (frame) => {
      const door = point(random.pick([5, 11, 17]), random.pick([0, 6, 12]) + random.between(0, 4));
      if (frame < 240 && frame % 30 === 0) grid.set(door, random.pick('..#'));
    };
    return { grid, waves: [{ bodies }], onFrame, quietAfter: 4, seconds: 45 };
  },
  'after a running player'(random, radius) {
    const grid = room(36, 26, (x, y) => x % 6 > 3 && y % 6 > 3 && x < 30 && y < 20);
    const spot = spotsOn(grid, random);
    const bodies = random.list(10, 100, () => ({ ...spot(), radius, speed: from(random, 2.5, 4) }));
    const target = (time) => point(2 + 5 * Math.min(time, 5), 2 + 5 * Math.min(Math.max(time - 5, 0), 3));
    return { grid, waves: [{ bodies }], target, quietAfter: 8, seconds: 35 };
  },
  'mixed in a cave'(random) {
    const grid = room(24, 18, () => random.chance(0.14));
    const spot = spotsOn(grid, random);
    const player = spot();
    const meeting = point(player.x < 12 ? 20.5 : 3.5, 9.5);
    grid.set(point(Math.floor(meeting.x), 9), '.');
    const radii = [from(random, 0.2, 0.3), from(random, 0.3, 0.45), from(random, 0.55, 0.8)];
    const isOpen = (x, y) => x >= 0 && y >= 0 && x < 24 && y < 18 && grid.costAt(point(x, y)) < Infinity;
    const isRoomy = ({ x, y }) =>
      [-1.5, -0.5, 0.5].every((i) => [-1.5, -0.5, 0.5].every((j) => isOpen(x + i, y + j)));
    const bodies = random.list(10, 40, spot).map((place) => ({
      ...place,
      radius: radii[isRoomy(place) && random.chance(0.5) ? 2 : random.between(0, 1)],
      mass: random.pick([1, 1, 2, 6]),
      speed: from(random, 2, 6),
      intent: random.chance(0.6) ? ('chase' as const) : meeting,
    }));
    return { grid, waves: [{ bodies }], target: () => player, seconds: 60 };
  },
  'a line that holds a pass'(random, radius) {
    const width = random.between(1, 4);
    const guards = Array.from({ length: width }, (_, at) => ({
      ...point(18.5, 9.5 + at),
      radius: 0.4,
      team: 'blue',
      intent: 'hold' as const,
    }));
    const attackers = block(random.between(3, 40), 3, 5, 5, {
      radius,
      team: 'red',
      mass: random.pick([1, 9]),
      intent: point(38, 10),
    });
    const demand = (all) =>
      all.some(({ team, x, state }) => team === 'red' && (x > 18.5 || state !== 'waiting')) &&
      'the line breaks';
    return {
      grid: pass(width, 3),
      waves: [{ bodies: [...guards, ...attackers] }],
      seconds: 30,
      isContested: true,
      demand,
    };
  },
  'two armies'(random, radius) {
    const count = random.between(5, 60);
    const red = block(count, 2, 4, 5, { radius, team: 'red', intent: { chase: 'blue' } });
    const blue = red.map((body) => ({ ...body, x: 44 - body.x, team: 'blue', intent: { chase: 'red' } }));
    const advance = (all, team, start) =>
      all.filter((body) => body.team === team).reduce((sum, { x }) => sum + Math.abs(x - start), 0);
    const demand = (all) =>
      Math.abs(advance(all, 'red', 0) / advance(all, 'blue', 44) - 1) > 0.1 && 'age tells';
    return {
      grid: room(44, 20),
      waves: [{ bodies: [...red, ...blue] }],
      seconds: 30,
      isContested: true,
      demand,
    };
  },
};

export const sceneOf = (name: string, random: Random) => FAMILIES[name](random, from(random, 0.25, 0.45));
