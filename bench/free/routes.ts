import { type Cell, FreeMover, type Point } from 'gridchase';
import { Contest } from '../cases/contest.js';
import { EIGHT_WAY } from '../cases/modes.js';
import type { Report, Score, Settings } from '../support/case.js';
import { timeFresh } from '../support/fresh.js';
import { type BenchMap, evenlySpaced, gridOf, type Query } from '../support/map.js';
import { overMaps, overTimings } from '../support/score.js';
import { mean } from '../support/timing.js';
import { Shortest } from './shortest.js';

const RADIUS = 0.25;
/** The referee is slow, so it judges only this many routes on a map. */
const JUDGED = 20;
/** On a map with more corners than this, it judges only routes whose ends are at most so far apart. */
const MANY_CORNERS = 30_000;
const FARTHEST_AMONG_MANY = 150;

export const middleOf = ({ x, y }: Cell): Point => ({ x: x + 0.5, y: y + 0.5 });

/** Taut routes: their time beside fast-astar's paths of cells, and their length beside the true shortest. */
export function freeRoutes(settings: Settings): Report {
  const races = settings.maps.map((map) => {
    const mover = new FreeMover(gridOf(map), { radius: RADIUS });
    const solve = ({ from, to }: Query) => mover.findRoute(middleOf(from), middleOf(to));
    const theirs = Contest.of(EIGHT_WAY, map, settings).rival().mean;
    const plain = timeFresh(map, solve, settings);
    const excess = [RADIUS, 0.001].map((radius) => excessOn(map, radius, settings.quick ? 3 : JUDGED));
    mover.finder.prepare();
    return { name: map.name, theirs, plain, prepared: timeFresh(map, solve, settings), excess };
  });
  const scoreOf = (label: string, kind: 'plain' | 'prepared', target: number): Score => ({
    label,
    against: 'fast-astar',
    target,
    isSpeedUp: true,
    time: overTimings(races.map((race) => race[kind])),
    ...overMaps(races.map((race) => [race.name, race.theirs / race[kind].mean])),
  });
  const [usual, thin] = [0, 1].map((at) => mean(races.map(({ excess }) => excess[at])));
  const columns = {
    Map: 'text',
    findRoute: 'time',
    'Slowest 1%': 'time',
    Prepared: 'time',
    'fast-astar': 'time',
    '% longer': 'number',
    '% longer, for a point': 'number',
  } as const;
  const rows = races.map(({ name, plain, prepared, theirs, excess }) => [
    name,
    plain.mean,
    plain.slowest,
    prepared.mean,
    theirs,
    ...excess,
  ]);
  const notes = [
    `Routes average ${usual.toFixed(2)}% longer than the true shortest, and ${thin.toFixed(2)}% for a point. ` +
      `The target is at most 0.5%. Among over ${MANY_CORNERS} corners, only trips of up to ${FARTHEST_AMONG_MANY} cells are judged.`,
  ];
  return {
    tables: [{ title: `Free routes, radius ${RADIUS}`, columns, rows, notes }],
    scores: [scoreOf('Free routes', 'plain', 25), scoreOf('Free routes, prepared', 'prepared', 45)],
  };
}

/** By how many percent routes exceed the shortest. It throws if one touches a wall. */
function excessOn(map: BenchMap, radius: number, count: number): number {
  const mover = new FreeMover(gridOf(map), { radius });
  const referee = new Shortest(map, radius);
  const isNear = ({ from, to }: Query): boolean =>
    Math.hypot(from.x - to.x, from.y - to.y) <= FARTHEST_AMONG_MANY;
  const queries = referee.corners.length > MANY_CORNERS ? map.queries.filter(isNear) : map.queries;
  const excesses = evenlySpaced(queries, count).map((query) => {
    const [from, to] = [middleOf(query.from), middleOf(query.to)];
    const { points, length } = mover.findRoute(from, to);
    if (!points?.slice(1).every((point, at) => referee.isClear(points[at], point)))
      throw new Error(`No clear route on ${map.name} for ${JSON.stringify(query)}.`);
    return length === 0 ? 0 : Math.max(0, length / referee.lengthOf(from, to, length) - 1);
  });
  return Math.round(1e5 * mean(excesses)) / 1e3;
}
