import { Chase, Grid, Pathfinder } from 'gridchase';
import { describe, expect, test, vi } from 'vitest';
import * as cells from '../../src/pursuit/find-cells.js';
import { DistanceField } from '../../src/field/distance-field.js';
import { type Cell, nameOf } from '../oracle/index.js';
import { at, byDepth, finderOn, forSeeds, openRows, randomOpenCell, randomRows } from '../support/index.js';
import { block, cellOf, Referee } from './referee.js';

const statesOf = ({ chase }: Referee, state: string) =>
  chase.monsters.filter((monster) => monster.state === state);

/** Two rooms, with doors at y = 3 and y = 17 in the wall at x = 15. */
const twoDoors = () =>
  openRows(31, 21).map((row, y) => (y === 3 || y === 17 ? row : `${row.slice(16)}#${row.slice(16)}`));

describe('a crowd', () => {
  test.each([
    [4, 4],
    [8, 8],
  ] as const)('that comes from one side surrounds the player, %i-way', (moves, ring) => {
    const referee = Referee.on(openRows(25, 15), { moves });
    for (const cell of block(0, 7, ring, 1)) referee.add(cell);
    expect(referee.settle(at(18, 7))).toBeLessThan(45);
    expect(statesOf(referee, 'arrived')).toHaveLength(ring);
  });

  test('packs into the nearest cells, and rests', () => {
    const referee = Referee.on(openRows(40, 25));
    // So many fill every cell within so many moves.
    const [width, height, radius] = byDepth([4, 10, 4], [8, 14, 7]);
    for (const cell of block(0, 5, width, height)) referee.add(cell);
    expect(referee.settle(at(28, 12))).toBeLessThan(160);
    expect(Math.max(...referee.chase.monsters.map(({ x, y }) => Math.abs(x - 28) + Math.abs(y - 12)))).toBe(
      radius,
    );
  });

  test('of archers rings the player at its range', () => {
    const referee = Referee.on(openRows(25, 15));
    for (const cell of block(0, 5, 4, 4)) referee.add(cell, { stopAt: 3 });
    referee.settle(at(18, 7), 90);
    const ranges = statesOf(referee, 'arrived').map(({ x, y }) => Math.abs(x - 18) + Math.abs(y - 7));
    expect(ranges).toEqual(Array(12).fill(3));
  });

  test('passes one that flees the other way, without dancing', () => {
    const referee = Referee.on(['.'.repeat(20), `#${'.'.repeat(18)}#`]);
    const monsters = [referee.add(at(10, 0)), referee.add(at(9, 0), { intent: 'flee' })];
    referee.settle(at(0, 0), 20);
    expect(monsters.map(({ state }) => state)).toEqual(['arrived', 'arrived']);
  });

  test('lets a quick monster overtake a slow one', () => {
    const referee = Referee.on(openRows(30, 3));
    const [slow, quick] = [referee.add(at(1, 1), { speed: 0.2 }), referee.add(at(0, 1))];
    referee.run(15, at(29, 1));
    expect(quick.x - slow.x).toBeGreaterThan(5);
  });

  test('moves up a corridor as one, however long the queue', () => {
    const chase = new Chase(finderOn(['.'.repeat(30_010)]));
    for (let x = 0; x < 30_000; x++) chase.add(at(x, 0));
    chase.step(at(30_009, 0));
    expect(chase.monsters.every(({ x }, n) => x === n + 1)).toBe(true);
  });

  test.each([false, true])(
    'takes the second door when the first is crowded (player moving: %s)',
    (moving) => {
      const referee = Referee.on(twoDoors());
      for (const cell of block(4, 0, 10, 8)) referee.add(cell);
      const users = new Set();
      for (let step = 0; step < 70; step++) {
        referee.chase.step(at(27, 3 + (moving ? step % 2 : 0)));
        users.add(referee.chase.at(at(15, 17)));
      }
      expect(users.size).toBeGreaterThan(5);
    },
  );

  test('keeps using the second door once the first through have surrounded a moving player', () => {
    const wall = (y: number) => (y === 3 || y === 23 ? '.' : '#');
    const referee = Referee.on(openRows(61, 41).map((row, y) => row.slice(0, 20) + wall(y) + row.slice(21)));
    for (const cell of block(3, 0, 15, 8)) referee.add(cell);
    const users = new Set();
    for (let step = 0; step < 160; step++) {
      referee.chase.step(at(24, 3 + (step % 2)));
      users.add(referee.chase.at(at(20, 23)));
    }
    expect(users.size).toBeGreaterThan(20);
  });

  test('takes the second door when a guard holds the first', () => {
    const referee = Referee.on(twoDoors());
    referee.add(at(15, 3), { intent: 'hold' });
    for (const cell of block(10, 2, 2, 2)) referee.add(cell);
    expect(referee.settle(at(18, 3))).toBeLessThan(70);
    expect(statesOf(referee, 'arrived')).toHaveLength(4);
  });

  test('gets past a monster that is at home in the only door', () => {
    const referee = Referee.on(['...#...', '.......', '...#...']);
    const doorman = referee.add(at(3, 1), { intent: at(3, 1) });
    const chaser = referee.add(at(0, 1));
    referee.settle(at(6, 2), 40);
    expect([doorman.state, chaser.state]).toEqual(['arrived', 'arrived']);
  });

  test('rests round a monster that is at home in its midst', () => {
    const referee = Referee.on(openRows(15));
    const resident = referee.add(at(7, 5), { intent: at(7, 5) });
    for (const cell of block(0, 0, 10, 3)) referee.add(cell);
    referee.settle(at(7, 7), 150);
    expect(resident.state).toBe('arrived');
  });

  test('sent to one cell gathers round it, and rests', () => {
    const referee = Referee.on(openRows(30, 15));
    for (const cell of block(0, 5, 5, 5)) referee.add(cell, { intent: at(22, 7) });
    referee.settle([], 130);
    expect(statesOf(referee, 'arrived')).toHaveLength(25);
    expect(Math.max(...referee.chase.monsters.map(({ x, y }) => Math.abs(x - 22) + Math.abs(y - 7)))).toBe(3);
  });

  test('on a large map keeps after a player who runs, and closes in exactly once it stops', () => {
    forSeeds({ count: 1, regressions: byDepth([], [302423789]) }, (random) => {
      const referee = Referee.on(randomRows(random, 90, byDepth(20, 90), 'scatter'), {
        moves: random.pick([4, 8]),
      });
      const { finder, mover, chase } = referee;
      for (const cell of random.list(byDepth(10, 40), 40, () => randomOpenCell(random, mover))) {
        if (referee.fits(mover, cell)) referee.add(cell, { speed: Infinity, closest: false });
      }
      let player = randomOpenCell(random, mover);
      for (let step = 0; step < 40; step++) {
        const steps = mover.stepsFrom(player);
        if (steps.length > 0) player = random.pick(steps).to;
        const field = finder.field(player);
        const before = chase.monsters.map((monster) => field.costFrom(monster));
        referee.step(player);
        const cutOff = chase.monsters.map(({ state }) => state === 'unreachable');
        expect(cutOff).toEqual(before.map((cost) => cost === Infinity));
      }
      // On the whole map, a way round to the player's other side may be hundreds of steps long.
      referee.settle(player, byDepth(600, 2000));
      const beside = mover.stepsFrom(player).filter(({ to }) => chase.at(to));
      expect(beside.length > 0).toBe(statesOf(referee, 'unreachable').length < chase.monsters.length);
    });
  });
});

