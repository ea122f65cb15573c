import type { Cell } from 'gridchase';
import { type TileMap, WALL } from './map.js';
import { timeBest } from './timing.js';

const UNSEEN = -1;
const BLOCKED = -2;

/** A plain 4-way breadth-first flood on typed arrays: a unit of work that carries over between machines. */
export class Flood {
  private readonly stride: number;
  /** The map inside a border of walls, which spares the loop its bounds checks. */
  private readonly blank: Int32Array;
  private readonly steps: Int32Array;
  private readonly queue: Int32Array;
  private reached = 0;

  constructor({ tiles, width, height }: Omit<TileMap, 'name'>) {
    this.stride = width + 2;
    this.blank = new Int32Array(this.stride * (height + 2)).fill(BLOCKED);
    this.steps = this.blank.slice();
    this.queue = new Int32Array(tiles.length);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (tiles[y * width + x] !== WALL) this.blank[this.indexOf({ x, y })] = UNSEEN;
      }
    }
  }

  /** Floods from a cell, and returns how many cells were reached. */
  run(from: Cell): number {
    const { steps, queue, stride } = this;
    steps.set(this.blank);
    queue[0] = this.indexOf(from);
    steps[queue[0]] = 0;
    let tail = 1;
    for (let head = 0; head < tail; head++) {
      const cell = queue[head];
      const next = steps[cell] + 1;
      if (steps[cell - 1] === UNSEEN) steps[(queue[tail++] = cell - 1)] = next;
      if (steps[cell + 1] === UNSEEN) steps[(queue[tail++] = cell + 1)] = next;
      if (steps[cell - stride] === UNSEEN) steps[(queue[tail++] = cell - stride)] = next;
      if (steps[cell + stride] === UNSEEN) steps[(queue[tail++] = cell + stride)] = next;
    }
    return (this.reached = tail);
  }

  /** The milliseconds that a flood from a cell takes. */
  time(from: Cell): number {
    return timeBest(() => this.run(from), { passes: 5, milliseconds: 20 });
  }

  /** The steps that the last flood took to a cell, or `Infinity`. */
  stepsTo(cell: Cell): number {
    const steps = this.steps[this.indexOf(cell)];
    return steps < 0 ? Infinity : steps;
  }

  /** The cells that the last flood reached, nearest first. */
  cells(): Cell[] {
    return Array.from(this.queue.subarray(0, this.reached), (index) => ({
      x: (index % this.stride) - 1,
      y: Math.floor(index / this.stride) - 1,
    }));
  }

  private indexOf({ x, y }: Cell): number {
    return (y + 1) * this.stride + x + 1;
  }
}
