import { type Cell, Pathfinder, type PathOptions, type Result } from 'gridchase';
import type { Report, Score, Settings } from '../support/case.js';
import { checkResult } from '../support/check.js';
import { timeFresh } from '../support/fresh.js';
import { mainRegion, withTerrain } from '../support/generate.js';
import { type BenchMap, evenlySpaced, gridOf, MUD_COSTS, type Query } from '../support/map.js';
import { Random } from '../support/random.js';
import { Referee } from '../support/referee.js';
import { overMaps, overTimings } from '../support/score.js';
import { ONCE, timeEach, type Timing } from '../support/timing.js';
import { withTile } from './door-cells.js';

const [MUD, ROAD] = [4, 5];
const QUERIES = 50;
const SLICE = 500;

/** What a game adds to a plain map: how many of each kind of special cell, and how it asks. */
interface Rules {
  mud?: number;
  roads?: number;
  fences?: number;
  penalties?: number;
  links?: number;
  /** The costs of the two dear kinds of patch. */
  terrain?: [number, number];
  wrap?: 'xy';
  prepared?: boolean;
  options?: PathOptions;
  sliced?: boolean;
}

type Baseline = [name: string, rules: Rules];
const PLAIN: Baseline = ['the plain map', {}];
const PREPARED: Baseline = ['the plain map, prepared', { prepared: true }];
const TERRAIN: Baseline = ['terrain costing 1.5 and 4', { terrain: [1.5, 4] }];
const onTerrain = TERRAIN[1];

const ROWS: [label: string, rules: Rules, against: Baseline, target?: number][] = [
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

/** What each of a game's rules costs, against the same queries without it. */
export function gameRules(moves: 4 | 8, settings: Settings): Report {
  const known = new Map<Rules, Timing[]>();
  const timingsOf = (rules: Rules): Timing[] => {
    if (!known.has(rules)) known.set(rules, measure(moves, rules, settings).ours);
    return known.get(rules)!;
  };
  const names = settings.fewMaps.map((map) => map.name);
  const scores = ROWS.map(([label, rules, [against, without], target]) => {
    const [plain, ours] = [timingsOf(without), timingsOf(rules)];
    const ratios = overMaps(names.map((name, at) => [name, ours[at].mean / plain[at].mean]));
    return { label: `${label}, ${moves}-way`, against, target, time: overTimings(ours), ...ratios };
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
  return { tables: [{ title: `Game rules, ${moves}-way`, columns, rows }], scores };
}

/** How the time grows with the number of special cells, beside a textbook A* on the same map. */
export function specialCells(moves: 4 | 8, wrap: 'xy' | undefined, settings: Settings): Report {
  const counts = settings.quick ? [0, 1, 100] : [0, 1, 10, 100, 1000, 10_000];
  const label = `Special cells, ${moves}-way${wrap ? ', wrap-around' : ''}`;
  const points = counts.map((count) => {
    const { ours, textbook } = measure(moves, { ...mixOf(count), wrap }, settings);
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

/** Times the finder and the referee on each map, and holds every answer of the one to the other. */
function measure(moves: 4 | 8, rules: Rules, settings: Settings): Record<'ours' | 'textbook', Timing[]> {
  const [ours, textbook]: Timing[][] = [[], []];
  for (const whole of settings.fewMaps) {
    const map = {
      ...whole,
      queries: evenlySpaced(whole.queries, QUERIES).map(({ from, to }) => ({ from, to })),
    };
    const { finder, referee } = build(map, moves, rules);
    const solve = ({ from, to }: Query): Result =>
      rules.sliced ? inSlices(finder, { from, to }, SLICE) : finder.findPath(from, to, rules.options);
    ours.push(timeFresh(map, solve, settings));
    referee.cheapest(map.queries[0]);
    const cheapest: number[] = [];
    textbook.push(timeEach(map.queries, (query) => cheapest.push(referee.cheapest(query)), ONCE));
    map.queries.forEach((query, at) =>
      checkResult(referee, query, solve(query), cheapest[at], rules.options),
    );
  }
  return { ours, textbook };
}

export function inSlices(finder: Pathfinder, { from, to }: Query, slice: number): Result {
  const search = finder.search(from, to);
  for (;;) {
    const result = search.advance(slice);
    if (result) return result;
  }
}

function build(plain: BenchMap, moves: 4 | 8, rules: Rules): { finder: Pathfinder; referee: Referee } {
  const { mud = 0, roads = 0, fences = 0, penalties = 0, links = 0, terrain, wrap } = rules;
  const take = dealerOf(plain);
  const map = withTile(withTile(terrain ? withTerrain(plain) : plain, take(mud), MUD), take(roads), ROAD);
  const costs = { ...(terrain ? { 2: terrain[0], 4: terrain[1] } : MUD_COSTS), [ROAD]: 0.5 };
  const grid = gridOf(map, { costs, wrap });
  const [finder, referee] = [new Pathfinder(grid, { moves }), new Referee(map, { moves, wrap, costs })];
  for (const [at, from] of take(fences).entries()) {
    const to = at % 2 === 0 ? { ...from, x: Math.abs(from.x - 1) } : { ...from, y: Math.abs(from.y - 1) };
    for (const world of [grid, referee]) world.blockEdge(from, to);
  }
  for (const cell of take(penalties)) for (const mover of [finder, referee]) mover.setPenalty(cell, 5);
  const exits = take(links);
  for (const [at, from] of take(links).entries())
    for (const world of [grid, referee]) world.link(from, exits[at]);
  if (rules.prepared) finder.prepare();
  return { finder, referee };
}

/** Deals out random cells of a map's floor, each at most once. */
function dealerOf(map: BenchMap): (count: number) => Cell[] {
  const [cells, random] = [mainRegion(map), new Random(6)];
  const deal = (): Cell => {
    const at = random.below(cells.length);
    const cell = cells[at];
    cells[at] = cells[cells.length - 1];
    cells.pop();
    return cell;
  };
  // On a small map, each kind gets a share of what there is.
  return (count) => Array.from({ length: Math.min(count, cells.length >> 2) }, deal);
}
