import type { Rules } from '../graph/rules.js';
import { SIDES } from '../grid/geometry.js';
import { firstStep } from './course.js';

/**
 * Directions that can be mixed in any order with no detour. A walk within a fan is told by how far it is
 * aside after each step: a `base` step adds nothing to that, a `plus` step one, and a `minus` step takes one off.
 */
export interface Fan {
  readonly mask: number;
  readonly base: number;
  readonly plus: number;
  /** -1 unless diagonals cost what sides do. */
  readonly minus: number;
}

const CLOCKWISE = [0, 4, 1, 5, 2, 6, 3, 7];

/** The first of some fans that has both of two directions. */
export function fanWith(fans: readonly Fan[], one: number, other: number): Fan | undefined {
  const both = (1 << one) | (1 << other);
  for (let at = 0; at < fans.length; at++) if ((fans[at].mask & both) === both) return fans[at];
  return undefined;
}

/** The fans of one kind of mover. */
export interface Fans {
  /** Each direction with the next. `plus` is the one that `firstStep` prefers. */
  readonly pairs: readonly Fan[];
  /** Each side of a square with the next. */
  readonly sides: readonly Fan[];
  /** Where a diagonal costs as much as one side, each side with both its diagonals. */
  readonly triples: readonly Fan[] | undefined;
}

const known = new Map<number, Fans>();

export function fansOf(rules: Rules): Fans {
  const key = 2 * rules.directions + (rules.diagonalCost === 1 ? 1 : 0);
  let fans = known.get(key);
  if (fans === undefined) known.set(key, (fans = makeFans(rules)));
  return fans;
}

function makeFans(rules: Rules): Fans {
  const triples = [0, 1, 2, 3].map((base) => {
    const [plus, minus] = [4 + base, 4 + ((base + 3) & 3)];
    return { mask: (1 << base) | (1 << plus) | (1 << minus), base, plus, minus };
  });
  return {
    pairs: pairsAmong(rules, rules.directions),
    sides: pairsAmong(rules, SIDES),
    triples: rules.diagonals && rules.diagonalCost === 1 ? triples : undefined,
  };
}

function pairsAmong(rules: Rules, directions: number): Fan[] {
  const ring = CLOCKWISE.filter((direction) => (directions >> direction) & 1);
  return ring.map((one, at) => {
    const other = ring[(at + 1) % ring.length];
    const mask = (1 << one) | (1 << other);
    const plus = firstStep(rules, mask);
    return { mask, base: one + other - plus, plus, minus: -1 };
  });
}
