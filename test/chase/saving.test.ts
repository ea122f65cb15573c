import { readFileSync } from 'node:fs';
import { Chase, Grid, type Monster, Pathfinder, type SavedChase } from 'gridchase';
import { expect, test } from 'vitest';
import {
  at,
  byDepth,
  finderOn,
  forSeeds,
  openRows,
  Random,
  randomRows,
  type Seeds,
} from '../support/index.js';
import { Melee } from './melee.js';
import { block } from './referee.js';

const viaJson = <T>(data: T): T => JSON.parse(JSON.stringify(data));

/** All that a game can see of a chase. */
function look({ monsters }: Chase, withTargets = true) {
  const name = (target: Monster['target']) => (target && 'id' in target ? target.id : target);
  return JSON.stringify(
    monsters.map((monster) => [monster.id, monster, withTargets && name(monster.target)]),
  );
}

function findersOf({ referee, kinds }: Melee) {
  return Object.fromEntries(kinds.flatMap((kind, at) => (kind ? [[at, referee.kindOf(kind)[0]]] : [])));
}

/** One twin goes on undisturbed. The other is saved at random steps, and put back by `restore` after a false start. */
function expectSameAfter(
  seeds: number | Seeds,
  size: object,
  restore: (melee: Melee, saved: SavedChase) => void,
  share = 0.15,
) {
  forSeeds(seeds, (random, seed) => {
    const twins = [0, 1].map(() => ({ dice: new Random(seed), melee: new Melee(new Random(seed), size) }));
    for (let step = 0; step < 50; step++) {
      for (const { dice, melee } of twins) melee.meddle(dice);
      const { melee } = twins[1];
      if (random.chance(share)) restore(melee, viaJson(melee.referee.chase.save(findersOf(melee))));
      const [one, other] = twins.map(({ melee }) => melee.referee.chase);
      if (random.chance(0.2)) for (const monster of other.monsters) other.inspect(monster);
      if (random.chance(0.1)) expect(look(other), `before step ${step}`).toBe(look(one));
      for (const { melee } of twins) melee.referee.chase.step(melee.targets);
      expect(look(other, false), `step ${step}`).toBe(look(one, false));
    }
    const [one, other] = twins.map(({ melee }) => melee.referee.chase.save(findersOf(melee)));
    expect(other).toEqual(one);
  });
}

function rollBack(melee: Melee, saved: SavedChase) {
  const { chase, grid, world } = melee.referee;
  const [monsters, map] = [chase.monsters.slice(), grid.save()];
  for (const monster of monsters.slice(0, 2)) chase.remove(monster);
  grid.set(world.origin, '#');
  for (let step = 0; step < 3; step++) chase.step(world.cells()[step * 7] ?? []);
  grid.restore(map);
  chase.restore(saved, findersOf(melee));
  expect(chase.monsters.every((monster, place) => monster === monsters[place])).toBe(true);
}

/** Loads into a new chase, with cold caches. */
function reload(melee: Melee, saved: SavedChase) {
  const { referee } = melee;
  const chase = new Chase(referee.finder);
  for (const finder of [referee.finder, ...Object.values<Pathfinder>(findersOf(melee))]) finder.refresh();
  chase.restore(saved, findersOf(melee));
  referee.entries.forEach((entry, place) => (entry.monster = chase.monsters[place]));
  Object.assign(referee, { chase });
}

test.each([
  ['in place', rollBack],
  ['on a new chase', reload],
])('a chase that is restored %s goes on exactly as it would have', (_, restore) => {
  expectSameAfter({ count: 2, regressions: [13, 488210457] }, {}, restore);
  expectSameAfter(1, byDepth({ side: 30, most: 40 }, { side: 70, most: 120 }), restore);
});

test('a chase that is restored in every step goes on exactly as it would have', () => {
  const restore = (melee: Melee, saved: SavedChase) => melee.referee.chase.restore(saved, findersOf(melee));
  expectSameAfter(2, {}, restore, 1);
  expectSameAfter(1, byDepth({ side: 30, most: 40 }, { side: 70, most: 120 }), restore, 1);
});

test('so does one whose targets are far off, and stroll', () => {
  forSeeds(1, (random) => {
    const rows = randomRows(random, 110, 20, 'scatter');
    const moves = random.pick([4, 8] as const);
    const twins = [0, 1].map(() => new Chase(finderOn(rows, { moves })));
    const cellAt = (x: number, y: number) => twins[0].freeCellNear(at(x, y)) ?? undefined;
    for (let count = random.pick([2, 12, 40]); count > 0; count--) {
      const cell = cellAt(random.between(0, 20), random.between(0, 19));
      const intent = random.pick(['chase', 'chase', 'chase', 'flee', at(100, 10)] as const);
      const options = { intent, speed: random.pick([1, 0.4]) };
      if (cell) for (const chase of twins) chase.add(cell, options);
    }
    const targets = random.list(1, 2, () => at(100, random.between(0, 19)));
    for (let step = 0; step < byDepth(25, 80); step++) {
      const { x, y } = targets[0];
      if (random.chance(0.5)) targets[0] = at(x, Math.min(19, Math.abs(y + random.pick([-1, 1]))));
      twins[1].restore(viaJson(twins[1].save()));
      for (const chase of twins) chase.step(targets);
      expect(look(twins[1]), `step ${step}`).toBe(look(twins[0]));
    }
    expect(twins[1].save()).toEqual(twins[0].save());
  });
});

