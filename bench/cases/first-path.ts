import { Grid, Pathfinder } from 'gridchase';
import { PEERS } from '../peers/index.js';
import type { Peer, Solver } from '../peers/peer.js';
import type { Report, Settings } from '../support/case.js';
import { checkAnswer } from '../support/check.js';
import { FAMILIES, generateMap } from '../support/generate.js';
import { type Query, rowsOf } from '../support/map.js';
import { overMaps } from '../support/score.js';
import { timeEach, type Timing } from '../support/timing.js';
import { cheapestCosts, type Mode } from './modes.js';

interface Level {
  rows: number[][];
  query: Query;
}

type Clock = (work: (level: Level) => unknown, before?: () => void) => Timing;

/** A peer this many times behind the fastest sits out the larger sizes, where its set-up takes seconds. */
const OUT_OF_THE_RACE = 8;

/** From an array of rows to the first path, set-up included, on one generated map of each family. */
export function firstPath(mode: Mode, target: number, settings: Settings): Report {
  const label = `From rows to the first path, ${mode.label}`;
  const { moves } = mode;
  const ours = ({ rows, query }: Level) =>
    new Pathfinder(Grid.fromRows(rows), { moves }).findPath(query.from, query.to);
  let peers = PEERS.filter((peer) => peer.moves.includes(moves));
  const results = (settings.quick ? [32, 64] : [32, 64, 128, 256, 512, 1024]).map((size) => {
    const others: Level[] = [];
    const levels = FAMILIES.flatMap((family) => {
      const map = generateMap(family, size, size <= 256 ? 11 : 3);
      const rows = rowsOf(map);
      others.push({ rows, query: map.queries.pop()! });
      const cheapest = cheapestCosts(mode, map);
      map.queries.forEach((query, i) => checkAnswer(map, moves, query, ours({ rows, query }), cheapest[i]));
      return map.queries.map((query) => ({ rows, query }));
    });
    const time: Clock = (work, before) => timeEach(levels, work, { ...settings, passes: 1 }, before, others);
    const ranking = peers
      .map((peer) => ({ peer, time: timeFromRows(peer, mode, time) }))
      .sort((a, b) => a.time - b.time);
    const [fastest] = ranking;
    peers = ranking.filter((each) => each.time < fastest.time * OUT_OF_THE_RACE).map(({ peer }) => peer);
    const { mean, slowest } = time(ours);
    const [name, ratio] = [`${size} x ${size}`, fastest.time / mean];
    return { name, ratio, row: [name, mean, slowest, fastest.peer.name, fastest.time, ratio] };
  });
  const columns = {
    Size: 'text',
    gridchase: 'time',
    Slowest: 'time',
    'Fastest peer': 'text',
    'Its time': 'time',
    'Speed-up': 'ratio',
  } as const;
  const ratios = overMaps(results.map(({ name, ratio }) => [name, ratio]));
  return {
    tables: [{ title: label, columns, rows: results.map(({ row }) => row) }],
    scores: [{ label, against: 'the fastest peer', target, isSpeedUp: true, ...ratios }],
  };
}

function timeFromRows(peer: Peer, { moves }: Mode, time: Clock): number {
  let solver: Solver | undefined;
  const free = (): void => solver?.free?.();
  const work = ({ rows, query }: Level): unknown => (solver = peer.load(rows, moves)).solve(query);
  const { mean } = time(work, free);
  free();
  return mean;
}
