import { type Cell, Grid, Pathfinder } from 'gridchase';
import { briefly } from '../features/feature.js';
import type { Report, Score, Settings } from '../support/case.js';
import { type Family, generateMap, mainRegion, withTerrain } from '../support/generate.js';
import { type BenchMap, gridOf, indexOf, MUD_COSTS, type Query, rowsOf, WALL } from '../support/map.js';
import { Random } from '../support/random.js';
import { mean, timeEach } from '../support/timing.js';

const FLOORS = 5;
const MIDDLE = 2;

/** Floors of one kind, and the lower end of each staircase. */
interface Building {
  readonly maps: BenchMap[];
  readonly stairs: Cell[];
}

/** What floors cost a query that keeps to one, and how little a query across them expands. */
export function floors(settings: Settings): Report {
  const size = settings.quick ? 48 : 250;
  const count = settings.quick ? 4 : 40;
  const scores: Score[] = [];
  const rows: Report['tables'][number]['rows'] = [];
  for (const [family, hasTerrain] of [
    ['open', false],
    ['caves', false],
    ['rooms', false],
    ['open', true],
  ] as const) {
    const building = buildingOf(family, hasTerrain, size, 10, count);
    const { queries } = building.maps[MIDDLE];
    const lifted = queries.map(({ from, to }) => ({ from: onFloor(from, MIDDLE), to: onFloor(to, MIDDLE) }));
    const time = (grid: Grid, asked: Query[]): ReturnType<typeof timeEach> => {
      const finder = new Pathfinder(grid, { moves: 8 });
      return timeEach(asked, ({ from, to }) => finder.findPath(from, to), briefly(settings));
    };
    const flat = time(gridOf(building.maps[MIDDLE]), queries);
    const stacked = time(stackOf(building), lifted);
    const label = `One floor of five, 40 stairs, ${family}${hasTerrain ? ' with terrain' : ''}`;
    scores.push({
      label,
      against: 'a flat map',
      target: 1.3,
      ratio: stacked.mean / flat.mean,
      time: stacked,
    });
  }
  for (const family of ['open', 'scattered', 'rooms'] as const) {
    const building = buildingOf(family, true, size, 12, count);
    const [ours, aside] = expansionsAcross(building);
    rows.push([family, ours, aside, ours / aside]);
  }
  const columns = { Terrain: 'text', Stacked: 'number', 'Side by side': 'number', Ratio: 'ratio' } as const;
  const title = `Cells expanded across five floors of ${size} x ${size}, with a dozen stairs each`;
  return { tables: [{ title, columns, rows, notes: ['The target is a ratio of at most 0.5.'] }], scores };
}

function buildingOf(
  family: Family,
  hasTerrain: boolean,
  size: number,
  stairsEach: number,
  queries: number,
): Building {
  const random = new Random(5);
  const maps = Array.from({ length: FLOORS }, (_, z) => {
    const map = generateMap(family, size, queries, z + 1);
    return hasTerrain ? withTerrain(map, z + 1) : map;
  });
  const stairs = maps.slice(1).flatMap((upper, z) => {
    const above = new Set(mainRegion(upper).map((cell) => indexOf(upper, cell)));
    const spots = mainRegion(maps[z]).filter((cell) => above.has(indexOf(upper, cell)));
    return Array.from({ length: stairsEach }, () => onFloor(random.pick(spots), z));
  });
  return { maps, stairs };
}

function onFloor({ x, y }: Cell, z: number): Cell {
  return { x, y, z };
}

function stackOf({ maps, stairs }: Building): Grid {
  const grid = Grid.stack(maps.map((map) => gridOf(map)));
  for (const foot of stairs) grid.link(foot, onFloor(foot, foot.z! + 1));
  return grid;
}

/** The mean for queries between two floors: on a stack, and on one grid that has the floors side by side. */
function expansionsAcross(building: Building): [stacked: number, sideBySide: number] {
  const { maps, stairs } = building;
  const aside = ({ x, y, z = 0 }: Cell): Cell => ({ x: x + z * (maps[0].width + 1), y });
  const floorRows = maps.map(rowsOf);
  const rows = floorRows[0].map((_, y) => floorRows.flatMap((floor) => [...floor[y], WALL]));
  const wide = Grid.fromRows(rows, { costs: MUD_COSTS });
  for (const foot of stairs) wide.link(aside(foot), aside(onFloor(foot, foot.z! + 1)));
  const [ours, theirs] = [stackOf(building), wide].map((grid) => new Pathfinder(grid));
  const pairs = maps[0].queries.map((_, at) => {
    const z = at % FLOORS;
    const other = (z + 1 + (Math.floor(at / FLOORS) % (FLOORS - 1))) % FLOORS;
    const [from, to] = [onFloor(maps[z].queries[at].from, z), onFloor(maps[other].queries[at].to, other)];
    const results = [ours.findPath(from, to), theirs.findPath(aside(from), aside(to))];
    if (results[0].cost !== results[1].cost)
      throw new Error(`The two costs differ for query ${at} across floors.`);
    return results.map(({ expanded }) => expanded);
  });
  return [mean(pairs.map(([stacked]) => stacked)), mean(pairs.map(([, sideBySide]) => sideBySide))];
}
