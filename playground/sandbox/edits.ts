import type { Cell } from 'gridchase';
import { same } from '../ui/cells.js';
import { allEdges, contains, type Edge, gridOf, indexOf, type World } from './scene.js';

/** The cells under a square brush that is dragged from one cell to another, with no diagonal gaps. */
export function strokeCells(world: World, from: Cell, to: Cell, brush: number): Cell[] {
  const cells: Cell[] = [];
  const reach = Math.floor((brush - 1) / 2);
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  for (let x = 0, y = 0; x <= across && y <= down;) {
    const left = from.x + x * Math.sign(to.x - from.x) - reach;
    const top = from.y + y * Math.sign(to.y - from.y) - reach;
    for (let at = 0; at < brush * brush; at++)
      cells.push({ x: left + (at % brush), y: top + Math.floor(at / brush) });
    if ((2 * x + 1) * down < (2 * y + 1) * across || y === down) x++;
    else y++;
  }
  return cells.filter((cell) => contains(world, cell));
}

/** Gives the same world back if nothing would change, so that such a stroke is no step to undo. */
export function paint(world: World, cells: readonly Cell[], cost: number): World {
  const costs = world.costs.includes(cost) ? world.costs : [...world.costs, cost];
  const tile = costs.indexOf(cost);
  if (cells.every((cell) => world.tiles[indexOf(world, cell)] === tile)) return world;
  const tiles = world.tiles.slice();
  for (const cell of cells) tiles[indexOf(world, cell)] = tile;
  return { ...world, tiles, costs };
}

/** Leaves plain floor, and takes away the links and blocked edges that touch it. */
export function erase(world: World, cells: readonly Cell[]): World {
  const erased = new Set(cells.map((cell) => indexOf(world, cell)));
  const stays = ({ from, to }: Edge): boolean =>
    !erased.has(indexOf(world, from)) && !erased.has(indexOf(world, to));
  const { links, edges, idleEdges } = world;
  if ([links, edges, idleEdges].every((joins) => joins.every(stays))) return paint(world, cells, 1);
  const left = { links: links.filter(stays), edges: edges.filter(stays), idleEdges: idleEdges.filter(stays) };
  return paint({ ...world, ...left }, cells, 1);
}

function apartFrom<T extends Edge>(list: readonly T[], a: Cell, b: Cell): T[] {
  return list.filter(({ from, to }) => !(same(from, a) && same(to, b)) && !(same(from, b) && same(to, a)));
}

export function addLink(world: World, { from, to }: Edge, cost: number, oneWay: boolean): World {
  const back = oneWay ? [] : [{ from: to, to: from, cost }];
  return { ...world, links: [...apartFrom(world.links, from, to), { from, to, cost }, ...back] };
}

/** A one-way edge lets movers go the way it was drawn, so it is the step back that is blocked. */
export function addEdge(world: World, { from, to }: Edge, oneWay: boolean): World {
  const forth = oneWay ? [] : [{ from, to }];
  return { ...world, edges: [...apartFrom(world.edges, from, to), { from: to, to: from }, ...forth] };
}

/** Changes the layout or the wrap. Blocked edges between cells that no longer touch are set aside. */
export function reshape(world: World, shape: Partial<Pick<World, 'layout' | 'wrap'>>): World {
  const probe = gridOf({ ...world, ...shape, edges: [] });
  const listFor = ({ from, to }: Edge): 'edges' | 'idleEdges' => {
    try {
      probe.blockEdge(from, to);
      return 'edges';
    } catch {
      return 'idleEdges';
    }
  };
  const lists = { edges: [] as Edge[], idleEdges: [] as Edge[] };
  for (const edge of allEdges(world)) lists[listFor(edge)].push(edge);
  return { ...world, ...shape, ...lists };
}
