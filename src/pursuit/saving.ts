import { checkCount, isObject, refuse } from '../grid/checks.js';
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
import { Handle, SHARED_OPTIONS } from './handle.js';
import { readPlace, taskOf } from './intents.js';
import type { Movers } from './movers.js';
import { type Pursuer, pursuerOf } from './pursuer.js';
import type { Pursuit } from './pursuit.js';
import {
  between,
  cellsOn,
  MOST,
  oneOf,
  readCount,
  readFields,
  readFlag,
  saveCells,
  wholeBetween,
} from './records.js';
import { MOST_ID } from './roster.js';
import type { PursuerOptions, PursuerState } from './types.js';

const STATES: readonly PursuerState[] = ['moving', 'arrived', 'waiting', 'idle', 'unreachable'];
/** Stands for the id of a removed member, if a rollback has taken that id back. */
const NO_ID = 0;

/** The fields of a member and of a goal that are saved under their own names. */
const MEMBER_FIELDS = [
  'id',
  ...SHARED_OPTIONS,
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

export interface SavedPursuit {
  nextId: number;
  goals: Unchecked[];
  members: Unchecked[];
}

/** Gives some fields of an object as plain data. */
export type SaveFields = (owner: object, names: readonly string[]) => Unchecked;

/** `saveMore` gives what the crowd adds to each member. */
export function savePursuit<P extends Pursuer>(
  { goals, roster, graph: { geometry } }: Pursuit<P>,
  movers: Movers<P>,
  saveMore: (member: P, saveFields: SaveFields) => Unchecked,
): SavedPursuit {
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
  const saveFields: SaveFields = (owner, names) => {
    const saved: Record<string, unknown> = {};
    for (const name of names) saved[name] = saveValue((owner as Unchecked)[name]);
    return saved;
  };
  return {
    nextId: roster.nextId,
    members: roster.members.map((member) =>
      Object.assign(saveFields(member, MEMBER_FIELDS), saveMore(member, saveFields), {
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
 * Checks all of a save, and only then puts its members and goals in place of the crowd's. `readMore` reads what the
 * crowd adds to each member, `cell` among it.
 */
export function restorePursuit<P extends Pursuer>(
  pursuit: Pursuit<P>,
  saved: Unchecked,
  movers: Movers<P>,
  readMore: (member: P, record: Unchecked, name: string) => void,
): void {
  const { roster, goals } = pursuit;
  const readCells = cellsOn(pursuit.graph.geometry);
  const nextId = checkCount(saved.nextId, 'saved.nextId', 1, MOST_ID);
  const reunite = roster.reunion();
  const handles = new Map<number, Handle>();
  const enrol = (id: number, member: P): Handle => {
    member.id = id;
    handles.set(id, (member.handle = reunite(member)));
    return member.handle;
  };
  let lastId = 0;
  // Members name each other, so all need their handles before any is read further.
  const entries = readList(saved.members, 'saved.members', (item, name) => {
    const record: Unchecked = { ...(saved.version === 1 && NO_ORDERS), ...checkFields(item, name) };
    lastId = checkCount(record.id, `${name}.id`, lastId + 1, nextId - 1);
    const member = movers.make(record.mover, `${name}.mover`);
    enrol(lastId, member);
    return { member, record, name };
  });
  // One that has been removed may still be named.
  const handleOf: Reader<Handle> = (value, name) => {
    const id = checkCount(value, name, NO_ID, nextId - 1);
    return handles.get(id) ?? enrol(id, movers.make(null, name));
  };
  const savedGoals = readList(saved.goals, 'saved.goals', (item, name) => {
    const goal = readFields(item, name, {
      mover: (value, where) => movers.make(value, where).graph,
      name: checkText,
      cells: readCells,
      owners: (value, where) => readList(value, where, handleOf),
      anchor: readCells,
      stillFor: readCount,
      horizon: between(0, MOST),
    });
    const { cells, owners } = goal;
    if (owners.length > 0 && cells.length > 0 && owners.length !== cells.length)
      refuse(`${name}.owners`, owners, 'as long as its cells');
    return goal;
  });
  const goalPlaces = entries.map(({ member, record, name }) => {
    readOptions(member, record, name, handleOf);
    const { errand, lastSeen, memoryLeft, goal, ...fields } = readFields(record, name, {
      errand: (value, where) => (value === null ? undefined : taskOf(readPlace(value, where, member))),
      isEngaged: (value, where) => readFlag(value, where) && member.engage !== false,
      errandCount: readCount,
      pauseLeft: between(0, MOST),
      isRemembering: readFlag,
      state: oneOf(STATES),
      lastSeen: readCells,
      memoryLeft: between(0, member.memory),
      goal: wholeBetween(-1, savedGoals.length - 1),
    });
    Object.assign(member, { errand, isEngaged: fields.isEngaged }).takeUpTask();
    Object.assign(member, fields, lastSeen.length > 0 && { lastSeen: lastSeen[0], memoryLeft });
    readMore(member, record, name);
    return goal;
  });

  const members = entries.map(({ member }) => member);
  roster.replace(members, nextId);
  // A goal of the present lives on only if the save has it too, and then all its state is replaced.
  goals.advance();
  const restored = savedGoals.map(({ mover, name, cells, owners, ...state }) =>
    Object.assign(
      goals.named(mover, name, () => [cells, owners]),
      state,
    ),
  );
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
}

function readOptions(
  member: Pursuer,
  saved: Unchecked,
  name: string,
  handleOf: (id: unknown, name: string) => Handle,
): void {
  const options: Record<string, unknown> = {};
  for (const key of SHARED_OPTIONS) options[key] = unsaveNumber(saved[key]) ?? null;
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
