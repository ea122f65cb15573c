import { type Cell, Grid, Pathfinder } from 'gridchase';
import { briefly } from '../features/feature.js';
import type { Report, Score, Settings } from '../support/case.js';
import { type Family, generateMap, mainRegion, withTerrain } from '../support/generate.js';
import { type BenchMap, gridOf, indexOf, MUD_COSTS, type Query, rowsOf, WALL } from '../support/map.js';
import { Random } from '../support/random.js';
import { mean, timeEach, type Timing } from '../support/timing.js';

const FLOORS = 5;
const MIDDLE = 2;

type Timer = () => Timing;

/** Floors of one kind, and the lower end of each staircase. */
interface Building {
  readonly name: string;
  readonly maps: BenchMap[];
  readonly stairs: Cell[];
}

/** What floors cost a query that keeps to one, how little a query across them expands, and what a hole costs `canReach`. */
export function floors(settings: Settings): Report {
  const size = settings.quick ? 48 : 250;
  const count = settings.quick ? 4 : 40;
  const plain = (['open', 'caves', 'rooms'] as const).map((family) =>
    buildingOf(family, false, size, 10, count),
  );
  const oneFloor = [...plain, buildingOf('open', true, size, 10, count)].map((building) =>
    scoreOneFloor(building, settings),
  );
  const across = (['open', 'rooms'] as const).map((family): Score => {
    const building = buildingOf(family, true, size, 12, count);
    const [stacked, sideBySide] = expansionsAcross(building);
    return {
      label: `Across five floors, 48 stairs, ${building.name}`,
      against: 'floors side by side',
      of: 'expansions',
      target: 0.5,
      ratio: stacked / sideBySide,
    };
  });
  return { tables: [], scores: [...oneFloor, ...across, scoreHole(plain[2], settings)] };
}

function scoreOneFloor(building: Building, settings: Settings): Score {
  const map = building.maps[MIDDLE];
  const lifted = map.queries.map(({ from, to }) => ({
    from: onFloor(from, MIDDLE),
    to: onFloor(to, MIDDLE),
  }));
  const timer = (grid: Grid, queries: Query[]): Timer => {
    const finder = new Pathfinder(grid, { moves: 8 });
    return () => timeEach(queries, ({ from, to }) => finder.findPath(from, to), briefly(settings));
  };
  return {
    label: `One floor of five, 40 stairs, ${building.name}`,
    against: 'a flat map',
    target: 1.3,
    ...compare(timer(stackOf(building), lifted), timer(gridOf(map), map.queries)),
  };
}

/** The queries lead from the lowest floor to the highest, and the hole leads down. */
function scoreHole(building: Building, settings: Settings): Score {
  const { maps, stairs } = building;
  const top = FLOORS - 1;
  const queries = maps[0].queries.map(({ from }, at) => ({
    from,
    to: onFloor(maps[top].queries[at].to, top),
  }));
  const timer = (oneWay: boolean): Timer => {
    const grid = stackOf(building);
    grid.link(onFloor(stairs[0], 1), stairs[1], { oneWay });
    const finder = new Pathfinder(grid);
    return () => timeEach(queries, ({ from, to }) => finder.canReach(from, to), briefly(settings));
  };
  return {
    label: 'canReach across five floors, with a hole',
    against: 'no hole',
    ...compare(timer(true), timer(false)),
  };
}

/** Both run once beforehand, so that neither is timed while the engine compiles for the other. */
function compare(ours: Timer, baseline: Timer): Pick<Score, 'ratio' | 'time'> {
  ours();
  baseline();
  const time = ours();
  return { ratio: time.mean / baseline().mean, time };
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
  return { name: hasTerrain ? `${family} with terrain` : family, maps, stairs };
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
