import {
  type Cell,
  ModelMover,
  ModelWorld,
  type MoverOptions,
  type Query,
  type QueryOptions,
  sameCell,
  sideNeighbors,
  type WorldOptions,
} from '../oracle/index.js';
import type { Random } from './random.js';
import { randomRows } from './textures.js';

/** An edit as plain data: the name of a method of the grid (or `setPenalty`), then its arguments. */
export type Edit =
  | ['set', Cell, string]
  | ['fill', Cell & { width: number; height: number }, string]
  | ['link', Cell, Cell, { cost?: number; oneWay?: boolean; tag?: string }]
  | ['unlink', Cell, Cell, { tag?: string }?]
  | ['unblockEdge', Cell, Cell]
  | ['blockEdge', Cell, Cell, { oneWay?: boolean }]
  | ['setPenalty', Cell, number];

export type EditKind = Edit[0];

/** Everything needed to make a world and a mover, as plain data. */
export interface Setup {
  rows: string[];
  grid?: WorldOptions;
  mover?: MoverOptions;
  edits?: Edit[];
}

/** A road, and water. Every random setup prices them. */
export const EXTRA_COSTS = { r: 0.3, w: Infinity };
const TERRAIN = '239rw';
const TAGS = [undefined, undefined, 'jump', 'fall'];
const HEXES = ['hex-odd-r', 'hex-even-r', 'hex-odd-q', 'hex-even-q'] as const;

export const WALL_EDITS: EditKind[] = ['set', 'set', 'set', 'fill'];
export const ALL_EDITS: EditKind[] = [
  ...WALL_EDITS,
  'link',
  'unlink',
  'blockEdge',
  'unblockEdge',
  'setPenalty',
];

/** A world of any layout with a mover of any kind. Each feature is often absent, so that fast paths run too. */
export function randomSetup(random: Random, longestSide = 12): Setup {
  const grid: WorldOptions = { costs: EXTRA_COSTS };
  if (random.chance(0.3)) grid.layout = random.pick(HEXES);
  if (random.chance(0.3)) grid.wrap = random.pick(['x', 'y', 'xy']);
  if (random.chance(0.4)) grid.origin = { x: random.between(-7, 7), y: random.between(-7, 7) };
  const side = () => random.between(random.chance(0.15) ? 1 : Math.ceil(longestSide / 3), longestSide);
  let [width, height] = [side(), side()];
  if (grid.layout?.endsWith('r') && grid.wrap?.includes('y')) height += height % 2;
  if (grid.layout?.endsWith('q') && grid.wrap?.includes('x')) width += width % 2;

  const terrainShare = random.pick([0, 0, 0.1, 0.5]);
  const rows = randomRows(random, width, height).map((row) =>
    row.replaceAll('.', () => (random.chance(terrainShare) ? random.pick(TERRAIN) : '.')),
  );
  const world = new ModelWorld(rows, grid);
  const some = (probability: number, most: number, kind: EditKind) =>
    random.chance(probability) ? random.list(1, most, () => randomEdit(random, world, [kind])) : [];
  const links = some(0.3, random.pick([5, 5, width + height]), 'link');
  const edits = [
    ...links,
    ...links.filter(() => random.chance(0.3)).map(([, from, to]) => randomLink(random, from, to as Cell)),
    ...some(0.3, width + height, 'blockEdge'),
    ...some(0.15, 6, 'setPenalty'),
  ];
  return { rows, grid, mover: randomMover(random, world), edits };
}

export function randomMover(random: Random, world: ModelWorld): MoverOptions {
  const mover: MoverOptions = {};
  if (!world.isHex && random.chance(0.6)) {
    mover.moves = 8;
    if (random.chance(0.8)) mover.corners = random.pick(['avoid', 'cut', 'squeeze']);
    if (random.chance(0.5)) mover.diagonalCost = random.pick([1, 1.4, 1.5, 2]);
  }
  if (!world.isHex && random.chance(0.25)) mover.size = random.pick([2, 2, 3]);
  if (random.chance(0.2)) {
    mover.costs = random.pick([
      { w: 1 },
      { '#': 4, 2: Infinity },
      { '.': 2.5 },
      { '.': 0.5, r: 7 },
      onlyWallsMatter,
    ]);
  }
  if (random.chance(0.6)) mover.shape = random.pick(['few-turns', 'line', 'line']);
  if (random.chance(0.25))
    mover.opaque = random.pick([{ w: false, 2: true }, { '#': false, r: true }, isRock]);
  return mover;
}

const isRock = (tile: string | number) => tile === '#';

const onlyWallsMatter = (tile: string | number) => (tile === '#' ? Infinity : 2);

