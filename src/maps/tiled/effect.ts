import type { Layer } from './layers.js';

/** How much a cell's tiles say that it can be stood on: it has none, or decoration, other tiles, or a named floor. */
export const [BARE, DECORATED, PAINTED, FLOORED] = [0, 1, 2, 3];

/** What a piece, or a stack of them, means for movement. */
export interface Effect {
  /** From `BARE` to `FLOORED`. */
  footing: number;
  /** The class of the topmost wall, which may be `''`, or `undefined` if there is none. */
  wall: string | undefined;
  /** Only an option makes it one, if it is one. */
  isAdded: boolean;
  /** The layers whose names make it a wall unless they give way, and the class that the wall would have. */
  claims: readonly Layer[];
  claimant: string;
  /** The dearest cost, or 0 if nothing gives one. */
  cost: number;
  /** The class of what gives that cost, or else of the topmost tile that has a class. */
  terrain: string;
  /** The directions from which the cell cannot be entered, as a mask. */
  closed: number;
  /** The cost of entering from each direction, where any differs from `cost`. */
  sideCosts: readonly number[] | undefined;
}

export const NO_EFFECT: Effect = {
  footing: BARE,
  wall: undefined,
  isAdded: false,
  claims: [],
  claimant: '',
  cost: 0,
  terrain: '',
  closed: 0,
  sideCosts: undefined,
};

export function stacked(below: Effect, above: Effect): Effect {
  const namesIt = above.cost > 0 ? above.cost >= below.cost : below.cost === 0 && above.terrain !== '';
  const dearest = (_: number, direction: number): number =>
    Math.max(below.sideCosts?.[direction] ?? below.cost, above.sideCosts?.[direction] ?? above.cost);
  return {
    footing: Math.max(below.footing, above.footing),
    wall: above.wall ?? below.wall,
    isAdded: !traces(below) && !traces(above),
    claims: [...new Set([...below.claims, ...above.claims])],
    claimant: above.claims.length > 0 ? above.claimant : below.claimant,
    cost: Math.max(below.cost, above.cost),
    terrain: namesIt ? above.terrain : below.terrain,
    closed: below.closed | above.closed,
    sideCosts: (below.sideCosts ?? above.sideCosts)?.map(dearest),
  };
}

/** Equal effects have equal keys. */
export function keyOf(effect: Effect): string {
  return JSON.stringify({ ...effect, claims: effect.claims.map(({ index }) => index) });
}

/** Whether it is a wall that a layer's name may give way to. One that an option adds must take none away. */
export function traces({ wall, isAdded }: Effect): boolean {
  return wall !== undefined && !isAdded;
}

export function mayBlock({ wall, claims }: Effect): boolean {
  return wall !== undefined || claims.length > 0;
}

export function bearsOnMovement(effect: Effect): boolean {
  return mayBlock(effect) || effect.cost > 0 || effect.closed !== 0 || effect.sideCosts !== undefined;
}
