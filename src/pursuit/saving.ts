import type { MoverGraph } from '../graph/mover-graph.js';
import { checkChoice, checkCount, checkNumber, refuse, show } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import {
  checkFields,
  checkText,
  readList,
  type SavedNumber,
  saveNumber,
  type Unchecked,
  unsaveNumber,
} from '../grid/saved.js';
import { DESTINATION, type Goal } from './goal.js';
import { AT } from './goals.js';
import { type Handle, WANTS } from './handle.js';
import { type Pursuer, pursuerOf } from './pursuer.js';
import type { Pursuit } from './pursuit.js';
import { MOST_ID } from './roster.js';
import type { IntentOf, PursuerOptions, PursuerState } from './types.js';

const STATES: readonly PursuerState[] = ['moving', 'arrived', 'waiting', 'idle', 'unreachable'];
/** The bound of a number that steps add to. Adding to it changes nothing, so no later save can be out of range. */
export const MOST = Number.MAX_VALUE;
/** Stands for the id of a removed member, if a rollback has taken that id back. */
const NO_ID = 0;

/** Cells in the game's coordinates: x, y, x, y and so on. */
export type SavedCells = number[];

interface SavedGoal {
  mover: string | null;
  name: string;
  cells: SavedCells;
  owners: number[];
  anchor: SavedCells;
  stillFor: number;
  horizon: number;
}

export interface SavedPursuer {
  id: number;
  /** The name of its kind of mover, or `null` for the crowd's own. */
  mover: string | null;
  layer: string;
  team: string | null;
  /** Another member is named by its id. */
  intent: IntentOf<number>;
  stopAt: SavedNumber;
  keepAway: SavedNumber;
  sight: SavedNumber;
  needsSight: boolean;
  memory: SavedNumber;
  closest: boolean;
  state: PursuerState;
  /** A place in `goals`, or -1. */
  goal: number;
  lastSeen: SavedCells;
  memoryLeft: SavedNumber;
}

export interface SavedPursuit<More> {
  nextId: number;
  goals: SavedGoal[];
  members: (SavedPursuer & More)[];
}

/** The kinds of mover that a game has named, besides the crowd's own, which is `null`. */
export class Movers<Mover> {
  private readonly byName: Map<string | null, Mover>;
  private readonly names = new Map<MoverGraph, string | null>();
  private readonly graphs = new Map<string | null, MoverGraph>();
  private readonly noun: string;

  /** `graphOf` also checks a mover. `noun` is what errors call the record. */
  constructor(own: Mover, named: unknown, noun: string, graphOf: (mover: Mover, name: string) => MoverGraph) {
    const record = checkFields(named, noun, 'a record such as { ogre, bat }') as Record<string, Mover>;
    this.byName = new Map([...Object.entries(record), [null, own] as const]);
    this.noun = noun;
    for (const [name, mover] of this.byName) {
      this.graphs.set(name, graphOf(mover, `${noun}.${name}`));
      this.names.set(this.graphs.get(name)!, name);
    }
  }

  /** `undefined` if it has no name. */
  nameOf(graph: MoverGraph): string | null | undefined {
    return this.names.get(graph);
  }

  named(name: unknown, where: string): [Mover, MoverGraph] {
    const key = name === null ? name : checkText(name, where);
    if (this.byName.has(key)) return [this.byName.get(key)!, this.graphs.get(key)!];
    throw new RangeError(`${where} is ${show(key)}, which ${this.noun} lacks. Pass the names that save had.`);
  }

  unnamed({ id, units }: Pursuer): never {
    throw new RangeError(
      `The mover of ${units.noun} ${id} has no name. Pass it in ${this.noun}, as in save({ ogre }).`,
    );
  }
}

export function saveCells({ width, originX, originY }: Geometry, cells: readonly number[]): SavedCells {
  const saved: number[] = [];
  for (const cell of cells) saved.push((cell % width) + originX, Math.floor(cell / width) + originY);
  return saved;
}

