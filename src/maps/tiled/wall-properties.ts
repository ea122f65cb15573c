import { isRecord, show } from '../../grid/checks.js';
import { quote } from '../errors.js';

/** These must be true or false. Any other name may mean something else in another game. */
const RESERVED = /^(collides|solid|ge_collide)$/;
const BLOCKS =
  /^(ge)?[\W_]?(is|has|can)?[\W_]?(collid(e|es|ed|er|able)|collisions?|solid|wall|obstacle|impassable|boundary|unwalkable|block(ed|ing))$/;
const WALKABLE = /^(is|can)?[\W_]?(walk|walkable|passable)$/;
const SENSOR = /^(is)?[\W_]?(sensor|trigger)$/;
/** Before tiles had classes, a property stood in for one. So did a `name`, if it is one word and no title. */
const CLASS = /^((type|class|kind)=|name=\p{L}+$)/u;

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
  /** Set once the reader has acted on it. */
  isUsed?: boolean | undefined;
}

/** The nearest owner that says whether the thing blocks decides. If it says both, the thing does, unless it is a sensor. */
export function statedBy(properties: readonly Property[], label: string): boolean | undefined {
  let stated: boolean | undefined;
  let nearest = -1;
  for (const property of properties) {
    const blocks = blocksBy(property, label);
    if (blocks === undefined) continue;
    property.isUsed = true;
    // A physics engine wants a sensor marked as colliding too, and a later property must not undo it.
    const rank = property.rank + (property.key.endsWith('sensor') ? 0.5 : 0);
    if (rank < nearest) continue;
    stated = blocks || (rank === nearest && stated);
    nearest = rank;
  }
  return stated;
}

export function isClass(property: Property): property is Property & { value: string } {
  return typeof property.value === 'string' && CLASS.test(`${property.key}=${property.value}`);
}

function blocksBy(property: Property, label: string): boolean | undefined {
  const { key, value, member } = property;
  if (value === '') return undefined;
  const truth = !member && !isRecord(value) && RESERVED.test(key) ? isTrue(property, label) : truthOf(value);
  if (truth === undefined || BLOCKS.test(key)) return truth;
  if (WALKABLE.test(key)) return !truth;
  return truth && SENSOR.test(key) ? false : undefined;
}

/** Old files hold every property as text. */
export function truthOf(value: unknown): boolean | undefined {
  const text = typeof value === 'object' ? 'neither' : `${value as string}`.trim();
  if (/^(true|yes|1)$/i.test(text)) return true;
  return !value || /^(false|no|0|)$/i.test(text) ? false : undefined;
}

export function isTrue({ name, value }: Property, label: string): boolean {
  const truth = truthOf(value);
  if (truth !== undefined) return truth;
  throw new TypeError(
    `The property ${quote(name)} of ${label} must be true or false, but it is ${show(value)}. ${cure(name)}`,
  );
}

export function cure(name: string): string {
  return `To go without it, pass ignore: [${quote(name)}].`;
}
