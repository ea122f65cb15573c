import { LINK } from '../graph/graph.js';
import { opposite } from '../grid/geometry.js';
import type { Rules } from '../graph/rules.js';
import { forcedTurns, onwardFrom } from '../search/forced-turns.js';

const tables = new Map<string, Uint8Array>();

/**
 * The ways on from a jump point that no path avoiding it does as well, at `arrival << 8 | legal steps`.
 * Without diagonals, the high four bits of the steps are those of the cell before.
 */
export function onwardDirections(rules: Rules): Uint8Array {
  const name = rules.diagonals ? rules.corners : '';
  let table = tables.get(name);
  if (table === undefined) {
    table = new Uint8Array(9 << 8).map((_, index) => waysOn(rules, index >> 8, index & 255));
    tables.set(name, table);
  }
  return table;
}

function waysOn(rules: Rules, direction: number, steps: number): number {
  const legal = steps & rules.directions;
  if (direction === LINK) return legal;
  const behind = rules.diagonals ? sidesOpenBehind(direction, steps) : steps >> 4;
  return (legal & onwardFrom(rules, direction)) | forcedTurns(rules, direction, legal, behind);
}

/** After a straight step, a side was open one cell back if the diagonal back to it is legal. */
function sidesOpenBehind(direction: number, steps: number): number {
  const back = opposite(direction) & 3;
  const clockwise = ((steps >> (4 + back)) & 1) << ((back + 1) & 3);
  const anticlockwise = ((steps >> (4 + ((back + 3) & 3))) & 1) << ((back + 3) & 3);
  return clockwise | anticlockwise;
}
