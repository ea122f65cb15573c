import { availableParallelism } from 'node:os';
import type { Result } from 'gridchase';
import { createPool } from 'gridchase/worker';
import { finderFor, mapFor, type Mode } from './cases/modes.js';
import type { Report, Settings } from './support/case.js';
import { checkAnswer } from './support/check.js';
import { otherQueries } from './support/fresh.js';
import type { BenchMap } from './support/map.js';
import { overMaps } from './support/score.js';
import { timeOnce } from './support/timing.js';

const WORKERS = 2;
/** A batch is repeated until it is this much work for one thread, or holds this many cells of path. */
const BATCH_MILLISECONDS = 150;
const MOST_CELLS = 1_000_000;
/** Each worker compiles the search afresh, and slowly while every core is busy. */
const WARM_UP_PASSES = 5;

/** A batch of the longest quarter of 400 queries: in a pool of two workers, and in a loop on one thread. */
export async function twoWorkers(mode: Mode, target: number, settings: Settings): Promise<Report> {
  const rows: [string, number, number, number, number, number][] = [];
  for (const map of settings.fewMaps) {
    const { count, start, alone, pooled } = await race(mode, mapFor(mode, map), settings);
    rows.push([map.name, count, start, alone / count, pooled / count, alone / pooled]);
  }
  const label = `${mode.label}, ${WORKERS} workers`;
  const columns = {
    Map: 'text',
    Queries: 'number',
    'createPool()': 'time',
    'One thread': 'time',
    Pool: 'time',
    'Speed-up': 'ratio',
  } as const;
  const notes = [`The workers and the main thread share ${availableParallelism()} cores.`];
  const ratios = overMaps(rows.map((row) => [row[0], row[5]]));
  return {
    tables: [{ title: label, columns, rows, notes }],
    scores: [{ label, against: 'one thread', target, isSpeedUp: true, ...ratios }],
  };
}

async function race(mode: Mode, map: BenchMap, { passes, quick }: Settings) {
  const finder = finderFor(mode, map);
  const queries = quick ? map.queries : otherQueries(map).slice(0, 400);
  const longest = queries
    .map((query) => ({ ...query, cells: finder.findPath(query.from, query.to).path?.length ?? 1 }))
    .sort((a, b) => b.cells - a.cells)
    .slice(0, Math.ceil(queries.length / 4));
  const once = timeOnce(() => longest.map(({ from, to }) => finder.findPath(from, to)));
  const cells = longest.reduce((sum, query) => sum + query.cells, 0);
  const repeats = quick ? 1 : Math.ceil(Math.min(BATCH_MILLISECONDS / once, MOST_CELLS / cells));
  const batch = Array.from({ length: repeats }, () => longest).flat();

  let begun = performance.now();
  const pool = await createPool(finder, { workers: WORKERS });
  const times = { count: batch.length, start: performance.now() - begun, alone: Infinity, pooled: Infinity };
  try {
    for (let pass = 0; pass < passes + (quick ? 1 : WARM_UP_PASSES); pass++) {
      begun = performance.now();
      const costs = batch.map(({ from, to }) => finder.findPath(from, to)).map(({ cost }) => cost);
      times.alone = Math.min(times.alone, performance.now() - begun);
      begun = performance.now();
      const results: Result[] = await pool.findPaths(batch);
      times.pooled = Math.min(times.pooled, performance.now() - begun);
      results.forEach((result, at) => checkAnswer(map, mode.moves, batch[at], result, costs[at]));
    }
  } finally {
    await pool.close();
  }
  return times;
}