test.each([4, 8] as const)(
  'a late joiner keeps step with a large game, %i-way, though only one is prepared',
  (moves) => {
    forSeeds(1, (random) => {
      const [side, crowd] = byDepth([60, 20], [130, 300]);
      const grid = Grid.fromText(randomRows(random, side, side, 'scatter').join('\n'));
      const finder = new Pathfinder(grid, { moves });
      const chase = new Chase(finder);
      const anywhere = () =>
        chase.freeCellNear(at(random.between(0, side - 1), random.between(0, side - 1))) ?? anywhere();
      for (let count = 0; count < crowd; count++) {
        const [cell, team] = [anywhere(), random.pick(['red', 'blue'])];
        const intent = random.pick([
          'chase',
          'chase',
          'flee',
          anywhere(),
          { chase: team === 'red' ? 'blue' : 'red' },
        ] as const);
        if (!chase.at(cell)) chase.add(cell, { intent, team });
      }
      const walk = Array.from({ length: byDepth(30, 60) }, (_, step) => at(30 + step, 40));
      for (const player of walk.slice(0, 23)) chase.step(player);
      const theirs = new Pathfinder(Grid.fromSaved(viaJson(grid.save())), { moves });
      theirs.prepare();
      const joiner = new Chase(theirs);
      joiner.restore(structuredClone(chase.save()));
      for (const player of walk.slice(23)) {
        const edited = anywhere();
        for (const each of random.chance(0.2) ? [grid, theirs.grid] : []) each.set(edited, '#');
        for (const each of [chase, joiner]) each.step(player);
        expect(look(joiner, false)).toBe(look(chase, false));
      }
    });
  },
);

test('a chase moves to another window on the world', () => {
  const windowAt = (x: number) => new Chase(finderOn(openRows(30, 9), {}, { origin: at(x, -4) }));
  const [old, next] = [windowAt(0), windowAt(10)];
  const straggler = old.add(at(1, 0));
  old.add(at(11, 0), { speed: 0.5 });
  old.add(at(12, 3), { intent: at(25, -2) });
  old.step(at(28, 0));
  expect(() => next.restore(old.save())).toThrow(/off this grid/);
  old.remove(straggler);
  next.restore(old.save());
  for (let step = 0; step < 40; step++) {
    for (const chase of [old, next]) chase.step(at(28, 0));
    expect(look(next)).toBe(look(old));
  }
});

test('a monster added since the save is gone, and its id is given out again', () => {
  const chase = new Chase(finderOn(['....']));
  const saved = chase.save();
  const late = chase.add(at(0, 0));
  chase.restore(saved);
  expect([chase.monsters, chase.at(at(0, 0)), chase.remove(late)]).toEqual([[], undefined, false]);
  expect(chase.add(at(1, 0)).id).toBe(late.id);
});

function skirmish() {
  const finder = finderOn(['..........', '....#.....', '....#..3..', '..........', '..........']);
  const finders = { ogre: new Pathfinder(finder.grid, { size: 2 }) };
  return { chase: new Chase(finder), finders };
}

const fixture = (version = 2) =>
  JSON.parse(readFileSync(new URL(`../fixtures/saved/chase-${version}.json`, import.meta.url), 'utf8'));

test.each([1, 2])('version %i of the format opens whole', (version) => {
  const { chase, finders } = skirmish();
  chase.restore(fixture(version), finders);
  const [ogre, archer, bat, porter] = chase.monsters;
  expect(chase.monsters.map(({ id }) => id)).toEqual([1, 2, 4, 5]);
  expect([ogre.finder === finders.ogre, ogre.team, ogre.speed, ogre.progress]).toEqual([
    true,
    'orcs',
    0.25,
    0.5,
  ]);
  expect([archer.intent, archer.stopAt, archer.keepAway, archer.memory]).toEqual([
    { chase: 'orcs' },
    3,
    2,
    5,
  ]);
  expect([bat.layer, bat.sight, bat.target === archer]).toEqual(['air', 20, true]);
  expect([porter.intent, porter.closest]).toEqual([at(0, 4), false]);
  for (let step = 0; step < 80; step++) chase.step(at(9, 4));
  expect([ogre.state, porter.state]).toEqual(['arrived', 'arrived']);
});

test('damaged data is refused whole', () => {
  const { chase, finders } = skirmish();
  for (const cell of block(0, 0, 2, 2)) chase.add(cell);
  const before = chase.save();
  const refuses = (saved: unknown, message: RegExp, names: object = finders) => {
    expect(() => chase.restore(saved as SavedChase, names as typeof finders)).toThrow(message);
    expect(chase.save()).toEqual(before);
  };
  refuses({ ...fixture(), version: 3 }, /Upgrade gridchase/);
  refuses(JSON.stringify(fixture()), /JSON.parse/);
  refuses(fixture(), /"ogre", which finders lacks/, {});
  const overlapping = fixture();
  Object.assign(overlapping.members[3], { at: overlapping.members[0].at, move: [8, 1, 1, 0] });
  refuses(overlapping, /overlaps another/);
  const paths = (value: unknown): string[][] =>
    typeof value !== 'object' || value === null
      ? [[]]
      : [[], ...Object.entries(value).flatMap(([key, part]) => paths(part).map((path) => [key, ...path]))];
  for (const path of paths(fixture()).slice(1)) {
    for (const junk of byDepth([NaN], [undefined, NaN, { junk: true }])) {
      const saved = fixture();
      path.slice(0, -1).reduce((part, key) => part[key], saved)[path.at(-1)!] = junk;
      refuses(saved, /saved/);
    }
  }
});

test('save asks for the name of every finder', () => {
  const { chase, finders } = skirmish();
  chase.add(at(0, 0), { finder: finders.ogre });
  expect(() => chase.save()).toThrow(/monster 1 has no name. Pass it in finders/);
});
