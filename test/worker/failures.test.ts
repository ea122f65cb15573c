import { getEventListeners } from 'node:events';
import { describe, expect, test } from 'vitest';
import { openPool } from '../../src/worker/pool.js';
import { at, finderOn, openRows } from '../support/index.js';
import { onThisThread, onThread, poolOn } from './platform.js';

const [from, to] = [at(0, 0), at(7, 7)];
const batchOf = (length) => Array.from({ length }, (_, index) => ({ from, to: at(index % 8, 7) }));
const forever = () => new Promise(() => {});

describe('bad input', () => {
  test.each([
    [at(0.5, 0), to, undefined],
    [from, at(8, 0), undefined],
    [from, [to, null], undefined],
    [from, to, { witin: 1 }],
    [from, to, { inSight: true }],
    [from, to, { avoid: from }],
    [from, to, null],
    [from, to, 5],
  ])('rejects as findPath throws: %j %j %j', async (...values) => {
    const [start, goal, options] = values as never[];
    const finder = finderOn(openRows(8));
    const { pool } = await poolOn(onThisThread, finder, 1);
    const error = await (async () => finder.findPath(start, goal, options))().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Error);
    await expect(pool.findPath(start, goal, options)).rejects.toStrictEqual(error);
    await expect(pool.findPaths([{ from: start, to: goal }], options)).rejects.toStrictEqual(error);
    expect((await pool.findPath(from, to)).cost).toBe(14);
  });

  test('is named where findPath has no counterpart', async () => {
    const finder = finderOn(openRows(8));
    const { pool } = await poolOn(onThisThread, finder, 1);
    const platform = { cores: 2, spawn: onThisThread };
    await expect(openPool(platform, finder.grid as never)).rejects.toThrow(/finder must be a Pathfinder/);
    await expect(openPool(platform, finder, { workers: 0 })).rejects.toThrow(/workers must be .* 1 to 64/);
    await expect(openPool(platform, finder, { worker: 2 } as never)).rejects.toThrow(/mean "workers"/);
    await expect(pool.findPaths({ from, to } as never)).rejects.toThrow(/queries must be a list/);
    await expect(pool.findPaths([null as never])).rejects.toThrow(/queries\[0\] must be/);
    await expect(pool.findPaths([{ from, to, within: 1 } as never])).rejects.toThrow(/options: { within }/);
    const signal = new AbortController() as never;
    await expect(pool.findPath(from, to, { signal })).rejects.toThrow(/signal must be an AbortSignal/);
  });

  test('includes every function, by name', async () => {
    const stepPenalty = () => 0;
    await expect(poolOn(onThisThread, finderOn(openRows(8), { stepPenalty } as never))).rejects.toThrow(
      /cannot use the mover's stepPenalty/,
    );
    const { pool, workers } = await poolOn(onThisThread, finderOn(openRows(8)), 1);
    await expect(pool.findPath(from, (() => true) as never)).rejects.toThrow(/cannot use a test as the goal/);
    await expect(pool.findPath(from, to, { stepPenalty } as never)).rejects.toThrow(/cannot use stepPenalty/);
    await expect(
      pool.findPaths([
        { from, to },
        { from, to, options: { stepPenalty } as never },
      ]),
    ).rejects.toThrow(/cannot use stepPenalty/);
    expect(workers[0].asked).toBe(0);
  });

  test('in opaque rejects the call, even while a worker is being replaced, and spoils nothing', async () => {
    const finder = finderOn(openRows(8), { opaque: (tile) => (tile === '2' ? 'no' : false) } as never);
    const { pool, workers } = await poolOn(onThisThread, finder, 1);
    finder.grid.set(at(3, 3), '2');
    await expect(pool.findPath(from, to)).rejects.toThrow(/opaque\(\) gives tile "2"/);
    workers[0].crash();
    await expect(pool.findPath(from, to)).rejects.toThrow(/opaque\(\) gives tile "2"/);
    finder.grid.set(at(3, 3), '.');
    expect((await pool.findPath(from, to)).cost).toBe(14);
  });

  test('in a cost function rejects the calls under way, and spoils nothing', async () => {
    const finder = finderOn(openRows(8), { costs: (tile) => (tile === '.' ? 1 : -1) });
    const { pool, workers } = await poolOn(onThisThread, finder, 1);
    workers[0].meanwhile = () => finder.grid.set(at(3, 3), '2');
    await expect(pool.findPath(from, to)).rejects.toThrow(/gives tile "2"/);
    workers[0].meanwhile = () => {};
    finder.grid.set(at(3, 3), '.');
    expect((await pool.findPath(from, to)).cost).toBe(14);
  });
});

