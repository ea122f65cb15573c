import type { Pathfinder } from '../finder/pathfinder.js';
import { LINK } from '../graph/graph.js';
import { checkCount, checkNumber, MAX_CELLS, refuse } from '../grid/checks.js';
import {
  checkFields,
  openSaved,
  readList,
  type Saved,
  saveNumber,
  type Unchecked,
  unsaveNumber,
} from '../grid/saved.js';
import type { Pursuit } from '../pursuit/pursuit.js';
import { MOST, type Movers, readPursuit, readSavedCells, saveCells, savePursuit } from '../pursuit/saving.js';
import { type Agent, checkSpeed, NEVER } from './agent.js';
import { Board } from './board.js';
import { NO_ROUTE, Route } from './route.js';
import { newLedger, type Script, type Stage } from './stage.js';

/** What `Chase.save` gives: plain data, to be kept whole. */
export type SavedChase = Saved<'chase'>;

const VERSION = 1;
/** An agent's whole numbers, and the cells that it merely recalls, in the order in which they are saved. */
const COUNTS = [
  'waited',
  'searchAt',
  'setbacks',
  'detouredAt',
  'blockedAt',
  'pushedAt',
  'pausedUntil',
  'setOutAt',
  'shortest',
  'stalled',
  'jointAt',
  'lap',
  'returns',
] as const;
const RECALLED = ['origin', 'previous', 'milestone'] as const;

export function saveChase(stage: Stage, pursuit: Pursuit<Agent>, finders: Movers<Pathfinder>): SavedChase {
  const { geometry } = stage;
  const saved = savePursuit(pursuit, finders, (agent) => ({
    at: saveCells(geometry, [agent.cell]),
    from: saveCells(geometry, [agent.from]),
    speed: saveNumber(agent.speed),
    move: [agent.direction, agent.duration, agent.progress, agent.spare],
    route: saveCells(geometry, agent.route.cells),
    rejoinsAt: agent.route.rejoinsAt,
    lowest: saveNumber(agent.lowest),
    counts: COUNTS.map((name) => agent[name]),
    recalled: RECALLED.map((name) => saveCells(geometry, agent[name] < 0 ? [] : [agent[name]])),
  }));
  const scripts = stage.scripts
    .filter(({ members }) => members.every(({ isPresent }) => isPresent))
    .map(({ members, strides, hitches }) => ({
      members: members.map(({ id }) => id),
      strides: strides.map(({ agent, from, to }) => ({
        id: agent.id,
        cells: saveCells(geometry, [from, to]),
      })),
      hitches,
    }));
  const header: SavedChase = { kind: 'chase', version: VERSION };
  return Object.assign(header, { now: stage.now, ledger: { ...stage.ledger }, scripts }, saved);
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
  const [ledger, entries] = [newLedger(), checkFields(saved.ledger, 'saved.ledger')];
  for (const name of Object.keys(ledger) as (keyof typeof ledger)[])
    ledger[name] = checkCount(
      entries[name],
      `saved.ledger.${name}`,
      name.endsWith('Credit') ? -MOST : 0,
      MOST,
    );
  const { members, records, commit } = readPursuit(pursuit, saved, finders, make);
  const held = new Map<string, Set<number>>();
  members.forEach((agent, at) => {
    readAgent(agent, records[at], `saved.members[${at}]`);
    if (!held.has(agent.layer)) held.set(agent.layer, new Set());
    const cells = held.get(agent.layer)!;
    for (const cell of Board.cellsUnder(stage.geometry, agent.cell, agent.size)) {
      if (cells.has(cell))
        throw new RangeError(`saved.members[${at}] overlaps another. Pass the finders that save had.`);
      cells.add(cell);
    }
  });
  const scripts = readList(saved.scripts, 'saved.scripts', (item, name) =>
    readScript(stage, members, item, name),
  );

  for (const agent of pursuit.roster.members) stage.boardOf(agent).leave(agent);
  commit();
  for (const agent of members) stage.boardOf(agent).enter(agent);
  Object.assign(stage, { now, ledger, scripts });
}

function readAgent(agent: Agent, saved: Unchecked, name: string): void {
  const { geometry } = agent.graph;
  const placement = (cells: unknown, field: string): number | undefined => {
    const [cell] = readSavedCells(geometry, cells, `${name}.${field}`);
    return cell !== undefined && Board.cellsUnder(geometry, cell, agent.size).includes(-1) ? undefined : cell;
  };
  const listOf = (field: string, length: number): unknown[] => {
    const list = saved[field];
    return Array.isArray(list) && list.length === length
      ? list
      : refuse(`${name}.${field}`, list, `an array of ${length}`);
  };
  const cell = placement(saved.at, 'at');
  if (cell === undefined)
    throw new RangeError(
      `${name} is off this grid. Remove the monsters that a window leaves behind before you save.`,
    );
  agent.cell = cell;
  agent.speed = checkSpeed(unsaveNumber(saved.speed), `${name}.speed`);
  const [direction, duration, progress, spare] = listOf('move', 4);
  const from = placement(saved.from, 'from');
  agent.from = from ?? cell;
  agent.direction = checkCount(direction, `${name}.move[0]`, 0, LINK);
  if (from === undefined) agent.direction = LINK;
  agent.duration = checkNumber(duration, `${name}.move[1]`, Number.MIN_VALUE, Number.MAX_VALUE);
  agent.progress = checkNumber(progress, `${name}.move[2]`, 0, 1);
  agent.spare = checkNumber(spare, `${name}.move[3]`, 0, 1);
  const isWhole = agent.progress === 1 || agent.direction === LINK;
  if (!isWhole && geometry.directionsBetween(agent.from, cell, 1 << agent.direction) === 0)
    refuse(`${name}.from`, saved.from, 'one step behind it');
  const cells = readSavedCells(geometry, saved.route, `${name}.route`);
  const rejoinsAt = checkCount(saved.rejoinsAt, `${name}.rejoinsAt`, 0, MAX_CELLS);
  agent.route = cells.length === 0 ? NO_ROUTE : new Route(cells, rejoinsAt);
  agent.lowest = checkNumber(unsaveNumber(saved.lowest), `${name}.lowest`, 0);
  listOf('counts', COUNTS.length).forEach((count, at) => {
    agent[COUNTS[at]] = checkCount(count, `${name}.counts[${at}]`, NEVER, MOST);
  });
  listOf('recalled', RECALLED.length).forEach((recalled, at) => {
    agent[RECALLED[at]] = readSavedCells(geometry, recalled, `${name}.recalled`)[0] ?? -1;
  });
}

function readScript({ geometry }: Stage, agents: readonly Agent[], item: unknown, name: string): Script {
  const saved = checkFields(item, name);
  const find = (among: readonly Agent[], id: unknown, where: string): Agent =>
    among.find((agent) => agent.id === id) ?? refuse(where, id, 'the id of a member', 'number');
  const members = readList(saved.members, `${name}.members`, (id, where) => find(agents, id, where));
  const strides = readList(saved.strides, `${name}.strides`, (stride, where) => {
    const { id, cells } = checkFields(stride, where);
    const [from = -1, to = -1] = readSavedCells(geometry, cells, `${where}.cells`);
    return { agent: find(members, id, `${where}.id`), from, to };
  });
  return { members, strides, hitches: checkCount(saved.hitches, `${name}.hitches`, 0, MOST) };
}
