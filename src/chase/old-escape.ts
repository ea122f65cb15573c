import { lowestBit } from '../grid/bits.js';
import { AT_SOURCE, type Wave } from '../moves/wave.js';

/** What a unit of distance from the threat is worth, in units of running. Above 1, a far refuge beats a near one. */
const WORTH_OF_DISTANCE = 1.25;

/**
 * Starts a wave that leads away from another's sources, and never through them. Every cell that `threat` knows
 * is a refuge, at a handicap for being nearer than the farthest, so the way down leads to the best refuge for
 * the run it takes.
 */
export function startEscape(escape: Wave, threat: Wave): void {
  const { costs, entries, size } = threat;
  const farthest = farthestIn(threat);
  escape.clear();
  for (let entry = 1; entry < size; entry++) {
    const cell = entries[entry];
    if (costs[cell] === AT_SOURCE) escape.bar(cell);
    if (!threat.knows(cell)) continue;
    if (!hasBetterBeside(threat, cell))
      escape.offer(cell, WORTH_OF_DISTANCE * (farthest - costs[cell]) + AT_SOURCE);
  }
}

function farthestIn({ costs, entries, size, frontier }: Wave): number {
  let farthest = entries[size - 1];
  for (let entry = 1; entry < size; entry++) {
    const cell = entries[entry];
    if (costs[cell] < frontier && (costs[cell] > costs[farthest] || costs[farthest] >= frontier))
      farthest = cell;
  }
  return costs[farthest];
}

/** Most cells have a better refuge one step away, and need no place in the queue. */
function hasBetterBeside(threat: Wave, cell: number): boolean {
  const { moves, costs } = threat;
  for (let rest = moves.stepsFrom(cell); rest !== 0; rest &= rest - 1) {
    const next = moves.geometry.neighbor(cell, lowestBit(rest));
    const gain = WORTH_OF_DISTANCE * (costs[next] - costs[cell]);
    if (gain > 0 && threat.knows(next) && gain > moves.lengthOf(lowestBit(rest)) * moves.costAt(next))
      return true;
  }
  return false;
}
