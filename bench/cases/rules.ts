import { briefly, sizesOf } from '../features/feature.js';
import { joinReports, type Report, type Score, type Settings } from '../support/case.js';
import { generateMap } from '../support/generate.js';
import { overMaps, overTimings } from '../support/score.js';
import type { Timing } from '../support/timing.js';
import { measure, type Rules, SLICE } from './under-rules.js';

type Baseline = [name: string, rules: Rules];
const PLAIN: Baseline = ['the plain map', {}];
const PREPARED: Baseline = ['the plain map, prepared', { prepared: true }];
const TERRAIN: Baseline = ['terrain costing 1.5 and 4', { terrain: [1.5, 4] }];
const onTerrain = TERRAIN[1];

type Row = [label: string, rules: Rules, against: Baseline, target?: number];

const SPECIAL_CELLS: Row[] = [
  ['One mud tile', { mud: 1 }, PLAIN, 1.5],
  ['One fence', { fences: 1 }, PLAIN, 1.5],
  ['One road tile', { roads: 1 }, PLAIN, 3],
  ['50 mud tiles, fences and penalties', mixOf(50), PLAIN, 4],
  ['50 mud tiles, prepared', { mud: 50, prepared: true }, PREPARED, 4],
  ['300 two-way links', { links: 300 }, PLAIN, 10],
  ['Wrap-around', { wrap: 'xy' }, PLAIN],
  ['Terrain costing 1.37 and 3.9', { terrain: [1.37, 3.9] }, TERRAIN, 1.3],
  ['turnCost: 1', { ...onTerrain, options: { turnCost: 1 } }, TERRAIN, 8],
  ['maxCost, not reached', { ...onTerrain, options: { maxCost: 1e6 } }, TERRAIN],
  ['maxExpansions, not reached', { ...onTerrain, options: { maxExpansions: 1e9 } }, TERRAIN],
  [`Slices of ${SLICE}`, { ...onTerrain, sliced: true }, TERRAIN],
  ['weight: 1.1', { ...onTerrain, options: { weight: 1.1 } }, TERRAIN, 1],
  ['weight: 2', { ...onTerrain, options: { weight: 2 } }, TERRAIN, 1],
];

const MOVER_OPTIONS: Row[] = [
  ['stepPenalty', { stepPenalty: (from, to) => (to.y < from.y ? 0.5 : 0) }, PLAIN],
  ['wallPenalty: 1', { wallPenalty: 1 }, PLAIN],
  ['20 links, and 20 tagged ones to leave', { links: 20, forbiddenLinks: 20 }, ['20 links', { links: 20 }]],
];

export function gameRules(moves: 4 | 8, settings: Settings): Report {
  return compare(SPECIAL_CELLS, `${moves}-way`, moves, settings);
}

/** The rules that belong to one mover, on a small and a large map of rooms. */
export function moverRules(settings: Settings): Report {
  const reports = sizesOf(settings).map((size) => {
    const fewMaps = [generateMap('rooms', size, size > 64 ? 10 : 50)];
    return compare(MOVER_OPTIONS, `${size} x ${size}`, 8, { ...briefly(settings), fewMaps });
  });
  return joinReports(reports);
}

/** What each rule costs, against the same queries without it. */
function compare(wanted: Row[], setting: string, moves: 4 | 8, settings: Settings): Report {
  const known = new Map<Rules, Timing[]>();
  const timingsOf = (rules: Rules): Timing[] => {
    if (!known.has(rules)) known.set(rules, measure(settings.fewMaps, moves, rules, settings).ours);
    return known.get(rules)!;
  };
  const names = settings.fewMaps.map((map) => map.name);
  const scores = wanted.map(([label, rules, [against, without], target]) => {
    const [plain, ours] = [timingsOf(without), timingsOf(rules)];
    const ratios = overMaps(names.map((name, at) => [name, ours[at].mean / plain[at].mean]));
    return { label: `${label}, ${setting}`, against, target, time: overTimings(ours), ...ratios };
  }) satisfies Score[];
  const perMap = Object.fromEntries(names.map((name) => [name, 'ratio' as const]));
  const columns = { With: 'text', Mean: 'time', Slowest: 'time', Ratio: 'ratio', ...perMap } as const;
  const rows = scores.map(({ label, time, ratio, perMap: each = {} }) => [
    label,
    time.mean,
    time.slowest,
    ratio,
    ...Object.values(each),
  ]);
  return { tables: [{ title: `Game rules, ${setting}`, columns, rows }], scores };
}

/** How the time grows with the number of special cells, beside a textbook A* on the same map. */
export function specialCells(moves: 4 | 8, wrap: 'xy' | undefined, settings: Settings): Report {
  const counts = settings.quick ? [0, 1, 100] : [0, 1, 10, 100, 1000, 10_000];
  const label = `Special cells, ${moves}-way${wrap ? ', wrap-around' : ''}`;
  const points = counts.map((count) => {
    const { ours, textbook } = measure(settings.fewMaps, moves, { ...mixOf(count), wrap }, settings);
    return { count, ours: overTimings(ours), textbook: overTimings(textbook).mean };
  });
  const rows = points.map(({ count, ours: { mean, slowest }, textbook }) => [
    count,
    mean,
    slowest,
    mean / points[0].ours.mean,
    textbook,
    mean / textbook,
  ]);
  const columns = {
    Cells: 'number',
    Mean: 'time',
    Slowest: 'time',
    'Against none': 'ratio',
    'Cell by cell': 'time',
    'Against that': 'ratio',
  } as const;
  const notes = [
    'A third each of mud tiles, fences and penalties. Cell by cell is a textbook A* on typed arrays.',
  ];
  const worst = points.reduce((a, b) => (b.ours.mean / b.textbook > a.ours.mean / a.textbook ? b : a));
  const score = {
    against: 'stepping cell by cell',
    ratio: worst.ours.mean / worst.textbook,
    time: worst.ours,
  };
  return {
    tables: [{ title: label, columns, rows, notes }],
    scores: [{ label: `${label}, at worst`, target: 1, ...score }],
  };
}

function mixOf(count: number): Rules {
  const third = (turn: number): number => Math.floor((count + turn) / 3);
  return { mud: third(2), fences: third(1), penalties: third(0) };
}
