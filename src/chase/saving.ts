import type { Pathfinder } from '../finder/pathfinder.js';
import { LINK } from '../graph/graph.js';
import { checkCount, checkNumber, MAX_CELLS, refuse } from '../grid/checks.js';
import {
  checkFields,
  openSaved,
  type Saved,
  saveNumber,
  type Unchecked,
  unsaveNumber,
} from '../grid/saved.js';
import type { Pursuit } from '../pursuit/pursuit.js';
import { MOST, type Movers, readPursuit, readSavedCells, saveCells, savePursuit } from '../pursuit/saving.js';
import { type Agent, NEVER } from './agent.js';
import { Route } from './route.js';
import type { Stage } from './stage.js';

/** What `Chase.save` gives: plain data, to be kept whole. */
export type SavedChase = Saved<'chase'>;

const VERSION = 2;
/** An agent's numbers, and the cells that it merely recalls, in the order in which they are saved. */
const NUMBERS = [
  'nearest',
  'waited',
  'searchAt',
  'blockedAt',
  'movesAside',
  'drawnUntil',
  'setOutAt',
  'setbacks',
  'setbackAt',
  'surroundings',
  'lap',
  'returns',
] as const;
const RECALLED = ['origin', 'previous', 'milestone', 'drawnTo'] as const;

export function saveChase(stage: Stage, pursuit: Pursuit<Agent>, finders: Movers<Pathfinder>): SavedChase {
  const { geometry } = stage;
  const saved = savePursuit(pursuit, finders, (agent) => ({
    at: saveCells(geometry, [agent.cell]),
    from: saveCells(geometry, [agent.from]),
    move: [agent.direction, agent.duration, agent.progress, agent.spare],
    route: saveCells(geometry, agent.route.cells),
    rejoinsAt: agent.route.rejoinsAt,
    numbers: NUMBERS.map((name) => saveNumber(agent[name])),
    recalled: RECALLED.map((name) => saveCells(geometry, agent[name] < 0 ? [] : [agent[name]])),
  }));
  return {
    kind: 'chase',
    version: VERSION,
    now: stage.now,
    ledger: { ...stage.ledger },
    ...saved,
  } as SavedChase;
}

/** Checks all of a save before it changes anything. `make` gives a blank agent of a kind. */
export function restoreChase(
  stage: Stage,
  pursuit: Pursuit<Agent>,
  data: unknown,
  finders: Movers<Pathfinder>,
  make: (finder: Pathfinder) => Agent,
): void {
  const saved = openSaved(data, 'chase', VERSION);
  const now = checkCount(saved.now, 'saved.now', 0, MOST);
  // Version 1 holds the plans of another planner, which are made afresh.
  const hasPlans = saved.version === VERSION;
  const ledger = { ...stage.ledger };
  for (const name of Object.keys(ledger) as (keyof typeof ledger)[])
    ledger[name] = hasPlans
      ? checkCount(checkFields(saved.ledger, 'saved.ledger')[name], `saved.ledger.${name}`, 0, MOST)
      : 0;
  const { members, records, commit } = readPursuit(pursuit, saved, finders, make);
  const held = new Set<string>();
  members.forEach((agent, at) => {
    const name = `saved.members[${at}]`;
    readPlace(agent, records[at], name);
    if (hasPlans) readPlans(agent, records[at], name);
    for (const cell of agent.bodyAt(agent.cell)) {
      const key = `${cell} ${agent.layer}`;
      if (held.has(key)) throw new RangeError(`${name} overlaps another. Pass the finders that save had.`);
      held.add(key);
    }
  });

  for (const agent of pursuit.roster.members) agent.board.leave(agent);
  commit();
  for (const agent of members) stage.boardOf(agent).enter(agent);
  Object.assign(stage, { now, ledger });
}

function readPlace(agent: Agent, saved: Unchecked, name: string): void {
  const { geometry } = agent.graph;
  const [cell = -1] = readSavedCells(geometry, saved.at, `${name}.at`);
  if (agent.bodyAt(cell).includes(-1))
    throw new RangeError(
      `${name} is off this grid. Remove the monsters that a window leaves behind before you save.`,
    );
  agent.cell = cell;
  const [direction, duration, progress, spare] = checkLength(saved.move, `${name}.move`, 4);
  [agent.from = cell] = readSavedCells(geometry, saved.from, `${name}.from`);
  agent.direction = checkCount(direction, `${name}.move[0]`, 0, LINK);
  agent.duration = checkNumber(duration, `${name}.move[1]`, Number.MIN_VALUE, MOST);
  agent.progress = checkNumber(progress, `${name}.move[2]`, 0, 1);
  agent.spare = checkNumber(spare, `${name}.move[3]`, 0, 1);
}

function readPlans(agent: Agent, saved: Unchecked, name: string): void {
  const { geometry } = agent.graph;
  const cells = readSavedCells(geometry, saved.route, `${name}.route`);
  const rejoinsAt = checkCount(saved.rejoinsAt, `${name}.rejoinsAt`, 0, MAX_CELLS);
  if (cells.length > 0) agent.route = new Route(cells, rejoinsAt);
  checkLength(saved.numbers, `${name}.numbers`, NUMBERS.length).forEach((number, at) => {
    agent[NUMBERS[at]] = checkNumber(unsaveNumber(number), `${name}.numbers[${at}]`, NEVER);
  });
  checkLength(saved.recalled, `${name}.recalled`, RECALLED.length).forEach((recalled, at) => {
    agent[RECALLED[at]] = readSavedCells(geometry, recalled, `${name}.recalled`)[0] ?? -1;
  });
}

function checkLength(list: unknown, name: string, length: number): unknown[] {
  return Array.isArray(list) && list.length === length ? list : refuse(name, list, `an array of ${length}`);
}
