import type { Chase, Intent } from 'gridchase';
import { randomOpenCell, type Setup } from '../../test/support/generators.js';
import type { Random } from '../../test/support/random.js';
import { randomRows } from '../../test/support/textures.js';
import type { Twins } from '../../test/support/twins.js';

/** Only walls and floor, which is where the quickest algorithms run. */
export function plainSetup(random: Random, longestSide: number): Setup {
  const side = () => random.between(longestSide / 2, longestSide);
  return { rows: randomRows(random, side(), side()), mover: { moves: random.pick([4, 8]) } };
}

export function randomIntent(random: Random, { mover }: Twins): Intent {
  const place = () => randomOpenCell(random, mover);
  const orders = [{ chase: place() }, { patrol: [place(), place()] }, { wander: place(), within: 5 }];
  const others = [{ chase: 'red' }, { flee: ['red', 'blue'] }, place(), ...orders];
  return random.pick<Intent>(['chase', 'chase', 'chase', 'chase', 'flee', 'hold', ...others]);
}

/** A cell where another monster fits, if a few tries find one. */
export function freeCell(random: Random, { mover }: Twins, chase: Chase) {
  const cell = randomOpenCell(random, mover);
  return mover.bodyCost(cell) < Infinity && mover.bodyAt(cell).every((under) => !chase.at(under!))
    ? cell
    : undefined;
}

export function addMonster(random: Random, twins: Twins, chase: Chase): void {
  const cell = freeCell(random, twins, chase);
  if (cell === undefined) return;
  chase.add(cell, {
    speed: random.pick([0, 0.3, 1, 1, 1, 1.7, Infinity]),
    stopAt: random.pick([0, 1, 1, 3]),
    sight: random.pick([Infinity, Infinity, 9]),
    intent: randomIntent(random, twins),
    engage: random.pick([false, false, false, true, 'red']),
    team: random.pick(['red', 'blue']),
    needsSight: random.chance(0.2),
    memory: random.pick([0, 0, 5]),
  });
}
