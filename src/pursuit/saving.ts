import type { MoverGraph } from '../graph/mover-graph.js';
import { checkChoice, checkCount, checkNumber, isObject, refuse, show } from '../grid/checks.js';
import type { Geometry } from '../grid/geometry.js';
import {
  checkFields,
  checkText,
  type Reader,
  readList,
  saveNumber,
  type Unchecked,
  unsaveNumber,
} from '../grid/saved.js';
import type { Goal } from './goal.js';
import { Handle, WANTS } from './handle.js';
import { readPlace, taskOf } from './intents.js';
import { type Pursuer, pursuerOf } from './pursuer.js';
import type { Pursuit } from './pursuit.js';
import { MOST_ID } from './roster.js';
import type { PursuerOptions, PursuerState } from './types.js';

const STATES: readonly PursuerState[] = ['moving', 'arrived', 'waiting', 'idle', 'unreachable'];
/** The bound of a number that steps add to. Adding to it changes nothing, so no later save can be out of range. */
export const MOST = Number.MAX_VALUE;
/** Stands for the id of a removed member, if a rollback has taken that id back. */
const NO_ID = 0;

/** Cells in the game's coordinates: x, y, x, y and so on. On a stacked grid, z follows each y. */
export type SavedCells = number[];

/** The fields of a member and of a goal that are saved under their own names. */
const MEMBER_FIELDS = [
  'id',
  'layer',
  ...WANTS,
  'state',
  'memoryLeft',
  'isRemembering',
  'isEngaged',
  'errandCount',
  'pauseLeft',
] as const;
/** What a member may lack in version 1. */
const NO_ORDERS = {
  engage: false,
  isEngaged: false,
  errand: null,
  errandCount: 0,
  pauseLeft: 0,
  isRemembering: false,
};
const GOAL_FIELDS = ['name', 'owners', 'stillFor', 'horizon'] as const;

export interface SavedPursuit<More> {
  nextId: number;
  goals: Unchecked[];
  members: (Unchecked & More)[];
}

/** The kinds of mover that a game has named, besides the crowd's own, which is `null`. */
export class Movers<Mover> {
  private readonly byName = new Map<unknown, [Mover, MoverGraph]>();
  private readonly names = new Map<MoverGraph, string | null>();
  private readonly noun: string;

  /** `graphOf` also checks a mover. `noun` is what errors call the record. */
  constructor(own: Mover, named: unknown, noun: string, graphOf: (mover: Mover, name: string) => MoverGraph) {
    const record = checkFields(named, noun, 'a record such as { ogre, bat }') as Record<string, Mover>;
    this.noun = noun;
    for (const [name, mover] of [...Object.entries(record), [null, own] as const]) {
      const graph = graphOf(mover, `${noun}.${name}`);
      this.byName.set(name, [mover, graph]);
      this.names.set(graph, name);
    }
  }

  /** `owner` is what an error calls whoever has that mover. */
  nameOf(graph: MoverGraph, owner: string): string | null {
    if (this.names.has(graph)) return this.names.get(graph)!;
    throw new RangeError(`The mover of ${owner} has no name. Pass it in ${this.noun}, as in save({ ogre }).`);
  }

  named(name: unknown, where: string): [Mover, MoverGraph] {
    if (this.byName.has(name)) return this.byName.get(name)!;
    throw new RangeError(
      `${where} is ${show(name)}, which ${this.noun} lacks. Pass the names that save had.`,
    );
  }
}

export const readFlag: Reader<boolean> = (value, name) => checkChoice(value, [true, false], name);

export function saveCells(geometry: Geometry, cells: readonly number[]): SavedCells {
  const saved: number[] = [];
  for (const cell of cells) {
    const { x, y, z } = geometry.cellAt(cell);
    saved.push(x, y);
    if (z !== undefined) saved.push(z);
  }
  return saved;
}

/** A window that has slid may have left some behind, and then the list reads as empty. */
export function readSavedCells(geometry: Geometry, saved: unknown, name: string): number[] {
  const stride = geometry.isStacked ? 3 : 2;
  if (!Array.isArray(saved) || saved.length % stride !== 0 || !saved.every(Number.isInteger))
    refuse(name, saved, `an array of whole numbers, ${stride === 3 ? 'x, y and z' : 'x and y'} in turn`);
  const cells: number[] = [];
  for (let at = 0; at < saved.length; at += stride) {
    const [x, y, z] = saved.slice(at, at + stride) as number[];
    if (geometry.contains(x, y, z)) cells.push(geometry.indexOf({ x, y, z }, name));
  }
  return stride * cells.length === saved.length ? cells : [];
}