/** A window that has slid may have left some behind, and then the list reads as empty. */
export function readSavedCells(geometry: Geometry, saved: unknown, name: string): number[] {
  if (!Array.isArray(saved) || saved.length % 2 !== 0) refuse(name, saved, 'an array of x and y in turn');
  const cells: number[] = [];
  for (let at = 0; at < saved.length; at += 2) {
    const [x, y] = [saved[at] as number, saved[at + 1] as number];
    if (!Number.isInteger(x) || !Number.isInteger(y)) refuse(name, saved, 'an array of whole numbers');
    if (geometry.contains(x, y)) cells.push(geometry.indexAt(x - geometry.originX, y - geometry.originY) | 0);
  }
  return 2 * cells.length === saved.length ? cells : [];
}

/** `more` gives what the crowd adds to each member. */
export function savePursuit<P extends Pursuer, More extends object, Mover>(
  { goals, roster, graph: { geometry } }: Pursuit<P>,
  movers: Movers<Mover>,
  more: (member: P) => More,
): SavedPursuit<More> {
  // In a fixed order, so that equal crowds give equal saves, which a game may compare.
  const kept = [...goals]
    .filter(({ graph }) => movers.nameOf(graph) !== undefined)
    .map((goal) => ({ goal, key: `${movers.nameOf(goal.graph)} ${goal.name} ${goal.cells.join()}` }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ goal }) => goal);
  const places = new Map<Goal | undefined, number>(kept.map((goal, at) => [goal, at]));
  let ids: Set<number> | undefined;
  const idOf = (handle: Handle): number => {
    const { id, isPresent } = pursuerOf(handle);
    if (isPresent) return id;
    ids ??= new Set(roster.members.map((member) => member.id));
    return id < roster.nextId && !ids.has(id) ? id : NO_ID;
  };
  const saveMember = (member: P): SavedPursuer => ({
    id: member.id,
    mover:
      movers.nameOf(member.graph) === undefined
        ? movers.unnamed(member)
        : (movers.nameOf(member.graph) ?? null),
    layer: member.layer,
    team: member.team ?? null,
    intent: saveIntent(member, idOf),
    stopAt: saveNumber(member.stopAt),
    keepAway: saveNumber(member.keepAway),
    sight: saveNumber(member.sight),
    needsSight: member.needsSight,
    memory: saveNumber(member.memory),
    closest: member.closest,
    state: member.state,
    goal: places.get(member.goal) ?? -1,
    lastSeen: saveCells(geometry, member.memoryLeft > 0 ? [member.lastSeen] : []),
    memoryLeft: saveNumber(member.memoryLeft),
  });
  return {
    nextId: roster.nextId,
    goals: kept.map(({ graph, name, cells, owners, anchor, stillFor, horizon }) => ({
      mover: movers.nameOf(graph) ?? null,
      name,
      cells: saveCells(geometry, cells),
      owners: owners.map(({ id }) => id),
      anchor: saveCells(geometry, anchor),
      stillFor,
      horizon,
    })),
    members: roster.members.map((member) => Object.assign(saveMember(member), more(member))),
  };
}

function saveIntent({ intent, whom, aim }: Pursuer, idOf: (handle: Handle) => number): IntentOf<number> {
  if (whom === undefined)
    return typeof intent === 'string' ? intent : { ...(intent as { x: number; y: number }) };
  const name = typeof whom === 'string' ? whom : idOf(whom);
  return aim === 'chase' ? { chase: name } : { flee: name };
}

/**
 * Checks a save, and changes nothing until `commit` is called. `make` gives a blank member of a kind. The crowd reads
 * its own fields into each of `members`, `cell` among them, from the same place in `records`.
 */
