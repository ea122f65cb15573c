import type { Cell } from 'gridchase';
import { between, type Point } from '../draw/canvas.js';
import { ARROWS, distance, DOWN, LEFT, RIGHT, UP } from '../ui/cells.js';
import type { Controls } from './game.js';

/** By the key's place, so that the same four keys work on every keyboard layout. */
const WAYS: Partial<Record<string, Cell>> = { ...ARROWS, KeyW: UP, KeyD: RIGHT, KeyS: DOWN, KeyA: LEFT };
const STICK = { deadZone: 10, radius: 36 };

interface Stick {
  base: Point;
  tip: Point;
  /** Until it leaves the dead zone, the press may be a tap. */
  hasSteered: boolean;
}

/** The keyboard, and a stick that appears wherever a finger lands. */
export class Input implements Controls {
  /** One for each finger that is down, oldest first. */
  private readonly sticks = new Map<number, Stick>();
  /** Newest first. */
  private held: string[] = [];
  /** A key that is let go before the player reaches the next cell still counts once. */
  private tapped: string | undefined;
  private turn = 0;

  /** The oldest finger steers, so one that misses the door's button does no harm. */
  get stick(): Stick | undefined {
    return this.sticks.values().next().value;
  }

  steers({ code }: KeyboardEvent): boolean {
    return code in WAYS;
  }

  press({ code, repeat }: KeyboardEvent): void {
    if (!this.held.includes(code)) this.held.unshift(code);
    if (!repeat) this.tapped = code;
  }

  release({ code }: KeyboardEvent): void {
    this.held = this.held.filter((other) => other !== code);
  }

  touch({ pointerId, offsetX: x, offsetY: y }: PointerEvent): void {
    this.sticks.set(pointerId, { base: { x, y }, tip: { x, y }, hasSteered: false });
  }

  drag({ pointerId, offsetX: x, offsetY: y }: PointerEvent): void {
    const stick = this.sticks.get(pointerId);
    if (!stick) return;
    stick.tip = { x, y };
    stick.hasSteered ||= distance(stick.tip, stick.base) >= STICK.deadZone;
    // The base trails the finger, so that turning back takes only a short move.
    stick.base = between(stick.tip, stick.base, Math.min(1, STICK.radius / distance(stick.tip, stick.base)));
  }

  /** Whether this is the only finger down, and has not steered. */
  isTap({ pointerId }: PointerEvent): boolean {
    return this.sticks.size === 1 && this.sticks.get(pointerId)?.hasSteered === false;
  }

  lift({ pointerId }: PointerEvent): void {
    this.sticks.delete(pointerId);
  }

  clear(): void {
    this.held = [];
    this.tapped = undefined;
    this.sticks.clear();
  }

  ways(): readonly Cell[] {
    const keys = this.tapped ? [this.tapped, ...this.held] : this.held;
    const ways = this.stick ? stickWays(this.stick) : keys.map((code) => WAYS[code]!);
    // Two ways at right angles take turns, which makes a diagonal.
    const [first, second] = ways;
    const isDiagonal = !this.tapped && ways.length === 2 && first.x * second.x + first.y * second.y === 0;
    this.turn = isDiagonal ? this.turn + 1 : 0;
    this.tapped = undefined;
    return this.turn % 2 === 1 ? [second, first] : ways;
  }
}

function stickWays({ base, tip }: Stick): Cell[] {
  const [x, y] = [tip.x - base.x, tip.y - base.y];
  const least = Math.max(STICK.deadZone, 0.55 * Math.max(Math.abs(x), Math.abs(y)));
  return [
    ...(Math.abs(x) >= least ? [x > 0 ? RIGHT : LEFT] : []),
    ...(Math.abs(y) >= least ? [y > 0 ? DOWN : UP] : []),
  ];
}
