import { CLOCKWISE, SIDES } from '../grid/geometry.js';
import type { Rules } from '../graph/rules.js';

// Where all ground costs the same, some cheapest path takes its diagonals as early as it can (its vertical
// steps, if it has no diagonals). Call those directions leading. Such a path is a chain of legs, each a
// leading run and then a straight one, and starts a new leg only where a wall forces it to: any other turn
// could be made shorter, or made to lead a step sooner. Sets of directions are masks.

const VERTICAL = 0b0101;
const HORIZONTAL = 0b1010;

export function leadingDirections({ diagonals }: Rules): number {
  return diagonals ? SIDES << 4 : VERTICAL;
}

/** The directions into which a leg may bend from one of its own. */
function bendsFrom({ diagonals }: Rules, direction: number): number {
  if (!diagonals) return direction & 1 ? 0 : HORIZONTAL;
  return direction < 4 ? 0 : sidesOf(direction);
}

/** The directions in which a leg may go on. */
export function onwardFrom(rules: Rules, direction: number): number {
  return (1 << direction) | bendsFrom(rules, direction);
}

/** The turns that a wall forces at a cell, given the legal steps from it and from the cell `behind` it. */
export function forcedTurns(rules: Rules, direction: number, steps: number, behind: number): number {
  const ahead = sidesOf(direction);
  if (rules.corners !== 'avoid') {
    // Cut round a wall that is not ahead, onto a diagonal that leads partly ahead.
    return steps & diagonalsTouching(ahead) & diagonalsTouching(~steps & SIDES & ~ahead);
  }
  if (bendsFrom(rules, direction) !== 0) return 0;
  // Turn to a side that was shut one cell back.
  const sides = steps & ~behind & (direction & 1 ? VERTICAL : HORIZONTAL);
  return sides | (steps & diagonalsTouching(ahead) & diagonalsTouching(sides));
}

/** The opposite of each direction. */
export function opposites(directions: number): number {
  return ((directions & 0x33) << 2) | ((directions & 0xcc) >> 2);
}

/** In clockwise order, from north. */
export function listOf(directions: number): number[] {
  return CLOCKWISE.filter((direction) => (directions >> direction) & 1);
}

function sidesOf(direction: number): number {
  return direction < 4 ? 1 << direction : (1 << (direction & 3)) | (1 << ((direction + 1) & 3));
}

function diagonalsTouching(sides: number): number {
  return ((sides | (sides >> 1) | (sides << 3)) & SIDES) << 4;
}