export function readPursuit<P extends Pursuer, Mover>(
  pursuit: Pursuit<P>,
  saved: Unchecked,
  movers: Movers<Mover>,
  make: (mover: Mover) => P,
): { members: P[]; records: Unchecked[]; commit: () => void } {
  const { roster, goals } = pursuit;
  const { geometry } = pursuit.graph;
  const nextId = checkCount(saved.nextId, 'saved.nextId', 1, MOST_ID);
  const records = readList(saved.members, 'saved.members', checkFields);
  const reunite = roster.reunion();
  const handles = new Map<number, Handle>();
  const enrol = (id: number, mover: Mover): P => {
    const member = make(mover);
    member.id = id;
    handles.set(id, (member.handle = reunite(member)));
    return member;
  };
  let lastId = 0;
  const members = records.map(({ id, mover }, at) => {
    lastId = checkCount(id, `saved.members[${at}].id`, lastId + 1, nextId - 1);
    return enrol(lastId, movers.named(mover, `saved.members[${at}].mover`)[0]);
  });
  // One that has been removed may still be named.
  const handleOf = (value: unknown, name: string): Handle => {
    const id = checkCount(value, name, NO_ID, nextId - 1);
    return handles.get(id) ?? enrol(id, movers.named(null, name)[0]).handle;
  };
  const goalRecords = readList(saved.goals, 'saved.goals', (item, name) => {
    const goal = checkFields(item, name);
    const cells = readSavedCells(geometry, goal.cells, `${name}.cells`);
    const owners = readList(goal.owners, `${name}.owners`, handleOf);
    if (owners.length > 0 && cells.length > 0 && owners.length !== cells.length)
      refuse(`${name}.owners`, owners, 'as long as its cells');
    return {
      graph: movers.named(goal.mover, `${name}.mover`)[1],
      name: checkText(goal.name, `${name}.name`),
      contents: [cells, owners] as const,
      anchor: readSavedCells(geometry, goal.anchor, `${name}.anchor`),
      stillFor: checkCount(goal.stillFor, `${name}.stillFor`, 0, MOST),
      horizon: checkNumber(goal.horizon, `${name}.horizon`, 0, MOST),
    };
  });
  const goalPlaces = members.map((member, at) => {
    readPursuer(member, records[at], `saved.members[${at}]`, handleOf);
    return checkCount(records[at].goal, `saved.members[${at}].goal`, -1, goalRecords.length - 1);
  });

  const commit = (): void => {
    pursuit.replace(members, nextId);
    // No goal of the present counts as lately used any more.
    goals.now += 2;
    const restored = goalRecords.map(({ graph, name, contents, anchor, stillFor, horizon }) => {
      const isPlaced = name === AT || name === DESTINATION;
      const goal = isPlaced
        ? goals.placed(graph, name, contents[0])
        : goals.named(graph, name, () => contents);
      return Object.assign(goal, { anchor, stillFor, horizon });
    });
    members.forEach((member, at) => {
      const goal = restored[goalPlaces[at]] as Goal | undefined;
      if (member.aim !== 'hold' && goal?.graph === member.graph && goal.cells.length > 0) member.goal = goal;
    });
  };
  return { members, records, commit };
}

function readPursuer(
  member: Pursuer,
  saved: Unchecked,
  name: string,
  handleOf: (id: unknown, name: string) => Handle,
): void {
  const options: Record<string, unknown> = { layer: saved.layer ?? null };
  for (const key of WANTS) options[key] = unsaveNumber(saved[key]) ?? null;
  options.team = saved.team === null ? undefined : (saved.team ?? null);
  for (const aim of ['chase', 'flee']) {
    const whom = (saved.intent as Unchecked | null)?.[aim];
    if (typeof whom === 'number') options.intent = { [aim]: handleOf(whom, `${name}.intent.${aim}`) };
  }
  try {
    member.configure(options as PursuerOptions<Handle>);
  } catch (error) {
    (error as Error).message = `In ${name}, ${(error as Error).message}`;
    throw error;
  }
  member.state = checkChoice(saved.state, STATES, `${name}.state`);
  [member.lastSeen = -1] = readSavedCells(member.graph.geometry, saved.lastSeen, `${name}.lastSeen`);
  const memoryLeft = checkNumber(unsaveNumber(saved.memoryLeft), `${name}.memoryLeft`, 0, member.memory);
  member.memoryLeft = member.lastSeen < 0 ? 0 : memoryLeft;
}
