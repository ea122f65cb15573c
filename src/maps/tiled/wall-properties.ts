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
/** Before tiles had classes, a property stood in for one. */
const CLASS = /^(type|class|kind)$/;
/** So did a `name`, if it is one word and no title. */
const WORD = /^\p{L}+$/u;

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

/** The nearest owner that says whether the thing blocks decides. If it says both, the thing does, unless it is a sensor. */
export function statedBy(properties: readonly Property[], label: string): boolean | undefined {
  let stated: boolean | undefined;
  let nearest = -1;
  for (const property of properties) {
    const blocks = blocksBy(property, label);
    if (blocks === undefined) continue;
    // A physics engine wants a sensor marked as colliding too, and a later property must not undo it.
    const rank = property.rank + (!blocks && property.key.endsWith('sensor') ? 0.5 : 0);
    if (rank < nearest) continue;
    stated = blocks || (rank === nearest && stated);
    nearest = rank;
  }
  return stated;
}

export function classesIn(properties: readonly Property[]): string[] {
  return properties.flatMap(({ key, value }) =>
    typeof value === 'string' && (CLASS.test(key) || (key === 'name' && WORD.test(value))) ? value : [],
  );
}

function blocksBy({ name, key, value, member }: Property, label: string): boolean | undefined {
  if (value === '') return undefined;
  if (!member && !isRecord(value) && RESERVED.includes(key)) return isTrue(value, name, label);
  const truth = truthOf(value);
  if (truth === undefined) return undefined;
  const word = wordsOf(name).join('').replace(/^ge/, '');
  if (BLOCKS.test(word)) return truth;
  if (WALKABLE.test(word)) return !truth;
  return truth && SENSOR.test(word) ? false : undefined;
}

/**
 * Whether a property that does not say so outright may still mean a wall: `blocked: true`, `collision: "full"`.
 * So may one with no value, since many games only look whether it is there.
 */
export function hintsAtWall({ name, value }: Property, meaning: Meaning): boolean {
  const truth = truthOf(value);
  if (truth === undefined || value === '')
    return BLOCKS.test(wordsOf(name).join('')) || (value === '' && /^blocked$/i.test(name));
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
