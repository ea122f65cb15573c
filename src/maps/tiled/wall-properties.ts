import { show } from '../../grid/checks.js';
import { quote } from '../errors.js';
import { isRecord } from '../fields.js';
import { isBlocking, type Meaning, wordsOf } from '../names.js';

/** These must be true or false. Any other name may mean something else in another game. */
const RESERVED = ['collides', 'solid', 'ge_collide'];
const BLOCKS =
  /^(is|has|can)?(collid(e|es|ed|er|able)|collisions?|solid|wall|obstacle|impassable|unwalkable)$/;
const WALKABLE = /^(is|can)?(walk|walkable|passable)$/;
const SIDE = /^(up|down|left|right|top|bottom)$/;
const SENSOR = /^(is)?(sensor|trigger)$/;

/** A property that bears on a tile or an object. */
export interface Property {
  name: string;
  /** Its name in lower case. */
  key: string;
  value: unknown;
  /** Higher for an owner that is nearer to the thing: a tile's is above its layer's. */
  rank: number;
  /** It lies inside a property whose type is a class. */
  member: boolean;
}

/** Whether a property says that its owner blocks, that it does not, or neither. */
export function blocksBy({ name, key, value, member }: Property, label: string): boolean | undefined {
  if (!member && !isRecord(value) && RESERVED.includes(key)) return isTrue(value, name, label);
  const truth = truthOf(value);
  if (truth === undefined || value === '') return undefined;
  const word = wordsOf(name).join('').replace(/^ge/, '');
  if (BLOCKS.test(word)) return truth;
  if (WALKABLE.test(word)) return !truth;
  return truth && SENSOR.test(word) ? false : undefined;
}

/** Whether a property that does not say so outright may still mean a wall: `blocked: true`, `collision: "full"`. */
export function hintsAtWall({ name, value }: Property, meaning: Meaning): boolean {
  const truth = truthOf(value);
  if (truth === undefined) return BLOCKS.test(wordsOf(name).join(''));
  return truth && isBlocking(meaning) && !wordsOf(name).some((word) => SIDE.test(word));
}

/** Old files hold every property as text. */
export function truthOf(value: unknown): boolean | undefined {
  if (typeof value !== 'string') return !value ? false : value === true || value === 1 ? true : undefined;
  const start = value.slice(0, 20);
  return /^\s*(false|no|0|)\s*$/i.test(start)
    ? false
    : /^\s*(true|yes|1)\s*$/i.test(start)
      ? true
      : undefined;
}

export function isTrue(value: unknown, name: string, label: string): boolean {
  const truth = truthOf(value);
  if (truth !== undefined) return truth;
  throw new TypeError(
    `The property ${quote(name)} of ${label} must be true or false, but it is ${show(value)}. ${cure(name)}`,
  );
}

export function cure(name: string): string {
  return `To go without it, pass ignore: [${quote(name)}].`;
}
