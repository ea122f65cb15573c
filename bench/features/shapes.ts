import { type GridOptions, type MoverOptions, Pathfinder } from 'gridchase';
import type { Report, Score, Settings } from '../support/case.js';
import { isClose } from '../support/check.js';
import { withTerrain } from '../support/generate.js';
import { type BenchMap, gridOf } from '../support/map.js';
import { overMaps, overTimings } from '../support/score.js';
import { timeEach, type Timing } from '../support/timing.js';
import { briefly, halves } from './feature.js';

interface Setting {
  name: string;
  mover?: MoverOptions;
  grid?: GridOptions<number>;
  terrain?: boolean;
  prepared?: boolean;
}

const SETTINGS: Setting[] = [
  { name: '8-way', mover: { moves: 8 } },
  { name: '8-way, prepared', mover: { moves: 8 }, prepared: true },
  { name: '4-way' },
  { name: '4-way, prepared', prepared: true },
  { name: 'terrain', terrain: true },
  { name: 'hexes', grid: { layout: 'hex-odd-r' } },
];

/** What `shape: 'line'` adds to the time of `findPath`, on the large maps and the small. */
export function shapes(settings: Settings): Report {
  const groups = { '': settings.maps, ', small maps': settings.smallMaps };
  const scores = Object.entries(groups).flatMap(([suffix, maps]) =>
    SETTINGS.map((setting): Score => {
      const pairs = maps.map((map) => timeShapes(map, setting, briefly(settings)));
      return {
        label: `shape: 'line', ${setting.name}${suffix}`,
        against: "'few-turns'",
        ...overMaps(pairs.map(([fewTurns, line], at) => [maps[at].name, line.mean / fewTurns.mean])),
        time: overTimings(pairs.map(([, line]) => line)),
        target: 1.5,
      };
    }),
  );
  return { tables: [], scores };
}

function timeShapes(map: BenchMap, setting: Setting, settings: Settings): Timing[] {
  const grid = gridOf(setting.terrain ? withTerrain(map) : map, setting.grid);
  const finders = (['few-turns', 'line'] as const).map(
    (shape) => new Pathfinder(grid, { ...setting.mover, shape }),
  );
  if (setting.prepared) for (const finder of finders) finder.prepare();
  const [queries, others] = halves(map.queries);
  for (const { from, to } of queries.slice(0, 3)) {
    const [fewTurns, line] = finders.map((finder) => finder.findPath(from, to));
    if (!isClose(fewTurns.cost, line.cost) || !finders[1].canFollow(line.path ?? []))
      throw new Error(`Wrong answer on ${map.name}: shape changed a cost, or broke a path.`);
  }
  return finders.map((finder) =>
    timeEach(queries, ({ from, to }) => finder.findPath(from, to), settings, undefined, others),
  );
}
