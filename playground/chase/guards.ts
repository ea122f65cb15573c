import type { Cell, Inspection, Monster } from 'gridchase';
import { angleBetween } from '../draw/canvas.js';
import { distance, same } from '../ui/cells.js';
import { CellHorde } from './cell-horde.js';
import { type Member, STEPS_A_SECOND } from './horde.js';

export const MEMORY_SECONDS = 3;
const LANTERN = { radius: 6.5, halfAngle: 0.8 };
/** In radians a step. A light that swings round can be dodged, and one that jumps cannot. */
const TURN = 0.12;
const PATROL_SPEED = 1.7;
const POSTS = 4;
/** A guard's posts are within this path cost of where it starts. */
const BEAT = 14;
/** No guard starts this near the player. */
const HEAD_START = 11;

export interface Guard {
  member: Member<Monster>;
  posts: readonly Cell[];
  /** While it only `remembers`, its monster's `target` is where it last saw the player. */
  noticed: Inspection<Monster>['noticed'];
  facing: number;
  /** The cells in which it would notice the player. None unless it is patrolling. */
  light: readonly Cell[];
  /** For how many steps it has gone by memory. */
  unseenFor: number;
}

/**
 * `patrol` and `engage` do the walking, the chase, the search and the way back. The lantern is the game's own rule:
 * the library sees all round, so a guard may engage only once the player is in its light.
 */
export class Guards extends CellHorde {
  readonly guards: Guard[] = [];
  private isScared = false;
  private pace = 1;

  override muster(count: number): void {
    const { arena, random } = this;
    const isFar = (cell: Cell): boolean => distance(cell, arena.start) > HEAD_START;
    while (this.guards.length < count) {
      const member = this.enlist('guard', this.vacancy(1, arena.grid.width, isFar));
      member.monster.needsSight = true;
      member.monster.memory = MEMORY_SECONDS * STEPS_A_SECOND;
      const { cells } = this.walker.range(member.monster, BEAT);
      const posts = Array.from({ length: POSTS }, () => cells[random(cells.length)]);
      const guard: Guard = { member, posts, noticed: null, facing: random(7), light: [], unseenFor: 0 };
      guard.light = this.lightOf(guard);
      this.guards.push(guard);
    }
    this.setMood(false, 1);
  }

  override setMood(isScared: boolean, pace: number): void {
    this.isScared = isScared;
    this.pace = pace;
    if (isScared) super.setMood(true, pace);
    for (const guard of this.guards) {
      if (isScared) Object.assign(guard, { noticed: null, light: [] });
      else guard.member.monster.intent = { patrol: guard.posts };
    }
  }

  protected override advance(player: Cell): void {
    for (const { member, noticed, light } of this.guards) {
      const isAlarmed = noticed !== null || light.some((cell) => same(cell, player));
      member.monster.engage = isAlarmed;
      if (!this.isScared) this.setSpeed(member.monster, isAlarmed ? member.speed * this.pace : PATROL_SPEED);
    }
    super.advance(player);
    if (!this.isScared) for (const guard of this.guards) this.look(guard);
  }

  private look(guard: Guard): void {
    const { monster } = guard.member;
    // `inspect` works out a route too, so it is asked only of those that may have noticed anything.
    guard.noticed = monster.engage ? this.crowd.inspect(monster).noticed : null;
    guard.unseenFor = guard.noticed === 'remembers' ? guard.unseenFor + 1 : 0;
    if (!same(monster, monster.from)) turn(guard, angleBetween(monster.from, monster));
    guard.light = guard.noticed ? [] : this.lightOf(guard);
  }

  /** A cone ahead, and the cells that it could touch. */
  private lightOf({ member: { monster }, facing }: Guard): Cell[] {
    const isLit = (cell: Cell): boolean =>
      distance(cell, monster) < 1.5 ||
      Math.cos(angleBetween(monster, cell) - facing) >= Math.cos(LANTERN.halfAngle);
    return this.walker.fieldOfView(monster, LANTERN.radius).cells.filter(isLit);
  }
}

function turn(guard: Guard, towards: number): void {
  const gap = Math.atan2(Math.sin(towards - guard.facing), Math.cos(towards - guard.facing));
  guard.facing += Math.sign(gap) * Math.min(TURN, Math.abs(gap));
}
