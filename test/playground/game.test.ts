import type { Cell, Monster } from 'gridchase';
import { expect, test } from 'vitest';
import { TILE } from '../../playground/chase/arena.js';
import { DOOR_STAYS_SHUT, Game, HEARTS, POINTS, ROUND } from '../../playground/chase/game.js';
import { type Guards, MEMORY_SECONDS } from '../../playground/chase/guards.js';
import { STEPS_A_SECOND } from '../../playground/chase/horde.js';
import type { Mode } from '../../playground/chase/modes.js';
import { reasonInChinese } from '../../playground/chase/reasons.js';
import { distance, plus, same, SIDES } from '../../playground/ui/cells.js';
import { byDepth, forSeeds } from '../support/index.js';

const STILL = { ways: () => [] };

/** Steers along a cheapest path to a cell. */
function towards(game: Game, cell: () => Cell) {
  const ways = () => {
    const { player, horde } = game;
    const next = horde.walker.findPath(player, cell()).path?.[1];
    return next ? [{ x: next.x - player.x, y: next.y - player.y }] : [];
  };
  return { ways };
}

test.each([1, 4, 25, 300, 10_000])(
  'an arena holds %i monsters, and every hunter can reach the player',
  (count) => {
    const { horde, player } = new Game('cells', count, count);
    expect(horde.members).toHaveLength(count);
    expect(new Set(horde.members.map(({ kind }) => kind)).size).toBe(Math.min(count, 4));
    const hunters = horde.members.filter(({ kind }) => kind !== 'coward');
    expect(hunters.every(({ monster }) => (monster as Monster).finder.canReach(monster, player))).toBe(true);
    expect(Math.min(...hunters.map(({ monster }) => distance(monster, player)))).toBeGreaterThan(10);
  },
);

test.each(['cells', 'free'] as const)('%s: a player who stands still is caught', (mode) => {
  forSeeds(3, (_, seed) => {
    const game = new Game(mode, 6, seed);
    while (!game.isOver) game.step(STILL);
    expect(game.hearts).toBe(0);
    expect(game.steps).toBeLessThan(ROUND / 2);
  });
});

test('monsters glide: none moves half a cell in one step', () => {
  const game = new Game('cells', 25, 1, true);
  for (let step = 0; step < 300; step++) {
    game.step(STILL);
    expect(Math.max(...game.horde.members.map(({ before, now }) => distance(before, now)))).toBeLessThan(0.5);
  }
});

test('gems score, stars scare, and lasting the minute pays for each heart', () => {
  const game = new Game('cells', 1, 1, true);
  const controls = towards(game, () => game.prizes.find(({ kind }) => kind === 'star') ?? game.prizes[0]);
  const intents = new Set();
  while (game.steps < ROUND - 1) {
    game.step(controls);
    intents.add(game.horde.members[0].monster.intent);
  }
  expect(intents).toEqual(new Set(['chase', 'flee']));
  const { score } = game;
  expect(score).toBeGreaterThan(10 * POINTS.gem);
  game.prizes = [];
  game.step(STILL);
  expect([game.isOver, game.score]).toEqual([true, score + HEARTS * POINTS.heart]);
});

/** Walks to a door's cell, or to the floor beside it, among monsters that do no harm as yet. */
function atDoor(monsters: number, seed: number, place: 'in' | 'beside', mode: Mode = 'cells') {
  const game = new Game(mode, monsters, seed, true);
  const { player, arena } = game;
  const door = arena.doors.toSorted((a, b) => distance(a.center, player) - distance(b.center, player))[0];
  const [first, second] = door.cells;
  const spot = place === 'in' ? first : { x: first.x + second.y - first.y, y: first.y + second.x - first.x };
  const controls = towards(game, () => spot);
  while (distance(player.position, spot) > 0) game.step(controls);
  return { game, door, isOpen: () => game.horde.walker.canFollow(door.cells) };
}

test('a shut door stops monsters until it swings open, and then cannot be shut at once', () => {
  const { game, isOpen } = atDoor(1, 1, 'beside');
  game.shutDoor();
  for (let step = 0; step < DOOR_STAYS_SHUT; step++) {
    expect(isOpen()).toBe(false);
    game.step(STILL);
  }
  game.shutDoor();
  expect(isOpen()).toBe(true);
});

test('the player pushes a shut door open', () => {
  const { game, door, isOpen } = atDoor(1, 1, 'beside');
  game.shutDoor();
  expect(isOpen()).toBe(false);
  const [{ x, y }] = door.cells;
  game.step({ ways: () => [{ x: x - game.player.x, y: y - game.player.y }] });
  expect(isOpen()).toBe(true);
});

test.each(['in', 'beside'] as const)(
  'a player who stands %s a door and keeps shutting it is caught',
  (place) => {
    forSeeds(10, (_, seed) => {
      const { game } = atDoor(6, seed, place);
      game.isHarmless = false;
      while (!game.isOver) {
        game.shutDoor();
        game.step(STILL);
      }
      expect(game.hearts).toBe(0);
    });
  },
);