/** `more` gives what the crowd adds to each member. */
export function savePursuit<P extends Pursuer, More extends object, Mover>(
  { goals, roster, graph: { geometry } }: Pursuit<P>,
  movers: Movers<Mover>,
  more: (member: P) => More,
): SavedPursuit<More> {
  const kept = [...goals];
  const places = new Map<Goal | undefined, number>(kept.map((goal, at) => [goal, at]));
  const ids = new Set(roster.members.map(({ id }) => id));
  const saveValue = (value: unknown): unknown => {
    if (typeof value === 'number') return saveNumber(value);
    if (typeof value !== 'object') return value ?? null;
    if (Array.isArray(value)) return value.map(saveValue);
    if (!(value instanceof Handle)) return saveFields(value as Unchecked, Object.keys(value!));
    const { id, isPresent } = pursuerOf(value);
    return isPresent || (id < roster.nextId && !ids.has(id)) ? id : NO_ID;
  };
  const saveFields = <Owner>(owner: Owner, names: readonly (keyof Owner & string)[]): Unchecked => {
    const saved: Record<string, unknown> = {};
    for (const name of names) saved[name] = saveValue(owner[name]);
    return saved;
  };
  return {
    nextId: roster.nextId,
    members: roster.members.map((member) =>
      Object.assign(saveFields(member, MEMBER_FIELDS), more(member), {
        mover: movers.nameOf(member.graph, `${member.units.noun} ${member.id}`),
        goal: places.get(member.goal) ?? -1,
        errand: saveValue(member.errand?.point),
        lastSeen: saveCells(
          geometry,
          (member.memoryLeft > 0 || member.isEngaged) && member.lastSeen >= 0 ? [member.lastSeen] : [],
        ),
      }),
    ),
    goals: kept.map((goal) => ({
      ...saveFields(goal, GOAL_FIELDS),
      mover: movers.nameOf(goal.graph, goal.name),
      cells: saveCells(geometry, goal.cells),
      anchor: saveCells(geometry, goal.anchor),
    })),
  };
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
  const readCells: Reader<number[]> = (value, name) => readSavedCells(pursuit.graph.geometry, value, name);
  const nextId = checkCount(saved.nextId, 'saved.nextId', 1, MOST_ID);
  const records = readList(saved.members, 'saved.members', (record, name) =>
    saved.version === 1 ? { ...NO_ORDERS, ...checkFields(record, name) } : checkFields(record, name),
  );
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
  const goalMakers = readList(saved.goals, 'saved.goals', (item, name) => {
    const {
      mover,
      name: goalName,
      cells,
      owners,
      ...state
    } = readFields(item, name, {
      mover: (value, where) => movers.named(value, where)[1],
      name: checkText,
      cells: readCells,
      owners: (value, where) => readList(value, where, handleOf),
      anchor: readCells,
      stillFor: (value, where) => checkCount(value, where, 0, MOST),
      horizon: (value, where) => checkNumber(value, where, 0, MOST),
    });
    if (owners.length > 0 && cells.length > 0 && owners.length !== cells.length)
      refuse(`${name}.owners`, owners, 'as long as its cells');
    return () =>
      Object.assign(
        goals.named(mover, goalName, () => [cells, owners]),
        state,
      );
  });
  const goalPlaces = members.map((member, at) => {
    const name = `saved.members[${at}]`;
    readOptions(member, records[at], name, handleOf);
    const { errand, lastSeen, memoryLeft, goal, ...fields } = readFields(records[at], name, {
      errand: (value, where) => (value === null ? undefined : taskOf(readPlace(value, where, member))),
      isEngaged: (value, where) => readFlag(value, where) && member.engage !== false,
      errandCount: (value, where) => checkCount(value, where, 0, MOST),
      pauseLeft: (value, where) => checkNumber(value, where, 0, MOST),
      isRemembering: readFlag,
      state: (value, where) => checkChoice(value, STATES, where),
      lastSeen: readCells,
      memoryLeft: (value, where) => checkNumber(unsaveNumber(value), where, 0, member.memory),
      goal: (value, where) => checkCount(value, where, -1, goalMakers.length - 1),
    });
    Object.assign(member, { errand, isEngaged: fields.isEngaged }).takeUpTask();
    Object.assign(member, fields, lastSeen.length > 0 && { lastSeen: lastSeen[0], memoryLeft });
    return goal;
  });

  const commit = (): void => {
    pursuit.replace(members, nextId);
    // A goal of the present lives on only if the save has it too, and then all its state is replaced.
    goals.advance();
    const restored = goalMakers.map((makeGoal) => makeGoal());
    members.forEach((member, at) => {
      const goal = restored[goalPlaces[at]] as Goal | undefined;
      if (
        member.aim !== 'hold' &&
        member.aim !== 'steer' &&
        goal?.graph === member.graph &&
        goal.cells.length > 0
      )
        member.goal = goal;
    });
  };
  return { members, records, commit };
}

/** Reads a record, with a reader for each field. */
function readFields<Fields>(
  record: unknown,
  name: string,
  readers: { [Key in keyof Fields]: Reader<Fields[Key]> },
): Fields {
  const saved = checkFields(record, name);
  const fields = {} as Fields;
  for (const key in readers) fields[key] = readers[key](saved[key], `${name}.${key}`);
  return fields;
}

function readOptions(
  member: Pursuer,
  saved: Unchecked,
  name: string,
  handleOf: (id: unknown, name: string) => Handle,
): void {
  const options: Record<string, unknown> = { layer: saved.layer ?? null };
  for (const key of WANTS) options[key] = unsaveNumber(saved[key]) ?? null;
  options.team = saved.team === null ? undefined : (saved.team ?? null);
  const readWho = (who: unknown, where: string): unknown =>
    typeof who === 'number' ? handleOf(who, where) : who;
  options.engage = readWho(saved.engage ?? null, `${name}.engage`);
  if (isObject(saved.intent)) {
    const readPart = ([key, value]: [string, unknown]): [string, unknown] => [
      key,
      key === 'chase' || key === 'flee' ? readWho(value, `${name}.intent.${key}`) : unsaveNumber(value),
    ];
    options.intent = Object.fromEntries(Object.entries(saved.intent).map(readPart));
  }
  try {
    member.configure(options as PursuerOptions<Handle>);
  } catch (error) {
    (error as Error).message = `In ${name}, ${(error as Error).message}`;
    throw error;
  }
}
