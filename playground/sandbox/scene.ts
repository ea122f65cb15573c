import {
  type Cell,
  type Corners,
  Grid,
  type Layout,
  type MoverOptions,
  Pathfinder,
  type Point,
  type Shape,
  type Wrap,
} from 'gridchase';
import { middleOf } from '../ui/cells.js';
import type { Limited } from './english.js';
import { Problem } from './problem.js';

export const LIMITS = {
  cells: 2048 * 2048,
  side: 4096,
  costs: 4096,
  links: 2000,
  edges: 200_000,
  body: 4,
  range: 200,
  sight: 100,
  radius: 2,
};

export const ALGORITHMS = ['astar', 'dijkstra', 'bfs', 'greedy', 'jump', 'findPath'] as const;
export type Algorithm = (typeof ALGORITHMS)[number];

/** One direction of a link or of a blocked edge. */
export interface Edge {
  from: Cell;
  to: Cell;
}

export interface Link extends Edge {
  cost: number;
}

/** A map as plain data. It is never changed in place, so undo is a list of these. */
export interface World {
  name: string;
  width: number;
  height: number;
  origin: Cell;
  layout: Layout;
  wrap: Wrap | undefined;
  /** For each cell, an index into `costs`. */
  tiles: Uint16Array;
  costs: readonly number[];
  links: readonly Link[];
  edges: readonly Edge[];
  /** Edges between cells that touch only in another layout or wrap. They block nothing until then. */
  idleEdges: readonly Edge[];
}

export interface Settings {
  start: Cell;
  goal: Cell;
  moves: 4 | 8;
  corners: Corners;
  size: number;
  /** Unset for the layout's own. */
  shape: Shape | undefined;
  /** One for each pane. */
  algorithms: readonly Algorithm[];
  smooth: boolean;
  field: boolean;
  /** The cost up to which the start's range is shown: 0 for none. */
  range: number;
  /** The radius of the start's field of view: 0 for none. */
  sight: number;
  /** The radius, in cells, of a body whose free route is shown: 0 for none. */
  radius: number;
}

/** Everything that a share link carries. */
export interface Scene extends Settings {
  world: World;
}

export function indexOf({ origin, width }: World, { x, y }: Cell): number {
  return (y - origin.y) * width + x - origin.x;
}

export function cellAt({ origin, width }: World, index: number): Cell {
  return { x: origin.x + (index % width), y: origin.y + Math.floor(index / width) };
}

export function contains({ origin, width, height }: World, { x, y }: Cell): boolean {
  return x >= origin.x && x < origin.x + width && y >= origin.y && y < origin.y + height;
}

export function costAt(world: World, cell: Cell): number {
  return world.costs[world.tiles[indexOf(world, cell)]];
}

export function allEdges({ edges, idleEdges }: World): Edge[] {
  return [...edges, ...idleEdges];
}

export function checkLimit(what: Limited, count: number): void {
  if (count > LIMITS[what]) throw new Problem(({ problems }) => problems.limit(what, count, LIMITS[what]));
}

export function checkSize(width: number, height: number): void {
  checkLimit('side', Math.max(width, height));
  checkLimit('cells', width * height);
}

/** Keeps what a search can tell about a grid: its costs, but not the names of its tiles. */
export function worldFrom(grid: Grid, name: string): World {
  const { width, height, origin, layout, wrap } = grid;
  checkSize(width, height);
  const tiles = new Uint16Array(width * height);
  const tileOfCost = new Map<number, number>();
  const [links, edges] = [grid.links(), grid.blockedEdges()];
  const world: World = {
    name,
    width,
    height,
    origin: { ...origin },
    layout,
    wrap,
    tiles,
    costs: [],
    links,
    edges,
    idleEdges: [],
  };
  for (let index = 0; index < tiles.length; index++) {
    const cost = grid.costAt(cellAt(world, index));
    if (!tileOfCost.has(cost)) tileOfCost.set(cost, tileOfCost.size);
    tiles[index] = tileOfCost.get(cost)!;
  }
  return { ...world, costs: [...tileOfCost.keys()] };
}

const grids = new WeakMap<World, WeakRef<Grid>>();

/** Throws if the world is not a legal one. The undo history holds on to worlds, but not to their grids. */
export function gridOf(world: World): Grid {
  const known = grids.get(world)?.deref();
  if (known) return known;
  const { tiles, width, costs, layout, wrap, origin, links, edges } = world;
  checkLimit('costs', costs.length);
  const grid = Grid.fromArray(tiles, width, { costs: (tile) => costs[tile], layout, wrap, origin });
  addJoins(grid, links, edges);
  grids.set(world, new WeakRef(grid));
  return grid;
}

export function addJoins(grid: Grid, links: readonly Link[], edges: readonly Edge[]): void {
  checkLimit('links', links.length);
  checkLimit('edges', edges.length);
  for (const { from, to, cost } of links) grid.link(from, to, { cost, oneWay: true });
  for (const { from, to } of edges) grid.blockEdge(from, to, { oneWay: true });
}

/** The scene keeps the square layout's settings while it is on hexes, where they have no meaning. */
export function moverOf({ world, moves, corners, size, shape }: Scene): MoverOptions {
  const anywhere = shape ? { shape } : {};
  if (world.layout !== 'square') return anywhere;
  return { moves, ...(moves === 8 && { corners }), ...(size > 1 && { size }), ...anywhere };
}

export function allowsRoutes({ layout, wrap }: World): boolean {
  return layout === 'square' && wrap === undefined;
}

/** The ends of the free route, if one is to be shown: the middles of the two markers. */
export function routeEnds({ world, start, goal, size, radius }: Scene): [Point, Point] | undefined {
  return radius > 0 && allowsRoutes(world) ? [middleOf(start, size), middleOf(goal, size)] : undefined;
}

export function finderOf(scene: Scene): Pathfinder {
  return new Pathfinder(gridOf(scene.world), moverOf(scene));
}

/** Puts the start and the goal far apart, and where possible with a path between them. */
export function withEnds<T extends Scene>(scene: T): T {
  const { world } = scene;
  const { tiles, costs } = world;
  const samples = 24;
  const found = new Set<number>();
  for (let sample = 0; sample < samples; sample++) {
    // The samples lie on the map's diagonal. From each, the nearest open cell towards the middle is taken.
    const share = 0.04 + (0.92 * sample) / (samples - 1);
    let index = Math.floor(share * world.height) * world.width + Math.floor(share * world.width);
    while (costs[tiles[index]] === Infinity) index += share < 0.5 ? 1 : -1;
    if (index >= 0 && index < tiles.length) found.add(index);
  }
  const open = [...found].map((index) => cellAt(world, index));
  const finder = finderOf(scene);
  for (let apart = open.length - 1; apart > 0; apart--) {
    const first = open.slice(0, -apart).findIndex((cell, at) => finder.canReach(cell, open[at + apart]));
    if (first >= 0) return { ...scene, start: open[first], goal: open[first + apart] };
  }
  return { ...scene, start: open[0] ?? world.origin, goal: open.at(-1) ?? world.origin };
}
