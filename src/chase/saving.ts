import { LINK } from '../graph/graph.js';
import { MAX_CELLS } from '../grid/checks.js';
import { openSaved, rowOf, type Saved, saveNumber, type Unchecked } from '../grid/saved.js';
import type { Movers } from '../pursuit/movers.js';
import type { Pursuit } from '../pursuit/pursuit.js';
import {
  between,
  cellsOn,
  MOST,
  readCount,
  readFields,
  saveCells,
  wholeBetween,
} from '../pursuit/records.js';
import { restorePursuit, savePursuit } from '../pursuit/saving.js';
import { type Agent, NEVER } from './agent.js';
import { Route } from './route.js';
import { NEW_LEDGER, type Stage } from './stage.js';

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

export function saveChase(stage: Stage, pursuit: Pursuit<Agent>, finders: Movers<Agent>): SavedChase {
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

/** Checks all of a save before it changes anything. */
export function restoreChase(
  stage: Stage,
  pursuit: Pursuit<Agent>,
  data: unknown,
  finders: Movers<Agent>,
): void {
  const saved = openSaved(data, 'chase', VERSION);
  const now = readCount(saved.now, 'saved.now');
  // Version 1 holds the plans of another planner, which are made afresh.
  const hasPlans = saved.version === VERSION;
  const ledger = readFields(hasPlans ? saved.ledger : NEW_LEDGER, 'saved.ledger', {
    reviewer: readCount,
    seeker: readCount,
    debt: readCount,
  });
  const replaced = pursuit.roster.members;
  const held = new Set<string>();
  restorePursuit(pursuit, saved, finders, (agent, record, name) => {
    readPlace(agent, record, name);
    if (hasPlans) readPlans(agent, record, name);
    for (const cell of agent.bodyAt(agent.cell)) {
      const key = `${cell} ${agent.layer}`;
      if (held.has(key)) throw new RangeError(`${name} overlaps another. Pass the finders that save had.`);
      held.add(key);
    }
  });

  for (const agent of replaced) agent.board.leave(agent);
  for (const agent of pursuit.roster.members) stage.boardOf(agent).enter(agent);
  Object.assign(stage, { now, ledger });
}

function readPlace(agent: Agent, saved: Unchecked, name: string): void {
  const readCells = cellsOn(agent.graph.geometry);
  const { at, from, move } = readFields(saved, name, {
    at: readCells,
    from: readCells,
    move: rowOf([wholeBetween(0, LINK), between(Number.MIN_VALUE, MOST), between(0, 1), between(0, 1)]),
  });
  agent.cell = at[0] ?? -1;
  if (agent.bodyAt(agent.cell).includes(-1))
    throw new RangeError(
      `${name} is off this grid. Remove the monsters that a window leaves behind before you save.`,
    );
  agent.from = from[0] ?? agent.cell;
  [agent.direction, agent.duration, agent.progress, agent.spare] = move;
}

function readPlans(agent: Agent, saved: Unchecked, name: string): void {
  const readCells = cellsOn(agent.graph.geometry);
  const { route, rejoinsAt, numbers, recalled } = readFields(saved, name, {
    route: readCells,
    rejoinsAt: wholeBetween(0, MAX_CELLS),
    numbers: rowOf(NUMBERS.map(() => between(NEVER))),
    recalled: rowOf(RECALLED.map(() => readCells)),
  });
  if (route.length > 0) agent.route = new Route(route, rejoinsAt);
  NUMBERS.forEach((key, at) => (agent[key] = numbers[at]));
  RECALLED.forEach((key, at) => (agent[key] = recalled[at][0] ?? -1));
}
