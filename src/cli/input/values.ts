import { InvalidArgumentError } from 'commander';
import type { Cell } from '../../grid/types.js';

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const LONGEST_RANGE = 2 ** 16;
const COORDINATES = /^\s*\(?\s*([-+]?\d+)\s*[, ]\s*([-+]?\d+)(?:\s*,\s*(\d+))?\s*\)?\s*$/;

/** A number or "infinity". The library checks its range. */
export function number(text: string): number {
  if (/^inf(inity)?$/i.test(text.trim())) return Infinity;
  if (DECIMAL.test(text.trim())) return Number(text);
  throw new InvalidArgumentError('Give a number, such as 2 or 1.5.');
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = DECIMAL.test(text.trim()) ? Number(text) : NaN;
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function cost(text: string): number {
  if (/^\s*wall\s*$/i.test(text)) return Infinity;
  if (number(text) > 0) return number(text);
  throw new InvalidArgumentError('A cost is a number above 0, or "wall".');
}

/** The cell that "X,Y" or "X,Y,Z" stands for, or `undefined` for any other text. */
export function coordinatesIn(text: string): Cell | undefined {
  const match = COORDINATES.exec(text);
  if (match === null) return undefined;
  // Adding 0 turns -0 into 0.
  return { x: Number(match[1]) + 0, y: Number(match[2]) + 0, ...(match[3] && { z: Number(match[3]) }) };
}

export function cell(text: string): Cell {
  const found = coordinatesIn(text);
  if (found === undefined || 'z' in found)
    throw new InvalidArgumentError('Give two whole numbers, such as -8,0.');
  return found;
}

/** Adds "TILE=COST,TILE=COST" to the costs of earlier flags. A tile may itself be a comma or an equals sign. */
export function costs(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const pairs = [...text.matchAll(/(.*?)=([^,=]+)(?:,(?: (?!=))?|$)/gsy)];
  if (pairs.length === 0 || pairs.map(([pair]) => pair).join('') !== text) {
    throw new InvalidArgumentError(`Give TILE=COST pairs, such as '~=3,T=wall'.`);
  }
  return { ...earlier, ...Object.fromEntries(pairs.map(([, tile, value]) => [tile, cost(value)])) };
}

/** Gathers a flag that may be given several times. */
export function each<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}

export const names = each(String);

/** For a flag of which a second would drop the first. */
export function once(text: string, earlier?: string): string {
  if (earlier === undefined || earlier === text) return text;
  throw new InvalidArgumentError('It has been given already, and a grid is made from only one.');
}

/** Adds "3,10-14" to the gids of earlier flags. */
export function gids(text: string, earlier: number[] = []): number[] {
  const ranges = text
    .trim()
    .split(/\s*,\s*|\s+/)
    .map((part) => {
      const [, first, last = first] = (/^(\d+)(?:-(\d+))?$/.exec(part) ?? []) as (string | undefined)[];
      const length = Number(last) - Number(first) + 1;
      if (Number(first) > 0 && length > 0 && length <= LONGEST_RANGE)
        return Array.from({ length }, (_, at) => Number(first) + at);
      throw new InvalidArgumentError(
        `Give gids from 1 up, or ranges of at most ${LONGEST_RANGE}, such as 3,10-14.`,
      );
    });
  return earlier.concat(ranges.flat());
}

/** Two places, not yet looked up on the map. */
export interface Pair {
  from: string;
  to: string;
  cost?: number | undefined;
  tag?: string;
}

export function pair(text: string): Pair {
  const [, from, to] = /^([^:=]+):([^:=]+)$/.exec(text) ?? [];
  if (to === undefined)
    throw new InvalidArgumentError('Give two cells with a colon between, such as 1,2:1,3.');
  return { from, to };
}

/** "FROM:TO", and then perhaps "=COST", and then perhaps "@TAG". */
export function link(text: string): Pair {
  const [, ends, price, tag] = /^([^:]*:?[^=@]*)(?:=([^@]*))?(?:@(.+))?$/s.exec(text) ?? [];
  return { ...pair(ends ?? ''), cost: price === undefined ? undefined : cost(price), tag };
}

export function penalty(text: string): { place: string; extra: number } {
  const [, place, extra] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (extra === undefined) throw new InvalidArgumentError('Give a cell and its extra cost, such as 2,3=5.');
  return { place, extra: number(extra) === 0 ? 0 : cost(extra) };
}
