import { describe, expect, test } from 'vitest';
import { faultInOutcome, faultInPath, priceOf } from '../oracle/index.js';
import {
  at,
  finderOn,
  openRows,
  print,
  Random,
  randomEdit,
  randomQuery,
  randomSetup,
  Twins,
} from '../support/index.js';
import { onThisThread, poolOn } from './platform.js';

const seeds = (count) => Array.from({ length: Number(process.env.CASES ?? count) }, (_, at) => at + 1);
/** A worker knows the regions, so a goal that is cut off takes it no work. `canReach` does the same here. */
function direct(finder, { from, to, options }) {
  finder.canReach(from, []);
  return finder.findPath(from, to, options);
}

describe('a pool', () => {
  test("gives the main thread's results on every kind of world, as edits follow the map", async () => {
    for (const seed of seeds(80)) {
      const random = new Random(seed);
      const twins = new Twins(randomSetup(random));
      const { pool } = await poolOn(onThisThread, twins.finder);
      for (let round = 0; round < 5; round++) {
        const queries = random.list(6, 6, () => randomQuery(random, twins.mover));
        const expected = queries.map((query) => direct(twins.finder, query as never));
        expect(await pool.findPaths(queries), `seed ${seed}`).toEqual(expected);
        // Now and then there are more edits than the log remembers.
        const edits = round === 2 && seed % 8 === 0 ? 5000 : 4;
        for (let edit = 0; edit < edits; edit++) twins.apply(randomEdit(random, twins.world));
      }
      await pool.close();
    }
  });

  test('under edits, answers legally and with what was once the best', async () => {
    for (const seed of seeds(80)) {
      const random = new Random(seed);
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
        const wasBest = (past) => {
          const cost = result.path ? priceIn(past, result.path, query as never) : Infinity;
          return [cost, result.cost].some((cost) => !faultInOutcome({ ...result, cost }, past, query));
        };
        expect(pasts.some(wasBest), where).toBe(true);
      });
      await pool.close();
    }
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

function priceIn(mover, path, { from, options }) {
  return priceOf(mover.avoiding(options.avoid ?? [], from), path, options.turnCost);
}
