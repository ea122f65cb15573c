import { Chase, Pathfinder } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { newGame } from '../free/game.js';
import { room } from '../free/scenes.js';
import { at, forSeeds, type Random, shareOf } from '../support/index.js';
import { throughJson } from './support.js';

const SIZES = [
  Number.MIN_VALUE,
  0.5,
  1,
  2,
  1000,
  2 ** 30,
  Number.MAX_SAFE_INTEGER,
  1e100,
  1e308,
  Number.MAX_VALUE,
];
const NUMBERS = [0, ...SIZES, ...SIZES.map((size) => -size)];
const WORDS = ['', 'at', 'to', 'targets', 'hold', 'flee', 'chase', 'target', 'link', 'arrived', 'ogre', '-0'];
const WRITABLE = [
  'intent',
  'team',
  'stopAt',
  'keepAway',
  'sight',
  'needsSight',
  'memory',
  'closest',
  'speed',
];

/** A crowd with a member of each intent, a few steps into a game. Monsters and bodies are used alike. */
function sceneOf(kind: string, random: Random) {
  const { grid, swarm, movers } = newGame(
    room(24, 8, (x, y) => x === 7 && y > 2 && y < 6),
    1,
  );
  grid.link(at(3, 7), at(12, 7));
  const isChase = kind === 'chase';
  const crowd = isChase ? new Chase(new Pathfinder(grid, { moves: 8 })) : swarm;
  const kinds = isChase ? { ogre: new Pathfinder(grid, { size: 2 }) } : movers;
  const first = crowd.add(at(1, 1), { [isChase ? 'finder' : 'mover']: kinds.ogre, team: 'red', speed: 0.4 });
  const wants = [
    { stopAt: 3, keepAway: 2 },
    { needsSight: true, memory: 3 },
    { intent: 'flee' },
    { intent: 'hold' },
    { intent: at(20, 4) },
    { intent: { chase: first } },
    { intent: { flee: 'red' } },
  ];
  wants.forEach((options, row) => crowd.add(at(random.between(3, 6), row), options));
  const target = at(random.between(8, 23), random.between(0, 7));
  const step = () => (isChase ? crowd.step(target) : crowd.step(1 / 30, target));
  random.list(1, 6, step);
  const members = () => crowd.monsters ?? crowd.bodies;
  const save = () => throughJson(crowd.save(kinds));
  const restore = (saved: unknown) => crowd.restore(saved, kinds);
  const start = save();

  /** A change is refused and leaves no trace, or else the game goes on, and every save of it opens. */
  function expectSafe(what: string, change: () => void) {
    try {
      try {
        change();
      } catch (error) {
        expect(String(error)).toMatch(/^(Type|Range)Error: .*(must|lacks|saved|Upgrade)/);
        expect(JSON.stringify(save())).toBe(JSON.stringify(start));
        return;
      }
      for (let count = 0; count < 3; count++) {
        step();
        expect(members().every(({ x, y, target }) => x >= 0 && y >= 0 && target !== undefined)).toBe(true);
        restore(save());
      }
      restore(start);
    } catch (error) {
      throw new Error(`${what}: ${String(error)}`, { cause: error });
    }
  }
  return { crowd, members, save, restore, step, start, expectSafe };
}

function pathsIn(data: unknown): string[][] {
  if (typeof data !== 'object' || data === null) return [];
  return Object.entries(data).flatMap(([key, part]) => [
    [key],
    ...pathsIn(part).map((path) => [key, ...path]),
  ]);
}

/** Values that might pass for this one. */
function lookalikesOf(value: unknown): unknown[] {
  if (typeof value === 'boolean') return [!value];
  if (Array.isArray(value)) return [[], value.slice(2), [...value, ...value], [0, 0], [23, 7], [7, 4]];
  if (typeof value === 'number' || value === 'Infinity') return [...NUMBERS, 'Infinity', '-Infinity', '-0'];
  return [...WORDS, null];
}

describe.each(['chase', 'swarm'])('a %s', (kind) => {
  test('refuses a save with any one field changed, or else goes on and can be saved again', () => {
    forSeeds({ count: 1, regressions: [537662758] }, (random) => {
      const { start, restore, expectSafe } = sceneOf(kind, random);
      for (const path of shareOf(pathsIn(start))) {
        const saved = structuredClone(start);
        const [owner, key] = [path.slice(0, -1).reduce((part, name) => part[name], saved), path.at(-1)!];
        const values = lookalikesOf(owner[key]);
        for (const value of new Set(random.list(2, 2, () => random.pick(values)))) {
          owner[key] = value;
          expectSafe(`${path.join('.')} = ${String(value)}`, () => restore(saved));
        }
      }
    });
  });

  test('refuses what is written to a member, or else goes on and can be saved', () => {
    forSeeds({ count: 1, regressions: [537662735] }, (random) => {
      const { members, expectSafe } = sceneOf(kind, random);
      const numbers = [...NUMBERS, -0, Infinity, NaN];
      const places = numbers.flatMap((number) => [at(number, 1), at(number, number)]);
      const values = [...numbers, ...places, ...WORDS, 'Infinity', true, false, null, undefined];
      for (const member of shareOf(members())) {
        for (const key of kind === 'chase' ? WRITABLE : [...WRITABLE, 'mass']) {
          for (const value of key === 'intent'
            ? values
            : values.filter((each) => !places.includes(each as never)))
            expectSafe(`${key} of ${member.id} = ${JSON.stringify(value)}`, () => (member[key] = value));
        }
        for (const range of [1e100, Number.MAX_VALUE, Infinity])
          expectSafe(`range of ${member.id} = ${range}`, () =>
            Object.assign(member, { stopAt: range, keepAway: range }),
          );
      }
    });
  });

  test('can be saved while a member is after one whose id a rollback took back', () => {
    forSeeds(1, (random) => {
      const { crowd, members, start, save, restore, step } = sceneOf(kind, random);
      const late = crowd.add(at(20, 0));
      restore(start);
      const hunter = members()[1];
      hunter.intent = { chase: late };
      restore(save());
      hunter.intent = { chase: late };
      const heir = crowd.add(at(20, 0));
      members()[0].intent = { chase: heir };
      restore(save());
      step();
      expect([heir.id, hunter.target, members()[0].target === heir]).toEqual([late.id, null, true]);
    });
  });
});
