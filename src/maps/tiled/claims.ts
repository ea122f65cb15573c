import { type Canvas, OUTSIDE } from './canvas.js';
import type { WallRules } from './wall-rules.js';

/** A name or a property that points to a wall, until it has been weighed against the rest of the map. */
export interface Claim {
  id: number;
  kind: 'layer' | 'class' | 'object' | 'property';
  name: string;
  /**
   * What it does unless the map shows otherwise. Nothing overturns a `'certain'` one.
   * A `'faint'` one, such as a layer of "Trees", is a hint only where all the walls are known by their pictures' names.
   */
  strength: 'certain' | 'likely' | 'hint' | 'faint';
  /** It is a property with no value. */
  blank: boolean;
  /** Some of its tiles are solid by a property or a shape, so those without one are meant to be open. */
  overruled: boolean;
  /** It has a shape that lies between two cells. */
  cuts: boolean;
}

/** The share of a picture's cells under collisions, above which they were traced over it: the rest is open. */
const TRACED = 1 / 2;
/** Up to this share, they only meet, as two walls do at a corner. */
const MEETING = 1 / 4;

/** Turns the claims that stand into walls, and gives those that the map leaves in doubt. */
export function settleClaims(rules: WallRules, { stacks, cuts }: Canvas, counts: Int32Array): Claim[] {
  const { claims } = rules;
  const accept = (accepted: (claim: Claim) => boolean): void => {
    for (const stack of stacks) {
      const { wall, claims, claimant } = stack.effect;
      if (wall === undefined && claims.some(accepted)) stack.effect = { ...stack.effect, wall: claimant };
    }
  };
  const tally = (): Tally => {
    const [walled, open] = [0, 0].map(() => new Int32Array(claims.length));
    let allOpen = 0;
    stacks.forEach(({ effect }, at) => {
      if (effect.wall === undefined) allOpen += counts[at];
      for (const { id } of effect.claims) (effect.wall === undefined ? open : walled)[id] += counts[at];
    });
    return { open, allOpen, shareOf: ({ id }) => walled[id] / (walled[id] + open[id] || 1) };
  };

  const { shareOf, allOpen } = tally();
  const drawn =
    cuts.length > 0 ||
    stacks.some(({ effect }, at) => at !== OUTSIDE && counts[at] > 0 && effect.wall !== undefined);
  const standing = claims.filter(
    (claim) => !claim.overruled && !rules.isUnset(claim) && shareOf(claim) <= TRACED,
  );
  const likely = new Set(
    standing.filter((claim) => claim.strength === 'likely' && shareOf(claim) <= MEETING),
  );
  accept((claim) => claim.strength === 'certain' || likely.has(claim));

  const after = tally();
  // The author has drawn what blocks, and that outweighs a hint in a name.
  const hasCollisionLayer = [...rules.wallLayers.values()].includes('collision');
  return standing.filter((claim) => {
    const open = after.open[claim.id];
    // What covers all that is left, such as a level's boundary, is no wall.
    if (open === 0 ? !claim.cuts : open === after.allOpen) return false;
    if (claim.strength === 'faint')
      return !drawn && after.allOpen < allOpen && after.shareOf(claim) <= TRACED;
    if (claim.strength !== 'hint' || claim.kind === 'property') return true;
    return !hasCollisionLayer && after.shareOf(claim) <= TRACED;
  });
}

interface Tally {
  /** By claim: its cells that are not walls. */
  open: Int32Array;
  allOpen: number;
  /** The share of a claim's cells that are walls. */
  shareOf: (claim: Claim) => number;
}