describe('one monster', () => {
  test.each([1, Infinity])(
    'keeps advancing when the cheapest route flips with the player, at speed %d',
    (speed) => {
      for (const first of [0, 1]) {
        const referee = Referee.on(['.33.', '.##.', '....']);
        const monster = referee.add(at(1, 2), { speed });
        for (let step = 0; step < 9 && monster.y > 0; step++) referee.step(at(1 + ((step + first) % 2), 0));
        expect(monster.y).toBe(0);
      }
    },
  );

  test('does so from far off too', () => {
    const rows = ['.33.', ...Array<string>(40).fill('.##.'), '....'];
    const referee = Referee.on(rows);
    const monster = referee.add(at(1, 41));
    for (let step = 0; step < 50 && monster.y > 0; step++) referee.step(at(1 + (step % 2), 0));
    expect(monster.y).toBe(0);
  });
});

describe('the work of a step', () => {
  /** How many buckets of any field, and how many whole searches, some steps take. */
  function workOf(chase: Chase, walk: Cell[], between = () => {}) {
    const fields = vi.spyOn(DistanceField.prototype, 'advance');
    const searches = vi.spyOn(cells, 'cellsOf');
    for (const cell of walk) {
      between();
      chase.step(cell);
    }
    const work = { buckets: fields.mock.calls.length, searches: searches.mock.calls.length };
    vi.restoreAllMocks();
    return work;
  }
  const plain = (side: number) => Grid.fromArray(new Uint8Array(side * side), side);
  const walk = block(30, 30, 20, 1);

  test('does not depend on the map while monsters are near', () => {
    const [small, large] = [200, 1000].map((side) => {
      const chase = new Chase(new Pathfinder(plain(side)));
      for (const cell of block(20, 20, 10, 5)) chase.add(cell);
      return workOf(chase, walk);
    });
    expect(large).toEqual(small);
  });

  test.each([4, 8] as const)(
    'is one search for one far monster, and none while the player stands, %i-way',
    (moves) => {
      const chase = new Chase(new Pathfinder(plain(400), { moves }));
      chase.add(at(399, 399), { speed: Infinity });
      chase.step(at(29, 30));
      expect(workOf(chase, walk)).toEqual({ buckets: 0, searches: walk.length });
      expect(workOf(chase, [walk.at(-1)!, walk.at(-1)!])).toEqual({ buckets: 0, searches: 0 });
    },
  );

  test('is nothing for walkers that are shut in while the map changes, until the door opens', () => {
    const grid = plain(60);
    grid.fill({ x: 55, y: 0, width: 1, height: 60 }, 1);
    const chase = new Chase(new Pathfinder(grid));
    for (const cell of block(58, 10, 1, 30)) chase.add(cell, { intent: at(0, cell.y), closest: false });
    chase.step();
    let edits = 0;
    expect(workOf(chase, walk, () => grid.set(at(5, 5), ++edits % 2))).toEqual({ buckets: 0, searches: 0 });
    grid.set(at(55, 20), 0);
    chase.step();
    expect(chase.monsters.filter(({ state }) => state === 'unreachable')).toEqual([]);
  });

  test('is nothing for monsters that are shut in, until the door opens', () => {
    const grid = plain(300);
    grid.fill({ x: 280, y: 0, width: 1, height: 300 }, 1);
    const chase = new Chase(new Pathfinder(grid));
    for (const cell of block(290, 10, 1, 30)) chase.add(cell, { closest: false });
    chase.step(at(29, 30));
    let edits = 0;
    expect(workOf(chase, walk)).toEqual({ buckets: 0, searches: 0 });
    expect(workOf(chase, walk, () => grid.set(at(5, 5), ++edits % 2))).toEqual({ buckets: 0, searches: 0 });
    expect(new Set(chase.monsters.map(({ state }) => state))).toEqual(new Set(['unreachable']));
    const before = chase.monsters.map((monster) => nameOf(cellOf(monster)));
    grid.set(at(280, 150), 0);
    chase.step(at(49, 30));
    expect(chase.monsters.filter((monster, n) => nameOf(monster) === before[n])).toEqual([]);
  });

  test('is one search, once, for each monster with a destination of its own', () => {
    const chase = new Chase(new Pathfinder(plain(300)));
    for (let y = 100; y < 300; y++) chase.add(at(0, y), { intent: at(299, y) });
    expect(workOf(chase, walk)).toEqual({ buckets: 0, searches: 200 });
  });
});
