import { Grid, Pathfinder } from 'gridchase';
import type { Moves } from '../peers/peer.js';
import type { Report, Score, Settings } from '../support/case.js';
import { checkResult } from '../support/check.js';
import { timeFresh } from '../support/fresh.js';
import { type Family, generateMap, withTerrain } from '../support/generate.js';
import { type BenchMap, cellAt, costAt, evenlySpaced, indexOf, type Query } from '../support/map.js';
import { bytesInUse } from '../support/memory.js';
import { Random } from '../support/random.js';
import { Referee } from '../support/referee.js';
import { overMaps, overTimings } from '../support/score.js';
import { format } from '../support/table.js';
import { timeOnce, type Timing } from '../support/timing.js';
import { timePeer } from './contest.js';
import { EIGHT_WAY, mapFor, type Mode, TERRAIN } from './modes.js';

const EFFORT = 10;
/** The rivals and the referee take tens of milliseconds for each query. */
const QUERIES = 40;
const CHECKED_QUERIES = 8;

/** A map, how it is walked, and what its open cells cost beyond their tiles. */
interface World {
  map: BenchMap;
  moves: Moves;
  layout?: 'hex-odd-r';
  extraAt?: (x: number, y: number) => number;
}

/** A world after `prepare`. */
interface Prepared {
  timing: Timing;
  build: number;
  bytes: number;
  /** The share of the queries that needed no search. */
  answered: number;
}

interface Race extends Prepared {
  name: string;
  /** The mean time of what it is compared with, if there is such a thing. */
  theirs: number | null;
}

/** Queries at a high effort, with what the tables took to build. Each build takes seconds, so there are few maps. */
export function highEffort(settings: Settings): Report {
  const generate = (family: Family): BenchMap =>
    settings.quick ? generateMap(family, 64, 10) : generateMap(family, 512, QUERIES);
  const patchy = (['rooms', 'caves', 'open'] as const).map((family) => withTerrain(generate(family)));
  const scattered =
    settings.maps.find(({ name }) => /^(random|scattered)/.test(name)) ?? generate('scattered');
  const open = generate('open');
  const random = new Random(4);
  const noise = Float64Array.from(open.tiles, () => 3 * random.next());

  const againstRival = (label: string, mode: Mode, maps: BenchMap[], target: number) => {
    const races = maps.map((original): Race => {
      const map = mapFor(mode, { ...original, queries: evenlySpaced(original.queries, QUERIES) });
      const ours = measure({ map, moves: mode.moves }, EFFORT, settings);
      return { ...ours, name: map.name, theirs: timePeer(mode.rival, mode.moves, map, settings).mean };
    });
    return { label, against: mode.rival.name, target, races };
  };
  const againstLandmarks = (label: string, maps: BenchMap[], rules: Omit<World, 'map'>, target?: number) => {
    const races = maps.map((map): Race => {
      const [usual, ours] = [1, EFFORT].map((effort) => measure({ map, ...rules }, effort, settings));
      // The default effort leaves landmarks alone on a large map. On a small one there is nothing to compare with.
      return { ...ours, name: map.name, theirs: usual.answered < 0.5 ? usual.timing.mean : null };
    });
    return { label, against: 'landmarks', target, races };
  };
  const groups = [
    againstRival('4-way terrain', TERRAIN, settings.maps, 850),
    againstLandmarks('8-way terrain', patchy, { moves: 8 }, 12),
    againstLandmarks('Hexes with terrain', patchy, { moves: 8, layout: 'hex-odd-r' }, 10),
    againstRival('Scattered obstacles, 8-way', EIGHT_WAY, [scattered], 30),
    againstLandmarks('Smooth blobs, 4-way', [open], { moves: 4, extraAt: blobs }),
    againstLandmarks('Thin roads, 4-way', [open], { moves: 4, extraAt: offRoad }),
    againstLandmarks('Another cost on every cell, 4-way', [open], {
      moves: 4,
      extraAt: (x, y) => noise[indexOf(open, { x, y })],
    }),
  ];

  const columns = {
    Case: 'text',
    Map: 'text',
    Mean: 'time',
    'Slowest 1%': 'time',
    Against: 'text',
    'Its mean': 'time',
    'Speed-up': 'ratio',
    'With no search, %': 'number',
    'prepare()': 'time',
    'Bytes a cell': 'number',
  } as const;
  const rows = groups.flatMap(({ label, against, races }) =>
    races.map(({ name, timing, theirs, answered, build, bytes }) => [
      label,
      name,
      timing.mean,
      timing.slowest,
      against,
      theirs,
      theirs && theirs / timing.mean,
      100 * answered,
      build,
      bytes,
    ]),
  );
  const scores = groups.flatMap(({ label, against, target, races }): Score[] => {
    if (races.some(({ theirs }) => theirs === null)) return [];
    const ratios = overMaps(races.map(({ name, timing, theirs }) => [name, theirs! / timing.mean]));
    const time = overTimings(races.map(({ timing }) => timing));
    const build = format(Math.max(...races.map((race) => race.build)), 'time');
    const bytes = Math.round(Math.max(...races.map((race) => race.bytes)));
    const cost = `effort ${EFFORT}: up to ${build} and ${bytes} bytes a cell`;
    return [{ label: `${label} (${cost})`, against, target, isSpeedUp: true, time, ...ratios }];
  });
  return { tables: [{ title: `Prepared with an effort of ${EFFORT}`, columns, rows }], scores };
}

/** Rounded patches that cost from 1 to 5, each in rings. */
function blobs(x: number, y: number): number {
  return Math.round(2 + Math.sin(x / 19 + 2 * Math.sin(y / 43)) + Math.sin(y / 23 + 2 * Math.sin(x / 37)));
}

/** Ground that costs 3, crossed by winding roads one cell wide. */
function offRoad(x: number, y: number): number {
  const isRoad = (along: number, across: number): boolean =>
    [along, along + 1].some((at) => (across + Math.round(8 * Math.sin(at / 20))) % 48 === 0);
  return isRoad(x, y) || isRoad(y, x) ? 0 : 2;
}

/** Prepares a world, times its queries, and checks their answers. */
function measure({ map, moves, layout, extraAt }: World, effort: number, settings: Settings): Prepared {
  const referee = new Referee(map, { moves, layout });
  const costs = Float64Array.from(map.tiles, (_, index) => {
    const cell = cellAt(map, index);
    const extra = extraAt?.(cell.x, cell.y) ?? 0;
    referee.setPenalty(cell, extra);
    return costAt(map, cell.x, cell.y) + extra;
  });
  const grid = Grid.fromArray(costs, map.width, { costs: (tile) => tile, layout });
  const finder = new Pathfinder(grid, layout ? {} : { moves });
  const solve = ({ from, to }: Query) => finder.findPath(from, to);
  const before = bytesInUse();
  const build = timeOnce(() => finder.prepare({ effort }));
  const timing = timeFresh(map, solve, settings);
  const bytes = (bytesInUse() - before) / costs.length;
  for (const { from, to } of evenlySpaced(map.queries, CHECKED_QUERIES))
    checkResult(referee, { from, to }, finder.findPath(from, to), referee.cheapest({ from, to }));
  const answered = map.queries.filter((query) => solve(query).expanded === 0).length / map.queries.length;
  return { timing, build, bytes, answered };
}
