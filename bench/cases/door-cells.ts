import type { Cell } from 'gridchase';
import { Flood } from '../support/flood.js';
import { type BenchMap, cellAt, indexOf, isOpen, type TileMap, WALL } from '../support/map.js';
import { Random } from '../support/random.js';

/** Floor cells to shut, doorways first. Even all together they cut nothing off and cover no end of a query. */
export function doorsToShut(map: BenchMap, count: number): Cell[] {
  const ends = new Set(map.queries.flatMap(({ from, to }) => [indexOf(map, from), indexOf(map, to)]));
  const start = map.queries[map.queries.length >> 1].from;
  const whole = new Flood(map).run(start);
  const doors: Cell[] = [];
  for (const cell of candidates(map, true)) {
    if (doors.length === count) break;
    if (ends.has(indexOf(map, cell))) continue;
    const left = new Flood(withTile(map, [...doors, cell], WALL)).run(start);
    if (left === whole - doors.length - 1) doors.push(cell);
  }
  return doors;
}

/** Wall cells to open, those that make a way through first. */
export function doorsToOpen(map: BenchMap, count: number): Cell[] {
  return candidates(map, false).slice(0, count);
}

export function withTile(map: BenchMap, cells: Cell[], tile: number): BenchMap {
  const tiles = map.tiles.slice();
  for (const cell of cells) tiles[indexOf(map, cell)] = tile;
  // Published lengths no longer hold.
  return { ...map, tiles, queries: map.queries.map(({ from, to }) => ({ from, to })) };
}

/** Samples of the open or closed cells that lie between two of the other kind, then of those beside one. */
function candidates(map: TileMap, open: boolean): Cell[] {
  const between: Cell[] = [];
  const beside: Cell[] = [];
  const differs = (x: number, y: number): boolean => isOpen(map, x, y) !== open;
  for (let index = 0; index < map.tiles.length; index++) {
    const { x, y } = cellAt(map, index);
    if (differs(x, y)) continue;
    const across = Number(differs(x - 1, y)) + Number(differs(x + 1, y));
    const down = Number(differs(x, y - 1)) + Number(differs(x, y + 1));
    if (Math.abs(across - down) === 2) between.push({ x, y });
    else if (across + down > 0) beside.push({ x, y });
  }
  const random = new Random(3);
  const sample = (cells: Cell[]): Cell[] => [...new Set(cells.slice(0, 100).map(() => random.pick(cells)))];
  return [...sample(between), ...sample(beside)];
}
