import type { Costs } from '../grid/types.js';
import type { World } from '../grid/world.js';
import { Prices } from './prices.js';
import type { Rules } from './rules.js';
import { Terrain } from './terrain.js';

/** A grid keeps the terrain of this many kinds of mover for the next of each kind. More are not shared. */
const MOST_KINDS = 8;

interface Kind {
  readonly terrain: Terrain;
  /** A cost function, or a record written out as text. */
  readonly costs: unknown;
}

/** Newest first. */
const kindsOn = new WeakMap<World, Kind[]>();

/** The terrain for a mover with no penalties: the one that an equal mover has already, if there is one. */
export function sharedTerrain(world: World, rules: Rules, ownCosts: Costs<never> | undefined): Terrain {
  const prices = Prices.of(world, ownCosts, rules.wallPenalty);
  const costs = typeof ownCosts === 'object' ? JSON.stringify(Object.entries(ownCosts)) : ownCosts;
  const kinds = kindsOn.get(world) ?? [];
  const kind = kinds.find(
    ({ terrain, costs: theirs }) =>
      theirs === costs && movesAlike(terrain.rules, rules) && stillAgrees(terrain, prices, costs),
  ) ?? { terrain: new Terrain(world, rules, prices), costs };
  kindsOn.set(world, [kind, ...kinds.filter((other) => other !== kind)].slice(0, MOST_KINDS));
  return kind.terrain;
}

function movesAlike(a: Rules, b: Rules): boolean {
  const keys = ['directions', 'corners', 'diagonalCost', 'size', 'straddles', 'wallPenalty'] as const;
  return keys.every((key) => a[key] === b[key]) && JSON.stringify(a.tags) === JSON.stringify(b.tags);
}

/** A game may change what its cost function answers, and make a new mover to be asked again. */
function stillAgrees(terrain: Terrain, prices: Prices, costs: unknown): boolean {
  return typeof costs !== 'function' || terrain.prices.agreesWith(prices);
}
