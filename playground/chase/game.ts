import type { Cell } from 'gridchase';
import type { Point } from '../draw/canvas.js';
import { distance, same } from '../ui/cells.js';
import { type Random, seeded } from '../ui/random.js';
import { type Arena, buildArena, type Door, TILE } from './arena.js';
import { FreeHorde } from './free-horde.js';
import { type Horde, STEPS_A_SECOND } from './horde.js';
import { type Mode, MODES } from './modes.js';
import { Player } from './player.js';

export const HEARTS = 3;
export const POINTS = { gem: 10, star: 10, scared: 20, coward: 50, heart: 100 };

const seconds = (count: number): number => count * STEPS_A_SECOND;
export const ROUND = seconds(60);
export const DOOR_STAYS_SHUT = seconds(5);
/** A door that has opened cannot be shut for this long, so that no room can be kept sealed. */
const DOOR_STAYS_OPEN = seconds(3);
const SHOVE_INTERVAL = seconds(1.5);
const MERCY = seconds(2);
const FRIGHT = seconds(5);
const STAR_INTERVAL = seconds(11);
const PLAYER_SPEED = 7 / STEPS_A_SECOND;
/** By the end of the round, the hunters are this much faster. */
const SPEED_UP = 0.35;
const DOOR_REACH = 3.2;
const GEMS = 5;
/** Prizes appear within this path cost of the player, and move on when left twice as far behind. */
const PRIZE_RANGE = 18;

export interface Prize extends Cell {
  kind: 'gem' | 'star';
}

/** A word or some points, shown for a moment where something happened. */
export interface Flash extends Point {
  what: 'you' | 'ouch' | number;
  step: number;
}

export interface Controls {
  /** The ways that the player wants to go, the most wanted first. */
  ways(): readonly Cell[];
}

/** One round. It knows nothing of the page, and the same seed and moves give the same round. */
export class Game {
  readonly arena: Arena;
  readonly horde: Horde;
  readonly player: Player;
  /** Where the player was before the last step. */
  before: Point;
  prizes: Prize[] = [];
  flashes: Flash[] = [];
  /** Where and when the horde was last thrown back. */
  lastShove: (Point & { step: number }) | undefined;
  steps = 0;
  score = 0;
  hearts = HEARTS;
  safeUntil = 0;
  scaredUntil = 0;
  /** It may be switched at any time. A round with a step of it is practice, and sets no record. */
  isHarmless: boolean;
  isPractice = false;
  private nextStar = STAR_INTERVAL / 2;
  private readonly random: Random;

  constructor(mode: Mode, monsters: number, seed: number, isHarmless = false) {
    this.random = seeded(seed);
    this.isHarmless = isHarmless;
    this.arena = buildArena(monsters, MODES[mode].room, this.random);
    this.horde = new MODES[mode].Horde(this.arena, this.random);
    this.horde.muster(monsters);
    this.player = new Player(this.arena.grid, this.arena.start);
    this.before = this.player.position;
    this.flashes.push({ ...this.before, what: 'you', step: 0 });
    this.restock();
  }

  get isOver(): boolean {
    return this.hearts === 0 || this.steps >= ROUND;
  }

  get isScared(): boolean {
    return this.steps < this.scaredUntil;
  }

  /** The nearest door that the player can shut. It must be open, with nobody in the doorway. */
  get doorInReach(): Door | undefined {
    const away = ({ center }: Door): number =>
      (center.x - this.player.x) ** 2 + (center.y - this.player.y) ** 2;
    const near = this.arena.doors.filter(
      (door) => door.shutsFrom <= this.steps && away(door) <= DOOR_REACH ** 2,
    );
    const isEmpty = (cell: Cell): boolean => !same(cell, this.player) && !this.horde.isOn(cell);
    return near.sort((a, b) => away(a) - away(b)).find(({ cells }) => cells.every(isEmpty));
  }

  shutDoor(): void {
    const door = this.doorInReach;
    if (door) this.setDoor(door, this.steps + DOOR_STAYS_SHUT);
  }

