import { Grid, Pathfinder } from 'gridchase';
import { describe, expect, test } from 'vitest';
import { faultInOutcome, faultInPath } from '../oracle/index.js';
import {
  at,
  finderOn,
  forSeedsAsync,
  openRows,
  print,
  Random,
  randomCell,
  randomEdit,
  randomQuery,
  randomSetup,
  stacked,
  Twins,
} from '../support/index.js';
import { onThisThread, poolOn } from './platform.js';

/** A worker knows the regions, so a goal that is cut off takes it no work. `canReach` does the same here. */
function direct(finder, { from, to, options }) {
  finder.canReach(from, []);
  return finder.findPath(from, to, options);
}

describe('a pool', () => {
  test("gives the main thread's results on every kind of world, as edits follow the map", async () => {
    await forSeedsAsync(80, async (random, seed) => {
      const setup = randomSetup(random);
      const twins = new Twins(seed % 3 === 0 ? stacked(random, setup) : setup);
      const { pool } = await poolOn(onThisThread, twins.finder);
      for (let round = 0; round < 5; round++) {
        const queries = random.list(6, 6, () => randomQuery(random, twins.mover));
        const expected = queries.map((query) => direct(twins.finder, query as never));
        expect(await pool.findPaths(queries)).toEqual(expected);
        // Now and then there are more edits than the log remembers.
        const edits = round === 2 && seed % 8 === 0 ? 5000 : 4;
        for (let edit = 0; edit < edits; edit++) twins.apply(randomEdit(random, twins.world));
      }
      await pool.close();
    });
  });

  test('under edits, answers legally and with what was once the best', async () => {
    await forSeedsAsync(80, async (random, seed) => {
      const twins = new Twins(randomSetup(random, 8));
      const { pool, workers } = await poolOn(onThisThread, twins.finder, 1);
      const queries = random.list(4, 4, () => randomQuery(random, twins.mover, { limits: false }));
      const pasts = [twins.reloaded().mover];
      workers[0].meanwhile = () => {
        for (let edit = 0; edit < 2; edit++) twins.apply(randomEdit(random, twins.world));
        pasts.push(twins.reloaded().mover);
      };
      (await pool.findPaths(queries)).forEach((result, index) => {
        const query = queries[index];
        const where = print({ seed, query, result });
        expect(faultInPath(result, twins.mover, query), where).toBeUndefined();
        const wasBest = (past) => !faultInOutcome(result, past, query);
        expect(pasts.some(wasBest), where).toBe(true);
      });
      await pool.close();
    });
  });

  test('posts the map once, and then only the cells that change', async () => {
    const finder = finderOn(openRows(64));
    const { pool, workers } = await poolOn(onThisThread, finder, 1);
    await pool.findPath(at(0, 0), at(9, 9));
    finder.grid.set(at(1, 0), '#');
    finder.setPenalty(at(2, 0), 3);
    await pool.findPath(at(0, 0), at(9, 9));
    const sent = workers[0].updates.map(({ snapshot, cells }) => [Boolean(snapshot), cells.length]);
    expect(sent).toEqual([
      [true, 0],
      [false, 0],
      [false, 2],
    ]);
  });

  test.each(['.....#', '....#3'])('follows prepare(), before and after it is made, on %s', async (tiles) => {
    const random = new Random(3);
    const rows = openRows(48).map((row) => row.replaceAll('.', () => random.pick(tiles)));
    const twins = new Twins({ rows, mover: { moves: 8 } });
    const queries = random.list(30, 30, () => ({ ...randomQuery(random, twins.mover), options: undefined }));
    const early = await poolOn(onThisThread, twins.finder, 1);
    twins.finder.prepare();
    const late = await poolOn(onThisThread, twins.finder, 1);
    for (const { pool, workers } of [early, late]) {
      expect(await pool.findPaths(queries)).toEqual(queries.map((query) => direct(twins.finder, query)));
      expect(workers[0].updates.filter(({ prepare }) => prepare)).toHaveLength(1);
    }
  });

  test('follows preparing() once it is done, with its effort', async () => {
    const finder = finderOn(['.#..', '....']);
    const { pool, workers } = await poolOn(onThisThread, finder, 1);
    const preparing = finder.preparing({ effort: 10 });
    for (const work of [1, Infinity, Infinity]) {
      const isDone = preparing.advance(work);
      // With nothing changed this makes no new tables, so a worker is not held up again.
      if (isDone) finder.prepare({ effort: 10 });
      const { expanded } = await pool.findPath(at(0, 0), at(3, 0));
      expect(expanded).toBe(finder.findPath(at(0, 0), at(3, 0)).expanded);
      const asked = workers[0].updates.flatMap(({ prepare }) => prepare ?? []);
      expect(asked).toEqual(isDone ? [{ effort: 10 }] : []);
    }
  });

  test('keeps a penalty that was hidden when it was set', async () => {
    const finder = finderOn(['.9..', '....'], { size: 2 });
    const { pool } = await poolOn(onThisThread, finder, 1);
    finder.setPenalty(at(1, 1), 3);
    await pool.findPath(at(0, 0), at(1, 0));
    finder.grid.set(at(1, 0), '.');
    expect((await pool.findPath(at(0, 0), at(1, 0))).cost).toBe(4);
  });

  test('answers even if every path that a worker finds is walled up before it arrives', async () => {
    const finder = finderOn(['...', '.#.', '...']);
    const { pool, workers } = await poolOn(onThisThread, finder, 1);
    const doors = [at(1, 0), at(1, 2)];
    const swap = () => doors.reverse().forEach((door, index) => finder.grid.set(door, '#.'[index]));
    swap();
    workers[0].meanwhile = swap;
    const { path, cost } = await pool.findPath(at(0, 1), at(2, 1));
    expect([finder.canFollow(path!), cost, workers[0].asked]).toEqual([true, 4, 4]);
  });

  test('asks again for a path that got dearer on the way', async () => {
    const finder = finderOn(openRows(5, 2));
    const { pool, workers } = await poolOn(onThisThread, finder, 1);
    workers[0].meanwhile = () => finder.setPenalty(at(2, 0), 1000);
    expect([(await pool.findPath(at(0, 0), at(4, 0))).cost, workers[0].asked]).toEqual([6, 2]);
  });

  test.each([
    ['a wall is removed', (finder) => finder.grid.set(at(1, 0), '.'), '#'],
    ['a link is made', (finder) => finder.grid.link(at(0, 0), at(2, 0), { cost: 2 }), '#'],
    ['a penalty is lifted', (finder) => finder.setPenalty(at(1, 0), 0), '.'],
  ])('asks again for an unreachable goal if %s on the way', async (_, edit, tile) => {
    const finder = finderOn([`.${tile}.`]);
    if (tile === '.') finder.setPenalty(at(1, 0), Infinity);
    const { pool, workers } = await poolOn(onThisThread, finder, 1);
    workers[0].meanwhile = () => edit(finder);
    expect(await pool.findPath(at(0, 0), at(2, 0))).toMatchObject({ status: 'found', cost: 2 });
  });

  test('asks only once if edits on the way change nothing that matters', async () => {
    const finder = finderOn(['...#.', '...#.']);
    const { pool, workers } = await poolOn(onThisThread, finder, 1);
    let frame = 0;
    workers[0].meanwhile = () => finder.grid.set(at(1, 1), '#.'[frame++ % 2]);
    const results = await pool.findPaths([2, 4, 2, 4].map((x) => ({ from: at(0, 0), to: at(x, 0) })));
    expect([results.map(({ cost }) => cost), workers[0].asked]).toEqual([[2, Infinity, 2, Infinity], 4]);
  });

  test('finishes a batch on a grid whose every path is repriced in every frame', async () => {
    const finder = finderOn(['.....']);
    const { pool, workers } = await poolOn(onThisThread, finder, 1);
    let frame = 0;
    workers[0].meanwhile = () => finder.setPenalty(at(2, 0), ++frame);
    const results = await pool.findPaths(
      Array.from({ length: 50 }, () => ({ from: at(0, 0), to: at(4, 0) })),
    );
    expect(new Set(results.map(({ cost }) => cost))).toEqual(new Set([4 + frame]));
  });

  test('carries tags, wallPenalty, shape and opaque, through edits and rollbacks', async () => {
    await forSeedsAsync(80, async (random, seed) => {
      const twins = new Twins(randomSetup(random));
      const { grid } = twins;
      const opaque = random.pick([
        undefined,
        { '#': false, 2: true, '.': false },
        { w: false },
        (tile) => tile === '3' || tile === '#',
      ]);
      const finder = new Pathfinder(grid, {
        ...twins.setup.mover,
        opaque,
        links: random.pick([undefined, [], ['jump']]),
        wallPenalty: random.pick([0, 1.5]),
        shape: random.pick(['line', 'few-turns'] as const),
      });
      const anywhere = () => randomCell(random, twins.world);
      const saved = grid.save();
      grid.link(anywhere(), anywhere(), { tag: 'fall' });
      const { pool } = await poolOn(onThisThread, finder, 1);
      for (let round = 0; round < 4; round++) {
        const queries = random.list(8, 8, () => randomQuery(random, twins.mover));
        for (const query of queries.slice(4)) Object.assign(query.options!, { within: 4, inSight: true });
        const expected = queries.map((query) => direct(finder, query as never));
        expect(await pool.findPaths(queries)).toEqual(expected);
        for (let edit = round === 1 && seed % 4 === 0 ? -3000 : 0; edit < 6; edit++)
          grid.set(anywhere(), random.pick('..#23w'));
        grid.link(anywhere(), anywhere(), { tag: random.pick(['jump', 'fall']) });
        finder.setPenalty(anywhere(), random.pick([2, Infinity]));
        if (round === 2) grid.restore(saved);
      }
      await pool.close();
    });
  });

  test('follows several links on one pair of cells', async () => {
    const finder = finderOn(['.#.'], { links: ['jump', 'fly'] });
    const { grid } = finder;
    const ends = [at(0, 0), at(2, 0)] as const;
    grid.link(...ends, { tag: 'swim', cost: 1 });
    grid.link(...ends, { tag: 'jump', cost: 3 });
    const { pool } = await poolOn(onThisThread, finder, 1);
    const cost = async () => (await pool.findPath(...ends)).cost;
    expect(await cost()).toBe(3);
    grid.link(...ends, { tag: 'fly', cost: 2 });
    expect(await cost()).toBe(2);
    grid.unlink(...ends, { tag: 'fly' });
    expect(await cost()).toBe(3);
    grid.unlink(...ends);
    expect(await cost()).toBe(Infinity);
  });

  test('follows a heightmap', async () => {
    const random = new Random(5);
    const height = () => 1 + random.between(0, 1e9) / 1e9;
    const grid = Grid.fromArray(Float64Array.from({ length: 80 * 80 }, height), 80, {
      costs: (tile) => tile,
    });
    const finder = new Pathfinder(grid, {
      costs: (tile: number) => tile * tile,
      opaque: (tile: number) => tile > 1.7,
    });
    const { pool } = await poolOn(onThisThread, finder, 1);
    const anywhere = () => at(random.between(0, 79), random.between(0, 79));
    for (const edits of [0, 500, 3000]) {
      for (let edit = 0; edit < edits; edit++) grid.set(anywhere(), height());
      const queries = random.list(10, 10, () => ({
        from: anywhere(),
        to: [anywhere(), anywhere()],
        options: { within: 6, inSight: true },
      }));
      const results = await pool.findPaths(queries);
      expect(results).toEqual(queries.map((query) => direct(finder, query)));
      expect(results[0].goalIndex).toBeOneOf([0, 1]);
    }
  });

  test('checks an answer against the edit made on receiving the one before', async () => {
    const finder = finderOn(openRows(3));
    const { pool } = await poolOn(onThisThread, finder, 1);
    const walk = async (_, index) => {
      const { path } = await pool.findPath(at(0, 0), at(2, 0));
      const legal = finder.canFollow(path!);
      finder.grid.set(at(1, 0), index % 2 ? '.' : '#');
      return legal;
    };
    expect(await Promise.all(Array.from({ length: 40 }, walk))).not.toContain(false);
  });

  test('lays the options of a query over those of its batch, and reads each list once', async () => {
    const { pool } = await poolOn(onThisThread, finderOn(openRows(3)));
    const query = { from: at(0, 0), to: at(2, 0), length: 2 };
    const queries = [query, query, { ...query, options: { avoid: [] } }];
    const results = await pool.findPaths(queries.values(), { avoid: [at(1, 0)].values() });
    expect(results.map(({ cost }) => cost)).toEqual([4, 4, 2]);
    expect(await pool.findPaths([])).toEqual([]);
  });
});
