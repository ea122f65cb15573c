import { checkCount, isRecord, refuse, show } from './checks.js';

/** What everything that `save()` gives begins with. */
export interface Saved<Kind extends string = string> {
  /** What was saved. */
  kind: Kind;
  /** The version of the format. Later releases open every earlier one. */
  version: number;
}

/** A number as it is saved. JSON cannot hold the three that are written as text. */
export type SavedNumber = number | 'Infinity' | '-Infinity' | '-0';

/** An object whose fields are yet to be checked. */
export type Unchecked = Readonly<Record<string, unknown>>;

/** Refuses anything but a save of this kind, in a format up to the `newest`. Errors call it `saved`. */
export function openSaved(saved: unknown, kind: string, newest: number): Unchecked {
  const cure = typeof saved === 'string' ? ' (use JSON.parse)' : '';
  const fields = checkFields(saved, 'saved', `what save() returned${cure}`);
  if (fields.kind !== kind) refuse('saved.kind', fields.kind, show(kind));
  const version = checkCount(fields.version, 'saved.version', 1);
  if (version <= newest) return fields;
  throw new RangeError(
    `This ${kind} was saved in format version ${version}, but this release reads up to ${newest}. Upgrade gridchase.`,
  );
}

export function checkFields(value: unknown, name: string, expected = 'an object'): Unchecked {
  return isRecord(value) ? value : refuse(name, value, expected);
}

export function checkText(value: unknown, name: string): string {
  return typeof value === 'string' ? value : refuse(name, value, 'a string');
}

export function checkList(value: unknown, name: string): readonly unknown[] {
  return Array.isArray(value) ? value : refuse(name, value, 'an array');
}

/** Reads each item of an array, holes too. */
export function readList<T>(list: unknown, name: string, read: Reader<T>): T[] {
  return Array.from(checkList(list, name), (item, at) => read(item, `${name}[${at}]`));
}

/** Checks a value, and calls it `name` if it refuses it. */
export type Reader<T> = (value: unknown, name: string) => T;

/** Reads an array with a reader for each place. */
export function rowOf<Row extends unknown[]>(columns: {
  [Column in keyof Row]: Reader<Row[Column]>;
}): Reader<Row> {
  return (row, name) => columns.map((read, at) => read(checkList(row, name)[at], `${name}[${at}]`)) as Row;
}

export function saveNumber(value: number): SavedNumber {
  if (Object.is(value, -0)) return '-0';
  return Number.isFinite(value) ? value : (String(value) as SavedNumber);
}

/** Undoes `saveNumber`. Anything else passes through, for the caller's own check to refuse. */
export function unsaveNumber(value: unknown): unknown {
  return value === 'Infinity' || value === '-Infinity' || value === '-0' ? Number(value) : value;
}