  /** How ready the next shove is, from 0 to 1. */
  get shoveCharge(): number {
    return this.lastShove ? Math.min(1, (this.steps - this.lastShove.step) / SHOVE_INTERVAL) : 1;
  }

  shove(): void {
    if (this.shoveCharge === 1) this.throwBack();
  }

  step(controls: Controls): void {
    const { player, horde } = this;
    this.steps++;
    this.isPractice ||= this.isHarmless;
    this.before = player.position;
    player.advance(PLAYER_SPEED, () => controls.ways());
    this.openDoors();
    if (this.steps % seconds(5) === 0 || this.steps === this.scaredUntil) this.updateMood();
    horde.step(player);
    this.collect();
    this.meetMonsters();
    this.restock();
    this.flashes = this.flashes.filter(({ step }) => this.steps - step < seconds(1));
    if (this.steps === ROUND) this.score += this.hearts * POINTS.heart;
  }

  /** The player pushes a shut door open, and so is never where no monster can come. */
  private openDoors(): void {
    for (const door of this.arena.doors) {
      const isPushed = door.shutUntil > 0 && door.cells.some((cell) => same(cell, this.player));
      if (isPushed || door.shutUntil === this.steps) this.setDoor(door, 0);
    }
  }

  private setDoor(door: Door, shutUntil: number): void {
    door.shutUntil = shutUntil;
    door.shutsFrom = Math.max(shutUntil, this.steps) + DOOR_STAYS_OPEN;
    for (const cell of door.cells) this.arena.grid.set(cell, shutUntil > 0 ? TILE.shut : TILE.floor);
  }

  /** Only a free horde can be thrown. */
  private throwBack(): void {
    if (!(this.horde instanceof FreeHorde)) return;
    const { position } = this.player;
    this.horde.shove(position);
    this.lastShove = { ...position, step: this.steps };
  }

  private updateMood(): void {
    this.horde.setMood(this.isScared, 1 + (SPEED_UP * this.steps) / ROUND);
  }

  private collect(): void {
    const prize = this.prizes.find((cell) => distance(cell, this.player.position) < 0.8);
    if (!prize) return;
    this.prizes = this.prizes.filter((other) => other !== prize);
    this.win(POINTS[prize.kind], prize);
    if (prize.kind !== 'star') return;
    this.scaredUntil = this.steps + FRIGHT;
    this.nextStar = this.steps + STAR_INTERVAL;
    this.updateMood();
  }

  private meetMonsters(): void {
    const { position } = this.player;
    for (const member of this.horde.touching(position)) {
      if (member.kind === 'coward' || this.isScared) {
        this.win(member.kind === 'coward' ? POINTS.coward : POINTS.scared, member.now);
        this.horde.sendAway(member, this.player);
      } else if (this.steps >= this.safeUntil && !this.isHarmless) {
        this.hearts--;
        this.safeUntil = this.steps + MERCY;
        this.flashes.push({ ...position, what: 'ouch', step: this.steps });
        this.throwBack();
      }
    }
  }

  private win(points: number, { x, y }: Point): void {
    this.score += points;
    this.flashes.push({ x, y, what: points, step: this.steps });
  }

  private restock(): void {
    this.prizes = this.prizes.filter((prize) => distance(prize, this.player) < 2 * PRIZE_RANGE);
    const hasStar = this.prizes.some(({ kind }) => kind === 'star');
    const wanted = Array<Prize['kind']>(GEMS - this.prizes.length + Number(hasStar)).fill('gem');
    if (!hasStar && this.steps >= this.nextStar) wanted.push('star');
    if (wanted.length === 0) return;
    const spots = this.horde.walker
      .range(this.player, PRIZE_RANGE)
      .cells.filter((cell) => distance(cell, this.player) > 3);
    for (const kind of wanted) {
      const free = spots.filter((cell) => this.prizes.every((prize) => distance(prize, cell) > 2));
      if (free.length > 0) this.prizes.push({ ...free[this.random(free.length)], kind });
    }
  }
}
