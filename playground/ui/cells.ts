import type { Cell, Point } from 'gridchase';

export const UP = { x: 0, y: -1 };
export const RIGHT = { x: 1, y: 0 };
export const DOWN = { x: 0, y: 1 };
export const LEFT = { x: -1, y: 0 };
export const SIDES: readonly Cell[] = [UP, RIGHT, DOWN, LEFT];

/** The step that each arrow key stands for. */
export const ARROWS: Partial<Record<string, Cell>> = {
  ArrowUp: UP,
  ArrowRight: RIGHT,
  ArrowDown: DOWN,
  ArrowLeft: LEFT,
};

export function same(a: Cell, b: Cell | null | undefined): boolean {
  return a.x === b?.x && a.y === b.y;
}

export function plus(cell: Cell, step: Cell): Cell {
  return { x: cell.x + step.x, y: cell.y + step.y };
}

/** The cells of a square whose top left is `corner`. */
export function bodyOn(corner: Cell, side: number): Cell[] {
  return Array.from({ length: side * side }, (_, at) =>
    plus(corner, { x: at % side, y: Math.floor(at / side) }),
  );
}

/** The middle of such a square, as `FreeMover` and `Swarm` measure it. */
export function middleOf({ x, y }: Cell, side = 1): Point {
  return { x: x + side / 2, y: y + side / 2 };
}

export function distance(a: Cell, b: Cell): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function nameOf({ x, y }: Cell): string {
  return `(${x}, ${y})`;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
