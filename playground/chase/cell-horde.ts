import { type Cell, Chase, type Monster, Pathfinder } from 'gridchase';
import type { Point } from '../draw/canvas.js';
import type { Random } from '../ui/random.js';
import { type Arena, TILE } from './arena.js';
import { BAT_COSTS, COWARD_SIGHT, Horde, type Kind, KINDS, type Member, STEPS_A_SECOND } from './horde.js';

/** Monsters that go from cell to cell: a `Chase`. */
export class CellHorde extends Horde<Monster> {
  readonly crowd: Chase;
  readonly walker: Pathfinder;
  private readonly finders: Partial<Record<Kind, Pathfinder>>;

  constructor(arena: Arena, random: Random) {
    super(arena, random);
    const { grid } = arena;
    this.walker = new Pathfinder(grid, { opaque: { [TILE.water]: false } });
    this.finders = {
      bat: new Pathfinder(grid, { costs: BAT_COSTS }),
      ogre: new Pathfinder(grid, { size: KINDS.ogre.size }),
    };
    this.crowd = new Chase(this.walker);
  }

  protected add(kind: Kind, cell: Cell): Monster {
    const sight = kind === 'coward' ? COWARD_SIGHT : Infinity;
    return this.crowd.add(cell, { finder: this.finders[kind], stopAt: 0, sight });
  }

  protected place({ monster }: Member<Monster>, cell: Cell): void {
    this.crowd.place(monster, cell);
  }

  protected setSpeed(monster: Monster, cellsASecond: number): void {
    monster.speed = cellsASecond / STEPS_A_SECOND;
  }

  protected advance(player: Cell): void {
    this.crowd.step(player);
  }

  protected locate({ monster: { x, y, from, progress }, size }: Member<Monster>, point: Point): void {
    point.x = from.x + (x - from.x) * progress + (size - 1) / 2;
    point.y = from.y + (y - from.y) * progress + (size - 1) / 2;
  }

  /** A monster holds a cell from the start of its move there. */
  protected holds(cell: Cell): boolean {
    return this.crowd.at(cell) !== undefined;
  }
}
