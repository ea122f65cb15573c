import { lowestBit } from '../grid/bits.js';
import { type Geometry, SIDES } from '../grid/geometry.js';
import type { Rules } from './rules.js';

/** What the movement rules need to know of a map. */
export interface Obstacles {
  readonly geometry: Geometry;
  readonly rules: Rules;
  isOpen(cell: number): boolean;
  /** The directions in which a fence stops the body. */
  fencesAt(cell: number): number;
}

/** The movement rules: the mask of directions in which a mover may step from a cell, even from a wall. */
export function legalSteps(map: Obstacles, cell: number): number {
  const { geometry, rules } = map;
  const x = geometry.xOf(cell);
  const y = geometry.yOf(cell);
  const inland = geometry.isInland(x, y);
  const shifted = geometry.shiftedOffsets(x, y);
  let open = 0;
  // Bit n: no fence stops a step to side n from going on clockwise, or from going on anticlockwise.
  let clockwise = 0;
  let anticlockwise = 0;
  for (let rest = rules.directions; rest !== 0; rest &= rest - 1) {
    const direction = lowestBit(rest);
    const next = inland ? cell + geometry.offsets[shifted | direction] : geometry.beside(cell, direction);
    if (next < 0) continue;
    open |= Number(map.isOpen(next)) << direction;
    if (direction >= 4 || !rules.diagonals) continue;
    const onward = ~map.fencesAt(next);
    clockwise |= ((onward >> ((direction + 1) & 3)) & 1) << direction;
    anticlockwise |= ((onward >> ((direction + 3) & 3)) & 1) << direction;
  }
  const unfenced = ~map.fencesAt(cell);
  if (!rules.diagonals) return open & unfenced;

  // Diagonal 4 + n has two L-shaped detours: by side n and then clockwise, or by the next side and then back.
  const sides = (rules.corners === 'squeeze' ? SIDES : open & SIDES) & unfenced;
  const first = sides & clockwise;
  const second = ((sides & anticlockwise) >> 1) | ((sides & anticlockwise) << 3);
  const diagonals = rules.corners === 'avoid' ? first & second : first | second;
  return open & ((SIDES & unfenced) | (diagonals << 4));
}
