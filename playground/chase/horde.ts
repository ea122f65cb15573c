import { type Cell, Chase, type Monster, Pathfinder } from 'gridchase';
import type { Point } from '../draw/canvas.js';
import { bodyOn, distance } from '../ui/cells.js';
import type { Random } from '../ui/random.js';
import { type Arena, TILE } from './arena.js';

export const STEPS_A_SECOND = 30;

/** Speeds are in cells a second. */
const KINDS = {
  monster: { speed: 3.4, size: 1 },
  ogre: { speed: 2.4, size: 2 },
  bat: { speed: 3.6, size: 1 },
  coward: { speed: 4.2, size: 1 },
};
export type Kind = keyof typeof KINDS;

/** The first few monsters are one of each kind, and then the pattern repeats. */
const LINE_UP: readonly Kind[] = [
  'monster',
  'coward',
  'bat',
  'ogre',
  ...Array<Kind>(5).fill('monster'),
  'bat',
  'monster',
  'monster',
];
const COWARD_SIGHT = 8;
/** A monster that is caught comes back at least this far from the player. */
const RESPAWN_DISTANCE = 16;

export interface Member {
  monster: Monster;
  kind: Kind;
  size: number;
  speed: number;
  /** The middle of its body after the last step and after the one before, for drawing in between. */
  now: Point;
  before: Point;
}

/** The monsters. All their thinking is the library's `Chase`. */
export class Horde {
  readonly members: Member[] = [];
  readonly finders: Record<Kind, Pathfinder>;
  private readonly chase: Chase;
  private readonly arena: Arena;
  private readonly random: Random;

  constructor(arena: Arena, count: number, random: Random) {
    const { grid, front } = arena;
    const walker = new Pathfinder(grid);
    const bat = new Pathfinder(grid, { costs: { [TILE.water]: 1, [TILE.mud]: 1 } });
    this.finders = {
      monster: walker,
      coward: walker,
      bat,
      ogre: new Pathfinder(grid, { size: KINDS.ogre.size }),
    };
    this.chase = new Chase(walker);
    this.arena = arena;
    this.random = random;
    const kinds = Array.from({ length: count }, (_, index) => LINE_UP[index % LINE_UP.length]);
    // Big bodies go first, while there is room for them.
    for (const kind of kinds.sort((a, b) => KINDS[b].size - KINDS[a].size)) {
      const { size } = KINDS[kind];
      const monster = this.chase.add(this.vacancy(size, kind === 'coward' ? grid.width : front), {
        finder: this.finders[kind],
        stopAt: 0,
        ...(kind === 'coward' && { sight: COWARD_SIGHT }),
      });
      // Unequal speeds string the pack out.
      const speed = (KINDS[kind].speed * (0.85 + random(30) / 100)) / STEPS_A_SECOND;
      this.members.push(settle({ monster, kind, size, speed, now: { x: 0, y: 0 }, before: { x: 0, y: 0 } }));
    }
    this.setMood(false, 1);
  }

  /** Scared monsters flee, and slowly. `pace` scales the speed of the hunters. */
  setMood(isScared: boolean, pace: number): void {
    for (const { monster, kind, speed } of this.members) {
      monster.intent = isScared || kind === 'coward' ? 'flee' : 'chase';
      monster.speed = speed * (isScared ? 0.6 : kind === 'coward' ? 1 : pace);
    }
  }

  step(player: Cell): void {
    this.chase.step(player);
    for (const member of this.members) {
      [member.before, member.now] = [member.now, member.before];
      locate(member, member.now);
    }
  }

  touching({ x, y }: Point): Member[] {
    return this.members.filter(
      ({ now, size }) => Math.max(Math.abs(now.x - x), Math.abs(now.y - y)) < size / 2 + 0.15,
    );
  }

  /** Whether a monster holds the cell, as it does from the start of its move there, or is still leaving it. */
  isOn(cell: Cell): boolean {
    return this.chase.at(cell) !== undefined || this.touching(cell).length > 0;
  }

  sendAway(member: Member, player: Cell): void {
    let cell: Cell;
    do cell = this.vacancy(member.size, this.arena.grid.width);
    while (distance(cell, player) < RESPAWN_DISTANCE);
    this.chase.place(member.monster, cell);
    settle(member);
  }

  /** A place for a body, west of a column. The arena is sized so that most tries succeed. */
  private vacancy(size: number, westOf: number): Cell {
    const { grid } = this.arena;
    for (;;) {
      const [x, y] = [this.random(westOf - size), this.random(grid.height - size)];
      const body = bodyOn({ x, y }, size);
      if (body.every((cell) => grid.costAt(cell) < Infinity && !this.chase.at(cell))) return { x, y };
    }
  }
}

function locate({ monster: { x, y, from, progress }, size }: Member, point: Point): void {
  point.x = from.x + (x - from.x) * progress + (size - 1) / 2;
  point.y = from.y + (y - from.y) * progress + (size - 1) / 2;
}

function settle(member: Member): Member {
  locate(member, member.now);
  locate(member, member.before);
  return member;
}
