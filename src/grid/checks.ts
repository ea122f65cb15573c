import type { Cell, Tile } from './types.js';

/** The most cells that a grid may have. */
export const MAX_CELLS = 2 ** 26;

const LONGEST_QUOTE = 40;

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return isObject(value) && !Array.isArray(value);
}

/** Writes any value briefly, for an error message. */
export function show(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (!isObject(value)) return String(value);
  const keys = Object.keys(value).slice(0, 4);
  return keys.length > 0 ? `an object with ${keys.map(show).join(', ')}` : 'an object';
}

/** "(3, 4)" or, with a floor, "(3, 4, 1)". */
export function showCell({ x, y, z }: Cell): string {
  return `(${x}, ${y}${z === undefined ? '' : `, ${z}`})`;
}

export function showSize(width: number, height: number, floors: number): string {
  return `${width} x ${height}${floors > 1 ? ` x ${floors}` : ''}`;
}

/** "1 tile" or "2,000 tiles". */
export function counted(amount: number, noun: string): string {
  return `${amount.toLocaleString('en-US')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Refuses a value: with a RangeError if it has the right `type`, and a TypeError if not. */
export function refuse(name: string, value: unknown, expected: string, type = 'none'): never {
  const Failure = typeof value === type ? RangeError : TypeError;
  throw new Failure(`${name} must be ${expected}, but it is ${show(value)}.`);
}

/** Refuses anything but an object whose keys are all `known`. */
export function checkOptions(options: unknown, known: readonly string[], owner: string): void {
  if (!isRecord(options)) refuse(`The options of ${owner}`, options, 'an object');
  for (const key in options) {
    if (known.includes(key)) continue;
    const start = key.slice(0, 3).toLowerCase();
    const likely = known.filter((name) => name.startsWith(start));
    const hint = likely.length > 0 ? ` Did you mean ${likely.map(show).join(' or ')}?` : '';
    throw new TypeError(`${owner} has no option ${show(key)}.${hint} Its options are ${known.join(', ')}.`);
  }
}

/**
 * For a call that takes no options, given the argument after its last. Only a plain object is taken for options,
 * so that the call may still be a callback of `map` or of an event.
 */
export function refuseOptions(extra: unknown, owner: string): void {
  if ((extra as object | undefined)?.constructor !== Object) return;
  const [key] = Object.keys(extra as object);
  if (key !== undefined && !('x' in (extra as object)))
    throw new TypeError(`${owner} takes no options, so it cannot obey ${show(key)}. Leave them out.`);
}

export function checkChoice<T>(value: unknown, choices: readonly T[], name: string): T {
  if (choices.includes(value as T)) return value as T;
  return refuse(name, value, `one of ${choices.map(show).join(', ')}`, typeof choices[0]);
}

/** Reads an optional switch. */
export function checkFlag(value: unknown, name: string): boolean {
  if (value === undefined || typeof value === 'boolean') return value === true;
  return refuse(name, value, 'true or false');
}

/** Reads an optional function. */
export function checkFunction<T>(value: unknown, name: string, expected: string): T | undefined {
  return value === undefined || typeof value === 'function' ? (value as T) : refuse(name, value, expected);
}

export function checkNumber(value: unknown, name: string, least: number, most = Infinity): number {
  if (typeof value === 'number' && value >= least && value <= most) return value;
  return refuse(name, value, `a number ${describeRange(least, most)}`, 'number');
}

/** Accepts whole numbers, and `Infinity` where there is no upper bound. */
export function checkCount(value: unknown, name: string, least: number, most = Infinity): number {
  if (typeof value === 'number' && Math.floor(value) === value && value >= least && value <= most)
    return value;
  return refuse(name, value, `a whole number ${describeRange(least, most)}`, 'number');
}

function describeRange(least: number, most: number): string {
  return most === Infinity ? `of ${least} or more` : `from ${least} to ${most}`;
}

/** The highest finite cost. A path of such steps over the largest grid still has a finite sum. */
export const MAX_COST = 1e290;

export function isCost(value: unknown): value is number {
  return typeof value === 'number' && value > 0 && (value <= MAX_COST || value === Infinity);
}

export function checkCost(value: unknown, name: string): number {
  if (isCost(value)) return value;
  const range = typeof value === 'number' && value > 0 ? `at most ${MAX_COST}` : 'a number above 0';
  return refuse(name, value, `${range}, or Infinity for a wall`, 'number');
}

/** What is added to a cost: 0 or more, or `Infinity` to forbid. */
export function checkPenalty(extra: unknown, name: string): number {
  return extra === Infinity ? extra : checkNumber(extra, name, 0, MAX_COST);
}

export function checkTag(tag: unknown, name: string): string | undefined {
  return tag === undefined || typeof tag === 'string' ? tag : refuse(name, tag, "a string such as 'jump'");
}

export function isTile(value: unknown): value is Tile {
  return typeof value === 'string' || (typeof value === 'number' && !Number.isNaN(value));
}

/** Refuses anything but an object with whole-number `x`, `y` and, if it has one, `z`. */
export function checkCell(cell: unknown, name: string): asserts cell is Cell {
  if (!isObject(cell) || !('x' in cell || 'y' in cell)) {
    refuse(name, cell, 'a cell such as { x: 0, y: 0 }');
  }
  for (const axis of ['x', 'y', 'z'] as const) {
    const value: unknown = (cell as Cell)[axis];
    if (Number.isInteger(value) || (axis === 'z' && value === undefined)) continue;
    const cure = Number.isFinite(value)
      ? ' (use Math.floor)'
      : typeof value === 'string'
        ? ' (use Number)'
        : '';
    refuse(`${name}.${axis}`, value, `a whole number${cure}`, 'number');
  }
}

/** Refuses an empty or oversized grid. Call it before taking memory for the cells. */
export function checkSize(width: number, height: number, floors = 1): void {
  if (!(width > 0 && height > 0)) {
    throw new RangeError(`The grid is empty (${width} x ${height}).`);
  }
  if (width * height * floors > MAX_CELLS) {
    throw new RangeError(
      `The grid is ${showSize(width, height, floors)}, above the limit of 2^26 (${MAX_CELLS}) cells. Split it into smaller ones.`,
    );
  }
}
