import type { Cell, Preparing } from 'gridchase';
import type { Report, Settings } from '../support/case.js';
import { checkAnswer } from '../support/check.js';
import { generateMap, mainRegion } from '../support/generate.js';
import { type BenchMap, FLOOR, indexOf, isOpen } from '../support/map.js';
import { Random } from '../support/random.js';
import { Referee } from '../support/referee.js';
import { format } from '../support/table.js';
import { summarize, timeOnce, type Timing } from '../support/timing.js';
import { finderFor, mapFor, type Mode, TERRAIN } from './modes.js';

const WORK_A_FRAME = 30_000;
const FRAMES_A_SECOND = 60;
const MINERS = 20;
/** The least whole effort that gives these maps a table. */
const effortFor = ({ width }: BenchMap): number => (width > 256 ? 2 : 1);
/** The referee is slow, so it judges the query of one frame in this many. */
const FRAMES_A_CHECK = 50;
const SIDES = [
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];

/** A colony that digs all the time and prepares in the background, as the recipe does, beside one that never prepares. */
export function mining({ quick }: Settings): Report {
  const results = (quick ? [128] : [256, 512]).flatMap((size) =>
    [2, 10].map((cellsASecond) => {
      const map = mapFor(TERRAIN, generateMap('caves', size));
      const name = `${size} x ${size}, effort ${effortFor(map)}, ${cellsASecond} cells a second`;
      const times = runColony(TERRAIN, map, cellsASecond, quick ? 5 : 40);
      return { name, ...times, ratio: times.plain.mean / times.ours.mean };
    }),
  );
  const columns = {
    Colony: 'text',
    'A query': 'time',
    'Slowest 1%': 'time',
    Unprepared: 'time',
    'Speed-up': 'ratio',
    'Preparing, a frame': 'time',
    'Its slowest 1%': 'time',
  } as const;
  const rows = results.map(({ name, ours, plain, ratio, slices }) => [
    name,
    ours.mean,
    ours.slowest,
    plain.mean,
    ratio,
    slices.mean,
    slices.slowest,
  ]);
  const scores = results.map(({ name, ours, ratio, slices }) => ({
    label: `Mining terrain, ${name} (${format(slices.mean, 'time')} a frame)`,
    against: 'unprepared',
    isSpeedUp: true,
    target: 3,
    time: ours,
    ratio,
  }));
  return { tables: [{ title: 'Mining, and preparing in the background', columns, rows }], scores };
}

/** Each frame has one query, so the upkeep after an edit is paid by a timed one. */
function runColony(
  mode: Mode,
  map: BenchMap,
  cellsASecond: number,
  seconds: number,
): Record<'ours' | 'plain' | 'slices', Timing> {
  const random = new Random(5);
  const floor = mainRegion(map);
  const miners = Array.from({ length: MINERS }, () => dig(map, floor, random));
  const [finder, plainFinder] = [finderFor(mode, map), finderFor(mode, map)];
  const [ours, plain, slices]: number[][] = [[], [], []];
  const effort = effortFor(map);
  finder.prepare({ effort });
  let preparing: Preparing | undefined;
  let lastDug = floor[0];
  for (let frame = 0; frame < seconds * FRAMES_A_SECOND; frame++) {
    if (frame % (FRAMES_A_SECOND / cellsASecond) === 0) {
      lastDug = random.pick(miners).next().value;
      for (const { grid } of [finder, plainFinder]) grid.set(lastDug, FLOOR);
    }
    slices.push(
      timeOnce(() => {
        preparing ??= finder.preparing({ effort });
        if (preparing.advance(WORK_A_FRAME)) preparing = undefined;
      }),
    );
    // One trip in four goes to fetch what was last dug.
    const query = { from: random.pick(floor), to: frame % 4 === 0 ? lastDug : random.pick(floor) };
    ours.push(timeOnce(() => finder.findPath(query.from, query.to)));
    plain.push(timeOnce(() => plainFinder.findPath(query.from, query.to)));
    if (frame % FRAMES_A_CHECK !== 0) continue;
    const cheapest = new Referee(map, mode).cheapest(query);
    checkAnswer(map, mode.moves, query, finder.findPath(query.from, query.to), cheapest);
  }
  return { ours: summarize(ours), plain: summarize(plain), slices: summarize(slices) };
}

/** Opens the cells of straight tunnels on the map. Each begins at some floor, and ends where it breaks through. */
function* dig(map: BenchMap, floor: Cell[], random: Random): Generator<Cell, never> {
  const isRock = ({ x, y }: Cell): boolean =>
    Math.min(x, y) >= 0 && x < map.width && y < map.height && !isOpen(map, x, y);
  for (;;) {
    const side = random.pick(SIDES);
    const ahead = ({ x, y }: Cell): Cell => ({ x: x + side.x, y: y + side.y });
    for (let face = ahead(random.pick(floor)); isRock(face); face = ahead(face)) {
      map.tiles[indexOf(map, face)] = FLOOR;
      yield face;
    }
  }
}
