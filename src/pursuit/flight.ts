import type { Goal } from './goal.js';
import type { Pursuer } from './pursuer.js';

/** The cell to which a pursuer should move to get away from a threat: -1 if it is as safe as it can be. */
export function nextAway(threat: Goal, { cell }: Pursuer): number {
  return threat.kind.descent.next(threat.escape(0), cell);
}
