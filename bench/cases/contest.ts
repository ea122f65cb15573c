import type { Pathfinder } from 'gridchase';
import type { Moves, Peer } from '../peers/peer.js';
import { checkAnswer, isSame } from '../support/check.js';
import { Flood } from '../support/flood.js';
import { timeFresh } from '../support/fresh.js';
import { type BenchMap, type Query, rowsOf } from '../support/map.js';
import { type Effort, timeOnce, type Timing } from '../support/timing.js';
import { cheapestCosts, finderFor, mapFor, type Mode } from './modes.js';

export interface Preparation {
  finder: Pathfinder;
  time: number;
  floods: number;
}

export interface PeerTiming extends Timing {
  /** The queries for which the peer returned no path. Their time counts as if it had found one. */
  unanswered: number;
}

const contests = new Map<BenchMap, Contest[]>();

/** One mode on one map. Cases share it, so that a slow peer or referee runs only once. */
export class Contest {
  readonly mode: Mode;
  readonly map: BenchMap;
  private readonly effort: Effort;
  private cheapest?: number[];
  private rivalTiming?: PeerTiming;
  private ourTiming?: Timing;

  private constructor(mode: Mode, map: BenchMap, effort: Effort) {
    this.mode = mode;
    this.map = mapFor(mode, map);
    this.effort = effort;
  }

  static of(mode: Mode, map: BenchMap, effort: Effort): Contest {
    const known = contests.get(map) ?? [];
    const contest = known.find((other) => other.mode === mode) ?? new Contest(mode, map, effort);
    if (!known.includes(contest)) contests.set(map, [...known, contest]);
    return contest;
  }

  rival(): PeerTiming {
    return (this.rivalTiming ??= timePeer(this.mode.rival, this.mode.moves, this.map, this.effort));
  }

  unprepared(): Timing {
    return (this.ourTiming ??= this.time(finderFor(this.mode, this.map)));
  }

  /** A new finder, prepared, with the time that took. */
  prepare(): Preparation {
    const finder = finderFor(this.mode, this.map);
    const { from, to } = this.map.queries[this.map.queries.length >> 1];
    finder.findPath(from, to);
    const time = timeOnce(() => finder.prepare());
    return { finder, time, floods: time / new Flood(this.map).time(from) };
  }

  /** Times a finder of this contest's map, and checks its answers. */
  time(finder: Pathfinder): Timing {
    return timeChecked(finder, this.mode.moves, this.map, this.cheapestCosts(), this.effort);
  }

  private cheapestCosts(): number[] {
    return (this.cheapest ??= cheapestCosts(this.mode, this.map));
  }
}

/** Checks every answer after the timed passes, when the finder has a history that could mislead it. */
export function timeChecked(
  finder: Pathfinder,
  moves: Moves,
  map: BenchMap,
  cheapest: number[],
  effort: Effort,
): Timing {
  const solve = ({ from, to }: Query) => finder.findPath(from, to);
  const timing = timeFresh(map, solve, effort);
  map.queries.forEach((query, i) => checkAnswer(map, moves, query, solve(query), cheapest[i]));
  return timing;
}

export function timePeer(peer: Peer, moves: Moves, map: BenchMap, effort: Effort): PeerTiming {
  const { solve, reset, free } = peer.load(rowsOf(map), moves);
  const answered = new Set<Query>();
  const timing = timeFresh(map, (query) => solve(query)?.length && answered.add(query), effort, reset);
  free?.();
  const unanswered = map.queries.filter(
    (query) => !answered.has(query) && !isSame(query.from, query.to),
  ).length;
  return { ...timing, unanswered };
}
