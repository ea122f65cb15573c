// Seeded crowds in twelve rooms, each with a door to every neighbour, and what a player would expect of them.
import { Chase, Grid, type Monster, type MonsterOptions, Pathfinder } from 'gridchase';
import type { Cell } from '../oracle/index.js';
import { at, type Random } from '../support/index.js';
import { block } from './referee.js';

export const VARIANTS = ['as it is', 'with teams', 'with links', 'with edits', 'at mixed speeds'] as const;
type Variant = (typeof VARIANTS)[number];

export const gap = (a: Cell, b: Cell) => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

export class Rooms {
  readonly grid: Grid;
  readonly chase: Chase;
  readonly moves: 4 | 8;
  private readonly random: Random;
  private readonly side: number;
  private readonly variant: Variant;
  private readonly doors: Cell[][] = [];
  private readonly links: Cell[][] = [];
  private readonly finders: Pathfinder[];
  private readonly columns: number;
  private readonly rows: number;

  constructor(random: Random, side: number, doorWidth: number, variant: Variant) {
    [this.random, this.side, this.variant] = [random, side, variant];
    const pitch = side + 1;
    [this.columns, this.rows] = random.pick([
      [4, 3],
      [3, 4],
    ]);
    const [width, height] = [this.columns * pitch - 1, this.rows * pitch - 1];
    const tiles = block(0, 0, width, height).map(({ x, y }) => +(x % pitch === side || y % pitch === side));
    this.grid = Grid.fromArray(Uint8Array.from(tiles), width);
    for (const { x, y } of block(0, 0, this.columns, this.rows)) {
      const along = () => random.between(0, side - doorWidth);
      if (x > 0) this.doors.push(block(x * pitch - 1, y * pitch + along(), 1, doorWidth));
      if (y > 0) this.doors.push(block(x * pitch + along(), y * pitch - 1, doorWidth, 1));
    }
    for (const cell of this.doors.flat()) this.grid.set(cell, 0);
    for (let room = 0; room < 4 && variant === 'with links'; room++) {
      const [from, to] = [this.cellIn(room), this.cellIn(11 - room)];
      this.grid.link(from, to, { cost: 3 });
      this.links.push([from, to], [to, from]);
    }
    this.moves = random.pick([4, 8]);
    this.finders = [1, 2].map((size) => new Pathfinder(this.grid, { moves: this.moves, size }));
    this.chase = new Chase(this.finders[0]);
  }

  /** A cell of a room that is at least `margin` from its walls. */
  cellIn(room: number, margin = 0) {
    const along = (place: number) =>
      place * (this.side + 1) + this.random.between(margin, this.side - 1 - margin);
    return at(along(room % this.columns), along(Math.floor(room / this.columns)));
  }

  add(room: number, size: number, options: MonsterOptions) {
    const finder = this.finders[size - 1];
    const speed = this.variant === 'at mixed speeds' ? this.random.pick([0.5, 1, Infinity]) : 1;
    return this.chase.add(this.chase.freeCellNear(this.cellIn(room), { finder })!, {
      finder,
      speed,
      ...options,
    });
  }

  /** Plays until nobody has moved for long, and says whether that was within so many steps. */
  comesToRest(most: number, target: Cell[] = []) {
    for (let round = 0; round < 6 && this.variant === 'with edits'; round++) {
      const door = this.random.pick(this.doors);
      for (const cell of door) this.grid.set(cell, 1);
      for (let step = 0; step < 8; step++) this.chase.step(target);
      for (const cell of door) this.grid.set(cell, 0);
    }
    for (let step = 0, calm = 0; calm < 50; step++) {
      this.chase.step(target);
      calm = this.chase.monsters.some(({ state }) => state === 'moving') ? 0 : calm + 1;
      if (step - calm > most) return false;
    }
    return true;
  }

  /** Whether a link has its ends within `slack` of two cells. */
  isLinked(one: Cell, other: Cell, slack: number) {
    return this.links.some(([from, to]) => gap(from, one) <= slack && gap(to, other) <= slack);
  }

  /** The monsters that no chain joins to a goal. */
  strays(monsters: readonly Monster[], goal: Cell, joins: (inner: Cell, outer: Cell) => boolean) {
    const bodyOf = ({ x, y, finder }: Monster) => {
      const size = this.finders.indexOf(finder) + 1;
      return block(x, y, size, size);
    };
    const chain = new Set([[goal]]);
    const left = new Set(monsters);
    for (const inner of chain)
      for (const monster of left)
        if (bodyOf(monster).some((outer) => inner.some((cell) => joins(cell, outer)))) {
          left.delete(monster);
          chain.add(bodyOf(monster));
        }
    return [...left];
  }
}
