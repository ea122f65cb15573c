import type { Cell } from 'gridchase';
import { Flood } from './flood.js';
import { type BenchMap, cellAt, FLOOR, isOpen, type Query, type TileMap, WALL } from './map.js';
import { Random } from './random.js';

const BUILDERS = { rooms, maze, caves, scattered, open };

export type Family = keyof typeof BUILDERS;
export const FAMILIES = Object.keys(BUILDERS) as Family[];

/** A seeded square map, with queries between random cells that are connected. */
export function generateMap(family: Family, size: number, queryCount = 100, seed = 1): BenchMap {
  const random = new Random(seed);
  const map = { name: `${family}-${size}`, width: size, height: size, tiles: new Uint8Array(size * size) };
  BUILDERS[family](map, random);
  return { ...map, queries: randomQueries(map, queryCount, random) };
}

export function randomQueries(map: TileMap, count: number, random = new Random(7)): Query[] {
  const cells = mainRegion(map);
  const pick = (): Cell => ({ ...random.pick(cells) });
  return Array.from({ length: count }, () => ({ from: pick(), to: pick() }));
}

/** The cells of the largest region among those that a few seeded probes find. */
export function mainRegion(map: TileMap): Cell[] {
  const random = new Random(0);
  const flood = new Flood(map);
  let best = { cell: cellAt(map, 0), reached: 0 };
  for (let probe = 0; probe < 40 && best.reached < map.tiles.length / 3; probe++) {
    const cell = cellAt(map, random.below(map.tiles.length));
    const reached = isOpen(map, cell.x, cell.y) ? flood.run(cell) : 0;
    if (reached > best.reached) best = { cell, reached };
  }
  flood.run(best.cell);
  return flood.cells();
}

/** The same map with its floor in 16 x 16 patches that cost 1, 1, 2 or 4. */
export function withTerrain(map: BenchMap, seed = 2): BenchMap {
  const random = new Random(seed);
  const across = Math.ceil(map.width / 16);
  const count = across * Math.ceil(map.height / 16);
  const patches = Array.from({ length: count }, () => random.pick([FLOOR, FLOOR, 2, 4]));
  const tiles = map.tiles.map((tile, index) => {
    const { x, y } = cellAt(map, index);
    return tile === WALL ? WALL : patches[(y >> 4) * across + (x >> 4)];
  });
  return { ...map, tiles, queries: map.queries.map(({ from, to }) => ({ from, to })) };
}

export function fill(
  { tiles, width }: TileMap,
  corner: Cell,
  across: number,
  down: number,
  tile: number,
): void {
  for (let y = corner.y; y < corner.y + down; y++) {
    tiles.fill(tile, y * width + corner.x, y * width + Math.min(corner.x + across, width));
  }
}

/** Square rooms with a doorway two cells wide in most walls. */
function rooms(map: TileMap, random: Random): void {
  const pitch = map.width > 64 ? 16 : 8;
  map.tiles.fill(WALL);
  for (let y = 0; y < map.height; y += pitch) {
    for (let x = 0; x < map.width; x += pitch) {
      fill(map, { x, y }, pitch - 1, pitch - 1, FLOOR);
      if (random.next() < 0.8) fill(map, { x: x + pitch - 1, y: y + random.below(pitch - 2) }, 1, 2, FLOOR);
      if (random.next() < 0.8) fill(map, { x: x + random.below(pitch - 2), y: y + pitch - 1 }, 2, 1, FLOOR);
    }
  }
}

/** A depth-first maze with corridors three cells wide. */
function maze(map: TileMap, random: Random): void {
  const pitch = 4;
  map.tiles.fill(WALL);
  const isSolid = ({ x, y }: Cell): boolean =>
    Math.min(x, y) >= 0 && Math.max(x, y) < map.width && !isOpen(map, x, y);
  const trail = [{ x: 0, y: 0 }];
  while (trail.length > 0) {
    const { x, y } = trail[trail.length - 1];
    const choices = [-pitch, pitch]
      .flatMap((step) => [
        { x: x + step, y },
        { x, y: y + step },
      ])
      .filter(isSolid);
    if (choices.length === 0) {
      trail.pop();
      continue;
    }
    const next = random.pick(choices);
    const corner = { x: Math.min(x, next.x), y: Math.min(y, next.y) };
    fill(map, corner, Math.abs(next.x - x) + pitch - 1, Math.abs(next.y - y) + pitch - 1, FLOOR);
    trail.push(next);
  }
}

/** Noise, smoothed by a majority vote of each 3 x 3 block. */
function caves(map: TileMap, random: Random): void {
  scattered(map, random, 0.44);
  for (let round = 0; round < 4; round++) {
    const before = { ...map, tiles: map.tiles.slice() };
    for (let index = 0; index < map.tiles.length; index++) {
      const { x, y } = cellAt(map, index);
      let walls = 0;
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) if (!isOpen(before, x + dx, y + dy)) walls++;
      }
      map.tiles[index] = walls >= 5 ? WALL : FLOOR;
    }
  }
}

export function scattered({ tiles }: TileMap, random: Random, share = 0.15): void {
  for (let index = 0; index < tiles.length; index++) tiles[index] = random.next() < share ? WALL : FLOOR;
}

/** Open country with a few large blocks. */
function open(map: TileMap, random: Random): void {
  const side = (): number => 1 + random.below(map.width / 8);
  for (let block = 0; block < 24; block++) {
    fill(map, cellAt(map, random.below(map.tiles.length)), side(), side(), WALL);
  }
}
