import { type Cell, Grid } from 'gridchase';
import type { Random } from '../ui/random.js';

export const TILE = { floor: 0, wall: 1, mud: 2, water: 3, shut: 4 };

/** A room with the wall on its top and left. */
const ROOM = { width: 9, height: 8 };

/** Two cells wide, so that an ogre fits through. */
export interface Door {
  cells: [Cell, Cell];
  center: Cell;
  /** The step at which it swings open again. */
  shutUntil: number;
  /** The step from which it can be shut again. */
  shutsFrom: number;
}

export interface Arena {
  grid: Grid;
  doors: Door[];
  /** Where the player starts. Every monster starts to the west of `front`. */
  start: Cell;
  front: number;
}

/** Rooms with a way through every wall, so there are no dead ends, and `room` cells for each monster. */
export function buildArena(monsters: number, room: number, random: Random): Arena {
  const rooms = (monsters * room) / (ROOM.width * ROOM.height);
  // A handful of monsters get an arena that fits the screen. A crowd leaves the player room to run.
  const [leastRows, roomsAhead] = monsters > 10 ? [4, 5] : [3, 3];
  const rows = Math.max(leastRows, Math.round(Math.sqrt(rooms / 1.5)));
  const hordeColumns = Math.ceil(rooms / rows / 4);
  const columns = Math.max(Math.ceil(rooms / rows), hordeColumns + roomsAhead);
  const [width, height] = [columns * ROOM.width + 1, rows * ROOM.height + 1];
  const costs = { [TILE.mud]: 2.5, [TILE.water]: Infinity, [TILE.shut]: Infinity };
  const grid = Grid.fromArray(new Uint8Array(width * height).fill(TILE.wall), width, { costs });
  const doors: Door[] = [];

  /** Makes a way through the wall of `length` cells that starts at `first`. */
  const pierce = (first: Cell, along: Cell, length: number): void => {
    const at = (offset: number): Cell => ({ x: first.x + along.x * offset, y: first.y + along.y * offset });
    const kind = random(10);
    // A missing wall makes a hall. A moat is a wall to all but bats.
    const tile = kind < 2 ? TILE.floor : kind < 4 ? TILE.water : TILE.wall;
    for (let offset = 1; offset < length - 1; offset++) grid.set(at(offset), tile);
    if (tile === TILE.floor) return;
    const gap = 1 + random(length - 3);
    const cells: Door['cells'] = [at(gap), at(gap + 1)];
    for (const cell of cells) grid.set(cell, TILE.floor);
    if (tile === TILE.wall) doors.push({ cells, center: at(gap + 0.5), shutUntil: 0, shutsFrom: 0 });
  };

  for (let room = 0; room < rows * columns; room++) {
    const [x, y] = [(room % columns) * ROOM.width + 1, Math.floor(room / columns) * ROOM.height + 1];
    grid.fill({ x, y, width: ROOM.width - 1, height: ROOM.height - 1 }, TILE.floor);
    // Whatever stands in the middle leaves a ring two cells wide.
    const middle = { x: x + 2 + random(2), y: y + 2 + random(2), width: 2 + random(2), height: 2 };
    grid.fill(middle, [TILE.wall, TILE.water, TILE.mud, TILE.floor][random(4)]);
    if (x > 1) pierce({ x: x - 1, y }, { x: 0, y: 1 }, ROOM.height - 1);
    if (y > 1) pierce({ x, y: y - 1 }, { x: 1, y: 0 }, ROOM.width - 1);
  }
  const front = hordeColumns * ROOM.width;
  return {
    grid,
    doors,
    front,
    start: { x: front + ROOM.width + 2, y: Math.floor(rows / 2) * ROOM.height + 2 },
  };
}
