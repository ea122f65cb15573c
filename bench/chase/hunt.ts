import { type Cell, Chase, type MonsterOptions, type Pathfinder } from 'gridchase';
import type { Settings } from '../support/case.js';
import { Random } from '../support/random.js';
import { type Effort, timeEach, type Timing } from '../support/timing.js';

/** Where the monsters start, and where the player is in each step. It moves in every one. */
export interface Hunt {
  finder: Pathfinder;
  starts: Cell[];
  walk: Cell[];
}

/** Monsters on random cells, and a player who walks from one random cell to the next. */
export function huntOn(finder: Pathfinder, cells: Cell[], count: number, steps: number): Hunt {
  const random = new Random(4);
  const starts = new Set<Cell>();
  while (starts.size < count) starts.add(random.pick(cells));
  const walk = [random.pick(cells)];
  while (walk.length < steps) walk.push(...finder.findPath(walk.at(-1)!, random.pick(cells)).path!.slice(1));
  return { finder, starts: [...starts], walk: walk.slice(0, steps) };
}

/** At infinite speed every monster has a move to choose in every step. */
export function start(
  { finder, starts }: Hunt,
  chase = new Chase(finder),
  options: MonsterOptions = {},
): Chase {
  for (const monster of chase.monsters) chase.remove(monster);
  for (const cell of starts) chase.add(cell, { speed: Infinity, ...options });
  return chase;
}

export function timeHunt(hunt: Hunt, settings: Settings): Timing {
  const chase = new Chase(hunt.finder);
  return timeSteps(
    hunt.walk.length,
    settings,
    () => start(hunt, chase),
    (step) => chase.step(hunt.walk[step]),
  );
}

/** Times each step of a game that `setUp` begins afresh for each pass. Its `slowest` is the one slowest step. */
export function timeSteps(
  count: number,
  settings: Effort,
  setUp: () => Chase,
  play: (step: number, chase: Chase) => void,
): Timing {
  let chase = setUp();
  // A finder works out the steps from each cell once, on first need. That is no part of a game's slowest step.
  play(0, chase);
  const steps = [...new Array(count).keys()];
  const timing = timeEach(
    steps,
    (step) => play(step, chase),
    settings,
    (step) => step === 0 && (chase = setUp()),
  );
  checkApart(chase);
  return { ...timing, slowest: Math.max(...timing.each) };
}

export function checkApart({ monsters }: Chase): void {
  if (new Set(monsters.map(({ x, y }) => `${x},${y}`)).size < monsters.length)
    throw new Error('Two monsters overlap.');
}
