import { Chase, Grid, type Monster, Pathfinder } from 'gridchase';
import { expect, test } from 'vitest';
import { type Cell, costsTo, nameOf, priceOf, sameCell, sameCost } from '../oracle/index.js';
import { forSeeds, Random, randomCell, randomEdit, randomOpenCell, randomSetup } from '../support/index.js';
import { Melee, tryAdd } from './melee.js';
import { bodyOf, cellOf, isWithinMoves, Referee } from './referee.js';

/** Returns a log of where everyone was. */
function melee(random: Random, afterStep?: (referee: Referee, targets: Cell[]) => void, floors = 0) {
  const game = new Melee(random, { plain: afterStep !== undefined, ...(floors > 0 && { floors, side: 7 }) });
  return Array.from({ length: 25 }, () => {
    game.meddle(random);
    game.referee.step(game.targets);
    afterStep?.(game.referee, game.targets);
    return JSON.stringify(game.referee.chase.monsters);
  });
}

test('no monster overlaps, swaps, crosses, treads on a target or moves illegally', () => {
  forSeeds({ count: 10, regressions: [135, 7578, 8882] }, (random) => expect(melee(random)).toHaveLength(25));
});

test('the same inputs give the same chase', () => {
  forSeeds(3, (_, seed) => expect(melee(new Random(seed))).toEqual(melee(new Random(seed))));
});

test.each([0, 3])('a monster that stands still says truly why (floors: %i)', (floors) => {
  forSeeds(5, (random) => {
    melee(
      random,
      (referee, targets) => {
        for (const entry of referee.entries.slice(0, 4)) {
          const { monster, mover } = entry;
          const { intent, state, stopAt, sight } = monster;
          if (state === 'moving' || (intent === 'flee' && mover.bodyCost(monster) === Infinity)) continue;
          // One with no legal move may be waiting to walk off a wall.
          if (mover.bodyCost(monster) === Infinity && mover.stepsFrom(monster).length === 0) continue;
          const cost = referee.costsFor(entry, intent as Cell, targets)(monster);
          const expected = () => {
            const isCompanion = (other: Monster) =>
              other !== monster && JSON.stringify(other.intent) === JSON.stringify(intent);
            if (typeof intent === 'object' && cost < Infinity && referee.chase.monsters.some(isCompanion))
              return ['arrived', 'waiting'];
            if (typeof intent === 'object')
              return [cost === 0 ? 'arrived' : cost < Infinity ? 'waiting' : 'unreachable'];
            if (intent === 'hold' || targets.length === 0 || cost > sight + 1e-9) return ['idle'];
            if (cost === Infinity) return ['unreachable'];
            if (intent === 'flee') return ['arrived', 'waiting'];
            return [
              isWithinMoves(mover, monster, referee.sourcesOf(mover, targets), stopAt)
                ? 'arrived'
                : 'waiting',
            ];
          };
          expect(expected(), `${JSON.stringify(intent)} at ${nameOf(monster)}`).toContain(state);
        }
      },
      floors,
    );
  });
});

test('a monster alone keeps to a cheapest path, through edits, and stops where it should', () => {
  forSeeds(25, (random) => {
    const referee = new Referee(randomSetup(random, random.pick([10, 10, 30])));
    const { mover, world } = referee;
    const goal = randomOpenCell(random, mover);
    const walks = random.chance(0.3);
    const stopAt = walks ? 0 : random.pick([0, 1, 1, 2]);
    const monster = tryAdd(random, referee, {
      speed: Infinity,
      stopAt,
      intent: walks ? goal : 'chase',
      closest: false,
    });
    if (!monster) return;
    const targets = walks ? [] : [goal, ...random.list(0, 1, () => randomCell(random, world))];
    let sources = walks ? referee.endsOf(mover, goal) : referee.sourcesOf(mover, targets);
    let costs = costsTo(mover, sources);
    do {
      if (random.chance(0.1)) {
        referee.apply(randomEdit(random, world));
        if (walks) sources = referee.endsOf(mover, goal);
        costs = costsTo(mover, sources);
      }
      const from = cellOf(monster);
      const isThere = isWithinMoves(mover, from, sources, stopAt);
      referee.step(targets);
      expect(monster.state).toBe(isThere ? 'arrived' : costs(from) < Infinity ? 'moving' : 'unreachable');
      const viaHere = (sameCell(from, monster) ? 0 : priceOf(mover, [from, monster])) + costs(monster);
      expect(sameCost(viaHere, costs(from))).toBe(true);
    } while (monster.state === 'moving');
  });
});

test('a monster alone catches a player who flips between two cells', () => {
  forSeeds(25, (random) => {
    const setup = randomSetup(random, random.pick([6, 10, 24]));
    const referee = new Referee({ ...setup, edits: [] });
    const { mover } = referee;
    const one = randomOpenCell(random, mover);
    const steps = mover.stepsFrom(one);
    const monster = tryAdd(random, referee, { speed: Infinity });
    if (!monster || steps.length === 0) return;
    const cells = [one, random.pick(steps).to];
    const routes = cells.map((cell) => referee.finder.findPath(monster, cell).path);
    if (routes.includes(null)) return;
    const dwell = random.pick([1, 1, 2, 3]);
    const allowed = Math.max(...routes.map((path) => path!.length)) + 12 * dwell;
    const isCaught = () =>
      cells.some((cell) => isWithinMoves(mover, monster, referee.sourcesOf(mover, [cell]), 1));
    for (let step = 0; step < allowed && !isCaught(); step++)
      referee.step(cells[Math.floor(step / dwell) % 2]);
    expect(isCaught()).toBe(true);
  });
});

test('a crowd comes to rest, and only when nobody has a free way to a nearer cell', () => {
  const check = (random: Random) => {
    const referee = new Referee(randomSetup(random));
    const { mover } = referee;
    const target = randomOpenCell(random, mover);
    random.list(2, 40, () => tryAdd(random, referee, { speed: random.pick([Infinity, 2]) }));
    referee.settle(target);
    const costs = costsTo(mover, referee.sourcesOf(mover, [target]));
    for (const { monster } of referee.entries.filter((entry) => entry.monster.state === 'waiting')) {
      const reached = new Map([[nameOf(monster), cellOf(monster)]]);
      for (const cell of reached.values()) {
        expect(costs(cell), `from ${nameOf(monster)} to ${nameOf(cell)}`).toBeGreaterThan(
          costs(monster) - 1e-9,
        );
        for (const { to } of mover.stepsFrom(cell)) {
          const isFree = referee.fits(mover, to, monster) && !bodyOf(mover, to).includes(nameOf(target));
          if (isFree) reached.set(nameOf(to), to);
        }
      }
    }
  };
  // At 384, some keep setting off for a free cell by pushing those who cannot move.
  forSeeds({ count: 3, regressions: [384, 488210482, 488210566, 488210595] }, check);
});

test('a body that is wider than its wrap holds its cells, and is saved', () => {
  const grid = Grid.fromText('.\n.\n.\n.', { wrap: 'x' });
  const finders = { ogre: new Pathfinder(grid, { size: 2 }) };
  const chase = new Chase(new Pathfinder(grid));
  const ogre = chase.add({ x: 0, y: 0 }, { finder: finders.ogre });
  chase.restore(chase.save(finders), finders);
  expect([0, 1, 2].map((y) => chase.at({ x: 0, y }))).toEqual([ogre, ogre, undefined]);
});
