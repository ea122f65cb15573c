import { type Cell, Pathfinder, type PathOptions, type Result, type StepPenalty } from 'gridchase';
import { checkResult } from '../support/check.js';
import { timeFresh } from '../support/fresh.js';
import { mainRegion, withTerrain } from '../support/generate.js';
import { type BenchMap, cellAt, evenlySpaced, gridOf, MUD_COSTS, type Query, WALL } from '../support/map.js';
import { Random } from '../support/random.js';
import { Referee } from '../support/referee.js';
import { type Effort, ONCE, timeEach, type Timing } from '../support/timing.js';
import { withTile } from './door-cells.js';

const [MUD, ROAD] = [4, 5];
const QUERIES = 50;
export const SLICE = 500;

/** What a game adds to a plain map: how many of each kind of special cell, and how it asks. */
export interface Rules {
  mud?: number;
  roads?: number;
  fences?: number;
  penalties?: number;
  links?: number;
  /** Links with a tag that the mover may not take. */
  forbiddenLinks?: number;
  wallPenalty?: number;
  stepPenalty?: StepPenalty;
  /** The costs of the two dear kinds of patch. */
  terrain?: [number, number];
  wrap?: 'xy';
  prepared?: boolean;
  options?: PathOptions;
  sliced?: boolean;
}

/** Times the finder and the referee on each map, and holds every answer of the one to the other. */
export function measure(
  maps: BenchMap[],
  moves: 4 | 8,
  rules: Rules,
  effort: Effort,
): Record<'ours' | 'textbook', Timing[]> {
  const [ours, textbook]: Timing[][] = [[], []];
  for (const whole of maps) {
    const map = {
      ...whole,
      queries: evenlySpaced(whole.queries, QUERIES).map(({ from, to }) => ({ from, to })),
    };
    const { finder, referee } = build(map, moves, rules);
    const solve = ({ from, to }: Query): Result =>
      rules.sliced ? inSlices(finder, { from, to }, SLICE) : finder.findPath(from, to, rules.options);
    ours.push(timeFresh(map, solve, effort));
    const { cheapest, timing } = verdictOn(map, referee, rules);
    textbook.push(timing);
    map.queries.forEach((query, at) =>
      checkResult(referee, query, solve(query), cheapest[at], rules.options),
    );
  }
  return { ours, textbook };
}

const verdicts = new Map<string, { cheapest: number[]; timing: Timing }>();

/** The referee is slow, so rows that differ only in how they ask share its answers. */
function verdictOn(map: BenchMap, referee: Referee, rules: Rules) {
  const world = { ...rules, options: 0, sliced: 0, prepared: 0, stepPenalty: String(rules.stepPenalty) };
  const key = JSON.stringify([map.name, map.queries.length, referee.moves, world]);
  if (!verdicts.has(key)) {
    referee.cheapest(map.queries[0]);
    const cheapest: number[] = [];
    const timing = timeEach(map.queries, (query) => cheapest.push(referee.cheapest(query)), ONCE);
    verdicts.set(key, { cheapest, timing });
  }
  return verdicts.get(key)!;
}

export function inSlices(finder: Pathfinder, { from, to }: Query, slice: number): Result {
  const search = finder.search(from, to);
  for (;;) {
    const result = search.advance(slice);
    if (result) return result;
  }
}

function build(plain: BenchMap, moves: 4 | 8, rules: Rules): { finder: Pathfinder; referee: Referee } {
  const {
    mud = 0,
    roads = 0,
    fences = 0,
    penalties = 0,
    links = 0,
    terrain,
    wrap,
    wallPenalty,
    stepPenalty,
  } = rules;
  const take = dealerOf(plain);
  const map = withTile(withTile(terrain ? withTerrain(plain) : plain, take(mud), MUD), take(roads), ROAD);
  const costs = { ...(terrain ? { 2: terrain[0], 4: terrain[1] } : MUD_COSTS), [ROAD]: 0.5 };
  const grid = gridOf(map, { costs, wrap });
  const finder = new Pathfinder(grid, { moves, wallPenalty, stepPenalty, links: [] });
  const referee = new Referee(map, { moves, wrap, costs, stepPenalty });
  if (wallPenalty) for (const cell of besideWalls(map)) referee.setPenalty(cell, wallPenalty);
  for (const [at, from] of take(fences).entries()) {
    const to = at % 2 === 0 ? { ...from, x: Math.abs(from.x - 1) } : { ...from, y: Math.abs(from.y - 1) };
    for (const world of [grid, referee]) world.blockEdge(from, to);
  }
  for (const cell of take(penalties)) for (const mover of [finder, referee]) mover.setPenalty(cell, 5);
  const exits = take(links);
  for (const [at, from] of take(links).entries())
    for (const world of [grid, referee]) world.link(from, exits[at]);
  for (const from of take(rules.forbiddenLinks ?? 0)) grid.link(from, take(1)[0], { tag: 'jump' });
  if (rules.prepared) finder.prepare();
  return { finder, referee };
}

function besideWalls(map: BenchMap): Cell[] {
  const { tiles, width } = map;
  const isWall = (x: number, y: number): boolean => x >= 0 && x < width && tiles[y * width + x] === WALL;
  const touches = ({ x, y }: Cell): boolean =>
    [-1, 0, 1].some((dy) => [-1, 0, 1].some((dx) => isWall(x + dx, y + dy)));
  return Array.from(tiles, (_, index) => cellAt(map, index)).filter(touches);
}

/** Deals out random cells of a map's floor, each at most once. */
export function dealerOf(map: BenchMap): (count: number) => Cell[] {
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