export function randomCell(random: Random, { origin, width, height, options }: ModelWorld): Cell {
  const cell = { x: origin.x + random.between(0, width - 1), y: origin.y + random.between(0, height - 1) };
  return options.floors ? { ...cell, z: random.between(0, options.floors - 1) } : cell;
}

/** A cell where the mover fits, unless several tries find none. */
export function randomOpenCell(random: Random, mover: ModelMover): Cell {
  const tries = random.list(8, 8, () => randomCell(random, mover.world));
  return tries.find((cell) => mover.bodyCost(cell) < Infinity) ?? tries[0];
}

/** An edit of one of the given kinds. It paints walls, floor and tiles that are already on the map. */
export function randomEdit(random: Random, world: ModelWorld, kinds = ALL_EDITS): Edit {
  const kind = random.pick(kinds);
  const cell = randomCell(random, world);
  const strayTile = kinds === ALL_EDITS && world.options.costs === EXTRA_COSTS ? random.pick(TERRAIN) : '.';
  const tile = random.pick(['#', '#', '#', '.', '.', world.get(randomCell(random, world)), strayTile]);
  const oneWay = random.chance(0.4);
  if (kind === 'fill') {
    const width = random.between(1, Math.min(6, world.origin.x + world.width - cell.x));
    const height = random.between(1, Math.min(6, world.origin.y + world.height - cell.y));
    return [kind, { ...cell, width, height }, tile];
  }
  if (kind === 'setPenalty') return [kind, cell, random.pick([0, 0.25, 1, 6])];
  if (kind === 'link') return randomLink(random, ...randomEnds(random, world, cell));
  if (kind === 'blockEdge') {
    const next = random.pick(sideNeighbors(world, cell));
    if (next && !sameCell(next, cell)) return [kind, cell, next, { oneWay }];
  }
  if (kind === 'unlink' && world.links.length > 0) {
    const { from, to } = random.pick(world.links);
    const options = { tag: random.pick(TAGS) };
    return oneWay ? [kind, to, from, options] : [kind, from, to, options];
  }
  if (kind === 'unblockEdge' && world.fences.length > 0) {
    const { from, to } = random.pick(world.fences);
    return oneWay ? [kind, to, from] : [kind, from, to];
  }
  return ['set', cell, tile];
}

/** Two cells drawn apart are seldom neighbours and hardly ever linked already, so those pairs are drawn on purpose. */
function randomEnds(random: Random, world: ModelWorld, cell: Cell): [Cell, Cell] {
  if (world.links.length > 0 && random.chance(0.25)) {
    const { from, to } = random.pick(world.links);
    return [from, to];
  }
  const near = world.cellAt(cell.x + random.between(-1, 1), cell.y + random.between(-1, 1), cell.z);
  return [cell, near && random.chance(0.5) ? near : randomCell(random, world)];
}

/** Its cost may be below, above or just that of a step, straight or diagonal. */
function randomLink(random: Random, from: Cell, to: Cell): Edit {
  const cost = random.pick([0.1, 1, 1, Math.SQRT2, 2, 2.5, 3, 12]);
  return ['link', from, to, { cost, oneWay: random.chance(0.4), tag: random.pick(TAGS) }];
}

/** A query with any mix of options. `limits: false` leaves out `weight`, `maxCost` and `maxExpansions`. */
export function randomQuery(random: Random, mover: ModelMover, { limits = true } = {}): Query {
  const anyCell = () => randomCell(random, mover.world);
  const end = () => (random.chance(0.85) ? randomOpenCell(random, mover) : anyCell());
  const query = { from: end(), to: random.chance(0.25) ? random.list(0, 5, end) : end() };
  const options: QueryOptions = {};
  if (random.chance(0.25)) return { ...query, options };
  if (random.chance(0.35)) options.within = random.pick([0, 1, 1, 2, 3, 6]);
  if (options.within !== undefined && random.chance(0.5)) options.inSight = true;
  if (random.chance(0.35)) options.closest = true;
  if (random.chance(0.3)) {
    options.avoid = random.list(0, 8, anyCell);
    if (random.chance(0.25)) options.avoid.push(random.pick([query.from, query.to].flat()));
  }
  if (random.chance(0.2)) options.turnCost = random.pick([0, 0.01, 0.5, 1, 5]);
  if (limits && random.chance(0.12)) options.weight = random.pick([1, 1.1, 1.5, 4]);
  if (limits && random.chance(0.15)) options.maxCost = random.between(0, 2 * (mover.world.width + 4)) / 2;
  if (limits && random.chance(0.1)) options.maxExpansions = random.between(1, 30);
  return { ...query, options };
}
