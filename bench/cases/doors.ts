import type { Cell, Pathfinder } from 'gridchase';
import { briefly } from '../features/feature.js';
import type { Report, Settings } from '../support/case.js';
import { checkAnswer } from '../support/check.js';
import { timeFresh } from '../support/fresh.js';
import { type BenchMap, evenlySpaced, FLOOR, type Query, WALL } from '../support/map.js';
import { overMaps, overTimings } from '../support/score.js';
import type { Effort } from '../support/timing.js';
import { timeChecked } from './contest.js';
import { doorsToOpen, doorsToShut, withTile } from './door-cells.js';
import { cheapestCosts, finderFor, mapFor, type Mode } from './modes.js';

/** A prepared map after 10 doors are shut, then 10 walls opened, then 50 more: against an unprepared one like it. */
export function preparedAfterDoors(mode: Mode, settings: Settings): Report {
  const label = `${mode.label}, prepared, after edits`;
  const results = settings.fewMaps.flatMap((original) => {
    let map = mapFor(mode, { ...original, queries: evenlySpaced(original.queries, 50) });
    const finder = finderFor(mode, map);
    finder.prepare();
    const walls = doorsToOpen(map, 60);
    const stages: [string, Cell[], number][] = [
      ['10 shut', doorsToShut(map, 10), WALL],
      ['10 opened', walls.slice(0, 10), FLOOR],
      ['60 opened', walls.slice(10), FLOOR],
    ];
    return stages.map(([stage, doors, tile]) => {
      for (const door of doors) finder.grid.set(door, tile);
      map = withTile(map, doors, tile);
      const cheapest = cheapestCosts(mode, map);
      const both = [finder, finderFor(mode, map)];
      const [first, plainFirst] = both.map((each) => timeAfterEdit(each, map, doors[0], briefly(settings)));
      const [ours, unprepared] = both.map((each) =>
        timeChecked(each, mode.moves, map, cheapest, briefly(settings)),
      );
      return {
        name: map.name,
        stage,
        first,
        firstRatio: first / plainFirst,
        ours,
        plain: unprepared.mean,
        ratio: ours.mean / unprepared.mean,
      };
    });
  });
  const columns = {
    Map: 'text',
    After: 'text',
    Mean: 'time',
    'Slowest 1%': 'time',
    Unprepared: 'time',
    Ratio: 'ratio',
    'First after an edit': 'time',
    'Against unprepared': 'ratio',
  } as const;
  const rows = results.map(({ name, stage, first, firstRatio, ours, plain, ratio }) => [
    name,
    stage,
    ours.mean,
    ours.slowest,
    plain,
    ratio,
    first,
    firstRatio,
  ]);
  const last = results.filter(({ stage }) => stage === '60 opened');
  const score = {
    label: `${mode.label}, prepared, 60 walls opened`,
    against: 'unprepared',
    target: 1,
    time: overTimings(last.map(({ ours }) => ours)),
    ...overMaps(last.map(({ name, ratio }) => [name, ratio])),
  };
  const firstScore = {
    label: `${mode.label}, prepared, first query after an edit, at worst`,
    against: 'unprepared',
    target: 1,
    ratio: Math.max(...results.map(({ firstRatio }) => firstRatio)),
  };
  return { tables: [{ title: label, columns, rows }], scores: [score, firstScore] };
}

/** The mean time of a query when a door has just been toggled. The door is left as it was. */
function timeAfterEdit(finder: Pathfinder, map: BenchMap, door: Cell, effort: Effort): number {
  const { grid } = finder;
  const tile = grid.get(door);
  const toggle = (): void => grid.set(door, grid.get(door) === WALL ? FLOOR : WALL);
  const { mean } = timeFresh(map, ({ from, to }) => finder.findPath(from, to), effort, toggle);
  grid.set(door, tile);
  return mean;
}

/** An edit and a query together, against the query alone. Each door is shut for one query and open for the next. */
export function toggleThenQuery(mode: Mode, target: number, settings: Settings): Report {
  const label = `Toggle a door, then query: ${mode.label.toLowerCase()}`;
  const results = settings.fewMaps.map((original) => {
    const map = mapFor(mode, original);
    const finder = finderFor(mode, map);
    const solve = ({ from, to }: Query) => finder.findPath(from, to);
    const alone = timeFresh(map, solve, settings);
    const doors = doorsToShut(map, 10);
    const floors = doors.map((door) => finder.grid.get(door));
    let turn = 0;
    const toggleAndSolve = (query: Query) => {
      const door = (turn >> 1) % doors.length;
      finder.grid.set(doors[door], turn++ % 2 === 0 ? WALL : floors[door]);
      return solve(query);
    };
    const toggled = timeFresh(map, toggleAndSolve, settings);
    checkDoors(mode, map, finder, doors);
    const ratio = toggled.mean / alone.mean;
    return {
      name: map.name,
      ratio,
      toggled,
      row: [map.name, alone.mean, alone.slowest, toggled.mean, toggled.slowest, ratio],
    };
  });
  const columns = {
    Map: 'text',
    'Query alone': 'time',
    'Its slowest 1%': 'time',
    'Toggle and query': 'time',
    'Slowest 1%': 'time',
    Ratio: 'ratio',
  } as const;
  const ratios = overMaps(results.map(({ name, ratio }) => [name, ratio]));
  return {
    tables: [{ title: label, columns, rows: results.map(({ row }) => row) }],
    scores: [
      {
        label,
        against: 'the query alone',
        target,
        time: overTimings(results.map(({ toggled }) => toggled)),
        ...ratios,
      },
    ],
  };
}

/** Shuts the doors, and checks a sample of the answers of a finder that has lived through many edits. */
function checkDoors(mode: Mode, map: BenchMap, finder: Pathfinder, doors: Cell[]): void {
  for (const door of doors) finder.grid.set(door, WALL);
  const edited = withTile({ ...map, queries: evenlySpaced(map.queries, 20) }, doors, WALL);
  const cheapest = cheapestCosts(mode, edited);
  edited.queries.forEach((query, i) =>
    checkAnswer(edited, mode.moves, query, finder.findPath(query.from, query.to), cheapest[i]),
  );
}
