import { getHeapStatistics } from 'node:v8';
import { EIGHT_WAY, finderFor, FOUR_WAY, mapFor, type Mode, MODES } from '../cases/modes.js';
import { l1PathFinder } from '../peers/l1-path-finder.js';
import { joinReports, type Report, type Settings } from '../support/case.js';
import { generateMap, mainRegion } from '../support/generate.js';
import { type BenchMap, rowsOf, type TileMap } from '../support/map.js';
import { overMaps } from '../support/score.js';
import { mean, timeEach } from '../support/timing.js';
import { manyTeams, squads } from './groups.js';
import { huntOn, start, timeHunt } from './hunt.js';
import { cityOf, horde, slowestSteps, teams } from './spikes.js';
import { ownGoals, walkersAfterEdits } from './walkers.js';

/** Every target for the chase, and how many walkers get home on the multi-agent scenarios. */
export function chaseCases(settings: Settings): Report {
  const city = cityOf(settings.maps);
  // These go first, so that the timed games run compiled code.
  const untargeted = [garbage(city, settings), ownGoals(settings)];
  // A long game is its own repetition, so it takes one pass for every three that are asked for.
  const long = { ...settings, passes: Math.ceil(settings.passes / 3) };
  return joinReports([
    horde(long),
    slowestSteps(long),
    teams(city, long),
    manyTeams(city, long),
    squads(city, long),
    walkersAfterEdits(settings),
    smallMaps(settings),
    nearby(settings),
    loner(long),
    ...untargeted,
  ]);
}

/** The peer answers for the cells that the monsters really pass through. */
function smallMaps(settings: Settings): Report {
  const title = 'Chase: 200 monsters on 64 x 64';
  const results = settings.smallMaps
    .filter(({ width, height }) => width === 64 && height === 64)
    .concat(generateMap('scattered', 64, 0, 2))
    .map((map) => {
      const hunt = huntOn(finderFor(FOUR_WAY, map), mainRegion(map), 200, 100);
      const chase = start(hunt);
      const { solve } = l1PathFinder.load(rowsOf(map), 4);
      const turns = hunt.walk.map((to) => {
        const queries = chase.monsters.map(({ x, y }) => ({ from: { x, y }, to }));
        chase.step(to);
        return queries;
      });
      const theirs = timeEach(turns, (queries) => queries.forEach((query) => solve(query)), settings).mean;
      return { name: map.name, ours: timeHunt(hunt, settings).mean, theirs };
    });
  const columns = {
    Map: 'text',
    Step: 'time',
    '200 queries to l1-path-finder': 'time',
    'Speed-up': 'ratio',
  } as const;
  const rows = results.map(({ name, ours, theirs }) => [name, ours, theirs, theirs / ours]);
  const ratios = overMaps(results.map(({ name, ours, theirs }) => [name, theirs / ours]));
  return {
    tables: [{ title, columns, rows }],
    scores: [{ label: title, against: l1PathFinder.name, isSpeedUp: true, target: 10, ...ratios }],
  };
}

/** The same hunt in the same surroundings, which repeat to fill the larger map. */
function nearby(settings: Settings): Report {
  const title = 'Chase: 200 monsters within 30 cells';
  const patch = generateMap('scattered', 128, 0);
  const cells = mainRegion(patch).filter(({ x, y }) => Math.abs(x - 64) + Math.abs(y - 64) <= 15);
  const sizes = [128, settings.quick ? 512 : 2048];
  const times = sizes.map((size) => {
    const shift = size === 128 ? 0 : size / 2;
    const shifted = cells.map(({ x, y }) => ({ x: x + shift, y: y + shift }));
    return timeHunt(huntOn(finderFor(FOUR_WAY, repeated(patch, size)), shifted, 200, 300), settings).mean;
  });
  const rows = sizes.map((size, at) => [`${size} x ${size}`, times[at]]);
  return {
    tables: [{ title, columns: { Map: 'text', Step: 'time' }, rows }],
    scores: [
      { label: `${title}, ${rows[1][0]}`, against: '128 x 128', ratio: times[1] / times[0], target: 1.5 },
    ],
  };
}

function loner(settings: Settings): Report {
  return joinReports(
    MODES.map((mode) => {
      const title = `Chase: one far monster, ${mode.label.toLowerCase()}`;
      const results = settings.fewMaps.map((map) => ({ name: map.name, ...timeLoner(mode, map, settings) }));
      const columns = { Map: 'text', Step: 'time', findPath: 'time', Ratio: 'ratio' } as const;
      const rows = results.map(({ name, step, query }) => [name, step, query, step / query]);
      const ratios = overMaps(results.map(({ name, step, query }) => [name, step / query]));
      return {
        tables: [{ title, columns, rows }],
        scores: [{ label: title, against: 'one findPath', target: 2, ...ratios }],
      };
    }),
  );
}

function timeLoner(mode: Mode, map: BenchMap, settings: Settings) {
  const finder = finderFor(mode, mapFor(mode, map));
  const paths = map.queries.map(({ from, to }) => finder.findPath(from, to).path ?? []);
  const path = paths.reduce((longest, other) => (other.length > longest.length ? other : longest));
  const hunt = { finder, starts: [path[0]], walk: path.slice(-Math.min(20, path.length >> 2)) };
  const chase = start(hunt);
  const queries = hunt.walk.map((to) => {
    const [{ x, y }] = chase.monsters;
    chase.step(to);
    return { from: { x, y }, to };
  });
  const query = timeEach(queries, ({ from, to }) => finder.findPath(from, to), settings).mean;
  return { step: timeHunt(hunt, settings).mean, query };
}

function garbage(map: BenchMap, settings: Settings): Report {
  const cells = mainRegion(map);
  const rows = [100, Math.min(10_000, cells.length >> 3)].flatMap((count) =>
    [FOUR_WAY, EIGHT_WAY].map((mode) => {
      const hunt = huntOn(finderFor(mode, map), cells, count, settings.quick ? 40 : 60);
      const chase = start(hunt);
      const bytes = hunt.walk.map((cell) => bytesMadeBy(() => chase.step(cell)) - bytesMadeBy(() => cell));
      // A step in which the collector ran shows as a loss.
      const steady = bytes.slice(bytes.length / 2).filter((made) => made >= 0);
      return [`${count.toLocaleString('en')}, ${mode.label}`, Math.round(mean(steady)).toLocaleString('en')];
    }),
  );
  const title = `Chase: garbage on ${map.name}`;
  return { tables: [{ title, columns: { Monsters: 'text', 'Bytes a step': 'text' }, rows }], scores: [] };
}

function repeated(patch: TileMap, size: number): TileMap {
  const tiles = new Uint8Array(size * size).map((_, cell) => {
    const [x, y] = [(cell % size) % patch.width, Math.floor(cell / size) % patch.height];
    return patch.tiles[y * patch.width + x];
  });
  return { name: `${patch.name} repeated`, width: size, height: size, tiles };
}

function bytesMadeBy(work: () => unknown): number {
  const before = getHeapStatistics().used_heap_size;
  work();
  return getHeapStatistics().used_heap_size - before;
}
