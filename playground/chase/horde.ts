import type { Body, Cell, Chase, Inspection, Monster, Pathfinder, Swarm } from 'gridchase';
import type { Point } from '../draw/canvas.js';
import { bodyOn, distance } from '../ui/cells.js';
import type { Random } from '../ui/random.js';
import { type Arena, TILE } from './arena.js';

export const STEPS_A_SECOND = 30;

/** Speeds are in cells a second. */
export const KINDS = {
  monster: { speed: 3.4, size: 1 },
  ogre: { speed: 2.4, size: 2 },
  bat: { speed: 3.6, size: 1 },
  coward: { speed: 4.2, size: 1 },
  guard: { speed: 4.3, size: 1 },
};
export type Kind = keyof typeof KINDS;

export const BAT_COSTS = { [TILE.water]: 1, [TILE.mud]: 1 };
export const COWARD_SIGHT = 8;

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
/** A monster that is caught comes back at least this far from the player. */
const RESPAWN_DISTANCE = 16;

export interface Member<Pursuer = Monster | Body> {
  monster: Pursuer;
  kind: Kind;
  size: number;
  /** In cells a second. */
  speed: number;
  /** The middle of its body after the last step and after the one before, for drawing in between. */
  now: Point;
  before: Point;
}

/** What a member is doing, and why. */
export type Report = Member & Inspection<Monster | Body>;

/** The cell that the player holds, and where the player is drawn. In the game, a cell's middle is whole. */
export interface Quarry extends Cell {
  position: Point;
}

/** The monsters, however they move. All their thinking is the library's. */
export abstract class Horde<Pursuer extends Monster | Body = Monster | Body> {
  readonly members: Member<Pursuer>[] = [];
  abstract readonly crowd: (Chase | Swarm) & { inspect(monster: Pursuer): Inspection<Pursuer> };
  /** The finder of the commonest kind. */
  abstract readonly walker: Pathfinder;
  protected readonly arena: Arena;
  protected readonly random: Random;

  constructor(arena: Arena, random: Random) {
    this.arena = arena;
    this.random = random;
  }

  /** Adds the usual mix, with the hunters behind the arena's front. */
  muster(count: number): void {
    const { grid, front } = this.arena;
    const kinds = Array.from({ length: count }, (_, index) => LINE_UP[index % LINE_UP.length]);
    // Big bodies go first, while there is room for them.
    for (const kind of kinds.sort((a, b) => KINDS[b].size - KINDS[a].size))
      this.enlist(kind, this.vacancy(KINDS[kind].size, kind === 'coward' ? grid.width : front));
    this.setMood(false, 1);
  }

  /** Scared monsters flee, and slowly. `pace` scales the speed of the hunters. */
  setMood(isScared: boolean, pace: number): void {
    for (const { monster, kind, speed } of this.members) {
      monster.intent = isScared || kind === 'coward' ? 'flee' : 'chase';
      this.setSpeed(monster, speed * (isScared ? 0.6 : kind === 'coward' ? 1 : pace));
    }
  }

  step(player: Quarry): void {
    this.advance(player);
    for (const member of this.members) {
      [member.before, member.now] = [member.now, member.before];
      this.locate(member, member.now);
    }
  }

  touching(point: Point): Member<Pursuer>[] {
    return this.members.filter(({ now, size }) => isWithin(now, point, size / 2 + 0.15));
  }

  /** The member whose edge is nearest to a point, if any is within reach. */
  nearest(point: Point, reach: number): Member<Pursuer> | undefined {
    const gap = ({ now, size }: Member<Pursuer>): number => distance(now, point) - size / 2;
    return this.members.filter((member) => gap(member) <= reach).sort((a, b) => gap(a) - gap(b))[0];
  }

  /** Whether a monster holds the cell, or any part of one is over it. */
  isOn(cell: Cell): boolean {
    return this.holds(cell) || this.members.some(({ now, size }) => isWithin(now, cell, size / 2 + 0.4));
  }

  sendAway(member: Member<Pursuer>, player: Cell): void {
    const isFar = (cell: Cell): boolean => distance(cell, player) >= RESPAWN_DISTANCE;
    this.place(member, this.vacancy(member.size, this.arena.grid.width, isFar));
    this.settle(member);
  }

  protected abstract add(kind: Kind, cell: Cell): Pursuer;
  protected abstract place(member: Member<Pursuer>, cell: Cell): void;
  protected abstract setSpeed(monster: Pursuer, cellsASecond: number): void;
  protected abstract advance(player: Quarry): void;
  /** Writes the middle of a member's body into `point`. */
  protected abstract locate(member: Member<Pursuer>, point: Point): void;
  /** Whether a monster keeps all others off the cell. */
  protected abstract holds(cell: Cell): boolean;

  protected enlist(kind: Kind, cell: Cell): Member<Pursuer> {
    const monster = this.add(kind, cell);
    // Unequal speeds string the pack out.
    const speed = KINDS[kind].speed * (0.85 + this.random(30) / 100);
    const member = { monster, kind, size: KINDS[kind].size, speed, now: { ...cell }, before: { ...cell } };
    this.settle(member);
    this.members.push(member);
    return member;
  }

  /** A place for a body, west of a column. The arena is sized so that most tries succeed. */
  protected vacancy(size: number, westOf: number, suits: (cell: Cell) => boolean = () => true): Cell {
    const { grid } = this.arena;
    const isFree = (cell: Cell): boolean => grid.costAt(cell) < Infinity && !this.holds(cell);
    for (;;) {
      const corner = { x: this.random(westOf - size), y: this.random(grid.height - size) };
      if (bodyOn(corner, size).every(isFree) && suits(corner)) return corner;
    }
  }

  protected settle(member: Member<Pursuer>): void {
    this.locate(member, member.now);
    this.locate(member, member.before);
  }
}

function isWithin(a: Point, b: Point, reach: number): boolean {
  return Math.abs(a.x - b.x) < reach && Math.abs(a.y - b.y) < reach;
}
