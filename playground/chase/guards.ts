import type { Cell, Monster } from 'gridchase';
import { angleBetween } from '../draw/canvas.js';
import { distance, same } from '../ui/cells.js';
import { CellHorde } from './cell-horde.js';
import { type Member, STEPS_A_SECOND } from './horde.js';

export const MEMORY_SECONDS = 3;
const LANTERN = { radius: 6.5, halfAngle: 0.8 };
/** In radians a step. A light that swings round can be dodged, and one that jumps cannot. */
const TURN = 0.12;
const PATROL_SPEED = 1.7;
/** The next stop of a patrol is within this path cost. */
const BEAT = 14;
/** No guard starts this near the player. */
const HEAD_START = 11;

export interface Guard {
  member: Member<Monster>;
  /** While it is `searching`, its monster's `target` is where it last saw the player. */
  duty: 'patrolling' | 'chasing' | 'searching' | 'fleeing';
  facing: number;
  /** The cells in which it would notice the player. None unless it is patrolling. */
  light: readonly Cell[];
  /** Steps since it last saw the player. */
  unseenFor: number;
}

/**
 * Guards walk about until the player is in their light. From then on `needsSight` and `memory` lead them, until
 * the chase says that they have no target.
 */
export class Guards extends CellHorde {
  readonly guards: Guard[] = [];
  private pace = 1;

  override muster(count: number): void {
    const { arena, random } = this;
    const isFar = (cell: Cell): boolean => distance(cell, arena.start) > HEAD_START;
    while (this.guards.length < count) {
      const member = this.enlist('guard', this.vacancy(1, arena.grid.width, isFar));
      member.monster.needsSight = true;
      member.monster.memory = MEMORY_SECONDS * STEPS_A_SECOND;
      const guard: Guard = { member, duty: 'patrolling', facing: random(7), light: [], unseenFor: 0 };
      this.guards.push(guard);
      this.patrol(guard);
      guard.light = this.lightOf(guard);
    }
  }

  override setMood(isScared: boolean, pace: number): void {
    this.pace = pace;
    if (isScared) super.setMood(true, pace);
    for (const guard of this.guards) {
      if (isScared) Object.assign(guard, { duty: 'fleeing', light: [] });
      else if (guard.duty === 'fleeing') this.patrol(guard);
    }
  }

  protected override advance(player: Cell): void {
    for (const guard of this.guards) if (guard.light.some((cell) => same(cell, player))) this.alarm(guard);
    super.advance(player);
    for (const guard of this.guards) {
      const { monster } = guard.member;
      if (guard.duty === 'fleeing') continue;
      if (guard.duty === 'patrolling' ? monster.state !== 'moving' : !monster.target) this.patrol(guard);
      if (!same(monster, monster.from)) turn(guard, angleBetween(monster.from, monster));
      if (guard.duty === 'patrolling') {
        guard.light = this.lightOf(guard);
      } else {
        guard.unseenFor = this.walker.lineOfSight(monster, player) ? 0 : guard.unseenFor + 1;
        guard.duty = guard.unseenFor === 0 ? 'chasing' : 'searching';
      }
    }
  }

  private alarm(guard: Guard): void {
    const { monster, speed } = guard.member;
    guard.duty = 'chasing';
    guard.light = [];
    monster.intent = 'chase';
    this.setSpeed(monster, speed * this.pace);
  }

  private patrol(guard: Guard): void {
    const { monster } = guard.member;
    const { cells } = this.walker.range(monster, BEAT);
    guard.duty = 'patrolling';
    monster.intent = cells[this.random(cells.length)];
    this.setSpeed(monster, PATROL_SPEED);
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
