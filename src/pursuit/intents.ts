// What a game may ask of a member, checked and frozen, and the task that it comes to.
import { checkNumber, isObject, refuse } from '../grid/checks.js';
import { isList } from '../grid/cells.js';
import { checkText, readList } from '../grid/saved.js';
import type { Cell } from '../grid/types.js';
import { Handle } from './handle.js';
import type { Pursuer } from './pursuer.js';
import type { IntentOf, Who } from './types.js';

export type Aim = 'chase' | 'flee' | 'hold' | 'walk' | 'steer';

/** What a member does at one time. These are all that a crowd needs to know how to do. */
export interface Task {
  readonly aim: Aim;
  /** Whom or what it chases or flees, in a form that `===` can compare: `undefined` for the step's targets. */
  readonly whom: string | Handle | undefined;
  readonly teams: readonly string[];
  /** Its destination, the place that it chases or flees, or its velocity. */
  readonly point: Cell | undefined;
}

const INTENTS =
  '"chase", "flee", "hold", a place to go to, { chase: who }, { flee: who }, { patrol: places }, ' +
  '{ wander: place, within } or { velocity: point }';
const NO_TEAMS: readonly string[] = [];

export function readIntent(intent: unknown, member: Pursuer): IntentOf<Handle> {
  if (intent === 'chase' || intent === 'flee' || intent === 'hold') return intent;
  if (!isObject(intent)) return refuse('intent', intent, INTENTS, 'string');
  if (isPlace(intent)) return readPlace(intent, 'intent', member);
  return Object.freeze(readOrder(intent as Record<string, unknown>, member));
}

export function readEngage(engage: unknown, member: Pursuer): boolean | Who<Handle> {
  return typeof engage === 'boolean' ? engage : readWho(engage, 'engage', member);
}

/** The task of an intent that has been read. A patrol or a wander holds until it has chosen a place. */
export function taskOf(intent: IntentOf<Handle>): Task {
  if (typeof intent === 'string') return plainTask(intent);
  if ('x' in intent) return plainTask('walk', intent);
  if ('chase' in intent) return taskAfter('chase', intent.chase);
  if ('flee' in intent) return taskAfter('flee', intent.flee);
  return 'velocity' in intent ? plainTask('steer', intent.velocity) : plainTask('hold');
}

export function isSameTask(a: Task, b: Task): boolean {
  const isSamePlace = a.point?.x === b.point?.x && a.point?.y === b.point?.y && a.point?.z === b.point?.z;
  return a.aim === b.aim && a.whom === b.whom && isSamePlace;
}

/** The point is frozen, as the game sees it as `target`. */
function plainTask(aim: Aim, point?: Cell): Task {
  return { aim, whom: undefined, teams: NO_TEAMS, point: Object.freeze(point) };
}

function taskAfter(aim: Aim, who: Who<Handle>): Task {
  if (who instanceof Handle) return { ...plainTask(aim), whom: who };
  if (isObject(who) && isPlace(who)) return { ...plainTask(aim, who), whom: JSON.stringify(who) };
  const teams = [...new Set([who].flat())].sort();
  return { ...plainTask(aim), whom: JSON.stringify(teams), teams };
}

function readOrder(order: Readonly<Record<string, unknown>>, member: Pursuer): IntentOf<Handle> {
  switch (Object.keys(order).sort().join()) {
    case 'chase':
      return { chase: readWho(order.chase, 'intent.chase', member) };
    case 'flee':
      return { flee: readWho(order.flee, 'intent.flee', member) };
    case 'patrol':
      return { patrol: readPosts(order.patrol as Iterable<Cell>, member) };
    case 'wander':
    case 'wander,within':
      return {
        wander: readPlace(order.wander, 'intent.wander', member),
        within: checkNumber(order.within, 'intent.within', 0),
      };
    case 'velocity':
      if (member.units.noun === 'body') {
        const { x, y } = readPlace(order.velocity, 'intent.velocity', member);
        return { velocity: Object.freeze({ x, y }) };
      }
      throw new TypeError(
        'Only a body of a Swarm takes a velocity. Move a monster with chase.place(monster, cell).',
      );
    default:
      return refuse('intent', order, INTENTS);
  }
}

function readWho(who: unknown, name: string, member: Pursuer): Who<Handle> {
  const { noun } = member.units;
  if (typeof who === 'string') return who;
  if (Array.isArray(who) && who.length > 0) return Object.freeze(readList(who, name, checkText));
  const other = Handle.heldBy(who) as Pursuer | undefined;
  if (other === undefined) {
    if (isObject(who) && isPlace(who)) return readPlace(who, name, member);
    return refuse(name, who, `the name of a team, a list of one or more teams, a ${noun} or a place`);
  }
  if (other !== member && other.units === member.units) return who as Handle;
  throw new RangeError(`${name} must be another ${noun} of the same crowd.`);
}

function readPosts(posts: Iterable<Cell>, member: Pursuer): readonly Cell[] {
  const name = 'intent.patrol';
  const places = isList(posts)
    ? Array.from(posts, (post, at) => readPlace(post, `${name}[${at}]`, member))
    : [];
  return places.length > 0 ? Object.freeze(places) : refuse(name, posts, 'a list of one or more places');
}

export function readPlace(place: unknown, name: string, { units }: Pursuer): Cell {
  return Object.freeze(withPlainZeros(units.readPlace(place as Cell, name)));
}

/** A copy in which -0, which JSON would lose, is 0. Frozen copies of a spread are many times slower to read. */
export function withPlainZeros(place: Cell): Cell {
  return Object.assign({}, place, { x: place.x + 0, y: place.y + 0 });
}

function isPlace(value: object): value is Cell {
  return 'x' in value || 'y' in value;
}