test.each(['cells', 'free'] as const)(
  '%s: no monster is ever in a shut door, whenever it is shut',
  (mode) => {
    for (let wait = 0; wait < 300; wait += byDepth(29, 7)) {
      const { game, door } = atDoor(25, 1 + (wait % 5), 'beside', mode);
      for (let step = 0; step < wait + 30; step++) {
        if (step >= wait) game.shutDoor();
        game.step(STILL);
        if (door.shutUntil > 0) expect(door.cells.flatMap((cell) => game.horde.touching(cell))).toEqual([]);
      }
    }
  },
);

test('a round with one harmless step is practice', () => {
  const game = new Game('cells', 1, 1);
  const after = (isHarmless: boolean) => {
    Object.assign(game, { isHarmless }).step(STILL);
    return game.isPractice;
  };
  expect([false, true, false].map(after)).toEqual([false, true, true]);
});

const stand = (game: Game, steps: number) => {
  for (let step = 0; step < steps; step++) game.step(STILL);
};

test('a shove clears the ground round the player, and the next must wait', () => {
  const game = new Game('free', 12, 1, true);
  const near = () => game.horde.members.filter(({ now }) => distance(now, game.player) < 1.5).length;
  // A monster with its back to a wall would have nowhere to be shoved.
  game.arena.grid.fill({ x: game.player.x - 2, y: game.player.y - 2, width: 5, height: 5 }, TILE.floor);
  stand(game, 450);
  expect(near()).toBeGreaterThan(3);
  game.shove();
  stand(game, 8);
  expect(near()).toBe(0);
  game.shove();
  expect(game.lastShove?.step).toBe(450);
});

test('a guard is alarmed by its light alone, and goes back to its post when its memory runs out', () => {
  const changes = new Set<string>();
  forSeeds(4, (_, seed) => {
    const game = new Game('guards', 6, seed, true);
    const { guards, walker } = game.horde as Guards;
    const controls = towards(game, () => game.prizes[0]);
    const seenAt = new Map();
    while (!game.isOver) {
      const wasScared = game.isScared;
      const before = guards.map(({ noticed, light, member: { monster } }) => ({
        noticed,
        light,
        cell: { x: monster.x, y: monster.y },
      }));
      game.step(controls);
      if (wasScared || game.isScared) continue;
      guards.forEach((guard, at) => {
        const { noticed, light, cell } = before[at];
        if (walker.lineOfSight(cell, game.player)) seenAt.set(guard, game.steps);
        changes.add(`${noticed} ${guard.noticed}`);
        const isAware = noticed
          ? game.steps - seenAt.get(guard) <= MEMORY_SECONDS * STEPS_A_SECOND
          : light.some((lit) => same(lit, game.player));
        expect(guard.noticed !== null).toBe(isAware);
        if (!isAware) expect(guard.posts.some((post) => same(post, guard.member.monster.target))).toBe(true);
      });
    }
  });
  expect([...changes]).toEqual(
    expect.arrayContaining(['null sees', 'sees remembers', 'remembers sees', 'remembers null']),
  );
});

test('a guard that is left alone visits each of its posts', () => {
  forSeeds(4, (_, seed) => {
    const { horde } = new Game('guards', 4, seed);
    const left = (horde as Guards).guards.map(({ posts, member }) => ({ posts, member }));
    const inWall = { x: 0, y: 0 };
    for (let step = 0; step < 2 * ROUND && left.some(({ posts }) => posts.length > 0); step++) {
      horde.step({ ...inWall, position: inWall });
      for (const guard of left) guard.posts = guard.posts.filter((post) => !same(post, guard.member.monster));
    }
    expect(left.flatMap(({ posts }) => posts)).toEqual([]);
  });
});

test('the Chinese reason says what the English one does', () => {
  const phrases = {
    'is chasing|on its way': /追向|巡逻/,
    'is waiting': /正在等/,
    'fleeing from': /逃离/,
    'as far from': /远离/,
    'has lost': /看不见/,
    'no route|can stand': /去不了/,
    'within its stopAt|has arrived': /到了/,
    'noticed no|not had a step': /没有发现/,
  };
  const met = new Set();
  const compare = ({ horde }: Game) => {
    for (const member of horde.members) {
      const report = { ...member, ...horde.crowd.inspect(member.monster) };
      const [english, chinese] = Object.entries(phrases).find(([key]) => report.reason.match(key)) ?? [];
      expect(english, report.reason).toBeDefined();
      expect(reasonInChinese(report)).toMatch(chinese!);
      expect(reasonInChinese(report)).toContain(/\(.*\)/.exec(report.reason)?.[0] ?? '');
      met.add(english);
    }
  };
  for (const mode of ['cells', 'free', 'guards'] as const) {
    const game = new Game(mode, 12, 1, true);
    const controls = towards(game, () => game.prizes.at(-1)!);
    const { player, arena } = game;
    for (let step = 0; step < 600; step++) {
      // The player plays, then stands among the monsters, and at last is walled in.
      game.step(step < 350 ? controls : STILL);
      if (step === 550) for (const side of SIDES) arena.grid.set(plus(player, side), TILE.wall);
      if (step % 10 === 0) compare(game);
    }
  }
  expect(met).toEqual(new Set(Object.keys(phrases)));
});
