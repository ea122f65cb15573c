import { checkChoice, checkCount, refuse } from '../grid/checks.js';
import { checkFields, checkList, checkText } from '../grid/saved.js';
import type { Point, Properties } from './types.js';

/** No coordinate or size in a map comes near this, and sums of such numbers stay exact enough. */
const LARGEST = 2 ** 32;

/** Reads a number that XML holds as text. Anything else comes back as it is. */
export function numeric(value: unknown): unknown {
  return typeof value === 'string' && value.trim() !== '' && !Number.isNaN(Number(value))
    ? Number(value)
    : value;
}

/** One object of a parsed file. Nothing in it is trusted: a field is checked as it is read. */
export class Fields {
  readonly values: Readonly<Record<string, unknown>>;
  /** What errors call the object, as in `layer "Ground"`. */
  readonly label: string;

  constructor(values: unknown, label: string) {
    this.values = checkFields(values, `The entry for ${label}`);
    this.label = label;
  }

  has(name: string): boolean {
    return (this.values[name] ?? undefined) !== undefined;
  }

  /** The same object under a better label. */
  called(label: string): Fields {
    return new Fields(this.values, label);
  }

  text(name: string, fallback?: string): string {
    return checkText(this.values[name] ?? fallback, this.nameOf(name));
  }

  number(name: string, fallback?: number): number {
    const value = numeric(this.values[name] ?? fallback);
    if (typeof value === 'number' && Math.abs(value) <= LARGEST) return value;
    return refuse(this.nameOf(name), value, 'a number from -2^32 to 2^32', 'number');
  }

  whole(name: string, least: number, fallback?: number): number {
    return checkCount(numeric(this.values[name] ?? fallback), this.nameOf(name), least, LARGEST);
  }

  /** The first choice is the default. */
  choice<const T extends string>(name: string, choices: readonly T[]): T {
    return checkChoice(this.text(name, choices[0]), choices, this.nameOf(name));
  }

  /** The numbers `x` and `y`, or with a prefix, such as `offsetx` and `offsety`. */
  point(prefix = '', fallback?: number): Point {
    return { x: this.number(`${prefix}x`, fallback), y: this.number(`${prefix}y`, fallback) };
  }

  /** A missing array is an empty one. */
  array(name: string): readonly unknown[] {
    return checkList(this.values[name] ?? [], this.nameOf(name));
  }

  /** The objects in an array, each called `label`. */
  list(name: string, label: string): Fields[] {
    return this.array(name).map((item) => new Fields(item, label));
  }

  /** A missing object is an empty one. */
  child(name: string): Fields {
    return new Fields(this.values[name] ?? {}, this.nameOf(name));
  }

  nameOf(field: string): string {
    return `"${field}" of ${this.label}`;
  }
}

/** The properties of several owners together. Later ones win. */
export function merged(owners: readonly Properties[]): Properties {
  return Object.fromEntries(owners.flatMap(Object.entries));
}