describe('a signal', () => {
  test('that has aborted posts nothing', async () => {
    const { pool, workers } = await poolOn(onThisThread, finderOn(openRows(8)), 1);
    await expect(pool.findPath(from, to, { signal: AbortSignal.abort('Too late') })).rejects.toBe('Too late');
    await pool.findPath(from, to, { signal: undefined });
    expect(workers[0].asked).toBe(1);
  });

  test('drops the rest of its batch and nothing else', async () => {
    const { pool, workers } = await poolOn(onThisThread, finderOn(openRows(8)), 1);
    const controller = new AbortController();
    workers[0].meanwhile = () => controller.abort();
    const cancelled = pool.findPaths(batchOf(500), { signal: controller.signal });
    const kept = pool.findPaths(batchOf(20));
    await expect(cancelled).rejects.toHaveProperty('name', 'AbortError');
    expect(await kept).toHaveLength(20);
    expect(workers[0].asked).toBeLessThan(25);
  });

  test('has one listener however many calls share it, and none afterwards', async () => {
    const { pool } = await poolOn(onThisThread, finderOn(openRows(8)));
    const { signal } = new AbortController();
    const calls = batchOf(30).map(() => pool.findPath(from, to, { signal }));
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    await Promise.all(calls);
    expect(getEventListeners(signal, 'abort')).toHaveLength(0);
  });

  test('frees a worker from a long search', async () => {
    const { pool, workers } = await poolOn(onThisThread, finderOn(openRows(8)), 1);
    const controller = new AbortController();
    workers[0].meanwhile = () => (controller.abort(), forever());
    await expect(pool.findPath(from, to, { signal: controller.signal })).rejects.toThrow(/abort/);
    expect((await pool.findPath(from, to)).cost).toBe(14);
    expect(workers.map(({ terminated }) => terminated)).toEqual([true, false]);
  });
});

describe('a worker that dies', () => {
  test('is replaced by one that has every edit, and its queries are answered', async () => {
    const finder = finderOn(openRows(8));
    const { pool, workers } = await poolOn(onThread, finder, 1);
    finder.grid.link(from, to);
    const results = pool.findPaths(batchOf(2000));
    await pool.findPath(from, to);
    workers[0].crash();
    expect(await results).toEqual(batchOf(2000).map((query) => finder.findPath(from, query.to)));
    expect(workers).toHaveLength(2);
  });

  test('every time on one query fails that call alone', async () => {
    let deadly = true;
    const fragile = (onDeath) => {
      const worker = onThisThread(onDeath);
      worker.meanwhile = () => deadly && worker.crash();
      return worker;
    };
    const { pool } = await poolOn(fragile, finderOn(openRows(8)));
    await expect(pool.findPath(from, to)).rejects.toThrow(/4 workers died .* Out of memory/);
    deadly = false;
    expect((await pool.findPath(from, to)).cost).toBe(14);
  });

  const stillborn = (when) => (onDeath, index) => {
    const worker = onThisThread(onDeath);
    if (when(index)) queueMicrotask(worker.crash);
    return worker;
  };

  test('at the start fails createPool', async () => {
    const spawn = stillborn((index) => index === 1);
    await expect(poolOn(spawn, finderOn(openRows(8)))).rejects.toThrow(/could not start.* Out of memory/);
  });

  test('and cannot be replaced fails the calls, until a later one can start another', async () => {
    const spawn = stillborn((index) => index === 1);
    const { pool, workers } = await poolOn(spawn, finderOn(openRows(8)), 1);
    workers[0].meanwhile = workers[0].crash;
    await expect(pool.findPath(from, to)).rejects.toThrow(/could not start/);
    expect((await pool.findPath(from, to)).cost).toBe(14);
  });
});

test('close rejects what is under way and what comes later, and starts no more workers', async () => {
  const { pool, workers } = await poolOn(onThisThread, finderOn(openRows(8)));
  const settled = Promise.allSettled([pool.findPaths(batchOf(100))]);
  await Promise.all([pool.close(), pool.close()]);
  expect((await settled)[0]).toHaveProperty('reason.message', 'The pool was closed before it answered.');
  await expect(pool.findPath(from, to)).rejects.toThrow(/pool is closed/);
  expect(workers.map(({ terminated }) => terminated)).toEqual([true, true]);
});
