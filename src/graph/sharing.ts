import { refuse, show } from '../grid/checks.js';
import { type Pricing, pricingFrom } from '../grid/costs.js';
import type { Tiles } from '../grid/tiles.js';
import type { Costs } from '../grid/types.js';
import type { World } from '../grid/world.js';
import { Prices } from './prices.js';
import type { Rules } from './rules.js';
import { Terrain } from './terrain.js';

/** A grid keeps the terrain of this many kinds of mover for the next of each kind. More are not shared. */
const MOST_KINDS = 8;

interface Kind {
  readonly terrain: Terrain;
  /** The rules that shape a terrain, and any record of costs, written out as text. */
  readonly key: string;
  readonly costFunction: unknown;
}

/** Newest first. */
const kindsOn = new WeakMap<World, Kind[]>();

/** The terrain for a mover with no penalties: the one that an equal mover has already, if there is one. */
export function sharedTerrain(world: World, rules: Rules, ownCosts: Costs<never> | undefined): Terrain {
  const pricing = pricingFrom(ownCosts, () => undefined);
  checkLetterCase(world.tiles, ownCosts, pricing);
  const key = JSON.stringify([
    { ...rules, shape: undefined, isSplit: !rules.isSplit },
    Object.entries(ownCosts ?? {}),
  ]);
  const costFunction = typeof ownCosts === 'function' && ownCosts;
  // A game may change what its cost function answers, and make a new mover to be asked again.
  const isEqual = (kind: Kind): boolean =>
    kind.key === key &&
    kind.costFunction === costFunction &&
    (!costFunction || kind.terrain.prices.agreesWith(pricing));
  const kinds = kindsOn.get(world) ?? [];
  const kind = kinds.find(isEqual) ?? {
    terrain: new Terrain(world, rules, new Prices(world, pricing, rules.wallPenalty)),
    key,
    costFunction,
  };
  kindsOn.set(world, [...new Set([kind, ...kinds])].slice(0, MOST_KINDS));
  return kind.terrain;
}

/** A cost for a tile that the grid does not know may be meant for another level, unless it is this near to one. */
function checkLetterCase({ palette, pricing }: Tiles, costs: object | undefined, ownPricing: Pricing): void {
  for (const name in costs) {
    if (palette.includes(name) || pricing.list?.named.has(name)) continue;
    for (const tile of palette) {
      const isMeant =
        typeof tile === 'string' && tile.toLowerCase() === name.toLowerCase() && !ownPricing(tile);
      if (isMeant) refuse('A tile in costs', name, `${show(tile)}, as on the grid`, 'string');
    }
  }
}
